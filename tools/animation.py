"""Film a real drag for the README: `make animation`."""

from io import BytesIO

import numpy as np
import PIL.Image

from .browser import Notebook, chromium, jupyter
from .screenshots import IMAGES

WIDTH, MILLISECONDS = 1000, 110
PLACES = 0.5 + 0.36 * np.sin(np.linspace(0, 2 * np.pi, 36, endpoint=False))


def main() -> None:
    """Drag the dashboard's threshold there and back, and save each picture on the way."""
    with jupyter() as server, chromium() as browser, Notebook(browser, server, [""]) as notebook:
        widget = notebook.show("import benchwidgets as bw; bw.ThresholdDashboard.example()")
        scores, mouse, pictures = widget.locator(".bw-card").first, notebook.page.mouse, []
        mouse.move(*notebook.place(scores, 0.5, 0.5))
        mouse.down()
        for place in PLACES:
            mouse.move(*notebook.place(scores, place, 0.5))
            notebook.page.wait_for_timeout(250)
            pictures.append(PIL.Image.open(BytesIO(widget.screenshot())).convert("RGB"))
        mouse.up()
    size = WIDTH, round(WIDTH * pictures[0].height / pictures[0].width)
    small = [picture.resize(size, PIL.Image.Resampling.LANCZOS) for picture in pictures]
    palette = small[0].quantize(
        255, PIL.Image.Quantize.FASTOCTREE
    )  # one, so that still parts repeat
    first, *rest = (each.quantize(palette=palette, dither=PIL.Image.Dither.NONE) for each in small)
    first.save(
        IMAGES / "drag.gif", save_all=True, append_images=rest, duration=MILLISECONDS, loop=0
    )


if __name__ == "__main__":
    main()
