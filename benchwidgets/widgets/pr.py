"""PRExplorer."""

from collections.abc import Sequence

from ..panels.kit.panel import Panel
from ..panels.threshold.pr import PRPlot, pr_numbers
from ..panels.threshold.scores import ScorePlot
from ..state.threshold import ThresholdState
from .threshold import ThresholdWidget


class PRExplorer(ThresholdWidget[ThresholdState]):
    """The scores beside their precision-recall curve. Drag the threshold, or along the curve.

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
        What to unfold at first: the sections "prevalence", "choose", "compare", "uncertainty",
        "areas" and "axes", and on the plot "integral" and "band".

    Examples
    --------
    >>> import benchwidgets as bw
    >>> pr = bw.PRExplorer([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> round(pr.state.sweep.average_precision, 3)
    0.833
    """

    _plots = ("pr",)

    def _cards(self) -> Sequence[Panel]:
        state = self.state
        return [ScorePlot(state), PRPlot(state, self._view), pr_numbers(state)]
