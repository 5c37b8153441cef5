"""The rarer wrong methods of each exercise. The checker adds what is general, such as 1 − x.

A number's slips are a function of its data, and their messages complete "0.167 is ...". A
function's slips are a list. Slips may be added, but removing one can void saved answers.
"""

from typing import Any

from ...questions import Mistake


def listed(*rows: tuple[str, Any, str]) -> list[Mistake]:
    """Make slips from rows of a name, a value and a message."""
    return [Mistake(*row) for row in rows]


def share(part: Any, rest: Any) -> Any:
    """Return part / (part + rest), which is all that Bayes' rule does."""
    return part / (part + rest)
