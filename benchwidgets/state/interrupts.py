"""Let Jupyter's Interrupt button reach work in the background.

A kernel ignores interrupts unless a cell is running.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Interrupts:
    """A signal handler that counts interrupts, and otherwise ignores them as the kernel did."""

    def __init__(self) -> None:
        self.count = 0
        self._raising = False

    def listen(self) -> None:
        """Take over from "ignore". The kernel puts that back after the message it is handling."""
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            signal.signal(signal.SIGINT, self)

    @contextmanager
    def raising(self) -> Iterator[None]:
        """Make an interrupt end this block, as it would in a cell."""
        self._raising = threading.current_thread() is threading.main_thread()
        try:
            yield
        finally:
            self._raising = False

    def __call__(self, *arguments: object) -> None:
        self.count += 1
        if self._raising:
            raise KeyboardInterrupt


INTERRUPTS = _Interrupts()
