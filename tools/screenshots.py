"""Take the pictures in docs/images from real JupyterLab: `make screenshots [ARGS=name]`."""

import sys
from pathlib import Path

import PIL.Image

from .browser import Notebook, chromium, jupyter

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SHOTS = {
    "dashboard": "bw.ThresholdDashboard.example()",
}


def main(names: list[str]) -> None:
    """Take the named pictures, or all of them."""
    IMAGES.mkdir(exist_ok=True)
    with jupyter() as server, chromium() as browser, Notebook(browser, server, [""]) as notebook:
        for name in names or SHOTS:
            path = IMAGES / f"{name}.png"
            notebook.show(f"import benchwidgets as bw\n{SHOTS[name]}").screenshot(path=path)
            picture = PIL.Image.open(path).convert("RGB")
            picture.quantize(256, PIL.Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
            print(path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
