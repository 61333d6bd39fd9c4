"""The record of a match: how it began, and one list of entries from which it is rebuilt."""

from dataclasses import dataclass, field
from typing import NamedTuple

from unodsl.diagnostics import Source


@dataclass(frozen=True)
class Sources:
    """All that it takes to compile the same Program again, with no files at hand.

    `files` holds the library's answer to each request; `plugins` names those whose Python the
    rules call.
    """

    root: Source
    options: Source
    files: dict[str, Source] = field(hash=False)
    plugins: tuple[str, ...]


class Holder(NamedTuple):
    """Who holds a seat: a person, or else the `bot`, which has `data` if it is a trained one.

    With no `name`, a table calls the seat what it likes.
    """

    name: str = ""
    bot: str | None = None
    data: str | None = None


class Acted(NamedTuple):
    seat: int
    action: str


class Seated(NamedTuple):
    seat: int
    holder: Holder


class Undone(NamedTuple):
    """The seat took back the last `actions`, of which the first was its own."""

    seat: int
    actions: int


class RulesChanged(NamedTuple):
    """They hold for this round if nobody has acted in it, and otherwise from the next deal."""

    sources: Sources


Entry = Acted | Seated | Undone | RulesChanged
