"""How often `compare_splits` tells equally good learners apart: `python -m benchmarks.split_test`.

Each simulated study has two equally common normal classes, and six features whose means differ by
0.7 standard deviations. A learner sees the first three or the last three, so neither is better.
"""

import numpy as np
from scipy import stats
from sklearn.dummy import DummyClassifier

from benchwidgets.resampling import Scheme, evaluate
from benchwidgets.resampling.corrected import corrected_test
from benchwidgets.simulation.learners import LEARNERS
from benchwidgets.simulation.studies import SplitTable, alternating

STUDIES, BATCH, SHIFT = 2000, 50, 0.7
SCHEMES = {
    "5-fold": Scheme(),
    "10-fold": Scheme(n_folds=10),
    "10-fold, 10 times": Scheme(n_folds=10, n_repeats=10),
    "10 holdouts of a third": Scheme("subsampling"),
    "100 holdouts of a third": Scheme("subsampling", n_repeats=100),
    "Leave-one-out": Scheme("loo"),
    "200 bootstraps": Scheme("bootstrap"),
}


def false_alarms(scheme: Scheme, learner: str, n: int, n_studies: int = STUDIES) -> np.ndarray:
    """Return the shares of studies with p < 0.05, by the corrected and by the plain t-test."""
    rng, y = np.random.default_rng(0), alternating(n)
    splits = evaluate(DummyClassifier(), np.zeros((n, 1)), y, scheme).splits
    plan, p_values = SplitTable(y, splits), []
    shares = np.equal.outer(plan.splits, np.arange(len(splits))) / np.bincount(plan.splits)
    for _ in range(n_studies // BATCH):
        halves = rng.normal(SHIFT * y[:, None], 1, (2, BATCH, n, 3))
        a, b = (plan.mistakes(LEARNERS[learner], X) @ shares for X in halves)
        corrected = [corrected_test(*pair, splits, 0.95).p_value for pair in zip(a, b, strict=True)]
        p_values += zip(corrected, stats.ttest_rel(a, b, axis=1).pvalue, strict=True)
    return np.mean(np.array(p_values) < 0.05, axis=0)


def main() -> None:
    """Print a row for each scheme: the corrected test's rate, and the plain one's in brackets."""
    cases = [(learner, n) for learner in LEARNERS for n in (40, 200)]
    print("| Scheme |", *(f"{learner.replace('_', ' ')}, {n} rows |" for learner, n in cases))
    print("|" + " --- |" * (1 + len(cases)))
    for name, scheme in SCHEMES.items():
        rates = (false_alarms(scheme, *case) for case in cases)
        print(f"| {name} |", *(f"{ours:.1%} ({plain:.1%}) |" for ours, plain in rates), flush=True)


if __name__ == "__main__":
    main()
