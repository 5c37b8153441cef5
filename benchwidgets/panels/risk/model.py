"""The fitted model, on its training rows and the truth behind them."""

import numpy as np

from ...simulation import wave
from ...simulation.network import GRID
from ...state.risk import RiskState
from ..kit import theme
from ..kit.plot import LegendKey, Plot
from ..kit.span import Span

_MOST_DOTS = 300


class ModelPlot(Plot):
    """Positives lie along the top and negatives along the bottom; errors are hollow."""

    def __init__(self, state: RiskState) -> None:
        super().__init__()
        self.state = state
        ticks = {0.0: "0", 0.5: "0.5", 1.0: "1"}
        self.set_axes(Span(label="x", grid=False), Span(-0.22, 1.22, "Chance of a positive", ticks))
        self.place(self.line(theme.FAINT, 5), GRID, wave.chance_positive(GRID))
        self._model = self.line(theme.ACCENT, 2.5)
        self._dots = [
            self.dots(colour, stroke=colour) for colour in (theme.POSITIVE, theme.NEGATIVE)
        ]

    def draw(self) -> None:
        state = self.state
        x, y = state._rows
        n, x, y = len(x), x[:_MOST_DOTS], y[:_MOST_DOTS]
        if state.experiment == "complexity":
            pieces = state._pieces
            self.place(self._model, pieces.edges.repeat(2)[1:-1], pieces.calls.repeat(2))
            called = pieces.predict(x)
        else:
            self.place(self._model, GRID, state._training.chances[state._position])
            called = state._training.calls[state._position, :_MOST_DOTS]
        jitter = 0.12 * (np.arange(len(x)) * 0.618 % 1 - 0.5)
        for mark, rows, level in zip(self._dots, (y, ~y), (1.13, -0.13), strict=True):
            fills = [mark.stroke if ok else theme.PAPER for ok in called[rows] == y[rows]]
            size = 50 if len(x) <= 100 else 20
            self.place(
                mark,
                x[rows],
                level + jitter[rows],
                colors=fills or [mark.stroke],
                default_size=size,
            )
        self.caption(
            "The model on its training rows",
            [
                LegendKey("line", theme.ACCENT, "model"),
                LegendKey("line", theme.FAINT, "truth"),
                LegendKey("dot", theme.POSITIVE, "positive"),
                LegendKey("dot", theme.NEGATIVE, "negative"),
                LegendKey("ring", theme.MUTED, "error"),
                *[LegendKey("none", theme.MUTED, f"{len(x)} of {n:,} rows drawn")] * (n > len(x)),
            ],
        )
