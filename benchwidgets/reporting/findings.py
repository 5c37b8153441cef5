"""Gather everything that a report says, as plain data. The page and the JSON both read this."""

import platform
from dataclasses import asdict
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from .. import __version__
from ..metrics import MEASURES, Comparison, Confusion, Interval, Sweep
from ..metrics.curves import value_of
from ..metrics.measures import CELLS, DEFINITIONS
from ..metrics.uncertainty import Uncertainty
from ..state.notices import notices
from ..state.threshold import ThresholdState, uncertainty_of
from ..tables.reading import FilePredictions

AREAS = ("roc_auc", "average_precision")
MEASURES_WITH_INTERVALS = (
    "recall", "specificity", "precision", "npv", "accuracy", "balanced_accuracy", "f1", "mcc",
)  # fmt: skip
MAX_FPRS = (0.1, 0.2)
_LEVEL = 0.95
_TOO_MANY_FOR_LUCK = 20  # rows of each class
ALL_PAIRS_UP_TO = 8  # models; beyond that, pairs would fill pages and take minutes


def gather(state: ThresholdState) -> dict[str, Any]:
    """Return the findings, with NaN where a value is undefined."""
    data = state.predictions
    n, n_positive = len(data.y_true), int(data.y_true.sum())
    if n_positive in (0, n):
        absent = data.negative if n_positive else data.positive
        raise ValueError(f"No row is {absent!r}, so there are no curves. Include both classes.")
    uncertainty = uncertainty_of(state, _LEVEL, by_group=True)
    origin = data if isinstance(data, FilePredictions) else None
    return {
        "source": origin and origin.source,
        "label": origin and origin.label,
        "group": origin and origin.group,
        "n": n,
        "n_positive": n_positive,
        "n_negative": n - n_positive,
        "n_groups": None if data.groups is None else len(pd.unique(data.groups)),
        "n_dropped": origin.n_dropped if origin else 0,
        "positive": data.positive,
        "negative": data.negative,
        "prevalence": state.observed.prevalence,
        "assumed_prevalence": state.prevalence,
        "inclusive": state.inclusive,
        "lower_is_positive": state.lower_is_positive,
        "level": uncertainty.level,
        "n_resamples": uncertainty.n_resamples,
        "models": {model: _model(state, uncertainty, model) for model in state.models},
        "comparisons": [
            {"a": a, "b": b} | {area: _plain(uncertainty.difference(a, b, area)) for area in AREAS}
            for a, b in _pairs(state.models)
        ],
        "notes": list(origin.notes if origin else ()),
        "notices": [*(origin.notices if origin else ()), *_notices(state)],
        "versions": {
            "benchwidgets": __version__,
            "numpy": np.__version__,
            "pandas": pd.__version__,
            "Python": platform.python_version(),
        },
    }


def copy_of(state: ThresholdState) -> ThresholdState:
    """Return a state with the same settings, which no widget follows."""
    copy = ThresholdState(
        state.predictions,
        threshold={model: state.threshold_of(model) for model in state.models},
        inclusive=state.inclusive,
        lower_is_positive=state.lower_is_positive,
    )
    copy.model, copy.prevalence = state.model, state.prevalence
    return copy


def _model(state: ThresholdState, uncertainty: Uncertainty, model: str) -> dict[str, Any]:
    sweep, threshold = state.sweep_of(model, observed=True), state.threshold_of(model)
    counts = sweep.at(threshold)
    keys = (*AREAS, *MEASURES_WITH_INTERVALS)
    intervals = {key: uncertainty.interval(model, key, threshold) for key in keys}
    expected = None
    if state.prevalence is not None:
        area = state.sweep_of(model).average_precision
        expected = {"average_precision": area, **_counts(state.confusion_of(model))}
    return {
        **{
            key: value_of(m, sweep)
            for key, m in DEFINITIONS.items()
            if m.needs == "scores" and not m.parameter
        },
        "partial_auc": [
            {
                "max_fpr": limit,
                "raw": sweep.partial_auc(limit, standardized=False),
                "standardized": sweep.partial_auc(limit, standardized=True),
            }
            for limit in MAX_FPRS
        ],
        "youden": _youden(sweep),
        "threshold": threshold,
        "threshold_is_default": threshold == ThresholdState(state.predictions).threshold_of(model),
        **_counts(counts),
        "intervals": {key: _plain(interval) for key, interval in intervals.items()},
        "expected": expected,
    }


def _counts(counts: Confusion) -> dict[str, Any]:
    return {key: getattr(counts, key) for key in (*CELLS, *MEASURES)}


def _youden(sweep: Sweep) -> dict[str, float]:
    threshold = sweep.best_threshold("youden")
    counts = sweep.at(threshold)
    return {"threshold": threshold} | {
        key: getattr(counts, key) for key in ("youden_j", "recall", "specificity")
    }


def _plain(result: Interval | Comparison) -> dict[str, Any]:
    return {key: value for key, value in asdict(result).items() if key not in ("estimate", "level")}


def _pairs(models: tuple[str, ...]) -> list[tuple[str, str]]:
    if len(models) <= ALL_PAIRS_UP_TO:
        return list(combinations(models, 2))
    return [(models[0], other) for other in models[1:]]


def _notices(state: ThresholdState) -> list[str]:
    """Return every model's notices, saying once what holds for all."""
    selected, about = state.model, dict[str, list[str]]()
    for model in state.models:
        state.model = model
        sentences, counts = notices(state), state.observed
        for calls, side in (
            (counts.fn + counts.tn, "positive"),
            (counts.tp + counts.fp, "negative"),
        ):
            if not calls:
                sentences.append(f"The threshold calls every sample {side}. Check its scale.")
        if (
            min(counts.n_positive, counts.n_negative) >= _TOO_MANY_FOR_LUCK
            and state.sweep.roc_auc == 1
        ):
            sentences.append(
                "The scores separate the classes perfectly. Check that they were not computed "
                "from the true class, nor the true class from them."
            )
        for sentence in sentences:
            about.setdefault(sentence, []).append(model)
    state.model = selected
    found = [
        sentence if len(models) == len(state.models) else f"{', '.join(models)}: {sentence}"
        for sentence, models in about.items()
    ]
    rows = pd.Index(state.predictions.index)
    if state.predictions.groups is not None and not rows.is_unique:
        found.append(
            f"The {len(rows):,} rows have {rows.nunique():,} distinct identifiers, as after "
            "repeated cross-validation. Every row counts as a sample here."
        )
    if len(state.models) > ALL_PAIRS_UP_TO:
        found.append(
            f"With more than {ALL_PAIRS_UP_TO} models, each is compared only with the first. "
            "Choose fewer score columns to compare every pair."
        )
    return found
