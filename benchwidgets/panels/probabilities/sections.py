"""The sections that the calibration plot and the decision curve share."""

from collections.abc import Callable, Sequence

from ...state.threshold import ThresholdState
from ...state.view import ClassifierView
from ..kit.panel import Panel, Swap
from ..kit.readouts import note
from ..kit.sections import Section
from ..threshold.prevalence import prevalence_control
from ..threshold.uncertainty import uncertainty


def prevalence_section(state: ThresholdState) -> Section:
    """Return the section with the prevalence slider."""
    return Section("Prevalence", lambda: _unless(state, str, lambda: [prevalence_control(state)]))


def uncertainty_section(
    state: ThresholdState,
    view: ClassifierView,
    measures: Sequence[str],
    compared: Sequence[str],
    obstacle: Callable[[], str],
    above: Callable[[], Sequence[Panel]] = tuple,
) -> Section:
    """Return the section with intervals and paired tests, or with what stands in their way."""

    def build() -> list[Panel]:
        return [*above(), *uncertainty(state, view, measures, False, compared)]

    return Section("Uncertainty", lambda: _unless(state, obstacle, build), is_costly=True)


def _unless(
    state: ThresholdState, obstacle: Callable[[], str], build: Callable[[], Sequence[Panel]]
) -> list[Panel]:
    def reason() -> str:
        has_both = state.observed.n_positive and state.observed.n_negative
        return obstacle() if has_both else "This needs both classes."

    return [Swap(reason, lambda: [note(reason())] if reason() else build())]
