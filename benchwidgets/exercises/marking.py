"""Judge saved attempts afresh. The progress view and the grader both do it here."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from .answer_file import Answers, Attempt
from .question import Question, UnreadableError


@dataclass(frozen=True)
class Standing:
    """Where a student stands in one exercise. The last attempt decides."""

    status: Literal["correct", "wrong", "not attempted", "other numbers", "unreadable"]
    mistakes: frozenset[str] = frozenset()  # of every attempt, since those were made too


def standings(
    answers: Answers, names: Iterable[str], question_of: Callable[[str], Question]
) -> dict[str, Standing]:
    """Judge each named exercise. Only those that were attempted are drawn."""
    attempts = defaultdict(list)
    for attempt in answers.attempts:
        attempts[attempt.exercise].append(attempt)
    return {
        name: _standing(question_of(name), attempts[name])
        if name in attempts
        else Standing("not attempted")
        for name in names
    }


def _standing(question: Question, attempts: list[Attempt]) -> Standing:
    standing, variant = Standing("other numbers"), question._fingerprint()
    for attempt in (attempt for attempt in attempts if attempt.variant == variant):
        try:
            verdict = question._judge(attempt.answer)
        except UnreadableError:
            standing = Standing("unreadable", standing.mistakes)
        else:
            mistakes = standing.mistakes | ({verdict.mistake} if verdict.mistake else set())
            standing = Standing("correct" if verdict.correct else "wrong", mistakes)
    return standing
