"""Saved answers keep their marks. A failure here means that students would lose credit.

class-version-1.tar.xz was written by version 0.1.0, and is never regenerated. It holds the answer
files of 203 simulated students, with right, wrong, borderline and changed answers to all 68
exercises, and the verdicts that their progress views showed.
"""

import json
import tarfile
from pathlib import Path

import pytest

import benchwidgets as bw
from benchwidgets.exercises import Workbook
from benchwidgets.exercises.course import EXERCISES

VERDICTS = {"1": "correct", "0": "not yet", "-": "not attempted"}


@pytest.fixture(scope="module")
def released():
    with tarfile.open(Path(__file__).with_name("class-version-1.tar.xz")) as archive:
        return {Path(m.name).name: archive.extractfile(m).read() for m in archive if m.isfile()}


@pytest.mark.parametrize(
    "students",
    [[*range(12), 33], pytest.param(range(203), marks=pytest.mark.slow)],
    ids=["some", "all"],
)
def test_every_answer_keeps_the_verdict_that_its_student_saw(released, students, tmp_path):
    seen = json.loads(released["marks.json"])
    for file in (f"{number:03}.json" for number in students):
        (tmp_path / file).write_bytes(released[file])
        shown = Workbook(path=tmp_path / file).progress()._summary.value
        for name, verdict in zip(seen["exercises"], seen["marks"][file], strict=True):
            assert f'title="{name}: {VERDICTS[verdict]}"' in shown, file


def test_an_answered_exercise_keeps_its_numbers_though_the_name_now_draws_others(
    released, tmp_path
):
    """s1002's 05.for let a wrong method pass, 03.fpr has grown, and 07.bound is stricter."""
    (path := tmp_path / "mine.json").write_bytes(released["005.json"])
    work, afresh = Workbook(path=path), Workbook("s1002", path=None)
    before = work.progress()._summary.value
    saved = {a["exercise"]: a["answer"] for a in json.loads(released["005.json"])["attempts"]}
    for name in ("05.for", "03.fpr", "07.bound"):
        assert repr(work.ask(name)) != repr(afresh.ask(name))
        work.check(name, saved[name])  # as on Run All
    assert path.read_bytes() == released["005.json"]
    assert work.progress()._summary.value == before
    assert work.check("07.bound", work.ask("07.bound").variant.question.answer + 0.004)
    assert 'title="07.bound: correct"' in Workbook(path=path).progress()._summary.value


def test_a_file_with_a_corrected_name_and_all_74_answers_keeps_its_full_marks():
    """Never regenerate it. A third was answered under no name, and a third under a mistyped one."""
    work = Workbook(path=None)
    work.restore(Path(__file__).with_name("answers-renamed.json"))
    assert work.student == "Zoë"
    assert "<b>74 of " in work.progress()._summary.value


def test_the_lucky_seeds_of_08_seed_are_the_same():
    (exercise,) = [item for item in EXERCISES if item.name == "08.seed"]
    widget = exercise.draw("").question.widget()
    lucky = []
    for seed in range(100, 175):
        widget.state.random_state = seed
        if widget.state.result.mean() <= 0.03:
            lucky.append(seed)
    widget.close()
    assert lucky == [102, 113, 145, 149, 155, 163, 168, 169, 172, 173]


@pytest.mark.parametrize(
    ("complexity", "n", "seed", "wrong"),
    [(5, 500, 0, 88), (8, 1000, 0, 187), (12, 2000, 0, 385), (8, 1000, 1, 189), (12, 1000, 7, 162)],
)
def test_the_simulated_rows_of_07_samples_are_the_same(complexity, n, seed, wrong):
    risk = bw.RiskExplorer("complexity", complexity=complexity, n=n, random_state=seed)
    assert risk.state.empirical_risk == pytest.approx(wrong / n)
    risk.close()
