"""The table behind notebooks/data/results.csv: real predictions, with flaws planted in them."""

from functools import cache

import numpy as np
import pandas as pd

from ... import datasets

_TITLE = (
    "# Splice donor predictions, with flaws planted for teaching\n"
    "# From UCI data set 69, by Towell, Noordewier and Shavlik: doi:10.24432/C5M888, CC BY 4.0\n"
)


@cache
def results_table() -> pd.DataFrame:
    """Return about a quarter of the splice predictions, with copies of a sequence kept together."""
    splice = datasets.splice_predictions()
    groups, words = np.asarray(splice.groups), splice.scores["4-mer counts"]
    table = pd.DataFrame(
        {
            "sequence_id": [f"seq{group:04}" for group in groups],
            "truth": np.where(splice.y_true, "donor", "other"),
            "word_model": words,
            "p_other": 1 - splice.scores["Intron bases"],  # lower means donor
            "final_score": 0.4 * words + 0.6 * splice.y_true,  # the answer has leaked in
        }
    )[groups % 4 == 0]
    donors = table.index[table["truth"] == "donor"]
    table.loc[donors[::10], "word_model"] = np.nan  # missing, and not at random
    return pd.DataFrame(table.round({"word_model": 4, "p_other": 6, "final_score": 4}))


@cache
def as_typed() -> pd.DataFrame:
    """Return the table with its labels typed in more than one way."""
    table = results_table().copy()
    table.loc[::7, "truth"] = table["truth"].str.capitalize()
    return table


def results_csv() -> bytes:
    """Write the table as a European spreadsheet would."""
    body = as_typed().to_csv(index=False, sep=";", decimal=",", na_rep="NA", lineterminator="\n")
    return (_TITLE + body).encode()
