"""The Workbench, driven through its controls."""

import base64
import io
import json
import re
from datetime import UTC, datetime

import pandas as pd
import pytest
from ipywidgets import ToggleButton
from sklearn.metrics import roc_auc_score

import benchwidgets as bw
from tests.support import control, exactly, failure, markup, open_models, text

FRAME = pd.DataFrame(
    {
        "id": [11, 12, 13, 14, 15, 16],
        "sex": ["f", "m", "m", "f", "f", "m"],
        "finding": ["ill", "ill", "ill", "well", "well", "well"],
        "<b>x</b>": [0.9, 0.6, 0.3, 0.4, 0.2, 0.1],
        "$5 or $10": [5, 1, 3, 4, 2, 2],
    }
)


def upload(bench, content, name="results.csv"):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    sent = (file | {"last_modified": datetime.now(UTC)},)
    control(bench, "Upload a file").set_trait("value", sent)


def toggle(bench, label):
    shown = (panel.widget for panel in bench._frame.shown())
    return next(w for w in shown if isinstance(w, ToggleButton) and w.description == label)


def reported(bench):
    found = re.search('href="data:application/json;base64,([^"]*)"', markup(bench))
    return found and json.loads(base64.b64decode(found[1]))


@pytest.fixture
def bench():
    return bw.Workbench(FRAME, label="finding", pos_label="ill")


def test_it_opens_with_its_limits_and_a_picture():
    bench = bw.Workbench()
    for warning in ("10 MB", "type its path", "Binder is no place for confidential data"):
        assert warning in text(bench)
    assert "image/png" in bench._repr_mimebundle_()
    with pytest.raises(ValueError, match="no data yet"):
        bench.to_frame()


def test_it_asks_for_each_choice_that_is_not_obvious():
    bench = bw.Workbench()
    upload(bench, FRAME.to_csv(sep=";", decimal=",").encode("utf-16"))
    assert "'sex', 'finding'" in bench.state.problem
    assert "under “True class”" in text(bench)
    assert "<b>x</b>" in text(bench)
    control(bench, "True class").value = "finding"
    assert bench.state.explorer is None
    assert "under “Positive class”" in text(bench)
    control(bench, "Positive class").value = "ill"
    assert "results.csv: 6 rows, of which 3 are 'ill'" in text(bench)
    assert not failure(bench)
    for name in ("<b>x</b>", "$5 or $10"):
        expected = roc_auc_score(FRAME.finding == "ill", FRAME[name])
        assert bench.state.explorer.sweep_of(name).roc_auc == exactly(expected)
    assert "<b>x" not in markup(bench)

    control(bench, "True class").value = "sex"
    assert (bench.state.explorer, control(bench, "Positive class").value) == (None, "")


def test_changing_the_models_keeps_what_was_explored(bench):
    bench.state.explorer.threshold, bench.state.explorer.prevalence = 0.35, 0.1
    toggle(bench, "Prevalence").value = True
    toggle(bench, "$5 or $10").value = False
    toggle(bench, "id").value = True
    control(bench, "Groups").value = "sex"
    explorer = bench.state.explorer
    assert explorer.models == ("id", "<b>x</b>")
    assert (explorer.model, explorer.threshold, explorer.prevalence) == ("<b>x</b>", 0.35, 0.1)
    assert explorer.predictions.groups.tolist() == FRAME.sex.tolist()
    assert toggle(bench, "Prevalence").value
    for name in explorer.models:
        toggle(bench, name).value = False
    assert "at least one under “Scores”" in text(bench)


def test_the_report_follows_the_explorers_and_never_goes_stale(bench):
    bench.state.explorer.threshold = 0.35
    control(bench, "Make the report").click()
    model = reported(bench)["models"]["<b>x</b>"]
    assert (model["threshold"], model["tp"], model["fp"]) == (0.35, 2, 1)
    bench.state.explorer.threshold = 0.25
    assert reported(bench) is None
    control(bench, "Lower scores mean positive").value = True
    control(bench, "Make the report").click()
    assert reported(bench)["models"]["<b>x</b>"]["roc_auc"] == exactly(1 / 9)


def test_missing_values_are_left_out_only_when_ticked():
    bench = bw.Workbench(io.StringIO("y,s\n1,0.9\n0,\n0,0.2\n"))
    assert "line 3, column 's'" in text(bench)
    control(bench, "Leave out rows with missing values").value = True
    assert "1 of 3 rows was left out" in text(bench)
    assert bench.state.explorer.observed.n == 2


def test_a_path_is_opened_and_bad_files_are_explained(bench, tmp_path):
    field, path = control(bench, "or type a path"), tmp_path / "my file.csv"
    path.write_text("y,s\n1,0.9\n0,0.2\n")
    field.value = str(path)[:-1]
    control(bench, "Open").click()
    assert failure(bench).startswith("There is no file")
    assert bench.state.explorer.positive == "ill"
    field.value = f'"{path}"'
    assert (failure(bench), bench.state.explorer.models) == ("", ("s",))
    upload(bench, b"%PDF-1.7", "paper.pdf")
    assert "paper.pdf is a PDF" in failure(bench)
    assert bench.state.explorer.models == ("s",)
    upload(bench, b"y,s\n1,0.9\n1,0.2\n")
    assert "one class only" in text(bench)


def test_a_sheet_can_be_chosen(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name in ("train", "test"):
            pd.DataFrame({"y": [1, 0], name: [0.7, 0.2]}).to_excel(book, sheet_name=name)
    bench = bw.Workbench(tmp_path / "book.xlsx")
    assert "under “Sheet”" in text(bench)
    for name in ("test", "train"):
        control(bench, "Sheet").value = name
        assert bench.state.explorer.models == (name,)


def test_a_wrong_column_in_code_raises(bench):
    with pytest.raises(ValueError, match="no column 'truth'"):
        bw.Workbench(FRAME, label="truth")
    with pytest.raises(ValueError, match="no column 'z'"):
        bench.state.scores = ["z"]


def test_replaced_explorers_are_freed():
    before = open_models()
    bench = bw.Workbench(FRAME, label="finding", pos_label="ill")
    first = bench.state.explorer
    bench.state.pos_label = "well"
    last = bench.state.explorer
    bench.close()
    first.model = last.model = "$5 or $10"
    bench.state.pos_label = "ill"
    assert open_models() <= before
