"""The ROC plot."""

from typing import Any

import numpy as np

from ...metrics import Confusion, Sweep
from ...metrics.choosing import equal_cost_slope
from ...metrics.leading import joint_hull
from ...state.threshold import ThresholdState
from ..kit import shapes, theme
from ..kit.plot import LegendKey
from ..kit.readouts import Reading, Readings
from ..kit.words import quantity, rate
from .curve import CurvePlot
from .naming import measure_line


class ROCPlot(CurvePlot):
    """The ROC curve, the diagonal of chance, and the operating point."""

    area_name = "AUC"
    kind = "roc"

    def coordinates(self, counts: Confusion) -> tuple[Any, Any]:
        return counts.fpr, counts.tpr

    def area_of(self, sweep: Sweep) -> float:
        return sweep.roc_auc

    def sweep_of(self, model: str) -> Sweep:
        return self.state.sweep_of(model, observed=True)  # prevalence leaves this curve alone

    def draw(self) -> None:
        keys = self.draw_curves()
        self.place(self.chance, [0, 1], [0, 1])
        keys.append(LegendKey("dashed", theme.MUTED, "chance"))
        overlays = (
            ("partial_auc", self._partial, self._draw_partial_area),
            ("hull", self._hull, self._draw_hull),
            ("cost_line", self._cost_line, self._draw_cost_line),
        )
        for name, mark, draw_overlay in overlays:
            if name in self.view.shown:
                keys.append(draw_overlay())
            else:
                self.clear(mark)
        self.caption("ROC curve", keys)

    def add_underlays(self) -> None:
        self._partial = self.area([theme.ACCENT], opacity=0.45)
        self._hull = self.line(theme.INK, 1.5)
        self._cost_line = self.line(theme.MUTED, 2.5)

    def _draw_partial_area(self) -> LegendKey:
        limit, (fpr, tpr) = self.view.partial_auc_limit, self.selected_line
        inside, colour = fpr <= limit, theme.colour_of(self.state)
        top = np.append(fpr[inside], limit), np.append(tpr[inside], np.interp(limit, fpr, tpr))
        self.place(self._partial, *shapes.down_to_axis(*top), colors=[colour])
        return LegendKey(
            "solid", colour, f"partial AUC {rate(self.state.sweep.partial_auc(limit))}"
        )

    def _draw_hull(self) -> LegendKey:
        models = self.state.models
        self.place(self._hull, *shapes.thin(*joint_hull(map(self.sweep_of, models))))
        return LegendKey(
            "line", theme.INK, "convex hull of all models" if len(models) > 1 else "convex hull"
        )

    def _draw_cost_line(self) -> LegendKey:
        state = self.state
        slope = equal_cost_slope(state.sweep.prevalence, state.cost_fp, state.cost_fn)
        self.place(self._cost_line, *shapes.line_through(*self.coordinates(state.observed), slope))
        return LegendKey("line", theme.MUTED, f"equal cost, slope {quantity(slope)}")


def roc_numbers(state: ThresholdState) -> Readings:
    """Return the card with the AUC and the operating point."""
    return Readings(
        "Area and operating point",
        lambda: [
            Reading("AUC", rate(state.sweep.roc_auc), "0.5 is chance, 1 is ideal", headline=True),
            measure_line(state, "recall", "True positive rate"),
            measure_line(state, "fpr"),
        ],
    )
