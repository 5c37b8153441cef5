"""Mark a folder of answer files. Nothing in them is run, and no verdict in them is read."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .answer_file import Store, read
from .definition import Exercise
from .names import name_key
from .portfolio import Portfolio, Standing

# What a spreadsheet takes for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d",
    re.IGNORECASE,
)
_REASONS = {"other numbers": "answered for other numbers", "unreadable": "unreadable answer"}

Row = list[str | int]


@dataclass(frozen=True)
class Submission:
    """One file, judged."""

    file: str
    student: str
    standings: dict[str, Standing]
    unknown: list[str]  # exercises that the grader was not given


@dataclass(frozen=True)
class Grades:
    """A class's files, judged."""

    exercises: Mapping[str, Exercise]
    submissions: list[Submission]
    damaged: dict[str, str]
    skipped: list[str]

    @cached_property
    def need_code(self) -> list[str]:
        """The exercises that could be recomputed only by running a student's function."""
        return [name for name, item in self.exercises.items() if item.draw("").needs_code]

    @cached_property
    def marked(self) -> list[str]:
        return [name for name in self.exercises if name not in self.need_code]

    @cached_property
    def _files_by_name(self) -> Counter[str]:
        return Counter(name_key(submission.student) for submission in self.submissions)

    def notes(self, submission: Submission) -> list[str]:
        """Say what a lecturer should know before using this file's mark."""
        notes = []
        if not submission.student:
            notes.append("no name given")
        elif (copies := self._files_by_name[name_key(submission.student)]) > 1:
            notes.append(f"this name is on {copies} files")
        for status, reason in _REASONS.items():
            if names := [n for n in self.marked if submission.standings[n].status == status]:
                notes.append(f"not recomputed, {reason}: {', '.join(names)}")
        if submission.unknown:
            notes.append(f"not recomputed, unknown exercise: {', '.join(submission.unknown)}")
        return notes

    def marks(self) -> list[Row]:
        """Tabulate a row for each file, damaged ones included, under a header."""
        columns = [f"exercise {name}" for name in self.marked]
        rows: list[Row] = [["student", "file", "mark", "out_of", "notes", *columns]]
        points: dict[str, str | int] = {"correct": 1, "wrong": 0}
        for one in self.submissions:
            cells = [points.get(one.standings[name].status, "") for name in self.marked]
            notes = "; ".join(self.notes(one))
            rows.append([one.student, one.file, cells.count(1), len(cells), notes, *cells])
        blank = [""] * len(columns)
        return rows + [["", f, "", "", f"not graded: {e}", *blank] for f, e in self.damaged.items()]

    def mistakes(self) -> list[Row]:
        """Tabulate how many students made each mistake at least once, most common first."""
        students, places = defaultdict(set), defaultdict(set)
        for one in self.submissions:
            for name, standing in one.standings.items():
                for mistake in standing.mistakes:
                    students[mistake].add(name_key(one.student) or one.file)
                    places[mistake].add(name)
        order = sorted(students, key=lambda mistake: (-len(students[mistake]), mistake))
        rows: list[Row] = [
            [m, len(students[m]), f"in {', '.join(sorted(places[m]))}"] for m in order
        ]
        return [["mistake", "students", "where"], *rows]


def grade(folder: Path, exercises: Mapping[str, Exercise]) -> Grades:
    """Judge every file with .json in its name, in a folder and those inside it."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the folder that holds the answer files.")
    submissions, damaged, skipped = [], {}, []
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_dir() or any(part.startswith(".") for part in relative.parts):
            continue
        file = relative.as_posix()
        if ".json" not in path.name.lower() or not path.is_file():
            skipped.append(file)
            continue
        try:
            answers = read(path)
            judged = Portfolio(exercises, Store(None), "").standings(answers, exercises)
            unknown = sorted({attempt.exercise for attempt in answers.attempts} - set(exercises))
            submissions.append(Submission(file, answers.student, judged, unknown))
        except (OSError, ValueError) as error:
            damaged[file] = str(error)
    submissions.sort(key=lambda submission: name_key(submission.student))
    return Grades(exercises, submissions, damaged, skipped)


def to_csv(rows: Iterable[Row]) -> bytes:
    """Write rows so that a spreadsheet reads their accents, and keeps their text as text."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and _NOT_TEXT.match(c) else c for c in row)
    return buffer.getvalue().encode("utf-8-sig", errors="backslashreplace")
