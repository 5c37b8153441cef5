"""Every measure of a confusion matrix, defined once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import numpy as np

CELLS = ("tp", "fp", "fn", "tn")


def divide(numerator: Any, denominator: Any) -> Any:
    """Divide, giving NaN rather than a warning for 0/0."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.divide(numerator, denominator)


@dataclass(frozen=True)
class Measure:
    """The definition of one measure, which readouts and docs both read.

    Attributes
    ----------
    key : str
        Its attribute on `Confusion`, and its column in data frames.
    name : str
        Its name on screen.
    formula : str
        In terms of TP, FP, FN and TN.
    undefined_when : str
        Why it can be NaN.
    numerator, denominator : tuple of str
        The cells that the formula uses above and below the line.
    synonyms : tuple of str
        Other names in the literature.
    aliases : tuple of str
        Other attributes on `Confusion`.
    ignores_prevalence : bool
        Whether it stays the same when the classes are mixed in another proportion.
    is_proportion : bool
        Whether it is simply the numerator's share of the denominator.

    Examples
    --------
    >>> from benchwidgets import metrics
    >>> metrics.MEASURES["recall"].formula
    'TP / (TP + FN)'
    """

    key: str
    name: str
    formula: str
    undefined_when: str = field(repr=False)
    numerator: tuple[str, ...] = field(repr=False)
    denominator: tuple[str, ...] = field(repr=False)
    synonyms: tuple[str, ...] = field(default=(), repr=False)
    aliases: tuple[str, ...] = field(default=(), repr=False)
    ignores_prevalence: bool = field(default=False, repr=False)
    _compute: Callable[..., Any] | None = field(default=None, repr=False)

    @property
    def is_proportion(self) -> bool:
        return self._compute is None

    def fraction(self, counts: Any) -> tuple[Any, Any]:
        """Return the sums of a `Confusion`'s cells above and below the line."""
        part, whole = (
            sum(getattr(counts, cell) for cell in cells)
            for cells in (self.numerator, self.denominator)
        )
        return part, whole

    def __call__(self, counts: Any) -> Any:
        """Evaluate on a `Confusion`: a float, or an array if it holds arrays."""
        if self._compute is None:
            value = divide(*self.fraction(counts))
        else:  # in floats, because products of integer counts overflow
            value = self._compute(*(np.asarray(getattr(counts, c), dtype=float) for c in CELLS))
        return value if np.ndim(value) else float(value)


def _proportion(
    key: str,
    name: str,
    numerator: tuple[str, ...],
    denominator: tuple[str, ...],
    synonyms: tuple[str, ...] = (),
    aliases: tuple[str, ...] = (),
) -> Measure:
    def written(cells: tuple[str, ...]) -> str:
        text = " + ".join(cells).upper()
        return f"({text})" if len(cells) > 1 else text

    return Measure(
        key,
        name,
        f"{written(numerator)} / {written(denominator)}",
        _WHEN_EMPTY[denominator],
        numerator,
        denominator,
        synonyms,
        aliases,
        ignores_prevalence=denominator in (_POSITIVES, _NEGATIVES),
    )


def _mcc(tp: Any, fp: Any, fn: Any, tn: Any) -> Any:
    spread = np.sqrt((tp + fp) * (tn + fn)) * np.sqrt((tp + fn) * (tn + fp))
    return np.clip(divide(tp * tn - fp * fn, spread), -1, 1)


_POSITIVES, _NEGATIVES = ("tp", "fn"), ("fp", "tn")
_CALLED, _NOT_CALLED = ("tp", "fp"), ("fn", "tn")
_WHEN_EMPTY: dict[tuple[str, ...], str] = {
    _POSITIVES: "there are no positives",
    _NEGATIVES: "there are no negatives",
    _CALLED: "nothing is called positive",
    _NOT_CALLED: "nothing is called negative",
    CELLS: "there are no samples",
}

_DEFINITIONS = (
    _proportion("accuracy", "Accuracy", ("tp", "tn"), CELLS),
    _proportion("error", "Error rate", ("fp", "fn"), CELLS, ("misclassification rate",),
                ("error_rate",)),
    _proportion("precision", "Precision", ("tp",), _CALLED,
                ("PPV", "positive predictive value"), ("ppv",)),
    _proportion("recall", "Recall", ("tp",), _POSITIVES,
                ("sensitivity", "TPR", "true positive rate", "power", "1 − β"),
                ("sensitivity", "tpr", "power")),
    _proportion("specificity", "Specificity", ("tn",), _NEGATIVES,
                ("TNR", "true negative rate", "1 − α"), ("tnr",)),
    _proportion("fpr", "False positive rate", ("fp",), _NEGATIVES,
                ("FPR", "α", "type I error rate", "1 − specificity"),
                ("false_positive_rate", "alpha")),
    _proportion("fnr", "False negative rate", ("fn",), _POSITIVES,
                ("FNR", "β", "type II error rate", "miss rate", "1 − recall"),
                ("false_negative_rate", "miss_rate", "beta")),
    _proportion("npv", "Negative predictive value", ("tn",), _NOT_CALLED, ("NPV",)),
    _proportion("fdr", "False discovery rate", ("fp",), _CALLED, ("FDR", "1 − precision"),
                ("false_discovery_rate",)),
    _proportion("false_omission_rate", "False omission rate", ("fn",), _NOT_CALLED,
                ("FOR", "1 − NPV")),
    Measure(
        "f1", "F1 score", "2 × TP / (2 × TP + FP + FN)",
        "there are no positives and none is called", ("tp",), ("tp", "fp", "fn"),
        synonyms=("F-score", "the harmonic mean of precision and recall"),
        aliases=("f_score",),
        _compute=lambda tp, fp, fn, tn: divide(2 * tp, 2 * tp + fp + fn),
    ),
    Measure(
        "mcc", "MCC",
        "(TP × TN − FP × FN) / √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
        "a row or column of the matrix is empty", CELLS, CELLS,
        synonyms=("Matthews correlation coefficient", "φ coefficient"),
        _compute=_mcc,
    ),
    Measure(
        "balanced_accuracy", "Balanced accuracy", "(TP / (TP + FN) + TN / (FP + TN)) / 2",
        "a class has no samples", ("tp", "tn"), CELLS,
        synonyms=("the mean of recall and specificity",),
        ignores_prevalence=True,
        _compute=lambda tp, fp, fn, tn: (divide(tp, tp + fn) + divide(tn, fp + tn)) / 2,
    ),
    Measure(
        "youden_j", "Youden’s J", "TP / (TP + FN) − FP / (FP + TN)",
        "a class has no samples", ("tp", "fp"), CELLS,
        synonyms=("informedness", "TPR − FPR"),
        ignores_prevalence=True,
        _compute=lambda tp, fp, fn, tn: divide(tp, tp + fn) - divide(fp, fp + tn),
    ),
    _proportion("prevalence", "Prevalence", _POSITIVES, CELLS, ("base rate", "π₁")),
)  # fmt: skip

MEASURES: Mapping[str, Measure] = MappingProxyType({m.key: m for m in _DEFINITIONS})
BY_ANY_NAME = {name: m for m in _DEFINITIONS for name in (m.key, *m.aliases)}


def find_measure(name: str, others: tuple[str, ...] = ()) -> Measure:
    """Look a measure up by key or alias; `others` are further names for the error to offer."""
    if name not in BY_ANY_NAME:
        choices = ", ".join(repr(choice) for choice in (*others, *MEASURES))
        raise ValueError(f"There is no measure called {name!r}. Choose one of {choices}.")
    return BY_ANY_NAME[name]
