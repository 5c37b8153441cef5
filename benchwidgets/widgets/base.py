"""What every widget can do: link, export and close."""

import warnings
from base64 import b64encode
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import ipywidgets

from ..panels.kit.frame import Frame
from ..panels.kit.panel import Panel, close_tree
from ..panels.playback.projector import project
from ..saving import save
from ..state.base import State
from ..state.view import View

S = TypeVar("S", bound=State)


class Widget(ipywidgets.VBox, Generic[S]):
    """A box of panels that follow a state."""

    _state_type: ClassVar[type[State]]
    _view_type: ClassVar[type[View]] = View
    _frame: Frame | None = None

    @classmethod
    def from_state(cls, state: S, *, show: str | Iterable[str] = ()) -> Self:
        """Make a widget that moves together with every other that has this state.

        Examples
        --------
        >>> import benchwidgets as bw
        >>> roc = bw.ROCExplorer.example()
        >>> pr = bw.PRExplorer.from_state(roc.state)
        >>> roc.state.threshold = 0.3
        >>> pr.state.threshold
        0.3
        """
        widget: Self = cls.__new__(cls)
        widget._open(state, show)
        return widget

    def _open(self, state: S, show: str | Iterable[str]) -> None:
        """Finish construction; `__init__` and every other constructor end here."""
        if not isinstance(state, self._state_type):
            raise TypeError(
                f"{type(self).__name__} shows a {self._state_type.__name__}, not a "
                f"{type(state).__name__}. Pass the .state of a widget of the same family."
            )
        self._state, self._view = state, self._view_type(show)
        ipywidgets.VBox.__init__(self)
        try:
            self._frame = Frame(self, self._panels(), [state, self._view])
        except BaseException:
            self.close()
            raise
        project(self._frame)

    def _panels(self) -> Sequence[Panel]:
        raise NotImplementedError

    def _caption(self) -> str:
        """Say what the controls are set to, since a picture has none."""
        return ""

    @property
    def state(self) -> S:
        """What the widget shows. Read it, set it, or share it with `from_state`."""
        return self._state

    def savefig(self, path: str | PathLike[str], *, dpi: float = 200) -> None:
        """Save a picture of the widget as it is now, replacing any file at `path`.

        Parameters
        ----------
        path : str or Path
            A file name that ends in .png, .svg or .pdf.
        dpi : float, default 200
            The resolution of a PNG; 100 is the size on screen.
        """
        file_format = Path(path).suffix.lower().removeprefix(".")
        if file_format not in ("png", "svg", "pdf"):
            raise ValueError(f"Cannot save {str(path)!r}. End the name in .png, .svg or .pdf.")
        save(path, self._picture(file_format, dpi))

    def close(self) -> None:
        """Free everything that the widget made. Its state, and linked widgets, go on working."""
        if self._frame is not None:
            self._frame.detach()
            self._frame = None
        if getattr(self, "comm", None) is not None:
            close_tree(self)

    def _picture(self, file_format: str, dpi: float) -> bytes:
        from ..panels.kit.picture import render  # matplotlib is slow to import

        frame = frame_of(self)
        frame.draw()  # raises, rather than picture stale numbers
        return render(frame.shown(), self._caption(), file_format, dpi)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        from ..panels.kit.picture import with_a_palette

        if self._frame is None:
            return {"text/plain": f"{type(self).__name__} (closed)"}
        with warnings.catch_warnings():
            # The live widget has the browser's fonts, so a warning beside it would mislead.
            warnings.filterwarnings("ignore", "Glyph .* missing")
            picture = b64encode(with_a_palette(self._picture("png", dpi=90))).decode()
        return {**super()._repr_mimebundle_(**kwargs), "image/png": picture}

    def __setattr__(self, name: str, value: Any) -> None:
        state = self.__dict__.get("_state")
        if state is not None and state.has_trait(name) and not hasattr(type(self), name):
            raise AttributeError(
                f"{name} belongs to the widget's state. Set .state.{name} instead."
            )
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.state!r})"


def frame_of(widget: Widget[Any]) -> Frame:
    """Return the root of a widget's panels."""
    if widget._frame is None:
        raise ValueError("This widget is closed. Make another from its state with from_state.")
    return widget._frame


def view_of(widget: Widget[Any]) -> View:
    """Return how a widget shows its state."""
    return widget._view
