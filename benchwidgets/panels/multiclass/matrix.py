"""The K×K confusion matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...metrics import ClassMatrix
from ..kit import shapes, theme
from ..kit.plot import LegendKey, Plot
from ..kit.span import Span
from ..kit.words import shorten

_CORRECT, _WRONG = "#8b5fd6", "#808894"
_MOST_WITH_TEXT, _MOST_WITH_NAMES = 15, 22
_LONGEST_NAME = 28
_TITLES = {
    "counts": "Confusion matrix",
    "truth": "Confusion matrix, % of each true class",
    "prediction": "Confusion matrix, % of each predicted class",
}


class ClassMatrixPlot(Plot):
    """Predicted classes in rows and true ones in columns. Columns go by the rows' letters."""

    name = "matrix"

    def __init__(
        self,
        matrix: Callable[[], ClassMatrix],
        classes: tuple[Any, ...],
        cell_values: Callable[[], str] = lambda: "counts",
    ) -> None:
        n_classes, longest = len(classes), max(len(str(label)) for label in classes)
        left = max(96, 42 + round(8.1 * min(longest, _LONGEST_NAME)))
        super().__init__(
            wide=True, height=430, margins={"left": left, "right": 8, "top": 50, "bottom": 6}
        )
        self._matrix, self._cell_values = matrix, cell_values
        self._shading = self.image()
        self._grid = self.line(theme.GRID, 1)
        self._diagonal = self.line(theme.ACCENT, 1.5)
        self._cells = self.text(14 if n_classes > 5 else 18)
        self._row_names = self.text(14, align="end", offset=(-8, 0))
        self._column_names = self.text(14, offset=(0, -12))
        self.pin(self.text(15, bold=True, offset=(0, -36)), 0.5, 1, text=["Truth"])
        self.pin(self.text(15, bold=True, align="end", offset=(-8, -12)), 0, 1, text=["Predicted"])

    def draw(self) -> None:
        matrix, values = self._matrix(), self._cell_values()
        if not self.changed("cells", matrix.classes, matrix.counts.tobytes(), values):
            return
        k = len(matrix.classes)
        self.set_axes(Span(0, k, ticks={}), Span(k, 0, ticks={}))
        self._draw_frame(matrix.classes)

        shares = matrix.shares("prediction" if values == "prediction" else "truth")
        on_diagonal = np.eye(k, dtype=bool)[..., None]
        pixels = np.where(on_diagonal, theme.pixel(_CORRECT), theme.pixel(_WRONG)).astype(np.uint8)
        pixels[..., 3] = np.where(matrix.counts > 0, 20 + 150 * np.nan_to_num(shares), 0)
        self.paint(self._shading, pixels)

        rows, columns = np.nonzero((matrix.counts > 0) & (k <= _MOST_WITH_TEXT))
        if values == "counts":
            texts = [_count(count, k) for count in matrix.counts[rows, columns]]
        else:
            texts = [_percentage(share) for share in shares[rows, columns]]
        self.place(self._cells, columns + 0.5, rows + 0.5, text=texts)
        of = "predicted" if values == "prediction" else "true"
        keys = [LegendKey("solid", _CORRECT, "correct"), LegendKey("solid", _WRONG, "error")]
        note = LegendKey("none", theme.MUTED, f"shaded by share of the {of} class; blank is 0")
        self.caption(_TITLES[values], [*keys, note])

    def _draw_frame(self, classes: tuple[Any, ...]) -> None:
        k = len(classes)
        edges = np.arange(k + 1)
        across, down = shapes.segments(0, edges, k, edges), shapes.segments(edges, 0, edges, k)
        self.place(self._grid, *shapes.as_rows([across, down]))
        self.place(self._diagonal, *shapes.boxes(edges[:-1], edges[1:], edges[:-1], edges[1:]))
        named = np.arange(0, k, -(-k // _MOST_WITH_NAMES))
        if all(len(str(label)) <= (36 // k if k <= 4 else 2) for label in classes):
            columns = rows = [str(classes[i]) for i in named]
        else:
            columns = [chr(ord("a") + i) if k <= 26 else str(i + 1) for i in named]
            rows = [
                f"{shorten(str(classes[i]), _LONGEST_NAME)} ({letter})"
                for i, letter in zip(named, columns, strict=True)
            ]
        self.place(self._row_names, 0, named + 0.5, text=rows)
        self.place(self._column_names, named + 0.5, 0, text=columns)


def _count(count: int, k: int) -> str:
    """Write a count in the room that a cell has."""
    if count < 1000 or k <= 4:
        return f"{count:,}"
    return f"{count / 1e3:.0f}k" if count < 999_500 else f"{count / 1e6:.0f}M"


def _percentage(share: float) -> str:
    if 0 < share < 0.005:
        return "<1"
    return ">99" if 0.995 <= share < 1 else f"{100 * share:.0f}"
