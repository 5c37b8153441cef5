"""A student's exercises: ask, check, save."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from difflib import get_close_matches
from functools import partial
from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import cards
from .answer_file import FILE_NAME, Answers, Store, read
from .course import EXERCISES
from .definition import Exercise, by_name
from .names import clean_name, name_key
from .portfolio import Portfolio
from .questions.goal import Goal, open_widget
from .questions.question import NotAttemptedError, UnreadableError, Variant, is_blank
from .result import Result, Status
from .sheet import Sheet

# A notebook opens showing the nameless student's questions, and it is easy to answer those.
_STALE_QUESTION = (
    "\n\nThe question on screen may not be your own version. Run the cell that asks it."
)


class Workbook:
    """One student's exercises. Every answer that is checked is saved.

    Parameters
    ----------
    student : str or int, optional
        A name or student number, which decides the numbers in the questions. Letter case and
        spacing do not matter. It is saved, so later notebooks can leave it out.
    exercises : list, optional
        Your own exercises, made with `exercise`, in place of the course's.
    path : str, Path or None, default "benchwidgets-answers.json"
        The answer file, which notebooks may share. With None, nothing is written.

    Examples
    --------
    >>> from benchwidgets import exercises
    >>> work = exercises.Workbook("s1234", path=None)
    >>> counts = work.given("02.recall")
    >>> work.check("02.recall", counts.tp / (counts.tp + counts.fp)).mistake
    'precision for recall'
    >>> assert work.check("02.recall", counts.tp / (counts.tp + counts.fn))
    """

    def __init__(
        self,
        student: str | int | None = None,
        *,
        exercises: Iterable[Exercise] | None = None,
        path: str | PathLike[str] | None = FILE_NAME,
    ) -> None:
        self._exercises = by_name(EXERCISES if exercises is None else exercises)
        self._store = Store(None if path is None else Path(path).resolve())
        self._widgets: dict[Variant, Any] = {}
        self._asked: set[Variant] = set()
        self._view: Any = None
        name, saved = clean_name(student), self._store.load()
        try:
            claimed = saved.claimed_by(name)
        except ValueError as error:
            raise ValueError(
                f"In {self._store.path}, {error}. Use that name to go on with them. To start "
                'afresh, rename that file, or pass path="another-name.json".'
            ) from None
        if claimed != saved:
            self._store.update(lambda answers: answers.claimed_by(name))
        self._portfolio = Portfolio(self._exercises, self._store, claimed.student)

    @property
    def student(self) -> str:
        """The student's name or number; empty if none was given."""
        return self._portfolio.student

    def ask(self, name: str) -> object:
        """Return the question, to end a cell with. It shows its hints, and any widget."""
        variant = self._variant(name)
        self._asked.add(variant)
        widget = partial(self.widget, name) if isinstance(variant.question, Goal) else None
        return Sheet(name, variant, widget)

    def given(self, name: str) -> SimpleNamespace:
        """Return the numbers in a question, as attributes, to compute with."""
        return SimpleNamespace(**deepcopy(dict(self._variant(name).question.given)))

    def widget(self, name: str) -> Any:
        """Return the widget of a set-the-widget exercise: the one that `ask` shows."""
        variant = self._variant(name)
        if not isinstance(variant.question, Goal):
            raise ValueError(f"Exercise {name!r} has no widget. See it with ask({name!r}).")
        if variant not in self._widgets or self._widgets[variant].comm is None:  # None once closed
            self._widgets[variant] = open_widget(variant.question)
        return self._widgets[variant]

    def check(self, name: str, answer: Any = ...) -> Result:
        """Judge an answer, and save it. A blank or unreadable one leaves what is saved alone.

        Parameters
        ----------
        name : str
            The exercise.
        answer : optional
            A number, a letter or a function. Leave it out to have the exercise's widget read.
        """
        variant = self._variant(name)
        try:
            if isinstance(variant.question, Goal):
                answer = _own_widget(name, answer, self._widgets.get(variant))
            recorded = variant.record(answer)
            verdict = variant.judge(recorded)
        except NotAttemptedError as advice:
            return Result(name, "not attempted", f"{advice}{self._earlier_success(name)}")
        except UnreadableError as advice:
            return Result(name, "unreadable", str(advice))
        status: Status = "correct" if verdict.correct else "wrong"
        message = verdict.message
        if self.student and variant not in self._asked and not verdict.correct:
            message += _STALE_QUESTION
        return Result(name, status, message, verdict.mistake, self._save(name, recorded))

    def progress(self) -> Any:
        """Return a widget that shows what is done, and downloads and restores the answer file."""
        from .progress import Progress  # grading needs no widgets

        if self._view is None or self._view.comm is None:
            self._view = Progress(self._portfolio)
        self._view.refresh()
        return self._view

    def restore(self, path: str | PathLike[str]) -> None:
        """Add the answers in a downloaded file to those here. None is lost from either."""
        try:
            self._portfolio.restore(read(Path(path)))
        except ValueError as error:
            raise ValueError(f"Nothing was restored from {path}: {error}") from None
        self._refresh()

    def __repr__(self) -> str:
        return f"Workbook({self.student!r}, {len(self._exercises)} exercises)"

    def _repr_html_(self) -> str:
        path = self._store.path
        where = f"Answers are saved in {path.name} as you check them." if path else ""
        numbers = "You have the same numbers as everyone who gives no name."
        if self.student:
            numbers = "The numbers in the questions are your own."
        aside = self.student or "no name given"
        return cards.notice(cards.GREY, "Workbook", f"{numbers} {where}", aside)

    def _variant(self, name: str) -> Variant:
        if not isinstance(name, str) or name not in self._exercises:
            names = list(self._exercises)
            offered = get_close_matches(str(name), names, n=3) or names[:3]
            raise ValueError(
                f"There is no exercise {name!r}. Give its name first, in quotes, such as "
                f"{' or '.join(map(repr, offered))}."
            )
        return self._portfolio.variant(name, self.student)

    def _require_own(self, answers: Answers) -> Answers:
        if answers.student and name_key(answers.student) != name_key(self.student):
            raise ValueError(
                f"The answer file now belongs to {answers.student!r}, whose numbers differ. "
                "Run this notebook again from the top, with that name or none."
            )
        return answers.claimed_by(self.student)

    def _save(self, name: str, recorded: Any) -> str:
        """Save an attempt, and return what went wrong, if anything did."""
        variant = self._variant(name).fingerprint
        try:
            self._store.update(lambda a: self._require_own(a).with_attempt(name, variant, recorded))
        except ValueError as error:
            return str(error)
        except OSError as error:
            return f"{error}. Make sure that the folder can be written to, and check again."
        self._refresh()
        return ""

    def _refresh(self) -> None:
        if self._view is not None:
            self._view.refresh()

    def _earlier_success(self, name: str) -> str:
        try:
            standing = self._portfolio.standings(self._store.load(), [name])[name]
        except (OSError, ValueError):
            return ""  # reported when there is something to save
        solved = standing.status == "correct"
        return " Your earlier, correct answer is still saved." if solved else ""


def _own_widget(name: str, answer: Any, widget: Any) -> Any:
    if not is_blank(answer) and answer is not widget:
        raise UnreadableError(
            f'This exercise reads its own widget. Set that, and run `check("{name}")`.'
        )
    if widget is None:
        raise NotAttemptedError("Run the cell that asks the question, and set its widget.")
    return widget
