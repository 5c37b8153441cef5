"""Gather a report's findings, for all samples and in the same shape for each subgroup."""

import platform

import numpy as np
import pandas as pd

from ... import __version__
from ...state.multiclass import MulticlassState
from ...state.threshold import ThresholdState
from ..brief import Brief
from .binary import binary_findings
from .methods import methods
from .multiclass import multiclass_findings
from .names import shown_in
from .notices import report_notices
from .plain import Found
from .regression import regression_findings
from .subgroups import compare_subgroups, is_small, rows_of_subgroups

_FORMAT_VERSION = 1  # keys may be added; none changes its meaning


def gather(brief: Brief) -> Found:
    """Return the findings, with NaN where a value is undefined."""
    samples, origin, rows = brief.samples, brief.samples.origin, rows_of_subgroups(brief)
    subgroups = {name: gather(brief.of_subgroup(chosen)) for name, chosen in rows.items()}
    found = {
        "version": _FORMAT_VERSION,
        "task": samples.task,
        "source": origin.source or None,
        "label": origin.label or None,
        "group": origin.group,
        "n": len(samples.truth),
        "n_groups": None if samples.groups is None else len(pd.unique(samples.groups)),
        "n_dropped": origin.n_dropped,
        "left_out": dict(origin.left_out),
        "small": is_small(brief),
        "level": brief.level,
        "by_group": brief.groups is not None,
        "n_resamples": brief.n_resamples,
        **_of_the_task(brief),
        "by": origin.by,
        "subgroups": subgroups,
    }
    found |= {
        "subgroup_comparisons": compare_subgroups(brief, rows, shown_in(found).of_subgroups[0]),
        "guessed": origin.guessed,
        "notes": list(origin.notes),
        "notices": report_notices(brief, subgroups),
        "versions": {
            "benchwidgets": __version__,
            "numpy": np.__version__,
            "pandas": pd.__version__,
            "Python": platform.python_version(),
        },
    }
    return found | {"methods": methods(found)}


def _of_the_task(brief: Brief) -> Found:
    state = brief.explorer
    if isinstance(state, ThresholdState):
        return binary_findings(brief, state)
    if isinstance(state, MulticlassState):
        return multiclass_findings(brief, state)
    return regression_findings(brief, state)
