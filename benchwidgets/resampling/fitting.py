"""Fit one estimator to one split. This is the work that joblib hands out."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import numpy as np

from ..metrics.arrays import Floats, Ints, numbers
from ..metrics.labels import Classes, class_codes
from .scoring import Outcome, measures_for
from .splits import Split
from .study import Target


@dataclass(frozen=True, eq=False)
class Fit:
    """What is kept of a fit. The training rows' predictions would be too many to keep."""

    seconds: float
    test: Outcome | None = None
    training: dict[str, float] = field(default_factory=dict)
    failure: str = ""
    warnings: tuple[str, ...] = ()


def fit_split(
    estimator: Any, X: Any, y: Any, target: Target, groups: Ints | None, split: Split, seed: int
) -> Fit:
    """Fit a fresh copy of the estimator, and report rather than raise if that fails."""
    from sklearn.utils import _safe_indexing as take_rows  # public, despite its name
    from sklearn.utils import get_tags

    started = perf_counter()
    train, test = split
    with _recorded_warnings() as caught:
        try:
            model = seeded_clone(estimator, seed)
            X_train, X_test = take_rows(X, train), take_rows(X, test)
            if get_tags(model).input_tags.pairwise:  # the columns of a kernel are rows too
                X_train, X_test = (take_rows(part, train, axis=1) for part in (X_train, X_test))
            nested = (
                {"groups": groups[train]} if groups is not None and _splits_groups(model) else {}
            )
            model.fit(X_train, y[train], **nested)
            tested = _predict(model, X_test, target, test, with_probabilities=True)
            trained = _predict(model, X_train, target, train, with_probabilities=False)
        except Exception as error:
            return Fit(perf_counter() - started, failure=f"{type(error).__name__}: {error}")
    training = {key: trained.measure(key) for key in measures_for(target)}
    said = dict.fromkeys(f"{w.category.__name__}: {_first_line(w.message)}" for w in caught)
    return Fit(perf_counter() - started, tested, training, warnings=tuple(said))


def _splits_groups(model: Any) -> bool:
    """Say whether this is a search whose own splitter needs the groups."""
    splitter = getattr(model, "cv", None)
    if not hasattr(splitter, "get_metadata_routing"):
        return False
    return bool(splitter.get_metadata_routing().consumes("split", ["groups"]))  # type: ignore[union-attr]


@contextmanager
def _recorded_warnings() -> Iterator[list[warnings.WarningMessage]]:
    if threading.current_thread() is not threading.main_thread():
        yield []  # recording swaps global state, which threads would leave swapped
        return
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", DeprecationWarning)  # meant for libraries' authors
        yield caught


def seeded_clone(estimator: Any, seed: int) -> Any:
    """Return an unfitted copy, with a seed wherever it has none."""
    from sklearn.base import clone

    model = clone(estimator)
    unseeded = [
        name
        for name, value in model.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    return model.set_params(**dict.fromkeys(unseeded, seed))


def _predict(model: Any, X: Any, target: Target, rows: Ints, with_probabilities: bool) -> Outcome:
    true = target.values[rows]
    if target.classes is None:
        return Outcome(true, numbers(model.predict(X), "The prediction"))
    predicted = class_codes(np.ravel(model.predict(X)), target.classes, "The prediction")
    if target.sides is None:
        return Outcome(true, predicted, None, target.classes)

    is_positive = target.sides.is_positive(np.asarray(model.classes_))
    # Like scikit-learn, rank by decision values where possible: probabilities round to ties.
    scores = _decision_values(model, X, is_positive)
    probabilities = None
    if hasattr(model, "predict_proba") and (with_probabilities or scores is None):
        probabilities = positive_scores(model, X, target.sides)
    scores = probabilities if scores is None else scores
    return Outcome(true, predicted, target.positive_code, target.classes, scores, probabilities)


def positive_scores(model: Any, X: Any, sides: Classes) -> Floats:
    """Return a fitted model's probability of the positive class, or else its decision value."""
    is_positive = sides.is_positive(np.asarray(model.classes_))
    if hasattr(model, "predict_proba"):
        return numbers(model.predict_proba(X)[:, is_positive].sum(axis=1), "predict_proba")
    if (values := _decision_values(model, X, is_positive)) is None:
        raise ValueError(
            f"{type(model).__name__} gives no score for {sides.positive!r}. "
            "Use a classifier with predict_proba or decision_function."
        )
    return values


def _decision_values(model: Any, X: Any, is_positive: Any) -> Floats | None:
    if not (hasattr(model, "decision_function") and is_positive.any()):
        return None
    if len(is_positive) == 2:
        for_second = numbers(model.decision_function(X), "decision_function")
        return for_second if is_positive[1] else -for_second
    if hasattr(model, "predict_proba"):  # one class's raw value ignores its rivals
        return None
    return numbers(model.decision_function(X)[:, is_positive], "decision_function")


def _first_line(message: object) -> str:
    return str(message).strip().partition("\n")[0]
