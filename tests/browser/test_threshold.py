import pytest

from tests.browser.screen import card, choose, expect, number, slider, type_in

pytestmark = pytest.mark.browser
TWELVE = "from_predictions(datasets.twelve_samples())"


@pytest.mark.parametrize(
    ("kind", "recall"),
    [("ROCExplorer", "True positive"), ("PRExplorer", "Recall"), ("ConfusionWidget", "Recall")],
)
def test_the_mouse_and_the_keyboard_move_the_threshold(notebook, kind, recall):
    widget = notebook.show(f"w = bw.{kind}.{TWELVE}; w")
    notebook.drag(card(widget, "Scores"), (0.5, 0.5), (0.775, 0.5))
    expect(number(widget, recall)).to_have_text("0.333")
    notebook.settle()
    assert notebook.value("w.state.threshold") == pytest.approx(0.8, abs=0.01)
    slider(widget, "Threshold").press("ArrowRight")
    expect(number(widget, recall)).to_have_text("0.167")
    assert notebook.value("w.state.threshold") == 0.9


def test_the_line_drags_from_anywhere_and_stays_on_the_plot(notebook):
    widget = notebook.show(f"w = bw.ROCExplorer.{TWELVE}; w")
    notebook.drag(card(widget, "Scores"), (0.5, 0.85), (1.6, 0.8))
    expect(number(widget, "True positive")).to_have_text("0.000")
    notebook.settle()
    notebook.drag(card(widget, "Scores"), (1, 0.5), (0.02, 0.5))
    expect(number(widget, "False positive")).to_have_text("1.000")


def test_dragging_and_clicking_along_the_curves(notebook):
    widget = notebook.show(f"w = bw.ThresholdDashboard.{TWELVE}; w")
    scores, roc, pr = (card(widget, title) for title in ("Scores", "ROC", "Precision"))
    box = roc.locator(".plotarea_background").bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)
    notebook.drag(roc, (1 / 6, 4 / 6), (0.5, 0.98))
    expect(scores).to_contain_text("TP 6")
    notebook.click(roc, 0.1, 0.3)
    expect(scores).to_contain_text("TP 2")
    notebook.drag(pr, (1 / 3, 1), (0.67, 0.8))
    expect(scores).to_contain_text("TP 4")
    assert notebook.value("w.state.confusion.fp") == 1


def test_linked_widgets_follow(notebook):
    notebook.show(
        "roc = bw.ROCExplorer.example()\n"
        "display(roc, bw.PRExplorer.from_state(roc.state))\n"
        "display(bw.ConfusionWidget.from_state(roc.state))"
    )
    roc, pr, confusion = notebook.page.locator(".bw").all()
    notebook.drag(card(roc, "Scores"), (0.5, 0.5), (0.7, 0.5))
    notebook.settle()
    threshold, recall = notebook.value("[roc.state.threshold, roc.state.confusion.recall]")
    assert threshold == pytest.approx(0.72, abs=0.01)
    for linked in (pr, confusion):
        expect(number(linked, "Recall")).to_have_text(f"{recall:.3f}")
    choose(pr, "Model", "All bases")
    expect(number(roc, "AUC")).to_have_text("0.993")
    notebook.execute("roc.state.threshold = 0.12345")
    notebook.settle()
    expect(confusion.locator(".bw-rule input")).to_have_value("0.12345")
    assert notebook.value("roc.state.threshold") == 0.12345


def test_editing_counts_switching_layout_and_a_refused_value(notebook):
    widget = notebook.show("w = bw.ConfusionWidget.from_counts(tp=4, fp=1, fn=2, tn=5); w")
    type_in(widget.get_by_label("FP"), "4")
    expect(number(widget, "Precision")).to_have_text("0.500")
    choose(widget, "Layout", "scikit-learn: TN first")
    type_in(widget.get_by_label("FP"), "-3")
    expect(widget.get_by_role("alert")).to_contain_text("zero or more")
    expect(widget.get_by_label("FP")).to_have_value("4")
    assert notebook.value("[w.matrix_layout, w.state.confusion.fp]") == ["sklearn", 4]


def test_names_stay_text(notebook):
    models = "{'<b>x</b>': [0.1, 0.9], '$5 or $10': [0.2, 0.3]}"
    widget = notebook.show(f"bw.ROCExplorer([0, 1], {models})")
    expect(card(widget, "ROC")).to_contain_text("<b>x</b>, AUC 1.000$5 or $10, AUC 1.000")


def test_the_end_key_reaches_the_end_of_a_longer_slider(notebook):
    widget = notebook.show("w = bw.ROCExplorer.example(); w")
    choose(widget, "Model", "Intron bases")
    expect(number(widget, "AUC")).to_have_text("0.931")
    slider(widget, "Threshold").press("End")
    expect(number(widget, "True positive rate")).to_have_text("0.000")
