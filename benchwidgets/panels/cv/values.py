"""Each split's value, their mean, and the numbers that sum them up."""

from collections.abc import Callable
from math import isnan

import numpy as np

from ...resampling.evaluation import fits_of, pooled_value
from ...resampling.schemes import is_bootstrap
from ...resampling.scoring import measures_for
from ...state.resampling import ResamplingState, run_of
from ...state.view import ResamplingView
from ..kit import shapes, theme
from ..kit.plot import HEIGHT, LegendKey, Plot
from ..kit.readouts import Reading, Readings, TableCard, TableContent
from ..kit.span import Span
from ..kit.words import plural, quantity, rate
from .diagram import MARGINS, split_span

_MOST_DOTS, _MOST_LABELLED = 1000, 12


def measure_name(state: ResamplingState) -> str:
    """Return the selected measure's name."""
    return measures_for(run_of(state).study.target)[state.measure]


def titled(state: ResamplingState, title: str) -> str:
    """Add "X against the rest" to a title, where that is what is measured."""
    return ", ".join(filter(None, [title, run_of(state).study.target.against_the_rest]))


def written(state: ResamplingState, value: float) -> str:
    """Write a value of the selected measure: a rate, or a quantity in the units of y."""
    is_rate = run_of(state).study.target.classes or state.measure == "r2"
    return rate(value) if is_rate else quantity(value)


class SplitValues(Plot):
    """A dot for each split, level with its band in the diagram."""

    def __init__(
        self, state: ResamplingState, view: ResamplingView, select: Callable[[float], None]
    ) -> None:
        super().__init__(height=HEIGHT, margins=MARGINS | {"left": 46, "right": 24})
        self.state, self.view = state, view
        self.widget.add_class("bw-halo")
        self._band = self.area([theme.FAINT], opacity=0.3)
        self._means = self.line(theme.ACCENT, 2, "dashed")
        self._mean_label = self.text(15, bold=True, offset=(0, -14))
        colours = [theme.model_colour(i) for i in range(len(state.models))]
        self._training = [self.dots(theme.PAPER, stroke=colour) for colour in colours]
        self._tests = [self.dots(colour) for colour in colours]
        self._labels = self.text(14, align="start", offset=(10, 0))
        self.on_click(lambda _, split: select(split))

    def draw(self) -> None:
        state, training = self.state, "training" in self.view.shown
        if self.changed("dots", state.splits, state.finished, state.model, state.measure, training):
            if state.finished:
                self._draw_values(training)
            else:
                self._draw_nothing_yet()
        if "split" in self.view.shown:
            edges = self.x.low, self.x.high, state.split - 0.5, state.split + 0.5
            self.place(self._band, *shapes.boxes(*edges))
        else:
            self.clear(self._band)

    def _draw_nothing_yet(self) -> None:
        self.set_axes(Span(ticks={}), split_span(len(self.state.splits), labelled=False))
        self.clear(self._means, self._mean_label, self._labels, *self._tests, *self._training)
        self.caption("Not fitted yet")

    def _draw_values(self, training: bool) -> None:
        state, name = self.state, measure_name(self.state)
        results, n = list(state.results.values()), len(state.splits)
        shown = shapes.evenly_spaced(n, _MOST_DOTS)
        tests = np.array([result.per_split(state.measure) for result in results])
        trains = np.array([result.per_split(state.measure, training=True) for result in results])
        trains = trains if training else np.full_like(trains, np.nan)
        labelled = n <= _MOST_LABELLED and len(results) == 1
        self.set_axes(
            _value_span(np.append(tests, trains), name, labelled),
            split_span(n, labelled=False),
        )
        size = int(np.clip(2400 / n, 10, 130) / np.sqrt(len(results)))
        for i in range(len(results)):
            at = shown + 1 + 0.5 * (i - (len(results) - 1) / 2) / len(results)
            self.place(self._tests[i], tests[i, shown], at, default_size=size)
            self.place(self._training[i], trains[i, shown], at, default_size=size // 2 + 4)
        values = tests[0, : n if labelled else 0]
        texts = [written(state, value) for value in values]
        self.place(self._labels, values, np.arange(len(values)) + 1, text=texts)

        means = {i: result.mean(state.measure) for i, result in enumerate(results)}
        means = {i: mean for i, mean in means.items() if not isnan(mean)}
        across = np.repeat(self.x.to_unit(list(means.values())), 2).reshape(-1, 2)
        colours = [theme.model_colour(i) for i in means] or [theme.ACCENT]
        self.pin(self._means, across, np.tile([0, 1], (len(means), 1)), colors=colours)
        mean = state.result.mean(state.measure)
        above = np.clip(self.x.to_unit(mean), 0.2, 0.8)
        self.pin(self._mean_label, above, 1, text=[f"mean {written(state, mean)}"])

        keys = [
            LegendKey("dot", theme.model_colour(i), model) for i, model in enumerate(state.models)
        ]
        if training:
            keys.append(LegendKey("ring", theme.MUTED, "training rows"))
        title = "Each split’s error, Eᵢ" if state.measure == "error" else "Each split’s value"
        self.caption(titled(state, title), keys)


def estimates(state: ResamplingState) -> Readings:
    """Return the card that sums the splits up."""

    def lines() -> list[Reading]:
        if not state.finished:
            return [Reading("Fits done", f"{state.n_done:,}", f"of {run_of(state).n_fits:,}")]
        result, key = state.result, state.measure
        counted = plural(len(state.splits) - result.n_undefined(key), "split")
        tested = plural(
            sum(len(f.test.true) for f in fits_of(result)[: len(state.splits)] if f.test),
            "test row",
        )
        found = [
            ("Mean of splits", result.mean(key), f"over {counted}"),
            ("Pooled", pooled_value(result, key), f"{tested} together"),
            ("Spread", result.spread(key), "SD of splits, not an interval"),
            ("On training rows", result.mean(key, training=True), "mean of splits; optimistic"),
        ]
        if len(state.splits) == 1:
            del found[1:3]
        if is_bootstrap(state.cv) and key == "error":
            found.append((".632", result.error_632, "blends in the training error"))
            found.append((".632+", result.error_632_plus, "allows for overfitting"))
        return [
            Reading(label, written(state, value), note, headline=i == 0)
            for i, (label, value, note) in enumerate(found)
        ]

    def title() -> str:
        name = measure_name(state)
        return titled(state, f"{name} of {state.model}" if len(state.models) > 1 else name)

    return Readings(title, lines)


def comparison(state: ResamplingState) -> TableCard:
    """Return the table of every estimator on the same splits."""

    def rows() -> TableContent:
        header = ["Model", "Mean of splits", "Pooled", "Spread", "On training rows"]
        if not state.finished:
            return TableContent(header, [], note="Not fitted yet.")
        key = state.measure
        body = [
            [
                name,
                *(written(state, v) for v in (r.mean(key), pooled_value(r, key), r.spread(key))),
                written(state, r.mean(key, training=True)),
            ]
            for name, r in state.results.items()
        ]
        note = "Splits share rows, so their spread cannot say whether a difference is real."
        return TableContent(header, body, state.models.index(state.model), note)

    return TableCard(lambda: titled(state, f"{measure_name(state)} on the same splits"), rows)


def _value_span(values: np.ndarray, label: str, labelled: bool) -> Span:
    span = Span.around(values, margin=0.08)
    room = 0.25 * (span.high - span.low) if labelled else 0
    return Span(span.low, span.high + room, label)
