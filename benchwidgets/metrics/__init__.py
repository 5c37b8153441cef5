"""The arithmetic of model evaluation, in numpy alone.

Examples
--------
>>> from benchwidgets import metrics
>>> metrics.roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
0.75
"""

from .confusion import Confusion
from .measures import MEASURES, Measure
from .predictions import Predictions
from .curves import PRCurve, ROCCurve, Sweep, average_precision, roc_auc, sweep

__all__ = [
    "MEASURES",
    "Confusion",
    "Measure",
    "PRCurve",
    "Predictions",
    "ROCCurve",
    "Sweep",
    "average_precision",
    "roc_auc",
    "sweep",
]
