"""Exercises that tell a student which mistake they made.

A student needs only `Workbook`. The other names are for writing exercises.

Examples
--------
>>> from benchwidgets import exercises
>>> work = exercises.Workbook(path=None)
>>> counts = work.given("05.fdr")
>>> work.check("05.fdr", counts.fp / (counts.fp + counts.tn)).mistake
'FPR for FDR'
"""

from .definition import exercise
from .questions import Bug, Choice, Function, Goal, Mistake, Number
from .result import Result
from .workbook import Workbook

__all__ = [
    "Bug",
    "Choice",
    "Function",
    "Goal",
    "Mistake",
    "Number",
    "Result",
    "Workbook",
    "exercise",
]
