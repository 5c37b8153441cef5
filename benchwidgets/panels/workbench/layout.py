"""The Workbench from top to bottom."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ...state.threshold import ThresholdState
from ...state.workbench import WorkbenchState, interpretation_of
from ...tables.reading import FilePredictions
from ..kit import bare
from ..kit.frame import Frame
from ..kit.panel import Panel, Swap
from ..kit.readouts import Notices, Text, note
from ..kit.words import plural
from .columns import choices, preview
from .download import Download
from .opening import opening

_STYLESHEET = Path(__file__).with_name("style.css").read_text(encoding="utf-8")


class Explorers(Swap):
    """The place of the explorers. They keep a frame of their own, which follows their state."""

    def __init__(self, state: WorkbenchState, build: Callable[[ThresholdState], Frame]) -> None:
        super().__init__(lambda: state.explorer, self._rebuild)
        self._state, self._build_frame = state, build
        self._frame: Frame | None = None

    def shown(self) -> Iterator[Panel]:
        if self._frame is not None:
            self._frame.draw()  # raises, rather than picture stale numbers
            yield from self._frame.shown()

    def detach(self) -> None:
        """Stop following the explorers' state."""
        if self._frame is not None:
            self._frame.detach()
            self._frame = None

    def _rebuild(self) -> list[Panel]:
        self.detach()
        if self._state.explorer is None:
            return []
        self._frame = self._build_frame(self._state.explorer)
        return [Panel(self._frame.widget)]


def workbench_panels(
    state: WorkbenchState, explorers: Explorers, documents: Callable[[], dict[str, str]]
) -> list[Panel]:
    """Return the file, the choices, what was read, the explorers and the report."""

    def predictions() -> FilePredictions | None:
        return interpretation_of(state).predictions

    def brief() -> str:
        if (data := predictions()) is None:
            return ""
        n, n_positive = len(data.y_true), int(data.y_true.sum())
        return (
            f"{data.source}: {plural(n, 'row')}, of which {n_positive:,} are {data.positive!r} "
            f"and {n - n_positive:,} {data.negative!r}"
        )

    def notices() -> list[str]:
        data = predictions()
        return [state.problem] if state.problem else list(data.notices if data else ())

    heading = Text(brief, "bw-title")
    heading.widget.add_class("bw-section")
    return [
        Panel(bare.HTML(f"<style>{_STYLESHEET}</style>")).only_when(lambda: False),
        opening(state),
        choices(state),
        note(lambda: " ".join(data.notes if (data := predictions()) else ())),
        Notices(notices),
        preview(state).only_when(lambda: state.explorer is None),
        heading,
        explorers,
        Download(state, documents).only_when(lambda: state.explorer),
    ]
