"""Workbench."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Self, cast

import numpy as np
import pandas as pd

from .. import datasets
from ..panels.kit.frame import Frame
from ..panels.kit.panel import Panel
from ..panels.threshold.naming import summary
from ..panels.workbench.layout import Explorers, workbench_panels
from ..state.classifier import curves_frame
from ..state.threshold import ThresholdState
from ..state.workbench import WorkbenchState, apply_choices, interpretation_of
from ..tables.reading import Readable
from ..widgets.base import Widget, frame_of, view_of
from ..widgets.dashboard import ThresholdDashboard
from .report import Report


class Workbench(Widget[WorkbenchState]):
    """From a file of predictions to the linked explorers and a report, without writing code.

    Upload a file or type its path, say what the columns mean, explore, and download the report.

    Parameters
    ----------
    data : DataFrame, str, Path or open file, optional
        A table to start from.
    label, scores, pos_label, group : optional
        The opening choices; see `read_predictions`. The widget asks for what is not obvious.

    Attributes
    ----------
    state
        Has the settings label, pos_label, scores, group, sheet, drop_missing and
        lower_is_positive, and ``load(data)``. Its ``explorer`` is the explorers'
        `ThresholdState`, or None while ``problem`` says what is still needed.

    Examples
    --------
    >>> import pandas as pd
    >>> import benchwidgets as bw
    >>> frame = pd.DataFrame({"outcome": ["ill", "well", "ill"], "marker": [3.1, 1.4, 2.2]})
    >>> bench = bw.Workbench(frame)
    >>> bench.state.pos_label = "ill"
    >>> bench.state.explorer.sweep.roc_auc
    1.0
    """

    _state_type = WorkbenchState
    _explorers: Explorers | None = None
    _inner: ThresholdDashboard | None = None

    def __init__(
        self,
        data: Readable | None = None,
        *,
        label: str | None = None,
        scores: str | Iterable[str] | None = None,
        pos_label: Any = None,
        group: str | None = None,
    ) -> None:
        state = WorkbenchState()
        if data is not None:
            state.load(data)
        choices = {"label": label, "scores": scores, "pos_label": pos_label, "group": group}
        apply_choices(state, choices)
        self._open(state, ())

    @classmethod
    def example(cls) -> Self:
        """Start from three models' held-out predictions of splice donors in real sequences."""
        data = datasets.splice_predictions()
        truth = np.where(data.y_true, data.positive, data.negative)
        return cls(pd.DataFrame({"truth": truth, **data.scores}), pos_label=data.positive)

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each model and each threshold that makes different calls.

        Returns
        -------
        DataFrame
            The columns are model, threshold, tp, fp, fn, tn, accuracy, error, precision, recall,
            specificity, fpr, fnr, npv, fdr, false_omission_rate, f1, mcc, balanced_accuracy,
            youden_j and prevalence. If a prevalence is set, the counts are expected ones.
        """
        explorer = self._ready()
        return curves_frame({model: explorer.sweep_of(model) for model in explorer.models})

    def close(self) -> None:
        """Free everything that the widget made. Its state, and linked widgets, go on working."""
        if self._explorers is not None:
            self._explorers.detach()
        super().close()

    def _ready(self) -> ThresholdState:
        interpretation_of(self.state).result()  # says what is still needed
        return cast(ThresholdState, self.state.explorer)

    def _panels(self) -> Sequence[Panel]:
        self.add_class("bw-workbench")
        self._explorers = Explorers(self.state, self._dashboard)
        return workbench_panels(self.state, self._explorers, self._documents)

    def _documents(self) -> dict[str, str]:
        report = Report(self._ready())
        return {"html": report.to_html(), "json": report.to_json()}

    def _dashboard(self, explorer: ThresholdState) -> Frame:
        before = self._inner
        self._inner = ThresholdDashboard.from_state(explorer, show=self._view.shown)
        if before is not None:  # what was unfolded stays so
            view_of(self._inner).shown = view_of(before).shown
        return frame_of(self._inner)

    def _caption(self) -> str:
        explorer = self.state.explorer
        return "Run this cell to open a file." if explorer is None else summary(explorer)
