import pytest

from benchwidgets.saving import replacing, save


def test_a_failure_leaves_the_old_file_and_no_litter(tmp_path):
    def write_half():
        with replacing(tmp_path / "a.txt") as draft:
            draft.write_text("half")
            raise OSError("disk full")

    save(tmp_path / "a.txt", "old")
    with pytest.raises(OSError, match="disk full"):
        write_half()
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.txt": "old"}


def test_links_and_permissions_survive(tmp_path):
    file, link = tmp_path / "a.txt", tmp_path / "link.txt"
    save(file, "old")
    file.chmod(0o600)
    link.symlink_to(file)
    save(link, "né")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("né".encode(), 0o600)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="folder does not exist"):
        save(tmp_path / "no" / "a.txt", "")
