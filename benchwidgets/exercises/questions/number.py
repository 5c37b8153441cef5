"""A question whose answer is a number."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np

from ...metrics.arrays import number
from .question import (
    NO_KNOWN_MISTAKE,
    NotAttemptedError,
    Question,
    UnreadableError,
    Verdict,
    brief,
    is_blank,
)

_FORMS = 'Write one number, such as 0.2, "1/5", "20%" or "0,2".'
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_ROUNDING_SLACK = 1 + 1e-9  # 0.13 is within 0.005 of 0.125, though not in floating point


@dataclass(frozen=True, eq=False, repr=False)
class Number(Question):
    """Ask for a number. The student may write 0.2, "1/5", "20%" or "0,2".

    Parameters
    ----------
    text : str
        The question, as plain text. Backticks mark code, and a blank line starts a paragraph.
    answer : float
    mistakes : list of Mistake, optional
        What the usual wrong methods give for these very numbers.
    hints : list of str, optional
        From gentle to plain. The student opens them one at a time.
    given : dict, optional
        The question's data, for `Workbook.given`. Lists are also shown, as the rows of a table.
    explanation : str, optional
        Shown once the answer is right.
    tolerance : float, default 0.005
        How far off an answer may be. The question states it.

    Examples
    --------
    >>> Number("TP is 4 and FP is 1. What is the precision?", 4 / 5, tolerance=0.01)
    Number('TP is 4 and FP is 1. What is the precision?')
    """

    tolerance: float = field(default=0.005, kw_only=True)

    _kind = "Work out a number"

    def __post_init__(self) -> None:
        super().__post_init__()
        number(self.tolerance, "tolerance", low=0)
        for value in self._methods().values():
            if not isinstance(value, Real):
                raise TypeError(f"A Number's answer and mistakes are numbers, not {brief(value)}.")

    def _instruction(self) -> str:
        if not self.tolerance:
            return "Give the exact number."
        return f"Answer to within {self.tolerance:g}."

    def _record(self, answer: Any, seed: str) -> float:
        if is_blank(answer):
            raise NotAttemptedError("Put your number in place of the three dots, and run the cell.")
        return read_number(answer)

    def _judge(self, recorded: Any) -> Verdict:
        value = read_number(recorded)
        shown = f"{value:.6g}"
        if float(shown) != value and abs(value) < 1:  # computed rather than typed
            shown = f"{value:.3g}"
        if self._near(value, self.answer):
            within = f", to within {self.tolerance:g}" if self.tolerance else ""
            return self._right(f"{shown} is right{within}.")
        for mistake in self.mistakes:
            if self._near(value, mistake.value):
                return Verdict(False, f"{shown} is {mistake.message}", mistake.name)
        if value > 1 and 0 < self.answer <= 1 and self._near(value / 100, self.answer):
            advice = 'If you mean a percentage, write it in quotes with its sign, as in "12%".'
            return Verdict(False, f"{shown} is above 1. {advice}", "a percentage without its sign")
        if self.tolerance and value and value in [round(self.answer, d) for d in range(2, 6)]:
            return Verdict(False, f"{shown} is close, but too rounded. {self._instruction()}")
        advice = f"{self._instruction()} Round only at the end. " if self.tolerance else ""
        return Verdict(
            False,
            f"{shown} is not it, nor one of the usual mistakes. {advice}{NO_KNOWN_MISTAKE}",
        )

    def _near(self, value: float, target: float, tolerances: int = 1) -> bool:
        reach = tolerances * self.tolerance * _ROUNDING_SLACK + 1e-12 * abs(target)
        return bool(abs(value - target) <= reach)

    def _flaw(self) -> str | None:
        for method, value in self._methods().items():
            if not isfinite(value):
                return f"{method} gives {value}"
        for (one, a), (other, b) in combinations(self._methods().items(), 2):
            if self._near(a, b, tolerances=2):
                return f"{one} and {other} give nearly the same number"
        return None


def read_number(answer: Any) -> float:
    """Read a number as a student may write it."""
    # Typed without quotes, 0,2 is a tuple. Nothing is lost: 0,02 would be a syntax error.
    if isinstance(answer, tuple) and [type(part) for part in answer] == [int, int]:
        answer = "{},{}".format(*answer)
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        raise UnreadableError(f"{brief(answer)} is not a number. {_FORMS}")
    try:
        value = _read_text(answer) if isinstance(answer, str) else float(answer)
    except ZeroDivisionError:
        raise UnreadableError(f"{brief(answer)} divides by zero. {_FORMS}") from None
    except OverflowError:
        raise UnreadableError(f"That number is too large. {_FORMS}") from None
    if not isfinite(value):
        raise UnreadableError(f"Your answer is {value}. Did you divide by zero? {_FORMS}")
    return value


def _read_text(typed: str) -> float:
    # NFKC spells ½ with a fraction slash, and would run 1½ together as 11/2.
    spaced = "".join(f" {c}" if "FRACTION" in unicodedata.name(c, "") else c for c in typed)
    text = unicodedata.normalize("NFKC", spaced).replace("−", "-").replace("\u2044", "/").strip()
    parts = [part.strip() for part in text.removesuffix("%").split("/")]
    if len(parts) > 2 or not all(_DECIMAL.fullmatch(part) for part in parts):
        raise UnreadableError(f"{brief(typed)} cannot be read as a number. {_FORMS}")
    for part in filter(_THOUSANDS_OR_DECIMALS.fullmatch, parts):
        raise UnreadableError(
            f"{part} could mean {part.replace(',', '')} or {part.replace(',', '.')}. "
            "Write it without the comma."
        )
    top, bottom, *_ = [*(float(part.replace(",", ".")) for part in parts), 1.0]
    return top / bottom / (100 if text.endswith("%") else 1)
