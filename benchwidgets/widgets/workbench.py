"""Moved to reporting/. This goes when benchwidgets/__init__.py has the new home."""

from ..reporting.workbench import Workbench

__all__ = ["Workbench"]
