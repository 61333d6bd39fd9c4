"""Lays the table out as a scenario describes it."""

import re
from collections import Counter

from unodsl.backends.python import runtime
from unodsl.backends.python.layout import PINS, RNG, State
from unodsl.compiler.shapes import Fields, read_number, read_scalar
from unodsl.diagnostics import RulesError, rules_error, suggest
from unodsl.engine.machine import Machine
from unodsl.engine.reading import Spellings
from unodsl.names import identifier
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.model import Card, Program
from unodsl.scenarios.variables import SEATING_ORDER, read_seat, read_value
from unodsl.syntax.nodes import Items, Node, Scalar


def read_card(name: Scalar, program: Program, spellings: Spellings) -> list[Card]:
    """The faces that the name stands for: several if it leaves out a label that they all have."""
    cards = spellings.cards(name.text)
    if len({(card.color, card.kind) for card in cards}) != 1:
        hint = suggest(name.text.lower(), map(str, cards or program.faces))
        message = f"`{name.text.strip()}` is {'more than one' if cards else 'no'} card of this deck"
        raise rules_error("bad-test", message, name.span, hint)
    return cards


def read_place(
    name: Scalar, program: Program, players: int, *, zone: bool
) -> tuple[int, int | None]:
    """The variable and the seat in `discard`, `debt.by` or `p2.hand`."""
    text, seat = identifier(name.text), None
    if owned := re.fullmatch(r"(p[0-9]+)\.(.*)", text):
        text, seat = owned[2], read_seat(Scalar(owned[1], name.span), players)
    known = {
        variable.name: index
        for index, variable in enumerate(program.variables)
        if variable.is_zone == zone and variable.per == ("table" if seat is None else "seat")
    }
    if seat is None and not zone:
        known.setdefault(SEATING_ORDER, program.kernel.order)
    # Where two files each have this name, a test means that of its own file.
    own = (v.name for v in program.variables if v.span and v.span.source == name.span.source)
    text = next((each for each in own if each.endswith(f":{text}")), text)
    if text not in known:
        message = f"there is no {'zone' if zone else 'variable'} `{name.text}`"
        raise rules_error("bad-test", message, name.span, suggest(text, known))
    return known[text], seat


def scalars(node: Node) -> list[Scalar]:
    return [read_scalar(item) for item in node.items] if isinstance(node, Items) else []


def copies_of(name: Scalar, program: Program, spellings: Spellings) -> tuple[int, ...]:
    """The pieces that have this face, or with `red 5 / pink 2` both."""
    parts = (Scalar(part, name.span) for part in name.text.split("/"))
    sides = [set(map(program.faces.index, read_card(part, program, spellings))) for part in parts]
    copies = tuple(
        index
        for index, piece in enumerate(program.pieces)
        if not any(side.isdisjoint(piece.faces) for side in sides)
    )
    if not copies:
        raise _too_many(name, 0)
    return copies


def rolls_of(test: Fields, program: Program) -> tuple[tuple[str, object], ...]:
    known, pins = {chance.name for chance in program.chances}, []
    for key, outcomes in test.pairs("rolls"):
        if (name := identifier(key.text)) not in known:
            raise rules_error(
                "bad-test", f"nothing rolls `{key.text}`", key.span, suggest(name, known)
            )
        pins += [(name, outcome.text) for outcome in scalars(outcomes)]
    return tuple(pins)


def shuffles_of(
    test: Fields, program: Program, spellings: Spellings
) -> tuple[tuple[str, object], ...]:
    return tuple(
        (runtime.SHUFFLE, tuple(copies_of(name, program, spellings) for name in scalars(cards)))
        for cards in test.items("shuffles")
    )


class Staging:
    """The job that begins a scenario's round in place of the deal."""

    def __init__(self, test: Fields, spellings: Spellings) -> None:
        self.test, self.spellings = test, spellings
        self.players = len(test.pairs("hands"))
        if "color" in test and "top" not in test:
            hint = "to name the colour of a start card, add a step such as `p1 choose COLOR`"
            raise rules_error("bad-test", "`color` goes with `top`", test.nodes["color"].span, hint)

    def __call__(self, machine: Machine, state: State) -> None:
        test, layout, program = self.test, machine.layout, machine.program
        kernel = program.kernel
        for seat, total in test.pairs("scores"):
            layout.write(state, kernel.score, read_seat(seat, self.players), read_number(total))
        state[PINS] = rolls_of(test, program)
        machine.prepare_round(state)
        for variable in (kernel.dealer, kernel.turn):
            layout.write(state, variable, 0, self.players - 1)
        self._lay_cards(machine, state)
        state[PINS] += shuffles_of(test, program, self.spellings)
        if "top" in test:
            layout.write(state, kernel.color, 0, self._color(machine, state))
        else:
            machine.procedures[program.steps.turn_up](state)
        machine.procedures[program.steps.open_round](state)
        self._set_variables(machine, state)

    def _set_variables(self, machine: Machine, state: State) -> None:
        layout, program = machine.layout, machine.program

        def piece(name: Scalar) -> int:
            """Of the copies of a card, the top discard comes first and then one in a hand."""
            hands = (c for hand in layout.by_seat(state, program.kernel.hand) for c in hand[::-1])
            cards = [*hands, *state[layout.discard][::-1], *range(len(program.pieces))]
            cards[:0] = state[layout.discard][-1:]
            return min(copies_of(name, program, self.spellings), key=cards.index)

        for name, node in self.test.pairs("given"):
            index, seat = read_place(name, program, self.players, zone=False)
            value = read_value(program, index, node, self.players, piece)
            if machine.plan.settled.get(index, value) != value:
                message = f"no action ever leaves `{name.text}` with this value"
                raise rules_error("bad-test", message, name.span)
            if layout.slots[index] is not None:
                layout.write(state, index, seat or 0, value)
            elif value != layout.read(state, index):
                message = f"no rule ever changes `{name.text}`, so it cannot have this value"
                raise rules_error("bad-test", message, name.span)

    def _color(self, machine: Machine, state: State) -> int:
        program, named = machine.program, self.test.scalar("color")
        top = program.faces[machine.layout.face(state, state[machine.layout.discard][-1])]
        color = identifier(named.text) if named else top.color
        if top.wild and color is None and program.colors:
            hint = f"add `color: {program.colors[0]}`"
            message = "a wild on top needs a colour in force"
            raise rules_error("bad-test", message, self.test.nodes["top"].span, hint)
        if named and color not in program.colors:
            message = f"this deck has no colour `{named.text}`"
            raise rules_error("bad-test", message, named.span, suggest(named.text, program.colors))
        return NONE if color is None else program.colors.index(color)

    def _lay_cards(self, machine: Machine, state: State) -> None:
        test, layout, program = self.test, machine.layout, machine.program
        draw_pile = layout.slot(program.kernel.draw_pile)
        top = [read_scalar(test.nodes["top"])] if "top" in test else []
        wanted = [
            (layout.hand + read_seat(seat, self.players), scalars(cards))
            for seat, cards in test.pairs("hands")
        ]
        wanted.append((layout.discard, (top + test.scalars("discard"))[::-1]))
        wanted.append((draw_pile, test.scalars("draw")[::-1]))
        for name, cards in test.pairs("piles"):
            zone, seat = read_place(name, program, self.players, zone=True)
            wanted.append((layout.slot(zone) + (seat or 0), scalars(cards)[::-1]))
        names = [name for _, listed in wanted for name in listed]
        pieces = iter(self._assign(names, machine, state))
        placed = [(slot, tuple(next(pieces) for _ in listed)) for slot, listed in wanted]
        taken = {card for _, cards in placed for card in cards}
        for _, _, slot in layout.zones(state):
            state[slot] = layout.pack(card for card in state[slot] if card not in taken)
        if test.text("rest") == "none":
            state[draw_pile] = layout.pack()
        runtime.shuffle(state, draw_pile)
        state[RNG] = rng.derive(state[RNG], rng.CARDS)
        for slot, laid in placed:
            state[slot] += layout.pack(laid)

    def _assign(self, names: list[Scalar], machine: Machine, state: State) -> list[int]:
        """A different piece for each name. Dice share faces, so earlier picks may have to yield."""
        layout, program = machine.layout, machine.program
        shown, candidates, uses = [], [], Counter[frozenset[int]]()
        # A card that the set-up has put somewhere else is taken only if no other copy is left.
        at_home = {
            c
            for zone, _, slot in layout.zones(state)
            for c in state[slot]
            if program.pieces[c].home == zone
        }
        for name in names:
            able = copies_of(name, program, self.spellings)
            front = Scalar(name.text.partition("/")[0], name.span)
            faces = set(map(program.faces.index, read_card(front, program, self.spellings)))
            candidates.append(
                sorted(able, key=lambda i: (layout.face(state, i) not in faces, i not in at_home))
            )
            shown.append(faces)
            uses[frozenset(able)] += 1
            if uses[frozenset(able)] > len(able):
                raise _too_many(name, len(able))
        holder: dict[int, int] = {}

        def claim(index: int, tried: set[int]) -> bool:
            for piece in sorted(candidates[index], key=holder.__contains__):
                if piece not in tried:
                    tried.add(piece)
                    if piece not in holder or claim(holder[piece], tried):
                        holder[piece] = index
                        return True
            return False

        for index, name in enumerate(names):
            if not claim(index, set()):
                raise _too_many(name, len(candidates[index]))
        pieces = sorted(holder, key=holder.__getitem__)
        if program.kernel.face is not None:
            for piece, faces in zip(pieces, shown, strict=True):
                face = min(faces.intersection(program.pieces[piece].faces))
                layout.write(state, program.kernel.face, piece, face)
        return pieces


def _too_many(name: Scalar, copies: int) -> RulesError:
    message = f"this uses more copies of `{name.text}` than the deck has, which is {copies}"
    return rules_error("bad-test", message, name.span)
