import os

import pytest

from tools import browser as tools


# Not for the whole session: Playwright keeps an event loop running, which other tests would see.
@pytest.fixture(scope="package")
def browser():
    if tools.find_chromium() is None:
        stop = pytest.fail if os.environ.get("BENCHWIDGETS_REQUIRE_BROWSER") else pytest.skip
        stop(tools.NO_CHROMIUM)
    with tools.chromium() as started:
        yield started


@pytest.fixture(scope="package")
def server(browser):
    with tools.jupyter() as started:
        yield started


@pytest.fixture(scope="package")
def shared_notebook(browser, server):
    with tools.Notebook(browser, server, [""]) as opened:
        opened.execute("import benchwidgets as bw; from benchwidgets import datasets")
        yield opened


@pytest.fixture
def notebook(shared_notebook):
    """One kernel for all tests, since a new one takes seconds. Any console error fails a test."""
    shared_notebook.errors.clear()
    yield shared_notebook
    assert shared_notebook.errors == []
