"""Builds the colours, the kinds of card, their faces and the physical cards."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from unodsl import limits
from unodsl.compiler.definitions import Definition, Definitions, prevailing, too_many_cards
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.shapes import read_number, read_scalar, read_truth
from unodsl.diagnostics import Report, Span, rules_error, suggest
from unodsl.names import fold, identifier
from unodsl.program.code import NONE
from unodsl.program.model import COLOR, KIND, NUMBER, TRUTH, Card, Kind, Type
from unodsl.syntax.english import NUMBERS
from unodsl.syntax.nodes import Node, Scalar
from unodsl.syntax.signature import is_word

# A face is its colour, its kind, its label (or 0), and the attributes printed after its name.
_Face = tuple[int, int, int, tuple[str, ...]]

CARD_ATTRIBUTES = {
    "color": (COLOR, "Its colour; none for a wild."),
    "kind": (KIND, "Its name under `cards:`, such as `7` or `skip`."),
    "number": (NUMBER, "Its number; 0 if it has none."),
    "numbered": (TRUTH, "Whether it is a number card."),
    "wild": (TRUTH, "Whether it is any sort of wild."),
    "points": (NUMBER, "What it scores."),
    "label": (NUMBER, "The number after its name under `deck:`; else 0."),
}


@dataclass
class Deck:
    """`attributes` gives each attribute's type and its value by face, then for no card."""

    colors: list[str] = field(default_factory=list)
    symbols: dict[str, str] = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)
    kind_ids: dict[str, int] = field(default_factory=dict)
    faces: list[Card] = field(default_factory=list)
    pieces: list[tuple[tuple[int, ...], Scalar | None]] = field(default_factory=list)
    attributes: dict[str, tuple[Type, tuple[int, ...]]] = field(default_factory=dict)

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
    _add_symbols(deck, layers, report)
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


def _add_symbols(deck: Deck, layers: Layers, report: Report) -> None:
    given: dict[str, list[tuple[Layer, Node]]] = {}
    ever = {identifier(c.text) for layer in layers.all for c in layer.fields.scalars("colors")}
    for layer in layers.all:
        for key, node in layer.fields.pairs("symbols"):
            with report.recovering():
                if identifier(key.text) not in ever:
                    deck.color(key.text, key.span)
                given.setdefault(identifier(key.text), []).append((layer, node))
    for color in filter(given.__contains__, deck.colors):
        node = prevailing(
            given[color], f"the symbol of {color}", f"symbols: {{{color}: …}}", report
        )
        deck.symbols[color] = read_scalar(node).text


def count_cards(
    deck: Deck, layers: Layers, merged: Definitions, decks: int, report: Report
) -> None:
    """Adds the faces, pieces and attributes. The main deck is there `decks` times."""
    defaults: dict[str, tuple[Type, int]] = {}
    for name, attribute in merged["attributes"].items():
        with report.recovering():
            defaults[name] = _attribute_default(attribute)
    pieces: list[tuple[tuple[_Face, ...], Scalar | None]] = []

    def add(faces: tuple[_Face, ...], copies: int, span: Span) -> None:
        pile = merged["cards"][deck.kinds[faces[0][1]].name].fields.scalar("pile")
        pieces.extend([(faces, pile)] * copies * (1 if pile else decks))
        if len(pieces) > limits.CARDS:
            raise too_many_cards(span)

    for kind, card in enumerate(merged["cards"].values()):
        ways = [key for key in ("per_color", "wilds", "copies") if card.fields.number(key)]
        if len(ways) > 1:
            message = f"a card cannot have both `{ways[0]}` and `{ways[1]}`"
            report.error("bad-value", message, card.fields.nodes[ways[1]].span)
        for color in range(len(deck.colors) if "per_color" in ways else 0):
            add(((color, kind, 0, ()),), card.fields.number("per_color"), card.span)
        colorless = card.fields.number("wilds") + card.fields.number("copies")
        add(((NONE, kind, 0, ()),), colorless, card.span)
    for entry in (entry for layer in layers.all for entry in layer.fields.scalars("deck")):
        faces: tuple[_Face, ...] = ()
        with report.recovering():
            faces = tuple(_face(deck, text, entry.span, defaults) for text in entry.text.split("/"))
        if faces and all(face[1] < len(merged["cards"]) for face in faces):
            add(faces, 1, entry.span)

    pieces.sort(key=lambda piece: [_order(face) for face in piece[0]])
    distinct = sorted({face for faces, _ in pieces for face in faces}, key=_order)
    if len(distinct) > limits.CARDS:
        raise too_many_cards(layers.chain[-1].fields.span)
    ids = {face: index for index, face in enumerate(distinct)}
    deck.pieces = [(tuple(ids[face] for face in faces), pile) for faces, pile in pieces]
    deck.faces = [_card(deck, face, merged) for face in distinct]
    _add_attributes(deck, distinct, merged, defaults, report)


def _order(face: _Face) -> tuple[bool, _Face]:
    return face[0] == NONE, face


def _attribute_default(attribute: Definition) -> tuple[Type, int]:
    if attribute.name in CARD_ATTRIBUTES:
        raise rules_error(
            "defined-twice", f"every card has `{attribute.name}` already", attribute.span
        )
    node = attribute.fields.scalar("default")
    if node is None:
        raise rules_error("missing-key", "an attribute needs a `default`", attribute.span)
    if re.search(r"\d", node.text):
        return NUMBER, read_number(node)
    return TRUTH, int(read_truth(node))


def _face(deck: Deck, text: str, span: Span, defaults: dict[str, tuple[Type, int]]) -> _Face:
    words = fold(text).split()
    color = deck.colors.index(words.pop(0)) if words and words[0] in deck.colors else NONE
    marks: list[str] = []
    label = 0
    while len(words) > 1 and identifier(" ".join(words)) not in deck.kind_ids:
        if re.fullmatch("[0-9]{1,9}", words[-1]) and not label:
            label = int(words.pop())
        elif words[-1] in defaults and defaults[words[-1]][0] == TRUTH:
            marks.append(words.pop())
        else:
            break
    return color, deck.kind(" ".join(words), span), label, tuple(sorted(set(marks)))


def _card(deck: Deck, face: _Face, merged: Definitions) -> Card:
    color, kind, label, marks = face
    name = deck.kinds[kind].name
    fields = merged["cards"][name].fields
    number = int(name) if name.isdecimal() else None
    hue = None if color == NONE else deck.colors[color]
    return Card(
        name=" ".join(filter(None, (hue, name, str(label or ""), *marks))),
        kind=name,
        color=hue,
        number=number,
        wild="wilds" in fields and hue is None,
        points=fields.number("points", number or 0),
        title=fields.prose("title"),
        icon=fields.prose("icon"),
    )


def _add_attributes(
    deck: Deck,
    faces: list[_Face],
    merged: Definitions,
    defaults: dict[str, tuple[Type, int]],
    report: Report,
) -> None:
    columns: dict[str, list[int]] = {
        "color": [face[0] for face in faces],
        "kind": [face[1] for face in faces],
        "label": [face[2] for face in faces],
        "number": [card.number or 0 for card in deck.faces],
        "numbered": [int(card.number is not None) for card in deck.faces],
        "wild": [int(card.wild) for card in deck.faces],
        "points": [card.points for card in deck.faces],
    }
    for name, (type, _) in CARD_ATTRIBUTES.items():
        deck.attributes[name] = type, (*columns[name], type.blank)
    given: dict[tuple[int, str], int] = {}
    for kind, card in enumerate(merged["cards"].values()):
        for key, node in card.fields.pairs("attributes"):
            with report.recovering():
                if (name := identifier(key.text)) not in defaults:
                    hint = suggest(name, defaults) or "declare it under `attributes:`"
                    raise rules_error(
                        "unknown-name", f"there is no attribute `{name}`", key.span, hint
                    )
                read = read_number if defaults[name][0] == NUMBER else read_truth
                given[kind, name] = int(read(node))
    for name, (type, default) in defaults.items():
        column = [1 if name in face[3] else given.get((face[1], name), default) for face in faces]
        deck.attributes[name] = type, (*column, type.blank)
