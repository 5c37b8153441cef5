"""A question as the student sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import cards
from .questions.question import Variant

_MOST_COLUMNS = 20


@dataclass(frozen=True, repr=False)
class Sheet:
    """Shows a question, and under it the widget if it has one."""

    name: str
    variant: Variant
    widget: Callable[[], Any] | None

    def __repr__(self) -> str:
        rows = [f"{name}: {', '.join(values)}" for name, values in self._rows().items()]
        options = [f"({letter}) {option}" for letter, option in self.variant.options.items()]
        lines = [f"Exercise {self.name}", self.variant.question.text, *rows, *options]
        return "\n".join([*lines, self.variant.instruction])

    def _repr_html_(self) -> str:
        question = self.variant.question
        body = (
            cards.paragraphs(question.text)
            + cards.table(self._rows())
            + cards.options(self.variant.options)
            + cards.paragraphs(self.variant.instruction, quiet=True)
            + cards.staged(question.hints)
        )
        return cards.card(cards.PURPLE, f"Exercise {self.name}", self.variant.kind, body)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show: Any = display
        show({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if self.widget is not None:
            show(self.widget())

    def _rows(self) -> dict[str, list[str]]:
        return {
            name.replace("_", " "): [
                f"{x:g}" if isinstance(x, float) else str(x) for x in np.ravel(values).tolist()
            ]
            for name, values in self.variant.question.given.items()
            if np.ndim(values) == 1 and len(values) <= _MOST_COLUMNS
        }
