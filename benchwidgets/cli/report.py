"""`benchwidgets report`: evaluate a file of predictions."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..reporting.report import check_target, report
from ..tables.reading import read_predictions
from ..tables.table import ChoiceError

_DEFAULT_OUTPUT = Path("report.html")
_OUR_MARK = b'<meta name="generator" content="benchwidgets">'


def main(arguments: Sequence[str]) -> int:
    """Write the page, or print the JSON, or both."""
    options = _parser().parse_args(arguments)
    output = options.output or (None if options.json else _default_output())
    if output and check_target(output) == Path(options.file).expanduser().resolve():
        raise ValueError(f"{output} is the file to be read. Name another with -o.")
    try:
        predictions = read_predictions(
            sys.stdin.buffer if options.file == "-" else options.file,
            options.label,
            options.scores,
            options.positive,
            options.group,
            sheet=options.sheet,
            drop_missing=options.drop_missing,
        )
    except ChoiceError as error:
        error.dialect = "command"
        raise
    made = report(
        predictions,
        threshold=options.threshold,
        prevalence=options.prevalence,
        inclusive=options.inclusive,
        lower_is_positive=options.lower_is_positive,
    )
    if output:
        verb = "Replaced" if output.exists() else "Wrote"
        made.save(output)
        said = [*predictions.notes, *made.to_dict()["notices"], f"{verb} {output}."]
        _say("\n".join(said), beside_json=options.json)
    if options.json:
        print(made.to_json())
    return 0


def _say(text: str, *, beside_json: bool) -> None:
    stream = sys.stderr if beside_json else sys.stdout
    encoding = stream.encoding or "utf-8"  # a terminal may lack the letters of a column's name
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def _default_output() -> Path:
    """Return report.html, unless that would replace a file that is no report of ours."""
    if _DEFAULT_OUTPUT.is_file():
        with _DEFAULT_OUTPUT.open("rb") as existing:
            if _OUR_MARK not in existing.read(500):
                raise FileExistsError(
                    f"{_DEFAULT_OUTPUT} exists, and is not a benchwidgets report. "
                    "Name the file to write with -o."
                )
    return _DEFAULT_OUTPUT


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="benchwidgets report",
        usage="%(prog)s FILE [options]",
        description="Write a report on a file of predictions: curves, areas with intervals, "
        "paired comparisons, and measures at a threshold.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV or xlsx, gzipped or not; - for standard input")
    add("--label", metavar="COL", help="the column of true classes")
    add("--positive", metavar="VALUE", help="the positive class, unless 1, true or yes")
    add(
        "--scores",
        metavar="COL",
        nargs="+",
        action="extend",
        help="a column for each model (default: numeric columns, bar identifiers and folds)",
    )
    add(
        "--threshold",
        metavar="T",
        type=float,
        help="for every model (default: 0.5 for scores from 0 to 1, and otherwise the median)",
    )
    add("--prevalence", metavar="P", type=float, help="add values expected at this prevalence")
    add("--group", metavar="COL", help="the column of patients or other units to resample whole")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--drop-missing", action="store_true", help="leave out and count incomplete rows")
    add("--inclusive", action="store_true", help="call a score equal to the threshold positive")
    add("--lower-is-positive", action="store_true", help="call low scores positive")
    add("-o", "--output", metavar="PATH", type=Path, help=f"the page (default: {_DEFAULT_OUTPUT})")
    add("--json", action="store_true", help="print JSON; a page is then written only with -o")
    return parser
