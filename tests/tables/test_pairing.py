"""Several models' rows are paired by identifier, from a long table or from a file each."""

import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest

import benchwidgets as bw
from benchwidgets.tables.reading import read
from benchwidgets.tables.request import Request

CASES = Path(__file__).with_name("cases")
LONG = pd.read_csv(CASES / "long.csv")
WIDE = LONG.pivot(index="sample", columns="method", values="score")
FOREST, LINEAR = (pd.read_csv(CASES / f"{name}.csv") for name in ("forest", "linear"))


def assert_paired(found):
    pd.testing.assert_frame_equal(
        pd.DataFrame(found.scores, index=list(found.index)),
        WIDE,
        check_names=False,
        check_like=True,
    )
    assert found.y_true.tolist() == (FOREST.set_index("sample").truth[found.index] == 1).tolist()


def test_a_long_table_and_a_file_each_are_the_wide_table(tmp_path):
    paths = [CASES / "forest.csv", CASES / "linear.csv"]
    assert_paired(bw.read_predictions(paths))
    assert_paired(bw.read_predictions(CASES / "long.csv", model="method"))
    assert_paired(bw.read_predictions(LONG.sample(frac=1, random_state=0), model="method"))
    assert_paired(pickle.loads(pickle.dumps(bw.read_predictions(paths))))
    for path in paths:
        (tmp_path / path.stem).mkdir()
        shutil.copy(path, tmp_path / path.stem / "predictions.csv")
    assert_paired(bw.read_predictions(sorted(tmp_path.glob("*/predictions.csv"))))


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame.rename(columns={"sample": "image"}),
        lambda frame: frame.set_index("sample"),
        lambda frame: frame.assign(id=range(60)).rename(columns={"id": "Unnamed: 0"}),
        lambda frame: frame.assign(id=range(60))[["id", "sample", "truth", "score"]],
    ],
)
def test_an_identifier_is_found_under_any_name_and_wins_over_a_row_number(change):
    assert_paired(bw.read_predictions({"forest": change(FOREST), "linear": change(LINEAR)}))


def test_files_may_name_their_columns_and_classes_differently():
    other = LINEAR.set_axis(["id", "label", "prob"], axis=1).assign(label=LINEAR.truth == 1)
    assert_paired(bw.read_predictions({"forest": FOREST, "linear": other}))


def test_repeats_of_cross_validation_are_paired_within_each_repeat():
    frame = pd.read_csv(CASES / "repeated-folds.csv")
    both = pd.concat([frame.assign(wflow="a"), frame[::-1].assign(wflow="b")], ignore_index=True)
    found = bw.read_predictions(both, model="wflow")
    assert found.scores["a"].tolist() == found.scores["b"].tolist() == frame[".pred_yes"].tolist()
    assert 'group=".row"' in found.notices[0]


def test_missing_samples_are_named_and_left_out_only_on_request():
    tables = {"forest": FOREST, "linear": LINEAR[~LINEAR["sample"].isin(["S007", "S011"])]}
    with pytest.raises(ValueError, match="'linear' has no row where 'sample' is 'S007', 'S011'"):
        bw.read_predictions(tables)
    found = bw.read_predictions(tables, drop_missing=True)
    assert (len(found.y_true), found.n_dropped) == (58, 2)
    assert found.scores["linear"].tolist() == WIDE.linear[found.index].tolist()


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (LINEAR.assign(truth=LINEAR.truth ^ (LINEAR["sample"] == "S005")), "the truth.*'S005'"),
        (pd.concat([LINEAR, LINEAR[:1]]), "'S024' in more than one row"),
        (LINEAR.assign(sample=LINEAR["sample"] + "x"), "has no row where 'sample' is"),
        (LINEAR.drop(columns="sample"), "no column pairs the rows"),
        (LINEAR.drop(columns="sample")[1:].reset_index(drop=True), "'linear' has 59"),
    ],
)
def test_rows_that_cannot_be_paired_are_refused(other, message):
    with pytest.raises(ValueError, match=message):
        bw.read_predictions({"forest": FOREST, "linear": other})


def test_pairing_by_position_is_said():
    bare = FOREST.drop(columns="sample")
    assert "paired by position" in bw.read_predictions({"a": bare, "b": bare}).notices[0]
    with pytest.raises(ValueError, match="no names of their own"):
        bw.read_predictions([bare, bare])


def test_every_task_is_paired():
    for task, file in (("multiclass", "class-probabilities"), ("regression", "regression")):
        frame = pd.read_csv(CASES / f"{file}.csv").assign(id=[f"r{i}" for i in range(60)])
        found = read({"a": frame, "b": frame.iloc[::-1, ::-1]}, Request(task=task))
        assert found.outputs["a"] == pytest.approx(found.outputs["b"])
