"""The student's answers, and the JSON file that keeps them. docs/exercises.md has the format."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from .names import clean_name, name_key
from .questions.question import brief

FILE_NAME = "benchwidgets-answers.json"
FORMAT, VERSION = "benchwidgets-answers", 1
MOST_BYTES = 20_000_000
_LOCK_SECONDS = 10


@dataclass(frozen=True)
class Attempt:
    """One checked answer. It holds no verdict."""

    exercise: str
    variant: str
    answer: Any
    time: str


@dataclass(frozen=True)
class Answers:
    """One student's attempts, oldest first."""

    student: str = ""
    attempts: tuple[Attempt, ...] = ()

    def claimed_by(self, student: str) -> "Answers":
        """Put a name on these answers, unless someone has answered under another."""
        if not student or name_key(student) == name_key(self.student):
            return self
        if self.student and self.attempts:
            raise ValueError(f"the saved answers are those of {self.student!r}, not {student!r}")
        return replace(self, student=student)

    def with_attempt(self, exercise: str, variant: str, answer: Any) -> "Answers":
        """Add an attempt, unless it repeats the last, as on every Run All."""
        earlier = [a for a in self.attempts if (a.exercise, a.variant) == (exercise, variant)]
        if earlier and earlier[-1].answer == answer:
            return self
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        return replace(self, attempts=(*self.attempts, Attempt(exercise, variant, answer, now)))

    def merged_with(self, other: "Answers") -> "Answers":
        """Keep every attempt of both, in the order of time."""
        both = {json.dumps(asdict(a), sort_keys=True): a for a in self.attempts + other.attempts}
        ordered = sorted(both.values(), key=lambda attempt: _moment(attempt.time))
        return replace(self.claimed_by(other.student), attempts=tuple(ordered))

    def to_bytes(self) -> bytes:
        """Write JSON in plain ASCII, which survives an editor or a mail program."""
        content = {"format": FORMAT, "version": VERSION} | asdict(self)
        return (json.dumps(content, indent=1, allow_nan=False) + "\n").encode()


def parse(data: bytes) -> Answers:
    """Read an answer file's content. A ValueError says what is wrong with it."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 10**6} MB, far too large for an answer file")
    if not data.strip():
        raise ValueError("it is empty")
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is cut short, or not valid JSON, at {where}") from None
    except UnicodeDecodeError:
        raise ValueError("it is not text in UTF-8 or UTF-16") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'it is not an answer file, which has "format": "{FORMAT}"')
    version = content.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float):
        raise ValueError(f'it needs "version" as a number, not {brief(version)}')
    if version != VERSION:
        raise ValueError(
            f"its version is {brief(version)}, and this benchwidgets reads version {VERSION}; "
            "a later benchwidgets may read it"
        )
    student, attempts = content.get("student"), content.get("attempts")
    if not isinstance(student, str) or not isinstance(attempts, list):
        raise ValueError('it needs "student" as text and "attempts" as a list')
    return Answers(clean_name(student), tuple(_attempt(a, i) for i, a in enumerate(attempts, 1)))


def read(path: Path) -> Answers:
    """Read an answer file."""
    with path.open("rb") as file:
        return parse(file.read(MOST_BYTES + 1))


class Store:
    """Where a workbook's answers are: in a file that other kernels share, or only in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._in_memory = Answers()

    def load(self) -> Answers:
        if self.path is None:
            return self._in_memory
        try:
            return read(self.path)
        except FileNotFoundError:
            return Answers()
        except ValueError as error:
            raise ValueError(
                f"{self.path} cannot be read: {error}. It was left as it is. Rename it to start "
                "afresh, and then restore a downloaded copy if you have one."
            ) from None

    def update(self, change: Callable[[Answers], Answers]) -> None:
        """Read, change and write under a lock, so that no other notebook's answer is lost."""
        if self.path is None:
            self._in_memory = change(self._in_memory)
            return
        with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_SECONDS):
            before = self.load()
            after = change(before)
            if after != before:
                data = after.to_bytes()
                parse(data)  # never write what could not be read back
                write_whole(self.path, data)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old content or the new."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _attempt(entry: Any, position: int) -> Attempt:
    if not isinstance(entry, dict) or "answer" not in entry:
        raise ValueError(f'attempt {position} has no "answer"')
    for key in ("exercise", "variant", "time"):
        if not isinstance(entry.get(key), str):
            raise ValueError(f'attempt {position} needs "{key}" as text')
    try:
        _moment(entry["time"])
    except ValueError:
        raise ValueError(
            f"attempt {position} has the time {brief(entry['time'])}, which is not ISO 8601"
        ) from None
    return Attempt(entry["exercise"], entry["variant"], entry["answer"], entry["time"])


def _moment(time: str) -> datetime:
    moment = datetime.fromisoformat(time)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f"it gives {brief(key)} twice in one place")
        content[key] = value
    return content


def _refuse(constant: str) -> None:
    raise ValueError(f"it holds {constant}, which is not valid JSON")
