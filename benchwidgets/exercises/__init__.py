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

from .choice import Choice
from .definition import exercise
from .function import Bug, Function
from .goal import Goal
from .number import Number
from .question import Mistake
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
