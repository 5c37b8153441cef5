"""The state of a Workbench: a table, and what its columns are taken to mean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import pandas as pd
import traitlets

from ..tables.reading import Interpretation, Readable, Request, interpret, open_table
from ..tables.source import Source, open_source
from ..tables.table import ChoiceError, SheetChoiceError
from .base import Setting, State, instance_of, optional
from .threshold import ThresholdState

_CHOICES = ("label", "pos_label", "scores", "group", "drop_missing", "lower_is_positive")


def _names(value: Any, name: str) -> tuple[str, ...]:
    names = [value] if isinstance(value, str) else value
    return tuple(instance_of(str)(each, f"Each name in {name}") for each in names)


class WorkbenchState(State):
    """A table and the choices made about it. A choice of None is made where it is obvious.

    Attributes
    ----------
    label, pos_label, scores, group, sheet, drop_missing
        Settable. As in `read_predictions`.
    lower_is_positive : bool
        Settable. As in `ThresholdState`.
    explorer : ThresholdState or None
        What the explorers show, once the choices are complete. Link other widgets to it.
    problem : str
        Why there is no `explorer`, or nothing.
    """

    label = Setting(optional(instance_of(str)), None)
    pos_label = Setting(lambda value, name: value, None)
    scores = Setting(optional(_names), None)
    group = Setting(optional(instance_of(str)), None)
    sheet = Setting(optional(instance_of(str)), None)
    drop_missing = Setting(instance_of(bool), False)
    lower_is_positive = Setting(instance_of(bool), False)
    explorer = traitlets.Instance(ThresholdState, allow_none=True, read_only=True)
    problem = traitlets.Unicode(read_only=True)
    _interpretation = traitlets.Instance(Interpretation, ())

    def __init__(self) -> None:
        super().__init__()
        self._source: Source | pd.DataFrame | None = None
        self._opened = Interpretation()
        self._question: tuple[object, ...] = ()
        self._busy = False

    def __repr__(self) -> str:
        table = self._opened.table
        return f"WorkbenchState({table and table.name!r}, label={self.label!r})"

    def load(self, data: Readable) -> None:
        """Start afresh with a path, an open file or a DataFrame."""
        # First, so that a mistyped path does not cost the user what is open.
        source = data if isinstance(data, pd.DataFrame) else open_source(data)
        with self._together():
            self._source, self.sheet = source, None
            self._open()

    @contextmanager
    def _together(self) -> Iterator[None]:
        """Read the columns once, after several changes, even if one of them fails."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
            self._interpret()

    def _open(self) -> None:
        self.label = self.pos_label = self.scores = self.group = None
        self.drop_missing = self.lower_is_positive = False
        self._opened = Interpretation()
        if self._source is not None:
            try:
                self._opened = Interpretation(open_table(self._source, self.sheet))
            except SheetChoiceError as error:
                self._opened = Interpretation(problem=error)

    @traitlets.validate("label", "group", "scores")
    def _check_columns(self, proposal: Any) -> Any:
        table, value, argument = self._opened.table, proposal.value, proposal.trait.name
        if value is None:
            return None
        if table is None:
            raise ValueError(f"There are no data yet. Load some before choosing {argument}.")
        if argument == "scores":
            return tuple(table.find(name, argument).name for name in value)
        return table.find(value, argument).name

    @traitlets.observe("sheet")
    def _change_sheet(self, change: Any) -> None:
        if not self._busy:
            with self._together():
                self._open()

    @traitlets.observe(*_CHOICES)
    def _change_choice(self, change: Any) -> None:
        if self._busy:
            return
        with self._together():
            if change.name == "label":
                self.pos_label = None
                self.group = None if self.group == self.label else self.group
            if change.name in ("label", "group") and self.scores:
                self.scores = [name for name in self.scores if name != change.new]

    def _interpret(self) -> None:
        found, explorer = self._opened, None
        if found.table is not None:
            choices = self.label, self.scores, self.pos_label, self.group, self.drop_missing
            found = interpret(found.table, Request(*choices))
        if found.predictions is not None:
            try:
                explorer = self._explore(found)
            except ValueError as error:
                found = replace(found, predictions=None, problem=error)
        if isinstance(found.problem, ChoiceError):
            found.problem.dialect = "widget"
        with self.hold_trait_notifications():
            self._interpretation = found
            self.set_trait("explorer", explorer)
            self.set_trait("problem", str(found.problem or ""))

    def _explore(self, found: Interpretation) -> ThresholdState:
        data = found.result()
        if data.y_true.all() or not data.y_true.any():
            raise ValueError(f"Column {data.label!r} has one class only. Curves need two.")
        # Adding a model or choosing groups should not undo the user's exploring.
        question = found.table, data.label, data.positive
        before = self.explorer if question == self._question else None
        self._question = question
        if before is None:
            return ThresholdState(data, lower_is_positive=self.lower_is_positive)
        kept = {
            model: before.threshold_of(model) for model in before.models if model in data.scores
        }
        explorer = ThresholdState(data, threshold=kept, lower_is_positive=self.lower_is_positive)
        explorer.model = before.model if before.model in kept else explorer.model
        explorer.prevalence = before.prevalence
        explorer.cost_fp, explorer.cost_fn = before.cost_fp, before.cost_fn
        return explorer


def interpretation_of(state: WorkbenchState) -> Interpretation:
    """Return what the reader made of the table, with the choices as they stand."""
    return state._interpretation


def apply_choices(state: WorkbenchState, choices: Mapping[str, Any]) -> None:
    """Make several choices, and read the table once."""
    with state._together():
        for name, value in choices.items():
            setattr(state, name, value)
