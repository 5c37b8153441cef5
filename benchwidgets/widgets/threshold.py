"""What the widgets that have a threshold share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

import pandas as pd
from numpy.typing import ArrayLike

from .. import datasets
from ..metrics import Predictions
from ..panels.kit.panel import Panel, cards
from ..panels.kit.readouts import Notices
from ..panels.kit.sections import Section, folded
from ..panels.threshold.naming import summary
from ..panels.threshold.toolbar import toolbar
from ..state.base import State
from ..state.classifier import ClassifierState, tidy_frame
from ..state.notices import notices
from ..state.threshold import ThresholdState
from ..state.view import ClassifierView
from .base import Widget

S = TypeVar("S", bound=ClassifierState)


class ThresholdWidget(Widget[S]):
    """A toolbar, notices, a row of cards, and sections that fold away."""

    _state_type: ClassVar[type[State]] = ThresholdState
    _view_type = ClassifierView
    _view: ClassifierView

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: Any,
        *,
        pos_label: Any = None,
        threshold: float | Mapping[str, float] | None = None,
        inclusive: bool = False,
        lower_is_positive: bool = False,
        groups: ArrayLike | None = None,
        show: str | Iterable[str] = (),
    ) -> None:
        predictions = Predictions.from_scores(y_true, y_score, pos_label=pos_label, groups=groups)
        state: Any = ThresholdState(
            predictions,
            threshold=threshold,
            inclusive=inclusive,
            lower_is_positive=lower_is_positive,
        )
        self._open(state, show)

    @classmethod
    def from_predictions(
        cls,
        predictions: Predictions,
        *,
        threshold: float | Mapping[str, float] | None = None,
        inclusive: bool = False,
        lower_is_positive: bool = False,
        show: str | Iterable[str] = (),
    ) -> Self:
        """Make a widget from `Predictions`. The keywords are those of the constructor.

        Examples
        --------
        >>> import benchwidgets as bw
        >>> bw.ROCExplorer.from_predictions(bw.datasets.twelve_samples()).state.confusion
        Confusion(tp=4, fp=1, fn=2, tn=5)
        """
        state: Any = ThresholdState(
            predictions,
            threshold=threshold,
            inclusive=inclusive,
            lower_is_positive=lower_is_positive,
        )
        return cls.from_state(state, show=show)

    @classmethod
    def example(cls) -> Self:
        """Show three models' held-out predictions of splice donors in real sequences."""
        return cls.from_predictions(datasets.splice_predictions())

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each model and each threshold that makes different calls.

        Returns
        -------
        DataFrame
            The columns are model, threshold, tp, fp, fn, tn, accuracy, error, precision, recall,
            specificity, fpr, fnr, npv, fdr, false_omission_rate, f1, mcc, balanced_accuracy,
            youden_j and prevalence. If a prevalence is set, the counts are expected ones.
        """
        state: Any = self.state
        sweeps = {model: state.sweep_of(model) for model in state.models}
        return tidy_frame((m, s.thresholds, s.at(s.thresholds)) for m, s in sweeps.items())

    def _cards(self) -> Sequence[Panel]:
        raise NotImplementedError

    def _sections(self) -> dict[str, Section]:
        return {}

    def _panels(self) -> Sequence[Panel]:
        state = self.state
        return [
            toolbar(state),
            Notices(lambda: notices(state)),
            cards(*self._cards()),
            *folded(self._view, self._sections(), beside=self._switches()),
        ]

    def _switches(self) -> Sequence[Panel]:
        return []

    def _caption(self) -> str:
        return summary(self.state)
