"""Write a table that a spreadsheet opens without changing anyone's name."""

import csv
import io
from collections.abc import Iterable

from ...spreadsheet import as_text

Row = list[str | int]


def to_csv(rows: Iterable[Row]) -> bytes:
    """Write rows so that a spreadsheet reads their accents, and keeps their text as text."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _guarded(cell: str | int) -> str | int:
    return as_text(cell) if isinstance(cell, str) else cell
