"""Each class's scores, mirrored about the axis and cut by a threshold that can be dragged."""

import numpy as np

from ...metrics import Sweep
from ...metrics.arrays import Floats
from ...metrics.outline import few_distinct_scores
from ...state.stops import axis_range, round_steps, under_the_mouse
from ...state.threshold import ThresholdState
from ..kit import shapes, theme
from ..kit.cursor import Cursor
from ..kit.plot import LegendKey, Plot
from ..kit.span import Span
from ..kit.words import quantity, shorten
from .naming import class_names

_TALLEST = 0.76  # leaves room for the regions' names
_MOST_DOTS, _HIGHEST_PILE, _DOT_WIDTH = 150, 10, 0.045
_MOST_BARS = 50


class ScorePlot(Plot):
    """Positives above the axis and negatives below. The four regions are the four cells."""

    def __init__(self, state: ThresholdState) -> None:
        super().__init__(halo=True, margins={"left": 30, "right": 16})
        self.state = state
        colours = (theme.POSITIVE, theme.NEGATIVE)
        # Every bar is hatched, and the correct part is then painted over.
        self._hatching = [self.line(colour, 1.2) for colour in colours]
        self._correct = self.area(colours)
        self._outlines = [self.line(colour, 1.5) for colour in colours]
        axis = self.line(theme.MUTED, 1)
        self._dots = [self.dots(colour, 110, stroke=colour) for colour in colours]
        self._class_names = self.text(15, bold=True, angle=-90, offset=(-15, 0))
        self.cursor = Cursor(self, self._move_threshold, "threshold")
        self._regions = self.text(15, bold=True)

        self.pin(axis, [0, 1], [0.5, 0.5])
        self._class_names.colors = list(colours)
        self._edges: Floats | None = None
        self._heights: list[Floats] = []
        self._keys: list[LegendKey] = []
        self._bar_scores: Floats | None = None

    def draw(self) -> None:
        state = self.state
        sweep = state.sweep_of(state.model, observed=True)
        if self.changed("scores", sweep):
            self._draw_scores(sweep)
        if self.changed("threshold", sweep, state.threshold):
            self._draw_calls()
        self._draw_threshold()
        self.caption("Scores" if state.prevalence is None else "Scores, as observed", self._keys)

    def _draw_scores(self, sweep: Sweep) -> None:
        self.set_axes(score_span(sweep, "Score"), Span(-1, 1, ticks={}, grid=False))
        names = [shorten(name, 15) for name in class_names(self.state)]
        self.pin(self._class_names, [0, 0], [0.75, 0.25], text=names)
        if self._draw_dots():
            self.clear(self._correct, *self._hatching, *self._outlines)
            self._edges = None
            right, wrong = (
                LegendKey("dot", theme.MUTED, "correct"),
                LegendKey("ring", theme.MUTED, "error"),
            )
            self._keys = [right, wrong, LegendKey("none", theme.MUTED, "a dot for each sample")]
        else:
            self.clear(*self._dots)
            self._draw_bars(sweep)
            right = LegendKey("solid", theme.MUTED, "correct")
            wrong = LegendKey("hatched", theme.MUTED, "error")
            self._keys = [
                right,
                wrong,
                LegendKey("none", theme.MUTED, "each class to its own scale"),
            ]

    def _scores_by_class(self) -> tuple[Floats, Floats]:
        predictions = self.state.predictions
        scores = predictions.scores[self.state.model]
        return scores[predictions.y_true], scores[~predictions.y_true]

    def _draw_dots(self) -> bool:
        """Draw a dot for each sample, if there is room, and say whether there was."""
        if len(self.state.predictions.y_true) > _MOST_DOTS:
            return False
        by_class = self._scores_by_class()
        levels = [shapes.swarm(self.x.to_unit(scores), _DOT_WIDTH) for scores in by_class]
        highest = max(level.max(initial=0) for level in levels)
        if highest >= _HIGHEST_PILE:
            return False
        first = 0.3 if highest < 4 else 0.12
        rise = min(0.11, (_TALLEST - first) / max(highest, 1))
        for mark, scores, level, side in zip(self._dots, by_class, levels, (1, -1), strict=True):
            self.place(mark, scores, side * (first + rise * level))
        return True

    def _draw_bars(self, sweep: Sweep) -> None:
        edges, self._bar_scores = _bar_edges(sweep, self.x)
        # The outer bars take in the scores that lie on their outer edges.
        counts = sweep.at(np.concatenate([[-np.inf], edges[1:-1], [np.inf]]))
        self._edges, self._heights = np.repeat(edges, 2), []
        across = self.x.to_unit(edges)
        for i, (called, side) in enumerate(((counts.tp, 1), (counts.fp, -1))):
            in_bar = np.abs(np.diff(called))
            share = np.where(in_bar > 0, np.maximum(in_bar / max(in_bar.max(), 1), 0.012), 0)
            heights = side * _TALLEST * share
            self._heights.append(np.pad(np.repeat(heights, 2), 1))
            empty = np.convolve(np.abs(self._heights[i]), np.ones(3), "same") == 0
            self.place(self._outlines[i], self._edges, np.where(empty, np.nan, self._heights[i]))
            low, high = np.sort([self.y.to_unit(heights), np.full(len(heights), 0.5)], axis=0)
            self.pin(self._hatching[i], *shapes.hatching(across[:-1], across[1:], low, high, 0.022))

    def _draw_calls(self) -> None:
        state = self.state
        if self._edges is None:
            for mark, scores, positive in zip(
                self._dots, self._scores_by_class(), (True, False), strict=True
            ):
                correct = state.calls(scores) == positive
                mark.colors = [mark.stroke if ok else theme.PAPER for ok in correct] or mark.colors
            return
        cut = state.threshold
        if self._bar_scores is not None:  # a bar of one score is never split
            n_below = (state.calls(self._bar_scores) == state.lower_is_positive).sum()
            cut = self._edges[max(0, 4 * n_below - 1)]
        halves = [np.maximum(self._edges, cut), np.minimum(self._edges, cut)]
        halves = halves[::-1] if state.lower_is_positive else halves
        self.place(self._correct, np.clip(halves, self.x.low, self.x.high), self._heights)

    def _draw_threshold(self) -> None:
        state = self.state
        self.cursor.place(state.threshold, [0])
        unit, counts = np.clip(self.x.to_unit(state.threshold), 0, 1), state.observed
        cells = ("tp", "fn", "fp", "tn") if state.lower_is_positive else ("fn", "tp", "tn", "fp")
        labels = [f"{cell.upper()} {quantity(getattr(counts, cell))}" for cell in cells]
        inset = 0.02 + 0.019 * max(map(len, labels))
        middles = np.clip([unit / 2, (1 + unit) / 2], inset, 1 - inset)
        self.pin(self._regions, np.tile(middles, 2), [0.96, 0.96, 0.045, 0.045], text=labels)

    def _move_threshold(self, score: float) -> None:
        self.state.threshold = under_the_mouse(self.state.sweep, score, self.x.high - self.x.low)


def score_span(sweep: Sweep, label: str) -> Span:
    """Return an axis that holds every score, and a threshold beyond either end."""
    span = Span.around(axis_range(sweep), margin=0.05)
    return Span(span.low, span.high, label, grid=False)


def _bar_edges(sweep: Sweep, span: Span) -> tuple[Floats, Floats | None]:
    """Return the bars' edges, and their scores if each distinct score has a bar of its own."""
    width = span.high - span.low
    distinct = few_distinct_scores(sweep, _MOST_BARS)
    if distinct is not None and (gap := np.diff(distinct).min(initial=width)) > width / 100:
        half = min(0.38 * gap, 0.035 * width)
        return np.column_stack([distinct - half, distinct + half]).ravel(), distinct
    low, high = axis_range(sweep)
    most = _MOST_BARS if min(sweep.n_positive, sweep.n_negative) >= 2000 else _MOST_BARS // 2
    inner = [edge for edge in round_steps(low, high, most) if low < edge < high]
    return np.array([low, *inner, high]), None
