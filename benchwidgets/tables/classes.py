"""Read a column as true classes, however each is spelt."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..metrics.arrays import Bools, plain
from ..metrics.labels import has_assumed_positive, list_labels
from .cells import NO_NUMBER, NO_VALUE, TRUTH_WORDS, folded, numeral, tidy
from .table import ChoiceError, Column, Table

MOST_CLASSES = 200
ClassKey = str | float
# Closing punctuation, quotes, and what is left of HTML, Markdown or terminal colours.
_LITTER = re.compile(r"&nbsp;|[.,;:!?]$|^['\"`]|['\"`]$|</?[a-z][^>]*>|\*\*|\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Truth:
    """Which rows are positive, which have no label, and the names of the two sides."""

    is_positive: Bools
    missing: Bools
    positive: str
    negative: str
    notes: list[str]
    notices: list[str]


class Labels:
    """The classes in a column. Spellings that differ in case or spacing are one class."""

    def __init__(self, column: Column, pos_label: Any = None) -> None:
        if np.ndim(pos_label):
            raise TypeError(f"pos_label must be one label, not {pos_label!r}.")
        self.column, self._pos_label = column, plain(pos_label)
        self._wanted = None if pos_label is None else _key(tidy(self._pos_label))
        self._codes, self._texts = column.coded
        self._keys = [_key(text) for text in self._texts]
        if self._wanted not in self._keys and self._pos_label in (0, 1):  # as in Python, 1 is True
            alike = ((0.0, "false"), (1.0, "true"))[int(self._pos_label)]
            self._wanted = next((key for key in alike if key in self._keys), self._wanted)
        self.names: dict[ClassKey, str] = {}
        self.counts: dict[ClassKey, int] = {}
        sizes = np.bincount(self._codes).tolist()
        # The commonest spelling names the class.
        for size, key, text in sorted(
            zip(sizes, self._keys, self._texts, strict=True),
            key=lambda found: (-found[0], found[2]),
        ):
            self.names.setdefault(key, tidy(key) if isinstance(key, float) else text)
            self.counts[key] = self.counts.get(key, 0) + size
        # "None" is a finding, and "-" or "null" can be one of two classes.
        named = [key for key in self.names if key not in NO_NUMBER or key == "none"]
        absent = (NO_NUMBER - {"none"} if len(named) > 1 else NO_VALUE) - {self._wanted} | {""}
        self.names = {
            key: self.names[key]
            for key in sorted(self.names, key=lambda key: (isinstance(key, str), key))
            if key not in absent
        }

    @property
    def has_wanted(self) -> bool:
        return self._wanted in self.names

    @property
    def positive_name(self) -> str | None:
        """The name of the positive class, if that is settled."""
        key = self.assumed_positive() if self._wanted is None else self._wanted
        return None if key is None else self.names.get(key)

    def assumed_positive(self) -> ClassKey | None:
        """Return the positive class of 0/1, -1/1, true/false and yes/no."""
        if has_assumed_positive(list(self.names)):
            return 1.0
        return next(
            (list(words)[1] for words in TRUTH_WORDS if set(self.names) <= set(words)), None
        )

    def truth(self, table: Table) -> Truth:
        """Apply the positive-class convention."""
        name, listed = self.column.name, list_labels(list(self.names.values()))
        if not self.names:
            raise ChoiceError(f"{table.name} has no labels in {name!r}. {table.listing}", "label")
        self._refuse_strays(table)
        found = f"{table.name} has the labels {listed} in column {name!r}"
        key = self.assumed_positive() if self._wanted is None else self._wanted
        if key is None:
            raise ChoiceError(f"{found}.", "pos_label")
        if self._wanted is not None and not self.has_wanted:
            raise ChoiceError(f"{found}, and no {self._pos_label!r}.", "pos_label")
        positive = self.names.get(key, tidy(key))
        others = [other for other in self.names if other != key]
        notes, notices = [], []
        if self._wanted is None:
            notes.append(f"{positive!r} was taken as the positive class.")
        for spellings in map(self._spellings, self.names):
            if len(spellings) > 1:
                notes.append(f"{list_labels(spellings)} were read as one class.")
        if len(others) > 1:
            notices.append(
                f"Column {name!r} has {len(self.names)} classes. {positive!r} is set against all "
                f"the others: {list_labels([self.names[other] for other in others])}."
            )
        return Truth(
            self._rows_of([key]),
            ~self._rows_of(list(self.names)),
            positive,
            self.names[others[0]] if len(others) == 1 else f"not {positive}",
            notes,
            notices,
        )

    def _refuse_strays(self, table: Table) -> None:
        """Refuse slips of the hand, which would otherwise count as negatives."""
        coded = [key for key in self.names if isinstance(key, float)]
        for words in TRUTH_WORDS:
            coded = list(words) if set(words) <= set(self.names) else coded  # type: ignore[arg-type]
        strays = [key for key in self.names if key not in coded and key != self._wanted]
        if len(coded) != 2 or self._size(strays) > self._size(coded) / 2:
            strays = []
        strays += [
            key
            for key in self.names
            if isinstance(key, str)
            and (bare := _LITTER.sub("", key)) != key
            and _key(tidy(bare)) in self.names
        ]
        if strays:
            others = list_labels([name for key, name in self.names.items() if key not in strays])
            problem = f"is not one of the labels {others}"
            raise ValueError(
                f"{table.describe(self.column, self._rows_of(strays), problem)} "
                "Correct it, or delete the row."
            )

    def _spellings(self, key: ClassKey) -> list[str]:
        """List the ways in which a word is written. For a genotype, say, they would matter."""
        pairs = zip(self._keys, self._texts, strict=True)
        return sorted({text for own, text in pairs if own == key and isinstance(key, str)})

    def _size(self, keys: Any) -> int:
        return sum(self.counts[key] for key in keys)

    def _rows_of(self, keys: list[ClassKey]) -> Bools:
        wanted = set(keys)
        return np.array([key in wanted for key in self._keys])[self._codes]


def holds_classes(column: Column) -> bool:
    """Say whether a column could be labels: few distinct values, and not measurements."""
    distinct = set(column.sample)
    fractions = {n.value for n in map(numeral, distinct) if n and not n.value.is_integer()}
    if len(distinct) > MOST_CLASSES or (len(fractions) > 1 and len(distinct) > 2):
        return False
    return len(column.coded[1]) <= 5 * MOST_CLASSES


def _key(text: str) -> ClassKey:
    found = numeral(text)
    return found.value + 0.0 if found and not found.percent else folded(text)
