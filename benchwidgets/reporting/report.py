"""A report on predictions, as a page to print and as JSON."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from html import escape
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

from ..metrics import Predictions
from ..metrics.arrays import plain
from ..state.threshold import ThresholdState
from ..tables.reading import Readable, read_predictions
from .findings import copy_of, gather
from .methods import methods


class Report:
    """The evaluation of some predictions, fixed when it is made. `report` is the usual way in.

    Parameters
    ----------
    state : ThresholdState
        The predictions, thresholds and prevalence to report on, such as a widget's ``.state``.

    Examples
    --------
    >>> import benchwidgets as bw
    >>> roc = bw.ROCExplorer([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], threshold=0.3)
    >>> bw.Report(roc.state).to_dict()["models"]["model"]["recall"]
    1.0
    """

    def __init__(self, state: ThresholdState) -> None:
        if not isinstance(state, ThresholdState):
            raise TypeError(
                f"Report takes a ThresholdState, not {type(state).__name__}. Pass a threshold "
                "widget's .state, or use report() for a file or Predictions."
            )
        self._state = copy_of(state)
        self._found = gather(self._state)
        self._found["methods"] = methods(self._found)

    def __repr__(self) -> str:
        areas = (f"{name!r} AUC {m['roc_auc']:.3f}" for name, m in self._found["models"].items())
        return f"Report({self._found['n']:,} rows; {', '.join(areas)})"

    def to_dict(self) -> dict[str, Any]:
        """Return every finding as plain data, with None where a value is undefined.

        The manual's page on your own data lists the keys.
        """
        found: dict[str, Any] = _strict(self._found)
        return found

    def to_json(self) -> str:
        """Return `to_dict` as strict JSON."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_html(self) -> str:
        """Return a page that needs no other file, no script and no network."""
        return self._page

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole report or nothing, replacing any file at `path`.

        Parameters
        ----------
        path : str or Path
            A file name that ends in .html or .json.
        """
        target = check_target(path)
        text = self.to_json() + "\n" if target.suffix.lower() == ".json" else self.to_html()
        draft = target.with_name(f".report-{secrets.token_hex(4)}.part")
        try:
            draft.write_text(text, encoding="utf-8", errors="xmlcharrefreplace")
            draft.replace(target)
        except OSError as error:
            raise type(error)(f"Cannot write {path}: {error.strerror}.") from None
        finally:
            draft.unlink(missing_ok=True)

    @cached_property
    def _page(self) -> str:
        from .page import page  # the widgets and matplotlib are slow to import

        return page(self._state, self._found)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        style = "width: 100%; height: 640px; border: 0"
        return f'<iframe title="Report" style="{style}" srcdoc="{escape(self._page)}"></iframe>'


def report(
    data: Readable | Predictions,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: Any = None,
    group: str | None = None,
    *,
    threshold: float | Mapping[str, float] | None = None,
    prevalence: float | None = None,
    inclusive: bool = False,
    lower_is_positive: bool = False,
    sheet: str | None = None,
    drop_missing: bool = False,
) -> Report:
    r"""Evaluate predictions: curves, areas with intervals, paired comparisons and measures.

    Parameters
    ----------
    data : str, Path, open file, DataFrame or Predictions
    label, scores, pos_label, group, sheet, drop_missing : optional
        How to read a table; see `read_predictions`.
    threshold, inclusive, lower_is_positive : optional
        The threshold and how it makes calls; see `ThresholdState`.
    prevalence : float, optional
        Also give the values expected at this share of positives.

    Returns
    -------
    Report
        It shows itself in a notebook, and has `save`, `to_html`, `to_json` and `to_dict`.

    Examples
    --------
    >>> import io
    >>> import benchwidgets as bw
    >>> bw.report(io.StringIO("truth,forest\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n"))
    Report(4 rows; 'forest' AUC 0.750)
    """
    if not isinstance(data, Predictions):
        data = read_predictions(
            data, label, scores, pos_label, group, sheet=sheet, drop_missing=drop_missing
        )
    elif drop_missing or any(x is not None for x in (label, scores, pos_label, group, sheet)):
        raise TypeError(
            "These predictions are read already, so label, scores, pos_label, group, sheet and "
            "drop_missing do not apply. Pass the file instead."
        )
    state = ThresholdState(
        data, threshold=threshold, inclusive=inclusive, lower_is_positive=lower_is_positive
    )
    state.prevalence = prevalence
    return Report(state)


def check_target(path: str | PathLike[str]) -> Path:
    """Return where a report can be saved. The ending keeps it from replacing a table."""
    target = Path(path).expanduser().resolve()
    if target.suffix.lower() not in (".html", ".htm", ".json") or target.is_dir():
        raise ValueError(f"Cannot save {str(path)!r}. Name a file that ends in .html or .json.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(target.parent)!r}. Make it first.")
    return target


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    value = plain(value)
    return None if isinstance(value, float) and not isfinite(value) else value
