"""Time rivals in turn, and print results beside their targets."""

import statistics
import time
from collections.abc import Callable, Mapping


def race(contestants: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Return each one's median seconds. They take turns, so a busy machine slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds + 1):
        for name, run in contestants.items():
            started = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def row(work: str, measured: str, target: str = "", met: bool | None = None) -> None:
    """Print one line of a Markdown table."""
    verdict = {True: "", False: " **missed**", None: ""}[met]
    print(f"| {work} | {measured} | {target}{verdict} |", flush=True)
