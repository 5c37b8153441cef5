"""The arithmetic of model evaluation, in numpy alone.

Examples
--------
>>> from benchwidgets import metrics
>>> metrics.roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
0.75
"""

from .class_matrix import ClassMatrix
from .confusion import Confusion
from .curves import PRCurve, ROCCurve, Sweep, average_precision, roc_auc, sweep
from .measures import MEASURES, Measure
from .predictions import Predictions
from .regression import Residuals, r2, residuals, rss

__all__ = [
    "MEASURES",
    "ClassMatrix",
    "Confusion",
    "Measure",
    "PRCurve",
    "Predictions",
    "ROCCurve",
    "Residuals",
    "Sweep",
    "average_precision",
    "r2",
    "residuals",
    "roc_auc",
    "rss",
    "sweep",
]
