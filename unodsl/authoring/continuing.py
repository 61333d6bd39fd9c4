"""What may come next in half-typed code: the rest of a phrase, or a value of the type that fits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unodsl.authoring.catalog import Symbol
from unodsl.authoring.clauses import Clause, last_clause
from unodsl.authoring.vocabulary import (
    ANY,
    DESCRIPTION,
    LIST,
    MEASURE,
    MESSAGE,
    ZONE,
    Blank,
    Phrase,
    Piece,
    Vocabulary,
    fits,
    spelt,
)
from unodsl.compiler.sentences.reader import STEP
from unodsl.names import fold
from unodsl.program.model import CARD, NUMBER, SEAT, TEXT, TRUTH, Type
from unodsl.syntax.english import ARTICLES, stem

_MOST_WORDS = 12
_BEGUN = re.compile(r"(?:(?<=\s)\+)?\w*\Z")
_OWNER = re.compile(
    r"((?:\w+(?:\((?:[^()]|\([^()]*\))*\))?\.)*\w+(?:\((?:[^()]|\([^()]*\))*\))?)\.\Z"
)
_STATEMENTS = ("if", "else", "for", "let", "repeat", "while")


class Suggestion(NamedTuple):
    """`blanks` are the stretches of `text` that are only examples, to be typed over."""

    text: str
    symbol: Symbol
    blanks: tuple[tuple[int, int], ...] = ()


def continuations(code: str, wanted: Type, vocabulary: Vocabulary) -> tuple[str, list[Suggestion]]:
    """The word that is begun at the end of the code, and what may take its place."""
    begun = _BEGUN.search(code[-80:])
    assert begun is not None
    before = code[: len(code) - len(begun[0])]
    owner = _OWNER.search(before[-200:])
    clause = last_clause(
        before[: len(before) - len(owner[0])] if owner else before, wanted, vocabulary
    )
    if clause is None:
        return begun[0], []
    if owner:
        return begun[0], list(_members(fold(owner[1]), vocabulary))
    return begun[0], list(_Chart(clause, vocabulary).suggestions())


def _members(owner: str, vocabulary: Vocabulary) -> Iterator[Suggestion]:
    catalog, symbols = vocabulary.catalog, vocabulary.symbols
    type = vocabulary.surroundings.type_of(owner)
    if type and type.item == CARD:
        yield from (Suggestion(each.name, each) for each in catalog.all("attribute"))
    for section in ("zones", "variables"):
        for entry in filter(catalog.is_offered, catalog.draft.definitions[section].values()):
            record, dot, field = entry.written.partition(".")
            if dot and record == owner:
                yield Suggestion(field, catalog.of_entry(entry))
            elif (
                type
                and entry.name in symbols.variable_ids
                and entry.fields.text("per") == type.name
            ):
                yield Suggestion(entry.written, catalog.of_entry(entry))
    if type and type.item == SEAT:
        yield Suggestion("number", Symbol("attribute", "number", about="Its place, from 1."))


def _keywords(*words: str) -> Iterator[Suggestion]:
    return (Suggestion(word, Symbol("keyword", word)) for word in words)


class _Chart:
    """Matches the clause's words against the beginnings of phrases, and of phrases within them."""

    def __init__(self, clause: Clause, vocabulary: Vocabulary) -> None:
        self.clause, self.vocabulary, self.words = clause, vocabulary, clause.words
        self.type_of = vocabulary.surroundings.type_of
        self._begun: set[tuple[int, Type]] = set()
        # The words may be only the start of a phrase's first blank, which is less likely.
        self._openings: list[tuple[int, Type]] = []

    def suggestions(self) -> Iterator[Suggestion]:
        words, wanted, ends = self.clause
        if len(words) > _MOST_WORDS:
            return
        if words[:1] == ["for"]:
            yield from _keywords("in") if words[1:] else ()
            return
        if wanted == TRUTH:
            yield from self._compared()
            yield from (each for each in self._subjects(wanted) if each.symbol.sort == "local")
        yield from self._within(0, wanted)
        yield from self._subjects(wanted)
        while self._openings:
            yield from self._within(*self._openings.pop(0))
        if wanted != STEP and (type := self.type_of(" ".join(words))):
            yield from _keywords(*(("where",) if type.is_list else ()))
            yield from _keywords(*ends, *(("and", "or") if type == TRUTH else ()))
            yield from _keywords(*(("is",) if type != TRUTH and wanted == TRUTH else ()))

    def _subjects(self, wanted: Type) -> Iterator[Suggestion]:
        """What is not of the wanted type itself, but may begin something that is."""
        if self.words:
            return
        for text, type, symbol in self.vocabulary.values:
            may_act = type.item == SEAT or symbol.sort == "variable"
            has_parts = type in (SEAT, CARD) and symbol.sort == "local"
            if wanted == TRUTH or (may_act if wanted == STEP else has_parts):
                yield Suggestion(text, symbol)
        for phrase in self.vocabulary.phrases if wanted == TRUTH else ():
            if phrase.is_call and phrase.gives != STEP:
                yield self._rest(phrase, phrase.forms[0])
        yield from _keywords(*{STEP: _STATEMENTS, TRUTH: ("not", "true", "false")}.get(wanted, ()))

    def _compared(self) -> Iterator[Suggestion]:
        words = self.words
        for at in (at for at, word in enumerate(words) if at and word in ("is", "in")):
            if type := self.type_of(" ".join(words[:at]).removesuffix(" not")):
                start = at + 1 + (words[at + 1 : at + 2] == ["not"])
                if type == CARD and words[at] == "is":
                    yield from self._within(start, DESCRIPTION)
                yield from self._within(start, type.list if words[at] == "in" else type)

    def _within(self, start: int, wanted: Type) -> Iterator[Suggestion]:
        """What may follow if the words from `start` begin a term of that type."""
        if (start, wanted) in self._begun:
            return
        self._begun.add((start, wanted))
        rest, vocabulary = self.words[start:], self.vocabulary
        if wanted in (DESCRIPTION, MEASURE):
            colors = vocabulary.symbols.deck.colors
            if all(word in ARTICLES or word in colors for word in rest):
                options = vocabulary.options(wanted)
                has_color = any(word in colors for word in rest)
                kept = (each for each in options if not has_color or each.symbol.sort == "card")
                yield from (Suggestion(each.text, each.symbol) for each in kept)
            return
        if all(word in ARTICLES for word in rest) and wanted != STEP:
            yield from (Suggestion(each.text, each.symbol) for each in vocabulary.options(wanted))
        for phrase in vocabulary.phrases:
            if not fits(phrase.gives, wanted):
                continue
            if not rest:
                yield self._rest(phrase, phrase.forms[0])
            elif not phrase.is_call:
                yield from self._continued(phrase, start)

    def _continued(self, phrase: Phrase, start: int) -> Iterator[Suggestion]:
        """Of a phrase's wordings, only the first for each next word is offered."""
        offered: set[str] = set()
        for form in phrase.forms:
            for found in self._following(phrase, form, start, is_opening=True):
                if isinstance(found, Suggestion):
                    yield found
                elif not isinstance(found[0], Blank) and offered.isdisjoint(found[0]):
                    offered.update(found[0])
                    yield self._rest(phrase, found)

    def _following(
        self, phrase: Phrase, pieces: Sequence[Piece], at: int, *, is_opening: bool = False
    ) -> Iterator[Suggestion | list[Piece]]:
        """Values for the blank that the words end in, or the pieces that they have yet to reach."""
        if not pieces:
            return
        piece, words = pieces[0], self.words
        if isinstance(piece, Blank):
            types = [piece.type]
            types += [piece.type.list] if piece.type == SEAT and phrase.gives == STEP else []
            for type in types:
                if is_opening:
                    self._openings.append((at, type))
                else:
                    yield from self._within(at, type)
            for stop in range(at + 1, len(words) + 1) if pieces[1:] else ():
                if self._may_go_on(pieces[1], stop) and any(
                    self._holds(at, stop, t) for t in types
                ):
                    yield from self._following(phrase, pieces[1:], stop)
        elif at == len(words):
            yield list(pieces)
        elif stem(words[at]) in map(stem, piece):
            yield from self._following(phrase, pieces[1:], at + 1)
        elif piece[0] in ARTICLES:
            yield from self._following(phrase, pieces[1:], at)
        elif words[at] in ARTICLES and at + 1 < len(words):
            yield from self._following(phrase, pieces, at + 1)

    def _may_go_on(self, piece: Piece, at: int) -> bool:
        if at == len(self.words) or isinstance(piece, Blank):
            return True
        return stem(self.words[at]) in map(stem, piece)

    def _holds(self, start: int, stop: int, type: Type) -> bool:
        text = " ".join(self.words[start:stop])
        if type == DESCRIPTION:
            return text == "card" or bool(self.type_of(f"last(discard) is {text}", TRUTH))
        if type == MEASURE:
            return any(each.text == text for each in self.vocabulary.options(type))
        if type in (MESSAGE, TEXT):
            return text.startswith('"')
        if type in (ANY, LIST, ZONE):
            found = self.type_of(text)
            return found is not None and (found == NUMBER if type == ANY else found.is_list)
        return bool(self.type_of(text, type))

    def _rest(self, phrase: Phrase, pieces: Sequence[Piece]) -> Suggestion:
        examples = [self.vocabulary.example(each) for each in pieces if isinstance(each, Blank)]
        marked = spelt(pieces, [f"\0{each}\0" for each in examples], is_call=phrase.is_call)
        parts = marked.split("\0")
        edges = [len("".join(parts[:at])) for at in range(1, len(parts))]
        blanks = tuple(zip(edges[::2], edges[1::2], strict=True))
        return Suggestion(
            "".join(parts), self.vocabulary.catalog.of_routine(phrase.routine), blanks
        )
