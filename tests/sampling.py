"""Which of a test's cases run every time, and which wait for the release check."""

import pytest


def slow_except(names, *always):
    assert set(always) <= set(names)
    return [pytest.param(name, marks=() if name in always else pytest.mark.slow) for name in names]
