"""How often 95% intervals hold the truth, by simulation: `python -m benchmarks.coverage`."""

from itertools import product
from math import isnan

import numpy as np
from scipy import integrate, stats

from benchwidgets import metrics

SEPARATION, PREVALENCE, THRESHOLD, STUDIES = 1.5, 0.3, 0.75, 2000


def true_precision(threshold: float) -> float:
    """Return the precision of the two normal distributions."""
    hits = PREVALENCE * stats.norm.sf(threshold - SEPARATION)
    return float(hits / (hits + (1 - PREVALENCE) * stats.norm.sf(threshold)))


AUC = stats.norm.cdf(SEPARATION / 2**0.5)
AP = integrate.quad(lambda t: true_precision(t) * stats.norm.pdf(t - SEPARATION), -8, 10)[0]
PRECISION = true_precision(THRESHOLD)


def intervals(y: np.ndarray, scores: np.ndarray, seed: int) -> dict[str, tuple]:
    """Return each method's interval, with the truth that it should hold."""

    def bootstrap(metric: str, **options: object) -> metrics.Interval:
        return metrics.bootstrap_interval(
            y, scores, metric, THRESHOLD, random_state=seed, **options
        )

    counts = metrics.sweep(y, scores).at(THRESHOLD)
    return {
        "AUC, DeLong": (metrics.auc_interval(y, scores), AUC),
        "AUC, stratified bootstrap": (bootstrap("roc_auc"), AUC),
        "AUC, small-sample DeLong": (metrics.auc_interval(y, scores, small_sample=True), AUC),
        "Average precision, bootstrap": (bootstrap("average_precision"), AP),
        "Average precision, small-sample bootstrap": (
            bootstrap("average_precision", small_sample=True),
            AP,
        ),
        "Precision, Wilson": (metrics.wilson_interval(counts.tp, counts.tp + counts.fp), PRECISION),
        "Precision, bootstrap": (bootstrap("precision"), PRECISION),
        "Precision, stratified bootstrap (not the default)": (
            bootstrap("precision", stratify=True),
            PRECISION,
        ),
    }


def coverage(n: int) -> dict[str, str]:
    """Return the share of the intervals given that hold the truth, and how many were withheld."""
    rng, studies = np.random.default_rng(n), []
    while len(studies) < STUDIES:
        y = rng.random(n) < PREVALENCE
        if 0 < y.sum() < n:
            studies.append(intervals(y, rng.normal(SEPARATION * y), len(studies)))
    report = {}
    for method in studies[0]:
        given = [study[method] for study in studies if not isnan(study[method][0].low)]
        held = np.mean([interval.low <= truth <= interval.high for interval, truth in given])
        withheld = 1 - len(given) / STUDIES
        report[method] = f"{held:.1%}" + (f" (none in {withheld:.1%})" if withheld else "")
    return report


def worst_auc_coverage(n: int, small_sample: bool) -> str:
    """Return the lowest and highest coverage over a range of AUCs and prevalences."""
    rng, shares = np.random.default_rng(n), []
    for auc, prevalence in product((0.6, 0.75, 0.9), (0.1, 0.3, 0.5)):
        y = np.arange(n) < n * prevalence
        studies = rng.normal(2**0.5 * stats.norm.ppf(auc) * y, size=(STUDIES, n))
        found = (metrics.auc_interval(y, scores, small_sample=small_sample) for scores in studies)
        shares.append(np.mean([interval.low <= auc <= interval.high for interval in found]))
    return f"{min(shares):.1%} to {max(shares):.1%}"


if __name__ == "__main__":
    columns = {n: coverage(n) for n in (20, 40, 100, 1000)}
    print("| Interval | " + " | ".join(f"{n:,} rows" for n in columns) + " |")
    print("| --- " * 4 + "|")
    for name in columns[20]:
        print(f"| {name} | " + " | ".join(column[name] for column in columns.values()) + " |")
    for name, is_safer in (("DeLong", False), ("small-sample DeLong", True)):
        ranges = " | ".join(worst_auc_coverage(n, is_safer) for n in columns)
        print(f"| AUC, {name}, over the range | {ranges} |")
