"""Names as a reader outside the project would want them: titles, and no file's name."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from unodsl.program.model import Program


class Term(NamedTuple):
    """One part of a column's name. One that sets a number has that, and the `name` of what it is.

    `title` is the same term for a page.
    """

    text: str
    name: str = ""
    number: int | None = None
    title: "Term | None" = None


def as_title(name: str) -> str:
    words = re.sub(r"[\s_-]+", " ", name).strip()
    return words[:1].upper() + words[1:]


def card_title(program: Program | None, kind: str) -> str:
    titles = (card.title for card in program.faces if card.kind == kind) if program else iter(())
    return next(titles, "") or as_title(kind)


def part_title(program: Program, reference: str) -> str:
    """Of the ruleset or variant that a name or a path stands for."""
    stem = re.sub(r"(?i)\.ya?ml$", "", PurePath(reference).name)
    named = (
        part
        for part in reversed(program.parts)
        if as_title(part.name).lower() == as_title(stem).lower()
    )
    return next((part.title for part in named), "") or as_title(stem)


def distinct(titles: Sequence[str]) -> list[str]:
    """Numbers those that are alike, as two drafts of one file are."""
    return [
        title if titles.count(title) == 1 else f"{title} ({titles[: place + 1].count(title)})"
        for place, title in enumerate(titles)
    ]
