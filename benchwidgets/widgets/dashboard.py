"""ThresholdDashboard."""

from collections.abc import Sequence

from ..panels.kit.panel import Panel
from ..panels.threshold.matrix import MatrixPlot
from ..panels.threshold.pr import PRPlot
from ..panels.threshold.roc import ROCPlot
from ..panels.threshold.scores import ScorePlot
from ..state.threshold import ThresholdState
from .threshold import ThresholdWidget


class ThresholdDashboard(ThresholdWidget[ThresholdState]):
    """The scores, the confusion matrix, the ROC curve and the PR curve, on one screen.

    Parameters
    ----------
    y_true : array-like
        The true class of each row.
    y_score : array-like, dict or DataFrame
        One model's scores, ``{name: scores}``, or a column for each model.
    pos_label : optional
        The positive class. Needed unless the labels are booleans, 0/1 or -1/1.
    threshold, inclusive, lower_is_positive : optional
        The opening threshold and how it makes calls; see `ThresholdState`.
    groups : array-like, optional
        The patient, chromosome or other unit that each row belongs to.
    show : str or list of str, optional
        What to unfold at first: anything that ConfusionWidget, ROCExplorer or PRExplorer can.

    Examples
    --------
    >>> import benchwidgets as bw
    >>> bw.ThresholdDashboard.example().state.model
    '4-mer counts'
    """

    _plots = ("roc", "pr", "matrix")

    def _cards(self) -> Sequence[Panel]:
        state, view = self.state, self._view
        self.add_class("bw-four")
        return [
            ScorePlot(state),
            MatrixPlot(state, view, lists_samples=True),
            ROCPlot(state, view),
            PRPlot(state, view),
        ]
