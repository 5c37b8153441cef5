"""Areas under curves, as sums over the steps at which recall rises.

Sums run along the last axis, so one call serves one sample or a batch of resamples.
"""

from typing import Any

import numpy as np

from .measures import divide
from .ranking import Steps


def roc_auc(steps: Steps, n_positive: Any, n_negative: Any) -> Any:
    """Each positive loses to the negatives above it, and half loses to those tied with it."""
    lost = _sum_over_positives(steps, steps.fp_before + steps.fp_after)
    pairs = 2.0 * n_positive * n_negative
    return np.clip(divide(pairs - lost, pairs), 0, 1)


def average_precision(steps: Steps, n_positive: Any, negative_weight: Any = 1.0) -> Any:
    """Average, over the positives, the precision at which each is first called."""
    total = _sum_over_positives(steps, step_precision(steps, negative_weight))
    return np.minimum(divide(total, n_positive), 1)


def step_precision(steps: Steps, negative_weight: Any = 1.0) -> Any:
    """Return the precision at the top of each step."""
    called = steps.tp_after + negative_weight * steps.fp_after
    # A resample can leave a step empty. It then has no width, but must not be NaN.
    return steps.tp_after / np.maximum(called, np.finfo(float).tiny)


def _sum_over_positives(steps: Steps, values: Any) -> Any:
    return ((steps.tp_after - steps.tp_before) * values).sum(axis=-1)
