import numpy as np
import pytest

import benchwidgets as bw
from benchwidgets.panels.lab.estimates import EstimatesPlot
from benchwidgets.panels.risk.model import ModelPlot
from benchwidgets.panels.risk.risks import RiskCurves
from tests.support import control, drag, numbers, panel, table, text


def test_the_labs_table_and_plot_summarise_its_frame():
    lab = bw.ResamplingLab(n_studies=50)
    control(lab, "Learner").value = "nearest_neighbor"
    control(lab, "Folds, K").value += 2
    frame = lab.to_frame()
    misses = (frame.estimate - frame.true_risk).groupby(frame.method, sort=False)
    rows = {row[""]: row for row in table(lab, "Against")}
    assert rows["7-fold"]["Spread"] == f"{misses.std()['7-fold']:.3f}"
    assert [row["Fits"] for row in rows.values()] == [
        "1",
        "1",
        "10",
        "7",
        "60",
        "200",
        "201",
        "201",
    ]
    plot = panel(lab, EstimatesPlot)
    assert plot.x.from_unit(plot._means.x) == pytest.approx(misses.mean(), abs=1e-6)
    control(lab, "Experiment").value = "genes"
    assert [row[""] for row in table(lab, "Against")] == ["Before the split", "Inside each fold"]


def test_the_bound_says_when_it_is_vacuous_or_does_not_apply():
    risk = bw.RiskExplorer(complexity=20)
    assert "vacuous" in text(risk)
    risk.state.n = 20
    assert numbers(risk)["Vapnik’s bound"] == "undefined"
    risk.state.n = 10_000
    assert "holds with probability 0.95" in text(risk)
    frame = risk.to_frame()
    assert (frame.expected_risk < frame.bound).all()


@pytest.mark.parametrize("experiment", ["complexity", "early_stopping"])
def test_the_hollow_dots_are_the_empirical_risk(experiment):
    risk = bw.RiskExplorer(experiment)
    drag(panel(risk, RiskCurves), 0.5, 0.5)
    hollow = [
        colour != dots.stroke for dots in panel(risk, ModelPlot)._dots for colour in dots.colors
    ]
    assert np.mean(hollow) == pytest.approx(risk.state.empirical_risk)
    assert (risk.state.complexity, risk.state.epoch) != (4, 3000)


def test_stopping_at_the_lowest_validation_error():
    risk = bw.RiskExplorer("early_stopping")
    control(risk, "Stop at the lowest validation error").click()
    assert numbers(risk)["Validation error"] == f"{risk.to_frame().validation_error.min():.3f}"


def test_the_default_network_shows_its_lesson_and_an_unlucky_one_says_so():
    risk = bw.RiskExplorer("early_stopping")
    run = risk.to_frame()
    assert (run.empirical_risk < run.expected_risk).all()
    assert run.expected_risk[run.validation_error.idxmin()] < run.expected_risk.iloc[-1] - 0.05
    assert "by chance" not in text(risk)
    unlucky = bw.RiskExplorer("early_stopping", epoch=50, random_state=2)
    assert unlucky.state.empirical_risk > unlucky.state.expected_risk
    assert "by chance are hard" in text(unlucky)


def test_a_seed_too_large_for_scikit_learn_is_refused():
    state = bw.ResamplingLab(n_studies=2).state
    with pytest.raises(ValueError, match="random_state must be below"):
        state.random_state = 2**32
