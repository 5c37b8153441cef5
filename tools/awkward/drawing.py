"""Show a case in JupyterLab, and find what is illegible in it."""

from pathlib import Path

from playwright.sync_api import Locator

from ..browser import Notebook
from . import cases

_LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
_TALL = 4000  # bqplot lays out only the figures in view


def show(notebook: Notebook, name: str) -> Locator:
    """Show a case as the kernel's `w`, in a wide window."""
    notebook.execute(Path(cases.__file__).read_text(encoding="utf-8"))
    notebook.page.set_viewport_size({"width": 1400, "height": _TALL})
    return notebook.show(f"w = CASES[{name!r}](); w")


def resize(notebook: Notebook, width: int) -> None:
    """Set the window's width, and wait for the figures to follow."""
    notebook.page.set_viewport_size({"width": width, "height": _TALL})
    notebook.settle()


def faults(widget: Locator) -> list[str]:
    """Return the text that is small, clipped, overlapping, or shortened into other text."""
    return list(widget.evaluate(_LEGIBILITY))
