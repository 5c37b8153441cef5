"""The progress view: what is done, and the way to take the answers home and bring them back."""

import asyncio
from base64 import b64encode
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets

from ..panels.kit.panel import close_tree
from ..panels.kit.words import plural
from . import cards
from .answer_file import FILE_NAME, Answers, parse
from .portfolio import Portfolio, Standing

_SECONDS_BETWEEN_LOOKS = 1.0
_AGAIN = ("↻", cards.AMBER, "check again: it was answered for other numbers")
_MARKS = {
    "correct": ("✓", cards.GREEN, "correct"),
    "wrong": ("✗", cards.ORANGE, "not yet"),
    "not attempted": ("○", cards.GREY, "not attempted"),
    "other numbers": _AGAIN,
    "unreadable": _AGAIN,
}
_STYLE = """<style>
.bw-progress .widget-html, .bw-progress .widget-html-content { margin: 0; min-width: 0; }
.bw-progress .bw-actions { flex-flow: row wrap; gap: 10px; align-items: center; margin: 6px 0; }
.bw-progress a.bw-download, .bw-progress .widget-upload {
  display: inline-block; box-sizing: border-box; width: auto; height: 34px; margin: 0;
  padding: 0 16px; border: 1px solid #8b929e; border-radius: 17px; background: none;
  color: var(--jp-ui-font-color0, #1f2328); font-size: 15px; line-height: 32px;
}
.bw-progress a.bw-download {
  border-color: transparent; background: var(--jp-ui-font-color0, #1f2328);
  color: var(--jp-layout-color0, #fff); text-decoration: none;
}
/* ipywidgets adds a count of files to the label, which would always read (0). */
.bw-progress .widget-upload { font-size: 0; }
.bw-progress .widget-upload::after { content: "Restore from a file"; font-size: 15px; }
</style>"""


class Progress(ipywidgets.VBox):
    """Follows the answer file, so that a download also holds what other notebooks have saved."""

    def __init__(self, portfolio: Portfolio) -> None:
        self._portfolio = portfolio
        self._shown: Answers | None = None
        self._stamp: object = None
        self._summary, self._download, self._news = (ipywidgets.HTML() for _ in range(3))
        self._upload = ipywidgets.FileUpload(description="Restore from a file", accept=".json")
        self._upload.observe(self._restore, "value")
        actions = ipywidgets.HBox([self._download, self._upload]).add_class("bw-actions")
        style = ipywidgets.HTML(_STYLE, layout={"display": "none"})
        super().__init__([self._summary, actions, self._news, style])
        self.add_class("bw-progress")
        self._watch()

    def refresh(self) -> None:
        """Show the answers as they are now."""
        try:
            answers = self._portfolio.store.load()
        except (OSError, ValueError) as error:
            self._shown, self._download.value = None, ""
            self._summary.value = cards.notice(cards.AMBER, "No progress to show", str(error))
            return
        if answers != self._shown:
            self._shown = answers
            self._summary.value = self._overview(answers)
            self._download.value = (
                f'<a class="bw-download" download="{FILE_NAME}" href="data:application/json;'
                f'base64,{b64encode(answers.to_bytes()).decode()}">Download my answers</a>'
            )

    def close(self) -> None:
        """Stop following the file, and free every part."""
        if getattr(self, "comm", None) is not None:
            close_tree(self)

    def _watch(self) -> None:
        path = self._portfolio.store.path
        if self.comm is None or path is None:
            return
        stamp = None
        with suppress(OSError):  # there is no file until something is saved
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_size
        if stamp != self._stamp:
            self._stamp = stamp
            self.refresh()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody watching
            asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, self._watch)

    def _overview(self, answers: Answers) -> str:
        exercises = self._portfolio.exercises
        standings = self._portfolio.standings(answers, exercises)
        topics: dict[str, list[str]] = {}
        for name, exercise in exercises.items():
            topics.setdefault(exercise.topic, []).append(_chip(name, standings[name]))
        rows = "".join(
            f'<div style="display:flex;flex-wrap:wrap;padding:4px 0;border-top:{cards.RULE}">'
            f'<div style="width:210px">{escape(topic)}</div>'
            f'<div style="flex:1 1 300px;font-size:14px">{" ".join(chips)}</div></div>'
            for topic, chips in topics.items()
        )
        statuses = [standing.status for standing in standings.values()]
        marks = dict.fromkeys(v for k, v in _MARKS.items() if v != _AGAIN or k in statuses)
        key = " · ".join(f"{symbol} {meaning}" for symbol, _, meaning in marks)
        title = f"{statuses.count('correct')} of {plural(len(statuses), 'exercise')} done"
        body = f'<div style="margin-top:6px">{rows}</div>{cards.paragraphs(key, quiet=True)}'
        return cards.card(cards.PURPLE, title, answers.student or "no name given", body)

    def _restore(self, change: Any) -> None:
        if not change.new:
            return
        file, student = change.new[0], self._portfolio.student
        try:
            restored = parse(bytes(file["content"]))
            self._portfolio.restore(restored)
            self.refresh()
        except (OSError, ValueError) as error:
            reason = f"{file['name']}: {str(error).rstrip('.')}. Your answers here are unchanged."
            self._news.value = cards.notice(cards.AMBER, "Nothing was restored", reason)
        else:
            text = f"{file['name']} holds {plural(len(restored.attempts), 'checked answer')}."
            if self._portfolio.student != student:
                text += " Run the notebook again from the top, to see your own numbers."
            self._news.value = cards.notice(cards.GREEN, "Restored", text)
        self._upload.value = ()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/html": self._summary.value}

    def __repr__(self) -> str:
        return f"Progress({self._portfolio.student!r})"


def _chip(name: str, standing: Standing) -> str:
    symbol, colour, meaning = _MARKS[standing.status]
    topic_number, dot, rest = name.partition(".")
    label = rest if dot and topic_number.isdigit() else name
    return (
        f'<span title="{escape(name)}: {meaning}" style="display:inline-block;margin-right:10px">'
        f'<b style="color:{colour}">{symbol}</b> {escape(label)}</span>'
    )
