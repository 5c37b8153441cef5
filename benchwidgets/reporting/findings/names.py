"""Which measures each kind of report shows, and what it calls them."""

from typing import NamedTuple

from ...metrics.measures import CELLS, DEFINITIONS
from .binary import AREAS, AT_THRESHOLD
from .plain import Found

SMALL_SAMPLE, EXPECTED = "_small_sample", "_expected"  # endings of a measure's key
CALIBRATION = tuple(key for key, m in DEFINITIONS.items() if m.needs == "probabilities")
_NAMES = {key: measure.name for key, measure in DEFINITIONS.items()} | {
    "roc_auc": "AUC",
    "average_precision": "AP",
    "recall": "Recall (sensitivity)",
    "precision": "Precision (PPV)",
    "threshold": "Threshold",
    "tp": "True positives",
    "fp": "False positives",
    "fn": "False negatives",
    "tn": "True negatives",
    "macro_f1": "Macro F1",
    "cross_entropy": "Cross-entropy",
    "r2": "R²",
    "rmse": "RMSE",
    "mae": "MAE",
}


class Shown(NamedTuple):
    """The keys of a report's measures."""

    measures: tuple[str, ...]
    compared: tuple[str, ...]  # between models
    of_subgroups: tuple[str, ...]  # the first is plotted and tested


_COUNTED = (*CELLS, *AT_THRESHOLD)
OF_THE_THRESHOLD = ("threshold", *_COUNTED, "net_benefit")
_RATES = ("recall", "specificity", "precision")
_OF_CLASSES = ("accuracy", "balanced_accuracy", "macro_f1", "cross_entropy")
_SHOWN = {
    "binary": Shown(
        (*AREAS, *CALIBRATION, *OF_THE_THRESHOLD),
        (*AREAS, "accuracy"),
        ("roc_auc", *_RATES, "oe_ratio", "slope"),
    ),
    "binary calls": Shown(_COUNTED, ("accuracy",), ("accuracy", *_RATES, "npv")),
    "multiclass": Shown(_OF_CLASSES, ("accuracy", "cross_entropy"), _OF_CLASSES),
    "multiclass calls": Shown(_OF_CLASSES[:-1], ("accuracy",), _OF_CLASSES[:-1]),
    "regression": Shown(("r2", "rmse", "mae"), ("rmse", "mae"), ("mae", "rmse", "r2")),
}


def shown_in(found: Found) -> Shown:
    """Return the measures of a report's task."""
    kind = found["task"]
    return _SHOWN[f"{kind} calls" if found.get("calls_only") else kind]


def name_of(key: str) -> str:
    """Name a measure at the head of a row or column."""
    if key.endswith(SMALL_SAMPLE):
        return f"{_NAMES[key.removesuffix(SMALL_SAMPLE)]}, small-sample interval"
    if key.endswith(EXPECTED):
        return f"Expected {in_a_sentence(key.removesuffix(EXPECTED))}"
    return _NAMES[key]


def in_a_sentence(key: str) -> str:
    """Name a measure in running text."""
    name = _NAMES[key].partition(" (")[0]
    keeps_capital = name.startswith(("Brier", "Cohen")) or not name[1].islower()
    return name if keeps_capital else name[0].lower() + name[1:]
