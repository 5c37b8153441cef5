"""The state of a Workbench: a table, and what its columns are taken to mean."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pandas as pd
import traitlets

from ..files import Report
from ..files.choosing import choose_label, choose_scores
from ..files.classes import Labels, holds_classes
from ..files.reading import FilePredictions, Readable, interpret, open_table
from ..files.source import Source, open_source
from ..files.table import ChoiceError, Column, SheetChoiceError, Table
from .base import Setting, State, instance_of, optional
from .threshold import ThresholdState

_ADVICE = {
    "label": "Choose it under “True class”.",
    "scores": "Choose at least one under “Scores”.",
    "pos_label": "Choose the one that the models look for under “Positive class”.",
    "group": "Choose it under “Groups”.",
    "sheet": "Choose one under “Sheet”.",
    "drop_missing": "Correct the file, or tick “Leave out rows with missing values”.",
}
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
    # The report on the explorers as they stand, if one has been asked for.
    _report = traitlets.Instance(Report, allow_none=True)
    _table = traitlets.Instance(Table, allow_none=True)

    def __init__(self) -> None:
        super().__init__()
        self._source: Source | pd.DataFrame | None = None
        self._sheets: list[str] = []
        self._sheet_problem = ""
        self._label: Column | None = None
        self._classes: list[str] = []
        self._positive: str | None = None
        self._models: list[str] = []
        self._has_missing = False
        self._question: tuple[Table, str, str] | None = None
        self._busy = False

    def __repr__(self) -> str:
        return f"WorkbenchState({self._table and self._table.name!r}, label={self.label!r})"

    def load(self, data: Readable) -> None:
        """Start afresh with a path, an open file or a DataFrame."""
        # First, so that a mistyped path does not cost the user what is open.
        source = data if isinstance(data, pd.DataFrame) else open_source(data)
        with self._together():
            self._source, self._sheets, self.sheet = source, [], None
            self._forget_choices()
            self._open()

    def _make_report(self) -> None:
        report = Report(self._ready())
        report.to_html()  # the slow part, and one that can fail, so not left to the redraw
        self._report = report

    def _ready(self) -> ThresholdState:
        if self.explorer is None:
            raise ValueError(self.problem or "There are no data yet. Upload a file or type a path.")
        return self.explorer

    @property
    def _predictions(self) -> FilePredictions | None:
        predictions = self.explorer and self.explorer.predictions
        return predictions if isinstance(predictions, FilePredictions) else None

    def _columns(self, suitable: Callable[[Column], bool] = lambda column: True) -> list[str]:
        return [c.name for c in (self._table.columns if self._table else ()) if suitable(c)]

    @contextmanager
    def _together(self) -> Iterator[None]:
        """Read the columns once, after several changes, even if one of them fails."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
            self._interpret()

    def _forget_choices(self) -> None:
        self.label = self.pos_label = self.scores = self.group = None
        self.drop_missing = self.lower_is_positive = False
        self._label, self._classes, self._models = None, [], []

    def _open(self) -> None:
        self._table, self._sheet_problem = None, ""
        if self._source is not None:
            try:
                self._table = open_table(self._source, self.sheet)
                self._sheets = list(self._table.sheets)
            except SheetChoiceError as error:
                self._sheets, self._sheet_problem = error.sheets, _in_words(error)

    @traitlets.validate("label", "group", "scores")
    def _check_columns(self, proposal: Any) -> Any:
        table, value, argument = self._table, proposal.value, proposal.trait.name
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
                self._forget_choices()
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
        explorer, problem, self._has_missing = None, self._sheet_problem, False
        if self._table is not None:
            self._survey(self._table)
            try:
                explorer = self._explore(self._table)
            except (TypeError, ValueError) as error:
                problem = _in_words(error)
                self._has_missing = getattr(error, "argument", "") == "drop_missing"
        if self.explorer is not None:
            self.explorer.unobserve(self._drop_report)
        if explorer is not None:
            explorer.observe(self._drop_report)
        with self.hold_trait_notifications():
            self._report = None
            self.set_trait("explorer", explorer)
            self.set_trait("problem", problem)

    def _survey(self, table: Table) -> None:
        """Work out what the controls show, as far as the choices so far allow."""
        self._label, self._classes, self._positive = None, [], None
        self._models = list(self.scores or ())
        with suppress(TypeError, ValueError):  # `interpret` meets the same problem, and reports it
            taken = [table.find(name, "scores") for name in (*self._models, self.group) if name]
            self._label = (
                table.find(self.label, "label")
                if self.label
                else choose_label(table, taken, self.pos_label)
            )
            if holds_classes(self._label):
                labels = Labels(self._label, self.pos_label)
                self._classes, self._positive = list(labels.names.values()), labels.positive_name
            if self.scores is None:
                self._models = [c.name for c in choose_scores(table, [self._label, *taken])[0]]

    def _explore(self, table: Table) -> ThresholdState:
        data = interpret(
            table, self.label, self.scores, self.pos_label, self.group, self.drop_missing
        )
        if data.y_true.all() or not data.y_true.any():
            raise ValueError(f"Column {data.label!r} has one class only. Curves need two.")
        # Adding a model or choosing groups should not undo the user's exploring.
        question = table, data.label, data.positive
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

    def _drop_report(self, change: Any) -> None:
        self._report = None


def _in_words(error: Exception) -> str:
    if isinstance(error, ChoiceError):
        return f"{error.problem} {_ADVICE[error.argument]}"
    return str(error)
