"""Options for pytest, which reads them only from the top folder."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    """Let the release check repeat the sturdiness tests more often."""
    parser.addoption("--walks", type=int, default=1, help="random walks for each widget")
    parser.addoption("--closings", type=int, default=3, help="times to make and close each widget")
