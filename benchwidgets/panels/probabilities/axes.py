"""Axes of probabilities, and what both plots do with them."""

from dataclasses import replace
from math import log10

import numpy as np

from ...metrics.arrays import Floats
from ...state.stops import round_steps
from ..kit.span import Span
from ..kit.words import percent

NOT_PROBABILITIES = "These scores are not probabilities"


def probability_span(label: str, low: float = 0.0, high: float = 1.0) -> Span:
    """Return an axis in percent: linear from 0, or logarithmic from any other power of ten."""
    if not low:
        return Span(0.0, high, label, {at: percent(at) for at in round_steps(0, high, 5)})
    powers = range(int(np.floor(log10(high))), round(log10(low)) - 1, -1)
    ticks = [10.0**power for power in powers[:: 1 + len(powers) // 6]]
    return Span(low, high, f"{label}, log scale", {at: percent(at) for at in ticks[::-1]}, log=True)


def above_a_strip(span: Span, share: float) -> Span:
    """Return an upright axis that leaves this share of the plot's height free beneath it."""
    return replace(span, low=span.from_unit(-share / (1 - share)), ticks=span.labelled_ticks())


def cut_off(x: Floats, y: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """Return a line that stops where it leaves a range of heights, and resumes on its return."""
    for edge in (low, high):
        at = np.flatnonzero((y[:-1] - edge) * (y[1:] - edge) < 0)
        crossings = x[at] + (x[at + 1] - x[at]) * (edge - y[at]) / (y[at + 1] - y[at])
        x, y = np.insert(x, at + 1, crossings), np.insert(y, at + 1, edge)
    inside = (y >= low) & (y <= high)
    kept = inside | np.append(False, inside[:-1])  # one gap after each stretch is enough
    return x[kept], np.where(inside, y, np.nan)[kept]
