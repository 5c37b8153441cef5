"""Questions that are answered with a function: write one, or mend one."""

from __future__ import annotations

import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import isfinite
from typing import Any

import numpy as np

from .question import (
    NO_KNOWN_MISTAKE,
    NotAttemptedError,
    Question,
    UnreadableError,
    Verdict,
    brief,
    is_blank,
)

# The numbers that a function returned, or a phrase on what it did instead.
Output = list[float | str] | str

_UNWRITTEN = "is not written yet"
_NOT_FINITE = ("nan", "inf", "-inf")
_MOST_NUMBERS = 10_000
_LARGEST = sys.float_info.max


@dataclass(frozen=True, eq=False, repr=False)
class Function(Question):
    """Ask for a function, and try it on cases that have names.

    It must return a number, or a sequence of them, that agrees with `answer` to about six digits.
    NaN agrees with NaN. Feedback shows a case that fails, and never the right value.

    Parameters
    ----------
    text : str
    answer : callable
        A right function.
    cases : dict of {str: tuple}
        The arguments of each trial, under a name such as "a tie" or "no positives".
    mistakes : list of Mistake, optional
        Each one's value is a wrong function. It is named if the student's behaves like it in
        every case.
    hints, given, explanation : optional
        As for `Number`.

    Examples
    --------
    >>> Function("Write `calls(scores, t)`.", lambda s, t: [x > t for x in s],
    ...          cases={"a score on the threshold": ([0.2, 0.5, 0.8], 0.5)})
    Function('Write `calls(scores, t)`.')
    """

    cases: Mapping[str, tuple[Any, ...]] = field(kw_only=True)

    _kind = "Write a function"
    _needs_code = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(map(callable, self._methods().values())):
            raise TypeError(f"A {type(self).__name__}'s answer and mistakes must be functions.")
        named = isinstance(self.cases, Mapping) and self.cases
        if not named or not all(isinstance(case, tuple) for case in self.cases.values()):
            raise TypeError('cases must name tuples of arguments, as in {"a tie": ([1, 1],)}.')

    def _run(self, function: Callable[..., Any]) -> list[Output]:
        return [_output(function, arguments) for arguments in self.cases.values()]

    @cached_property
    def _expected(self) -> list[Output]:
        return self._run(self.answer)

    def _instruction(self) -> str:
        return f"It will be tried on: {'; '.join(self.cases)}. It must agree to six digits."

    def _record(self, answer: Any, seed: str) -> dict[str, Any]:
        if not is_blank(answer) and not callable(answer):
            raise UnreadableError(
                f"{brief(answer)} is not a function. Pass the function's name, with no brackets."
            )
        outputs = [] if is_blank(answer) else self._run(answer)
        if all(output == _UNWRITTEN for output in outputs):
            raise NotAttemptedError("Put your code in place of the three dots, and run the cell.")
        try:
            source = inspect.getsource(answer)
        except (OSError, TypeError):
            source = None
        return {"source": source, "outputs": outputs}

    def _judge(self, recorded: Any) -> Verdict:
        outputs: Any = recorded.get("outputs") if isinstance(recorded, dict) else None
        complete = isinstance(outputs, list) and len(outputs) == len(self.cases)
        if not complete or not all(map(_is_output, outputs)):
            raise UnreadableError("The function's outputs were not recorded in full.")
        trials = zip(self.cases.items(), outputs, self._expected, strict=True)
        failed = [(case, got) for case, got, expected in trials if not _agree(got, expected)]
        if not failed:
            return self._right("It passes every case.")
        (name, arguments), got = failed[0]
        report = (
            f"It passes {len(outputs) - len(failed)} of {len(outputs)} cases. Tried on {name}, "
            f"`{', '.join(map(_written, arguments))}`, it {_told(got)}."
        )
        for mistake in self.mistakes:
            if all(map(_agree, outputs, self._run(mistake.value))):
                return Verdict(False, f"{mistake.message}\n\n{report}", mistake.name)
        if isinstance(got, str):
            return Verdict(False, report)
        return Verdict(False, f"{report}\n\nWork that case out by hand. {NO_KNOWN_MISTAKE}")

    def _hidden_data(self) -> list[Any]:
        return [argument for arguments in self.cases.values() for argument in arguments]

    def _flaw(self) -> str | None:
        for name, output in zip(self.cases, self._expected, strict=True):
            if isinstance(output, str):
                return f"tried on {name}, the answer {output}"
        outputs = {name: self._run(method) for name, method in self._methods().items()}
        for (one, a), (other, b) in combinations(outputs.items(), 2):
            if all(map(_agree, a, b)):
                return f"no case tells {one} from {other}"
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Bug(Function):
    """Ask the student to mend a function that the notebook gives them.

    Parameters
    ----------
    text, answer, cases, mistakes, hints, given, explanation
        As for `Function`. The mistakes are repairs that go wrong.
    buggy : callable
        Behaves like the function in the notebook. While the student's does too, the exercise is
        not attempted.

    Examples
    --------
    >>> Bug("Mend `called`.", lambda s, t: s > t, buggy=lambda s, t: s >= t,
    ...     cases={"a score on the threshold": (0.5, 0.5)})
    Bug('Mend `called`.')
    """

    buggy: Callable[..., Any] = field(kw_only=True)

    _kind = "Find the bug"

    def _methods(self) -> dict[str, Callable[..., Any]]:
        return super()._methods() | {"the buggy function": self.buggy}

    def _record(self, answer: Any, seed: str) -> dict[str, Any]:
        recorded = super()._record(answer, seed)
        if all(map(_agree, recorded["outputs"], self._run(self.buggy))):
            raise NotAttemptedError(
                "The function still behaves as it did. Mend it, and run the cell again."
            )
        return recorded


def _output(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Output:
    try:
        # Some cases divide by zero on purpose, and NaN may be the right result.
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            value = function(*deepcopy(arguments))
    except NotImplementedError:
        return _UNWRITTEN
    except (Exception, SystemExit) as error:
        return _raised(error)
    if value is ...:
        return _UNWRITTEN
    if value is None:
        return "returned None, as a function does that has no `return`"
    if isinstance(value, set):
        return "returned a set, which has no order (`sorted` makes a list of one)"
    try:
        array = np.asarray(value)
        numbers = array.astype(float).ravel().tolist() if array.dtype.kind in "biufO" else None
    except (OverflowError, TypeError, ValueError):
        numbers = None
    # numpy would turn a None among the values into NaN, which may be the right answer.
    if numbers is None or any(item is None for item in array.flat):
        return f"returned `{brief(value)}`, where numbers are needed"
    if len(numbers) > _MOST_NUMBERS:
        return f"returned {len(numbers):,} numbers"
    return [x if isfinite(x) else str(x) for x in numbers]


def _raised(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is our own call
    where = f" at `{frames[0].line}`" if frames and frames[0].line else ""
    reason = " ".join(str(error).split())[:200].rstrip(".")
    return f"stopped{where} with {type(error).__name__}" + (f": {reason}" if reason else "")


def _is_output(output: Any) -> bool:
    if not isinstance(output, list):
        return isinstance(output, str)
    return all(
        x in _NOT_FINITE or (isinstance(x, int | float) and abs(x) <= _LARGEST) for x in output
    )


def _agree(one: Output, other: Output) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return isinstance(one, str) and isinstance(other, str) and _fault(one) == _fault(other)
    a, b = [float(x) for x in one], [float(x) for x in other]
    return len(a) == len(b) and np.allclose(a, b, rtol=1e-5, atol=1e-6, equal_nan=True)


def _fault(phrase: str) -> str:
    """Reduce a phrase to its kind of exception, wherever in the code that was raised."""
    return phrase.rpartition("` with ")[2].removeprefix("stopped with ").partition(":")[0]


def _told(output: Output) -> str:
    if isinstance(output, str):
        return output
    values = [float(x) for x in output]
    return f"returned `{_written(values[0] if len(values) == 1 else values)}`"


def _written(value: Any) -> str:
    text = np.array2string(
        np.asarray(value), separator=", ", threshold=40, formatter={"float": "{:.6g}".format}
    )
    return " ".join(text.split())
