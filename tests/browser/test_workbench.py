import json

import pytest
from sklearn.metrics import roc_auc_score

from tests.browser.screen import choose, expect, press, type_in
from tools.browser import Tab

pytestmark = pytest.mark.browser

TABLE = "Résultats\nid;état;$5 or $10\n1;malade;0,9\n2;malade;0,3\n3;sain;0,4\n4;sain;0,1\n"


def downloaded(notebook, widget, label, folder):
    with notebook.page.expect_download() as started:
        widget.get_by_role("link", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_file_is_uploaded_and_its_report_downloaded(notebook, browser, tmp_path):
    (tmp_path / "étude.csv").write_text(TABLE, encoding="cp1252")
    widget = notebook.show("w = bw.Workbench(); w")
    for _ in range(2):  # the same file can be sent twice
        with notebook.page.expect_file_chooser() as chooser:
            widget.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(tmp_path / "étude.csv")
        expect(widget.locator(".bw-notice").first).to_contain_text("'malade', 'sain'")
        choose(widget, "Positive class", "malade")
        expect(widget.locator(".bqplot")).to_have_count(4)
        notebook.settle()
    expect(widget.get_by_role("button", name="$5 or $10")).to_be_visible()
    type_in(widget.locator(".bw-rule input"), "0.2")
    press(widget, "Make the report")

    found = json.loads(downloaded(notebook, widget, "Download as JSON", tmp_path).read_text())
    model = found["models"]["$5 or $10"]
    assert model["roc_auc"] == roc_auc_score([1, 1, 0, 0], [0.9, 0.3, 0.4, 0.1])
    assert (model["threshold"], model["tp"], model["fp"]) == (0.2, 2, 1)

    page = downloaded(notebook, widget, "Download the report", tmp_path)
    assert page.name == "étude-report.html"
    tab = Tab(browser)
    tab.page.goto(page.as_uri())
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Model evaluation: étude.csv")
    assert tab.page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 4
    assert tab.errors == []
    tab.page.close()

    type_in(widget.locator(".bw-rule input"), "0.5")
    expect(widget.get_by_role("link")).to_have_count(0)
    notebook.execute("w.close()")


def test_a_typed_path_is_opened(notebook):
    (notebook.server.folder / "typed.csv").write_text("y,s\n1,0.9\n0,0.2\n")
    widget = notebook.show("w = bw.Workbench(); w")
    field = widget.get_by_label("or type a path")
    type_in(field, "absent.csv")
    expect(widget.locator(".bw-failure")).to_contain_text("There is no file 'absent.csv'")
    field.clear()
    field.press_sequentially("typed.csv\n")
    expect(widget.get_by_text("typed.csv: 2 rows")).to_be_visible()
    expect(widget.locator(".bw-failure")).to_have_count(0)
    notebook.settle()
    notebook.execute("w.close()")
