"""The thresholds that the toolkit proposes: short decimals that never equal an observed score."""

from math import ceil, floor, isinf, log10

import numpy as np

from ..metrics import Sweep
from ..metrics.outline import (
    few_distinct_scores,
    gap_around,
    once_per_sweep,
    outline_thresholds,
    score_range,
)

_ONE_STOP_A_GAP_UP_TO = 60
_GRID_STEPS = 100
_LARGEST_JUMP = 0.02


def round_steps(low: float, high: float, most: int) -> list[float]:
    """Return multiples of 1, 2 or 5 times a power of ten, at most `most` steps apart in all."""
    rough = (high - low) / most
    power = floor(log10(rough))
    size = next(size for size in (1, 2, 5, 10) if size * 10.0**power >= rough * (1 - 1e-9))
    step = size * 10.0**power
    multiples = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return [float(f"{multiple * size}e{power}") for multiple in multiples]


def roundest_alike(sweep: Sweep, threshold: float) -> float:
    """Return a short decimal, well clear of any score, that makes the same calls."""
    low, high = gap_around(sweep, threshold)
    least, most = score_range(sweep)
    beyond = (most / 25 - least / 25) or abs(most) / 2 or 0.5
    low, high = (high - beyond if isinf(low) else low), (low + beyond if isinf(high) else high)
    middle, width = low / 2 + high / 2, high - low
    if 0 < width < np.inf:
        coarsest = -floor(log10(width)) - 1
        for decimals in range(coarsest, coarsest + 3):
            candidate = round(middle, decimals) + 0.0
            if low < candidate < high and abs(candidate - middle) <= 0.26 * width:
                return candidate
    return float(threshold)


def clear_of_scores(sweep: Sweep, threshold: float) -> float:
    """Return the threshold, moved just aside if it equals a score, with the same calls."""
    is_a_score = threshold in gap_around(sweep, threshold)
    return roundest_alike(sweep, threshold) if is_a_score else float(threshold)


def under_the_mouse(sweep: Sweep, threshold: float, width: float) -> float:
    """Round a place on an axis of this width to the digits that a mouse can mean."""
    return clear_of_scores(sweep, round(float(threshold), -floor(log10(width / 300))) + 0.0)


def written_threshold(sweep: Sweep, threshold: float) -> str:
    """Write a threshold with enough digits that typing it in gives the very same calls."""
    gap = gap_around(sweep, threshold)
    texts = (f"{threshold:.{digits}g}" for digits in range(6, 18))
    return next(text for text in texts if gap_around(sweep, float(text)) == gap)


def axis_range(sweep: Sweep) -> tuple[float, float]:
    """Return the range of the scores, or 0 to 1 for probabilities that fill much of it."""
    low, high = score_range(sweep)
    is_probability = low >= 0 and high <= 1 and (high - low >= 0.3 or high == low)
    return (0.0, 1.0) if is_probability else (low, high)


@once_per_sweep
def slider_stops(sweep: Sweep) -> list[float]:
    """Return rising thresholds that reach both ends of the curves in small, round steps."""
    return sorted(_stops(sweep))


def _stops(sweep: Sweep) -> set[float]:
    low, high = axis_range(sweep)
    outline = np.sort(outline_thresholds(sweep))
    if few_distinct_scores(sweep, _ONE_STOP_A_GAP_UP_TO) is not None:
        by_gap = {gap_around(sweep, t): roundest_alike(sweep, t) for t in outline}
        if (low, high) == (0, 1) and 0.5 not in gap_around(sweep, 0.5):
            by_gap[gap_around(sweep, 0.5)] = 0.5  # the opening threshold stays within reach
        return set(by_gap.values())

    grid = [clear_of_scores(sweep, step) for step in round_steps(low, high, _GRID_STEPS)]
    stops = set(grid)
    for end in outline[[0, -1]]:
        if gap_around(sweep, end) not in {gap_around(sweep, t) for t in (grid[0], grid[-1])}:
            stops.add(roundest_alike(sweep, end))
    # Where scores crowd together, one grid step would leap over much of a class.
    grid = sorted(stops)
    counts, at_grid = sweep.at(outline), sweep.at(grid)
    step = np.searchsorted(grid, outline).clip(1, len(grid) - 1) - 1
    for rates, grid_rates in ((counts.tpr, at_grid.tpr), (counts.fpr, at_grid.fpr)):
        crowded = np.abs(np.diff(grid_rates))[step] > 2 * _LARGEST_JUMP
        passes_a_level = np.abs(np.diff(np.floor(rates / _LARGEST_JUMP), prepend=np.nan)) > 0
        stops.update(roundest_alike(sweep, t) for t in outline[crowded & passes_a_level])
    return stops
