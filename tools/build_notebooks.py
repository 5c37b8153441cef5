"""Generate the notebooks and their solutions from notebooks/src: `make notebooks [ARGS=03]`.

A source is the solution, in jupytext's percent format, with four kinds of mark:

- From `# BEGIN SOLUTION: code` to `# END SOLUTION`, the student gets only that code.
- A cell tagged "solution" is left out of the student's copy.
- A cell tagged "student" is left out of the solution, which saves nothing and offers no download.
- A cell tagged "verify" asserts what the prose says. It is run with the solution, and then left
  out of both.
"""

import base64
import io
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal

import jupytext
import nbclient
import nbformat
import PIL.Image

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SOURCES = sorted((NOTEBOOKS / "src").glob("[0-9]*.py"))
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
FOLDERS = {"student": Path(), "solution": Path("solutions")}

Copy = Literal["student", "solution"]

_SOLUTION = re.compile(
    r"^( *)# BEGIN SOLUTION: ([^\n]+)\n(.*?)\n+ *# END SOLUTION$", re.DOTALL | re.MULTILINE
)
_WORKBOOK = re.compile(r"exercises\.Workbook\(.*")
_REOPENED = (
    "\n\n*If you save this notebook and open it again, its widgets read “model not found” until "
    "you choose **Run ▸ Run All Cells**.*"
)


def from_source(source: Path, copy: Copy, *, verify: bool = False) -> nbformat.NotebookNode:
    """Read a source as one of its two notebooks, not yet run."""
    # A row of a Markdown table cannot be wrapped, so some sources waive the line length.
    text = source.read_text(encoding="utf-8").removeprefix("# ruff: noqa: E501\n")
    notebook = jupytext.reads(text, fmt="py:percent")
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    left_out = (set(FOLDERS) - {copy}) | (set() if verify else {"verify"})
    for number, cell in enumerate(notebook.cells):
        tags = ["student"] if cell.source == "work.progress()" else cell.metadata.get("tags", [])
        cell.source = _SOLUTION.sub(r"\1\2" if copy == "student" else r"\3", cell.source)
        if "SOLUTION" in cell.source or not set(tags) <= {*FOLDERS, "verify"}:
            raise ValueError(f"{source.name} has a mark that is not understood in:\n{cell.source}")
        if copy == "solution":
            cell.source = cell.source.replace('"data/', '"../data/')
            cell.source = _WORKBOOK.sub("exercises.Workbook(path=None)", cell.source)
        cell.id = f"cell-{number}"
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
    notebook.cells = [cell for cell in notebook.cells if not left_out & _tags(cell)]
    notebook.cells[0].source += _REOPENED
    if copy == "solution":
        notebook.cells[0].source = notebook.cells[0].source.replace("\n", " (solutions)\n", 1)
    return notebook


def run(notebook: nbformat.NotebookNode, copy: Copy) -> None:
    """Run a notebook in a scratch folder, and keep pictures where its widgets were.

    A saved widget view says "model not found", and saved widget state hides the picture.
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(NOTEBOOKS / "data", Path(scratch, "data"))
        (folder := scratch / FOLDERS[copy]).mkdir(exist_ok=True)
        client = nbclient.NotebookClient(notebook, store_widget_state=False, record_timing=False)
        client.execute(cwd=folder, env=os.environ | {"PATH": path})
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    notebook.cells = [cell for cell in notebook.cells if "verify" not in _tags(cell)]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code, 1):
        cell.execution_count = count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
            data = output.get("data", {})
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data:
                data["image/png"] = _with_a_palette(data["image/png"])


def _tags(cell: nbformat.NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _with_a_palette(encoded: str) -> str:
    picture = PIL.Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")
    buffer = io.BytesIO()
    picture.quantize(128, PIL.Image.Quantize.MAXCOVERAGE).save(buffer, "png", optimize=True)
    return base64.b64encode(buffer.getvalue()).decode()


def main(prefixes: list[str]) -> None:
    """Build the notebooks whose names start with any prefix, or all of them."""
    from benchwidgets.exercises.course.results_file import results_csv  # slow, and only for this

    (NOTEBOOKS / "data/results.csv").write_bytes(results_csv())
    (NOTEBOOKS / FOLDERS["solution"]).mkdir(exist_ok=True)
    for source in SOURCES:
        if source.name.startswith(tuple(prefixes) or ""):
            for copy in ("solution", "student"):
                notebook = from_source(source, copy, verify=copy == "solution")
                run(notebook, copy)
                nbformat.write(notebook, NOTEBOOKS / FOLDERS[copy] / f"{source.stem}.ipynb")
            print(f"built {source.stem}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
