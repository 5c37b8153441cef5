"""Making the report, and handing it to the browser."""

import re
from base64 import b64encode
from html import escape

from ...state.workbench import WorkbenchState
from ..kit import bare
from ..kit.controls import Button
from ..kit.panel import Panel, controls
from ..kit.readouts import note

_MAKE = "Make the report"


def download(state: WorkbenchState) -> Panel:
    """Return the button that makes a report, which gives way to links until a setting changes."""

    def make() -> None:
        button.widget.description, button.widget.disabled = "Working…", True
        try:
            state._make_report()
        finally:
            button.widget.description, button.widget.disabled = _MAKE, False

    button = Button(_MAKE, make, primary=True)
    about = note("An HTML page that prints well, at the thresholds and prevalence set above.")
    row = controls(
        button.only_when(lambda: state._report is None),
        _Links(state).only_when(lambda: state._report),
        about,
    )
    row.widget.add_class("bw-section")
    return row


class _Links(Panel):
    """Links that hold their files, so nothing is written where the kernel runs."""

    def __init__(self, state: WorkbenchState) -> None:
        super().__init__(bare.HTML(), "bw-links")
        self._state = state

    def refresh(self) -> None:
        if self._state._report is None:
            self.widget.value = ""  # or a saved notebook would keep the old report
        super().refresh()

    def draw(self) -> None:
        report, table = self._state._report, self._state._table
        if report is not None and table is not None:
            stem = (
                re.sub(r"(\.\w{2,4})?(\.gz)?$", "", table.name) + "-" if table.index is None else ""
            )
            self.widget.value = _link(
                "Download the report", f"{stem}report.html", "text/html", report.to_html()
            ) + _link(
                "Download as JSON", f"{stem}report.json", "application/json", report.to_json()
            )


def _link(label: str, file_name: str, media_type: str, content: str) -> str:
    address = f"data:{media_type};base64,{b64encode(content.encode(errors='replace')).decode()}"
    return f'<a download="{escape(file_name)}" href="{address}">{label}</a>'
