"""From a table in a file to checked predictions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..metrics import Predictions
from ..metrics.arrays import Bools
from ..metrics.labels import list_labels
from .cells import NO_VALUE, folded, numeral
from .choosing import choose_label, choose_scores, identifier_columns
from .classes import Labels, Truth, holds_classes
from .delimited import read_delimited
from .headers import names_row_index
from .scores import read_scores
from .source import Source, open_source
from .table import ChoiceError, Column, Table, frame_table

Readable: TypeAlias = str | PathLike[str] | IO[bytes] | IO[str] | pd.DataFrame

_SUMMARY_ROW = re.compile(r"(grand )?(totals?|sum|mean|average|median|sd|std|stdev):?")
_WHOLE_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,17})(\.0)?")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FilePredictions(Predictions):
    """Predictions that know where they came from. `read_predictions` describes the fields."""

    source: str
    label: str
    group: str | None
    n_dropped: int
    notes: tuple[str, ...]
    notices: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n  ".join([super().__repr__(), *self.notes, *self.notices])


@dataclass(frozen=True)
class Request:
    """What the user has said about a table. Whatever is None is chosen where it is obvious."""

    label: str | None = None
    scores: str | Iterable[str] | None = None
    pos_label: Any = None
    group: str | None = None
    drop_missing: bool = False


@dataclass(frozen=True, eq=False)
class Interpretation:
    """What each stage made of a table, up to the problem that stopped it, if one did."""

    table: Table | None = None
    label: Column | None = None
    labels: Labels | None = None
    models: Sequence[Column] = ()
    predictions: FilePredictions | None = None
    problem: Exception | None = None

    def result(self) -> FilePredictions:
        if self.predictions is None:
            raise self.problem or ValueError("There are no data yet. Upload a file or type a path.")
        return self.predictions


def read_predictions(
    path_or_buffer: Readable,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: Any = None,
    group: str | None = None,
    *,
    sheet: str | None = None,
    drop_missing: bool = False,
) -> FilePredictions:
    r"""Read true classes and scores from a CSV, TSV or xlsx file, gzipped or not.

    The separator, decimal mark, encoding and header line are found from the content. Column
    names and labels match whatever their letter case and spacing. The limit is 2 GB,
    uncompressed.

    Parameters
    ----------
    path_or_buffer : str, Path, open file or DataFrame
        A table with a header, and a row for each sample.
    label : str, optional
        The column of true classes. By default the one column with a name such as "label",
        "truth" or "outcome", or else the one column with two classes.
    scores : str or list of str, optional
        A column for each model. By default every other numeric column, except a row index and
        columns whose header names an identifier or a fold.
    pos_label : optional
        The positive class. Needed unless the labels are 0/1, -1/1, true/false or yes/no.
    group : str, optional
        The column that says which patient or other unit each row belongs to.
    sheet : str, optional
        The sheet of a workbook. Needed if several hold a table.
    drop_missing : bool, default False
        Leave out, and count, rows that have no value in a column that is used.

    Returns
    -------
    Predictions
        With these further attributes: `source`, the file's name; `label` and `group`, the
        columns used; `n_dropped`; `notes`, sentences on what was chosen and how the file was
        read; and `notices`, sentences on what may affect the results.

    Raises
    ------
    ValueError
        If a value is missing or unreadable, with its line and column; or if there is no one
        sensible choice, with what was found and the argument to pass.

    Examples
    --------
    >>> import io
    >>> import benchwidgets as bw
    >>> bw.read_predictions(io.StringIO("id;truth;forest\n7;yes;0,75\n9;no;0,25\n"))
    Predictions(2 rows, 1 'yes' and 1 'no'; models: 'forest')
      Commas in numbers were read as decimal marks.
      'truth' was taken as the true class.
      'yes' was taken as the positive class.
      'forest' was taken as a model.
      Not used: 'id' (an identifier).
    """
    table = open_table(path_or_buffer, sheet)
    return interpret(table, Request(label, scores, pos_label, group, drop_missing)).result()


def open_table(given: Readable | Source, sheet: str | None = None) -> Table:
    """Read the cells of a file, whose kind is told from its content."""
    if isinstance(given, pd.DataFrame):
        table = frame_table(given)
    elif (source := open_source(given)).is_zip():
        from .xlsx import read_xlsx  # openpyxl is slow to import

        return read_xlsx(source, sheet)
    else:
        table = read_delimited(source)
    if sheet is not None:
        raise ValueError(f"{table.name} is not a workbook, so it has no sheet {sheet!r}.")
    return table


def interpret(table: Table, request: Request) -> Interpretation:
    """Take a table through every stage, or as far as the request allows."""
    so_far = Interpretation(table)
    try:
        groups = [] if request.group is None else [table.find(request.group, "group")]
        names = [request.scores] if isinstance(request.scores, str | int) else request.scores
        models = [] if names is None else [table.find(name, "scores") for name in names]
        notes = list(table.notes)
        if request.label is None:
            label = choose_label(table, [*groups, *models], request.pos_label)
            notes.append(f"{label.name!r} was taken as the true class.")
        else:
            label = table.find(request.label, "label")
        so_far = replace(so_far, label=label, models=models)
        if names is not None and not models:
            raise ChoiceError(f"No column of scores is chosen. {table.listing}", "scores")
        _check_roles(table, label, models, groups)
        labels = Labels(label, request.pos_label)
        so_far = replace(so_far, labels=labels)
        _refuse_summary_row(table)
        truth = labels.truth(table)
        models, said = (models, []) if models else choose_scores(table, [label, *groups])
        so_far = replace(so_far, models=models)
        notes += [*truth.notes, *said]
        found = _predictions(table, label, truth, models, groups, notes, request.drop_missing)
        return replace(so_far, predictions=found)
    except (TypeError, ValueError) as problem:
        return replace(so_far, problem=problem)


def _predictions(
    table: Table, labels: Column, truth: Truth, models: list[Column], grouping: list[Column],
    notes: list[str], drop_missing: bool,
) -> FilePredictions:  # fmt: skip
    """Check every cell that is used."""
    values, missing = {}, {labels: truth.missing}
    for column in models:
        values[column.name], said = read_scores(table, column)
        missing[column] = np.isnan(values[column.name])
        notes += said
    groups = None
    for column in grouping:
        groups, missing[column] = _names_in(column)
    dropped, notices = _rows_to_drop(table, missing, drop_missing)
    notices += [notice for column in grouping for notice in _groups_alike(column)]
    kept: Any = ~dropped if dropped.any() else slice(None)
    index, repeating = _row_index(table, [labels, *models], kept)
    if repeating and not grouping:
        notices.append(
            f"Values of {repeating[0]!r} repeat, so the rows may not be independent. If so, make "
            "it the group, or intervals will be too narrow."
        )

    def final(array: NDArray[Any]) -> NDArray[Any]:
        part: NDArray[Any] = array[kept]
        part.flags.writeable = False
        return part

    return FilePredictions(
        final(truth.is_positive),
        {name: final(array) for name, array in values.items()},
        truth.positive,
        truth.negative,
        index,
        None if groups is None else final(groups),
        source=table.name,
        label=labels.name,
        group=grouping[0].name if grouping else None,
        n_dropped=int(dropped.sum()),
        notes=tuple(notes),
        notices=(*truth.notices, *notices),
    )


def _check_roles(table: Table, labels: Column, models: list[Column], groups: list[Column]) -> None:
    used = [labels, *models, *groups]
    if twice := [column for column in used if used.count(column) > 1]:
        raise ValueError(f"Column {twice[0].name!r} is chosen twice. Give each column one role.")
    if not holds_classes(labels):
        raise ChoiceError(
            f"{table.name} has values such as {labels.sample[0]!r} in column {labels.name!r}, "
            f"which look like scores or identifiers, not classes. {table.listing}",
            "label",
        )


def _refuse_summary_row(table: Table) -> None:
    """Refuse a last row of totals, which would count as one more sample."""
    last = len(table) - 1
    for column in table.columns[:2]:
        if _SUMMARY_ROW.fullmatch(folded(text := column.text_at(last))):
            codes, texts = column.coded
            if (
                sum(folded(other) == folded(text) for other in texts)
                == (codes == codes[-1]).sum()
                == 1
            ):
                raise ValueError(
                    f"{table.name}, {table.place(last)}, column {column.name!r}: {text!r} looks "
                    "like a row of totals, not a sample. Delete the row."
                )


def _names_in(column: Column) -> tuple[NDArray[Any], Bools]:
    """Return a column of identifiers, as integers if they all are, and which rows have none."""
    if column.is_parsed and column.cells.dtype.kind != "f":
        return column.cells.to_numpy(), np.zeros(len(column.cells), dtype=bool)
    codes, texts = column.coded
    missing = [text.casefold() in NO_VALUE for text in texts]
    if all(map(_WHOLE_NUMBER.fullmatch, texts)):
        return np.array([int(t.removesuffix(".0")) for t in texts])[codes], np.array(missing)[codes]
    return np.array(texts, dtype=object)[codes], np.array(missing)[codes]


def _groups_alike(column: Column) -> list[str]:
    """Point out groups that differ only in letter case, which identifiers may well do."""
    seen: dict[str, str] = {}
    for text in () if column.is_parsed else column.coded[1]:
        if seen.setdefault(folded(text), text) != text:
            return [
                f"In {column.name!r}, {seen[folded(text)]!r} and {text!r} count as two groups. "
                "If they are one, spell them alike."
            ]
    return []


def _rows_to_drop(
    table: Table, missing: dict[Column, Bools], drop: bool
) -> tuple[Bools, list[str]]:
    short = [] if table.short_rows is None else [table.short_rows]
    dropped: Bools = np.logical_or.reduce([*missing.values(), *short])
    if not dropped.any():
        return dropped, []
    first, count = int(dropped.argmax()), int(dropped.sum())
    if not drop:
        problem = (
            f"{table.name}, {table.place(first)}, has fewer values than the header has names, "
            "so they may be in the wrong columns."
        )
        for column, rows in missing.items():
            if rows[first]:
                what = "marks a missing value" if column.text_at(first) else "has no value"
                problem = table.describe(column, rows, what) + _sparse_row(table, first)
                break
        raise ChoiceError(problem, "drop_missing")
    where = ", ".join(f"{rows.sum():,} in {c.name!r}" for c, rows in missing.items() if rows.any())
    if count == len(table):
        raise ValueError(f"Every row of {table.name} lacks a value ({where}). Use other columns.")
    return dropped, [
        f"{count:,} of {len(table):,} rows {'was' if count == 1 else 'were'} left out for missing "
        f"values ({where or 'lines that end too soon'}), the first at {table.place(first)}."
    ]


def _sparse_row(table: Table, row: int) -> str:
    """Quote a row that is mostly empty, since it is probably units or a footnote."""
    texts = [text[:40] for column in table.columns if (text := column.text_at(row))]
    if not texts or 2 * len(texts) > len(table.columns) or all(map(numeral, texts)):
        return ""
    return f" The row holds only {list_labels(texts)}; delete it if it is no sample."


def _row_index(table: Table, taken: Sequence[Column], kept: Any) -> tuple[Any, list[str]]:
    """Return what tells all rows apart, or else their positions; and identifiers that repeat."""
    found, repeating = [], []
    for column in identifier_columns(table, taken):
        names, missing = _names_in(column)
        if missing[kept].any():
            continue
        if (index := pd.Index(names[kept], name=column.header or None)).is_unique:
            found.append(index)
        elif not names_row_index(column.header):
            repeating.append(column.name)
    if table.index is not None and not (found and isinstance(table.index, pd.RangeIndex)):
        return table.index[kept], repeating
    positions = range(len(table)) if isinstance(kept, slice) else pd.Index(np.flatnonzero(kept))
    return found[0] if found else positions, repeating
