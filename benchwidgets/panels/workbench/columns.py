"""Saying what the columns mean, with the table's first rows to go by."""

from collections.abc import Callable, Iterable

from ...state.workbench import WorkbenchState
from ..kit import bare
from ..kit.controls import Binding, Control, Dropdown, bind, checkbox
from ..kit.panel import Group, Panel, Swap, cards, column, controls
from ..kit.readouts import TableCard, TableContent, Text
from ..kit.words import plural, shorten

_ROWS_SHOWN, _COLUMNS_SHOWN = 5, 10
_MADE_UP = TableContent(
    ["patient", "outcome", "model A", "model B"],
    [["1", "ill", "0.91", "0.64"], ["2", "well", "0.13", "0.38"], ["3", "well", "0.42", "0.07"]],
    note="A row for each sample, a column with its true class, and a column of scores for each "
    "model. These rows are made up.",
)


def choices(state: WorkbenchState) -> Panel:
    """Return the controls for the sheet, true class, positive class, groups and scores."""

    def choice(
        label: str,
        setting: str,
        options: Callable[[], Iterable[str]],
        shown: Callable[[], str | None],
        unset: str = "Choose…",
    ) -> Panel:
        def listed() -> dict[str, str]:
            optional = setting == "group" or not shown()
            return ({"": unset} if optional else {}) | {name: name for name in options()}

        binding = Binding(lambda: shown() or "", lambda name: setattr(state, setting, name or None))
        return Dropdown(label, listed, binding)

    def label() -> str | None:
        return state._label.name if state._label else None

    def sheet() -> str | None:
        return state._table.sheet if state._table else None

    def others() -> list[str]:
        return [name for name in state._columns() if name != label()]

    lists = controls(
        choice("Sheet", "sheet", lambda: state._sheets, sheet).only_when(
            lambda: len(state._sheets) > 1
        ),
        choice("True class", "label", state._columns, label).only_when(state._columns),
        choice("Positive class", "pos_label", lambda: state._classes, lambda: state._positive)
        .only_when(lambda: state._classes),
        choice("Groups", "group", others, lambda: state.group, "none: rows are independent")
        .only_when(label),
    )  # fmt: skip
    switches = controls(
        _scores(state),
        checkbox("Lower scores mean positive", bind(state, "lower_is_positive")),
        checkbox("Leave out rows with missing values", bind(state, "drop_missing")).only_when(
            lambda: state._has_missing or state.drop_missing
        ),
    )
    return column(lists, switches.only_when(label)).only_when(lambda: state._table or state._sheets)


def _scores(state: WorkbenchState) -> Panel:
    """Return a button for each numeric column. A check box would typeset $ in a name as maths."""

    def offered() -> list[str]:
        return state._columns(
            lambda c: (
                c.name in state._models
                or (c.is_numeric and c is not state._label and c.name != state.group)
            )
        )

    def button(name: str) -> Panel:
        def write(on: bool) -> None:
            state.scores = [n for n in offered() if (on if n == name else n in state._models)]

        toggle = bare.ToggleButton(description=name, tooltip=name)
        return Control(toggle, Binding(lambda: name in state._models, write))

    buttons = Swap(offered, lambda: [button(name) for name in dict.fromkeys(offered())])
    return Group(bare.HBox(), [Text("Scores"), buttons], "bw-controls", "bw-scores")


def preview(state: WorkbenchState) -> Panel:
    """Return the table's first rows, or before there is a table, what one should look like."""

    def title() -> str:
        table = state._table
        return (
            f"{table.name}: {plural(len(table), 'row')}" if table else "What the file should hold"
        )

    def rows() -> TableContent:
        if (table := state._table) is None:
            return _MADE_UP
        columns, n_rows = table.columns[:_COLUMNS_SHOWN], min(len(table), _ROWS_SHOWN)
        body = [[shorten(c.text_at(row), 24) for c in columns] for row in range(n_rows)]
        cut = f" and {len(columns)} columns" * (len(columns) < len(table.columns))
        return TableContent(
            [c.name for c in columns], body, note=f"The first {plural(n_rows, 'row')}{cut}."
        )

    return cards(TableCard(title, rows))
