"""The five kinds of question."""

from .choice import Choice
from .function import Bug, Function
from .goal import Goal
from .number import Number
from .question import Mistake

__all__ = ["Bug", "Choice", "Function", "Goal", "Mistake", "Number"]
