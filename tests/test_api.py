import ast
import inspect
from pathlib import Path

import pytest

import benchwidgets as bw
from tools.public_api import describe, exported, signature

PUBLIC = {name: thing for name, thing in exported().items() if callable(thing)}
PACKAGE = Path(bw.__file__).parent
LAYERS = ["metrics", "datasets", "resampling", "simulation", "state", "panels", "widgets"]


@pytest.mark.parametrize("name", PUBLIC)
def test_public_names_have_examples_and_refuse_misspelt_keywords(name):
    thing = PUBLIC[name]
    assert "Examples\n" in thing.__doc__
    assert ">>>" in thing.__doc__
    assert "**" not in signature(thing.__init__ if inspect.isclass(thing) else thing)


def test_the_public_signatures_are_the_pinned_ones():
    """Programs rely on every line. Add lines or optional parameters, and change nothing else."""
    pinned = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8")
    assert list(describe()) == pinned.splitlines()


def test_the_manual_gives_each_measure_as_it_is_defined():
    manual = (PACKAGE.parent / "docs" / "api.md").read_text(encoding="utf-8")
    for key, measure in bw.metrics.MEASURES.items():
        aliases = ", ".join(f"`{alias}`" for alias in measure.aliases)
        assert f"| `{key}` | {aliases} | {measure.formula} |" in manual


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    above = set(LAYERS[LAYERS.index(layer) + 1 :])
    for path in (PACKAGE / layer).rglob("*.py"):
        depth = len(path.relative_to(PACKAGE).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == depth:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                assert not above & {name.partition(".")[0] for name in names}, path
