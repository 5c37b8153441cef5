"""Look up any measure of a model with its interval, wherever the findings keep it."""

from math import nan
from typing import NamedTuple

import pandas as pd

from .findings.names import CALIBRATION, EXPECTED, OF_THE_THRESHOLD, SMALL_SAMPLE, shown_in
from .findings.notices import small_means, why_optimistic
from .findings.plain import Found

COLUMNS = ("model", "measure", "estimate", "low", "high", "subgroup", "n", "note")
_MOVED_BY_PREVALENCE = ("average_precision", "precision", "npv")


class Estimate(NamedTuple):
    """A value. Without bounds or a note, it is one that never has an interval."""

    value: float
    low: float = nan
    high: float = nan
    note: str = ""


def estimate_of(model: Found, key: str) -> Estimate | None:
    """Return a measure, or None where it does not apply to this model."""
    if key.endswith(EXPECTED):
        expected = model.get("expected")
        return Estimate(expected[key.removesuffix(EXPECTED)]) if expected else None
    measure = key.removesuffix(SMALL_SAMPLE)
    holder = model["calibration"] if key in CALIBRATION else model
    interval = model["intervals"].get(measure)
    if key != measure:
        interval = (interval or {}).get("small_sample")
    if holder is None or (interval is None and (key != measure or key == "net_benefit")):
        return None
    if interval is None:
        return Estimate(holder[measure])
    return Estimate(holder[measure], interval["low"], interval["high"], interval["note"])


def keys_for_a_paper(found: Found) -> list[str]:
    """Return the measures that apply to at least one model."""
    keys = []
    for key in shown_in(found).measures:
        keys += [key, key + SMALL_SAMPLE]
        if key in _MOVED_BY_PREVALENCE:
            keys.append(key + EXPECTED)
    return [key for key in keys if any(estimate_of(m, key) for m in found["models"].values())]


def is_optimistic(model: Found, key: str) -> bool:
    """Say whether a value was reached at a threshold that these samples chose."""
    moves = key.removesuffix(EXPECTED) in OF_THE_THRESHOLD
    return moves and bool(model.get("threshold_is_optimistic"))


def estimates_frame(found: Found) -> pd.DataFrame:
    """Tabulate every model's measures, for all samples and then for each subgroup."""
    rows = []
    for subgroup, part in {None: found, **found["subgroups"]}.items():
        small = subgroup is not None and part["small"]
        flag = f"A small subgroup, with {small_means(part['task'])}." if small else ""
        for name, model in part["models"].items():
            for key in keys_for_a_paper(part):
                if each := estimate_of(model, key):
                    bias = is_optimistic(model, key) and why_optimistic(model["threshold_rule"])
                    note = " ".join(filter(None, [flag, bias or "", each.note]))
                    rows.append([name, key, *each[:3], subgroup, part["n"], note])
    return pd.DataFrame(rows, columns=list(COLUMNS))
