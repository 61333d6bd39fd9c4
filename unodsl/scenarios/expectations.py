"""Compares a game with an `expect` step."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from unodsl.compiler.shapes import Fields, read_number, read_scalar, read_truth
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.reading import squeezed
from unodsl.engine.referee import Referee
from unodsl.engine.values import decode, spell
from unodsl.names import identifier, seat_name
from unodsl.program.model import SEAT, TRUTH, Type
from unodsl.scenarios.staging import read_card, read_place, scalars
from unodsl.scenarios.variables import read_seat
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar

# What is compared, the value expected and the value found, each as a person would write it.
Comparison = tuple[str, str, str]


def listed(items: Iterable[object]) -> str:
    return f"[{', '.join(sorted(map(str, items)))}]"


def _spelt(type: Type, value: Any) -> str:
    if type.is_list:
        return f"[{', '.join(spell(type.item, item) for item in value)}]"
    return spell(type, value)


def _written(type: Type, node: Node) -> str:
    if type.is_list:
        items = node.items if isinstance(node, Items) else (node,)
        return f"[{', '.join(_written(type.item, item) for item in items)}]"
    return spell(type, read_truth(node)) if type == TRUTH else read_scalar(node).text


class Expectations:
    def __init__(self, game: Game, events: Sequence[Event]) -> None:
        self.game, self.events, self.program = game, events, game.rules.program
        self.layout, self.state = Referee(game).layout, Referee(game).state

    def compare(self, expect: Fields) -> Iterator[Comparison]:
        for key, node in expect.nodes.items():
            if isinstance(node, Pairs):
                for name, value in node.pairs:
                    for what, expected, found in self._by_name(key, name, value):
                        yield f"{key} {name.text}{what}", expected, found
            else:
                yield key, *self._single(key, node)

    def value(self, variable: int, seat: int | None = None) -> Any:
        type = self.program.variables[variable].type
        raw: Any = self.layout.read(self.state, variable, seat or 0)
        raw = self.layout.order(self.state) if variable == self.program.kernel.order else raw
        if type.name == "card":
            face = self.layout.face
            raw = (
                [face(self.state, card) for card in raw] if type.is_list else face(self.state, raw)
            )
        return decode(self.program, type, raw)

    def _seat(self, name: Scalar) -> int:
        return read_seat(name, self.game.players)

    def _cards(self, names: list[Scalar], found: Sequence[object]) -> tuple[str, str]:
        """A name that leaves out a label takes it from a card that no fuller name claims."""
        spellings = self.game.rules.compiled.spellings
        unclaimed, expected = list(found), []
        for cards in sorted((read_card(name, self.program, spellings) for name in names), key=len):
            card = next((card for card in cards if card in unclaimed), cards[0])
            if card in unclaimed:
                unclaimed.remove(card)
            expected.append(card)
        return listed(expected), listed(found)

    def _single(self, key: str, node: Node) -> tuple[str, str]:
        game, kernel, view = self.game, self.program.kernel, self.game.view(None)
        winner = self.value(kernel.round_winner)
        seats = {"out": view.out, "winners": game.winners, "losers": game.losers}
        if key in seats:
            return listed(seat_name(self._seat(s)) for s in scalars(node)), listed(
                map(seat_name, seats[key])
            )
        if key in ("owed", "draw_size"):
            return str(read_number(node)), str(getattr(view, key))
        if key == "blocked":
            return str(read_truth(node)).lower(), str(game.over and winner is None).lower()
        scalar = read_scalar(node)
        expected = identifier(scalar.text)
        if key == "top":
            wanted, found = self._cards([scalar], self.value(kernel.discard)[-1:])
            return wanted[1:-1], found[1:-1] or "none"
        if key in ("turn", "round_winner"):
            expected = expected if expected == "none" else seat_name(self._seat(scalar))
            if key == "round_winner":
                return expected, spell(SEAT, winner)
            asked = view.question.asked if view.question else () if game.over else (view.turn,)
            names = [*map(seat_name, asked), "none"][: max(len(asked), 1)]
            return expected, expected if expected in names else names[0]
        if key == "direction":
            return expected, "clockwise" if view.clockwise else "counterclockwise"
        return expected, view.color or "none"

    def _by_name(self, key: str, name: Scalar, node: Node) -> Iterator[Comparison]:
        players, kernel = self.game.players, self.program.kernel
        if key == "zones":
            held = self.value(*read_place(name, self.program, players, zone=True))
            yield "", *self._cards(scalars(node), held)
        elif key == "variables":
            variable, seat = read_place(name, self.program, players, zone=False)
            type = self.program.variables[variable].type
            found, expected = _spelt(type, self.value(variable, seat)), _written(type, node)
            yield "", found if squeezed(expected) == squeezed(found) else expected, found
        elif key == "hands":
            yield "", *self._cards(scalars(node), self.value(kernel.hand, self._seat(name)))
        elif key == "sizes":
            yield "", str(read_number(node)), str(len(self.value(kernel.hand, self._seat(name))))
        elif key == "scores":
            yield "", str(read_number(node)), str(self.game.scores[self._seat(name)])
        elif key in ("told", "not_told"):
            yield from self._told(self._seat(name), node, key == "told")
        elif isinstance(node, Pairs):
            view = self.game.view(self._seat(name))
            for place, cards in node.pairs:
                zone, owner = read_place(place, self.program, players, zone=True)
                pile = view.pile(self.program.variables[zone].name, owner)
                seen = pile.cards if key == "sees" else pile.backs
                yield f" {place.text}", *self._cards(scalars(cards), list(filter(None, seen)))

    def _told(self, seat: int, node: Node, wanted: bool) -> Iterator[Comparison]:
        lines = [e.text(seat) for e in self.events if e.seen_by(seat) and e.kind != "trace"]
        for text in scalars(node):
            expected = f'{"" if wanted else "no "}"{text.text}"'
            holds = any(text.text.lower() in line.lower() for line in lines) == wanted
            yield "", expected, expected if holds else " / ".join(lines) or "nothing"
