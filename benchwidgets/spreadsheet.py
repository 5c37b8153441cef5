"""Keep users' text as text in a CSV file that a spreadsheet will open."""

import re

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A formula, a truth value, a number, a date or a time.
_NOT_TEXT = re.compile(
    rf"\W|(true|false)$|{_MONTH}[ ./-]*\d|\d[\d\W]*(e[+-]?\d+|[ap]m?|{_MONTH}[\d\W]*)?$",
    re.IGNORECASE,
)
_KEPT_AS_TYPED = re.compile(r"[1-9][0-9]{0,14}|0")  # a spreadsheet holds 15 digits


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run or rewrite."""
    return f"'{cell}" if _NOT_TEXT.match(cell) and not _KEPT_AS_TYPED.fullmatch(cell) else cell
