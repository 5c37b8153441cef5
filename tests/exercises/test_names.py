"""Naming, answering and restoring, in any order; and exercises that change during a term."""

import json
import re
from itertools import permutations
from pathlib import Path

import pytest

from benchwidgets.exercises import Mistake, Number, Workbook, exercise

FILE = Path("benchwidgets-answers.json")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def typed(work, name):
    """What a student who reads the question types: a number or a letter."""
    variant = work.ask(name).variant
    return variant.typed(variant.question.answer)


def verdicts(work):
    found = re.findall(r'title="(\S+): ([^"]*)"', work.progress()._summary.value)
    return {name: verdict for name, verdict in found if verdict != "not attempted"}


@pytest.mark.parametrize("order", list(permutations(["name", "answer", "restore"])), ids="-".join)
@pytest.mark.parametrize("student", ["Zoe", "Kim", "s7"])
def test_any_order_ends_in_the_same_marks_even_with_run_all_after_each_step(order, student):
    yesterday = Workbook(student, path="yesterday.json")
    cells = {name: typed(yesterday, name) for name in ("02.recall", "02.accuracy")}
    assert all(yesterday.check(*cell) for cell in cells.items())

    work = Workbook()
    for step in order:
        if step == "name":
            work = Workbook(student)
        elif step == "restore":
            work.restore("yesterday.json")
        else:
            cells |= {name: typed(work, name) for name in ("05.fdr", "05.transfer")}
            cells["02.f1"] = 0.999
        for name, answer in cells.items():
            work.ask(name)
            work.check(name, answer)
    right = dict.fromkeys(["02.recall", "02.accuracy", "05.fdr", "05.transfer"], "correct")
    assert verdicts(work) == right | {"02.f1": "not yet"}
    assert Workbook().student == student


def test_a_tilde_in_a_path_is_the_home_folder(home):
    work = Workbook("Zoe", path="~/answers.json")
    assert work.check("02.recall", typed(work, "02.recall"))
    assert (home / "answers.json").is_file()
    elsewhere = Workbook("Zoe")
    elsewhere.restore("~/answers.json")
    assert verdicts(elsewhere) == {"02.recall": "correct"}


def test_answers_in_a_folder_that_is_named_tilde_still_open(home):
    work = Workbook("Zoe", path=Path.cwd() / "~/answers.json")
    assert work.check("02.recall", typed(work, "02.recall"))
    assert verdicts(Workbook(path="./~/answers.json")) == {"02.recall": "correct"}


def test_a_question_that_was_on_screen_before_a_restore_is_the_one_judged():
    Workbook("Zoe", path="yesterday.json")
    work = Workbook()
    answer = typed(work, "02.recall")
    work.restore("yesterday.json")
    assert work.check("02.recall", answer)
    assert verdicts(work) == {"02.recall": "correct"}


def test_a_name_gives_its_own_numbers_to_what_is_not_yet_answered_in_every_notebook():
    other_notebook = Workbook()
    other_notebook.check("02.recall", 0.5)
    work = Workbook("Zoe")
    assert work.given("02.recall") == Workbook(path=None).given("02.recall")
    for book in (work, other_notebook):
        assert book.given("02.f1") == Workbook("Zoe", path=None).given("02.f1")


@pytest.mark.parametrize("restored", ["before", "after", "never"])
def test_a_mistyped_name_is_corrected_and_its_answers_keep_their_marks(restored):
    path = FILE if restored == "never" else "download.json"
    slip = Workbook("Zeo", path=path)
    cells = {name: typed(slip, name) for name in ("02.recall", "02.accuracy")}
    assert all(slip.check(*cell) for cell in cells.items())
    if restored == "before":
        Workbook().restore(path)
    if restored != "after":
        with pytest.raises(ValueError, match=r"Workbook\('Zoe', formerly='Zeo'\)"):
            Workbook("Zoe")
    Workbook("Zoe", formerly="Zeo")
    work = Workbook("Zoe", formerly="Zeo")  # the cell is run again
    if restored == "after":
        work.restore(path)
    assert work.student == Workbook().student == "Zoe"
    assert all(work.check(*cell) for cell in cells.items())
    assert verdicts(work) == dict.fromkeys(cells, "correct")


def test_a_correction_takes_over_nobody_elses_answers():
    Workbook("Kim").check("02.recall", 0.5)
    with pytest.raises(ValueError, match="those of 'Kim'"):
        Workbook("Zoe", formerly="Zeo")
    with pytest.raises(ValueError, match="right name too"):
        Workbook(formerly="Kim")


def doubling(text, times=2, slips=lambda n: []):
    def recipe(rng):
        n = rng.randint(100, 104)
        return Number(text.format(n), times * n, slips=slips(n), tolerance=0)

    return Workbook("Zoe", exercises=[exercise("q")(recipe)])


@pytest.mark.parametrize(
    ("later", "verdict"),
    [
        (("Week 3, part 2. What is 2 × {}?",), "correct"),
        (("Double {}.",), "correct"),
        (("What is 2 × {}?", 3), "not yet"),  # a corrected answer
        (("What is 3 × {}?", 3), "check again: it was answered for other numbers"),
    ],
)
def test_rewording_keeps_answers_and_other_numbers_do_not(later, verdict):
    work = doubling("What is 2 × {}?")
    assert work.check("q", typed(work, "q"))
    assert verdicts(doubling(*later)) == {"q": verdict}


def test_an_answer_from_the_first_release_outlasts_added_digits():
    work = doubling("What is 2 × {}?")
    work.check("q", typed(work, "q"))
    content = json.loads(FILE.read_text())
    del content["attempts"][0]["problem"]
    FILE.write_text(json.dumps(content))
    assert verdicts(doubling("Week 3. What is 2 × {}, to 0 decimals?")) == {"q": "correct"}
    assert "other numbers" in verdicts(doubling("What is 2 × {} × 2?", 4))["q"]


def test_a_new_slip_redraws_the_question_only_for_those_who_have_not_answered():
    work = doubling("Double {}.")
    answer = typed(work, "q")
    work.check("q", answer)

    def slips(n):
        return [Mistake("a guess", answer, "a guess.")]

    assert verdicts(doubling("Double {}.", slips=slips)) == {"q": "correct"}
    assert typed(doubling("Double {}.", slips=slips), "q") == answer
    FILE.unlink()
    assert typed(doubling("Double {}.", slips=slips), "q") != answer
