"""What the checker finds in any exercise, and what it refuses to guess."""

import subprocess
import sys

import numpy as np
import pytest

from benchwidgets.exercises import Bug, Function, Mistake, Number, Workbook, exercise
from benchwidgets.metrics import Confusion


def check(question, answer):
    return Workbook(exercises=[exercise("q")(lambda rng: question)], path=None).check("q", answer)


TP, FP, FN, TN = 47, 19, 11, 83
FDR, FPR = FP / (TP + FP), FP / (FP + TN)
MATRIX = Number(
    "?",
    FDR,
    given={"tp": TP, "fp": FP, "fn": FN, "tn": TN},
    mistakes=[Mistake("FPR for FDR", FPR, "the FPR.")],
)


@pytest.mark.parametrize(
    ("answer", "mistake", "told"),
    [
        (100 * FDR, "a percentage without its sign", "12%"),
        (29, "a percentage without its sign", "12%"),
        ("0.288%", "a share with a percent sign", "hundredth"),
        (1 - FDR, "precision for FDR", "TP / (TP + FP)"),
        (1 / FDR, "ratio inverted", "1 over"),
        (FP / TP, "odds for share", "odds"),
        (FP, "a count for a rate", "divide"),
        (0.3, "rounded too far", "too rounded"),
        (TP / (TP + FN), "TPR for FDR", "recall"),
        (0.883, "NPV for FDR", "TN / (FN + TN)"),
        (FPR + 0.002, "FPR for FDR", "the FPR"),
        (100 * FPR, "FPR for FDR", "100 times 0.186"),
        (5.37, "FPR for FDR", "1 over 0.186"),
        (100 * TP / (TP + FN), "TPR for FDR", "100 times 0.81"),
        (FP / (FP + FN), "wrong cells: FP / (FP + FN)", "Which samples"),
    ],
)
def test_general_slips_are_named_without_being_listed(answer, mistake, told):
    result = check(MATRIX, answer)
    assert (result.status, result.mistake) == ("wrong", mistake)
    assert told in result.message


def test_a_complement_and_early_rounding_need_no_matrix():
    assert check(Number("?", 0.2371), 0.763).mistake == "complement for share"
    budget = Number("?", 400 * 0.2371, given={"assays": 400}, tolerance=1)
    assert check(budget, 400 * 0.24).mistake == "rounded too early"
    assert check(budget, 0.2371).mistake == "a rate for a count"


def test_a_number_that_two_methods_give_names_neither_until_it_has_more_digits():
    slips = [Mistake("one", 0.4312, "one thing."), Mistake("other", 0.4288, "another thing.")]
    result = check(Number("?", 0.2, slips=slips), 0.43)
    assert result.mistake is None
    assert "one thing" in result.message
    assert "another thing" in result.message
    assert check(Number("?", 0.2, slips=slips), 0.431).mistake == "one"
    equal = Number("?", 0.125, counts=Confusion(tp=9, fp=1, fn=0, tn=7))  # TPR = NPV = 1
    assert check(equal, 1).mistake is None


def test_a_random_number_is_seldom_given_a_name():
    guesses = np.random.RandomState(0).uniform(0.3, 1, size=300)
    assert sum(check(MATRIX, guess).mistake is not None for guess in guesses) == 0
    assert sum(check(MATRIX, round(guess, 3)).mistake is not None for guess in guesses) < 15


CASES = {
    "three": (np.array([1.0, 2.0, 4.0]),),
    "two": (np.array([2.0, 7.0]),),
    "none": (np.array([]),),
}


def shares(x):
    return x / x.sum() if len(x) else np.nan


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (lambda x: 100 * shares(x), "a percentage for a share"),
        (lambda x: np.round(shares(x), 2), "rounded too far"),
        (lambda x: np.roll(shares(x), 1), "order mixed up"),
        (lambda x: shares(x) if len(x) else 0, "undefined case not handled"),
        (lambda x: x / max(x), "by the largest"),  # which also fails on the empty case
        (lambda x: 1 - x / max(x), "by the largest"),
        (lambda x: print(shares(x)), "no return"),
        (lambda x: x / x[:1].repeat(5), "lengths differ"),
        (lambda x: x + 0.123, None),
    ],
)
def test_general_slips_of_a_function(function, mistake):
    largest = Mistake("by the largest", lambda x: x / max(x) if len(x) else np.nan, "No.")
    assert check(Function("?", shares, cases=CASES, slips=[largest]), function).mistake == mistake


def test_a_repair_that_only_dresses_up_the_bug():
    bug = Bug("?", shares, buggy=lambda x: x / 3, cases=CASES)
    assert check(bug, lambda x: x / 3 - 1).mistake == "the bug left in"


def test_exit_in_a_students_function_ends_neither_a_shell_nor_its_input():
    code = """
from IPython import InteractiveShell
shell = InteractiveShell.instance()
shell.ask_exit = lambda: print("ended")
shell.run_cell('''
from benchwidgets.exercises import Workbook
def give_up(): exit()
def error_rate(y, p): give_up()
print(Workbook(path=None).check("00.function", error_rate).message)
print(type(exit).__name__)
''')
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "SystemExit" in printed
    assert "ended" not in printed
    assert "ExitAutocall" in printed
