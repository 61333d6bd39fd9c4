"""Counts out the physical cards, with their faces and attributes."""

import re
from collections.abc import Iterator, Sequence

from unodsl import limits
from unodsl.compiler.deck import CARD_ATTRIBUTES, Deck
from unodsl.compiler.definitions import Definition, Definitions, card_names, too_many_cards
from unodsl.compiler.layers import Layers
from unodsl.compiler.settings import Settings
from unodsl.compiler.shapes import named, read_number, read_scalar, read_truth
from unodsl.diagnostics import Report, RulesError, Span, rules_error, suggest
from unodsl.names import fold, identifier
from unodsl.program.code import NONE
from unodsl.program.model import COLOR, NUMBER, TRUTH, Card, Type
from unodsl.syntax.nodes import Node, Scalar

# A face is its colour, its kind, its label (or 0), and the attributes printed after its name.
_Face = tuple[int, int, int, tuple[tuple[str, int], ...]]
_Defaults = dict[str, tuple[Type, int]]
# A count is a number for each of these sizes of table.
_SIZES = range(2, limits.SEATS + 1)
_ONE = [1] * len(_SIZES)
_RANGE = re.compile(r"\b[0-9]{1,9} *\.\. *[0-9]{1,9}\b")


def count_cards(
    deck: Deck, layers: Layers, merged: Definitions, settings: Settings, report: Report
) -> None:
    """Adds the faces, pieces and attributes. The main deck is there `decks` times."""
    defaults: _Defaults = {}
    for name, attribute in merged["attributes"].items():
        with report.recovering():
            defaults[name] = _attribute_default(deck, attribute)
    pieces: list[tuple[tuple[_Face, ...], Scalar | None, frozenset[int]]] = []
    decks = _setting_count(settings, "decks") or _ONE

    def add(faces: tuple[_Face, ...], copies: Sequence[int], span: Span) -> None:
        pile = merged["cards"][deck.kinds[faces[0][1]].name].fields.scalar("pile")
        counts = [n * times for n, times in zip(copies, _ONE if pile else decks, strict=True)]
        if len(pieces) + max(counts) > limits.CARDS:
            raise too_many_cards(span)
        everywhere = max(min(counts), 0)
        pieces.extend([(faces, pile, frozenset[int]())] * everywhere)
        for copy in range(everywhere, max(counts)):
            absent = (size for size, count in zip(_SIZES, counts, strict=True) if count <= copy)
            pieces.append((faces, pile, frozenset(absent)))

    for kind, card in enumerate(merged["cards"].values()):
        ways = _ways(card, settings, report)
        for way, copies in ways.items():
            for color in range(len(deck.colors)) if way == "per_color" else (NONE,):
                add(((color, kind, 0, ()),), copies, card.span)
    for entry in (entry for layer in layers.all for entry in layer.fields.scalars("deck")):
        listed: list[tuple[_Face, ...]] = []
        with report.recovering():
            listed = [
                tuple(_face(deck, side, entry.span, defaults) for side in text.split("/"))
                for text in _spelt_out(entry)
            ]
        for faces in listed:
            if all(face[1] < len(merged["cards"]) for face in faces):
                add(faces, _ONE, entry.span)

    pieces.sort(key=lambda piece: [_order(face) for face in piece[0]])
    face_down = _face_down(merged, [faces for faces, _, _ in pieces], report)
    distinct = sorted({*(face for piece in pieces for face in piece[0]), *face_down}, key=_order)
    if len(distinct) > limits.CARDS:
        raise too_many_cards(layers.chain[-1].fields.span)
    ids = {face: index for index, face in enumerate(distinct)}
    deck.pieces = [(tuple(ids[face] for face in faces), pile) for faces, pile, _ in pieces]
    deck.absent = [absent for _, _, absent in pieces]
    deck.face_down = ids[face_down[0]] if face_down else None
    columns = _own_attributes(deck, distinct, merged, defaults, report)
    colored = [columns[name] for name, (type, _) in defaults.items() if type == COLOR]
    for index, face in enumerate(distinct):
        second = next((deck.colors[c[index]] for c in colored if c[index] != NONE), None)
        deck.faces.append(_card(deck, face, merged, defaults, second))
    _add_fixed_attributes(deck, distinct)
    for name, (type, _) in defaults.items():
        deck.attributes[name] = type, (*columns[name], type.blank)


def _setting_count(settings: Settings, name: str) -> list[int] | None:
    setting = settings.values.get(name)
    return list(map(setting.number_at, _SIZES)) if setting and setting.type == "number" else None


def _ways(card: Definition, settings: Settings, report: Report) -> dict[str, list[int]]:
    """The keys that give the card copies, each with its count."""
    ways: dict[str, list[int]] = {}
    for key in ("per_color", "wilds", "copies"):
        if node := card.fields.scalar(key):
            try:
                copies = _setting_count(settings, identifier(node.text))
                copies = copies or [read_number(node, 0, limits.CARDS)] * len(_SIZES)
            except RulesError as error:
                report.add(*named(key, error).diagnostics)
                continue
            ways |= {key: copies} if max(copies) > 0 else {}
    if len(keys := list(ways)) > 1:
        message = f"a card cannot have both `{keys[0]}` and `{keys[1]}`"
        report.error("bad-value", message, card.fields.nodes[keys[1]].span)
    return ways


def _spelt_out(entry: Scalar) -> Iterator[str]:
    """`red 1..3` is three cards. On two sides of a card, the same range runs in step."""
    found = _RANGE.search(entry.text)
    numbers = card_names(found[0]) if found else [""]
    if not numbers:
        hint = "write the lower number first"
        raise rules_error("bad-value", "this range is empty", entry.span, hint)
    return (entry.text.replace(found[0], n) if found else entry.text for n in numbers)


def _face_down(merged: Definitions, pieces: list[tuple[_Face, ...]], report: Report) -> list[_Face]:
    """Of several cards that say `face_down`, the first serves."""
    cards = enumerate(merged["cards"].values())
    for kind, card in ((kind, card) for kind, card in cards if card.fields.truth("face_down")):
        if any(len(faces) > 1 for faces in pieces):
            message = f"`{card.layer.name}` lays cards face down, and these have several faces"
            report.error("conflict", message, card.span, f"leave `{card.layer.name}` out")
        elif any(faces[0][1] == kind for faces in pieces):
            report.error("bad-value", "a card that is `face_down` has no copies", card.span)
        return [(NONE, kind, 0, ())]
    return []


def _order(face: _Face) -> tuple[bool, _Face]:
    return face[0] == NONE, face


def _attribute_default(deck: Deck, attribute: Definition) -> tuple[Type, int]:
    if attribute.name in CARD_ATTRIBUTES:
        raise rules_error(
            "defined-twice", f"every card has `{attribute.name}` already", attribute.span
        )
    node, declared = attribute.fields.scalar("default"), attribute.fields.text("type")
    if node is None and not declared:
        attribute.fields.doubt("default", "type")
        raise rules_error("missing-key", "an attribute needs a `default`", attribute.span)
    type = Type(declared or ("number" if node and re.search(r"\d", node.text) else "truth"))
    return type, _value(deck, type, node) if node else type.blank


def _value(deck: Deck, type: Type, node: Node) -> int:
    if type == COLOR:
        text = read_scalar(node).text
        return NONE if identifier(text) == "none" else deck.color(text, node.span)
    return read_number(node) if type == NUMBER else int(read_truth(node))


def _face(deck: Deck, text: str, span: Span, defaults: _Defaults) -> _Face:
    words = fold(text).split()
    color = deck.colors.index(words.pop(0)) if words and words[0] in deck.colors else NONE
    marks: dict[str, int] = {}
    label = 0
    while len(words) > 1 and identifier(" ".join(words)) not in deck.kind_ids:
        valued = defaults[words[-2]][0] if len(words) > 2 and words[-2] in defaults else TRUTH
        if valued != TRUTH:
            value = _value(deck, valued, Scalar(words.pop(), span))
            marks[words.pop()] = value
        elif re.fullmatch("[0-9]{1,9}", words[-1]) and not label:
            label = int(words.pop())
        elif words[-1] in defaults and defaults[words[-1]][0] == TRUTH:
            marks[words.pop()] = 1
        else:
            break
    return color, deck.kind(" ".join(words), span), label, tuple(sorted(marks.items()))


def _card(
    deck: Deck, face: _Face, merged: Definitions, defaults: _Defaults, second_color: str | None
) -> Card:
    color, kind, label, marks = face
    name = deck.kinds[kind].name
    fields = merged["cards"][name].fields
    number = int(name) if name.isdecimal() else None
    hue = None if color == NONE else deck.colors[color]

    def printed(attribute: str, value: int) -> str:
        type = defaults[attribute][0]
        spelt = [*deck.colors, "none"][value] if type == COLOR else value
        return attribute if type == TRUTH else f"{attribute} {spelt}"

    return Card(
        name=" ".join(filter(None, (hue, name, str(label or ""), *(printed(*m) for m in marks)))),
        kind=name,
        color=hue,
        number=number,
        wild=fields.truth("wild") or ("wilds" in fields and hue is None),
        points=fields.number("points", number or 0),
        title=fields.prose("title"),
        icon=fields.prose("icon"),
        second_color=second_color,
    )


def _add_fixed_attributes(deck: Deck, faces: list[_Face]) -> None:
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


def _own_attributes(
    deck: Deck, faces: list[_Face], merged: Definitions, defaults: _Defaults, report: Report
) -> dict[str, list[int]]:
    given: dict[tuple[int, str], int] = {}
    for kind, card in enumerate(merged["cards"].values()):
        for key, node in card.fields.pairs("attributes"):
            with report.recovering():
                if (name := identifier(key.text)) not in defaults:
                    hint = suggest(name, defaults) or "declare it under `attributes:`"
                    raise rules_error(
                        "unknown-name", f"there is no attribute `{name}`", key.span, hint
                    )
                given[kind, name] = _value(deck, defaults[name][0], node)
    return {
        name: [dict(face[3]).get(name, given.get((face[1], name), default)) for face in faces]
        for name, (_, default) in defaults.items()
    }
