import re

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score

from benchwidgets import datasets
from benchwidgets.datasets.splice_models import compute_splice_scores


def test_groups_tie_copies_of_a_sequence_together():
    splice = datasets.load_splice()
    assert splice.groups.duplicated().sum() == 185
    assert (splice.sequences.groupby(splice.groups).nunique() == 1).all()


@pytest.mark.parametrize(
    ("load", "source"),
    [
        (datasets.load_splice, "Towell"),
        (datasets.load_promoters, "Harley"),
        (datasets.load_pbmc, "Zheng"),
    ],
)
def test_each_set_carries_its_credit(load, source):
    assert source in load().credit
    assert "CC BY 4.0" in load().credit


def test_expression_is_normalised_by_each_cells_total():
    pbmc = datasets.load_pbmc()
    assert pbmc.expression.loc[0, "TNFRSF1B"] == pytest.approx(np.log1p(1e4 * 3 / 2557))


def test_kmer_counts_agree_with_scikit_learn():
    sequences = datasets.load_splice().sequences
    ours = datasets.kmer_counts(sequences, k=3)
    words = CountVectorizer(
        analyzer="char", ngram_range=(3, 3), lowercase=False, vocabulary=list(ours.columns)
    )
    assert (ours.to_numpy() == words.transform(sequences).toarray()).all()


def test_one_hot_finds_the_gt_of_donors():
    splice = datasets.load_splice()
    encoded = datasets.one_hot(splice.sequences)
    assert encoded.sum(axis=1).to_numpy() == pytest.approx(60)
    assert encoded.loc[splice.labels == "donor", ["31G", "32T"]].mean().min() > 0.98


def test_a_full_motif_score_means_an_exact_match():
    sequences = datasets.load_promoters().sequences
    full = datasets.motif_scores(sequences, ["TAWAAT"])["TAWAAT"] == 6
    assert full.tolist() == [bool(re.search("TA[AT]AAT", s)) for s in sequences]
    assert full.any()


@pytest.mark.parametrize(
    ("sequences", "message"), [(["ACG", "AC"], "length at row 1"), (["AC", "AX"], "'X' at row 1")]
)
def test_bad_sequences_are_located(sequences, message):
    with pytest.raises(ValueError, match=message):
        datasets.one_hot(sequences)


def test_stored_splice_predictions_are_what_the_models_give():
    stored = datasets.splice_predictions().scores
    for name, scores in compute_splice_scores().items():
        assert stored[name] == pytest.approx(scores.to_numpy(), rel=1e-4)


def test_normal_scores_know_their_true_performance():
    truth = datasets.NormalScores(1.2, positive_spread=2, negative_spread=0.5)
    sample = truth.sample(50_000, 50_000)
    observed = roc_auc_score(sample.y_true, sample.scores["Simulated scores"])
    assert observed == pytest.approx(truth.roc_auc, abs=0.005)
    assert truth.at(0.4).tpr == pytest.approx(norm.sf(0.4, 1.2, 2))
    assert truth.at(0.4).fpr == pytest.approx(norm.sf(0.4, 0, 0.5))


def test_the_enhancer_search_is_seeded_and_as_documented():
    search, again = (datasets.simulate_enhancer_search(0.2) for _ in range(2))
    assert search.y_true.mean() == 0.2
    assert (search.y_true == again.y_true).all()
    areas = [roc_auc_score(search.y_true, scores) for scores in search.scores.values()]
    assert areas == pytest.approx([0.921, 0.978], abs=0.004)
    with pytest.raises(ValueError, match="only one class"):
        datasets.simulate_enhancer_search(1e-6)


def test_changing_the_splice_predictions_leaves_the_next_copy_whole():
    datasets.splice_predictions().scores.clear()
    assert len(datasets.splice_predictions().scores) == 3
