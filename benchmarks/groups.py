"""False alarms and coverage when rows come in groups: `python -m benchmarks.groups [STUDIES]`."""

import sys
from math import isnan

import numpy as np
from scipy import stats

from benchwidgets import metrics

SEPARATION, PREVALENCE, THRESHOLD = 1.2, 0.4, 0.6
# How much a group shifts a model's scores, and how much it changes the model's separation.
SHIFT, SKILL = 0.4, 0.4
AUC = stats.norm.cdf(SEPARATION / np.sqrt(2 + 2 * SHIFT**2 + SKILL**2))
RECALL = stats.norm.cdf((SEPARATION - THRESHOLD) / np.sqrt(1 + SHIFT**2 + SKILL**2))
SIZES = {
    "equal": np.ones,
    "as 1, 1/2, 1/3, ...": lambda n: 1 / np.arange(1, n + 1),
    "one holds 80%": lambda n: np.append(4 * (n - 1), np.ones(n - 1)),
}


def study(rng: np.random.Generator, shares: np.ndarray, alike: bool = False) -> tuple:
    """Return labels, groups and the scores of two models that are equally good on average."""
    n_rows = max(300, 10 * len(shares))
    groups = np.repeat(np.arange(len(shares)), np.ceil(n_rows * shares / shares.sum()).astype(int))
    y = rng.random(len(groups)) < PREVALENCE
    shift, skill = (rng.normal(0, 0 if alike else s, (2, len(shares))) for s in (SHIFT, SKILL))
    a, b = rng.normal(shift[:, groups] + y * (SEPARATION + skill[:, groups]))
    return y, groups, a, b


def outcomes(rng: np.random.Generator, shares: np.ndarray) -> list[float]:
    """Return whether each test raised an alarm and each interval held; NaN where none was given."""
    y, groups, a, b = study(rng, shares)
    plain_y, _, *plain = study(rng, shares, alike=True)
    tests = [
        metrics.bootstrap_difference(plain_y, *plain, groups=groups),
        metrics.bootstrap_difference(y, a, b, groups=groups),
        metrics.bootstrap_difference(y, a, b, "average_precision", groups=groups),
        metrics.bootstrap_difference(y, a, b, "f1", THRESHOLD, groups=groups),
    ]
    intervals = [
        (metrics.bootstrap_interval(y, a, groups=groups), AUC),
        (metrics.bootstrap_interval(y, a, "recall", THRESHOLD, groups=groups), RECALL),
    ]
    return [np.nan if isnan(test.low) else test.p_value < 0.05 for test in tests] + [
        np.nan if isnan(found.low) else found.low <= truth <= found.high
        for found, truth in intervals
    ]


if __name__ == "__main__":
    n_studies = int(sys.argv[1]) if sys.argv[1:] else 1000
    print("| Groups | Sizes | AUC, groups alike | AUC | AP | F1 | AUC covered | Recall covered |")
    print("| --- " * 8 + "|")
    for name, sizes in SIZES.items():
        for n_groups in (2, 3, 5, 10, 30, 50):
            rng = np.random.default_rng(n_groups)
            found = np.array([outcomes(rng, sizes(n_groups)) for _ in range(n_studies)], float)
            cells = ("none" if np.isnan(c).all() else f"{np.nanmean(c):.1%}" for c in found.T)
            print(f"| {n_groups} | {name} | {' | '.join(cells)} |", flush=True)
