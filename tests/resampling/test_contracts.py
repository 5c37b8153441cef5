"""We and `cross_validate` are given the same estimator, splitter and groups."""

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import model_selection as splitters
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris, make_blobs
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LassoCV, LogisticRegression, LogisticRegressionCV, RidgeCV
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier

import benchwidgets as bw
from benchwidgets.resampling import Bootstrap, evaluate
from tests.resampling.test_evaluate import X, Y
from tests.support import exactly

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore:.*FutureWarning")

UNORDERED = np.random.default_rng(0).permutation(np.arange(60) // 5 * 7)
FOLDS = splitters.GroupKFold(3)


def search(cv, model=None):
    return splitters.GridSearchCV(model or LogisticRegression(), {"C": [0.01, 1]}, cv=cv)


def assert_agrees(model, cv, groups=None, rows=X):
    routed = sklearn.get_config()["enable_metadata_routing"]
    theirs = {"params": {"groups": groups}} if routed else {"groups": groups}
    ours = evaluate(model, rows, Y, cv, groups)
    scoring = ["accuracy", "roc_auc"]
    expected = splitters.cross_validate(
        model, rows, Y, cv=cv, scoring=scoring, return_indices=True, error_score="raise", **theirs
    )
    for side in ("train", "test"):
        found = [getattr(split, side).tolist() for split in ours.splits]
        assert found == [part.tolist() for part in expected["indices"][side]]
    for name in scoring:
        assert ours.per_split(name) == exactly(expected[f"test_{name}"])


@pytest.mark.filterwarnings("ignore:Only one class|.*only .* group")
@pytest.mark.parametrize(
    "groups", [UNORDERED, [f"patient {g}" for g in UNORDERED], pd.Series(-UNORDERED / 2)]
)
@pytest.mark.parametrize(
    "cv",
    [
        FOLDS,
        splitters.GroupKFold(3, shuffle=True, random_state=1),
        splitters.GroupShuffleSplit(3, random_state=1),
        splitters.StratifiedGroupKFold(3),
        splitters.LeaveOneGroupOut(),
        Bootstrap(3),
    ],
)
def test_splitters_of_groups(cv, groups):
    assert_agrees(GaussianNB(), cv, groups)


@pytest.mark.parametrize(
    "cv",
    [
        splitters.KFold(3),
        splitters.RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=4),
        splitters.ShuffleSplit(2, train_size=0.4, test_size=0.3, random_state=4),
        splitters.TimeSeriesSplit(2, gap=3),
        splitters.PredefinedSplit(np.arange(60) % 3 - 1),
        [(np.arange(59, 20, -1), np.arange(20))],
    ],
)
def test_splitters_of_rows(cv):
    assert_agrees(ExtraTreeClassifier(random_state=3), cv)


def test_a_splitter_gets_series_as_series():
    class ByYear:
        def split(self, X, y, *, groups):
            yield np.flatnonzero(groups.dt.year < 2022), np.flatnonzero(y.index >= 24)

    dates = pd.Series(pd.date_range("2020-01", periods=60, freq="MS"))
    (split,) = evaluate(GaussianNB(), X, pd.Series(Y), ByYear(), dates).splits
    assert (split.n_train, len(split.test)) == (24, 36)


NESTED = [
    make_pipeline(StandardScaler(), search(FOLDS)),
    CalibratedClassifierCV(GaussianNB(), cv=FOLDS),
    LogisticRegressionCV(Cs=2, cv=FOLDS),
]


@pytest.mark.parametrize(
    "model", [*NESTED, search(FOLDS), search(Bootstrap(2)), AdaBoostClassifier(n_estimators=2)]
)
def test_groups_are_routed_to_inner_splitters(model):
    with sklearn.config_context(enable_metadata_routing=True):
        if isinstance(model, AdaBoostClassifier):  # which scikit-learn cannot route through
            assert not evaluate(model, X, Y, FOLDS, UNORDERED).failures
        else:
            assert_agrees(model, FOLDS, UNORDERED)


def test_our_bootstrap_asks_for_groups_when_routing_is_on():
    with sklearn.config_context(enable_metadata_routing=True):
        assert_agrees(GaussianNB(), Bootstrap(3), UNORDERED)


@pytest.mark.parametrize("model", NESTED)
def test_without_routing_the_error_says_how_to_turn_it_on(model):
    with pytest.raises(ValueError, match=r"set_config\(enable_metadata_routing=True\)"):
        evaluate(model, X, Y, FOLDS, UNORDERED)


def test_an_inner_bootstrap_that_groups_cannot_reach_is_reported():
    with pytest.warns(UserWarning, match="enable_metadata_routing"):
        evaluate(make_pipeline(search(Bootstrap(2))), X, Y, FOLDS, UNORDERED)


def test_a_widget_keeps_the_configuration_that_it_was_made_in():
    with sklearn.config_context(enable_metadata_routing=True):
        state = bw.ResamplingState(NESTED[1], X, Y, groups=UNORDERED, cv=2)
    state.cv = 3
    assert not state.result.failures


@pytest.mark.parametrize(
    "data", [load_iris(return_X_y=True), make_blobs(80, centers=4, random_state=0)]
)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda svm: svm,
        lambda svm: make_pipeline(StandardScaler(), search(2, svm)),
        lambda svm: RFE(svm, n_features_to_select=2),
    ],
)
def test_columns_for_pairs_of_classes_are_not_taken_for_classes(data, wrap):
    (rows, y), cv = data, splitters.StratifiedKFold(2)
    pairs, classes = (wrap(SVC(kernel="linear", decision_function_shape=s)) for s in ("ovo", "ovr"))
    expected = splitters.cross_val_score(
        classes,
        rows,
        y,
        cv=cv,
        scoring=lambda m, rows, y: roc_auc_score(y == 2, m.decision_function(rows)[:, 2]),
    )
    assert evaluate(pairs, rows, y, cv, pos_label=2).per_split("roc_auc") == exactly(expected)


def test_a_fitted_model_of_pairs_is_left_as_it_is():
    rows, y = load_iris(return_X_y=True)
    svm = SVC(decision_function_shape="ovo").fit(rows[:, 2:], y)
    assert bw.BoundaryExplorer(svm, rows[:, 2:], y, pos_label=2).state.sweep.roc_auc > 0.98
    assert svm.decision_function_shape == "ovo"


class RefusesSeenRows(ClassifierMixin, BaseEstimator):
    def __init__(self, C=1):
        self.C = C

    def fit(self, rows, y):
        self.classes_, self.seen_ = np.unique(y), set(rows[:, 0])
        return self

    def predict(self, rows):
        return np.zeros(len(rows), dtype=int)

    def score(self, rows, y):
        assert not self.seen_ & set(rows[:, 0])
        return 1.0


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("inner", [None, 3, splitters.KFold(2, shuffle=True), FOLDS, Bootstrap(2)])
def test_a_search_in_a_bootstrap_never_tests_on_a_copy_of_a_training_row(inner):
    model = search(inner, RefusesSeenRows())
    groups = UNORDERED if inner is FOLDS else None
    assert not evaluate(model, X, Y, Bootstrap(3), groups).failures
    assert not evaluate(
        make_pipeline(StandardScaler(), search(3, RefusesSeenRows())), X, Y, Bootstrap(2)
    ).failures


def test_a_search_in_a_bootstrap_does_not_choose_the_memoriser():
    noise = np.random.default_rng(0).normal(size=(150, 3)), np.arange(150) % 5 == 0
    model = splitters.GridSearchCV(
        KNeighborsClassifier(), {"n_neighbors": [1, 25]}, cv=splitters.KFold(3, shuffle=True)
    )
    assert evaluate(model, *noise, Bootstrap(5)).mean(training=True) > 0.1
    assert not evaluate(LassoCV(cv=2), X, X[:, 0] + Y, Bootstrap(2)).failures


@pytest.mark.parametrize("model", [RidgeCV(), CalibratedClassifierCV(search(2), cv=2)])
def test_inner_splits_out_of_reach_are_reported(model):
    with pytest.warns(UserWarning, match="(RidgeCV|GridSearchCV) splits .* copies of one row"):
        evaluate(model, X, Y, Bootstrap(2))


@pytest.mark.parametrize(
    ("model", "cv"),
    [
        (CalibratedClassifierCV(GaussianNB(), cv=splitters.KFold(2, shuffle=True)), 2),
        (
            splitters.GridSearchCV(
                Pipeline([("last", GaussianNB())]), {"last": [ExtraTreeClassifier()]}, cv=2
            ),
            2,
        ),
        (GaussianNB(), splitters.ShuffleSplit(2)),
    ],
)
def test_whatever_has_no_seed_gets_one_and_is_itself_unchanged(model, cv):
    before = repr((model, cv))
    first, again, other = (
        evaluate(model, X, Y, cv, random_state=seed).predictions.scores.popitem()[1].tolist()
        for seed in (0, 0, 1)
    )
    assert first == again != other
    assert repr((model, cv)) == before


def test_a_frozen_estimator_is_not_seeded():
    tree = ExtraTreeClassifier().fit(X, Y)
    assert evaluate(FrozenEstimator(tree), X, Y).mean() == 0
    assert tree.random_state is None


def test_a_precomputed_kernel_must_be_square():
    kernel = X @ X.T
    assert_agrees(SVC(kernel="precomputed"), splitters.KFold(3), rows=kernel)
    with pytest.raises(ValueError, match=r"60 by 60.*\(60, 65\)"):
        evaluate(SVC(kernel="precomputed"), np.hstack([kernel, X]), Y)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_joblibs_backends_give_the_serial_results(backend):
    with joblib.parallel_config(backend=backend):
        result = evaluate(GaussianNB(), X, Y, cv=11, n_jobs=2)
    assert result.to_frame().equals(evaluate(GaussianNB(), X, Y, cv=11).to_frame())


@pytest.mark.parametrize("groups", [None, np.arange(60) // 20 * 2 + Y])
def test_pooling_splits_of_one_class_is_explained(groups):
    result = evaluate(DummyClassifier(), X, Y, "loo", groups)
    with pytest.warns(UserWarning, match="an AUC of 0, not 0.5"):
        assert result.pooled("roc_auc") == 0
    with pytest.warns(UserWarning, match="an AUC of 0, not 0.5"):
        _ = result.predictions
    with pytest.warns(UserWarning, match="undefined in|too few"):
        evaluate(DummyClassifier(), X, Y, "loo", groups, measure="roc_auc")


def test_one_class_against_the_rest_is_named():
    rows, y = load_iris(return_X_y=True)
    assert "2 against the rest" in repr(evaluate(GaussianNB(), rows, y, pos_label=2))
    assert "against" not in repr(evaluate(GaussianNB(), rows, y))


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
def test_polars_and_pyarrow_tables(library):
    module = pytest.importorskip(library)
    make = module.DataFrame if library == "polars" else module.table
    labels, groups = np.where(Y, "ill", "well").tolist(), [f"p{g}" for g in UNORDERED]
    table = make({"a": X[:, 0], "b": X[:, 1], "y": labels, "group": groups})
    features = table.select(["a", "b"])
    for cv in (FOLDS, Bootstrap(2)):
        expected = evaluate(GaussianNB(), X[:, :2], labels, cv, groups, pos_label="ill")
        for y in (table["y"], table.select(["y"])):
            found = evaluate(GaussianNB(), features, y, cv, table["group"], pos_label="ill")
            assert found.to_frame("roc_auc").equals(expected.to_frame("roc_auc"))
    plane = bw.BoundaryExplorer(GaussianNB(), features, table["y"], pos_label="ill").state
    plain = bw.BoundaryExplorer(GaussianNB(), X[:, :2], labels, pos_label="ill").state
    assert plane.confusion == plain.confusion
