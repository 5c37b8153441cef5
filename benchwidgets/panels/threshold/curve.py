"""What the ROC and precision-recall plots share: each model's curve and the operating point."""

from typing import Any, Literal

import numpy as np

from ...metrics import Confusion, Sweep
from ...metrics.arrays import Floats
from ...metrics.outline import outline_thresholds
from ...state.simulated import SimulatedState
from ...state.stops import roundest_alike
from ...state.threshold import ThresholdState, uncertainty_of
from ...state.view import ClassifierView
from ..kit import shapes, theme
from ..kit.grips import Grips
from ..kit.plot import LegendKey, Plot
from ..kit.words import percent, rate
from .naming import CURVE_AXES

_CLICK_REACH = 0.03


class CurvePlot(Plot):
    """Drag or click along the selected curve to set the threshold; click another to select it."""

    area_name: str
    kind: Literal["roc", "pr"]

    def __init__(self, state: ThresholdState, view: ClassifierView) -> None:
        super().__init__()
        self.state, self.view = state, view
        self.set_axes(*CURVE_AXES[self.kind])
        self._fill = self.area([theme.ACCENT], opacity=0.12)
        self.chance = self.line(theme.MUTED, 1.5, "dashed")
        self._band = self.area([theme.ACCENT], opacity=0.3)
        self._truth = self.line(theme.FAINT, 6)
        self.add_underlays()
        self._others = self.line(theme.ACCENT, 1.5)
        self._selected = self.line(theme.ACCENT, 3)
        self._point = self.knobbed_line(1, "dotted")
        self.on_click(self._clicked)
        self._grips = Grips(self, self._go_to, ["threshold"])
        self._lines: dict[str, tuple[Floats, Floats]] = {}

    def coordinates(self, counts: Confusion) -> tuple[Any, Any]:
        raise NotImplementedError

    def area_of(self, sweep: Sweep) -> float:
        raise NotImplementedError

    def sweep_of(self, model: str) -> Sweep:
        return self.state.sweep_of(model)

    def connect(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Return the line through the curve's points."""
        return x, y

    def add_underlays(self) -> None:
        """Add further marks, beneath the curves."""

    def draw_curves(self) -> list[LegendKey]:
        """Draw every model's curve and the operating point, and return their legend."""
        state = self.state
        sweeps = {model: self.sweep_of(model) for model in state.models}
        # Asked first, because this is what reports one-class data.
        areas = {model: self.area_of(sweep) for model, sweep in sweeps.items()}
        if self.changed("sweeps", *sweeps.values()):
            self._lines = {m: shapes.thin(*self.connect(*self._points(m)[1:])) for m in sweeps}
        if self.changed("lines", state.model, *sweeps.values()):
            self._draw_lines()

        x, y = self.coordinates(state.confusion)
        self.place(self._point, *(([], []) if np.isnan(y) else ([0, x, x], [y, y, 0])))
        self._grips.knobs = self.x.to_unit([x]), self.y.to_unit([1 if np.isnan(y) else y])
        names = {model: "" if model == "model" else f"{model}, " for model in areas}
        keys = [
            LegendKey(
                "line",
                theme.colour_of(state, model),
                f"{names[model]}{self.area_name} {rate(area)}",
                strong=model == state.model,
            )
            for model, area in areas.items()
        ]
        return keys + self._draw_truth() + self._draw_band()

    def _draw_truth(self) -> list[LegendKey]:
        state = self.state
        if not isinstance(state, SimulatedState):
            return []
        if self.changed("truth", state.truth, state.sweep.prevalence):
            line = self.coordinates(state.truth.curve(state.sweep.prevalence))
            self.place(self._truth, *shapes.thin(*line))
        return [LegendKey("line", theme.FAINT, "true curve")]

    def _draw_band(self) -> list[LegendKey]:
        state, view = self.state, self.view
        # Intervals come from real counts, which a reweighted PR curve no longer shows.
        if "band" not in view.shown or (self.kind == "pr" and state.prevalence is not None):
            self.clear(self._band)
            return []
        band = uncertainty_of(state, view.level, view.by_group).band(state.model, self.kind)
        colour = theme.colour_of(state)
        around = np.append(band.x, band.x[::-1]), np.append(band.high, band.low[::-1])
        self.place(self._band, *around, colors=[colour])
        return [LegendKey("pale", colour, f"pointwise {percent(view.level)} band")]

    @property
    def selected_line(self) -> tuple[Floats, Floats]:
        return self._lines[self.state.model]

    def _points(self, model: str) -> tuple[Floats, Floats, Floats]:
        """Return thresholds that trace a model's curve, and the x and y that they reach."""
        thresholds = outline_thresholds(self.state.sweep_of(model, observed=True))
        x, y = self.coordinates(self.sweep_of(model).at(thresholds))
        defined = ~np.isnan(y)
        return thresholds[defined], x[defined], y[defined]

    def _draw_lines(self) -> None:
        state = self.state
        colours = [theme.colour_of(state)]
        self.place(self._selected, *self.selected_line, colors=colours)
        self.place(self._fill, *shapes.down_to_axis(*self.selected_line), colors=colours)
        self._grips.place_along(*self.selected_line)
        others = [model for model in state.models if model != state.model]
        self.place(
            self._others,
            *shapes.as_rows([self._lines[model] for model in others]),
            colors=[theme.colour_of(state, model) for model in others] or colours,
        )

    def _clicked(self, x: float, y: float) -> None:
        away = {model: shapes.distance_to(*line, x, y) for model, line in self._lines.items()}
        nearest = min(away, key=away.__getitem__)
        if away[nearest] < min(_CLICK_REACH, away[self.state.model]):
            self.state.model = nearest
        self._go_to(x, y)

    def _go_to(self, x: float, y: float) -> None:
        thresholds, xs, ys = self._points(self.state.model)
        nearest = np.argmin(np.hypot(xs - x, ys - y))
        self.state.threshold = roundest_alike(self.state.sweep, thresholds[nearest])
