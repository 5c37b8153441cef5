import dataclasses
import math

import numpy as np
import pytest
from sklearn import metrics as sk

from benchwidgets.metrics import MEASURES, Confusion
from benchwidgets.metrics.measures import CELLS
from tests.support import exactly, tied_sample

WORKED = Confusion(tp=4, fp=1, fn=2, tn=5)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(40))
def test_measures_agree_with_scikit_learn(seed):
    y, scores = tied_sample(seed)
    calls = scores > np.median(scores)
    c = Confusion.from_labels(y, calls)
    nan = {"zero_division": np.nan}
    assert [[c.tn, c.fp], [c.fn, c.tp]] == sk.confusion_matrix(y, calls).tolist()
    assert c.accuracy == exactly(sk.accuracy_score(y, calls))
    assert c.error == exactly(sk.zero_one_loss(y, calls))
    assert c.precision == exactly(sk.precision_score(y, calls, **nan))
    assert c.recall == exactly(sk.recall_score(y, calls))
    assert c.specificity == exactly(sk.recall_score(~y, ~calls))
    assert c.npv == exactly(sk.precision_score(~y, ~calls, **nan))
    assert c.f1 == exactly(sk.f1_score(y, calls))
    assert c.fbeta(0.5) == exactly(sk.fbeta_score(y, calls, beta=0.5))
    assert c.balanced_accuracy == exactly(sk.balanced_accuracy_score(y, calls))
    assert c.youden_j == exactly(sk.balanced_accuracy_score(y, calls, adjusted=True))
    assert np.nan_to_num(c.mcc) == exactly(sk.matthews_corrcoef(y, calls))
    assert c.kappa == exactly(sk.cohen_kappa_score(y, calls))
    if c.fp and c.tn:
        assert (c.lr_positive, c.lr_negative) == exactly(sk.class_likelihood_ratios(y, calls))
    assert (c.fpr, c.fnr) == exactly((1 - c.specificity, 1 - c.recall))
    assert (c.fdr, c.false_omission_rate) == exactly((1 - c.precision, 1 - c.npv))


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
def test_each_definition_is_true_to_itself(measure):
    counts = {"TP": 7, "FP": 2, "FN": 3, "TN": 19}
    c = Confusion(**{cell.lower(): count for cell, count in counts.items()})
    python = measure.formula.replace("×", "*").replace("−", "-").replace("√", "sqrt")
    for name in (measure.key, *measure.aliases):
        assert getattr(c, name) == exactly(eval(python, {"sqrt": math.sqrt}, counts))
    lowest, highest = measure.range
    values = measure(Confusion(**dict(zip(CELLS, np.indices((4, 4, 4, 4)), strict=True))))
    assert np.nanmin(values) == lowest
    assert np.nanmax(values) == highest
    mended = measure(Confusion(tp=8, fp=1, fn=2, tn=20)) - measure(c)
    assert {"higher": 1, "lower": -1, None: 0}[measure.better] == np.sign(mended)
    unmoved = math.isclose(measure(c), measure(c.at_prevalence(0.01)))
    assert unmoved == measure.ignores_prevalence


def test_precision_falls_with_prevalence_as_bayes_rule_says():
    shares = np.array([0.5, 0.01, 0.001])
    rare = WORKED.at_prevalence(shares)
    assert rare.precision.round(3).tolist() == [0.8, 0.039, 0.004]
    alpha, beta = 1 / 6, 1 / 3
    missed = beta * shares
    assert rare.false_omission_rate == exactly(missed / ((1 - alpha) * (1 - shares) + missed))
    assert rare.n == exactly([12] * 3)


def test_undefined_measures_are_nan_but_f1_is_zero():
    c = Confusion.from_labels([0, 1, 1], [0, 0, 0])
    assert math.isnan(c.precision)
    assert math.isnan(c.mcc)
    assert c.f1 == 0


def test_the_matrix_never_shrinks():
    assert Confusion.from_labels([0, 0, 0], [0, 0, 0]) == Confusion(tp=0, fp=0, fn=0, tn=3)


@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.uint32, np.float32])
@pytest.mark.parametrize("scale", [20_000, 700_000_000])
def test_large_counts_do_not_overflow(dtype, scale):
    many, few = np.array([3 * scale], dtype), np.array([scale], dtype)
    c = Confusion(tp=many, tn=many, fp=few, fn=few)
    assert c.mcc == pytest.approx(0.5)
    assert c.n == pytest.approx(8 * scale)


def test_pos_label_with_more_labels_means_one_against_the_rest():
    c = Confusion.from_labels(list("aabbcc"), list("abbcca"), pos_label="a")
    assert c == Confusion(tp=1, fp=1, fn=1, tn=3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Confusion(tp=-1, fp=0, fn=0, tn=0), "tp must be a count of zero or more"),
        (lambda: Confusion(tp=1, fp=np.nan, fn=0, tn=0), "fp must be a count"),
        (lambda: Confusion(tp="4", fp=0, fn=0, tn=0), "tp must be a count"),
        (lambda: Confusion(tp=[1, 2], fp=[1, 2, 3], fn=0, tn=0), "same shape"),
        (lambda: WORKED.at_prevalence(5), "from 0 to 1"),
        (lambda: Confusion(tp=0, fp=1, fn=0, tn=1).at_prevalence(0.1), "no positives"),
        (lambda: Confusion.from_labels([0, 1], [0.2, 0.9]), "holds scores"),
        (lambda: Confusion.from_labels(["a", "b"], [0, 1], pos_label="a"), "same labels"),
    ],
)
def test_bad_input_is_explained(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


def test_counts_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        WORKED.tp = 5


def test_a_huge_beta_gives_recall():
    assert Confusion(tp=4, fp=1, fn=2, tn=5).fbeta(1e300) == pytest.approx(4 / 6)
