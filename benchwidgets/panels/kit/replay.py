"""Replay a bqplot figure in matplotlib, so that each plot is written only once."""

from io import BytesIO
from itertools import cycle, islice
from typing import Any

import bqplot
import numpy as np
import PIL.Image
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy

from . import theme
from .theme import on_paper

PIXELS_PER_INCH = 100
POINTS = 72 / PIXELS_PER_INCH  # in a pixel
LINE_STYLES: dict[str, Any] = {"solid": "-", "dashed": (0, (3.5, 2.5)), "dotted": ":"}
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle-up": "^", "cross": "P"}


def replay(figure: bqplot.Figure, axes: Axes, halo: bool = False) -> None:
    """Draw a figure's axes and marks. `halo` rims its labels in the colour of the paper."""
    for mark_layer, mark in enumerate(figure.marks):
        style = {"zorder": 3 + mark_layer, "clip_on": False}
        if type(mark) is bqplot.Lines:
            _lines(mark, axes, style)
        elif type(mark) is bqplot.Scatter:
            _dots(mark, axes, style)
        elif type(mark) is bqplot.Label:
            rim = [withStroke(linewidth=4 * POINTS, foreground="white")] if halo else []
            _labels(mark, axes, style | {"path_effects": rim})
        elif type(mark) is bqplot.Image:
            _image(mark, axes, style)
        else:
            raise TypeError(f"Static pictures cannot draw a {type(mark).__name__} mark.")
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.spines[:].set(visible=False, color=on_paper(theme.FAINT))
    for source, target in zip(figure.axes, (axes.xaxis, axes.yaxis), strict=True):
        target.set_visible(source.visible)
        axes.spines[source.side].set_visible(source.visible)
        target.set_ticks(source.tick_values, list(source.tick_labels.values()))
        target.set_tick_params(
            labelsize=14 * POINTS, labelcolor=on_paper(theme.MUTED), color=on_paper(theme.FAINT)
        )
        target.set_label_text(source.label, size=15 * POINTS, color=on_paper(theme.INK))
        if source.grid_lines != "none":
            target.grid(color=on_paper(theme.GRID), linewidth=POINTS)


def _lines(mark: bqplot.Lines, axes: Axes, style: dict[str, Any]) -> None:
    if not mark.y.size:
        return
    xs, ys = np.broadcast_arrays(np.atleast_2d(mark.x), np.atleast_2d(mark.y))
    opacities = mark.fill_opacities if mark.fill == "inside" else mark.opacities
    for x, y, colour, opacity in zip(xs, ys, cycle(mark.colors), cycle(opacities)):
        paint = to_rgba(on_paper(colour), opacity)
        if mark.fill == "inside":
            axes.fill(x, y, color=paint, linewidth=0, **style)
        else:
            width, dashes = mark.stroke_width * POINTS, LINE_STYLES[mark.line_style]
            axes.plot(
                x, y, color=paint, linewidth=width, linestyle=dashes, solid_capstyle="butt", **style
            )
            if (alone := _between_gaps(y)).any():  # specks
                axes.scatter(x[alone], y[alone], width**2, color=paint, linewidths=0, **style)
        if mark.marker:
            size = mark.marker_size * 4 / np.pi * POINTS**2
            axes.scatter(x[1:-1], y[1:-1], size, color=paint, edgecolors="white", **style)


def _between_gaps(y: Any) -> Any:
    gaps = np.pad(np.isnan(y), 1, constant_values=True)
    return gaps[:-2] & ~gaps[1:-1] & gaps[2:]


def _dots(mark: bqplot.Scatter, axes: Axes, style: dict[str, Any]) -> None:
    if len(mark.x) and mark.opacities[0]:
        axes.scatter(
            mark.x,
            mark.y,
            s=mark.default_size * 4 / np.pi * POINTS**2,
            c=[on_paper(colour) for colour in islice(cycle(mark.colors), len(mark.x))],
            marker=_MARKERS[mark.marker],
            alpha=mark.opacities[0],
            edgecolors=on_paper(mark.stroke or theme.NOTHING),
            linewidths=mark.stroke_width * POINTS,
            **style,
        )


def _labels(mark: bqplot.Label, axes: Axes, style: dict[str, Any]) -> None:
    shift = mark.x_offset * POINTS, -mark.y_offset * POINTS
    sizes = cycle([mark.default_size] if mark.size is None else mark.size)
    for x, y, text, colour, size in zip(mark.x, mark.y, mark.text, cycle(mark.colors), sizes):
        axes.text(
            x,
            y,
            str(text),
            transform=offset_copy(axes.transData, axes.get_figure(), *shift, units="points"),  # type: ignore[arg-type]
            color=on_paper(colour),
            size=size * POINTS,
            weight=mark.font_weight,
            ha={"start": "left", "middle": "center", "end": "right"}[mark.align],
            va="center_baseline",
            rotation=-mark.rotate_angle,
            rotation_mode="anchor",
            **style,
        )


def _image(mark: bqplot.Image, axes: Axes, style: dict[str, Any]) -> None:
    pixels = np.asarray(PIL.Image.open(BytesIO(mark.image.value)))
    if pixels[..., 3].any():
        extent = (mark.x[0], mark.x[1], mark.y[0], mark.y[1])
        axes.imshow(pixels, extent=extent, aspect="auto", interpolation="nearest", **style)
