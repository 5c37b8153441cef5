"""Read text whose values are separated by commas, semicolons, tabs or spaces."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from sys import float_info
from typing import Any

import numpy as np
import pandas as pd

from ..metrics.arrays import Bools
from .cells import NOT_AVAILABLE, is_no_number, numeral, tidy
from .layout import SAMPLE_ROWS, Layout, Row, decimal_marks, find_layout, plain_layout, skipped_note
from .source import SAVE_AGAIN, Source, examine_text
from .table import Column, Table, blank_cells, blank_rows, columns_of

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", " ": "spaces"}
_CELLS_A_CHUNK = 1_000_000
_SAMPLE_CHARACTERS = 500_000
_FEWEST_LINES = 10
_FEW_DISTINCT = 50
_MANY_COLUMNS = 200
_TINY_EXPONENT = re.compile(r"-(?<=[eE]-)0*([3-9]\d\d|[1-9]\d{3})")
_NO_NUMBER = sorted({*NOT_AVAILABLE, *(text.lower() for text in NOT_AVAILABLE)})
# Before pandas 3.1, the default could be wrong in the last digit.
_IS_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT_FLOATS: dict[str, Any] = {"float_precision": "round_trip"} if _IS_OLD_PANDAS else {}
_COMMA_ADVICE = "If numbers have decimal commas, separate the columns with semicolons."


@dataclass(frozen=True)
class _Text:
    """A file, and how it is written."""

    source: Source
    encoding: str
    separator: str
    layout: Layout
    header_line: int
    n_lines: int
    sample: Sequence[Row]  # the first rows beneath the header

    @contextmanager
    def body(self) -> Iterator[Any]:
        with self.source.text(self.encoding) as stream:
            for _ in range(self.header_line):
                stream.readline()
            yield stream

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """Go through the rows slowly, to learn what pandas does not tell: lines and lengths."""
        with self.body() as stream:
            line = self.header_line + 1
            try:
                for lines_read, fields in _split(stream, self.separator):
                    yield line, fields
                    line = self.header_line + lines_read + 1
            except csv.Error:
                raise _open_quote(self.source.name, line) from None

    def line_of(self, record: int) -> int:
        return next(islice(self.records(), record, None))[0]


def read_delimited(source: Source) -> Table:
    """Read a text file into a table."""
    text, notes = _survey(source)
    marks = decimal_marks(text.sample) or frozenset("" if text.separator == ";" else ".")
    decimal = "," if marks == {","} and text.separator != "," else "."
    frame = _read_cells(text, decimal)
    if tiny := _columns_beyond_floats(text, frame):
        frame = _read_cells(text, decimal, as_text=tiny)
    records = frame.index
    columns = columns_of(text.layout.headers, frame)
    if columns and columns[-1].position >= len(text.layout.headers):
        raise _misshapen(text)
    if "," in marks:
        notes.append("Commas in numbers were read as decimal marks.")
    return Table(
        source.name,
        columns,
        lambda row: f"line {text.line_of(records[row])}",
        notes,
        marks,
        _short_rows(text, columns, records),
    )


def _survey(source: Source) -> tuple[_Text, list[str]]:
    """Find the encoding, the separator and the header."""
    encoding, n_lines = examine_text(source)
    lines = _first_lines(source, encoding)
    samples = {}
    for separator in _SEPARATORS:
        with suppress(csv.Error):
            samples[separator] = _sample(lines, separator)
    layouts = {s: find_layout(rows, ragged=True) for s, (_, rows) in samples.items()}
    if not any(layouts.values()):
        layouts = {s: plain_layout(rows) for s, (_, rows) in samples.items()}
    if not (found := {separator: layout for separator, layout in layouts.items() if layout}):
        raise _no_table(source.name, lines)
    # Names and titles have spaces too, so spaces are the last resort.
    separator = max(found, key=lambda s: (s != " ", found[s].n_numbers))
    layout, (ends, rows) = found[separator], samples[separator]
    line = ends[layout.header_row]
    text = _Text(source, encoding, separator, layout, line, n_lines, rows[layout.header_row + 1 :])
    if not any(map(any, text.sample)):
        raise _no_table(source.name, lines)
    if layout.has_row_names and separator == "," and _ends_in_split_number(text.sample):
        raise _misshapen(text, len(layout.headers) - 1)
    notes = skipped_note(rows, layout, f"line {line}")
    if layout.has_row_names:
        notes.append("The header is one name short, so the first column was taken as row names.")
    if encoding == "cp1252":
        notes.append("The file is not UTF-8, so it was read as Windows-1252.")
    return text, notes


def _first_lines(source: Source, encoding: str) -> list[str]:
    """Return any opening comments, and enough lines after them to judge by."""
    with source.text(encoding) as stream:
        lines = stream.readlines(_SAMPLE_CHARACTERS)
        lines += islice(stream, _FEWEST_LINES)
    start = next((at for at, line in enumerate(lines) if line.strip()[:1] not in "#"), 0)
    return lines[: start + SAMPLE_ROWS]


def _sample(lines: Sequence[str], separator: str) -> tuple[list[int], list[Row]]:
    """Return the line on which each row ends, and its cells."""
    ends: list[int] = []
    rows: list[Row] = []
    for end, fields in _split(lines, separator):
        if separator == " " and len(fields) > 1 and fields[0] == "#":
            fields = ["#" + fields[1], *fields[2:]]
        ends.append(end)
        rows.append([tidy(field) for field in fields])
    return ends, rows


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, fields) for fields in reader)


def _read_cells(text: _Text, decimal: str, as_text: Sequence[str] = ()) -> pd.DataFrame:
    """Return the rows that are not blank, indexed by their place among all rows."""
    # A spare column catches rows that are too long, which pandas lets by at the start of a chunk.
    width = max(len(text.layout.headers), *map(len, text.sample)) + 1
    names = [str(column) for column in range(width)]
    numeric = {
        n: _NO_NUMBER
        for n in names
        if n not in as_text and _is_plainly_numeric(text, int(n), decimal)
    }
    numeric |= {name: [""] for name in names[len(text.layout.headers) :]}  # quick while empty
    try:
        with text.body() as stream, warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.ParserWarning)
            reader = pd.read_csv(
                stream,
                sep=r"\s+" if text.separator == " " else text.separator,
                header=None,
                names=names,
                index_col=False,
                dtype={name: object for name in names if name not in numeric},
                decimal=decimal,
                keep_default_na=False,
                na_values=numeric,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=_CELLS_A_CHUNK // min(width, _MANY_COLUMNS),
                **_EXACT_FLOATS,
            )
            chunks, n_records = [], 0
            for chunk in reader:
                n_records += len(chunk)
                chunks.append(_without_blank_rows(chunk))
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise _misshapen(text) from None
    if text.header_line + n_records < text.n_lines:
        _refuse_swallowed_rows(text)
    chunks = [chunk for chunk in chunks if len(chunk)] or chunks
    if len(chunks) == 1 and all(dtype.kind != "b" for dtype in chunks[0].dtypes):
        return chunks[0]
    records = chunks[0].index.append([chunk.index for chunk in chunks[1:]])
    pieces = [dict(chunks.pop(0).items()) for _ in range(len(chunks))]  # freed as they are joined
    cells = {name: _joined([parts.pop(name) for parts in pieces]) for name in names}
    return pd.DataFrame(cells, copy=False).set_axis(records)


def _is_plainly_numeric(text: _Text, column: int, decimal: str) -> bool:
    """Say whether pandas may parse a column. Others stay text, which loses nothing."""
    texts = {row[column] for row in text.sample if column < len(row)}.difference(_NO_NUMBER)
    is_wide = len(text.layout.headers) > _MANY_COLUMNS  # so its sample has few rows
    if len(texts) <= (
        len(text.sample) // 2 if is_wide and len(text.sample) < 2 * _FEW_DISTINCT else _FEW_DISTINCT
    ):
        return False
    plain = re.compile(rf"-?(0|[1-9]\d*)([{decimal}]\d+)?([eE][-+]?\d+)?", re.ASCII)
    numerals = [found for cell in texts if plain.fullmatch(cell) and (found := numeral(cell))]
    marked = [found for found in numerals if found.mark]
    in_doubt = marked and all(found.doubtful for found in marked)
    # Every cell must be a number of its own: as identifiers, 1.1 and 1.10 differ.
    return not in_doubt and len({n.value for n in numerals}) == len(texts)


def _columns_beyond_floats(text: _Text, frame: pd.DataFrame) -> list[str]:
    """Return the columns in which pandas may have read a number such as 1e-400 as 0."""
    floats = (
        (str(name), cells.to_numpy()) for name, cells in frame.items() if cells.dtype.kind == "f"
    )
    with_zeros = [
        name for name, v in floats if ((v < float_info.min) & (v > -float_info.min)).any()
    ]
    with text.body() as stream:
        while with_zeros and (block := stream.read(_SAMPLE_CHARACTERS) + stream.readline()):
            if _TINY_EXPONENT.search(block):
                return with_zeros
    return []


def _without_blank_rows(chunk: pd.DataFrame) -> pd.DataFrame:
    blank = blank_rows(chunk)
    return chunk[~blank] if blank.any() else chunk


def _joined(parts: "list[pd.Series[Any]]") -> "pd.Series[Any]":
    if any(part.dtype.kind not in "iuf" for part in parts):
        parts = [part.astype(str if part.dtype == bool else object) for part in parts]
    return pd.concat(parts, ignore_index=True)


def _short_rows(text: _Text, columns: Sequence[Column], records: "pd.Index[int]") -> Bools | None:
    """Find rows that lack a field. Leaving off remarks at the end of a line is harmless."""
    last = next((c for c in reversed(columns) if c.is_numeric or text.separator == " "), None)
    if last is None or not blank_cells(last.cells).any():
        return None
    short: Bools = np.fromiter((len(fields) <= last.position for _, fields in text.records()), bool)
    return short.take(records)


def _refuse_swallowed_rows(text: _Text) -> None:
    """Refuse a quoted cell that spans whole rows, as two stray quotes or ditto marks make."""
    width = len(text.layout.headers)
    usual = [Counter(row[at] for row in text.sample if at < len(row)) for at in range(width)]
    numeric = [
        2 * sum(n for cell, n in cells.items() if numeral(cell)) > cells.total() - cells[""]
        for cells in usual
    ]

    def is_whole_row(line: str) -> bool:
        fields = [tidy(field) for field in next(_split([line.replace('"', "")], text.separator))[1]]
        # The quote may stand for a cell of any column, so one need not fit.
        fits = [
            bool(numeral(cell)) if is_number else cell in cells
            for cell, is_number, cells in zip(fields, numeric, usual, strict=False)
            if not is_no_number(cell) and (is_number or cell in cells)
        ]
        is_as_long = width - (text.separator == " ") <= len(fields) <= width
        return is_as_long and bool(fits) and all(fits)

    with text.body() as stream:
        for (line, _), (after, _) in pairwise(chain(text.records(), [(text.n_lines + 1, [])])):
            lines = list(islice(stream, after - line))
            if len(lines) > 1 and sum(map(is_whole_row, lines)) > 1:
                raise ValueError(
                    f'{text.source.name}, line {line}, opens a quote (") that is closed on line '
                    f"{after - 1}, which would make one cell of these rows. Remove both quotes, or "
                    "write out what the ditto marks stand for."
                )


def _ends_in_split_number(sample: Sequence[Row]) -> bool:
    """Say whether "0,75" may have been cut in two, which looks just like a column of row names."""
    width = max(map(len, sample))
    pairs = [row[-2:] for row in sample if len(row) == width]
    return all(whole.lstrip("-").isdigit() and rest.isdigit() for whole, rest in pairs)


def _misshapen(text: _Text, width: int | None = None) -> ValueError:
    """Find the line that does not fit the header."""
    width, name = width or len(text.layout.headers), text.source.name
    line, longest = text.header_line, (0, text.header_line)
    for line, fields in text.records():
        longest = max(longest, (len(fields), line))
        if any(map(tidy, fields[width:])):
            separators = _SEPARATORS[text.separator]
            return ValueError(
                f"{name}, line {line}, has {len(fields)} values, but the header names {width}. "
                f"Name every column, and put quotes around text that has {separators} in it."
                + (f" {_COMMA_ADVICE}" if text.separator == "," else "")
            )
    if longest[0] > max(width, *map(len, text.sample)) + 1:
        return ValueError(f"{name}, line {longest[1]}, ends in stray separators. Delete them.")
    return _open_quote(name, line)


def _open_quote(name: str, line: int) -> ValueError:
    return ValueError(f'{name}, line {line}, opens a quote (") that is never closed. Remove it.')


def _no_table(name: str, lines: Sequence[str]) -> ValueError:
    filled = [(number, tidy(line)) for number, line in enumerate(lines, 1) if tidy(line)]
    if not filled:
        return ValueError(f"{name} is empty. {SAVE_AGAIN}")
    if len(filled) == 1:
        return ValueError(f"{name} has one line only. It needs a header, and rows of data below.")
    for number, line in filled:
        if line.count('"') % 2:
            return _open_quote(name, number)
    return ValueError(
        f"{name} has no header above columns of labels and numbers; line {filled[0][0]} is "
        f"{filled[0][1][:60]!r}. Name the columns in the first line, as in 'label,score', and "
        "separate them with commas, semicolons, tabs or spaces."
    )
