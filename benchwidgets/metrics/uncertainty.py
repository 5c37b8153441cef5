"""Choose the right interval for a set of predictions, and remember the slow ones."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from .arrays import fraction
from .bootstrap import bootstrap_counts, bootstrap_difference, bootstrap_interval, curve_band
from .confusion import Confusion
from .delong import auc_interval, compare_auc
from .intervals import Band, Comparison, Interval, wilson_interval
from .measures import find_measure
from .predictions import Predictions

T = TypeVar("T")
_MOST_DRAWS = 100_000_000


class Uncertainty:
    """Intervals for the observed data, whatever prevalence is being explored.

    Independent rows get DeLong's method for the ROC-AUC, Wilson's for a rate, and the bootstrap
    for the rest. Grouped rows get a bootstrap of groups for everything.
    """

    def __init__(
        self,
        predictions: Predictions,
        *,
        level: float = 0.95,
        by_group: bool = True,
        inclusive: bool = False,
        lower_is_positive: bool = False,
    ) -> None:
        self.predictions, self.level = predictions, fraction(level, "level")
        self.groups = predictions.groups if by_group else None
        self._inclusive, self._lower = inclusive, lower_is_positive
        self._remembered: dict[tuple[Any, ...], Any] = {}
        # Huge data have narrow intervals, which fewer resamples place well enough.
        self.n_resamples = min(1000, max(200, _MOST_DRAWS // len(predictions.y_true) // 100 * 100))

    def area(self, model: str, metric: str, max_fpr: float | None = None) -> Interval:
        """Return the interval of "roc_auc", "average_precision" or another area."""

        def compute() -> Interval:
            data = self.predictions.y_true, self.predictions.scores[model]
            if metric == "roc_auc" and self.groups is None:
                return auc_interval(*data, self.level, lower_is_positive=self._lower)
            return bootstrap_interval(*data, metric, max_fpr=max_fpr, **self._options)

        return self._recall(compute, "area", model, metric, max_fpr)

    def difference(self, a: str, b: str, metric: str) -> Comparison:
        """Return model a's area minus model b's."""

        def compute() -> Comparison:
            data = self.predictions.y_true, self.predictions.scores[a], self.predictions.scores[b]
            if metric == "roc_auc" and self.groups is None:
                return compare_auc(*data, self.level, lower_is_positive=self._lower)
            return bootstrap_difference(*data, metric, **self._options)

        return self._recall(compute, "difference", a, b, metric)

    def band(self, model: str, curve: Literal["roc", "pr"]) -> Band:
        """Return the pointwise band of a curve."""

        def compute() -> Band:
            data = self.predictions.y_true, self.predictions.scores[model]
            return curve_band(*data, curve, **self._options)

        return self._recall(compute, "band", model, curve)

    def measure(self, model: str, key: str, threshold: float, counts: Confusion) -> Interval:
        """Return the interval of a measure, given the observed `counts` at `threshold`."""
        if self.groups is None:
            return counts_interval(counts, key, self.level)
        data = self.predictions.y_true, self.predictions.scores[model]
        return bootstrap_interval(*data, key, threshold, inclusive=self._inclusive, **self._options)

    @property
    def _options(self) -> dict[str, Any]:
        return {
            "level": self.level,
            "groups": self.groups,
            "n_resamples": self.n_resamples,
            "lower_is_positive": self._lower,
        }

    def _recall(self, compute: Callable[[], T], *key: Any) -> T:
        if key not in self._remembered:
            self._remembered[key] = compute()
        result: T = self._remembered[key]
        return result


def counts_interval(counts: Confusion, key: str, level: float) -> Interval:
    """Return the interval of a measure from the counts of independent rows."""
    measure = find_measure(key)
    if measure.is_proportion:
        return wilson_interval(*measure.fraction(counts), level)
    return bootstrap_counts(counts, key, level)
