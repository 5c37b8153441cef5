"""Input that is unusual but real: other libraries' tables, extreme numbers, named columns."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics as sk

import benchwidgets as bw
from benchwidgets import metrics
from benchwidgets.state.notices import notices
from tests.support import exactly, tied_sample

TABLES = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]
FIRST, SECOND = [0.8, 0.1, 0.7], [0.2, 0.9, 0.3]
LOSS = sk.log_loss([0, 1, 0], SECOND)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("classes", "headers"),
    [
        (["cat", "dog"], ["cat", "dog"]),
        (["cat", "dog"], [".pred_cat", ".pred_dog"]),
        (["cat", "dog"], ["P(cat)", "P(dog)"]),
        (["cat", "dog"], ["probCat", "probDog"]),
        (["cat", "not cat"], ["cat_prob", "not_cat_prob"]),
        (["T cell", "B cell"], ["p.T.cell", "p.B.cell"]),
        (["CD4+", "CD4-"], ["p CD4+", "p CD4-"]),
        (["p", "n"], ["p_p", "p_n"]),
        ([0, 1], ["p0", "p1"]),
        ([-1.0, 1.0], ["class_-1", "class_1"]),
    ],
)
def test_columns_are_matched_by_name_in_any_order(table, classes, headers):
    y = [classes[0], classes[1], classes[0]]
    frame = table({headers[1]: SECOND, headers[0]: FIRST})
    for listed in (classes, classes[::-1]):
        assert metrics.cross_entropy(y, frame, classes=listed) == exactly(LOSS)


def test_plainly_named_columns_need_no_list_of_classes():
    frame = pd.DataFrame({".pred_dog": SECOND, ".pred_cat": FIRST})
    assert metrics.cross_entropy(["cat", "dog", "cat"], frame) == exactly(LOSS)


@pytest.mark.parametrize(
    ("classes", "frame"),
    [
        (["cat", "dog"], pd.DataFrame({"first": FIRST, "second": SECOND})),
        (["cat", "dog"], pd.DataFrame({"p_cat": FIRST, "p_other": SECOND})),
        ([0, 1], pd.DataFrame({"V1": FIRST, "V2": SECOND})),
        ([1, 0], pd.DataFrame(np.c_[FIRST, SECOND])),
        ([1, 0], pl.DataFrame(np.c_[FIRST, SECOND])),
    ],
)
def test_names_that_say_nothing_else_go_by_position(classes, frame):
    y = [classes[0], classes[1], classes[0]]
    assert metrics.cross_entropy(y, frame, classes=classes) == exactly(LOSS)


@pytest.mark.parametrize("headers", [[".pred_dog", ".pred_bird"], ["dog %", "P(cat)"]])
def test_names_that_contradict_the_classes_are_refused(headers):
    frame = pd.DataFrame(np.c_[SECOND, FIRST], columns=headers)
    with pytest.raises(ValueError, match="only partly match"):
        metrics.cross_entropy(["cat", "dog", "cat"], frame, classes=["cat", "dog"])


@pytest.mark.parametrize("table", TABLES)
def test_any_librarys_table_gives_labels_models_and_groups(table):
    data = table({"y": ["no", "yes", "no"], "site": [7, 7, 8]})
    p = metrics.Predictions.from_scores(
        data["y"], table({"a": FIRST, "b": SECOND}), pos_label="yes", groups=data["site"]
    )
    assert {name: s.tolist() for name, s in p.scores.items()} == {"a": FIRST, "b": SECOND}
    assert (p.y_true.tolist(), p.groups.tolist()) == ([False, True, False], [7, 7, 8])
    assert metrics.roc_auc(table({"y": [0, 1, 0]}), table({"b": SECOND})) == 1
    assert metrics.cross_entropy(table({"y": [0, 1, 0]}), table({"b": SECOND})) == exactly(LOSS)


def test_a_lazy_table_is_told_to_collect():
    with pytest.raises(TypeError, match=r"LazyFrame.*collect"):
        metrics.Predictions.from_scores([0, 1, 0], pl.LazyFrame({"a": FIRST}))


@pytest.mark.parametrize(
    "labels",
    [
        pa.chunked_array([pa.array(["a", "b"]), pa.array([None, "a"])]).dictionary_encode(),
        pa.table({"y": pa.array(["a", "b", None, "a"]).dictionary_encode()}),
        pa.array([True, False, None, True]),
        *(pl.Series(["a", "b", None, "a"], dtype=t) for t in (pl.String, pl.Categorical)),
        pl.Series(["a", "b", None, "a"], dtype=pl.Enum(["a", "b"])),
        pl.Series([0, 1, None, 1]),
        np.ma.array(list("abba"), mask=[0, 0, 1, 0]),
        np.ma.array([[0], [1], [1], [0]], mask=[0, 0, 1, 0]),
        np.array(["2020", "2021", "NaT", "2020"], dtype="datetime64"),
    ],
    ids=lambda labels: type(labels).__name__,
)
def test_every_kind_of_null_is_a_missing_value(labels):
    with pytest.raises(ValueError, match="missing value at row 2"):
        metrics.ClassMatrix.from_labels(labels, labels)


def test_a_masked_probability_is_missing():
    table = np.ma.array(np.c_[FIRST, SECOND], mask=[[0, 0], [0, 1], [0, 0]])
    with pytest.raises(ValueError, match=r"Column 1 .* missing value at row 1"):
        metrics.cross_entropy([0, 1, 0], table)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([0.5, 2**60, 2**60 + 1], "too large to keep exactly at row 2"),
        ([0.5, 1, 10**400], "too large for a float"),
        ([Decimal(s) for s in ("0.5", "1e-400", "1e-500")], "1E-500 at row 2.*tie with 1E-400"),
        ([0, Fraction(1), 1 + Fraction(1, 10**30)], "order would be lost"),
        (pa.array([Decimal(0), Decimal(1), Decimal("1.00000000000000000001")]), "order would be"),
    ],
)
def test_distinct_scores_never_tie_silently(scores, message):
    with pytest.raises(ValueError, match=message):
        metrics.roc_auc([0, 0, 1], scores)


@pytest.mark.skipif(np.finfo(np.longdouble).nmant <= 52, reason="long doubles are doubles here")
def test_long_doubles_are_taken_unless_they_would_tie():
    assert metrics.roc_auc([0, 0, 1], np.arange(3, dtype=np.longdouble) / 3) == 1
    with pytest.raises(ValueError, match="order would be lost"):
        metrics.roc_auc([0, 0, 1], np.array(["0.5", "1e-400", "1e-500"], np.longdouble))


@pytest.mark.parametrize("size", [1e-300, 1e-200, 1e200, 1e300])
def test_only_the_ratios_of_weights_matter(size):
    y, scores = tied_sample(3, least=5)
    weights = 1.0 + np.arange(len(y)) % 3

    def everything(sweep):
        counts = sweep.at(np.median(scores))
        return [
            *(sweep.roc_auc, sweep.average_precision, sweep.pr_auc_integral),
            *(sweep.partial_auc(0.3), sweep.at_prevalence(0.1).average_precision),
            *(sweep.best_threshold(criterion) for criterion in ("youden", "f1", "cost")),
            *(measure(counts) for measure in metrics.MEASURES.values()),
            *(np.trapezoid(sweep.roc_hull.tpr, sweep.roc_hull.fpr), counts.fbeta(2)),
        ]

    extreme = metrics.sweep(y, scores, sample_weight=size * weights)
    assert extreme.roc_auc == exactly(sk.roc_auc_score(y, scores, sample_weight=weights))
    assert extreme.n_positive / size == exactly(weights[y].sum())
    assert everything(extreme) == exactly(everything(metrics.sweep(y, scores, None, weights)))


def test_sums_do_not_rely_on_the_platforms_integers(monkeypatch):
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < 0.5
    scores = rng.normal(y)
    auc, hull = sk.roc_auc_score(y, scores), metrics.sweep(y, scores).roc_hull
    for name in ("searchsorted", "flatnonzero", "bincount", "cumsum"):

        def narrow(*args, wide=getattr(np, name), **kwargs):  # noqa: B008
            result = wide(*args, **kwargs)
            return result.astype(np.int32) if result.dtype == np.int64 else result

        monkeypatch.setattr(np, name, narrow)
    sweep = metrics.sweep(y, scores)
    assert (sweep.roc_auc, sweep.partial_auc(1)) == exactly((auc, auc))
    assert metrics.auc_interval(y, scores).estimate == exactly(auc)
    assert sweep.roc_hull.fpr == exactly(hull.fpr)
    assert metrics.bootstrap_interval(y, scores, n_resamples=3).low == pytest.approx(auc, abs=0.01)


def test_one_hot_labels_are_told_to_take_the_argmax():
    with pytest.raises(ValueError, match=r"one-hot.*np.argmax\(y_true, axis=1\)"):
        metrics.cross_entropy(np.eye(3), np.eye(3))
    with pytest.raises(ValueError, match="one column at a time"):
        metrics.roc_auc([[1, 1], [0, 1]], [0.2, 0.7])


def test_widgets_say_that_padding_counts_as_negative():
    def said(y, positive=1):
        p = metrics.Predictions.from_scores(y, [0.1, 0.9, 0.2, 0.8], pos_label=positive)
        return " ".join(notices(bw.ThresholdState(p)))

    assert "-100, 0 all count as negative" in said([0, 1, -100, 1])
    assert "'[PAD]', 'cat' all" in said(["cat", "dog", "[PAD]", "dog"], "dog")
    assert not said([0, 1, 0, 1])
    assert not said(["cat", "dog", "bird", "dog"], "dog")
