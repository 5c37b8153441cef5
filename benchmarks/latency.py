"""Key press to painted frame, and a fast drag, in JupyterLab: `python -m benchmarks.latency`."""

import sys
from collections import defaultdict

import numpy as np
from playwright.sync_api import Browser

from tools.browser import Notebook, Server, chromium, jupyter

from .report import row

DATA = """
import ipywidgets, numpy as np, matplotlib.pyplot as plt, benchwidgets as bw
from sklearn import metrics as sk
rng = np.random.default_rng(0)
def simulated(n):
    y = rng.random(n) < 0.35
    return y, 1 / (1 + np.exp(0.8 - rng.normal(1.6 * y)))
y, s = simulated(100_000)
"""
# The least that any widget can take: a slider that sets a text.
FLOOR = """
knob, label = ipywidgets.IntSlider(50), ipywidgets.HTML()
ipywidgets.dlink((knob, "value"), (label, "value"), str)
ipywidgets.VBox([knob, label])
"""
# What one writes without this package. The curve is computed once, to be fair.
INTERACT = """
curve = sk.roc_curve(y, s)[:2]
def redraw(threshold=0.5):
    matrix = sk.confusion_matrix(y, s > threshold)
    axes = plt.subplots(ncols=3, figsize=(12, 4))[1]
    axes[0].hist([s[y], s[~y]], 30, histtype="stepfilled", alpha=0.4)
    axes[0].axvline(threshold)
    axes[1].plot(*curve, "-", *(matrix[:, 1] / matrix.sum(axis=1)), "o")
    sk.ConfusionMatrixDisplay(matrix).plot(ax=axes[2], colorbar=False)
    plt.show()
ipywidgets.interactive(redraw, threshold=(0, 1, 0.005))
"""
WIDGETS = {
    "ConfusionWidget, 1e5 rows": "bw.ConfusionWidget(y, s)",
    "ROCExplorer, 1e5 rows": "w = bw.ROCExplorer(y, s); w",
    "PRExplorer, 1e5 rows": "bw.PRExplorer(y, s)",
    "ThresholdDashboard, 1e5 rows": "bw.ThresholdDashboard(y, s)",
    "BoundaryExplorer, 1e5 rows": """
from sklearn.linear_model import LogisticRegression
bw.BoundaryExplorer(LogisticRegression(), rng.normal(1.1 * y, size=(2, len(y))).T, y)
""",
    "ROCExplorer, 1e3 rows": "bw.ROCExplorer(*simulated(1000))",
    "ROCExplorer, 1e7 rows": "bw.ROCExplorer(*simulated(10_000_000))",
}
DRAGGED = "ROCExplorer, 1e5 rows"
ROUNDS = 4
WATCH = """area => {
    window.watcher?.disconnect();
    window.move = {pressed: 0, painted: 0};
    const pressed = event => { move = {pressed: event.timeStamp, painted: 0}; };
    area.addEventListener('keydown', pressed, true);
    const afterNextPaint = () => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => { move.painted = performance.now(); };
        channel.port2.postMessage(null);
    });
    const inSlider = ({target}) => (target.parentElement ?? target).closest?.('.widget-slider');
    window.watcher = new MutationObserver(changes => changes.every(inSlider) || afterNextPaint());
    watcher.observe(area, {attributes: true, characterData: true, childList: true, subtree: true});
    area.addEventListener('load', afterNextPaint, true);
}"""
SETTLED = """() => move.painted && performance.now() - move.painted > 150
    && jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === 'idle'
    && move.painted - move.pressed"""
TRACK_LINE = """card => {
    const line = [...card.querySelectorAll('.line')].at(-1);
    window.track = [];
    new MutationObserver(() => track.push([performance.now(), line.getBoundingClientRect().x]))
        .observe(line, {attributeFilter: ['d']});
    card.addEventListener('pointerup', () => { window.released = performance.now(); }, true);
}"""


def key_presses(notebook: Notebook, cell: int) -> list[tuple[float, int]]:
    """Return the milliseconds and the bytes of some presses of an arrow key."""
    area, moves = notebook.output(cell), []
    area.scroll_into_view_if_needed()
    area.locator(".noUi-handle").first.focus()
    notebook.settle()
    area.evaluate(WATCH)
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"] * 4:
        before = notebook.bytes_received
        notebook.page.keyboard.press(key)
        milliseconds = notebook.page.wait_for_function(SETTLED, polling=40).json_value()
        moves.append((milliseconds, notebook.bytes_received - before))
    return moves[1:]


def fast_drag(notebook: Notebook, cell: int) -> None:
    """Drag the threshold with 200 mouse events, as fast as Chromium takes them."""
    card = notebook.output(cell).locator(".bw-card").first
    notebook.execute("w.state.threshold = 0.06")
    card.scroll_into_view_if_needed()
    notebook.settle()
    card.evaluate(TRACK_LINE)
    notebook.drag(card, (0.1, 0.5), (0.9, 0.5), steps=200)
    notebook.settle()
    times, places = np.transpose(notebook.page.evaluate("track"))
    lag, backward = times[-1] - notebook.page.evaluate("released"), (np.diff(places) < -0.5).sum()
    threshold = notebook.value("w.state.threshold")
    measured = (
        f"{1000 * len(set(places)) / np.ptp(times):.0f} redraws a second; {backward} backward "
        f"jumps; done {max(lag, 0):.0f} ms after release, at {threshold}"
    )
    met = bool(not backward and abs(threshold - 0.94) < 0.005)
    row("A drag of 200 events from 0.06 to 0.94", measured, "no jump, no backlog", met)


def measure(browser: Browser, server: Server, name: str) -> None:
    """Measure a widget, the floor and the usual recipe in turns, in a notebook of their own."""
    cells = {"widget": WIDGETS[name], "floor": FLOOR, "interact": INTERACT}
    moves = defaultdict(list)
    with Notebook(browser, server, [DATA, *cells.values()]) as notebook:
        notebook.page.set_viewport_size({"width": 1400, "height": 1000})
        notebook.run_all()
        for _ in range(ROUNDS):
            for cell, rival in enumerate(cells, 1):
                moves[rival] += key_presses(notebook, cell)
        (ms, size), (floor, _), (interact, _) = (np.median(moves[r], axis=0) for r in cells)
        faster, floors, kB = interact / ms, ms / floor, size / 1000
        measured = f"{faster:.1f}× interact; {floors:.2f}× the floor; {kB:.1f} kB ({ms:.0f} ms)"
        met = faster >= 5 and floors <= 1.75 and kB < 10
        row(f"Key press to paint, {name}", measured, "5×; 1.75×; 10 kB", met)
        if name == DRAGGED:
            fast_drag(notebook, 1)


if __name__ == "__main__":
    with jupyter() as lab, chromium() as chrome:
        for widget in WIDGETS:
            if "".join(sys.argv[1:]) in widget:
                measure(chrome, lab, widget)
