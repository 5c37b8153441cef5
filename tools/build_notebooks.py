"""Generate notebooks/*.ipynb from notebooks/src/*.py: `make notebooks [ARGS=03]`."""

import base64
import io
import os
import sys
from pathlib import Path

import jupytext
import nbclient
import nbformat
import PIL.Image

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SOURCES = sorted((NOTEBOOKS / "src").glob("*.py"))
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def from_source(source: Path) -> nbformat.NotebookNode:
    """Read a source as a notebook that has not been run."""
    notebook = jupytext.read(source, fmt="py:percent")
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", nbformat.NotebookNode()
    return notebook


def run(notebook: nbformat.NotebookNode) -> None:
    """Run a notebook, and keep pictures where its widgets were.

    A saved widget view says "model not found", and saved widget state hides the picture.
    """
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    nbclient.NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        data.pop("application/vnd.jupyter.widget-view+json", None)
        if "image/png" in data:
            data["image/png"] = _with_a_palette(data["image/png"])


def _with_a_palette(encoded: str) -> str:
    picture = PIL.Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")
    buffer = io.BytesIO()
    picture.quantize(128, PIL.Image.Quantize.MAXCOVERAGE).save(buffer, "png", optimize=True)
    return base64.b64encode(buffer.getvalue()).decode()


def main(prefixes: list[str]) -> None:
    """Build the notebooks whose names start with any prefix, or all of them."""
    for source in SOURCES:
        if source.name.startswith(tuple(prefixes) or ""):
            notebook = from_source(source)
            run(notebook)
            nbformat.write(notebook, NOTEBOOKS / f"{source.stem}.ipynb")
            print(f"built {source.stem}")


if __name__ == "__main__":
    main(sys.argv[1:])
