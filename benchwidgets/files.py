"""The first home of these names, which programs may still import them from."""

from .reporting.report import Report, report
from .tables.reading import read_predictions

__all__ = ["Report", "read_predictions", "report"]
