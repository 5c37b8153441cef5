"""The real data sets that ship in the package."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, eq=False, repr=False)
class SequenceData:
    """Labelled DNA sequences. Encode them with `one_hot`, `kmer_counts` or `motif_scores`.

    Attributes
    ----------
    sequences, labels : Series of str
    groups : Series of int
        The same number for identical sequences, to keep them on one side of a split.
    credit : str
        Who made the data, and its licence.

    Examples
    --------
    >>> load_promoters()
    SequenceData(106 sequences of 57 bases; 53 promoter, 53 non-promoter)
    """

    sequences: pd.Series
    labels: pd.Series
    groups: pd.Series
    credit: str

    def __repr__(self) -> str:
        classes = ", ".join(f"{n:,} {k}" for k, n in self.labels.value_counts(sort=False).items())
        size = f"{len(self.sequences):,} sequences of {len(self.sequences.iloc[0])} bases"
        return f"SequenceData({size}; {classes})"


@dataclass(frozen=True, eq=False, repr=False)
class ExpressionData:
    """Gene expression, a row for each cell and a column for each gene.

    Attributes
    ----------
    expression : DataFrame
        ``log1p(10,000 × count / the cell's total count)``, ready to model.
    counts : DataFrame
        The raw counts.
    labels : Series of str
        Each cell's type.
    credit : str
        Who made the data, and its licence.

    Examples
    --------
    >>> load_pbmc()
    ExpressionData(700 cells, 765 genes, 10 cell types)
    """

    expression: pd.DataFrame
    counts: pd.DataFrame
    labels: pd.Series
    credit: str

    def __repr__(self) -> str:
        cells, genes = self.expression.shape
        return f"ExpressionData({cells} cells, {genes} genes, {self.labels.nunique()} cell types)"


def load_splice() -> SequenceData:
    """Load 3,190 primate sequences with a splice donor, an acceptor or neither in the middle.

    The junction lies between bases 30 and 31 of 60. The source's labels EI, IE and N are given
    as "donor", "acceptor" and "neither". 185 rows repeat an earlier sequence, one sequence has
    two labels, and 15 rows hold ambiguity codes.

    Examples
    --------
    >>> load_splice()
    SequenceData(3,190 sequences of 60 bases; 767 donor, 768 acceptor, 1,655 neither)
    """
    return _load_sequences("splice.csv.gz", {"EI": "donor", "IE": "acceptor", "N": "neither"})


def load_promoters() -> SequenceData:
    """Load 106 E. coli sequences, half of them promoters.

    Examples
    --------
    >>> from benchwidgets import datasets
    >>> datasets.one_hot(datasets.load_promoters().sequences).shape
    (106, 228)
    """
    return _load_sequences("promoters.csv.gz", {})


def load_pbmc() -> ExpressionData:
    """Load the expression of 765 genes in 700 blood cells of ten types.

    Examples
    --------
    >>> load_pbmc().expression.shape
    (700, 765)
    """
    table = pd.read_csv(DATA / "pbmc700.csv.gz")
    counts = table.drop(columns=["label", "total_counts"])
    expression = (1e4 * counts).div(table["total_counts"], axis=0).transform(np.log1p)
    return ExpressionData(expression.copy(), counts, table["label"], _credit("pbmc700.csv.gz"))


def _load_sequences(file: str, names: dict[str, str]) -> SequenceData:
    table = pd.read_csv(DATA / file)
    groups = pd.Series(pd.factorize(table["sequence"])[0], name="group")
    return SequenceData(table["sequence"], table["label"].replace(names), groups, _credit(file))


def _credit(file: str) -> str:
    credits = (DATA / "CREDITS.md").read_text(encoding="utf-8")
    return " ".join(credits.split(f"## {file}")[1].split("##")[0].split())
