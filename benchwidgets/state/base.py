"""Observable settings that check every value given to them."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any, TypeVar

import traitlets

from ..metrics.arrays import number, whole_number
from ..metrics.labels import list_labels

T = TypeVar("T")


class Setting(traitlets.TraitType[T, Any]):
    """A trait checked by ``check(value, name)``, which raises ValueError or TypeError."""

    def __init__(self, check: Callable[[Any, str], T], default: Any = traitlets.Undefined) -> None:
        super().__init__(default)
        self._check = check

    def validate(self, obj: Any, value: Any) -> T:
        return self._check(value, str(self.name))


class State(traitlets.HasTraits):
    """A set of settings. Assigning to a misspelt one raises, rather than doing nothing."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            settings = sorted(self.trait_names())
            offered = get_close_matches(name, settings, n=1) or settings
            raise AttributeError(
                f"{type(self).__name__} has no setting {name!r}. Try {' or '.join(offered)}."
            )
        super().__setattr__(name, value)


def choose(value: T, name: str, choices: Collection[Any]) -> T:
    """Return `value` if it is among the choices."""
    if not any(value == choice for choice in choices):
        raise ValueError(f"{name} must be one of {list_labels(list(choices))}, not {value!r}.")
    return value


def one_of(choices: Collection[T]) -> Callable[[Any, str], T]:
    """Make a check for a fixed set of choices."""
    return lambda value, name: choose(value, name, choices)


def instance_of(kind: type[T]) -> Callable[[Any, str], T]:
    """Make a check for a type."""

    def check(value: Any, name: str) -> T:
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}.")
        return value

    return check


def optional(check: Callable[[Any, str], T]) -> Callable[[Any, str], T | None]:
    """Make a check that also lets None through."""
    return lambda value, name: None if value is None else check(value, name)


def count_between(low: int, high: int) -> Callable[[Any, str], int]:
    """Make a check for a whole number in a range."""
    return lambda value, name: int(number(whole_number(value, name, low), name, low, high))


class ModelState(State):
    """A state with one or more named models, of which one is selected."""

    model = Setting(instance_of(str))

    @property
    def models(self) -> tuple[str, ...]:
        """The names of the models."""
        raise NotImplementedError

    def _known(self, model: str) -> str:
        return choose(model, "model", self.models)

    @traitlets.validate("model")
    def _check_model(self, proposal: Any) -> str:
        return self._known(proposal.value)
