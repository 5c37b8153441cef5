"""The course's exercises, one module to a notebook.

Saved answers are judged by drawing the question again. So reword freely, but do not change the
numbers that an exercise draws, nor the text of an option: add an exercise under a new name.
"""

from ..definition import defined_in
from . import (
    comparing,
    confusion,
    leakage,
    multiclass,
    own_data,
    precision_recall,
    prevalence,
    regression,
    resampling,
    risk,
    roc,
    start,
)

_IN_ORDER = (
    start, regression, confusion, roc, precision_recall, prevalence,
    comparing, risk, resampling, leakage, multiclass, own_data,
)  # fmt: skip

EXERCISES = tuple(exercise for module in _IN_ORDER for exercise in defined_in(vars(module)))
