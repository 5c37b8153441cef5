"""McNemar's test, the unpaired DeLong test and Holm's adjustment."""

import math

import numpy as np
import pytest
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from benchwidgets import metrics
from tests.support import exactly


@pytest.mark.parametrize("wins", [0, 1, 5, 6, 17, 60, 400])
@pytest.mark.parametrize("losses", [0, 1, 6, 39, 345])
def test_mcnemars_test_agrees_with_statsmodels_and_with_its_own_interval(wins, losses):
    a, b = (np.repeat(right, [20, wins, losses, 3]) for right in ([1, 1, 0, 0], [1, 0, 1, 0]))
    found = metrics.compare_calls(np.ones(len(a)), a, b)
    assert found.p_value == pytest.approx(
        mcnemar([[20, wins], [losses, 3]]).pvalue, rel=1e-9, abs=0
    )
    assert found.difference == exactly(a.mean() - b.mean())
    assert -1 <= found.low < found.difference < found.high <= 1
    assert (found.p_value < 0.05) == (found.low > 0 or found.high < 0) == (abs(found.z) > 1.959964)


def test_calls_may_be_of_many_classes_or_of_one_against_the_rest():
    y, a, b = np.random.default_rng(0).choice(["x", "y", "z"], (3, 200))
    gap = sk.accuracy_score(y, a) - sk.accuracy_score(y, b)
    assert metrics.compare_calls(y, a, b).difference == exactly(gap)
    one = metrics.compare_calls(y, a, b, pos_label="x")
    assert one == metrics.compare_calls(y == "x", a == "x", b == "x")
    with pytest.raises(ValueError, match="pred_b holds scores"):
        metrics.compare_calls([0, 1], [0, 1], [0.2, 0.9])
    with pytest.raises(ValueError, match="same labels"):
        metrics.compare_calls(y, a, np.arange(200) % 3)


def test_the_unpaired_test_gives_procs_values():
    a = [0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 4, 6, 7, 8]
    b = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [5, 2, 7, 1, 4, 4, 3, 6, 8, 9]
    found = metrics.compare_auc_unpaired(*a, *b)
    assert (found.z, found.p_value) == pytest.approx((1.02658021452084, 0.32300697576084), 1e-12)
    assert found.difference == exactly(sk.roc_auc_score(*a) - sk.roc_auc_score(*b))
    assert "only 4 rows in a class" in found.note
    at_p = metrics.compare_auc_unpaired(*a, *b, level=1 - found.p_value)
    assert at_p.low == pytest.approx(0, abs=1e-9)
    turned = metrics.compare_auc_unpaired(*a, *b, lower_is_positive=True)
    assert turned.z == exactly(-found.z)


def test_the_unpaired_test_explains_what_it_cannot_do():
    perfect, usual = ([0, 0, 1, 1], [1, 2, 3, 4]), ([0, 0, 1, 1], [1, 3, 2, 4])
    assert math.isnan(metrics.compare_auc_unpaired(*perfect, *perfect).p_value)
    assert "variance is 0" in metrics.compare_auc_unpaired(*perfect, *usual).note
    assert "only one row" in metrics.compare_auc_unpaired(*usual, [0, 0, 1], [1, 2, 3]).note
    with pytest.raises(ValueError, match="y_b has no positive"):
        metrics.compare_auc_unpaired(*usual, [0, 0], [1, 2])
    with pytest.raises(ValueError, match="y_b has 2 rows but score_b has 3"):
        metrics.compare_auc_unpaired(*usual, [0, 1], [1, 2, 3])


@pytest.mark.parametrize("seed", range(3))
def test_holm_agrees_with_statsmodels_and_skips_tests_not_made(seed):
    p = (np.random.default_rng(seed).random(12) ** 3).round(2)
    expected = multipletests(p, method="holm")[1]
    assert metrics.holm(p) == exactly(expected)
    with_gap = metrics.holm([math.nan, *p])
    assert math.isnan(with_gap[0])
    assert with_gap[1:] == exactly(expected)


def test_holm_takes_no_tests_but_refuses_what_is_no_p_value():
    assert metrics.holm([]).shape == (0,)
    with pytest.raises(ValueError, match="has 5 at row 1"):
        metrics.holm([0.1, 5])
    with pytest.raises(TypeError, match=r"\.p_value"):
        metrics.holm([metrics.compare_calls([0, 1], [0, 1], [1, 1])])
