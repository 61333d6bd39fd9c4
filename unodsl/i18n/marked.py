"""Text that remembers which of its parts name a colour, a card or a seat."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from unodsl.names import SLOT
from unodsl.program.model import Card


class Fragment(NamedTuple):
    """A run of text, and what it names. A card's fragment has that card's `color` too."""

    text: str
    color: str | None = None
    card: Card | None = None
    seat: int | None = None

    def as_json(self) -> dict[str, Any]:
        marks = self._asdict() | {"card": self.card and self.card.name}
        return {name: value for name, value in marks.items() if value is not None}


class Marked(str):
    """A `str` that is also a list of `fragments`.

    `joined`, `filled` and `Language.text` keep the marks of what they are given. The methods of
    `str` give plain text.
    """

    fragments: tuple[Fragment, ...]

    def __new__(cls, *parts: object) -> "Marked":
        fragments: list[Fragment] = []
        for part in parts:
            if isinstance(part, Marked):
                fragments += part.fragments
            else:
                fragments.append(part if isinstance(part, Fragment) else Fragment(str(part)))
        merged: list[Fragment] = []
        for fragment in fragments:
            if merged and merged[-1][1:] == fragment[1:] == (None, None, None):
                merged[-1] = Fragment(merged[-1].text + fragment.text)
            elif fragment.text:
                merged.append(fragment)
        marked = super().__new__(cls, "".join(fragment.text for fragment in merged))
        marked.fragments = tuple(merged)
        return marked

    def as_json(self) -> list[dict[str, Any]]:
        return [fragment.as_json() for fragment in self.fragments]


def joined(separator: str, parts: Iterable[str]) -> str:
    return Marked(*[each for part in parts for each in (separator, part)][1:])


def filled(template: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, which would let a rule file's translation reach into the values."""
    parts: list[Any] = SLOT.split(template)
    parts[1::2] = [values.get(slot, f"{{{slot}}}") for slot in parts[1::2]]
    return Marked(*parts)
