"""What is chosen, what is refused, and what is said about it."""

import io

import numpy as np
import pandas as pd
import pytest

import benchwidgets as bw


def read(lines, **options):
    return bw.read_predictions(io.StringIO(lines.replace("|", "\n")), **options)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (["1", "0", "1.0"], "1"),
        (["+1", "-1", "1"], "1"),
        (["TRUE", "FALSE", "true"], "TRUE"),
        (["Yes", " no", "yes "], "Yes"),
    ],
)
def test_the_positive_class_is_assumed_only_for_codes(labels, positive):
    found = read("y,s|" + "|".join(f"{label},0.{i}" for i, label in enumerate(labels)))
    assert (found.y_true.tolist(), found.positive) == ([True, False, True], positive)
    assert f"{positive!r} was taken as the positive class." in found.notes


@pytest.mark.parametrize("pair", [("cancer", "healthy"), ("1", "2"), ("None", "Mass"), ("+", "-")])
def test_other_labels_need_pos_label_and_are_kept(pair):
    text = f"y,s|{pair[0]},.9|{pair[0]},.7|{pair[1]},.4|{pair[1]},.2"
    with pytest.raises(ValueError, match="pos_label=") as error:
        read(text)
    assert all(repr(label) in str(error.value) for label in pair)
    found = read(text, pos_label=pair[0])
    assert (found.positive, found.negative) == pair
    assert bw.metrics.roc_auc(found.y_true, found.scores["s"]) == 1


def test_names_and_labels_match_whatever_their_case_spacing_and_accents():
    text = " True Class ,Model A|malé,0.1| MALÉ,0.2|male\u0301,0.3|other,0.4|malé,0.5"
    found = read(text, label="true_class", scores="model a", pos_label="Malé")
    assert found.y_true.tolist() == [True, True, True, False, True]
    assert (found.label, found.positive, list(found.scores)) == ("True Class", "malé", ["Model A"])


def test_more_classes_are_one_against_the_rest_and_say_so():
    found = read("type,s|a,0.1|b,0.2|None,0.3|a,0.4", pos_label="a")
    assert (found.y_true.tolist(), found.negative) == ([True, False, False, True], "not a")
    assert "'b', 'None'" in found.notices[0]


@pytest.mark.parametrize(
    "header",
    ["", "Unnamed: 0", "index", "ID", "PatientID", "patient_id", "sampleid", "subject",
     "sample no.", "row", "fold", "CV Fold", "kfold", "#"],
)  # fmt: skip
def test_indexes_identifiers_and_folds_are_no_models(header):
    found = read(f"{header},label,s|17,1,0.5|4,0,0.2|9,0,0.1")
    assert list(found.scores) == ["s"]
    assert found.notes[-1].startswith("Not used")


@pytest.mark.parametrize(
    "header",
    ["lipid", "fold_change", "log2FoldChange", "risk index", "copy_number", "wfns", "score_fold1"],
)
def test_other_numeric_columns_are_models(header):
    assert list(read(f"{header},label,s|3,1,0.5|1,0,0.2|3,0,0.1").scores) == [header, "s"]


def test_a_first_column_that_counts_the_rows_is_an_index_unless_it_is_the_score():
    assert list(read("X,y,s|1,0,0.5|2,0,0.2|3,1,0.1").scores) == ["s"]
    assert list(read("rank,y,s|1,0,0.5|2,0,0.2|3,1,0.1").scores) == ["rank", "s"]
    assert list(read("y,marker|0,1|0,2|1,3").scores) == ["marker"]


def test_a_header_is_found_below_many_comments_and_may_hold_numbers():
    found = read("# a, b|" * 1500 + "cancer,2019,2020|yes,0.2,0.8|no,0.7,0.3|yes,0.1,0.1")
    assert found.scores["2020"].tolist() == [0.8, 0.3, 0.1]
    assert "line 1501" in found.notes[0]


def test_pos_label_may_be_a_number_or_a_boolean():
    assert read("y,s|1,.5|0,.2", pos_label=False).y_true.tolist() == [False, True]
    assert read("y,s|TRUE,.5|FALSE,.2", pos_label=1).y_true.tolist() == [True, False]


def test_identifiers_and_groups_stay_as_written():
    found = read("id,patient,y,s|007,1.1,1,0.5|07,1.10,0,0.2|7,1.1,0,0.1", group="Patient")
    assert list(found.index) == ["007", "07", "7"]
    assert list(read("id,y,s|4.0,1,0.5|9.0,0,0.2").index) == [4, 9]
    assert (found.group, found.groups.tolist()) == ("patient", ["1.1", "1.10", "1.1"])
    assert bw.ROCExplorer.from_predictions(found).state.sweep.roc_auc == 1


def test_an_identifier_that_repeats_brings_a_notice_until_it_is_the_group():
    text = "patient,y,s|a,1,0.5|a,1,0.6|b,0,0.1"
    assert "'patient' repeat" in read(text).notices[0]
    assert read(text, group="patient").notices == ()


def test_a_named_label_wins_over_other_two_class_columns():
    assert read("sex,outcome,s|f,1,0.5|m,0,0.2").label == "outcome"
    assert read("site,ill,s|a,1,0.5|b,0,0.2|c,0,0.3").label == "ill"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("sex,ill,s|f,1,0.5|m,0,0.2", {}, "could be the true class: 'sex', 'ill'.*label="),
        ("a,b|0.1,0.5|0.3,0.2|0.2,0.7", {}, "columns are 'a', 'b'.*label="),
        ("y,s|1,0.5|0,0.2", {"label": "truth"}, "no column 'truth'. The columns are 'y', 's'"),
        ("y,s|1,0.5|0,0.2|0,0.3", {"label": "s"}, "look like scores"),
        ("y,s|1,0.5|0,0.2", {"pos_label": "ill"}, "labels '0', '1'.*no 'ill'"),
        ("y,s|1,0.5|0,0.2", {"label": "y", "scores": "y"}, "chosen twice"),
        ("y,s|1,0.5|0,0.2", {"scores": []}, "No column of scores"),
        ("y,s|1,0.5|0,0.2", {"sheet": "a"}, "not a workbook"),
        ("id,y|5,1|7,0", {}, "no column of scores.*'id' .an identifier.*scores="),
        ("y,s,s|1,0.5,0.1|0,0.2,0.3", {}, r"more than one column named 's' \(columns 2 and 3"),
        ("y,s,|1,0,75|0,0,25", {}, "no header in column 3"),
        ("y,s|1,0,75|0,0,25", {}, "line 2, has 3 values.*decimal commas"),
        ("id,y,s|1,1,0,75|2,0,0,25", {}, "line 2, has 4 values.*decimal commas"),
        ("Title||y,s|1,0.5||0,|1,0.7", {}, "line 6, column 's': the cell has no value"),
        ("y,s|1,NA|0,0.2|1,0.7", {}, "line 2, column 's': 'NA'.*drop_missing=True"),
        ("y,s|1,0.5|,0.2|0,0.7", {}, "line 3, column 'y'"),
        ("y,s|a,0.5|NA,0.2|b,0.7", {"pos_label": "a"}, "line 3, column 'y': 'NA'"),
        ("y,s,g|1,0.5,a|0,0.2,", {"group": "g"}, "line 3, column 'g'"),
        ("y,s|a,abc|b,0.2|a,0.7", {"pos_label": "a"}, "line 2, column 's': 'abc' is not a number"),
        ('y,s,note|1,0.5,"a|b"|0,<0.1,|1,0.7,', {}, "line 4, column 's': '<0.1'"),
        ("y,s|1,0.5|0,inf|0,0.1", {}, "line 3, column 's': 'inf'"),
        ("y,s|1,0.5|0,1e999", {}, "line 3, column 's': '1e999' is infinite"),
        ("y,s|1,5|0,9007199254740993", {}, "line 3.*too large"),
        ("y;s|1;0,5|0;0.2|0;0,1", {}, "line 3, column 's': '0.2' does not have the decimal mark"),
        ("y;s|1;1,234|0;987", {}, "line 2.*thousands separator"),
        ("y,s|1,50%|0,20|0,10%", {}, "line 3.*scale"),
        ("y,s|1,0.5|0,0.2|y,s|1,0.7|0,0.1", {}, "line 4, column 'y'"),
        ("y,s|1,0.5|0,0.2|O,0.3|1,0.7", {"pos_label": 1}, "line 4, column 'y': 'O'"),
        ("y,s|a,0.5|b,0.2|a.,0.3", {"pos_label": "a"}, r"line 4, column 'y': 'a\.'"),
        ("y,s|a,0.5|b,0.2|Total,0.7", {"pos_label": "a"}, "line 4.*totals"),
        ("y,s|1,0.5|0,0.2|Source: lab", {"drop_missing": True}, "line 4.*'Source: lab'"),
        ("id,y,s|1,1,0.5|2,0,0.2|```", {}, "line 4.*holds only '```'"),
        ("kind,s|rare,oops|a,.2|a,.1|b,.1|b,.3", {"pos_label": "a"}, "line 2, column 's'"),
        ("kind,m|rare,NA|a,.2|a,.1|b,.1|b,.3", {"pos_label": "a"}, "line 2, column 'm'"),
        ("y,s|1,|0,", {"scores": "s"}, "line 2, column 's'"),
        ("y,s|a,high|b,low", {"scores": "s", "pos_label": "a"}, "line 2, column 's': 'high'"),
        ("y,s|a,0.5|b,0.2|<b>a</b>,0.3", {"pos_label": "a"}, "line 4, column 'y': '<b>a</b>'"),
        ("y,s,fold|1,0.5,1|0,2|1,0.7,2", {}, "line 3, has fewer values"),
        ('y,s|1,0.5|0,0.1|0,"0.2|1,0.7', {}, "line 4, opens a quote"),
    ],
)
def test_errors_say_what_where_and_what_to_do(text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_rows_are_dropped_on_request_and_counted():
    text = "y,a,b,note|1,0.9,1,|0,,2,x|,0.3,3,|0,0.2,NA,|0,0.1,5"
    found = read(text, drop_missing=True)
    assert (found.n_dropped, list(found.index)) == (3, [0, 4])
    assert found.scores["b"].tolist() == [1, 5]
    assert "3 of 5 rows were left out" in repr(found)
    assert read(text, scores="a", drop_missing=True).n_dropped == 2
    with pytest.raises(ValueError, match="'high' is not a number"):
        read("y,s|1,high|0,0.2|1,0.4", drop_missing=True)


def test_a_data_frame_names_its_row():
    frame = pd.DataFrame({"y": [True, False, True], "s": [0.1, np.nan, 0.3]})
    with pytest.raises(ValueError, match=r"row 1 \(counting from 0\), column 's'"):
        bw.read_predictions(frame)
    assert list(bw.read_predictions(frame, drop_missing=True).index) == [0, 2]


def test_a_slip_in_the_true_class_does_not_hand_its_place_to_another_column():
    rows = np.arange(40)
    table = pd.DataFrame({"died": np.where(rows, rows % 2, 9), "male": rows // 20, "s": rows / 40})
    with pytest.raises(ValueError, match="could be the true class: 'died', 'male'"):
        bw.read_predictions(table, scores="s")


def test_names_that_differ_only_in_case_are_pointed_out():
    found = read("y,s,g|AA,0.1,P1|Aa,0.2,p1|WT,0.3,P2", pos_label="WT", group="g")
    assert "'AA', 'Aa' were read as one class." in found.notes
    assert any("'P1' and 'p1' count as two groups" in notice for notice in found.notices)


@pytest.mark.parametrize(
    "error", ["#NV", "#WERT!", "#N/D", "#¡DIV/0!", "#¿NOMBRE?", "#Н/Д", "#PUUTTUU!", "Err:502"]  # noqa: RUF001
)  # fmt: skip
def test_translated_spreadsheet_errors_are_missing_values(error):
    found = read(f"y;s|a;0,5|b;{error}|{error};0,3|b;0,1|a;0,7", pos_label="a", drop_missing=True)
    assert (found.n_dropped, found.negative) == (2, "b")


def test_a_dash_is_a_class_among_pluses_and_otherwise_no_value():
    assert read("y,s|+,.5|++,.9|-,.1", pos_label="++").y_true.tolist() == [False, True, False]
    with pytest.raises(ValueError, match="'-' marks a missing value"):
        read("y,s|a,.5|b,.9|-,.1", pos_label="a")


@pytest.mark.parametrize(
    "text",
    [
        'y,s,site|1,.9,North|0,.2,"|1,.1,South|0,.8,"|1,.7,East',
        'y,s,site|1,.9,North|0,.2,"|0,.8,"|1,.7,East',
        'site;y;s|North;1;0,9|";0;0,2|South;1;0,1|";0;0,8|East;1;0,7',
        'truth,ann,site|Y,Y,North|N,N,"|Y,N,South|N,Y,"|Y,Y,East|N,N,East',
    ],
)
def test_two_stray_quotes_do_not_swallow_the_rows_between_them(text):
    with pytest.raises(ValueError, match="line 3, opens a quote"):
        read(text)


def test_line_breaks_in_a_comment_are_read():
    assert len(read('y,s,note|1,.9,"seen, twice|by Ann, Bo, Cy|in 2020"|0,.2,').y_true) == 2
    assert len(read('note,y,s|"seen, twice|by Ann",1,.9|x,0,.2').y_true) == 2


@pytest.mark.parametrize("n_ordinary", [1, 200])
def test_p_values_too_small_for_a_float_keep_their_order(n_ordinary):
    ordinary = "".join(f"0,{(i + 1) / 301!r}|" for i in range(n_ordinary))
    found = read(f"y,p|{ordinary}1,1e-500|0,1E-400|1,2.5e-450|1,0|0,1e-300")
    assert np.argsort(found.scores["p"][n_ordinary:]).tolist() == [3, 0, 2, 1, 4]
    assert f"line {n_ordinary + 2}, column 'p': '1e-500' is too small" in found.notices[0]
    report = bw.report(found, lower_is_positive=True, threshold=0.05).to_dict()
    assert report["models"]["p"]["roc_auc"] == 1
