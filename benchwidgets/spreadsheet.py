"""Keep users' text as text in a CSV file that a spreadsheet will open."""

import re

# What a spreadsheet takes for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d",
    re.IGNORECASE,
)


def as_text(cell: str) -> str:
    """Put an apostrophe before text that would be taken for something else."""
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
