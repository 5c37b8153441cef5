"""The state of RiskExplorer."""

from functools import lru_cache

import numpy as np

from ..metrics import vapnik_bound
from ..metrics.arrays import Bools, Floats, whole_number
from ..simulation import wave
from ..simulation.network import EPOCHS, LAST_EPOCH, Training, train_network
from .base import Setting, State, count_between, one_of

MOST_PIECES = 40


class RiskState(State):
    """Each parameter of `RiskExplorer` is a settable attribute."""

    experiment = Setting(one_of(("complexity", "early_stopping")))
    complexity = Setting(count_between(1, MOST_PIECES))
    n = Setting(count_between(2, 100_000))
    epoch = Setting(lambda value, name: _recorded(count_between(1, LAST_EPOCH)(value, name)))
    n_network = Setting(count_between(10, 1000))
    random_state = Setting(whole_number)

    def __repr__(self) -> str:
        return f"RiskState({self.experiment!r}, complexity={self.complexity}, epoch={self.epoch})"

    @property
    def empirical_risk(self) -> float:
        """The present model's error on its training rows."""
        return self._risk("empirical_risk")

    @property
    def expected_risk(self) -> float:
        """The present model's true error."""
        return self._risk("expected_risk")

    @property
    def bound(self) -> float:
        """Vapnik's bound at η = 0.05, or NaN where it does not apply, as for the network."""
        return self._risk("bound")

    @property
    def validation_error(self) -> float:
        """The network's error on the validation rows, or NaN outside early stopping."""
        return self._risk("validation_error")

    @property
    def _curves(self) -> dict[str, Floats]:
        """Each risk at every complexity, or at every recorded epoch."""
        if self.experiment == "complexity":
            return _risks_by_complexity(self.n, self.random_state)
        run = self._training
        return {
            "epoch": EPOCHS.astype(float),
            "empirical_risk": run.training,
            "validation_error": run.validation,
            "expected_risk": run.true,
        }

    @property
    def _position(self) -> int:
        if self.experiment == "complexity":
            return self.complexity - 1
        return int(np.searchsorted(EPOCHS, self.epoch))

    @property
    def _rows(self) -> tuple[Floats, Bools]:
        n = self.n if self.experiment == "complexity" else self.n_network
        return wave.sample(n, self.random_state)

    @property
    def _pieces(self) -> wave.Pieces:
        return _fits(self.n, self.random_state)[self.complexity - 1]

    @property
    def _training(self) -> Training:
        return _trained(self.n_network, self.random_state)

    def _risk(self, name: str) -> float:
        return float(self._curves[name][self._position]) if name in self._curves else np.nan


def _recorded(epoch: int) -> int:
    """Return the nearest epoch at which the errors were recorded."""
    return int(EPOCHS[np.abs(EPOCHS - epoch).argmin()])


_trained = lru_cache(maxsize=8)(train_network)


@lru_cache(maxsize=8)
def _fits(n: int, seed: int) -> list[wave.Pieces]:
    return wave.fit_pieces(*wave.sample(n, seed), MOST_PIECES)


@lru_cache(maxsize=8)
def _risks_by_complexity(n: int, seed: int) -> dict[str, Floats]:
    rows, fits = wave.sample(n, seed), _fits(n, seed)
    empirical = [fit.empirical_risk(*rows) for fit in fits]
    return {
        "complexity": np.arange(1.0, MOST_PIECES + 1),
        "empirical_risk": np.array(empirical),
        "expected_risk": np.array([fit.expected_risk for fit in fits]),
        "bound": np.array([vapnik_bound(risk, h, n) for h, risk in enumerate(empirical, 1)]),
    }
