"""Write a table that a spreadsheet opens without changing anyone's name."""

import csv
import io
import re
from collections.abc import Iterable

Row = list[str | int]

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A formula, a truth value, a number, a date or a time.
_NOT_TEXT = re.compile(
    rf"\W|(true|false)$|{_MONTH}[ ./-]*\d|\d[\d\W]*(e[+-]?\d+|[ap]m?|{_MONTH}[\d\W]*)?$",
    re.IGNORECASE,
)
_KEPT_AS_TYPED = re.compile(r"[1-9][0-9]{0,14}")  # a spreadsheet holds 15 digits


def to_csv(rows: Iterable[Row]) -> bytes:
    """Write rows so that a spreadsheet reads their accents, and keeps their text as text."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _guarded(cell: str | int) -> str | int:
    if isinstance(cell, str) and _NOT_TEXT.match(cell) and not _KEPT_AS_TYPED.fullmatch(cell):
        return f"'{cell}"
    return cell
