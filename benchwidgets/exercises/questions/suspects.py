"""Which methods lead to a wrong number: the exercise's own, and those that any exercise has."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from math import isclose, isfinite
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from ...metrics import MEASURES, Confusion
from ...metrics.measures import CELLS
from .question import Mistake

# A fixed list: these decide which variants are fair, so a new measure must not change them.
_RIVALS = {
    "recall": "TPR", "precision": "precision", "specificity": "specificity", "fpr": "FPR",
    "fnr": "FNR", "npv": "NPV", "fdr": "FDR", "false_omission_rate": "FOR", "f1": "F-score",
    "accuracy": "accuracy", "error": "error", "prevalence": "prevalence",
}  # fmt: skip


class Form(NamedTuple):
    """A wrong way to give a result, whatever the method was."""

    name: str
    change: Callable[[Any], Any]
    relation: str  # "17 is {relation} 0.17"
    advice: str
    shares_only: bool = True


PERCENTAGE = Form(
    "a percentage without its sign",
    lambda x: 100 * x,
    "100 times",
    'If you mean a percentage, write it in quotes with its sign, as in "12%".',
)
FORMS = (
    PERCENTAGE,
    Form("a share with a percent sign", lambda x: x / 100, "a hundredth of", "A share needs no %."),
    Form("complement for share", lambda x: 1 - x, "1 minus", "Which part is asked for?"),
    Form("odds for share", lambda x: x / (1 - x), "the odds of", "Divide the part by the whole."),
    Form("ratio inverted", lambda x: 1 / x, "1 over", "What belongs above the line?", False),
    Form("sign reversed", lambda x: -x, "minus", "Check the order of each subtraction.", False),
)


def suspects(
    value: float,
    answer: float,
    tolerance: float,
    known: Sequence[Mistake],
    given: Mapping[str, Any],
    counts: Confusion | None,
) -> list[Mistake]:
    """List the simplest methods that give this value, to every digit that it has.

    The more methods a search tries, the more digits it needs before a match means anything.
    """
    is_share = 0 < answer <= 1
    general = [
        *(other_measures(counts, answer) if counts else ()),
        *_rescaled(answer, given, counts),
        *_roundings(answer, given),
    ]
    simple = _unlike([*known], general)
    simple = _unlike(simple, _reformed(Mistake("", answer, ""), is_share))
    searches = [
        (0, simple),
        (3, [wrong for method in known for wrong in _reformed(method, is_share)]),
        (4, [wrong for method in general for wrong in _reformed(method, is_share)]),
        (4, _ratios(counts) if counts and is_share else ()),
    ]
    for least_digits, methods in searches:
        found = {m.name: m for m in methods if fits(value, m.value, tolerance, least_digits)}
        if found:
            return list(found.values())
    return []


def fits(value: float, exact: float, tolerance: float, least_digits: int = 0) -> bool:
    """Whether the value is what someone would write who had worked out `exact`."""
    if isclose(value, exact, rel_tol=1e-6):
        return True
    _, digits, exponent = Decimal(f"{value:.7g}").as_tuple()
    if value > 1:  # many times a share, where there is little to confuse it with
        least_digits -= 1
    if not isfinite(exact) or len(digits) < least_digits or (not tolerance and exponent == 0):
        return False
    unit, gap = 10.0 ** int(exponent), abs(exact) - abs(value)
    rounded = abs(value - exact) <= unit * 0.500001
    cut_short = len(digits) > 2 and 0 < gap < unit and value * exact > 0
    return (rounded or cut_short) and (len(digits) > 1 or abs(value - exact) <= tolerance)


def other_measures(counts: Confusion, answer: float) -> list[Mistake]:
    """Make a mistake of each measure of the matrix, the one that is asked for included."""
    values = {key: getattr(counts, key) for key in _RIVALS}
    asked = [f" for {_RIVALS[key]}" for key in values if isclose(values[key], answer)]
    return [
        Mistake(
            short + (asked[0] if asked else " for another number"),
            values[key],
            f"{MEASURES[key].formula}, the {_spoken(MEASURES[key].name, short)}. "
            "The question asks for something else.",
        )
        for key, short in _RIVALS.items()
    ]


def _spoken(name: str, short: str) -> str:
    if name.startswith("F1"):
        return short
    return f"{name.lower()} ({short})" if short.isupper() else name.lower()


def _unlike(first: list[Mistake], more: Iterable[Mistake]) -> list[Mistake]:
    """Add methods, but none that is one of the first under another name."""
    return first + [m for m in more if not any(isclose(m.value, f.value) for f in first)]


def _reformed(method: Mistake, is_share: bool) -> Iterator[Mistake]:
    """Give a method's result in each wrong form. The right method has no name."""
    x = float(method.value)
    for form in FORMS:
        suits = is_share and 0 < x <= 1 if form.shares_only else x != 0
        if not suits or (x == 1 and form is not PERCENTAGE):
            continue
        if method.name:
            message = f"{form.relation} {x:.3g}. {form.advice} And {x:.3g} is {method.message}"
            yield Mistake(method.name, form.change(x), message)
        else:
            message = f"{form.relation} what is asked for. {form.advice}"
            yield Mistake(form.name, form.change(x), message)


def _sizes(given: Mapping[str, Any]) -> list[int]:
    return [int(n) for n in given.values() if isinstance(n, Integral) and int(n) > 1]


def _rescaled(
    answer: float, given: Mapping[str, Any], counts: Confusion | None
) -> Iterator[Mistake]:
    divide = "The question asks for a share, so divide: by what?"
    if 0 < answer <= 1:
        wholes = [n * answer for n in _sizes(given)]
        wholes += [getattr(counts, cell) for cell in CELLS] if counts else []
        for count in wholes:
            if count > 1 and isclose(count, round(count)):
                yield Mistake("a count for a rate", count, f"a count. {divide}")
    elif answer > 1:
        for n in _sizes(given):
            if answer < n:
                yield Mistake("a rate for a count", answer / n, f"a share of the {n}, not a count.")
    for n in {len(values) for values in given.values() if np.ndim(values) == 1} - {0, 1}:
        yield Mistake("a sum for a mean", answer * n, f"{n} times too large: a sum, not a mean.")
        if answer > 1:
            yield Mistake("a mean for a sum", answer / n, f"a mean over the {n}, not their sum.")


def _roundings(answer: float, given: Mapping[str, Any]) -> Iterator[Mistake]:
    for decimals in range(1, 6):
        if rounded := round(answer, decimals):
            yield Mistake("rounded too far", rounded, "close, but too rounded.")
        for n in _sizes(given) if answer > 1 and decimals < 3 else ():
            advice = f"{n} times a share that was rounded first. Round only at the end."
            yield Mistake("rounded too early", n * round(answer / n, decimals), advice)


def _ratios(counts: Confusion) -> Iterator[Mistake]:
    sums = {
        " + ".join(cells).upper(): sum(getattr(counts, cell) for cell in cells)
        for size in range(1, 5)
        for cells in combinations(CELLS, size)
    }
    for (above, part), (below, whole) in permutations(sums.items(), 2):
        if part and whole:
            ratio = " / ".join(f"({text})" if "+" in text else text for text in (above, below))
            advice = "Which samples is the question about, and which of those count?"
            yield Mistake(f"wrong cells: {ratio}", part / whole, f"{ratio}. {advice}")
