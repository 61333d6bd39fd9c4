"""Each name in a file, linked to what it stands for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from unodsl.authoring.catalog import Catalog, Symbol
from unodsl.authoring.draft import Draft
from unodsl.authoring.keys import Placed, code_kind, key_at, outside_tests, scalars_of, sorts_at
from unodsl.authoring.surroundings import entry_called, names_in
from unodsl.compiler.attachments import ROLES
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.scopes import ROUTINES, VALUES
from unodsl.compiler.statements import STATEMENTS
from unodsl.compiler.symbols import Routine, Use, Value
from unodsl.diagnostics import Report, RulesError, Source, Span
from unodsl.names import SLOT, fold
from unodsl.program.code import Local
from unodsl.syntax.english import ARTICLES, NUMBERS, stem
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import code_of
from unodsl.syntax.salvage import salvaged

_TOKEN = re.compile(r'(?P<string>"[^"\n]*")|(?P<comment>#.*)|(?<![\w)])\+\d+|(?<!\')\w+')
_KEYWORD_LIST = (
    "and do else false for if in is let none not or otherwise repeat stop then times true"
)
_KEYWORDS = {*_KEYWORD_LIST.split(), "where", "while"}
_COMPARED_CARD = re.compile(r"\b(card|top|it|kind|drawn) +(is|==|!=)( +not)?( +[a-z]+)? +\Z")
_LONGEST_NAME = 4


class Occurrence(NamedTuple):
    """A phrase whose words stand apart gives several, of which only one `is_first`."""

    span: Span
    symbol: Symbol
    is_first: bool = True

    @property
    def defines(self) -> bool:
        return self.symbol.span is not None and self.symbol.span == self.span


def occurrences(draft: Draft, source: Source | None = None) -> list[Occurrence]:
    """In the order of the text, for the draft itself or for a `source` that is in force in it.

    Keywords, keys, numbers, strings and comments in code are among them, each with that sort.
    """
    source = source or draft.source
    try:
        node = salvaged(source, Report())
    except RulesError:
        return []
    finder = _Finder(draft, source)
    found = {each.span.start: each for placed in scalars_of(node) for each in finder.find(placed)}
    return [found[start] for start in sorted(found)]


def occurrence_at(draft: Draft, offset: int) -> Occurrence | None:
    touching = [each for each in occurrences(draft) if each.span.start <= offset <= each.span.end]
    return touching[-1] if touching else None


class _Word(NamedTuple):
    text: str
    span: Span


class _Finder:
    def __init__(self, draft: Draft, source: Source) -> None:
        self.catalog, self.symbols = (catalog := Catalog(draft)), catalog.symbols
        if source != draft.source:
            catalog.scope = self.symbols.scopes.of(source)
        uses = (use for use in draft.insight.uses if use.span.source == source)
        self.uses = sorted(uses, key=lambda use: use.span.start)
        self.starts = [use.span.start for use in self.uses]
        self.bindings: dict[Value, Span] = {}
        self.faulty_lines = {d.line for d in draft.diagnostics if d.span.source == source}
        self.named = cache(catalog.find)

    @cached_property
    def owners(self) -> dict[Value, Routine]:
        routines = self.symbols.routines.values()
        return {value: routine for routine in routines for value in routine.parameters.values()}

    @cached_property
    def members(self) -> dict[str, Symbol]:
        listed = (each for sort in ("word", "color") for each in self.catalog.all(sort))
        return {each.name: each for each in reversed(list(listed))}

    def find(self, placed: Placed) -> Iterator[Occurrence]:
        path, scalar, is_key = placed
        if not is_key and code_kind(path):
            section, name, _ = map(fold, outside_tests(path))
            yield from self._in_code(scalar, section, name)
        elif symbol := self._key(placed) if is_key else self._value(placed):
            yield Occurrence(scalar.span, symbol)

    def _key(self, placed: Placed) -> Symbol | None:
        path, text = placed.path, placed.scalar.text
        if key := key_at((*path, text)):
            return Symbol("key", text, about=key.help)
        if len(path) == 1 and (section := fold(path[0])) in SECTIONS:
            entry = entry_called(self.catalog, section, text)
            return self.catalog.of_entry(entry) if entry else self.named(section[:-1], text)
        return next(filter(None, (self.named(s, text) for s in sorts_at(path, as_key=True))), None)

    def _value(self, placed: Placed) -> Symbol | None:
        path, text = outside_tests(placed.path), placed.scalar.text
        sorts = sorts_at(placed.path)
        if sorts and path[0] == "rules" and (role := fold(path[-1])) in ROLES:
            routine = self.catalog.step(role, text)
            return self.catalog.of_routine(routine) if routine else None
        if path == ("steps",):
            sorts, text = ["face"], re.sub(r"^\S+ +(cannot +)?\S+", "", text)
        elif path == ("colors",) or (len(path) == 2 and path[0] == "set"):
            sorts = ["color", "word"]
        return next(filter(None, (self.named(sort, text) for sort in sorts)), None)

    def _in_code(self, scalar: Scalar, section: str, name: str) -> Iterator[Occurrence]:
        words: list[_Word] = []
        for sort, word in _tokens(scalar):
            if sort:
                yield Occurrence(word.span, Symbol(sort, ""))
            else:
                words.append(word)
        edges = (bisect_left(self.starts, edge) for edge in (scalar.span.start, scalar.span.end))
        uses = sorted(self.uses[slice(*edges)], key=lambda use: use.span.end - use.span.start)
        at, seen = 0, set[int]()
        while at < len(words):
            length, symbol, use = self._meaning(words, at, uses, (section, name))
            span = words[at].span.to(words[at + length - 1].span)
            if symbol:
                is_telling = words[at].text not in ARTICLES
                yield Occurrence(span, symbol, not use or (is_telling and id(use) not in seen))
                seen.update([id(use)] * is_telling)
            at += length

    def _meaning(
        self, words: Sequence[_Word], at: int, uses: Sequence[Use], entry: tuple[str, str]
    ) -> tuple[int, Symbol | None, Use | None]:
        """How many words go together from here, with what they mean and the use that says so."""
        word, is_described = words[at], False
        for use in (use for use in uses if word.span.is_within(use.span)):
            target = use.target
            if isinstance(target, Value):
                if isinstance(target.expr, Local) and target.expr.name == word.text:
                    return 1, self._local(words, at, target), None
            elif not isinstance(target, Routine):
                if word.text in _words_of(target.written, *_also(target.fields.scalars("also"))):
                    return 1, self.catalog.of_entry(target), use
            elif held := [p for p, term in use.arguments.items() if word.span.is_within(term.span)]:
                parameter = target.signature.parameters[held[0]]
                is_described = parameter.type in ("description", "measure", "clause", "kind")
                break
            elif word.text in (own := _words_of(target.signature.text, *_also(target.also))) or (
                stem(word.text) in own
            ):
                return 1, self.catalog.of_routine(target), use
        return *self._by_spelling(words, at, entry, is_described=is_described), None

    def _local(self, words: Sequence[_Word], at: int, value: Value) -> Symbol:
        name = words[at].text
        if at and words[at - 1].text in ("let", "for", "each"):
            self.bindings.setdefault(value, words[at].span)
        owner = self.owners.get(value)
        about = f"Given by `{owner.name}`." if owner else ""
        span = self.bindings.get(value) or (owner.span if owner else None)
        return Symbol("local", name, span, about, f"{name}: {value.type}")

    def _by_spelling(
        self, words: Sequence[_Word], at: int, entry: tuple[str, str], *, is_described: bool
    ) -> tuple[int, Symbol | None]:
        """For cards and colours, which the checker turns into numbers, and for faulty lines."""
        text, span = words[at]
        before = fold(span.source.text[max(span.start - 40, 0) : span.start])
        if text in _KEYWORDS:
            about = next((v for k, v in STATEMENTS.items() if k.startswith(f"{text} ")), "")
            return 1, Symbol("keyword", text, about=about)
        if before.endswith(".") and (attribute := self.named("attribute", text)):
            return 1, attribute
        is_card = is_described or bool(_COMPARED_CARD.search(before))
        if (text.isdecimal() or text in NUMBERS) and not is_card:
            return 1, Symbol("number", text)
        for length in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            name = " ".join(word.text for word in words[at : at + length])
            if card := self.named("card", name) or self.named("card", stem(name)):
                return length, card
        if type := names_in(self.catalog, *entry).get(text):
            return 1, Symbol("local", text, detail=f"{text}: {type}")
        wordings = self.catalog.draft.links.wordings
        if is_described and (routines := wordings.adjectives.get((stem(text),))):
            return 1, self.catalog.of_routine(routines[0])
        found = self.catalog.scope.find(text, (*VALUES, *ROUTINES))
        member = self.members.get(text)
        if is_described and (entries := wordings.variables.get((text,))):
            return 1, self.catalog.of_entry(entries[0])
        # In a sound line, the checker has linked every variable and routine.
        if member and not (found and span.line in self.faulty_lines):
            return 1, member
        return 1, self.catalog.of_entry(found) if found else self.named("attribute", text)


def _tokens(scalar: Scalar) -> Iterator[tuple[str, _Word]]:
    """Strings and comments with their sort, and words with none. A string's slots are code."""
    code, offsets, source = code_of(scalar), scalar.offsets(), scalar.span.source

    def word(start: int, end: int) -> _Word:
        return _Word(fold(code[start:end]), Span(source, offsets[start], offsets[end - 1] + 1))

    for found in _TOKEN.finditer(code):
        at = found.start()
        for slot in SLOT.finditer(code, *found.span()) if found["string"] else ():
            yield "string", word(at, slot.start() + 1)
            yield from (("", word(*each.span())) for each in _TOKEN.finditer(code, *slot.span()))
            at = slot.end() - 1
        yield found.lastgroup or "", word(at, found.end())


def _also(wordings: Sequence[Scalar]) -> Iterator[str]:
    return (wording.text for wording in wordings)


def _words_of(*wordings: str) -> set[str]:
    text = re.sub(r"\([^()]*\)", " ", fold(" ".join(wordings)))
    words = {*re.findall(r"\w+", text), *re.findall(r"[^\W_]+", text)}
    return words | set(map(stem, words))
