"""Any measure's formula, with the present counts filled in."""

import re
from collections.abc import Callable
from html import escape
from math import isnan

from ...metrics import MEASURES, Measure
from ...state.classifier import ClassifierState
from ...state.view import ClassifierView
from ..kit import theme
from ..kit.controls import Dropdown, bind
from ..kit.panel import Panel, cards, controls
from ..kit.readouts import Reading, Readings, element
from ..kit.words import quantity, rate
from .naming import at_prevalence

_CELL = re.compile("TP|FP|FN|TN")


def formulas(state: ClassifierState, view: ClassifierView) -> list[Panel]:
    """Return the list of measures and the chosen one's formula."""
    names = {k: _listed(m) for k, m in MEASURES.items()}
    return [
        controls(Dropdown("Measure", names, bind(view, "measure"))),
        cards(Formula(state, view)),
    ]


class Formula(Readings):
    """Stacked fractions on screen, and the same as plain lines in a picture."""

    def __init__(self, state: ClassifierState, view: ClassifierView) -> None:
        super().__init__(lambda: self._measure.name + at_prevalence(state), self._lines)
        self.widget.remove_class("bw-narrow").add_class("bw-wide")
        self.state, self.view = state, view

    def draw(self) -> None:
        measure = self._measure
        value = measure(self.state.confusion)
        sides = [_typeset(measure, str), _typeset(measure, self._count), f"<b>{rate(value)}</b>"]
        self.widget.value = (
            element("div", "bw-title", self.title())
            + f'<div class="bw-formula">{"<span>=</span>".join(sides)}</div>'
            + element("div", "bw-sentence", self._synonyms())
            + element(
                "div", "bw-note", f"Undefined: {measure.undefined_when}." if isnan(value) else ""
            )
        )

    @property
    def _measure(self) -> Measure:
        return MEASURES[self.view.measure]

    def _count(self, cell: str) -> str:
        return quantity(getattr(self.state.confusion, cell.lower()))

    def _synonyms(self) -> str:
        measure = self._measure
        return " = ".join([measure.name, *measure.synonyms]) if measure.synonyms else ""

    def _lines(self) -> list[Reading]:
        measure = self._measure
        filled = _CELL.sub(lambda cell: self._count(cell[0]), measure.formula)
        value = rate(measure(self.state.confusion))
        return [
            Reading(measure.formula, value, f"= {filled}", headline=True),
            Reading(self._synonyms(), ""),
        ]


def _listed(measure: Measure) -> str:
    short = [name for name in measure.synonyms if len(name) < 12 and "−" not in name]
    return f"{measure.name} ({', '.join(short)})" if short else measure.name


def _typeset(measure: Measure, write: Callable[[str], str]) -> str:
    def coloured(cell: re.Match[str]) -> str:
        return f'<b style="color:{theme.CELL_COLOURS[cell[0].lower()]}">{write(cell[0])}</b>'

    parts = measure.formula.split(" / ")
    if len(parts) != 2:
        return f"<span>{_CELL.sub(coloured, escape(measure.formula))}</span>"
    bare = (re.sub(r"^\((.*)\)$", r"\1", part) for part in parts)
    spans = "".join(f"<span>{_CELL.sub(coloured, escape(part))}</span>" for part in bare)
    return f'<span class="bw-fraction">{spans}</span>'
