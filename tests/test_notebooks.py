import nbformat
import pytest

from tools.build_notebooks import NOTEBOOKS, SOURCES, from_source


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_committed_notebooks_are_up_to_date_small_and_show_pictures(source):
    path = NOTEBOOKS / f"{source.stem}.ipynb"
    committed = nbformat.read(path, 4)
    cells = [(cell.cell_type, cell.source) for cell in from_source(source).cells]
    assert [(cell.cell_type, cell.source) for cell in committed.cells] == cells, "make notebooks"
    assert "image/png" in path.read_text()
    assert "vnd.jupyter.widget" not in path.read_text()
    assert path.stat().st_size < 300_000
