"""The deck, and the names of its colours and its kinds of card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from unodsl import limits
from unodsl.compiler.definitions import Definitions, prevailing, too_many_cards
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.shapes import read_scalar
from unodsl.diagnostics import Report, Span, rules_error, suggest
from unodsl.names import fold, identifier
from unodsl.program.model import COLOR, KIND, NUMBER, TRUTH, Card, Kind, Type
from unodsl.syntax.english import NUMBERS
from unodsl.syntax.nodes import Node, Scalar
from unodsl.syntax.signature import is_word

_PAINT = re.compile("[a-z]+|#[0-9a-f]{6}")

CARD_ATTRIBUTES = {
    "color": (COLOR, "Its colour; none for most wilds."),
    "kind": (KIND, "Its name under `cards:`, such as `7` or `skip`."),
    "number": (NUMBER, "Its number; 0 if it has none."),
    "numbered": (TRUTH, "Whether it is a number card."),
    "wild": (TRUTH, "Whether it is any sort of wild."),
    "points": (NUMBER, "What it scores."),
    "label": (NUMBER, "The number after its name under `deck:`; else 0."),
}


@dataclass
class Deck:
    """`attributes` gives each attribute's type and its value by face, then for no card.

    `absent` has for each piece the sizes of table that play without it. `face_down` is the face of
    a card that lies so.
    """

    colors: list[str] = field(default_factory=list)
    symbols: dict[str, str] = field(default_factory=dict)
    paints: dict[str, str] = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)
    kind_ids: dict[str, int] = field(default_factory=dict)
    faces: list[Card] = field(default_factory=list)
    pieces: list[tuple[tuple[int, ...], Scalar | None]] = field(default_factory=list)
    absent: list[frozenset[int]] = field(default_factory=list)
    attributes: dict[str, tuple[Type, tuple[int, ...]]] = field(default_factory=dict)
    face_down: int | None = None

    def kind(self, text: str, span: Span) -> int:
        if (index := self.kind_called(text)) is None:
            hint = suggest(identifier(text), [kind.name for kind in self.kinds])
            raise rules_error("unknown-name", f"this deck has no card `{text}`", span, hint)
        return index

    def kind_called(self, text: str) -> int | None:
        """The kind by any of its names, spaced and numbered in any way: `draw 2`, `plus four`."""
        name = identifier(text)
        return self.kind_ids.get(name, self._squeezed_ids.get(_squeezed(name)))

    @cached_property
    def _squeezed_ids(self) -> dict[str, int]:
        return {_squeezed(name): index for name, index in self.kind_ids.items()}

    def color(self, text: str, span: Span) -> int:
        if identifier(text) not in self.colors:
            message = f"this deck has no colour `{text}`"
            raise rules_error("unknown-name", message, span, suggest(fold(text), self.colors))
        return self.colors.index(identifier(text))

    def holds(self, kind: int) -> bool:
        return kind in self.attributes["kind"][1]

    @property
    def many_faced(self) -> bool:
        return any(len(faces) > 1 for faces, _ in self.pieces)


def _squeezed(name: str) -> str:
    """Two numbers stay apart, so that `1 2` is no 12."""
    parts = ("+" if part == "plus" else str(NUMBERS.get(part, part)) for part in name.split("_"))
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(parts))


def name_cards(layers: Layers, merged: Definitions, report: Report) -> Deck:
    """The colours and kinds alone, which settings need before the cards can be counted."""
    deck = Deck()
    for layer in layers.all:
        if "colors" in layer.fields and not layer.is_variant:
            deck.colors = []
        listed: set[str] = set()
        for item in layer.fields.scalars("colors"):
            name = identifier(item.text)
            if not is_word(name) or name in listed or name in merged["cards"]:
                message = f"`{item.text}` cannot name a colour: each needs one word of its own"
                report.error("bad-name", message, item.span)
            elif len(listed) >= limits.CARDS:
                raise too_many_cards(item.span)
            elif name not in deck.colors:
                deck.colors.append(name)
            listed.add(name)
    deck.symbols = {c: given.text for c, given in _by_color(deck, layers, "symbols", report)}
    for color, given in _by_color(deck, layers, "paints", report):
        if _PAINT.fullmatch(paint := fold(given.text.strip())):
            deck.paints[color] = paint
        else:
            message = f"`{given.text}` is no paint"
            report.error("bad-value", message, given.span, "write a word, or `'#c01030'`")
    for name, card in merged["cards"].items():
        aliases = tuple(alias.text for alias in card.fields.scalars("aliases"))
        deck.kinds.append(Kind(name, card.about, aliases, card.span))
    # A dropped card keeps its name, so that inherited rules which mention it still load.
    deck.kinds += [
        Kind(name, "", (), layers.chain[0].fields.span) for name in sorted(merged.dropped["cards"])
    ]
    for index, kind in enumerate(deck.kinds):
        title = (
            merged["cards"][kind.name].fields.text("title") if kind.name in merged["cards"] else ""
        )
        for alias in filter(None, (*kind.aliases, title)):
            deck.kind_ids.setdefault(identifier(alias), index)
    deck.kind_ids |= {kind.name: index for index, kind in enumerate(deck.kinds)}
    return deck


def _by_color(
    deck: Deck, layers: Layers, section: str, report: Report
) -> Iterator[tuple[str, Scalar]]:
    given: dict[str, list[tuple[Layer, Node]]] = {}
    ever = {identifier(c.text) for layer in layers.all for c in layer.fields.scalars("colors")}
    for layer in layers.all:
        for key, node in layer.fields.pairs(section):
            with report.recovering():
                if identifier(key.text) not in ever:
                    deck.color(key.text, key.span)
                given.setdefault(identifier(key.text), []).append((layer, node))
    for color in filter(given.__contains__, deck.colors):
        what, settle = f"the {section[:-1]} of {color}", f"{section}: {{{color}: …}}"
        yield color, read_scalar(prevailing(given[color], what, settle, report))
