"""Out-of-fold predictions of three models on the splice data.

The scores are stored, so that they load at once and the course's figures do not move with
scikit-learn's version. `make splice-predictions` computes them again.
"""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from ..metrics import Predictions
from .bundled import DATA, load_splice
from .encoding import kmer_counts, one_hot

STORED = DATA / "splice_predictions.csv.gz"


def splice_predictions() -> Predictions:
    """Load three models' scores, from 0 to 1, for whether each of 3,190 sequences is a donor.

    Each score comes from a model that saw neither that sequence nor a copy of it, in
    five-fold cross-validation. The models are:

    - "4-mer counts": logistic regression on word counts, blind to position, with the classes
      weighted equally;
    - "Intron bases": naive Bayes on bases 33 to 60, blind to the junction itself;
    - "All bases": logistic regression on all 60 positions.

    Examples
    --------
    >>> splice_predictions()
    Predictions(3,190 rows, 767 'donor' and 2,423 'not donor';
                models: '4-mer counts', 'Intron bases', 'All bases')
    """
    stored = _stored()  # its arrays are read-only, so callers can share them
    return replace(stored, scores=dict(stored.scores))


@cache
def _stored() -> Predictions:
    splice = load_splice()
    return Predictions.from_scores(
        splice.labels, pd.read_csv(STORED), pos_label="donor", groups=splice.groups
    )


def compute_splice_scores() -> pd.DataFrame:
    """Fit the three models and return their out-of-fold probabilities."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import PredefinedSplit, cross_val_predict
    from sklearn.naive_bayes import BernoulliNB

    splice = load_splice()
    # Dealt out by group number: copies stay together, and no library's shuffling is involved.
    folds = PredefinedSplit(splice.groups % 5)
    logistic = partial(LogisticRegression, solver="newton-cholesky", tol=1e-10)
    models = {
        "4-mer counts": (
            logistic(C=0.005, class_weight="balanced"),
            kmer_counts(splice.sequences, k=4),
        ),
        "Intron bases": (BernoulliNB(binarize=0.5), one_hot(splice.sequences.str[32:])),
        "All bases": (logistic(C=0.1), one_hot(splice.sequences)),
    }
    is_donor = np.asarray(splice.labels == "donor")
    return pd.DataFrame(
        {
            name: cross_val_predict(model, X, is_donor, cv=folds, method="predict_proba")[:, 1]
            for name, (model, X) in models.items()
        }
    )


def store_splice_scores() -> None:
    """Replace the stored scores with newly computed ones."""
    compute_splice_scores().to_csv(
        STORED, index=False, float_format="%.6g", compression={"method": "gzip", "mtime": 0}
    )
