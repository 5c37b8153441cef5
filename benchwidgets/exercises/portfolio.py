"""A student's saved answers, together with the exercises that they answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .answer_file import Answers, Attempt, Store
from .definition import Exercise
from .names import name_key
from .questions.question import UnreadableError, Variant


@dataclass(frozen=True)
class Standing:
    """Where a student stands in one exercise. The last attempt decides."""

    status: Literal["correct", "wrong", "not attempted", "other numbers", "unreadable"]
    mistakes: frozenset[str] = frozenset()  # of every attempt, since those were made too


class Portfolio:
    """What a workbook, its progress view and the grader share. Attempts are judged afresh."""

    def __init__(self, exercises: Mapping[str, Exercise], store: Store, student: str) -> None:
        self.exercises, self.store, self.student = exercises, store, student
        self._drawn: dict[tuple[str, str], Variant] = {}

    def variant(self, name: str, student: str) -> Variant:
        key = name, name_key(student)
        if key not in self._drawn:
            self._drawn[key] = self.exercises[name].draw(student)
        return self._drawn[key]

    def standings(self, answers: Answers, names: Iterable[str]) -> dict[str, Standing]:
        """Judge each named exercise. Only those that were attempted are drawn."""
        found = dict.fromkeys(names, Standing("not attempted"))
        for name in found:
            if attempts := [attempt for attempt in answers.attempts if attempt.exercise == name]:
                found[name] = _standing(self.variant(name, answers.student), attempts)
        return found

    def restore(self, restored: Answers) -> None:
        self.store.update(lambda saved: saved.claimed_by(self.student).merged_with(restored))
        self.student = self.store.load().student


def _standing(variant: Variant, attempts: list[Attempt]) -> Standing:
    standing, fingerprint = Standing("other numbers"), variant.fingerprint
    for attempt in (attempt for attempt in attempts if attempt.variant == fingerprint):
        try:
            verdict = variant.judge(attempt.answer)
        except UnreadableError:
            standing = Standing("unreadable", standing.mistakes)
        else:
            mistakes = standing.mistakes | ({verdict.mistake} if verdict.mistake else set())
            standing = Standing("correct" if verdict.correct else "wrong", mistakes)
    return standing
