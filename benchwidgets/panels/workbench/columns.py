"""Saying what the columns mean, with the table's first rows to go by."""

from collections.abc import Callable, Iterable, Sequence

from ...state.workbench import WorkbenchState, interpretation_of
from ...tables.reading import Interpretation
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

    def found() -> Interpretation:
        return interpretation_of(state)

    def label() -> str | None:
        return column.name if (column := found().label) else None

    def columns() -> list[str]:
        return [column.name for column in table.columns] if (table := found().table) else []

    def sheets() -> Sequence[str]:
        return table.sheets if (table := found().table) else getattr(found().problem, "sheets", ())

    def classes() -> list[str]:
        return list(labels.names.values()) if (labels := found().labels) else []

    lists = controls(
        choice("Sheet", "sheet", sheets, lambda: getattr(found().table, "sheet", None)).only_when(
            lambda: len(sheets()) > 1
        ),
        choice("True class", "label", columns, label).only_when(columns),
        choice(
            "Positive class",
            "pos_label",
            classes,
            lambda: getattr(found().labels, "positive_name", None),
        ).only_when(classes),
        choice(
            "Groups",
            "group",
            lambda: [c for c in columns() if c != label()],
            lambda: state.group,
            "none: rows are independent",
        ).only_when(label),
    )
    switches = controls(
        _scores(state),
        checkbox("Lower scores mean positive", bind(state, "lower_is_positive")),
        checkbox("Leave out rows with missing values", bind(state, "drop_missing")).only_when(
            lambda: getattr(found().problem, "argument", "") == "drop_missing" or state.drop_missing
        ),
    )
    return column(lists, switches.only_when(label)).only_when(lambda: columns() or sheets())


def _scores(state: WorkbenchState) -> Panel:
    """Return a button for each numeric column. A check box would typeset $ in a name as maths."""

    def models() -> list[str]:
        return [column.name for column in interpretation_of(state).models]

    def offered() -> list[str]:
        found = interpretation_of(state)
        return [
            c.name
            for c in (found.table.columns if found.table else ())
            if c in found.models
            or (c.is_numeric and c is not found.label and c.name != state.group)
        ]

    def button(name: str) -> Panel:
        def write(on: bool) -> None:
            state.scores = [n for n in offered() if (on if n == name else n in models())]

        toggle = bare.ToggleButton(description=name, tooltip=name)
        return Control(toggle, Binding(lambda: name in models(), write))

    buttons = Swap(offered, lambda: [button(name) for name in dict.fromkeys(offered())])
    return Group(bare.HBox(), [Text("Scores"), buttons], "bw-controls", "bw-scores")


def preview(state: WorkbenchState) -> Panel:
    """Return the table's first rows, or before there is a table, what one should look like."""

    def title() -> str:
        table = interpretation_of(state).table
        return (
            f"{table.name}: {plural(len(table), 'row')}" if table else "What the file should hold"
        )

    def rows() -> TableContent:
        if (table := interpretation_of(state).table) is None:
            return _MADE_UP
        columns, n_rows = table.columns[:_COLUMNS_SHOWN], min(len(table), _ROWS_SHOWN)
        body = [[shorten(c.text_at(row), 24) for c in columns] for row in range(n_rows)]
        cut = f" and {len(columns)} columns" if len(columns) < len(table.columns) else ""
        return TableContent(
            [c.name for c in columns], body, note=f"The first {plural(n_rows, 'row')}{cut}."
        )

    return cards(TableCard(title, rows))
