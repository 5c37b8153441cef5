import pytest

from tests.browser.screen import card, expect, number, press, slider

pytestmark = pytest.mark.browser


def test_a_what_if_breaks_calibration_and_not_the_auc(notebook):
    widget = notebook.show("w = bw.CalibrationExplorer.example(); w")
    auc, slope = (number(widget, label).inner_text() for label in ("AUC", "Calibration slope"))
    slider(widget, "Stretch").press("End")
    slider(widget, "Shift").press("ArrowLeft")
    expect(widget).to_contain_text("stretched ×5, then shifted by −0.1")
    expect(number(widget, "Calibration slope")).to_have_text(f"{float(slope) / 5:.3f}")
    expect(number(widget, "AUC")).to_have_text(auc)
    press(widget, "Reset")
    expect(number(widget, "Calibration slope")).to_have_text(slope)
    press(widget, "At the threshold")
    expect(widget).to_contain_text("near 50%")
    notebook.settle()
    notebook.drag(card(widget, "Calibration"), (0.5, 0.4), (0.8, 0.4))
    notebook.settle()
    assert notebook.value("w.state.threshold") == pytest.approx(0.8, abs=0.01)


def test_dragging_the_exchange_rate(notebook):
    widget = notebook.show("w = bw.DecisionCurveExplorer.example(); w")
    notebook.drag(card(widget, "Decision curve"), (0.1, 0.6), (0.24, 0.6))
    expect(widget).to_contain_text("At 24%")
    slider(widget, "Threshold").press("ArrowRight")
    expect(widget).to_contain_text("At 25%, one missed case weighs as much as three false alarms")
    notebook.settle()
    benefit = notebook.value("w.state.confusion.net_benefit(0.25)")
    expect(number(widget, "Net benefit")).to_have_text(f"{benefit:.3f}")
