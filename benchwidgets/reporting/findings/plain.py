"""Intervals and tests as plain data, in the same shape for every task."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from itertools import combinations
from math import nan
from typing import Any

from ...metrics import Comparison, Interval, holm

Found = dict[str, Any]
ALL_PAIRS_UP_TO = 8  # models; beyond that, pairs would fill pages and take minutes


def as_data(result: Interval | Comparison) -> Found:
    """Return an interval or test, without what the report has elsewhere."""
    return {key: value for key, value in asdict(result).items() if key not in ("estimate", "level")}


def no_interval(reason: str) -> Found:
    """Return the interval of a value that has none."""
    return as_data(Interval(nan, nan, nan, nan, nan, "none", reason))


def compare_models(
    models: Sequence[str], keys: Iterable[str], test: Callable[[str, str, str], Comparison]
) -> list[Found]:
    """Apply ``test(a, b, key)`` to pairs of models. Each key's tests are one family for Holm."""
    pairs = list(combinations(models, 2))
    if len(models) > ALL_PAIRS_UP_TO:
        pairs = pairs[: len(models) - 1]
    found: list[Found] = [{"a": a, "b": b} for a, b in pairs]
    for key in keys:
        for pair, result in zip(found, adjusted([test(*p, key) for p in pairs]), strict=True):
            pair[key] = result
    return found


def adjusted(family: Sequence[Comparison]) -> list[Found]:
    """Return tests with Holm's p-value beside the raw one."""
    p_values = holm([test.p_value for test in family]).tolist()
    return [as_data(test) | {"p_holm": p} for test, p in zip(family, p_values, strict=True)]
