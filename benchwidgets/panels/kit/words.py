"""Write numbers and names for people to read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import floor, inf, isfinite, isinf, isnan, log10

from ...state.base import ModelState

UNDEFINED = "undefined"
MOST_UNNUMBERED = 5  # models; more cannot be told apart by colour alone
_WORD = re.compile(r"([\W_]*(?:[A-Z]?[a-z]+|[^\W\d_]+|\d)(?:\.?\d)*)")  # with what comes before it
_CODES = {"0", "1", "-1"}
_SELF_EVIDENT = {("True", "positive"), ("False", "negative"), ("not True", "negative")}


def rate(value: float) -> str:
    """Write three decimals, or more near 0 and 1, where three would say too little."""
    if isnan(value):
        return UNDEFINED
    if abs(value) < 1e-12:  # what is left of a difference of equal numbers
        return "0.000"
    if abs(value) < 1e-6 or abs(value) >= 1000:
        return quantity(value)
    decimals = 3
    if abs(value) < 0.00995:
        decimals = 1 - floor(log10(abs(value)))
    elif 1e-9 < 1 - value <= 0.0005:
        decimals = -floor(log10(1 - value))
    return signed(f"{value:.{decimals}f}")


def quantity(value: float, digits: int = 3) -> str:
    """Write a number of any size to a few significant digits, and large ones whole."""
    if isnan(value):
        return UNDEFINED
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    if 10**digits - 0.5 <= abs(value) < 1e12:
        return signed(f"{value:,.0f}")
    return signed(f"{value + 0.0:,.{digits}g}")


def interval(low: float, high: float) -> str:
    """Write a range with enough digits that its width can be read, or "none" if undefined."""
    if isnan(low) or isnan(high):
        return "none"
    width, size = high - low, max(abs(low), abs(high))
    last_digit = 0.001 if size < 1000 else 1 if size < 1e12 else size / 100  # of `rate`
    if not 1e-12 * max(size, 1e-3) < width < 10 * last_digit:
        return f"{rate(low)} to {rate(high)}"
    return " to ".join(to_within(end, min(width, abs(end) or inf) / 10) for end in (low, high))


def p_value(value: float) -> str:
    """Write a p-value, or "none" if there is no test."""
    if isnan(value):
        return "none"
    return "< 1e-15" if value < 1e-15 else quantity(value, 2)


def to_within(value: float, error: float) -> str:
    """Write a number with enough digits to be off by no more than half of `error`."""
    if not (0 < error < inf and isfinite(value)):
        return quantity(value)
    decimals = -floor(log10(error))
    if not round(value, decimals):
        return "0"
    if 1e-6 <= abs(value) < 1e12 and decimals <= 15:
        return signed(f"{value:,.{max(decimals, 0)}f}")
    return signed(f"{value:.{min(max(decimals + floor(log10(abs(value))), 0), 16)}e}")


def distinct(values: Iterable[float], digits: int = 3) -> list[str]:
    """Write numbers with as many digits as it takes for different ones to look different."""
    numbers = [float(value) for value in values]
    different = {value for value in numbers if not isnan(value)}
    while len({quantity(value, digits) for value in different}) < len(different):
        digits += 1
    return [quantity(value, digits) for value in numbers]


def percent(share: float) -> str:
    """Write a share as a percentage."""
    digits = max(3, 1 - floor(log10(1 - share))) if 1e-12 < 1 - share < 0.001 else 3
    return f"{quantity(100 * share, digits)}%"


def signed(text: str) -> str:
    """Use a real minus sign."""
    return "−" + text[1:] if text.startswith("-") else text


def comparing_sign(lower_is_positive: bool, inclusive: bool) -> str:
    """Return the sign that stands between a score that is called positive and the threshold."""
    return ("<≤" if lower_is_positive else ">≥")[inclusive]


def plural(count: float, noun: str) -> str:
    """Write "1 row" or "1,200 rows"."""
    return f"{quantity(count)} {noun}{'' if count == 1 else 's'}"


def class_name(name: str, role: str) -> str:
    """Name a class, saying "positive" or "negative" where its label is only a code."""
    if (name, role) in _SELF_EVIDENT:
        return role
    if name.startswith("not ") and name.removeprefix("not ") in _CODES:
        return role
    return f"{role} ({name})" if name in _CODES else name


def width_of(text: str) -> float:
    """Estimate, in pixels and generously, how wide text of 14 pixels is."""
    wide = sum(letter in "…mwMW%" or letter > "\u2e7f" for letter in text)
    narrow = sum(letter in " ()ijlrtf,.-/" for letter in text)
    capitals = sum(letter.isupper() or letter in "+<=>#" for letter in text)
    return 9 * len(text) + 5 * wide + 1.5 * capitals - 4 * narrow


def shorten(text: str, most: int) -> str:
    """Cut the middle from text that must fit in a figure; names often differ at the end."""
    if len(text) <= most:
        return text
    tail = (most - 1) // 3
    return f"{text[: most - 1 - tail].rstrip()}…{text[-tail:].lstrip()}"


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Shorten names so that they stay different, by leaving out words that do not tell which."""
    words = [[word for word in _WORD.split(name) if word] for name in names]
    names_with = defaultdict(set)
    for position, own in enumerate(words):
        for word in own:
            names_with[word].add(position)

    def n_matching(kept: Sequence[str | None]) -> int:
        return len(set(range(len(names))).intersection(*(names_with[w] for w in kept if w)))

    def short(own: list[str]) -> str:
        if len("".join(own)) <= most:
            return "".join(own)
        kept: list[str | None] = list(own)
        n_sharing = [len(names_with[word]) for word in own]
        telling = [i for i, n in enumerate(n_sharing) if n < len(names)]
        away = [min((abs(i - at) for at in telling), default=0) for i in range(len(own))]
        shared = (i for i, n in enumerate(n_sharing) if n > 1)
        # The commonest go first, and the start and the neighbours of what tells go last.
        order = {i: (i in telling, i == 0, -n_sharing[i], -away[i], -i) for i in shared}
        for i in sorted(order, key=order.__getitem__):
            if len(_elided(kept)) <= most:
                break
            without = [*kept[:i], None, *kept[i + 1 :]]
            if n_matching(without) == n_matching(kept):
                kept = without
        text = _elided(kept) if any(kept) else "".join(own)
        return text if len(text) <= most else shorten(text.strip("…"), most)

    found = [short(own) for own in words]
    n_alike = Counter(found)
    return [
        f"{shorten(text, most - 2 - len(str(i)))} #{i}" if n_alike[text] > 1 else text
        for i, text in enumerate(found, 1)
    ]


def numbered(models: Sequence[str]) -> list[str]:
    """Put each model's number before its name, if there are many."""
    if len(models) <= MOST_UNNUMBERED:
        return list(models)
    return [f"{number}. {name}" for number, name in enumerate(models, 1)]


def model_names(models: Sequence[str], most: int) -> list[str]:
    """Name models where there is little room, as in a legend."""
    return numbered(short_names(models, most))


def of_the_model(state: ModelState, text: str = "") -> str:
    """Put the selected model's name before some text, unless it is alone and has none."""
    return ": ".join(filter(None, ["" if state.models == ("model",) else state.model, text]))


def _elided(words: Sequence[str | None]) -> str:
    text = "".join("…" if word is None else word for word in words)
    return re.sub(r"…[\W_]*", "…", text) if None in words else text
