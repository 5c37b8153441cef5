import pytest

from tests.browser.screen import card, choose, expect, number, press, slider, type_in

pytestmark = pytest.mark.browser


def test_the_scheme_k_and_seed(notebook):
    widget = notebook.show("w = bw.CVVisualizer.example(); w")
    slider(widget, "Folds, K").press("ArrowRight")
    expect(widget).to_contain_text("over 6 splits")
    handle = slider(widget, "Folds, K").bounding_box()
    notebook.page.mouse.move(handle["x"] + 10, handle["y"] + 10)
    notebook.page.mouse.down()
    notebook.page.mouse.move(handle["x"] - 200, handle["y"] + 10, steps=8)
    notebook.page.mouse.up()
    expect(widget).to_contain_text("over 2 splits")
    type_in(widget.get_by_label("Seed"), "3")
    choose(widget, "Scheme", "Bootstrap")
    expect(widget).to_contain_text("over 200 splits")
    estimate, seed = notebook.value("[w.state.result.error_632, w.state.random_state]")
    expect(number(widget, ".632")).to_have_text(f"{estimate:.3f}")
    assert seed == 3


def test_clicking_stepping_and_playing_through_splits(notebook):
    widget = notebook.show("w = bw.CVVisualizer.example(); w")
    notebook.click(card(widget, "Which rows"), 0.5, 0.7)
    expect(widget).to_contain_text("Split 2 of 5")
    slider(widget, "Split").press("ArrowRight")
    expect(widget).to_contain_text("Split 3 of 5")
    choose(widget, "Curve", "Precision-recall")
    widget.locator(".widget-play button").first.click()
    expect(widget).to_contain_text("split 5, AP")
    assert notebook.value("w.state.split") == 5


def test_a_long_run_waits_and_can_be_stopped(notebook):
    widget = notebook.show(
        "from sklearn.ensemble import RandomForestClassifier\n"
        "p = datasets.load_promoters()\n"
        "X = datasets.one_hot(p.sequences)\n"
        "w = bw.CVVisualizer(RandomForestClassifier(200), X, p.labels, cv='loo'); w"
    )
    expect(widget).to_contain_text("1 of 106 fits done")
    press(widget, "Run")
    expect(widget).not_to_contain_text("1 of 106 fits done")
    press(widget, "Stop")
    expect(widget.get_by_role("button", name="Run")).to_be_visible()
    done, running = notebook.value("[w.state.n_done, w.state.running]")
    assert 1 < done < 106
    assert not running
    choose(widget, "Scheme", "Holdout")
    expect(widget).to_contain_text("over 1 split")
