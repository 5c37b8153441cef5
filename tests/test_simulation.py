"""The experiments behind ResamplingLab and RiskExplorer, and the lessons that they teach."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline

from benchwidgets import metrics
from benchwidgets.resampling import Scheme, evaluate
from benchwidgets.simulation import network, studies, wave
from tests.support import exactly

PEERS = {"nearest_centroid": NearestCentroid(), "nearest_neighbor": KNeighborsClassifier(1)}
SEEDS = range(8)


@pytest.mark.parametrize("learner", PEERS)
def test_every_estimate_is_what_scikit_learns_learner_gives(learner):
    found = studies.compare_schemes(24, 1.0, 4, learner, n_studies=2, seed=3)
    y = studies.alternating(24)
    X = studies.draw_rows(np.random.default_rng(3), 2, y, 1.0)[1]
    schemes = {"Holdout": "holdout", "10 holdouts": "subsampling", "4-fold": 4}
    schemes |= {"Leave-one-out": "loo", "Out-of-bag": "bootstrap"}
    for method, cv in schemes.items():
        result = evaluate(PEERS[learner], X, y, cv, random_state=3)
        assert found.estimates[method][1] == exactly(result.mean())
        assert found.n_fits[method] == len(result.splits)
    assert found.estimates[".632"][1] == exactly(result.error_632)
    assert found.estimates[".632+"][1] == exactly(result.error_632_plus)
    model = PEERS[learner].fit(X, y)
    assert found.estimates["Training error"][1] == exactly(1 - model.score(X, y))
    fresh_y = studies.alternating(40_000)
    fresh = studies.draw_rows(np.random.default_rng(9), 1, fresh_y, 1.0)[0]
    assert found.true_risk[1] == pytest.approx(1 - model.score(fresh, fresh_y), abs=0.02)


def test_gene_selection_agrees_with_a_scikit_learn_pipeline():
    def mean_difference(X, y):
        return np.abs(X[y].mean(axis=0) - X[~y].mean(axis=0))

    y, X = studies.alternating(30), np.random.default_rng(0).normal(size=(1, 30, 300))
    found = studies.gene_selection_errors(X, studies.SplitTable.of(Scheme(), y, 0), n_chosen=10)
    choose = SelectKBest(mean_difference, k=10)
    inside = evaluate(make_pipeline(choose, NearestCentroid()), X[0], y)
    before = evaluate(NearestCentroid(), choose.fit_transform(X[0], y), y)
    assert found["Inside each fold"] == exactly([inside.mean()])
    assert found["Before the split"] == exactly([before.mean()])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("learner", PEERS)
def test_training_error_is_optimistic_and_one_holdout_varies_more_than_ten(seed, learner):
    found = studies.compare_schemes(40, 1.5, 5, learner, 200, seed)
    assert found.bias("Training error") < -0.025
    assert abs(found.bias("Leave-one-out")) < 0.02
    assert found.spread("Holdout") > 1.25 * found.spread("10 holdouts")


@pytest.mark.parametrize("seed", SEEDS)
def test_on_noise_632_fails_for_a_memoriser_and_632_plus_does_not(seed):
    found = studies.compare_schemes(60, 0, 5, "nearest_neighbor", 100, seed)
    assert found.true_risk == exactly([0.5] * 100)
    assert found.bias(".632") < -0.16
    assert abs(found.bias(".632+")) < 0.035


@pytest.mark.parametrize("seed", SEEDS)
def test_leaks_flatter_and_their_repairs_do_not(seed):
    genes = studies.select_genes(60, 2000, 50, 5, 40, seed)
    assert genes.accuracy("Before the split") > 0.93
    assert genes.accuracy("Inside each fold") == pytest.approx(0.5, abs=0.04)
    patients = studies.split_patients(20, 4, 1.5, 5, 100, seed)
    assert patients.bias("Split across folds") < -0.25
    assert abs(patients.bias("Kept together")) < 0.05


@pytest.mark.parametrize("seed", SEEDS)
def test_pieces_make_the_fewest_errors_of_all_labellings(seed):
    x, y = wave.sample(10, seed)
    labellings = np.array(list(product([False, True], repeat=10)))
    n_pieces = 1 + np.diff(labellings).sum(axis=1)
    errors = (labellings != y[np.argsort(x)]).mean(axis=1)
    for most, fit in enumerate(wave.fit_pieces(x, y, 11), 1):
        assert len(fit.calls) <= most
        assert fit.empirical_risk(x, y) == errors[n_pieces <= most].min()


def test_expected_risk_is_the_error_on_many_fresh_rows():
    fresh = wave.sample(400_000, 99)
    for fit in wave.fit_pieces(*wave.sample(50, 0), 12):
        assert fit.expected_risk == pytest.approx(fit.empirical_risk(*fresh), abs=0.003)
    best = wave.Pieces(np.linspace(0, 1, 5), np.array([True, False, True, False]))
    assert best.expected_risk == exactly(wave.BEST_RISK)


def test_vapniks_bound_by_hand():
    assert metrics.vapnik_bound(0.2, 5, 500) == pytest.approx(0.2 + (35.8737 / 500) ** 0.5)
    assert np.isnan(metrics.vapnik_bound(0, 10, 10))


def test_the_networks_gradient_is_that_of_the_log_loss():
    x, y = wave.sample(20, 0)
    start = np.random.default_rng(0).normal(size=(3, 4))
    slope = approx_fprime(
        start.ravel(), lambda p: log_loss(y, network.forward(p.reshape(3, 4), x)[1])
    )
    assert network.gradient(start, x, y).ravel() == pytest.approx(slope, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_stopping_early_beats_training_to_the_end(seed):
    run = network.train_network(60, seed)
    best = run.validation.argmin()
    assert run.training[-1] < run.training[best]
    assert run.true[best] < run.true[-1] - 0.02
