"""The calls in the tables of docs/other-tools.md."""

import re

import pytest
import sklearn.metrics
import sklearn.model_selection

from tests.test_docs import ROOT, SNIPPET

PAGE = (ROOT / "docs" / "other-tools.md").read_text(encoding="utf-8")
CALLS = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", PAGE, re.MULTILINE)


@pytest.fixture(scope="module")
def names():
    found = vars(sklearn.metrics) | {"cross_validate": sklearn.model_selection.cross_validate}
    exec(SNIPPET.search(PAGE)[1], found)
    return found


@pytest.mark.parametrize(("theirs", "ours"), CALLS, ids=[theirs for theirs, _ in CALLS])
def test_our_call_runs_and_gives_scikit_learns_number(theirs, ours, names):
    result = eval(ours, names)
    assert result is not None
    if theirs.partition("(")[0].endswith(("_score", "_loss")):
        assert result == pytest.approx(eval(theirs, names))
