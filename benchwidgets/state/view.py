"""How one widget shows its state. Unlike the state, this is not shared."""

from collections.abc import Iterable

from .base import Setting, State, instance_of, one_of


class View(State):
    """The names of the sections and overlays that are unfolded."""

    shown = Setting(instance_of(frozenset), frozenset())

    def __init__(self, show: str | Iterable[str] = ()) -> None:
        super().__init__()
        self.shown = frozenset([show] if isinstance(show, str) else show)

    def set_shown(self, name: str, shown: bool) -> None:
        self.shown = self.shown | {name} if shown else self.shown - {name}


class ClassifierView(View):
    """The view of a two-class widget."""

    matrix_layout = Setting(one_of(("course", "sklearn")), "course")


class ResamplingView(View):
    """The view of a cross-validation."""

    row_order = Setting(one_of(("data", "class", "split")), "data")
    curve = Setting(one_of(("roc", "pr")), "roc")
