"""The studio's menus for one set of names at hand, made from the declared phrases."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from unodsl.authoring.catalog import Catalog, Symbol
from unodsl.authoring.surroundings import Surroundings
from unodsl.authoring.vocabulary import (
    DESCRIPTION,
    MEASURE,
    MESSAGE,
    Blank,
    Phrase,
    Vocabulary,
    spelt,
)
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.symbols import Routine
from unodsl.names import fold
from unodsl.program.model import CARD, COLOR, KIND, NUMBER, SEAT, TRUTH, Type
from unodsl.syntax.english import ARTICLES, NUMBERS
from unodsl.syntax.signature import is_word

Json = dict[str, Any]

_WITH_A_MENU = (
    SEAT,
    SEAT.list,
    CARD,
    CARD.list,
    COLOR,
    KIND,
    NUMBER,
    DESCRIPTION,
    MEASURE,
    MESSAGE,
)
# What differs between two readings of the same words.
_NUMBERING = re.compile(r"\b(?:id|site|prompt|chance|message|Foreign\(index)=\d+")


class Filled(NamedTuple):
    """A phrase, by its routine's name, with the words in each of its blanks."""

    phrase: str
    words: list[str]


class Menus:
    def __init__(self, catalog: Catalog, names: dict[str, Type]) -> None:
        self.catalog, self.deck = catalog, catalog.symbols.deck
        self.surroundings = Surroundings(catalog, names, is_effect=True)
        self.vocabulary = Vocabulary(self.surroundings)
        self._options: dict[Type, list[str]] = {}
        self._asking = Vocabulary(Surroundings(catalog, names, is_effect=False))

    @cached_property
    def phrases(self) -> dict[str, Phrase]:
        """The conditions and steps whose blanks all have a menu."""
        conditions = (each for each in self._asking.phrases if each.gives == TRUTH)
        # The other built-in steps are parts for building verbs from.
        steps = (
            each
            for each in self.vocabulary.phrases
            if each.gives == STEP and (not each.routine.lower or _is_usual(each))
        )
        return {
            each.routine.name: each
            for each in (*conditions, *steps)
            if not each.is_call and all(self._has_menu(blank.type) for blank in each.blanks)
        }

    def _has_menu(self, type: Type) -> bool:
        is_known = type in _WITH_A_MENU or type.name in self.catalog.symbols.words
        return is_known and (type in (NUMBER, MESSAGE) or bool(self.options(type)))

    def as_json(self) -> Json:
        types = {blank.type for each in self.phrases.values() for blank in each.blanks}
        types = (types | {DESCRIPTION, SEAT, SEAT.list}) - {NUMBER, MESSAGE}
        return {
            "phrases": [self._described(each) for each in self.phrases.values()],
            "options": {_key(type): self.options(type) for type in sorted(types, key=_key)},
        }

    def _described(self, phrase: Phrase) -> Json:
        routine = phrase.routine
        is_added = not routine.lower and (
            not routine.definition or routine.definition.layer.rank != 1
        )
        return {
            "name": routine.name,
            "is_step": phrase.gives == STEP,
            "group": "added" if is_added else "usual" if _is_usual(phrase) else "other",
            "about": self.catalog.of_routine(routine).about,
            "pieces": [
                {"type": self._menu_of(phrase, piece)}
                if isinstance(piece, Blank)
                else piece[0].replace("_", " ")
                for piece in phrase.forms[0]
            ],
        }

    def _menu_of(self, phrase: Phrase, blank: Blank) -> str:
        """Several seats can take any step, and be the subject of any condition."""
        takes_several = phrase.gives == STEP or phrase.forms[0][0] == blank
        return _key(SEAT.list if blank.type == SEAT and takes_several else blank.type)

    def options(self, type: Type) -> list[str]:
        if type not in self._options:
            self._options[type] = list(dict.fromkeys(self._offered(type)))
        return self._options[type]

    def _offered(self, type: Type) -> Iterator[str]:
        if type == DESCRIPTION:
            yield from self._descriptions()
        elif type in (SEAT, CARD, SEAT.list, CARD.list):
            yield from self.options(type.item) if type.is_list else ()
            yield from self._named(type)
        else:
            found = self.vocabulary.options(type)
            yield from (each.text for each in found if each.type == type and "." not in each.text)

    def _named(self, type: Type) -> Iterator[str]:
        """Seats and cards in the words that people use: `the next player` for `next`."""
        routines = {phrase.routine.name: phrase for phrase in self.vocabulary.phrases}
        for text, found, symbol in self.vocabulary.values:
            phrase = routines.get(symbol.name) if symbol.sort == "function" else None
            if found == type and not self._is_redundant(symbol, phrase):
                ways = _natural(phrase) if phrase else [f"the {text.replace('_', ' ')}", text]
                is_plain = "." not in text or symbol.sort == "zone"
                ways = [f"their {symbol.name}"] if "." in text else ways
                yield from [w for w in ways if is_plain and self.surroundings.type_of(w, type)][:1]
        for phrase in routines.values() if type in (SEAT, CARD.list) else ():
            blanks = [blank.type for blank in phrase.blanks]
            if phrase.gives == type and blanks == [MEASURE]:
                yield from (spelt(phrase.forms[0], [each]) for each in self.options(MEASURE)[:2])
            elif phrase.gives == type and blanks == [DESCRIPTION]:
                yield from (f"all their {color} cards" for color in self.deck.colors)

    def _is_redundant(self, symbol: Symbol, phrase: Phrase | None) -> bool:
        """Whether it is the base's bookkeeping, or just another name for what is at hand."""
        if symbol.sort == "variable":
            entry = self.catalog.scope.find(symbol.name, ("variables",))
            return bool(entry and entry.layer.rank == 1 and entry.fields.text("lasts") != "match")
        if not phrase:
            return symbol.sort == "function"
        entry = phrase.routine.definition
        if entry is None:
            return phrase.gives.is_list
        return entry.fields.text("value") in phrase.routine.parameters

    def _descriptions(self) -> Iterator[str]:
        kinds = {face.kind: self._kind_words(face.kind, face.title) for face in self.deck.faces}
        yield from map(_with_article, kinds.values())
        yield from (_with_article(f"{color} card") for color in self.deck.colors)
        for text, _, symbol in self.vocabulary.descriptions():
            if symbol.sort == "function" and text.split()[0] in ("a", "an"):
                yield text
            elif symbol.sort not in ("card", "color") and " " not in text and text not in kinds:
                yield _with_article(f"{text} card")
        for face in self.deck.faces:
            yield from [_with_article(f"{face.color} {kinds[face.kind]}")] if face.color else ()

    def _kind_words(self, kind: str, title: str) -> str:
        is_code = title and all(map(is_word, fold(title).split()))
        return (
            title if is_code and self.deck.kind_called(title) == self.deck.kind_ids[kind] else kind
        )

    def option_like(self, text: str, type: Type) -> str | None:
        """The option that says the same, however it is spelt."""
        if type == DESCRIPTION:
            wanted = self._bare(text)
            return next((each for each in self.options(type) if self._bare(each) == wanted), None)
        wanted_code = self._code(text, type)
        return next((e for e in self.options(type) if self._code(e, type) == wanted_code), None)

    def _bare(self, description: str) -> object:
        words = [word for word in fold(description).split() if word not in (*ARTICLES, "card")]
        colors = [word for word in words[:1] if word in self.deck.colors]
        rest = " ".join(words[len(colors) :])
        return colors, rest if (kind := self.deck.kind_called(rest)) is None else kind

    def _code(self, text: str, type: Type) -> str | None:
        found = self.surroundings.reading(text, type)
        return _NUMBERING.sub("", repr(found[2])) if found else None

    def filled(self, text: str, gives: Type) -> Filled | None:
        """The menus that say just what this clause says, if any do."""
        found = self.surroundings.reading(text, gives)
        whole = (use for use in (found[1] if found else ()) if use.span.text == text)
        use = next((use for use in whole if isinstance(use.target, Routine)), None)
        phrase = (
            self.phrases.get(use.target.name) if use and isinstance(use.target, Routine) else None
        )
        if not use or not phrase or any(b.position not in use.arguments for b in phrase.blanks):
            return None
        written = [use.arguments[blank.position].span.text for blank in phrase.blanks]
        pairs = zip(written, phrase.blanks, strict=True)
        filled = Filled(phrase.routine.name, [self._as_option(*pair, phrase) for pair in pairs])
        # A sentence, unlike the phrase's own words, also looks whether its seat is there.
        ways = self.text_of(filled), spelt(phrase.forms[0], written)
        code = self._code(text, gives)
        return filled if any(self._code(way, gives) == code for way in ways) else None

    def _as_option(self, text: str, blank: Blank, phrase: Phrase) -> str:
        if blank.type == NUMBER:
            count = re.sub(r" (cards?|points?)$", "", fold(text))
            return str(NUMBERS.get(count, 1 if count in ("a", "an") else count))
        if blank.type == MESSAGE:
            return text.strip('"')
        type = SEAT.list if self._menu_of(phrase, blank) == _key(SEAT.list) else blank.type
        is_listed = text in self.options(type) or type == MEASURE
        return text if is_listed else self.option_like(text, type) or text

    def text_of(self, filled: Filled) -> str:
        """Blanks that are given no words get the first that fit."""
        phrase = self.phrases[filled.phrase]
        words = list(filled.words)
        for blank in phrase.blanks[len(words) :]:
            words.append(self._example(phrase, blank, words))
        pairs = zip(phrase.blanks, words, strict=False)
        quoted = [f'"{w.replace(chr(34), "”")}"' if b.type == MESSAGE else w for b, w in pairs]
        return spelt(phrase.forms[0], quoted)

    def _example(self, phrase: Phrase, blank: Blank, earlier: Sequence[str]) -> str:
        options = {NUMBER: ["1"], MESSAGE: ["Well done!"]}.get(blank.type)
        first, *others = options or self.options(blank.type)
        if blank.type != SEAT or phrase.forms[0][0] == blank:
            return first
        # A seat that gives to itself, or trades with itself, does nothing.
        return next((seat for seat in (*others[:1], first) if seat not in earlier), first)


def _is_usual(phrase: Phrase) -> bool:
    """The base gives other wordings to just those phrases that people reach for."""
    return bool(phrase.routine.also) or MESSAGE in (blank.type for blank in phrase.blanks)


def _key(type: Type) -> str:
    return type.name + "s" * type.is_list


def _with_article(words: str) -> str:
    return f"{'an' if re.match('[aeiou]|8|1[18]$', fold(words)) else 'a'} {words}"


def _natural(phrase: Phrase) -> list[str]:
    """Its wordings, the most natural first. `everyone` agrees with a verb in the singular."""
    name, *others = (
        spelt(form) for form in phrase.forms if not any(isinstance(p, Blank) for p in form)
    )
    longer = [each for each in others[:1] if each.split()[0] == name or "_" in name]
    ways = [
        *(each for each in others if each.startswith("everyone")),
        *longer,
        name.replace("_", " "),
    ]
    ways = [re.sub(r"\b(on|to|of) (left|right|round)$", r"\1 the \2", each) for each in ways]
    is_bare = re.compile(r"(?!(every\w*|an?|the|they)\b)").match
    return [*(f"the {each}" if is_bare(each) else each for each in ways), name]
