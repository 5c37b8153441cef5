"""What each column of a table is taken to mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from .classes import Labels, Sides
from .models import Models
from .request import Request
from .table import Column, Table

_ONE_COLUMN = ("group", "model", "sample_id", "confidence_of", "by")


@dataclass(frozen=True, eq=False)
class Roles:
    """The truth, the models, and the columns that the other arguments name."""

    table: Table
    truth: Column
    labels: Labels | None  # None for regression
    sides: Sides | None  # for two classes
    models: Models
    named: dict[str, Column]  # by argument
    taken: frozenset[Column]  # all that the user or the truth has claimed


def named_columns(table: Table, request: Request) -> dict[str, Column]:
    """Return the column of each argument that names one."""
    given = {argument: getattr(request, argument) for argument in _ONE_COLUMN}
    return {a: table.find(name, a) for a, name in given.items() if name is not None}


def claimed_columns(table: Table, request: Request) -> set[Column]:
    """Return the columns that can be neither the truth nor a model."""
    conditions = [(a, name) for a in ("where", "choose_on") for name in getattr(request, a) or ()]
    return {*named_columns(table, request).values(), *(table.find(n, a) for a, n in conditions)}


def check_one_role_each(truth: Column, scores: Sequence[Column], named: dict[str, Column]) -> None:
    """Refuse a column that is both truth and model, say. An identifier may be the group too."""
    seen = set(named.values())
    calls = named.get("confidence_of")  # with many classes, these are a model themselves
    for column in (truth, *(column for column in scores if column is not calls)):
        if column in seen:
            raise ValueError(f"Column {column.name!r} is chosen twice. Give each column one role.")
        seen.add(column)
