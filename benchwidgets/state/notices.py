"""Things about the data that a user should know before trusting the numbers."""

from ..metrics.outline import few_distinct_scores
from .classifier import ClassifierState
from .threshold import ThresholdState

_FAR_BELOW_CHANCE = 0.4
_VERY_FEW = 10
_RARE_SHARE = 0.1


def notices(state: ClassifierState) -> list[str]:
    """Return a plain sentence or two for each thing that looks wrong with the selected model."""
    counts, found = state.observed, []
    if isinstance(state, ThresholdState):
        sweep = state.sweep_of(state.model, observed=True)
        if counts.n_positive and counts.n_negative and sweep.roc_auc < _FAR_BELOW_CHANCE:
            low, high = ("higher", "lower") if state.lower_is_positive else ("lower", "higher")
            found.append(
                f"The AUC is {sweep.roc_auc:.2f}, far below the 0.5 of chance: positives tend to "
                f"score {low}, not {high}. Check the positive class, or say that {low} scores "
                f"mean positive (lower_is_positive={not state.lower_is_positive})."
            )
        distinct = few_distinct_scores(sweep, most=2)
        if distinct is not None and len(distinct) == 2:
            found.append(
                "The scores take only two values, so they look like calls. For a whole curve, "
                "pass probabilities or decision values."
            )
        elif distinct is not None:
            found.append("Every sample has the same score, so no threshold can tell them apart.")
    # Tiny examples are tiny on purpose; the surprise is a scarce class in a larger set.
    if 0 < counts.n_positive < _VERY_FEW and counts.n_positive < counts.n_negative:
        found.append(
            f"There are very few positives ({counts.n_positive:g}), so each one moves recall by "
            f"{min(1, 1 / counts.n_positive):.0%}. Treat these numbers as rough."
        )
    if 0 < counts.n_negative <= _RARE_SHARE * counts.n:
        found.append(
            "Negatives are the rare class, so precision and F1 are high for any model. "
            "Make the rare class the positive one to see how well it is found."
        )
    return found
