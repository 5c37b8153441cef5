"""The ROC plot."""

from typing import Any

from ...metrics import Confusion, Sweep
from ...state.threshold import ThresholdState
from ..kit import theme
from ..kit.plot import Key
from ..kit.readouts import Number, Numbers
from ..kit.words import rate
from .curve import CurvePlot
from .naming import measure_line


class ROCPlot(CurvePlot):
    """The ROC curve, the diagonal of chance, and the operating point."""

    x_label = "False positive rate"
    y_label = "True positive rate"
    area_name = "AUC"

    def coordinates(self, counts: Confusion) -> tuple[Any, Any]:
        return counts.fpr, counts.tpr

    def area_of(self, sweep: Sweep) -> float:
        return sweep.roc_auc

    def sweep_of(self, model: str) -> Sweep:
        return self.state.sweep_of(model, observed=True)  # prevalence leaves this curve alone

    def draw(self) -> None:
        keys = self.draw_curves()
        self.place(self.chance, [0, 1], [0, 1])
        self.caption("ROC curve", [*keys, Key("dashed", theme.MUTED, "chance")])


def roc_numbers(state: ThresholdState) -> Numbers:
    """Return the card with the AUC and the operating point."""
    return Numbers(
        "Area and operating point",
        lambda: [
            Number("AUC", rate(state.sweep.roc_auc), "0.5 is chance, 1 is ideal", headline=True),
            measure_line(state, "recall", "True positive rate"),
            measure_line(state, "fpr"),
        ],
    )
