"""Every estimator on the same splits."""

from ...resampling.evaluation import pooled_value
from ...state.resampling import ResamplingState, remembered, run_of
from ..kit.panel import Panel, cards
from ..kit.readouts import TableCard, TableContent
from .wording import measure_name, titled, written


def compare(state: ResamplingState) -> list[Panel]:
    """Return the table of the models' values."""
    values = TableCard(
        lambda: titled(state, f"{measure_name(state)} on the same splits"),
        lambda: remembered(state, _values),
    )
    return [cards(values)]


def _values(state: ResamplingState) -> TableContent:
    key, results = state.measure, run_of(state).so_far
    done = len(results[state.model].splits)
    body = []
    for name, result in results.items():
        values = result.mean(key), pooled_value(result, key), result.spread(key)
        body.append(
            [name, *(written(state, v) for v in (*values, result.mean(key, training=True)))]
        )
    return TableContent(
        ["Model", "Mean of splits", "Pooled", "Spread", "On training rows"],
        body if done else [],
        state.models.index(state.model),
        "" if state.finished else f"So far, {done:,} of the {len(state.splits):,} splits.",
    )
