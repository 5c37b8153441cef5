"""CVVisualizer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Self

import pandas as pd
from numpy.typing import ArrayLike

from .. import datasets
from ..panels.cv.diagram import SplitDiagram
from ..panels.cv.one_split import one_split
from ..panels.cv.toolbar import options, progress, scheme_name, toolbar
from ..panels.cv.values import SplitValues, comparison, estimates, measure_name
from ..panels.kit.panel import Panel, cards
from ..panels.kit.readouts import Notices
from ..panels.kit.sections import Section, folded
from ..panels.kit.words import plural
from ..resampling import advice
from ..state.resampling import ResamplingState, run_of
from ..state.view import ResamplingView
from .base import Widget

_MOST_ROWS_IN_DATA_ORDER = 200


class CVVisualizer(Widget[ResamplingState]):
    """Which rows train and test in each split, each split's error, and their mean.

    A run that should take over five seconds waits for its Run button.

    Parameters
    ----------
    estimator : scikit-learn classifier, regressor or pipeline, or a dict of them by name
        Several are tried on the very same splits. Yours are never fitted or changed.
    X, y, cv, groups, random_state, pos_label, n_jobs
        As in `resampling.evaluate`.
    measure : str, default "error"
        The measure shown at first; see `resampling.Evaluation`.
    show : str or list of str, optional
        What to unfold at first: "split", "compare", "options" or "training".

    Examples
    --------
    >>> from sklearn.linear_model import Ridge
    >>> import benchwidgets as bw
    >>> genes = bw.datasets.load_pbmc().expression
    >>> cv = bw.CVVisualizer(Ridge(alpha=1000), genes.drop(columns="CD52"), genes["CD52"], cv=4)
    >>> cv.to_frame().n_test.tolist()
    [175, 175, 175, 175]
    """

    _state_type = ResamplingState
    _view_type = ResamplingView
    _view: ResamplingView

    def __init__(
        self,
        estimator: Any,
        X: Any,
        y: ArrayLike,
        *,
        cv: Any = "kfold",
        groups: ArrayLike | None = None,
        random_state: int = 0,
        pos_label: Any = None,
        measure: str = "error",
        n_jobs: int | None = None,
        show: str | Iterable[str] = (),
    ) -> None:
        state = ResamplingState(
            estimator,
            X,
            y,
            cv=cv,
            groups=groups,
            random_state=random_state,
            pos_label=pos_label,
            measure=measure,
            n_jobs=n_jobs,
        )
        self._open(state, show)

    @classmethod
    def example(cls) -> Self:
        """Cross-validate a logistic regression on 106 real E. coli sequences."""
        from sklearn.linear_model import LogisticRegression

        promoters = datasets.load_promoters()
        X = datasets.one_hot(promoters.sequences).to_numpy()
        model = {"logistic regression": LogisticRegression(solver="liblinear")}
        return cls(model, X, promoters.labels, pos_label="promoter")

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each model and split, finishing any fits that are left.

        Returns
        -------
        DataFrame
            The columns are model, split, n_train, n_test, error and train_error, and then a test
            and a train_ column for the selected measure if that is another.
        """
        frames = {m: r.to_frame(self.state.measure) for m, r in self.state.results.items()}
        return pd.concat(frames, names=["model"]).reset_index("model").reset_index(drop=True)

    def close(self) -> None:
        """Stop any fits in the background, and free everything that the widget made."""
        if self._frame is not None:
            self.state.stop()
        super().close()

    def _panels(self) -> Sequence[Panel]:
        state, view = self.state, self._view
        if run_of(state).study.n > _MOST_ROWS_IN_DATA_ORDER:
            view.row_order = "split"  # shuffled folds would be a blur
        sections = {
            "split": Section("One split", lambda: one_split(state, view)),
            "compare": Section("Compare models", lambda: [cards(comparison(state))]),
            "options": Section("Options", lambda: options(state, view)),
        }
        if len(state.models) == 1:
            del sections["compare"]
        return [
            toolbar(state),
            progress(state),
            Notices(self._notices),
            cards(
                SplitDiagram(state, view, self._select),
                SplitValues(state, view, self._select),
                estimates(state),
            ),
            *folded(view, sections, overlays=["training"]),
        ]

    def _picture(self, file_format: str, dpi: float) -> bytes:
        if self.state.running:
            _ = self.state.results  # rather than picture a run half done
        return super()._picture(file_format, dpi)

    def _select(self, split: float) -> None:
        self.state.split = min(max(round(split), 1), len(self.state.splits))
        self._view.set_shown("split", True)

    def _notices(self) -> list[str]:
        state = self.state
        found = [run_of(state).too_many_folds, run_of(state).divided_groups]
        if state.finished:
            found += [line for r in state.results.values() for line in advice.fit_reports(r)]
            found += [advice.undefined_values(state.result, state.measure, measure_name(state))]
        return [sentence for sentence in found if sentence]

    def _caption(self) -> str:
        state = self.state
        splits = plural(len(state.splits), "split")
        if run_of(state).study.groups is not None and not run_of(state).divided_groups:
            splits += ", groups kept together"
        return f"{scheme_name(state.cv)}, {splits}, seed {state.random_state}"
