"""Plays two rulesets in step, and notes where they part."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from unodsl.backends.python.layout import SEAT_COUNT, State
from unodsl.backends.python.runtime import ring
from unodsl.diagnostics import UnoError
from unodsl.difference.pairing import Pair
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.position import Position
from unodsl.program.code import NONE
from unodsl.program.model import Card, Type
from unodsl.search.probes import Unit
from unodsl.search.styles import Move
from unodsl.search.table import Node, Side, Table, cost_of

_Listing = tuple[int, list[Action], list[Move]]


class Parting(NamedTuple):
    """What differs after a node's move; or with a `move`, one that only one side would take.

    `units` are the changed entries that ran.
    """

    aspects: tuple[str, ...]
    units: frozenset[Unit]
    move: Move | None = None


def shown(events: Sequence[Event], players: int) -> set[tuple[int, str]]:
    """Each card that the rules showed to a seat. All else in a message is only wording."""
    return {
        (seat, card.name)
        for event in events
        if event.kind == "show"
        for seat in range(players)
        for value in event.values(seat).values()
        for card in (value if isinstance(value, tuple) else (value,))
        if isinstance(card, Card)
    }


class _Facts:
    """What a table shows of a state, in terms that are the same for both sides."""

    def __init__(self, side: Side, zones: Sequence[str]) -> None:
        program, layout = side.rules.program, side.layout
        kernel, self.side = program.kernel, side
        colors = [*map(side.shared, program.colors), None]
        faces = [*(side.shared(face.name) for face in program.faces), None]

        def of_table(variable: int) -> Callable[[State], Any]:
            slot = layout.slots[variable]
            return (
                (lambda state: layout.read(state, variable)) if slot is None else itemgetter(slot)
            )

        def by_seat(variable: int) -> Callable[[State], Any]:
            if program.variables[variable].is_seat_flag:
                return lambda state: layout.seats_with(state, variable)
            return lambda state: layout.by_seat(state, variable)

        def cards(zone: int) -> Callable[[State], Any]:
            read = by_seat(zone) if program.variables[zone].per == "seat" else None
            return read or (lambda state: (state[layout.slot(zone)],))

        color, hands, debt = (
            of_table(kernel.color),
            cards(kernel.hand),
            of_table(kernel.debt_amount),
        )
        places = {variable.name: index for index, variable in enumerate(program.variables)}
        others = [cards(places[name]) for name in zones]
        revealed = layout.span(kernel.seen) if layout.slots[kernel.seen] is not None else slice(0)
        self._faces = faces
        self._at_any_time: dict[str, Callable[[State], Any]] = {
            "hands": hands,
            "scores": by_seat(kernel.score),
            "round_winner": of_table(kernel.round_winner),
            "winners": by_seat(kernel.won),
            "losers": by_seat(kernel.lost),
        }
        self._in_play: dict[str, Callable[[State], Any]] = {
            "top": lambda state: self._named(state, state[layout.discard][-1:]),
            "color": lambda state: colors[color(state)],
            "turn": of_table(kernel.turn),
            "direction": of_table(kernel.clockwise),
            "owed": debt,
            "debtor": of_table(kernel.debt_seat),
            "out": by_seat(kernel.out),
            "draw_size": lambda state: len(state[side.draw_pile]),
            "order": lambda state: ring(layout.order(state), 0, True),
            "zones": lambda state: [zone(state) for zone in others],
            "sees": lambda state: any(seen := state[revealed]) and seen,
        }
        if layout.face_slot is not None:
            self._at_any_time["hands"] = lambda state: [self._named(state, h) for h in hands(state)]
        self.all = {**self._at_any_time, **self._in_play}

    def _named(self, state: State, cards: Sequence[int]) -> list[str | None]:
        return [self._faces[self.side.layout.face(state, card)] for card in cards]

    def differences(self, other: "_Facts", ours: Position, theirs: Position) -> list[str]:
        names = self._at_any_time if ours.over else self.all
        mine, others, state, twin = self.all, other.all, ours.state, theirs.state
        found = [name for name in names if mine[name](state) != others[name](twin)]
        # Neither the order of a hand matters, nor which copy of a card it has.
        if "hands" in found and self.hands(state) == other.hands(twin):
            found.remove("hands")
        return found

    def hands(self, state: State) -> list[list[str]]:
        hands = self.side.layout.by_seat(state, self.side.rules.program.kernel.hand)
        return [sorted(map(str, self._named(state, hand))) for hand in hands]


class Lockstep(Table):
    """The new rules lead. Where the two part, the old ones are put back in step if they can be, so
    that one common difference does not hide the others."""

    def __init__(self, pair: Pair) -> None:
        new, old = (Side(rules, pair.changed) for rules in (pair.new, pair.old))
        old.shared, old.own = pair.to_new, pair.to_old
        super().__init__(new, old)
        self.old, self._other_odds = old, pair.other_odds
        self.sizes = tuple(n for n in self.sizes if n in old.compiled.table_sizes(old.machine))
        ours, theirs = (
            {(v.name, v.type, v.per): index for index, v in enumerate(side.rules.program.variables)}
            for side in self.sides
        )
        self._twins = [(ours[key], theirs[key]) for key in ours if key in theirs]
        kernel, variables = pair.new.program.kernel, pair.new.program.variables
        usual = kernel.hand, kernel.draw_pile, kernel.discard
        zones = [
            variables[i].name for i, _ in self._twins if variables[i].is_zone and i not in usual
        ]
        self._facts = [_Facts(side, zones) for side in self.sides]
        self._units = [{p.hit: p.unit for p in side.probes.points} for side in self.sides]
        # For each side, the hits so far. Its probes hold only those of the step at hand.
        self.reached: list[set[int]] = [set(), set()]

    def advance(self, child: Node) -> None:
        (ours, theirs), move = child.positions, child.move
        for side, reached in zip(self.sides, self.reached, strict=True):
            reached |= side.probes.hits
            side.probes.hits.clear()
        twin = move and self._twin(theirs, move)
        one, other = self._advanced(self.side, ours, move), self._advanced(self.old, theirs, twin)
        if one is None or other is None:
            child.blocked = 1
            child.trouble = self._parting("fault") if one or other else None
            return
        child.positions = ours, theirs = [one[0], other[0]]
        players = ours.state[SEAT_COUNT]
        aspects = ["round_winner"] if ours.over != theirs.over else []
        if not (aspects or ours.waiting or theirs.waiting):
            aspects = self._facts[0].differences(self._facts[1], ours, theirs)
            if shown(one[1], players) != {
                (s, self.old.shared(c)) for s, c in shown(other[1], players)
            }:
                aspects.append("told")
            chances = self.side.rules.program.chances
            if any(chances[index].name in self._other_odds for index, _ in self.side.fortune.rolls):
                aspects.append("odds")
        if aspects:
            child.trouble = self._parting(*aspects)
            if ours.over != theirs.over or not self._put_in_step(child):
                child.blocked = 1
                return
        self.examine(child)

    def examine(self, node: Node) -> None:
        try:
            ours = self.side.listed(node.positions[0])
            theirs = self.old.listed(node.positions[1])
        except UnoError:
            node.blocked = 1
            return
        node.seat, node.moves, node.others = ours
        if ours == theirs:
            return
        mine, others = _by_text(ours, str), _by_text(theirs, self.old.shared)
        node.moves = [action for action in node.moves if (node.seat, action.text) in others]
        node.others = [move for move in node.others if (move[0], move[1].text) in others]
        if not node.trouble and (odd := sorted(mine.keys() ^ others.keys())):
            moves = [(mine | others)[key] for key in odd]
            move = min(moves, key=lambda each: each[1].kind != "answer")
            node.trouble = self._parting("legal")._replace(move=move)
        if bool(node.positions[0].waiting) != bool(node.positions[1].waiting):
            node.moves = node.others = ()

    def unlisted(self, node: Node, seat: int) -> list[Action] | Node:
        self.spent += 3
        try:
            ours = {a.text: a for a in self.side.unlisted(node.state, seat)}
            old = self.old.unlisted(node.positions[1].state, seat)
        except UnoError:
            return []
        theirs = {self.old.shared(action.text): action for action in old}
        odd = sorted(ours.keys() ^ theirs.keys())
        if not odd or node.trouble:
            return [action for text, action in ours.items() if text in theirs]
        parting = self._parting("legal")._replace(move=(seat, (ours | theirs)[odd[0]]))
        return Node(node, node.positions, None, None, node.order, True, seat=seat, trouble=parting)

    def _parting(self, *aspects: str) -> Parting:
        sides = zip(self.sides, self._units, strict=True)
        ran = (units[hit] for side, units in sides for hit in side.probes.hits if hit in units)
        return Parting(aspects, frozenset(ran))

    def _advanced(
        self, side: Side, position: Position, move: Move | None
    ) -> tuple[Position, list[Event]] | None:
        try:
            return side.advance(position, move)
        except UnoError as error:
            self.spent += cost_of(error)
            return None

    def _twin(self, position: Position, move: Move) -> Move:
        seat, action = move
        old, text = self.old, self.old.own(action.text)
        for other in old.offered(position, seat):
            if other.text == text:
                return seat, other
        return seat, next(each for each in old.unlisted(position.state, seat) if each.text == text)

    def _put_in_step(self, node: Node) -> bool:
        """Copies into the old state all that the two have by the same name."""
        ours, theirs = node.positions
        state, new, old = theirs.state.copy(), self.side.layout, self.old.layout
        for source, target in self._twins:
            variable = old.program.variables[target]
            owners = {"table": 1, "seat": state[SEAT_COUNT], "card": len(old.program.pieces)}
            for owner in range(owners[variable.per]) if old.slots[target] is not None else ():
                value = self._in_old_terms(variable.type, new.read(ours.state, source, owner))
                if value is not None:
                    old.write(state, target, owner, value)
        node.positions = [ours, theirs._replace(state=state)]
        return not self._facts[0].differences(self._facts[1], *node.positions)

    def _in_old_terms(self, type: Type, value: Any) -> Any:
        if type.name in ("number", "truth", "seat", "card") or value == NONE:
            return value
        if type.is_list:
            return None
        ours, theirs = (
            [face.name for face in program.faces] if type.name == "face" else program.names_of(type)
            for program in (self.side.rules.program, self.old.rules.program)
        )
        name = self.old.own(ours[value])
        return theirs.index(name) if name in theirs else None


def _by_text(listing: _Listing, named: Callable[[str], str]) -> dict[tuple[int, str], Move]:
    seat, moves, others = listing
    return {(at, named(a.text)): (at, a) for at, a in (*((seat, a) for a in moves), *others)}
