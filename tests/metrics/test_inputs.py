import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from benchwidgets import metrics

Y, S = [0, 0, 1, 1], [1, 4, 3, 8]


@pytest.mark.parametrize(
    "y",
    [
        Y,
        tuple(Y),
        [-1, -1, 1, 1],
        np.array(Y)[:, None],
        pd.DataFrame({"y": Y}),
        *(np.array(Y, dtype) for dtype in (bool, np.uint8, np.float32, object)),
        *(pd.Series(Y, dtype=dtype) for dtype in ("Int64", "boolean", "category", "Float64")),
    ],
)
def test_labels_of_any_usual_type(y):
    assert metrics.roc_auc(y, S) == 0.75


@pytest.mark.parametrize(
    "scores",
    [
        np.array(S)[:, None],
        [Decimal(s) for s in S],
        *(np.array(S, dtype) for dtype in (np.uint8, np.float16, np.float32, object)),
        *(pd.Series(S, dtype=dtype) for dtype in ("Int64", "Float32", "category")),
    ],
)
@pytest.mark.parametrize("lower", [False, True])
def test_scores_of_any_usual_type(scores, lower):
    assert metrics.sweep(Y, scores, lower_is_positive=lower).roc_auc == (0.25 if lower else 0.75)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_labels_need_a_pos_label(dtype):
    y, scores = pd.Series(["cancer", "cancer", "None", "None"], dtype=dtype), [0.9, 0.7, 0.4, 0.2]
    with pytest.raises(ValueError, match=r"'None', 'cancer'.*pos_label"):
        metrics.roc_auc(y, scores)
    assert metrics.roc_auc(y, scores, pos_label="cancer") == 1


@pytest.mark.parametrize(
    ("y", "scores", "options", "message"),
    [
        ([1, 1, 2, 2], S, {}, "labels 1, 2.*pos_label"),
        (Y, S, {"pos_label": "1"}, "pos_label='1' is not in y_true"),
        ([0.1, 0.4, 0.3, 0.8], Y, {}, "look like scores"),
        (Y, [0.1, np.nan, 0.6, 0.8], {}, "y_score has a missing value at row 1"),
        (Y, [0.1, None, pd.NA, 0.8], {}, r"row 1 .* and 1 more"),
        (Y, pd.Series([1, 2, None, 4], list("abcd"), "Int64"), {}, "row 2.*index 'c'"),
        (Y, np.ma.array(S, mask=[0, 0, 0, 1]), {}, "missing value at row 3"),
        (["a", "a", np.nan, "b"], S, {"pos_label": "a"}, "y_true has a missing value at row 2"),
        (Y, [0, 1, np.inf, 2], {}, "infinite at row 2"),
        (Y, [1, 2, "3", 4], {}, "must hold numbers, but has '3' at row 2"),
        (Y, 2**60 + np.arange(4), {}, "too large to keep exactly"),
        (pd.Series(Y), pd.Series(S, [3, 2, 1, 0]), {}, "different indexes"),
        (Y, S[:3], {}, "4 rows but y_score has 3"),
        ([], [], {}, "y_true is empty"),
        (Y, np.ones((4, 2)), {}, r"predict_proba.*\[:, 1\]"),
        (Y, {1, 2, 3, 4}, {}, "not set"),
        (Y, S, {"sample_weight": [1, -1, 1, 1]}, "negative at row 1"),
        (Y, S, {"sample_weight": [0] * 4}, "zero in every row"),
    ],
)
def test_bad_input_says_what_and_where(y, scores, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        metrics.sweep(y, scores, **options)


def test_predictions_are_copied_named_and_indexed():
    frame = pd.DataFrame({"a": [0.1, 0.9], "b": [2.0, 1.0]}, index=["p1", "p2"])
    predictions = metrics.Predictions.from_scores(["no", "yes"], frame, pos_label="yes")
    frame.iloc[0, 0] = 5
    assert {k: v.tolist() for k, v in predictions.scores.items()} == {"a": [0.1, 0.9], "b": [2, 1]}
    assert (predictions.positive, predictions.negative) == ("yes", "no")
    assert list(predictions.index) == ["p1", "p2"]
    with pytest.raises(ValueError, match=r"y_score\['b'\] has a missing value"):
        metrics.Predictions.from_scores([0, 1], {"a": [1, 2], "b": [1, None]})


def test_the_callers_scores_are_not_sorted_in_place():
    scores = np.array([3.0, 1.0, 2.0])
    metrics.sweep([1, 1, 1], scores)
    assert scores.tolist() == [3, 1, 2]


def test_metrics_loads_only_numpy():
    heavy = "{'pandas', 'scipy', 'sklearn', 'traitlets', 'ipywidgets', 'matplotlib'}"
    code = f"import sys, benchwidgets.metrics; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
