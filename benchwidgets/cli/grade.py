"""`benchwidgets grade`: mark a folder of students' answer files."""

import argparse
import runpy
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..exercises.answer_file import write_whole
from ..exercises.course import EXERCISES
from ..exercises.definition import Exercise, by_name, defined_in
from ..exercises.grading import Grades, grade, to_csv

_MISTAKES_PRINTED = 10


def main(arguments: Sequence[str]) -> int:
    """Write the marks and the mistakes, and say what could not be marked."""
    parser = argparse.ArgumentParser(
        prog="benchwidgets grade",
        description="Recompute marks from students' answer files, running none of their code. "
        "The solutions are public, so these marks suit practice, not exams.",
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="searched with its subfolders")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        default="marks.csv",
        help="the marks (default: %(default)s); the mistakes go beside it, in marks-mistakes.csv",
    )
    parser.add_argument(
        "--exercises",
        metavar="FILE.py",
        type=Path,
        help="run this file of your own, and mark its exercises in place of the course's",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace earlier output")
    options = parser.parse_args(arguments)

    marks: Path = options.output
    if marks.suffix.lower() != ".csv" or not marks.parent.is_dir():
        raise ValueError(f"Cannot write {marks}. Name a .csv file in a folder that exists.")
    mistakes = marks.with_stem(f"{marks.stem}-mistakes")
    for path in (marks, mistakes):
        if path.exists() and not options.overwrite:
            raise ValueError(f"{path} exists. Add --overwrite, or name another file with -o.")

    exercises = EXERCISES if options.exercises is None else _load(options.exercises)
    grades = grade(options.folder, by_name(exercises))
    if not grades.submissions and not grades.damaged:
        raise ValueError(f"{options.folder} holds no .json file. Unpack any archive first.")
    for line in _summary(grades):
        # Files and exercises are named by students, and must not steer the terminal.
        print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
    if not grades.submissions:
        raise ValueError("No file could be graded, so nothing was written.")
    write_whole(marks, to_csv(grades.marks()))
    write_whole(mistakes, to_csv(grades.mistakes()))
    print(f"Wrote {marks} and {mistakes}.")
    return 0


def _load(path: Path) -> list[Exercise]:
    if path.suffix != ".py" or not path.is_file():
        raise ValueError(f"{path} is not a Python file. Name the .py file of your exercises.")
    try:
        exercises = defined_in(runpy.run_path(str(path)))
        for exercise in exercises:
            exercise.draw("")  # so that its faults are not blamed on a student's file
    except Exception as error:
        raise ValueError(f"{path} stopped with {type(error).__name__}: {error}") from error
    if not exercises:
        raise ValueError(f"{path} defines no exercise. Put @exercise(name) above each def.")
    return exercises


def _summary(grades: Grades) -> Iterator[str]:
    graded = len(grades.submissions)
    files = graded + len(grades.damaged)
    yield f"Files graded: {graded} of {files}. Marks are out of {len(grades.marked)}."
    for file, reason in grades.damaged.items():
        yield f"Not graded: {file}: {reason}"
    if grades.skipped:
        yield f"Not read, since they are not .json files: {', '.join(grades.skipped)}"
    for submission in grades.submissions:
        for note in grades.notes(submission):
            yield f"Note: {submission.file}: {note}"
    if grades.need_code:
        yield (
            "Not recomputed and not in the marks, since that would run students' code: "
            + ", ".join(grades.need_code)
        )
    if common := grades.mistakes()[1 : _MISTAKES_PRINTED + 1]:
        yield "Most common mistakes, by the number of students:"
        yield from (f"{students:>5}  {mistake} ({where})" for mistake, students, where in common)
