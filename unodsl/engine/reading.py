"""Reads cards and actions as people type them: `r5`, `Red Draw Two`, `wild blue`, `catch 2`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from unodsl.diagnostics import printable
from unodsl.engine.actions import Action
from unodsl.names import fold
from unodsl.program.model import Card, Program

_GAPS = re.compile(r"[\s_-]+")
_SPARE_SHAPES = "▲★■●◆♥♣♠▼✚◐✖"
# Phones add this to a shape to draw it as an emoji.
_EMOJI_STYLE = "\ufe0f"


def color_shapes(program: Program) -> dict[str, str]:
    """The shape that marks each colour: the rules' own, or else a spare one."""
    given = {color: printable(shape) for color, shape in program.symbols}
    spare = cycle([shape for shape in _SPARE_SHAPES if shape not in given.values()] or "?")
    return {color: given.get(color) or next(spare) for color in program.colors}


def with_color_names(line: str, shapes: Mapping[str, str]) -> str:
    """The line with each colour's name in place of its shape: `▲5` and `▲ red 5` are red 5."""
    line = line.replace(_EMOJI_STYLE, "")
    for color, shape in shapes.items():
        shape = shape.replace(_EMOJI_STYLE, "")
        if shape and shape in line:
            line = re.sub(rf"(?<!\S){re.escape(shape)} (?={re.escape(color)}\b)", "", line)
            # A shape such as + or x would be found in the names of cards.
            if not (shape.isascii() or shape.isalnum()):
                line = line.replace(shape, f" {color} ")
    return " ".join(line.split())


def squeezed(text: str) -> str:
    """The text without the case and spacing that people vary. A minus sign stays."""
    return _GAPS.sub("", re.sub(r"(?<!\w)-(?=\d)", "−", fold(text)))


class Spellings:
    """Each way to type each card. Full names come before short ones, which may be ambiguous."""

    def __init__(self, program: Program) -> None:
        self.shapes = color_shapes(program)
        aliases = {kind.name: kind.aliases for kind in program.kinds}
        self._tiers: list[dict[str, list[Card]]] = [{}, {}, {}, {}]
        for card in program.faces:
            color = card.color or ""
            suffix = card.name.removeprefix(color).strip().removeprefix(card.kind)
            kinds = [card.kind, *aliases[card.kind], *([card.title] if card.title else [])]
            self._add(0, [card.name], card)
            self._add(1, [color + kind + suffix for kind in kinds], card)
            self._add(1, [kind + suffix + of + color for kind in kinds for of in ("", "of")], card)
            shorts = [color[:length] for length in (1, 2, 3)]
            self._add(2, [short + kind + suffix for short in shorts for kind in kinds], card)
            self._add(3, [kind + suffix + short for short in shorts for kind in kinds], card)
            self._add(2, [hue + kind for hue in (color, color[:1], "") for kind in kinds], card)

    def _add(self, tier: int, spellings: Iterable[str], card: Card) -> None:
        for spelling in set(map(squeezed, spellings)):
            listed = self._tiers[tier].setdefault(spelling, [])
            listed += [] if card in listed else [card]

    def cards(self, text: str) -> list[Card]:
        """Every card that the text may mean."""
        key = squeezed(text)
        return next((tier[key] for tier in self._tiers if key in tier), [])

    def matches(self, text: str, actions: Sequence[Action]) -> list[Action]:
        """Every one of `actions` that the text may mean, by the closest reading that finds any."""
        key = squeezed(text)
        if exact := [action for action in actions if squeezed(action.text) == key]:
            return exact
        worded = [a for a in actions if key.startswith(squeezed(a.word))]
        if found := [a for a in worded if self._names(key.removeprefix(squeezed(a.word)), a)]:
            return found
        bare = [a for a in actions if a.kind == "answer" or a.card or a.unseen]
        bare = [action for action in bare if action.kind != "judged"]
        if found := [action for action in bare if self._names(key, action)]:
            return found
        plain = [a for a in actions if a.text == a.word and a.kind != "judged"]
        return [action for action in plain if key and squeezed(action.word).startswith(key)]

    def _names(self, key: str, action: Action) -> bool:
        if action.card:
            return action.card in self.cards(key)
        if action.seat is not None:
            return key in (f"p{action.seat + 1}", str(action.seat + 1))
        target = squeezed(action.text.removeprefix(action.word))
        return bool(key) and (
            key == target or (key.isalpha() and not action.unseen and target.startswith(key))
        )
