"""Choose columns where there is one sensible choice, and say what was chosen."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..metrics.labels import list_labels
from .classes import Labels, holds_classes
from .headers import names_fold, names_identifier, names_row_index, names_score, names_truth
from .table import ChoiceError, Column, Table

_FEW_STRAYS = 0.05


def choose_label(table: Table, taken: Sequence[Column], pos_label: Any) -> Column:
    """Return the one column that is named like the true class, or else has two classes."""
    possible = [
        column
        for column in table.columns
        if column not in taken
        and (names_truth(column.header) or not _bookkeeping(column))
        and holds_classes(column)
    ]
    found = [column for column in possible if names_truth(column.header)]
    if pos_label is not None and len(found) != 1:
        having = [c for c in found or possible if Labels(c, pos_label).has_wanted]
        found = [c for c in having if found or not c.is_numeric or _is_two_class(c)] or found
    if not found and any(map(_is_two_class, possible)):
        # One slip in the true class must not hand its place to a column such as sex.
        found = [column for column in possible if _is_two_class(column, strays=_FEW_STRAYS)]
    if len(found) == 1:
        return found[0]
    problem = "no column that is clearly the true class"
    if found:
        problem = f"several columns that could be the true class: {_names(found)}"
    raise ChoiceError(f"{table.name} has {problem}. {table.listing}", "label")


def choose_scores(table: Table, taken: Sequence[Column]) -> tuple[list[Column], list[str]]:
    """Return the remaining numeric columns that are not bookkeeping, and notes that say so."""
    reasons = {c: _why_no_model(c) for c in table.columns if c not in taken}
    models = [column for column, reason in reasons.items() if not reason]
    first = table.columns[0]
    if first in models[:-1] and not names_score(first.header) and _counts_rows(first):
        reasons[models.pop(0)] = "a row index"
    if unnamed := [c for c in reasons if not c.header and c is not first and c.is_numeric]:
        raise ChoiceError(
            f"{table.name} has numbers but no header in {unnamed[0].name}. {table.listing}",
            "scores",
        )
    unused = ", ".join(f"{c.name!r} ({reason})" for c, reason in reasons.items() if reason)
    if not models:
        listing = f"Not used: {unused}." if unused else table.listing
        raise ChoiceError(f"{table.name} has no column of scores. {listing}", "scores")
    for column in models:
        table.find(column.name, "scores")  # refuses a name that two columns have
    chosen = "was taken as a model" if len(models) == 1 else "were each taken as a model"
    return models, [f"{_names(models)} {chosen}.", *([f"Not used: {unused}."] if unused else [])]


def identifier_columns(table: Table, taken: Sequence[Column]) -> list[Column]:
    """List the columns that may identify rows, the most telling first."""
    free = [column for column in table.columns if column not in taken]
    return [column for column in free if names_identifier(column.header)] + [
        column for column in free if column is table.columns[0] and names_row_index(column.header)
    ]


def _bookkeeping(column: Column) -> str:
    if names_row_index(column.header):
        return "a row index" if column.header or column.position == 0 else "no header"
    if names_fold(column.header):
        return "a fold"
    return "an identifier" if names_identifier(column.header) else ""


def _why_no_model(column: Column) -> str:
    if not column.sample:
        return "no values"
    return _bookkeeping(column) or ("" if column.is_numeric else "text")


def _is_two_class(column: Column, strays: float = 0) -> bool:
    """Say whether two labels fill a column, but for a share of `strays`."""
    labels = Labels(column)
    keys = sorted(labels.names, key=labels.counts.__getitem__, reverse=True)
    others = sum(labels.counts[key] for key in keys[2:])
    are_labels = all(isinstance(key, str) or key.is_integer() for key in keys[:2])
    return len(keys) >= 2 and are_labels and others <= strays * len(column.cells)


def _counts_rows(column: Column) -> bool:
    cells = column.cells if column.is_parsed else column.cells.astype(object)
    values = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float)
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _names(columns: Iterable[Column]) -> str:
    return list_labels([column.name for column in columns])
