"""What the rules report, and how much of it each seat may know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from unodsl.backends.python.layout import EVERYONE
from unodsl.engine.values import decode, spell
from unodsl.names import SLOT, seat_name, with_color_word
from unodsl.program.code import NONE
from unodsl.program.model import Card, EventKind, Message, Program, Type


@dataclass(frozen=True, slots=True)
class Hidden:
    """Stands in an event for a card or value that this seat may not know."""

    def __str__(self) -> str:
        return "…"


class Zone(NamedTuple):
    """Where cards lie. Only a zone per seat has an `owner`."""

    name: str
    label: str
    owner: int | None

    def __str__(self) -> str:
        return self.name if self.owner is None else f"{seat_name(self.owner)}.{self.name}"


# No set of words can have this name.
ZONE = Type("card zone")


class Wording(NamedTuple):
    message: Message
    program: Program
    code: str = ""


class Event:
    """One thing that happened. `str(event)` says only what every seat may know."""

    __slots__ = ("_audience", "_values", "_wording")

    def __init__(
        self, wording: Wording, values: tuple[Any, ...], audience: Sequence[int] | None
    ) -> None:
        # A card among the values is its face, with a bit for each seat that sees it. To save time,
        # cards with fixed faces may come as a list of two: the pieces, and who sees them all.
        self._wording, self._values, self._audience = wording, values, audience

    @property
    def kind(self) -> EventKind:
        return self._wording.message.kind

    @property
    def code(self) -> str:
        """Names what happened: `player-plays-card` for the message "{player} plays {card}"."""
        return self._wording.code or "-".join(re.findall(r"\w+", self.template.lower()))

    @property
    def rule(self) -> str:
        """The name of the rule, verb or action that reported it."""
        return self._wording.message.owner

    @property
    def template(self) -> str:
        """Its text with the `{slots}` unfilled, which is also the key of its translations."""
        return self._wording.message.template

    def seen_by(self, seat: int | None) -> bool:
        """Whether the seat is told of it. None stands for an onlooker."""
        return self._audience is None or seat in self._audience

    def slots(self, seat: int | None = None) -> dict[str, tuple[Type, Any]]:
        """The type and plain value of each slot, with `Hidden` for what the seat may not know."""
        message, program, _ = self._wording
        told = self.seen_by(seat)

        def card(face: int, seers: int) -> Card | Hidden | None:
            if face == NONE:
                return None
            return program.faces[face] if told and sees(seat, seers) else Hidden()

        found: dict[str, tuple[Type, Any]] = {}
        for (name, type), value in zip(message.slots, self._unpacked(), strict=True):
            plain: Any
            if type.name == "card":
                plain = tuple(card(*sight) for sight in value) if type.is_list else card(*value)
            elif type == ZONE:
                variable = program.variables[value[0]]
                plain = Zone(variable.name, variable.label, value[1])
            else:
                plain = decode(program, type, value) if told or type.name == "seat" else Hidden()
            found[name] = type, plain
        return found

    def values(self, seat: int | None = None) -> dict[str, Any]:
        """`slots` without their types."""
        return {name: value for name, (_, value) in self.slots(seat).items()}

    def as_seen(self, seat: int | None) -> "Event":
        """The event with nothing left in it of the cards that this seat may not know."""

        def card(face: int, seers: int) -> tuple[int, int]:
            return (face, EVERYONE) if self.seen_by(seat) and sees(seat, seers) else (0, 0)

        values = tuple(
            value
            if type.name != "card"
            else tuple(card(*v) for v in value)
            if type.is_list
            else card(*value)
            for (_, type), value in zip(self._wording.message.slots, self._unpacked(), strict=True)
        )
        return Event(self._wording, values, self._audience)

    def as_json(self, seat: int | None) -> dict[str, Any] | None:
        """What this seat may know of it as plain data, or None if the seat is not told.

        A card is its name, a seat its number from 0, and what is hidden `{"hidden": true}`.
        """
        if not self.seen_by(seat):
            return None
        slots = self.slots(seat)
        return {
            "kind": self.kind,
            "code": self.code,
            "rule": self.rule,
            "template": self.template,
            "types": {name: type.name for name, (type, _) in slots.items()},
            "values": {name: _json(value) for name, (_, value) in slots.items()},
        }

    def text(self, seat: int | None = None) -> str:
        """What this seat may know of it, in English."""
        template = with_color_word(self.template, self._wording.program.color_word)
        return fill(template, {name: _words(*slot) for name, slot in self.slots(seat).items()})

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Event({self.text()!r})"

    def _unpacked(self) -> tuple[Any, ...]:
        pieces = self._wording.program.pieces
        return tuple(
            tuple((NONE if card == NONE else pieces[card].faces[0], value[1]) for card in value[0])
            if isinstance(value, list)
            else value
            for value in self._values
        )

    def _key(self) -> object:
        return self._wording.message, self._unpacked(), self._audience

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def sees(seat: int | None, seers: int) -> bool:
    return seers == EVERYONE or (seat is not None and bool(seers >> seat & 1))


def fill(template: str, words: dict[str, str]) -> str:
    return SLOT.sub(lambda slot: words.get(slot[1], slot[0]), template)


def plain_event(program: Program, kind: EventKind, text: str, owner: str) -> Event:
    return Event(Wording(Message(kind, text, (), owner), program, "text"), (), None)


def _json(value: Any) -> Any:
    if isinstance(value, Zone):
        return {"name": value.name, "owner": value.owner}
    if isinstance(value, tuple):
        return list(map(_json, value))
    if isinstance(value, Hidden):
        return {"hidden": True}
    return value.name if isinstance(value, Card) else value


def _words(type: Type, value: Any) -> str:
    items = value if type.is_list and isinstance(value, tuple) else (value,)
    hidden = sum(isinstance(item, Hidden) for item in items) if type.name == "card" else 0
    words = [spell(type, item) for item in items if not (hidden and isinstance(item, Hidden))]
    words += ["a card" if hidden == 1 else f"{hidden} cards"] if hidden else []
    if len(words) < 2:
        return words[0] if words else "nobody" if type.name == "seat" else "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"
