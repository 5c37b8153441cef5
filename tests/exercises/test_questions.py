"""The five kinds, written as a lecturer would write them."""

import inspect
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import benchwidgets as bw
from benchwidgets import exercises
from benchwidgets.exercises import Bug, Choice, Function, Goal, Mistake, Number, Workbook, exercise


def asking(question, student=None):
    return Workbook(student, exercises=[exercise("q")(lambda rng: question)], path=None)


FIFTH = Number("?", 0.2, mistakes=[Mistake("FPR for FDR", 1 / 6, "FP/(FP+TN).")])


@pytest.mark.parametrize(
    "answer",
    [
        *(0.2, "0.2", "1/5", "20%", "0,2", (0, 2), " 20 % ", "20,0\u00a0%", ".2", "2e-1", "2 / 10"),
        *("⅕", "0,200", "+0.2", 0.205, 0.195, Fraction(1, 5), Decimal("0.2"), np.float32(0.2)),
        np.array([0.2]),
    ],
    ids=repr,
)
def test_a_number_may_be_written_in_many_ways(answer):
    result = asking(FIFTH).check("q", answer)
    assert result
    assert "within 0.005" in result.message


@pytest.mark.parametrize(
    "answer",
    [
        "a fifth",
        "1/0",
        "1/2/3",
        "1,234",
        "1½",
        "0.2.",
        "1e999",
        np.nan,
        10**400,
        True,
        [0.1, 0.2],
        len,
    ],
    ids=lambda answer: repr(answer)[:20],
)
def test_what_is_not_one_number_is_not_guessed_at(answer):
    result = asking(FIFTH).check("q", answer)
    assert (result.status, bool(result)) == ("unreadable", False)


@pytest.mark.parametrize("answer", [..., None, "", " ", "..."])
def test_a_placeholder_is_not_attempted(answer):
    result = asking(FIFTH).check("q", answer)
    assert (result.status, bool(result)) == ("not attempted", False)
    assert "not attempted" in repr(result)


def test_wrong_numbers_are_explained_where_that_is_possible():
    work = asking(FIFTH)
    assert work.check("q", "1/6").message == "0.167 is FP/(FP+TN)."
    assert work.check("q", 20).mistake == "a percentage without its sign"
    assert (work.check("q", 0.2051).status, work.check("q", 0.2051).mistake) == ("wrong", None)
    assert not work.check("q", "−0.2")
    assert "within 0.005" in repr(work.ask("q"))


def test_options_are_shuffled_for_each_student_and_chosen_by_letter_or_text():
    wrong = [Mistake(name, name, f"Not {name}.") for name in ("precision", "accuracy")]
    right_letters = set()
    for student in range(20):
        work = asking(Choice("?", "recall", mistakes=wrong), student)
        (letter,) = [letter for letter in "abc" if work.check("q", letter)]
        assert f"({letter}) recall" in repr(work.ask("q"))
        right_letters.add(letter)
    assert right_letters == set("abc")
    assert work.check("q", f" ({letter.upper()}) ")
    assert work.check("q", "Precision").message == "Not precision."
    assert [work.check("q", answer).status for answer in ("d", 1, "ab")] == ["unreadable"] * 3


def test_a_student_who_may_be_answering_a_stale_question_is_told_so():
    work = asking(FIFTH, "Zoe")
    assert "Run the cell that asks it" in work.check("q", 0.9).message
    work.ask("q")
    assert "Run the cell that asks it" not in work.check("q", 0.9).message


def test_a_goal_reads_its_own_widget():
    y, scores = [0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]
    goal = Goal(
        "?",
        {"threshold": 0.3},
        start={"threshold": 0.5},
        widget=lambda: bw.ConfusionWidget(y, scores),
        reached=lambda s: s.threshold < 0.4,
        mistakes=[Mistake("too high", lambda s: s.threshold > 0.6, "Lower.")],
    )
    work = asking(goal)
    assert work.check("q").status == "not attempted"
    state = work.widget("q").state
    assert work.check("q").status == "not attempted"
    state.threshold = 0.7
    assert work.check("q").mistake == "too high"
    state.threshold = np.float64(0.2)
    assert work.check("q")
    assert work.check("q", work.widget("q"))
    assert work.check("q", 0.2).status == "unreadable"
    work.widget("q").close()
    assert work.widget("q").state.threshold == 0.5
    assert "correct answer is still saved" in work.check("q").message


CASES = {"two values": (np.array([1.0, 6.0]),), "no values": (np.array([]),)}
MEAN = Function(
    "?",
    lambda x: x.mean() if len(x) else np.nan,
    cases=CASES,
    mistakes=[Mistake("no guard", lambda x: float(sum(x)) / len(x), "Guard it.")],
)


def misspelt(x):
    return x.maen()


def unwritten(x):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (misspelt, "stopped at `return x.maen()` with AttributeError"),
        (lambda: 1, "TypeError"),
        (lambda x: None, "no `return`"),
        (lambda x: sys.exit(), "SystemExit"),
        (lambda x: "3.5", "where numbers are needed"),
        (lambda x: [1, [2]], "where numbers are needed"),
        (lambda x: [x.mean() if len(x) else None], "where numbers are needed"),
        (lambda x: np.zeros(10**6), "1,000,000 numbers"),
        (lambda x: np.inf, "returned `inf`"),
        (np.sum, "Tried on two values, `[1, 6]`, it returned `7`"),
    ],
)
def test_a_failing_function_gets_a_sentence_and_never_a_traceback(function, told):
    result = asking(MEAN).check("q", function)
    assert (result.status, result.warning) == ("wrong", "")
    assert result.mistake in (None, "no return", "undefined case not handled")
    assert told in result.message
    assert "Traceback" not in result.message


def test_functions_are_judged_by_what_they_return():
    work = asking(MEAN)
    assert not work.check("q", lambda x: x.fill(0))  # which must not spoil the cases
    assert work.check("q", np.mean)  # whose warning for no values is beside the point
    assert work.check("q", lambda x: sum(x.tolist()) / len(x)).mistake == "no guard"
    assert "3.5" not in work.check("q", np.sum).message
    assert work.check("q", 3.5).status == "unreadable"
    for blank in (..., lambda x: ..., unwritten):
        assert work.check("q", blank).status == "not attempted"


def test_a_bug_is_not_attempted_until_it_behaves_differently():
    work = asking(Bug("?", lambda s: s > 0, buggy=lambda s: s >= 0, cases={"0": (0,), "1": (1,)}))
    assert work.check("q", lambda s: not s < 0).status == "not attempted"
    assert work.check("q", lambda s: s < 0).status == "wrong"
    assert work.check("q", lambda s: s > 0)


def test_variants_in_which_a_wrong_method_passes_are_drawn_again():
    @exercise("q")
    def recall(rng):
        tp, fp, fn = rng.randint(1, 3, size=3)
        precision = Mistake("precision for recall", tp / (tp + fp), "the precision.")
        return Number("?", tp / (tp + fn), mistakes=[precision], given={"fp": fp, "fn": fn})

    drawn = [Workbook(n, exercises=[recall], path=None).given("q") for n in range(50)]
    assert all(given.fp != given.fn for given in drawn)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        (Number("?", 0.5, mistakes=[Mistake("m", 0.509, "")]), "nearly the same number"),
        (Number("?", np.nan), "gives nan"),
        (Choice("?", "yes", mistakes=[Mistake("m", "Yes", "")]), "two options are the same"),
        (Bug("?", abs, buggy=float, cases={"one": (1,)}), "no case tells"),
        (Function("?", len, cases={"one": (1,)}), "the answer stopped with TypeError"),
        (Goal("?", {"t": 1}, start={"t": 0}, widget=list, reached=lambda s: True), "the start"),
        (Goal("?", {"t": 1}, start={"t": 0}, widget=list, reached=lambda s: False), "misses"),
        (None, "returned None"),
    ],
)
def test_an_exercise_with_no_fair_variant_says_why(question, complaint):
    with pytest.raises(ValueError, match=complaint):
        asking(question).ask("q")


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (lambda: exercise(lambda rng: FIFTH), "Name the exercise"),
        (lambda: asking(0.2).ask("q"), "Return a Number"),
        (lambda: Workbook(exercises=[len], path=None), "Put @exercise"),
        (lambda: Workbook(exercises=[exercise("q")(len), exercise("q")(abs)]), "Two exercises"),
        (lambda: Number("?", "0.2"), "are numbers"),
        (lambda: Number("?", 0.2, hints="Think."), "square brackets"),
        (lambda: Number("?", 0.2, mistakes={"a": 1}), "list of Mistake"),
        (lambda: Choice("?", "yes"), "one for each wrong option"),
        (lambda: Function("?", len, cases=[[1]]), "tuples of arguments"),
        (lambda: Workbook(path=None).check("02.recal", 1), "such as '02.recall'"),
        (lambda: Workbook(path=None).check(0.2), "Give its name first"),
        (lambda: Workbook(path=None).widget("02.recall"), "has no widget"),
        (lambda: Workbook(1.5, path=None), "name or number"),
        (lambda: Workbook("a\x1b[2J", path=None), "printable"),
    ],
)
def test_slips_are_explained(slip, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        slip()


def test_text_stays_text_and_hints_open_one_at_a_time():
    markup = "<b>x</b>"
    wrong = [Mistake("m", f"{markup}!", markup)]
    question = Choice(markup, markup, mistakes=wrong, hints=[markup, "2"], given={markup: [markup]})
    work = asking(question, markup)
    pages = [shown._repr_html_() for shown in (work, work.ask("q"), work.check("q", f"{markup}!"))]
    for page in [*pages, work.progress()._summary.value]:
        assert markup not in page
        assert "&lt;b&gt;x" in page
    assert pages[1].count("<details") == 2
    assert "</details></details>" in pages[1]


@pytest.mark.parametrize("name", exercises.__all__)
def test_public_names_have_examples_and_refuse_misspelt_keywords(name):
    thing = getattr(exercises, name)
    assert ">>>" in thing.__doc__
    assert all(p.kind is not p.VAR_KEYWORD for p in inspect.signature(thing).parameters.values())


def test_a_right_number_with_too_few_digits_is_told_so():
    result = asking(Number("?", 0.0316, tolerance=0.0005)).check("q", 0.03)
    assert not result
    assert "too rounded" in result.message


def test_a_set_is_told_to_be_sorted():
    result = asking(Function("?", sorted, cases={"two": ([2, 1],)})).check("q", set)
    assert not result
    assert "has no order" in result.message
