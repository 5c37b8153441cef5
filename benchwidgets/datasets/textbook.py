"""Made-up examples that are small enough to check by hand."""

from statistics import NormalDist

import pandas as pd

from ..metrics import Predictions


def twelve_samples() -> Predictions:
    """Return twelve made-up samples that give TP 4, FP 1, FN 2 and TN 5 at a threshold of 0.5.

    One positive and one negative are tied, at 0.4.

    Examples
    --------
    >>> from benchwidgets import datasets, metrics
    >>> p = datasets.twelve_samples()
    >>> metrics.sweep(p.y_true, p.scores["Worked example"]).at(0.5)
    Confusion(tp=4, fp=1, fn=2, tn=5)
    """
    return _example([0.95, 0.85, 0.75, 0.6, 0.4, 0.25], [0.7, 0.4, 0.35, 0.2, 0.15, 0.05])


def twelve_points() -> tuple[pd.DataFrame, pd.Series]:
    """Return X and y of twelve made-up points in a plane.

    Logistic regression on them gives TP 4, FP 1, FN 2 and TN 5.

    Examples
    --------
    >>> X, y = twelve_points()
    >>> X.shape, int(y.sum())
    ((12, 2), 6)
    """
    positives = [(5, 9.3), (8.5, 8.3), (9.3, 4.8), (7.3, 5.6), (2.5, 5.9), (4.1, 3.2)]
    negatives = [(4.7, 7.5), (0.5, 3.1), (2.9, 1.2), (3, 4.3), (5.9, 0.5), (1.1, 7.1)]
    X = pd.DataFrame(positives + negatives, columns=["Feature 1", "Feature 2"])
    return X, pd.Series([True] * 6 + [False] * 6, name="positive")


def two_distributions() -> Predictions:
    """Return two made-up bell curves of scores, with TPR 0.5 and FPR 0.12 at a threshold of 0.5.

    Examples
    --------
    >>> from benchwidgets import datasets, metrics
    >>> p = datasets.two_distributions()
    >>> c = metrics.sweep(p.y_true, p.scores["Worked example"]).at(0.5)
    >>> c.tpr, c.fnr, c.fpr, c.tnr
    (0.5, 0.5, 0.12, 0.88)
    """
    n, spread = 500, 0.11
    bell = [NormalDist(0, spread).inv_cdf((i + 0.5) / n) for i in range(n)]
    separation = NormalDist(0, spread).inv_cdf(0.88)
    return _example([0.5 + x for x in bell], [0.5 - separation + x for x in bell])


def _example(positives: list[float], negatives: list[float]) -> Predictions:
    labels = ["positive"] * len(positives) + ["negative"] * len(negatives)
    scores = {"Worked example": positives + negatives}
    return Predictions.from_scores(labels, scores, pos_label="positive")
