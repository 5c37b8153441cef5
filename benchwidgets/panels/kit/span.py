"""The range of an axis, and its ticks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...state.stops import round_steps
from .words import signed

_CHARACTERS_ALONG_AN_AXIS = 26


@dataclass(frozen=True)
class Span:
    """Maps data to the 0 to 1 that marks are drawn in.

    The browser then never sees a huge, tiny or infinite number, and float32 is precise enough.
    """

    low: float = 0.0
    high: float = 1.0
    label: str = ""
    ticks: Mapping[float, str] | None = None
    log: bool = False
    grid: bool = True

    @classmethod
    def around(cls, values: Any, label: str = "", margin: float = 0.05) -> Self:
        """Make a span that holds all the finite values, with room to spare."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        room = (high * margin - low * margin) or abs(high) / 2 or 0.5
        room = max(room, 64 * float(np.spacing(max(-low, high))))
        return cls(low - room, high + room, label)

    def to_unit(self, values: Any) -> Any:
        warp = np.log10 if self.log else np.asarray
        low, high = warp(self.low), warp(self.high)
        return (warp(np.asarray(values, dtype=float)) - low) / (high - low)

    def from_unit(self, unit: Any) -> Any:
        if self.log:
            return self.low * (self.high / self.low) ** unit
        return self.low + unit * (self.high - self.low)

    def labelled_ticks(self) -> Mapping[float, str]:
        """Return the given ticks, or else as many round ones as have room."""
        if self.ticks is not None:
            return self.ticks
        low, high = sorted((self.low, self.high))
        for most in (6, 5, 4, 3, 2):
            values = round_steps(low, high, most)
            ticks = dict(zip(values, _write_ticks(values), strict=True))
            if sum(map(len, ticks.values())) <= _CHARACTERS_ALONG_AN_AXIS:
                break
        return ticks


def counting_ticks(n: int, most: int = 6) -> dict[float, str]:
    """Return round ticks for things numbered from 1 to n."""
    steps = range(1, n + 1) if n <= most else round_steps(0, n, most)
    return {step: f"{step:,.0f}" for step in steps if step >= 1 and step == int(step)}


def _write_ticks(values: list[float]) -> list[str]:
    largest = max((abs(value) for value in values), default=0)
    if 1e-4 <= largest < 1e7:
        return [signed(f"{value:,.15g}") for value in values]
    exponential = (np.format_float_scientific(v, trim="-", exp_digits=1) for v in values)
    return [signed(text.replace("+", "")) if float(text) else "0" for text in exponential]
