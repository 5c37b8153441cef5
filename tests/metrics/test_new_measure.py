"""A measure is one edit: add three to a copy of the package, and find them working everywhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import benchwidgets

DEFINITIONS = """_ALL = (
    Measure("jaccard", "Jaccard index", "TP / (TP + FP + FN)", "there are only true negatives",
            ("tp",), ("tp", "fp", "fn"),
            _compute=lambda tp, fp, fn, tn: divide(tp, tp + fp + fn)),
    Measure("gini", "Gini coefficient", "2 × AUC − 1", _ONE_CLASS, (), (),
            range=(-1, 1), needs="scores", _compute=lambda steps: 2 * areas.roc_auc(steps) - 1),
    Measure("mean_error", "Mean absolute error", "the mean gap to the outcome", "", (), (),
            better="lower", needs="probabilities", _compute=lambda r:
            (r.positives @ (1 - r.values) + r.negatives @ r.values) / r.rows.sum()),
"""

USES = """
import json
import numpy as np
from pytest import approx
from sklearn import datasets, linear_model, metrics as sk, model_selection
import benchwidgets as bw
from tests.support import control, text

def theirs(y, p):
    return {
        "jaccard": sk.jaccard_score(y, p > 0.5),
        "gini": 2 * sk.roc_auc_score(y, p) - 1,
        "mean_error": sk.mean_absolute_error(y, p),
    }

X, y = datasets.make_classification(200, flip_y=0.2, random_state=0)
model, cv = linear_model.LogisticRegression(), model_selection.KFold(3)
p = model_selection.cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]
folds = [theirs(y[test], p[test]) for _, test in cv.split(X)]
result, widget = bw.resampling.evaluate(model, X, y, cv), bw.ConfusionWidget(y, p, show="formulas")
bw.report(bw.Predictions.from_scores(y, p)).save("report.json")
with open("report.json", encoding="utf-8") as file:
    reported = json.load(file)["models"]["model"]
reported |= reported["calibration"]
for key, value in theirs(y, p).items():
    for found in (bw.metrics.bootstrap_interval(y, p, key, 0.5), widget.state.interval(key)):
        assert found.low < value < found.high and found.estimate == approx(value), key
    assert result.mean(key) == approx(np.mean([fold[key] for fold in folds])), key
    assert reported[key] == approx(value), key
    assert key not in widget.to_frame().columns and key not in result.to_frame().columns, key
assert widget.state.confusion.jaccard == approx(reported["jaccard"])
control(widget, "Measure").value = "jaccard"
assert "Jaccard index" in text(widget) and f"{reported['jaccard']:.3f}" in text(widget)
"""


def test_a_new_definition_works_in_intervals_resampling_readouts_and_the_report(tmp_path):
    package = Path(benchwidgets.__file__).parent
    measures = shutil.copytree(package, tmp_path / "benchwidgets") / "metrics" / "measures.py"
    source = measures.read_text(encoding="utf-8")
    measures.write_text(source.replace("_ALL = (\n", DEFINITIONS), encoding="utf-8")
    path = os.pathsep.join(map(str, [tmp_path, Path(__file__).parents[2]]))
    run = subprocess.run(
        [sys.executable, "-c", USES],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
