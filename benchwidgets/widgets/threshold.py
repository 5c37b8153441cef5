"""The constructors that widgets made from labels and scores share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Self

from numpy.typing import ArrayLike

from .. import datasets
from ..metrics import Predictions
from ..state.threshold import ThresholdState
from .classifier import ClassifierWidget, S


class ThresholdWidget(ClassifierWidget[S]):
    """A two-class widget that takes any labels and scores."""

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: Any,
        *,
        pos_label: Any = None,
        threshold: float | Mapping[str, float] | None = None,
        inclusive: bool = False,
        lower_is_positive: bool | Iterable[str] = False,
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
        lower_is_positive: bool | Iterable[str] = False,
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
