"""What the commands share: a lecturer's file of exercises, and output that replaces none."""

import runpy
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..exercises.definition import Exercise, defined_in
from ..exercises.selection import COURSE, select
from ..saving import save


def choose(file: Path | None, names: list[str]) -> tuple[dict[str, Exercise], set[str]]:
    """Return the exercises that are named, or else the whole sheet; and every known name."""
    sheet = COURSE if file is None else _load(file)
    return select(names, COURSE | sheet) if names else sheet, {*sheet, *(COURSE if names else ())}


def check_output(path: Path, suffix: str) -> None:
    """Stop before any work is done, if this is no place for a file of that kind."""
    if path.suffix.lower() != suffix or not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}. Name a {suffix} file in a folder that exists.")


def refuse_to_replace(paths: Iterable[Path], *, overwrite: bool) -> None:
    """Stop if any of these files exists, unless the user has allowed it."""
    for path in paths:
        if path.exists() and not overwrite:
            raise ValueError(f"{path} exists. Add --overwrite, or name another place.")


def write_all(files: Mapping[Path, bytes], *, overwrite: bool) -> None:
    """Write these files, or none of them if one is in the way."""
    refuse_to_replace(files, overwrite=overwrite)
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        save(path, data)


def _load(path: Path) -> dict[str, Exercise]:
    if path.suffix != ".py" or not path.is_file():
        raise ValueError(f"{path} is not a Python file. Name the .py file of your exercises.")
    try:
        names = runpy.run_path(str(path))
        listed = names.get("EXERCISES")
        sheet = select([*(listed if isinstance(listed, list | tuple) else ()), *defined_in(names)])
        for exercise in sheet.values():
            exercise.draw("")  # so that its faults are not blamed on a student's file
    except Exception as error:
        raise ValueError(f"{path} stopped with {type(error).__name__}: {error}") from error
    if not sheet:
        raise ValueError(
            f"{path} defines no exercise. Put @exercise(name) above each def, and list any of "
            'the course\'s in EXERCISES = ["03.fpr", ...].'
        )
    return sheet
