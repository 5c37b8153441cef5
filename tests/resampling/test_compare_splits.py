import numpy as np
import pytest
from scipy import stats
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.model_selection import KFold, RepeatedKFold, ShuffleSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.split_test import false_alarms
from benchwidgets.resampling import Bootstrap, Scheme, compare, compare_splits, evaluate
from tests.resampling.test_evaluate import FailsWithoutRowZero, X, Y

MODELS = {"a": GaussianNB(), "b": KNeighborsClassifier(1)}


@pytest.mark.parametrize(
    "cv",
    [
        RepeatedKFold(n_splits=3, n_repeats=2, random_state=0),
        ShuffleSplit(5, train_size=30, test_size=20, random_state=0),
        Bootstrap(6),
    ],
)
@pytest.mark.parametrize("measure", ["accuracy", "roc_auc"])
def test_it_is_the_plain_t_test_with_a_wider_standard_error(cv, measure):
    scores = [cross_val_score(model, X, Y, cv=cv, scoring=measure) for model in MODELS.values()]
    n_train, n_test = np.sum([[len(set(rows)) for rows in pair] for pair in cv.split(X)], axis=0)
    plain, n = stats.ttest_rel(*scores), len(scores[0])
    t = plain.statistic / np.sqrt(1 + n * n_test / n_train)
    difference = np.mean(scores[0] - scores[1])
    found = compare_splits(*(evaluate(m, X, Y, cv) for m in MODELS.values()), measure, level=0.9)
    assert (found.difference, found.z) == pytest.approx((difference, t))
    assert found.p_value == pytest.approx(2 * stats.t.sf(abs(t), n - 1))
    assert (found.low, found.high) == pytest.approx(
        stats.t.interval(0.9, n - 1, difference, difference / t)
    )


def test_equal_learners_are_seldom_told_apart():
    corrected, plain = false_alarms(Scheme("subsampling"), "nearest_centroid", 60, n_studies=400)
    assert corrected < 0.08
    assert plain > 0.25


def test_no_test_is_made_up_where_there_can_be_none():
    one = compare_splits(*compare(MODELS, X, Y, "holdout").values())
    assert np.isnan([one.p_value, one.low, one.z]).all()
    assert "at least two splits" in one.note
    constants = {c: DummyRegressor(strategy="constant", constant=c) for c in (-0.1, -0.3)}
    steady = compare_splits(*compare(constants, X, X[:, 0] ** 2).values(), "mae")
    assert steady.difference == pytest.approx(-0.2)
    assert np.isnan(steady.p_value)
    same = evaluate(GaussianNB(), X, Y)
    assert compare_splits(same, same).p_value == 1


def test_splits_without_a_value_are_counted():
    with pytest.warns(UserWarning, match="failed in split 1"):
        results = compare({"a": FailsWithoutRowZero(), "b": GaussianNB()}, X, Y, KFold(4))
    found = compare_splits(*results.values())
    assert found.n_undefined == 1
    assert "1 of 4" in found.note
    assert 0 < found.p_value < 1


def test_results_that_are_not_paired_are_refused():
    result = evaluate(DummyClassifier(), X, Y)
    with pytest.raises(ValueError, match="different splits"):
        compare_splits(result, evaluate(DummyClassifier(), X, Y, random_state=1))
    with pytest.raises(ValueError, match="another y or pos_label"):
        compare_splits(result, evaluate(DummyClassifier(), X, Y, pos_label=0))
    with pytest.raises(TypeError, match="two Evaluations"):
        compare_splits(result, result.per_split())
