"""Read people's tables of predictions, and write reports on them."""

from .reading import read_predictions
from .reporting import Report, report

__all__ = ["Report", "read_predictions", "report"]
