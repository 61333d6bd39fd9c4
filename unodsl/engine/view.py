"""All that one seat may know, as an immutable value."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, NamedTuple

from unodsl.backends.python.layout import SEATS, State
from unodsl.diagnostics import UnoError
from unodsl.engine.events import Event, sees
from unodsl.engine.glance import Glance, open_variables
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.values import decode
from unodsl.program.code import NONE
from unodsl.program.model import CARD, Card, Program, QuestionStyle


class Pile(NamedTuple):
    """One zone, from the bottom or oldest card up, with None for each face that is not seen.

    `backs` is empty unless this seat sees the other side of some card in it.
    """

    name: str
    label: str
    owner: int | None
    cards: tuple[Card | None, ...]
    backs: tuple[Card | None, ...]


class Fact(NamedTuple):
    """A variable that this seat may see. `type` names what `value` or each item of it is."""

    name: str
    label: str
    owner: int | None
    type: str
    value: Any


class Question(NamedTuple):
    """The open question. Its answers are the legal actions of the seats in `asked`.

    `type` names what is being chosen, such as `color`, `seat` or `card`. Where several are to be
    picked, `left` is how many more, this one included.
    """

    style: QuestionStyle
    asked: tuple[int, ...]
    prompt: Event
    type: str
    left: int = 1


class _Lazy:
    """A view that a game made holds a function, and no state. Given the name of a part, it gives
    what the seat may know of that part."""

    __slots__ = ("_look",)
    _look: Callable[..., Any]


@dataclass(frozen=True)
class View(_Lazy):
    """`seat` is None for an onlooker. `owed` is the open debt, and `debtor` who owes it.

    `hand` leaves out any cards that the rules hide from their holder. `order` has every seat,
    clockwise.
    """

    seat: int | None
    hand: tuple[Card, ...]
    top: Card | None
    color: str | None
    owed: int
    debtor: int | None
    hand_sizes: tuple[int, ...]
    draw_size: int
    discard_size: int
    turn: int
    clockwise: bool
    dealer: int
    round: int
    scores: tuple[int, ...]
    out: tuple[int, ...]
    question: Question | None
    piles: tuple[Pile, ...]
    facts: tuple[Fact, ...]
    order: tuple[int, ...] = ()

    def pile(self, name: str, owner: int | None = None) -> Pile:
        for pile in self._look("pile", name, owner) if hasattr(self, "_look") else self.piles:
            if pile.name == name and pile.owner == owner:
                return pile
        known = {
            f"{p.name!r}" if p.owner is None else f"{p.name!r} with a seat" for p in self.piles
        }
        raise UnoError(f"there is no such pile; choose from {', '.join(sorted(known))}")

    def fact(self, name: str, owner: int | None = None) -> Any:
        """The value of a variable, or None if this seat may not see it or it does not exist."""
        if hasattr(self, "_look"):
            return self._look("fact", name, owner)
        return next((f.value for f in self.facts if (f.name, f.owner) == (name, owner)), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, tuple(getattr(self, field.name) for field in fields(self))


class _OnFirstUse:
    """Works out a field of a view when it is first read. After that the view itself has it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, view: View | None, owner: type) -> Any:
        if view is None:
            return self
        value = view.__dict__[self.name] = view._look(self.name)
        return value


for _field in fields(View):
    setattr(View, _field.name, _OnFirstUse(_field.name))


def is_counted(view: View, program: Program) -> bool:
    """A debt that runs until something happens stands at 1, which is no figure to show."""
    kernel = program.kernel
    if view.owed != 1 or kernel.debt_paid_in is None:
        return True
    return view.fact(program.variables[kernel.debt_paid_in].name) in (None, kernel.paid_in_cards)


def glance(view: View) -> Glance:
    """Only for a seat's view that a game made."""
    made: Glance = view._look("glance")
    return made


class Viewer:
    """Makes the views of one machine. The methods for parts of a view take a state and a seat."""

    def __init__(self, machine: Machine) -> None:
        self.layout, self.sight, self.program = machine.layout, machine.sight, machine.program
        layout, kernel = self.layout, self.program.kernel
        variables = list(enumerate(self.program.variables))
        self._open = {v.name: i for i, v in variables if not v.is_zone and v.seen_by != "nobody"}
        self._zones = {v.name: i for i, v in variables if v.is_zone}
        self._cards = [self.program.faces[face] for face in layout.first_faces[:-1]]
        plain = {
            "color": kernel.color,
            "owed": kernel.debt_amount,
            "debtor": kernel.debt_seat,
            "turn": kernel.turn,
            "clockwise": kernel.clockwise,
            "dealer": kernel.dealer,
            "round": kernel.round,
        }
        self._parts: dict[str, Callable[..., Any]] = {
            **{part: partial(self._value, variable, 0) for part, variable in plain.items()},
            "seat": lambda state, seat: seat,
            "hand": self._hand,
            "top": self._top,
            "hand_sizes": lambda state, _: tuple(map(len, layout.by_seat(state, kernel.hand))),
            "draw_size": lambda state, _: len(layout.read(state, kernel.draw_pile)),
            "discard_size": lambda state, _: len(state[layout.discard]),
            "scores": lambda state, _: layout.by_seat(state, kernel.score),
            "out": lambda state, _: layout.seats_with(state, kernel.out),
            "order": lambda state, _: layout.order(state),
            "piles": self._piles,
            "pile": self._pile_named,
            "facts": self._facts,
            "fact": self._fact,
            "glance": partial(Glance, machine, open_variables(self.program)),
        }

    def view(self, state: State, seat: int | None, question: OpenQuestion | None) -> View:
        parts = self._parts

        def look(part: str, *which: Any) -> Any:
            if part != "question":
                return parts[part](state, seat, *which)
            if question is None:
                return None
            prompt = question.prompt.as_seen(seat)
            return Question(question.style, question.asked, prompt, question.type, question.left)

        view = object.__new__(View)
        object.__setattr__(view, "_look", look)
        return view

    def _value(self, variable: int, owner: int, state: State, seat: int | None) -> Any:
        type, raw = self.program.variables[variable].type, self.layout.read(state, variable, owner)
        if type.name == "card":
            return self._card(state, raw, seat)
        return decode(self.program, type, raw)

    def _hand(self, state: State, seat: int | None) -> tuple[Card, ...]:
        if seat is None:
            return ()
        if self.program.hides_hands:
            return tuple(
                filter(None, self._pile(state, seat, self.program.kernel.hand, seat).cards)
            )
        return self._faces(state, state[self.layout.hand + seat])

    def _top(self, state: State, seat: int | None) -> Card | None:
        discard = state[self.layout.discard]
        return self._card(state, discard[-1], seat) if discard else None

    def _faces(self, state: State, cards: tuple[int, ...]) -> tuple[Card, ...]:
        if self.layout.face_slot is None:
            return tuple(map(self._cards.__getitem__, cards))
        return tuple([self.program.faces[self.layout.face(state, card)] for card in cards])

    def _card(self, state: State, card: int, seat: int | None) -> Card | None:
        face, seers = self.sight.card(state, card)
        return self.program.faces[face] if face != NONE and sees(seat, seers) else None

    def _pile(self, state: State, seat: int | None, zone: int, owner: int | None) -> Pile:
        variable, sight = self.program.variables[zone], self.sight
        cards = state[self.layout.slot(zone) + (owner or 0)]
        faces: tuple[Card | None, ...] = ()
        if cards and sight.revealed is None and variable.seen_by != "top":
            all_seen = sees(seat, sight.of_face(state, zone, owner, cards[0], False))
            faces = self._faces(state, cards) if all_seen else (None,) * len(cards)
        elif cards:
            faces = tuple(
                face
                if sees(seat, sight.of_face(state, zone, owner, card, card == cards[-1]))
                else None
                for card, face in zip(cards, self._faces(state, cards), strict=True)
            )
        backs: tuple[Card | None, ...] = ()
        if variable.backs_seen_by != "nobody":
            backs = tuple(
                decode(self.program, CARD, self.layout.back(state, card))
                if sees(seat, sight.of_back(zone, owner, card == cards[-1]))
                else None
                for card in cards
            )
        return Pile(variable.name, variable.label, owner, faces, backs if any(backs) else ())

    def _piles(self, state: State, seat: int | None) -> tuple[Pile, ...]:
        zones = self.layout.zones(state)
        return tuple([self._pile(state, seat, zone, owner) for zone, owner, _ in zones])

    def _pile_named(self, state: State, seat: int | None, name: str, owner: Any) -> list[Pile]:
        """The one pile, or none."""
        if (zone := self._zones.get(name)) is None:
            return []
        return [self._pile(state, seat, zone, o) for o in self._owners(state, zone) if o == owner]

    def _owners(self, state: State, variable: int) -> tuple[int | None, ...]:
        return state[SEATS] if self.program.variables[variable].per == "seat" else (None,)

    def _facts(self, state: State, seat: int | None) -> tuple[Fact, ...]:
        facts = []
        for name, index in self._open.items():
            variable = self.program.variables[index]
            for owner in self._owners(state, index):
                if variable.seen_by == "everyone" or owner == seat:
                    value = self._value(index, owner or 0, state, seat)
                    facts.append(Fact(name, variable.label, owner, variable.type.name, value))
        return tuple(facts)

    def _fact(self, state: State, seat: int | None, name: str, owner: int | None) -> Any:
        index = self._open.get(name)
        if index is None or owner not in self._owners(state, index):
            return None
        is_seen = self.program.variables[index].seen_by == "everyone" or owner == seat
        return self._value(index, int(owner or 0), state, seat) if is_seen else None
