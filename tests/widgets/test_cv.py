import asyncio
import io

import numpy as np
import PIL.Image
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix, roc_curve
from sklearn.model_selection import KFold, cross_val_score

import benchwidgets as bw
from benchwidgets.panels.cv.diagram import _ROLES, SplitDiagram
from benchwidgets.panels.cv.one_split import SplitCurves
from benchwidgets.panels.cv.values import SplitValues
from benchwidgets.panels.threshold.matrix import MatrixPlot
from benchwidgets.resampling import Scheme, run
from benchwidgets.resampling.schemes import NAMES
from benchwidgets.state import resampling
from tests.resampling.test_evaluate import GROUPS, FailsWithoutRowZero, X, Y
from tests.support import click, control, failure, numbers, panel, table, text


@pytest.fixture
def fits(monkeypatch):
    made, fit_split = [], run.fit_split
    monkeypatch.setattr(run, "fit_split", lambda *a: made.append(a) or fit_split(*a))
    return made


@pytest.fixture
def every_run_is_long(monkeypatch):
    monkeypatch.setattr(resampling, "_SECONDS_UNASKED", 0)
    monkeypatch.setattr(resampling, "_SECONDS_A_SLICE", 0)


def roles(widget):
    image = panel(widget, SplitDiagram)._bands.image.value
    pixels = np.asarray(PIL.Image.open(io.BytesIO(image)))
    return (pixels[:, :, None] == _ROLES).all(axis=3).argmax(axis=2)


@pytest.mark.parametrize("scheme", NAMES)
@pytest.mark.parametrize(
    ("model", "y", "scoring"),
    [
        (LogisticRegression(), Y, "accuracy"),
        (LogisticRegression(), np.array(list("abc") * 20), "accuracy"),
        (Ridge(), X[:, 0] ** 2, "neg_mean_squared_error"),
    ],
)
def test_each_scheme_shows_scikit_learns_mean(scheme, model, y, scoring):
    widget = bw.CVVisualizer(model, X, y, show=["split", "options", "training"])
    control(widget, "Scheme").value = scheme
    if scheme == "bootstrap":
        widget.state.cv = Scheme(scheme, n_repeats=10)
    scores = cross_val_score(model, X, y, cv=widget.state.splits, scoring=scoring)
    errors = (scoring == "accuracy") - scores
    assert not failure(widget)
    assert float(numbers(widget)["Mean of splits"]) == pytest.approx(errors.mean(), rel=0.006)
    plot = panel(widget, SplitValues)
    assert plot.x.from_unit(plot._tests[0].x) == pytest.approx(errors, abs=1e-5 * errors.max())


def test_the_diagram_shows_out_of_bag_rows_and_repeats():
    widget = bw.CVVisualizer(Ridge(), X, Y, cv=Scheme("bootstrap", n_repeats=3))
    for band, (train, _) in zip(roles(widget)[6::12, 6::12], widget.state.splits, strict=True):
        drawn = np.bincount(train, minlength=60)
        assert band.tolist() == np.where(drawn, drawn.clip(max=2), 3).tolist()


@pytest.mark.parametrize(("n", "cv"), [(100_000, 5), (1000, "loo")])
def test_large_diagrams_stay_small_and_show_test_rows_in_every_band(n, cv, every_run_is_long):
    widget = bw.CVVisualizer(DummyClassifier(), np.zeros((n, 1)), np.arange(n) % 2, cv=cv)
    bands = roles(widget)
    assert len(panel(widget, SplitDiagram)._bands.image.value) < 10_000
    assert (bands[bands.any(axis=1)] == 3).any(axis=1).all()


def test_controls_change_k_the_seed_and_the_options():
    widget = bw.CVVisualizer(LogisticRegression(), X, Y, groups=GROUPS, show="options")
    control(widget, "Folds, K").value += 1
    control(widget, "Seed").value = 7
    control(widget, "Stratify").value = False
    control(widget, "Keep groups together").value = False
    control(widget, "Repeats").value += 1
    expected = Scheme(n_folds=6, n_repeats=2, stratify=False, keep_groups=False)
    assert (widget.state.cv, widget.state.random_state) == (expected, 7)
    assert len(widget.to_frame()) == 12
    assert "lie on both sides" in text(widget)


def test_looking_never_refits(fits):
    models = {"linear": LogisticRegression(), "dummy": DummyClassifier()}
    widget = bw.CVVisualizer(models, X, Y, show="compare")
    assert len(fits) == 10
    control(widget, "Measure").value = "roc_auc"
    click(panel(widget, SplitDiagram), 0.5, 0.5)
    train, test = widget.state.splits[2]
    model = LogisticRegression().fit(X[train], Y[train])
    tn, fp, fn, tp = confusion_matrix(Y[test], model.predict(X[test])).ravel()
    assert list(panel(widget, MatrixPlot)._numbers.text[:4]) == [str(n) for n in (tp, fp, fn, tn)]
    control(widget, "Model").value = "dummy"
    assert table(widget, "ROC-AUC")[1]["Mean of splits"] == "0.500"
    assert list(bw.ROCExplorer.from_predictions(widget.state.predictions).state.models) == [*models]
    assert len(fits) == 10


def test_one_class_against_the_rest_is_said_wherever_it_is_measured():
    y = np.array(list("abc") * 20)
    models = {"linear": LogisticRegression(), "dummy": DummyClassifier()}
    widget = bw.CVVisualizer(models, X, y, pos_label="b", show=["split", "compare"])
    assert text(widget).count("b against the rest") == 4
    assert "b against the rest" in text(bw.BoundaryExplorer(models, X[:, :2], y, pos_label="b"))
    assert "against the rest" not in text(bw.CVVisualizer(models, X, y))


def test_the_mean_curves_have_the_mean_areas():
    widget = bw.CVVisualizer(LogisticRegression(), X, Y, show="split")
    train, test = widget.state.splits[0]
    scores = LogisticRegression().fit(X[train], Y[train]).decision_function(X[test])
    plot = panel(widget, SplitCurves)
    assert set(plot._selected.y.round(4)) <= set(roc_curve(Y[test], scores)[1].astype("f").round(4))
    for curve, area in (("roc", "roc_auc"), ("pr", "average_precision")):
        control(widget, "Curve").value = curve
        mean = widget.state.result.mean(area)
        assert np.trapezoid(plot._mean.y, plot._mean.x) == pytest.approx(mean, abs=0.002)


def test_a_long_run_waits_shows_progress_stops_and_resumes(fits, every_run_is_long):
    async def use():
        widget = bw.CVVisualizer(LogisticRegression(), X, Y, cv="loo", show="split")
        timed = len(fits)
        assert f"{timed} of 60 fits done" in text(widget)
        control(widget, "Run").click()
        while len(fits) < 10:
            await asyncio.sleep(0.005)
        control(widget, "Stop").click()
        stopped_at = len(fits)
        await asyncio.sleep(0.05)
        assert len(fits) == stopped_at < 60
        assert f"{stopped_at} of 60 fits done" in text(widget)
        control(widget, "Run").click()
        while widget.state.running:
            await asyncio.sleep(0.005)
        return widget

    widget = asyncio.run(use())
    assert len(fits) == 60
    assert "Mean of splits" in numbers(widget)


def test_an_interrupt_leaves_the_widget_working(monkeypatch, every_run_is_long):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    widget = bw.CVVisualizer(LogisticRegression(), X, Y)
    with monkeypatch.context() as patch:
        patch.setattr(run, "fit_split", interrupt)
        with pytest.raises(KeyboardInterrupt):
            widget.state.start()
    control(widget, "Run").click()
    assert widget.state.finished
    assert "Mean of splits" in numbers(widget)


def test_trouble_is_explained_in_the_widget(fits):
    rare = bw.CVVisualizer(LogisticRegression(), X[:10], [0] * 8 + [1] * 2, cv=4, measure="roc_auc")
    assert "largest K that works is 2" in text(rare)
    assert not fits
    loo = bw.CVVisualizer(DummyClassifier(), X, Y, cv="loo", measure="roc_auc")
    assert (numbers(loo)["Mean of splits"], numbers(loo)["Pooled"]) == ("undefined", "0.000")
    assert "an AUC of 0, not 0.5" in text(loo)
    failing = bw.CVVisualizer(FailsWithoutRowZero(), X, Y, cv=KFold(3), show="split")
    assert "failed in split 1 of 3. RuntimeError: row zero is missing" in text(failing)
    with pytest.raises(ValueError, match="at most 60"):
        failing.state.cv = 100
    assert len(failing.state.splits) == 3
