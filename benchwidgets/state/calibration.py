"""What a calibration widget shows: the shared predictions, and a what-if of its own."""

from functools import partial

from ..metrics.arrays import number
from ..metrics.what_if import Scenario
from .base import Setting, memo
from .threshold import ThresholdState
from .view import ClassifierView

MOST_SHIFT, MOST_STRETCH = 10.0, 10.0


class CalibrationView(ClassifierView):
    """The what-if is kept here, so that linked widgets go on showing the real predictions."""

    shift = Setting(partial(number, low=-MOST_SHIFT, high=MOST_SHIFT), 0.0)
    stretch = Setting(partial(number, low=1 / MOST_STRETCH, high=MOST_STRETCH), 1.0)

    @property
    def is_what_if(self) -> bool:
        return (self.shift, self.stretch) != (0, 1)

    def reset(self) -> None:
        with self.hold_trait_notifications():
            self.shift, self.stretch = 0.0, 1.0


def as_observed(state: ThresholdState, model: str) -> Scenario:
    """Return a model's real probabilities, and its real counts."""
    sweep = state.sweep_of(model, observed=True)
    return memo(state, ("observed risks", model), sweep, lambda: Scenario(sweep))


def as_predicted(state: ThresholdState, model: str) -> Scenario:
    """Return a model's real probabilities, at the prevalence that is set."""
    if state.prevalence is None:
        return as_observed(state, model)
    inputs = state.sweep_of(model, observed=True), state.prevalence
    return memo(state, ("assumed risks", model), inputs, lambda: Scenario(*inputs))


def as_shown(state: ThresholdState, view: CalibrationView) -> Scenario:
    """Return the selected model's probabilities after the view's what-if."""
    if not view.is_what_if:
        return as_predicted(state, state.model)
    inputs = state.sweep_of(state.model, observed=True), state.prevalence, view.shift, view.stretch
    return memo(view, "risks", inputs, lambda: Scenario(*inputs))
