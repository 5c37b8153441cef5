"""Redraw the gallery of awkward cases: `python -m tools.awkward [FOLDER] [--only NAME ...]`."""

import sys
from argparse import ArgumentParser
from html import escape
from pathlib import Path

from ..browser import Notebook, chromium, jupyter
from .cases import CASES
from .drawing import faults, resize, show

_VIEWS = ("light", "dark", "narrow", "saved")


def draw(notebook: Notebook, name: str, folder: Path) -> list[str]:
    """Picture a case in each view, and return its faults."""
    widget = show(notebook, name)
    widget.screenshot(path=folder / f"{name}-light.png")
    found = faults(widget)
    notebook.set_theme("Dark")
    widget.screenshot(path=folder / f"{name}-dark.png")
    notebook.set_theme("Light")
    resize(notebook, 700)
    widget.screenshot(path=folder / f"{name}-narrow.png")
    found += [f"at 700 px, {fault}" for fault in faults(widget)]
    notebook.execute(f"w.savefig({str(folder / f'{name}-saved.png')!r}, dpi=100); w.close()")
    return found


def index() -> str:
    """Return a page with every case's pictures."""
    sections = (
        f"<h2>{escape(make.__doc__ or name)}</h2>"
        + "".join(f'<p><img src="{name}-{view}.png" alt="{view}">' for view in _VIEWS)
        for name, make in CASES.items()
    )
    return '<!doctype html><meta charset="utf-8"><title>Awkward cases</title>' + "".join(sections)


def main() -> int:
    """Draw the cases, and return 1 if any has illegible text."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/awkward"))
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES, metavar="NAME")
    options = parser.parse_args()
    folder, n_faults = options.folder.resolve(), 0
    folder.mkdir(parents=True, exist_ok=True)
    with jupyter() as server, chromium() as browser, Notebook(browser, server, [""]) as notebook:
        for name in options.only:
            found = draw(notebook, name, folder) + notebook.errors
            notebook.errors.clear()
            n_faults += len(found)
            print(f"{name}: {'; '.join(found) or 'legible'}", flush=True)
    (folder / "index.html").write_text(index(), encoding="utf-8")
    print(folder / "index.html")
    return int(n_faults > 0)


if __name__ == "__main__":
    sys.exit(main())
