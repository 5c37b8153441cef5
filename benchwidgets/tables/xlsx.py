"""Read a sheet of an xlsx workbook."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import islice, zip_longest
from typing import Any

import openpyxl
import pandas as pd

from ..metrics.labels import list_labels
from .cells import folded, tidy
from .layout import SAMPLE_ROWS, Layout, Row, decimal_marks, find_layout, skipped_note
from .source import SAVE_AGAIN, Source, check_size
from .table import SheetChoiceError, Table, blank_rows, columns_of

# What openpyxl lets through from a broken file. XML parsers raise kinds of SyntaxError.
_BROKEN = (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, OSError, RuntimeError)


def read_xlsx(source: Source, sheet: str | None) -> Table:
    """Read the named sheet, or the only one that holds a table."""
    with source.binary() as stream:
        content = BytesIO(stream.read())
    try:
        with zipfile.ZipFile(content) as archive:
            # zipfile stops at each part's declared size, so that size can be trusted.
            check_size(sum(part.file_size for part in archive.infolist()), source.name)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles, not values
            with closing(openpyxl.load_workbook(content, read_only=True, data_only=True)) as book:
                return _read(book, source.name, sheet)
    except _BROKEN:
        raise ValueError(
            f"{source.name} is not an xlsx workbook, or is damaged. {SAVE_AGAIN}"
        ) from None


def _read(book: Any, name: str, wanted: str | None) -> Table:
    found: dict[str, tuple[Layout, list[Row]]] = {}
    for sheet in book.worksheets:
        rows: list[Row] = [[*map(tidy, row)] for row in islice(_rows(sheet), SAMPLE_ROWS)]
        width = max(map(len, rows), default=0)
        rows = [[*row, *[""] * (width - len(row))] for row in rows]
        if layout := find_layout(rows, ragged=False):
            found[sheet.title] = layout, rows
    title = _choose(book, name, list(found), wanted)
    layout, rows = found[title]
    first = layout.header_row + 1
    cells = zip_longest(layout.headers, *islice(_rows(book[title]), first, None))
    frame = pd.DataFrame({at: column[1:] for at, column in enumerate(cells)}, dtype=object)
    frame = frame[~blank_rows(frame)].infer_objects()
    records = frame.index
    notes = [f"The sheet {title!r} was read."] if len(book.worksheets) > 1 else []
    return Table(
        name,
        columns_of(layout.headers, frame),
        lambda row: f"sheet {title!r}, row {first + records[row] + 1}",
        notes + skipped_note(rows, layout, f"row {first}"),
        decimal_marks(rows[first:]) or frozenset("."),
        sheet=title,
        sheets=list(found),
    )


def _choose(book: Any, name: str, with_tables: list[str], wanted: str | None) -> str:
    if not with_tables:
        raise ValueError(
            f"{name} has no sheet with a header above rows of labels and numbers. Name the "
            "columns in the first row. If they hold formulas, open the workbook and save it."
        )
    if wanted is None:
        chosen = [title for title in with_tables if book[title].sheet_state == "visible"]
        problem = f"{name} has tables on the sheets {list_labels(with_tables)}."
    else:
        chosen = [title for title in with_tables if folded(title) == folded(wanted)]
        problem = f"{name} has no table on a sheet {wanted!r}, only on {list_labels(with_tables)}."
    if len(chosen) != 1:
        raise SheetChoiceError(problem, with_tables)
    return chosen[0]


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    for row in sheet.iter_rows(values_only=True):
        cells = [_plain(cell) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        yield cells


def _plain(cell: Any) -> Any:
    """Keep numbers, and make text of the rest, so that no date or truth value passes for one."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell if cell is None or isinstance(cell, int | float) else str(cell)
