"""The estimators and data of one study, checked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..metrics.arrays import check_rows_match, column, numbers, read_only
from ..metrics.labels import (
    Classes,
    choose_classes,
    class_codes,
    classes_of,
    group_codes,
    has_assumed_positive,
)
from ..metrics.predictions import row_index


@dataclass(frozen=True, eq=False)
class Target:
    """What is predicted. `values` are quantities, or positions in `classes`."""

    values: NDArray[Any]
    classes: tuple[Any, ...] | None
    sides: Classes | None  # known where one class is the positive one

    @property
    def positive_code(self) -> int:
        assert self.classes is not None
        assert self.sides is not None
        return self.classes.index(self.sides.pos_label)


@dataclass(frozen=True, eq=False)
class Study:
    """Unfitted copies of the estimators, and the rows to try them on."""

    estimators: dict[str, Any]
    X: Any
    y: NDArray[Any]
    target: Target
    groups: NDArray[Any] | None  # numbered from 0
    index: Sequence[Any]

    @property
    def n(self) -> int:
        return len(self.y)

    @classmethod
    def check(
        cls, estimator: Any, X: Any, y: ArrayLike, groups: ArrayLike | None, pos_label: Any
    ) -> Self:
        estimators, classifies = _check_estimators(estimator)
        labels = read_only(column(y, "y"))
        if not hasattr(X, "shape") and not isinstance(X, list | tuple):
            raise TypeError(
                f"X must be an array, DataFrame, sparse matrix or list, not {type(X).__name__}."
            )
        codes = None if groups is None else group_codes(column(groups, "groups"))
        check_rows_match({"X": X, "y": y, "groups": groups})
        if classifies:
            target = _class_target(labels, pos_label)
            if labels.dtype == object:  # scikit-learn refuses numbers that are stored as objects
                labels = np.array(labels.tolist())
        elif pos_label is not None:
            raise ValueError("pos_label is for classifiers, and this is a regressor. Leave it out.")
        else:
            labels = read_only(numbers(y, "y"))
            target = Target(labels, None, None)
        rows = X.tocsr() if hasattr(X, "tocsr") else X  # other sparse formats cannot be indexed
        return cls(estimators, rows, labels, target, codes, row_index(len(labels), y, X))


def _class_target(labels: NDArray[Any], pos_label: Any) -> Target:
    classes = classes_of(labels, {}, None)
    if len(classes) < 2:
        raise ValueError(f"y has only the class {classes[0]!r}. A classifier needs at least two.")
    known = pos_label is not None or has_assumed_positive(classes)
    sides = choose_classes(classes, pos_label, "y") if known else None
    return Target(class_codes(labels, classes, "y"), classes, sides)


def _check_estimators(given: Any) -> tuple[dict[str, Any], bool]:
    """Return named clones, and whether they are classifiers."""
    from sklearn.base import clone, is_classifier, is_regressor

    named = given if isinstance(given, Mapping) else {_name_of(given): given}
    if not named:
        raise ValueError("No estimator was given. Pass at least one.")
    for estimator in named.values():
        if isinstance(estimator, type):
            raise TypeError(f"Pass an estimator, not its class: {estimator.__name__}().")
        if not hasattr(estimator, "__sklearn_tags__") or not (
            is_classifier(estimator) or is_regressor(estimator)
        ):
            raise TypeError(
                f"{type(estimator).__name__} is not a scikit-learn classifier or regressor. "
                "Pass one, a pipeline that ends in one, or a dict of them by name."
            )
    kinds = {is_classifier(estimator) for estimator in named.values()}
    if len(kinds) > 1:
        raise ValueError("Classifiers and regressors cannot be compared. Pass only one kind.")
    return {str(name): clone(estimator) for name, estimator in named.items()}, kinds.pop()


def _name_of(estimator: Any) -> str:
    return type(estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator).__name__
