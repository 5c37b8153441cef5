import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from benchwidgets import metrics
from benchwidgets.metrics.regression import least_squares
from tests.support import exactly

CLASSES = ["a", "b", "c", "d"]


def classified(seed):
    rng = np.random.default_rng(seed)
    return rng.permutation(CLASSES * 20 + ["a"] * 30), rng.dirichlet([1] * 4, 110)


@pytest.mark.parametrize("seed", range(20))
def test_regression_agrees_with_scikit_learn_and_scipy(seed):
    y, predicted = np.random.default_rng(seed).normal(size=(2, 30))
    fit = metrics.residuals(y, predicted)
    assert fit.r2 == exactly(sk.r2_score(y, predicted))
    assert fit.rss == exactly(30 * sk.mean_squared_error(y, predicted))
    assert fit.rmse == exactly(sk.root_mean_squared_error(y, predicted))
    assert fit.mae == exactly(sk.mean_absolute_error(y, predicted))
    line = stats.linregress(predicted, y)
    assert fit.squared_correlation == exactly(line.rvalue**2)
    assert least_squares(predicted, y) == exactly((line.slope, line.intercept))


def test_r2_is_not_the_squared_correlation_and_needs_a_varying_truth():
    assert metrics.r2([1, 2, 3, 4], [2, 4, 6, 8]) == -5
    assert math.isnan(metrics.r2([0.1] * 3, [0.1, 0.1, 0.2]))
    assert metrics.rss(np.array([0, 200], np.uint8), np.array([200, 0], np.uint8)) == 80_000


@pytest.mark.parametrize("seed", range(10))
def test_the_class_matrix_agrees_with_scikit_learn(seed):
    y, chances = classified(seed)
    called = np.array(CLASSES)[chances.argmax(axis=1)]
    matrix = metrics.ClassMatrix.from_labels(y, called)
    assert (sk.confusion_matrix(y, called) == matrix.counts.T).all()
    assert exactly(sk.confusion_matrix(y, called, normalize="true")) == matrix.shares("truth").T
    assert (
        exactly(sk.confusion_matrix(y, called, normalize="pred")) == matrix.shares("prediction").T
    )
    for how in ("macro", "weighted", "micro"):
        ours = [matrix.average(key, how) for key in ("precision", "recall", "f1")]
        assert ours == exactly(sk.precision_recall_fscore_support(y, called, average=how)[:3])
    c, (tp, fn, fp, tn) = (
        matrix.one_vs_one("b", "d"),
        sk.confusion_matrix(y, called, labels=["b", "d"]).ravel(),
    )
    assert (c.tp, c.fn, c.fp, c.tn) == (tp, fn, fp, tn)


@pytest.mark.parametrize("seed", range(10))
def test_cross_entropy_and_calibration_agree_with_scikit_learn(seed):
    y, chances = classified(seed)
    expected = exactly(sk.log_loss(y, chances))
    assert metrics.cross_entropy(y, chances, classes=CLASSES) == expected
    assert metrics.cross_entropy(np.searchsorted(CLASSES, y), chances) == expected
    shuffled = pd.DataFrame(chances, columns=CLASSES)[["c", "a", "d", "b"]]
    assert metrics.cross_entropy(y, shuffled) == expected
    assert metrics.cross_entropy(y, shuffled, classes=CLASSES) == expected
    first = chances[:, 0].round(1).clip(0.1, 0.9)
    assert metrics.cross_entropy(y, first, pos_label="a") == exactly(sk.log_loss(y == "a", first))
    bins = metrics.calibration(y, first, pos_label="a")
    observed, predicted = calibration_curve(y == "a", first, n_bins=10)
    assert (bins.observed, bins.predicted) == (exactly(observed), exactly(predicted))


def test_no_chance_for_the_true_class_is_an_infinite_loss():
    assert metrics.cross_entropy([0, 1], [[1, 0], [1, 0]]) == math.inf


@pytest.mark.parametrize(
    ("y", "chances", "options", "message"),
    [
        (["a", "b"], [[0.5, 0.5]] * 2, {}, "Say which class each column is for"),
        ([1, 2], [[0.5, 0.5]] * 2, {}, "Say which class each column is for"),
        (["a", "b"], pd.DataFrame({"a": [1, 0], "B": [0, 1]}), {}, "columns 'a', 'B'"),
        (["a", "b"], pd.DataFrame({"b": [1, 0], "c": [0, 1]}), {"classes": ["a", "b"]}, "partly"),
        (["a", "b"], [[0.5, 0.5]] * 2, {"classes": ["a", "b", "c"]}, "2 columns"),
        (["a", "z"], [[0.5, 0.5]] * 2, {"classes": ["a", "b"]}, "'z' at row 1"),
        ([0, 1], [[0.5, 0.5], [0.5, 0.4]], {}, "sums to 0.9, not 1, at row 1"),
        ([0, 1], [[0.5, 0.5], [1.5, -0.5]], {}, "has 1.5 at row 1"),
        ([0, 1], [[0.5, 0.5], [np.nan, 1]], {}, "missing value at row 1"),
    ],
)
def test_probabilities_are_never_guessed_at(y, chances, options, message):
    with pytest.raises(ValueError, match=message):
        metrics.cross_entropy(y, chances, **options)
