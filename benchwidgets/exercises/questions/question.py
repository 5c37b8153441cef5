"""What the five kinds of question share."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np

NO_KNOWN_MISTAKE = "Open a hint under the question, and try again."


@dataclass(frozen=True)
class Mistake:
    """A usual wrong method, and what to tell a student who uses it.

    Parameters
    ----------
    name : str
        A few words, under which ``benchwidgets grade`` counts it.
    value : object
        What the wrong method gives: a number for `Number`, an option for `Choice`, a wrong
        function for `Function` and `Bug`, and a test of the settings for `Goal`.
    message : str
        The feedback. For a `Number`, it completes the sentence "0.167 is ...".

    Examples
    --------
    >>> Mistake("FPR for FDR", 1 / 6, "FP/(FP+TN), the false positive rate.").name
    'FPR for FDR'
    """

    name: str
    value: Any
    message: str


class Verdict(NamedTuple):
    """What a question makes of a recorded answer."""

    correct: bool
    message: str
    mistake: str | None = None


class NotAttemptedError(Exception):
    """The student has left the exercise as it came. The message says how to begin."""


class UnreadableError(ValueError):
    """An answer is not of the form that the question asks for."""


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """A question, with its answer and the usual mistakes.

    An answer is first recorded as plain JSON, and only that record is judged. A notebook and the
    grader therefore cannot disagree, and no verdict needs to be stored.
    """

    text: str
    answer: Any
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    explanation: str = ""

    _kind: ClassVar[str]
    _needs_code: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"A question starts with its text, not {self.text!r}.")
        if isinstance(self.hints, str):
            raise TypeError("hints must be a list of sentences. Put square brackets around it.")
        if not isinstance(self.mistakes, Sequence) or not all(
            isinstance(mistake, Mistake) for mistake in self.mistakes
        ):
            raise TypeError("mistakes must be a list of Mistake(name, value, message).")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def _instruction(self) -> str:
        """Say how to answer."""
        raise NotImplementedError

    def _record(self, answer: Any, seed: str) -> Any:
        """Turn what the student passed into JSON, or raise one of the two errors above."""
        raise NotImplementedError

    def _judge(self, recorded: Any) -> Verdict:
        """Judge a record, which may come from a file and so be anything."""
        raise NotImplementedError

    def _flaw(self) -> str | None:
        """Say why this variant cannot tell right from wrong, if it cannot."""
        raise NotImplementedError

    def _options(self, seed: str) -> dict[str, str]:
        return {}

    def _hidden_data(self) -> list[Any]:
        return []

    def _right(self, opening: str = "") -> Verdict:
        return Verdict(True, f"{opening} {self.explanation}".strip())

    def _methods(self) -> dict[str, Any]:
        wrong = {f"mistake {i} ({m.name})": m.value for i, m in enumerate(self.mistakes, 1)}
        return {"the answer": self.answer} | wrong


class Variant:
    """A question as one student has it: how the rest of the package handles any kind."""

    def __init__(self, question: Question, seed: str) -> None:
        self.question, self.seed = question, seed
        self.kind, self.needs_code = question._kind, question._needs_code
        self.instruction, self.options = question._instruction(), question._options(seed)
        self.judge, self.flaw = question._judge, question._flaw

    def record(self, answer: Any) -> Any:
        return self.question._record(answer, self.seed)

    @property
    def fingerprint(self) -> str:
        """Identify the question's numbers, so that rewording it keeps old answers valid."""
        question = self.question
        data = [question.given[name] for name in sorted(question.given)] + question._hidden_data()
        values = (value for item in data for value in np.ravel(item).tolist())
        written = [f"{value:.6g}" if isinstance(value, float) else str(value) for value in values]
        numbers = re.findall(r"\d+", question.text) + written
        return hashlib.sha256(" ".join(numbers).encode()).hexdigest()[:12]


def brief(value: Any, most: int = 60) -> str:
    """Quote a value of any size in a sentence."""
    text = " ".join(repr(value).split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def is_blank(answer: Any) -> bool:
    """Whether an answer is still the placeholder."""
    blank_text = isinstance(answer, str) and answer.strip() in ("", "...", "…")
    return answer is ... or answer is None or blank_text
