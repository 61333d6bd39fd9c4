"""All that one seat may know, as an immutable value."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from unodsl.backends.python.layout import SEATS, State
from unodsl.diagnostics import UnoError
from unodsl.engine.events import Event, sees
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.values import decode
from unodsl.program.code import NONE
from unodsl.program.model import CARD, Card, QuestionStyle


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
    """A variable that this seat may see. `type` names what `value` is, such as `seat`."""

    name: str
    label: str
    owner: int | None
    type: str
    value: Any


class Question(NamedTuple):
    """The open question. Its answers are the legal actions of the seats in `asked`.

    `type` names what is being chosen, such as `color`, `seat` or `card`.
    """

    style: QuestionStyle
    asked: tuple[int, ...]
    prompt: Event
    type: str


@dataclass(frozen=True, slots=True)
class View:
    """`seat` is None for an onlooker. `owed` is the open debt, and `debtor` who owes it."""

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

    def pile(self, name: str, owner: int | None = None) -> Pile:
        for pile in self.piles:
            if pile.name == name and pile.owner == owner:
                return pile
        known = {
            f"{p.name!r}" if p.owner is None else f"{p.name!r} with a seat" for p in self.piles
        }
        raise UnoError(f"there is no such pile; choose from {', '.join(sorted(known))}")

    def fact(self, name: str, owner: int | None = None) -> Any:
        """The value of a variable, or None if this seat may not see it or it does not exist."""
        return next((f.value for f in self.facts if (f.name, f.owner) == (name, owner)), None)


def is_counted(view: View) -> bool:
    """A debt that runs until something happens stands at 1, which is no figure to show."""
    return view.owed != 1 or view.fact("debt.paid_in") in (None, "cards")


class Viewer:
    """Makes the views of one machine."""

    def __init__(self, machine: Machine) -> None:
        self.layout, self.sight, self.program = machine.layout, machine.sight, machine.program
        variables = list(enumerate(self.program.variables))
        self._open = [(i, v) for i, v in variables if not v.is_zone and v.seen_by != "nobody"]
        self._cards = [self.program.faces[face] for face in self.layout.first_faces[:-1]]

    def view(self, state: State, seat: int | None, question: OpenQuestion | None) -> View:
        layout, kernel = self.layout, self.program.kernel

        def read(variable: int) -> Any:
            type = self.program.variables[variable].type
            return decode(self.program, type, layout.read(state, variable))

        discard = state[layout.discard]
        return View(
            seat=seat,
            hand=() if seat is None else self._faces(state, state[layout.hand + seat]),
            top=self._card(state, discard[-1], seat) if discard else None,
            color=read(kernel.color),
            owed=read(kernel.debt_amount),
            debtor=read(kernel.debt_seat),
            hand_sizes=tuple(map(len, layout.by_seat(state, kernel.hand))),
            draw_size=len(layout.read(state, kernel.draw_pile)),
            discard_size=len(discard),
            turn=state[layout.turn],
            clockwise=read(kernel.clockwise),
            dealer=read(kernel.dealer),
            round=read(kernel.round),
            scores=layout.by_seat(state, kernel.score),
            out=layout.seats_with(state, kernel.out),
            question=question
            and Question(
                question.style, question.asked, question.prompt.as_seen(seat), question.type
            ),
            piles=tuple([self._pile(state, seat, *zone) for zone in layout.zones(state)]),
            facts=self._facts(state, seat),
        )

    def _faces(self, state: State, cards: tuple[int, ...]) -> tuple[Card, ...]:
        if self.layout.face_slot is None:
            return tuple(map(self._cards.__getitem__, cards))
        return tuple([self.program.faces[self.layout.face(state, card)] for card in cards])

    def _card(self, state: State, card: int, seat: int | None) -> Card | None:
        face, seers = self.sight.card(state, card)
        return self.program.faces[face] if face != NONE and sees(seat, seers) else None

    def _pile(
        self, state: State, seat: int | None, zone: int, owner: int | None, slot: int
    ) -> Pile:
        variable, cards, sight = self.program.variables[zone], state[slot], self.sight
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

    def _facts(self, state: State, seat: int | None) -> tuple[Fact, ...]:
        facts = []
        for index, variable in self._open:
            owners = state[SEATS] if variable.per == "seat" else (None,)
            for owner in owners:
                if variable.seen_by == "everyone" or owner == seat:
                    raw = self.layout.read(state, index, owner or 0)
                    if variable.type == CARD:
                        value = self._card(state, raw, seat)
                    else:
                        value = decode(self.program, variable.type, raw)
                    facts.append(
                        Fact(variable.name, variable.label, owner, variable.type.name, value)
                    )
        return tuple(facts)
