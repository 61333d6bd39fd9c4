"""Rules as a page needs them, in its language: the cards, the choices and the rulebook."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from unodsl.compiler.library import Library, Sort
from unodsl.diagnostics import Report, UnoError
from unodsl.engine.game import Rules
from unodsl.i18n import Language
from unodsl.names import identifier
from unodsl.program.model import Card, Program, Setting
from unodsl.room.words import Words
from unodsl.rulebook.compose import compose
from unodsl.rulebook.headings import Headings
from unodsl.rulebook.paints import ink_on, paints
from unodsl.rulebook.printed import for_print
from unodsl.rulebook.settings import kind_title
from unodsl.rulebook.written import Written

Json = dict[str, Any]

_MOST_FACES_OF_A_CARD = 2


def deck(program: Program, code: str) -> Json:
    """All that it takes to draw the cards, which a state only names."""
    language = Language(code, program, titles=True)
    words, shaped = Words(language, program, (), False), Words(language, program, (), True)
    dice = {f for p in program.pieces if len(p.faces) > _MOST_FACES_OF_A_CARD for f in p.faces}
    moves = (rule for rule in program.actions if rule.kind == "move" and not rule.takes)
    calls = (rule for rule in program.actions if rule.kind == "call" and not rule.takes)
    palettes = _palettes(program)
    return {
        "colors": [
            {"name": color, "label": str(language.color(color)), "shape": shaped.shapes[color]}
            | {"paint": paint.hex, "ink": ink_on(paint)}
            for color, paint in paints(program).items()
        ],
        "cards": {
            card.name: _card(card, words) | {"die": face in dice, "palette": palettes.get(face, ())}
            for face, card in enumerate(program.faces)
        },
        "color_word": language.text("Colour"),
        "shapes": program.kernel.show_symbols,
        "draw": next((rule.word for rule in moves), None),
        "call": next((words.own_text(rule.word) for rule in calls), None),
        "judges": any(rule.kind == "judged" for rule in program.actions),
    }


def _palettes(program: Program) -> dict[int, list[str]]:
    """A wild is painted in the colours of its own side of the deck."""
    sides: list[set[int]] = [set() for _ in range(_MOST_FACES_OF_A_CARD)]
    for piece in program.pieces:
        for side, face in enumerate(piece.faces):
            sides[side if len(piece.faces) == len(sides) else 0].add(face)
    found: dict[int, list[str]] = {}
    for faces in reversed(sides):
        met = {program.faces[face].color for face in faces}
        colors = [color for color in program.colors if color in met]
        found |= {face: colors for face in faces if program.faces[face].wild}
    return found


def _card(card: Card, words: Words) -> Json:
    title = kind_title(card, words.language)
    mark = card.name.removeprefix(card.color or "").strip().removeprefix(card.kind).strip()
    return {
        "label": str(words.language.card(card)),
        "title": "" if card.kind.isdigit() else title,
        "icon": card.icon or (card.kind if card.kind.isdigit() else ""),
        "color": card.color,
        "wild": card.wild,
        "second": card.second_color,
        "mark": "" if card.second_color else words.own_text(mark),
        "about": words.about(card),
    }


def summary(rules: Rules, code: str) -> Json:
    """What a choice of rules has come to, with the settings that can be changed."""
    return chosen(rules.program, code) | {"sizes": rules.table_sizes}


def chosen(program: Program, code: str) -> Json:
    """The part of a summary that needs no code generated."""
    language = Language(code, program)
    written = Written(program, language)
    root = [part for part in program.parts if not part.is_variant][-1]
    return {
        "title": _title(root.name, program.name, language),
        "about": language.about(program.about),
        "own": _own_titles(program, language, written),
        "variants": [
            {"name": part.name, "title": _title(part.name, part.title, language)}
            | {"about": language.about(part.about)}
            for part in program.parts
            if part.is_variant and not part.is_switched
        ],
        "settings": [
            _setting(setting, program, language, written)
            for setting in program.settings
            if setting.name != program.kernel.names
        ],
    }


def _own_titles(program: Program, language: Language, written: Written) -> list[str]:
    """The rules and cards that the table's own rulesets bring. A variant goes by its own title."""
    headings, in_force = Headings(program, language), {rule.name for rule in program.rules}
    kinds = {card.kind: kind_title(card, language) for card in program.faces}
    rules, cards = (
        [
            entry
            for entry in written.sections[section].values()
            if not entry.layer.source.is_installed and not entry.layer.is_variant
        ]
        for section in ("rules", "cards")
    )
    return [
        *(headings.of_entry(rule) for rule in rules if rule.name in in_force),
        *(kinds[card.name] for card in cards if card.name in kinds),
    ]


def _setting(setting: Setting, program: Program, language: Language, written: Written) -> Json:
    declared = written.sections["settings"].get(setting.name)
    choices: dict[str, str] = {}
    if setting.type == "choice" and declared:
        named = (identifier(item.text) for item in declared.fields.scalars("choices"))
        choices = {word: language.about(word).replace("_", " ") for word in named}
    elif setting.type in ("kind", "kinds"):
        choices = {card.kind: kind_title(card, language) for card in program.faces}
    elif setting.type in ("color", "colors"):
        choices = {color: str(language.color(color)) for color in program.colors}
    return {
        "name": setting.name,
        "type": setting.type,
        "value": setting.value,
        "about": language.about(setting.about),
        "origin": setting.origin,
        "choices": list(choices.items()),
    }


def menu(library: Library, code: str) -> Json:
    """The rulesets and variants on offer."""
    language = Language(code)
    return {sort: list(_files(library, sort, language)) for sort in ("rulesets", "variants")}


def _files(library: Library, sort: Sort, language: Language) -> Iterator[Json]:
    for name in library.names(sort):
        # A plugin's file that cannot be read is not on offer.
        with suppress(UnoError):
            source = library.find(sort, name)
            assert source is not None
            document = library.document(source, Report())
            # The base has no cards to play with.
            if sort == "variants" or document.text("extends") != "none" or not source.bundled:
                yield {
                    "name": name,
                    "title": _title(name, document.prose("name"), language),
                    "about": language.about(document.prose("about")),
                    "slot": document.text("slot"),
                }


def _title(name: str, title: str, language: Language) -> str:
    plain = name.replace("-", " ").capitalize()
    return language.about(title) if title and title != name else plain


def rulebook(program: Program, code: str) -> Json:
    language = Language(code, program)
    book = for_print(compose(program, language), language)
    names = {language.card(card): card.name for card in program.faces}
    return {
        "title": book.title,
        "lead": book.lead,
        "deck": deck(program, code),
        "sections": [
            {
                "title": section.title,
                "note": section.note,
                "minor": section.minor,
                "entries": [
                    {
                        "label": entry.label,
                        "text": entry.prose,
                        "facts": entry.facts,
                        "items": entry.items,
                        "cards": [names[picture.name] for picture in entry.pictures],
                    }
                    for entry in section.entries
                    if not entry.for_screens
                ],
            }
            for section in book.sections
        ],
    }
