"""Percentile bootstrap intervals, paired differences, and pointwise bands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan, nan
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, check_rows_match, column, fraction, number, whole_number
from .confusion import Confusion, count_cells
from .curves import Sweep, check_max_fpr, require_both_classes, value_of
from .delong import ONE_ROW, checked_scores
from .draws import Resampler, draw_counts
from .intervals import Band, Comparison, Interval, comparison_without_variance, without_variance
from .labels import group_codes
from .measures import DEFINITIONS, Measure, find_measure
from .ranking import Ranking, Steps

AREAS = tuple(key for key, measure in DEFINITIONS.items() if measure.needs == "scores")
_BAND_POINTS = np.linspace(0, 1, 201)


def bootstrap_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: str = "roc_auc",
    threshold: float | None = None,
    level: float = 0.95,
    groups: ArrayLike | None = None,
    stratify: bool | None = None,
    n_resamples: int = 1000,
    random_state: int = 0,
    *,
    pos_label: Any = None,
    inclusive: bool = False,
    lower_is_positive: bool = False,
    max_fpr: float | None = None,
) -> Interval:
    """Return an area or measure with its percentile bootstrap interval.

    Parameters
    ----------
    y_true, y_score, pos_label, inclusive, lower_is_positive
        As in `sweep`.
    metric : str, default "roc_auc"
        "roc_auc", "partial_auc", "average_precision", "pr_auc_integral" or any of `MEASURES`.
    threshold : float, optional
        Needed for a measure of the confusion matrix. An area covers every threshold.
    level : float, default 0.95
    groups : array-like, optional
        Resample whole groups, such as patients or chromosomes, rather than rows. With fewer
        than 30, `note` warns that the interval is too narrow.
    stratify : bool, optional
        Resample within each class. By default only for a metric that ignores prevalence,
        because stratifying freezes the prevalence and makes other intervals too narrow.
    n_resamples : int, default 1000
    random_state : int, default 0
    max_fpr : float, optional
        Needed for "partial_auc", which is the raw area.

    Returns
    -------
    Interval
        Resamples in which the metric is undefined are left out, and counted in `n_undefined`.

    Examples
    --------
    >>> from benchwidgets import datasets, metrics
    >>> p = datasets.splice_predictions()
    >>> interval = metrics.bootstrap_interval(p.y_true, p.scores["Intron bases"], "precision", 0.5)
    >>> interval.low < interval.estimate < interval.high, interval.method
    (True, 'bootstrap')
    """
    positive, models = checked_scores(y_true, {"y_score": y_score}, pos_label, lower_is_positive)
    measure = find_measure(metric, DEFINITIONS)
    statistic = _Statistic(measure, [threshold], inclusive, lower_is_positive, max_fpr)
    resampler = _resampler(y_true, positive, groups, stratify, measure, n_resamples, random_state)
    (estimate,), (values,) = statistic.evaluate(resampler, models)
    interval = _percentiles(
        estimate, values, level, resampler.method, resampler.obstacle, resampler.caution
    )
    if interval.variance == 0 and metric == "roc_auc":
        n_pairs = min(resampler.sizes) or sum(resampler.sizes)
        return without_variance(estimate, n_pairs, level, "independent pairs")
    return _never_certain(interval)


def bootstrap_counts(counts: Confusion, key: str, level: float) -> Interval:
    """Return a measure's interval from the four counts of independent rows alone."""
    measure = find_measure(key)
    observed = np.array([counts.tp, counts.fn, counts.fp, counts.tn])
    if (observed % 1).any():
        raise ValueError(f"An interval needs real counts, not expected ones like {counts}.")
    stratify = measure.ignores_prevalence
    tp, fn, fp, tn = draw_counts(observed.astype(np.int64), stratify, 1000, seed=0).T
    values = measure(Confusion(tp=tp, fp=fp, fn=fn, tn=tn))
    obstacle = ONE_ROW if 1 in (counts.n_positive, counts.n_negative) else ""
    method = "stratified bootstrap" if stratify else "bootstrap"
    return _never_certain(_percentiles(measure(counts), values, level, method, obstacle))


def bootstrap_difference(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    metric: str = "roc_auc",
    threshold: float | tuple[float, float] | None = None,
    level: float = 0.95,
    groups: ArrayLike | None = None,
    stratify: bool | None = None,
    n_resamples: int = 1000,
    random_state: int = 0,
    *,
    pos_label: Any = None,
    inclusive: bool = False,
    lower_is_positive: bool = False,
    max_fpr: float | None = None,
) -> Comparison:
    """Return a's metric minus b's, with both judged on the same resamples.

    The parameters are those of `bootstrap_interval`; `threshold` may be a pair, one for each
    model. The p-value is twice the share of resamples on the far side of 0, so it cannot fall
    below 2 / (n_resamples + 1).

    Examples
    --------
    >>> from benchwidgets import datasets, metrics
    >>> p = datasets.splice_predictions()
    >>> a, b = p.scores["Intron bases"], p.scores["4-mer counts"]
    >>> metrics.bootstrap_difference(p.y_true, a, b, "average_precision", groups=p.groups).low > 0
    True
    """
    given = {"score_a": score_a, "score_b": score_b}
    positive, models = checked_scores(y_true, given, pos_label, lower_is_positive)
    thresholds = list(threshold) if isinstance(threshold, tuple | list) else [threshold] * 2
    if len(thresholds) != 2:
        raise ValueError(f"threshold must be one number or a pair, not {threshold!r}.")
    measure = find_measure(metric, DEFINITIONS)
    statistic = _Statistic(measure, thresholds, inclusive, lower_is_positive, max_fpr)
    resampler = _resampler(y_true, positive, groups, stratify, measure, n_resamples, random_state)
    (a, b), values = statistic.evaluate(resampler, models)
    differences = values[0] - values[1]
    found = _percentiles(
        a - b, differences, level, resampler.method, resampler.obstacle, resampler.caution
    )
    if found.variance == 0:
        return comparison_without_variance(a - b, level, found.method)
    z = p_value = nan
    if not isnan(found.low):
        beyond = min((differences <= 0).sum(), (differences >= 0).sum())
        z = (a - b) / found.variance**0.5
        p_value = min(1.0, 2 * (int(beyond) + 1) / (n_resamples - found.n_undefined + 1))
    details = level, found.method, found.note, found.n_undefined
    return Comparison(a - b, found.low, found.high, z, p_value, *details)


def curve_band(
    y_true: ArrayLike,
    y_score: ArrayLike,
    curve: Literal["roc", "pr"] = "roc",
    *,
    level: float = 0.95,
    groups: ArrayLike | None = None,
    stratify: bool | None = None,
    n_resamples: int = 1000,
    random_state: int = 0,
    pos_label: Any = None,
    lower_is_positive: bool = False,
) -> Band:
    """Return pointwise bootstrap intervals for TPR at each FPR, or for precision at each recall.

    The parameters are those of `bootstrap_interval`.

    Examples
    --------
    >>> from benchwidgets import datasets, metrics
    >>> p = datasets.splice_predictions()
    >>> band = metrics.curve_band(p.y_true, p.scores["Intron bases"], "pr")
    >>> bool((band.low <= band.high).all())
    True
    """
    if curve not in ("roc", "pr"):
        raise ValueError(f"curve must be 'roc' or 'pr', not {curve!r}.")
    positive, models = checked_scores(y_true, {"y_score": y_score}, pos_label, lower_is_positive)
    require_both_classes(positive.sum(), (~positive).sum())
    area = DEFINITIONS["roc_auc" if curve == "roc" else "average_precision"]
    resampler = _resampler(y_true, positive, groups, stratify, area, n_resamples, random_state)
    heights = [
        _heights(steps, int(row), curve)
        for (steps,) in resampler.rankings(models)
        for row in np.flatnonzero(np.minimum(steps.n_positive, steps.n_negative))
    ]
    low, high = np.quantile(heights or [_BAND_POINTS * nan], _tails(level), axis=0)
    return Band(_BAND_POINTS.copy(), low, high, level, n_resamples - len(heights))


@dataclass(frozen=True)
class _Statistic:
    """An area, or a measure at each model's threshold."""

    measure: Measure
    thresholds: Sequence[Any] = ()
    inclusive: bool = False
    turned: bool = False  # the scores were negated, so the thresholds must be
    max_fpr: Any = None

    def __post_init__(self) -> None:
        if self.measure.needs == "counts" and None in self.thresholds:
            key = self.measure.key
            raise ValueError(f"{key} depends on the threshold. Pass one, as threshold=0.5.")
        if (self.max_fpr is None) == (self.measure.parameter == "max_fpr"):
            raise ValueError("metric='partial_auc' and max_fpr go together. Pass both or neither.")

    def evaluate(self, resampler: Resampler, models: list[Floats]) -> tuple[list[float], Floats]:
        """Return each model's value, and a row of its values in the resamples."""
        positive, measure = resampler.positive, self.measure
        if measure.needs == "scores":
            require_both_classes(positive.sum(), (~positive).sum())
            limit = () if self.max_fpr is None else (check_max_fpr(self.max_fpr),)
            batches = [
                [np.where(steps.n_negative > 0, measure(steps, *limit), nan) for steps in batch]
                for batch in resampler.rankings(models)
            ]
            sweeps = (Sweep(Ranking(positive, scores)) for scores in models)
            return [value_of(measure, sweep, *limit) for sweep in sweeps], np.hstack(batches)
        exceeds = np.greater_equal if self.inclusive else np.greater
        cuts = [number(t, "threshold") * (-1 if self.turned else 1) for t in self.thresholds]
        calls = [exceeds(scores, cut) for scores, cut in zip(models, cuts, strict=True)]
        estimates = [measure(count_cells(positive, called)) for called in calls]
        return estimates, np.array([measure(counts) for counts in resampler.confusions(calls)])


def _resampler(
    y_true: ArrayLike,
    positive: Bools,
    groups: ArrayLike | None,
    stratify: bool | None,
    measure: Measure,
    n_resamples: int,
    random_state: int,
) -> Resampler:
    codes, mixed = None, False
    if groups is not None:
        codes = group_codes(column(groups, "groups"))
        check_rows_match({"y_true": y_true, "groups": groups})
        mixed = bool((np.bincount(codes, positive) * np.bincount(codes, ~positive)).any())
    if stratify and mixed:
        raise ValueError("Groups that hold both classes cannot be stratified. Leave stratify out.")
    return Resampler(
        positive,
        codes,
        measure.ignores_prevalence and not mixed if stratify is None else stratify,
        whole_number(n_resamples, "n_resamples", low=2),
        whole_number(random_state, "random_state"),
    )


def _never_certain(interval: Interval) -> Interval:
    if interval.variance != 0:
        return interval
    note = "Every resample gave the same value, which is no proof of certainty: no interval."
    return replace(interval, low=nan, high=nan, note=note)


def _percentiles(
    estimate: float, values: Floats, level: float, method: str, note: str, caution: str = ""
) -> Interval:
    """Return the percentile interval with any `caution`, unless `note` says why there is none."""
    tails, defined = _tails(level), values[~np.isnan(values)]
    n_undefined = len(values) - len(defined)
    if isnan(estimate):
        note = "The measure is undefined for these rows, so there is no interval."
    elif len(defined) < 2:
        note = "Too few resamples had a value, so there is no interval."
    if note:
        return Interval(estimate, nan, nan, nan, level, method, note, n_undefined)
    if n_undefined:
        note = f"{n_undefined:,} of {len(values):,} resamples had no value, and were left out."
    low, high = map(float, np.quantile(defined, tails))
    variance = float(defined.var(ddof=1)) if np.ptp(defined) > 1e-14 else 0.0
    note = f"{caution} {note}".strip()
    return Interval(estimate, low, high, variance, level, method, note, n_undefined)


def _tails(level: float) -> list[float]:
    return [(1 - fraction(level, "level")) / 2, (1 + level) / 2]


def _heights(steps: Steps, row: int, curve: str) -> Floats:
    p, n = steps.n_positive[row], steps.n_negative[row]
    if curve == "roc":
        fp = np.column_stack([steps.fp_before[row], steps.fp_after[row]]).ravel()
        tp = np.column_stack([steps.tp_before[row], steps.tp_after[row]]).ravel()
        # Just right of each point, so that a vertical rise counts at its top.
        return np.asarray(np.interp(_BAND_POINTS * n + 1e-9, fp, tp / p))
    at = np.searchsorted(steps.tp_after[row], np.maximum(_BAND_POINTS * p - 1e-9, 0.5))
    tp, fp = steps.tp_after[row, at], steps.fp_after[row, at]
    return np.asarray(tp / (tp + fp))
