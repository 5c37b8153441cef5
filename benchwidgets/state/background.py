"""Work between cells: the kernel's event loop, and Jupyter's Interrupt button."""

import asyncio
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def running_loop() -> asyncio.AbstractEventLoop | None:
    """Return this thread's event loop. Outside a kernel there is none."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class _Interrupts:
    """A signal handler that counts the interrupts that a kernel ignores unless a cell runs."""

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
