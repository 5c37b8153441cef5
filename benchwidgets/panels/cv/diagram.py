"""Which rows train and which test, in each split."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...metrics.arrays import Ints
from ...resampling import Split
from ...resampling.schemes import is_bootstrap
from ...state.resampling import ResamplingState, run_of
from ...state.view import ResamplingView
from ..kit import shapes, theme
from ..kit.plot import LegendKey, Plot
from ..kit.span import Span, counting_ticks
from ..kit.words import class_name

MARGINS = {"top": 52}
_MOST_COLUMNS, _MOST_SPLITS = 400, 250
_TEST, _GREY = "#8b5fd6", "#808894"  # visible on a light or a dark page
# Not used, trains, trains twice or more, tests.
_ROLES = np.array(
    [(0, 0, 0, 0), theme.pixel(_GREY, 0.3), theme.pixel(_GREY, 0.9), theme.pixel(_TEST)], np.uint8
)
_ORDERS = {"data": "Row", "class": "Rows, sorted by class", "split": "Rows, sorted by test split"}


def split_span(n_splits: int, labelled: bool = True) -> Span:
    """Return the axis of splits, the first at the top."""
    ticks = counting_ticks(n_splits, most=12 if n_splits <= 12 else 6)
    return Span(n_splits + 0.5, 0.5, "Split" if labelled else "", ticks, grid=False)


class SplitDiagram(Plot):
    """A band for each split, beneath strips of each row's class and group."""

    def __init__(
        self, state: ResamplingState, view: ResamplingView, select: Callable[[float], None]
    ) -> None:
        super().__init__(wide=True, margins=MARGINS)
        self.state, self.view = state, view
        self._bands, self._classes, self._groups = self.image(), self.image(), self.image()
        self._strip_names = self.text(14, theme.MUTED, align="end", offset=(-8, 0))
        self._selected = self.line(theme.INK, 2)
        self.on_click(lambda _, split: select(split))
        self.pin(self._classes, [0, 1], [1.03, 1.085])
        self.pin(self._groups, [0, 1], [1.105, 1.16])

    def draw(self) -> None:
        state = self.state
        if self.changed("bands", state.splits, self.view.row_order):
            self._draw_bands()
        if "split" in self.view.shown:
            edges = self.x.low, self.x.high, state.split - 0.5, state.split + 0.5
            self.place(self._selected, *shapes.boxes(*edges))
        else:
            self.clear(self._selected)

    def _draw_bands(self) -> None:
        study, splits = run_of(self.state).study, self.state.splits
        order = self._row_order()
        shown = order[shapes.evenly_spaced(study.n, _MOST_COLUMNS)]
        column_of = np.argsort(order) * len(shown) // study.n
        bands = [splits[i] for i in shapes.evenly_spaced(len(splits), _MOST_SPLITS)]
        roles = np.array([_roles(split, shown, column_of) for split in bands])
        self.paint(self._bands, _with_gaps(_ROLES[roles]))

        label = _ORDERS[self.view.row_order]
        if len(shown) < study.n:
            label += f" ({len(shown)} of them drawn)"
        rows = Span(0.5, study.n + 0.5, label, counting_ticks(study.n, 5), grid=False)
        self.set_axes(rows, split_span(len(splits)))

        keys = [LegendKey("pale", _GREY, "trains")]
        if (roles == 2).any():
            keys.append(LegendKey("solid", _GREY, "drawn twice or more"))
        keys += [
            LegendKey(
                "solid", _TEST, "out of bag: tests" if is_bootstrap(self.state.cv) else "tests"
            )
        ]
        self.caption("Which rows train and which test", keys + self._draw_strips(shown))

    def _draw_strips(self, shown: Ints) -> list[LegendKey]:
        study, target = run_of(self.state).study, run_of(self.state).study.target
        names = ["class" if target.classes else "y", "group"][: 1 + (study.groups is not None)]
        self.pin(self._strip_names, 0, [1.058, 1.133][: len(names)], text=names)
        if study.groups is not None:
            self._paint_strip(self._groups, theme.CLASS_COLOURS, study.groups[shown])
        if target.classes is None:
            shades = np.tile(np.array(theme.pixel(theme.POSITIVE), np.uint8), (1, len(shown), 1))
            shades[0, :, 3] = 255 * Span.around(target.values).to_unit(target.values[shown])
            self.paint(self._classes, _with_gaps(shades))
            return [LegendKey("solid", theme.POSITIVE, "high y")]
        if target.sides is None:
            self._paint_strip(self._classes, theme.CLASS_COLOURS, target.values[shown])
            named = zip(theme.CLASS_COLOURS, target.classes, strict=False)
            few = len(target.classes) <= len(theme.CLASS_COLOURS)
            return [LegendKey("solid", colour, str(name)) for colour, name in named if few]
        colours = theme.POSITIVE, theme.NEGATIVE
        self._paint_strip(self._classes, colours, target.values[shown] != target.positive_code)
        return [
            LegendKey("solid", theme.POSITIVE, class_name(target.sides.positive, "positive")),
            LegendKey("solid", theme.NEGATIVE, class_name(target.sides.negative, "negative")),
        ]

    def _paint_strip(self, mark: Any, colours: tuple[str, ...], codes: Any) -> None:
        palette = np.array([theme.pixel(colour) for colour in colours], np.uint8)
        self.paint(mark, _with_gaps(palette[codes.astype(int) % len(palette)][None]))

    def _row_order(self) -> Ints:
        study, splits = run_of(self.state).study, self.state.splits
        if self.view.row_order == "data":
            return np.arange(study.n)
        keys = [study.target.values]
        if study.groups is not None:
            keys.insert(0, study.groups)
        if self.view.row_order == "split":
            first_tested = np.full(study.n, len(splits))
            for i in reversed(range(len(splits))):
                first_tested[splits[i].test] = i
            keys.append(first_tested)
        return np.lexsort(keys)


def _roles(split: Split, shown: Ints, column_of: Ints) -> Ints:
    roles = np.bincount(split.train, minlength=len(column_of)).clip(max=2)
    roles[split.test] = 3
    roles = roles[shown]
    if not (roles == 3).any():  # a few test rows must not fall between the columns
        roles[column_of[split.test]] = 3
    return roles


def _with_gaps(pixels: Any) -> Any:
    """Part the bands, and the rows too, where they are few enough to count."""
    for axis, most in ((0, 40), (1, 60)):
        if 1 < pixels.shape[axis] <= most:
            pixels = pixels.repeat(12, axis)
            gaps = np.isin(np.arange(pixels.shape[axis]) % 12, (0, 11))
            np.moveaxis(pixels, axis, 0)[gaps] = 0
    return pixels
