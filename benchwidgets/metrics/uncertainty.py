"""Choose the right interval for a set of predictions, and remember the slow ones."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from .arrays import fraction
from .bands import curve_band
from .bootstrap import bootstrap_counts, bootstrap_difference, bootstrap_interval
from .confusion import Confusion
from .delong import auc_interval, compare_auc
from .intervals import Band, Comparison, Interval, wilson_interval
from .measures import DEFINITIONS, find_measure
from .predictions import Predictions, shared_sweep

T = TypeVar("T")
# Predictions do not tell whether they were held out, so this goes beside every test of them.
FIXED_MODELS = (
    "The tests take the fitted models as fixed. For held-out predictions of cross-validation, p "
    "can be too small: compare the learners with resampling.compare_splits."
)
_MOST_DRAWS = 100_000_000


class Uncertainty:
    """Intervals for the observed data, whatever prevalence is being explored.

    Independent rows get DeLong's method for the ROC-AUC, Wilson's for a rate, and the bootstrap
    for the rest. Grouped rows get a bootstrap of groups for everything, or a jackknife if few.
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
        self._options: dict[str, Any] = {
            "level": self.level,
            "groups": self.groups,
            "n_resamples": self.n_resamples,
            "lower_is_positive": lower_is_positive,
        }

    def interval(self, model: str, key: str, threshold: float | None = None) -> Interval:
        """Return the interval of any measure. One of counts needs the threshold."""
        y_true, scores = self.predictions.y_true, self.predictions.scores[model]
        if find_measure(key, DEFINITIONS).needs == "counts" and threshold is not None:
            if self.groups is None:
                sweep = shared_sweep(self.predictions, model, self._inclusive, self._lower)
                return counts_interval(sweep.at(threshold), key, self.level)
            options = {"inclusive": self._inclusive, **self._options}
            return bootstrap_interval(y_true, scores, key, threshold, **options)
        return self._recall(bootstrap_interval, (model,), key)

    def difference(self, a: str, b: str, key: str) -> Comparison:
        """Return model a's value minus model b's, of a measure that needs no threshold."""
        return self._recall(bootstrap_difference, (a, b), key)

    def band(self, model: str, curve: Literal["roc", "pr"]) -> Band:
        """Return the pointwise band of a curve."""
        return self._recall(curve_band, (model,), curve)

    def _recall(self, resample: Callable[..., T], models: tuple[str, ...], of: str) -> T:
        if (models, of) not in self._remembered:
            data = self.predictions.y_true, *(self.predictions.scores[model] for model in models)
            if of == "roc_auc" and self.groups is None:
                delong: Any = auc_interval if len(models) == 1 else compare_auc
                found = delong(*data, self.level, lower_is_positive=self._lower)
            else:
                found = resample(*data, of, **self._options)
            self._remembered[models, of] = found
        result: T = self._remembered[models, of]
        return result


def counts_interval(counts: Confusion, key: str, level: float) -> Interval:
    """Return the interval of a measure from the counts of independent rows."""
    measure = find_measure(key)
    if measure.is_proportion:
        return wilson_interval(*measure.fraction(counts), level)
    return bootstrap_counts(counts, key, level)
