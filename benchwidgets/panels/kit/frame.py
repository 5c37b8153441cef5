"""The root panel: it follows the state, and shows any failure where the user will see it."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets
import traitlets

from . import bare
from .panel import Group, Panel, column, set_class
from .theme import STYLESHEET


class Frame(Group):
    """Fills a widget's box with panels, and redraws them whenever a state changes."""

    def __init__(
        self, box: ipywidgets.Box, parts: Sequence[Panel], states: Sequence[traitlets.HasTraits]
    ) -> None:
        stylesheet = Panel(bare.HTML(f"<style>{STYLESHEET}</style>"), "bw-hidden")
        self.banner = bare.HTML()
        super().__init__(box, [Panel(self.banner), column(*parts)], "bw")
        box.children = [*box.children, stylesheet.widget]
        self._states = list(states)
        self._acting = False
        self.draw()
        for state in states:
            state.observe(self._state_changed)

    def detach(self) -> None:
        """Stop following the states, which other widgets may go on using."""
        while self._states:
            self._states.pop().unobserve(self._state_changed)

    def act(self, action: Callable[[], object]) -> None:
        # One redraw at the end serves however many settings the action changes, and puts a
        # control back if its value was refused.
        self._acting = True
        failure: BaseException | None = None
        try:
            action()
        except Exception as error:
            failure = error
        finally:
            self._acting = False
            self._redraw(failure)

    def _state_changed(self, change: Any) -> None:
        if not self._acting:
            self._redraw()

    def _redraw(self, failure: BaseException | None = None) -> None:
        if not self._states:
            return
        stale = False
        try:
            self.draw()
        except Exception as error:  # Jupyter would bury it in the log console
            failure, stale = error, True
            self.forget()
        set_class(self.widget, "bw-failed", stale)
        self.banner.value = "" if failure is None else _describe(failure)


def _describe(failure: BaseException) -> str:
    ours = isinstance(failure, ValueError | TypeError)
    text = str(failure) if ours else f"Something went wrong. {type(failure).__name__}: {failure}"
    return f'<div class="bw-failure" role="alert">{escape(text)}</div>'
