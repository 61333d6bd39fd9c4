"""Finds what a row of words means, by trying each way to read each stretch of it.

A reading counts only if its types fit. Of those, the one that takes the fewest liberties with a
phrase wins, and a file's own phrase before all others. Two that are level are an error.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from unodsl.compiler.scopes import OWN, SHARED
from unodsl.compiler.sentences.rewording import negations, rewordings
from unodsl.compiler.sentences.wordings import LIBERTY, Slots, Wording, content
from unodsl.compiler.symbols import Routine, Value
from unodsl.compiler.terms import (
    COMPARISONS,
    OWNER,
    Applied,
    Quantifier,
    known,
    phrase,
    row_of,
    word,
    words_of,
)
from unodsl.diagnostics import RulesError, Span, rules_error
from unodsl.program.code import Const
from unodsl.program.model import CARD, KIND, NUMBER, SEAT, TRUTH, Type
from unodsl.syntax.english import DEFINITE, NUMBERS, POSSESSIVE, UNITS, stem
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker

# The type of a reading that is a step and no value.
STEP = Type("step")

_MOST_WORDS = 40
_NEARNESS = {OWN: -20 * LIBERTY, SHARED: -10 * LIBERTY}
# The types of built-ins' parameters that take words as they are, and those that take any value.
_AS_WRITTEN = ("description", "measure", "clause", "formula", "odds", "word")
# Words that get this far have been understood, so the error is theirs if no other reading works.
_WORTH_TELLING = {"ambiguous", "bad-rule", "bad-value", "missing-key"}
_ANY_VALUE = ("list", "zone", "quantity")
_ONE = ("a", "an", "another")
_MORE = ("more", "extra", "additional")
_QUANTIFIERS: dict[str, Quantifier] = {
    **dict.fromkeys(("any", "an", "some", "another"), "any"),
    "no": "no",
}
_NOT_MEANING = re.compile(r"\b(?:id|site|prompt|chance|message)=\d+")


class Reading(NamedTuple):
    """`shown` is the row with brackets round its parts, and `type` is known once it is checked."""

    term: Term
    cost: int
    shown: str
    type: Type = STEP
    spread: Quantifier | None = None


def read(checker: "Checker", term: Term, wanted: Type | None) -> Term | None:
    """The term with its meaning settled, or None. Raises `RulesError` if it has two meanings.

    Its type is the one that is wanted, unless it has no such reading.
    """
    row = row_of(term)
    rows = rewordings(row, checker.wordings.words, is_step=wanted == STEP)
    charts = [_Chart(checker, each) for each in rows] if len(row) <= _MOST_WORDS else []
    for type in (wanted,) if wanted in (None, STEP) else (wanted, None):
        for chart in charts:
            found = chart.whole(type)
            level = [reading for reading in found if reading.cost == found[0].cost]
            # `red cards in next.hand` is a test only where one is wanted.
            level = [reading for reading in level if reading.type != TRUTH] or level
            if len(level) > 1:
                raise _ambiguous(level, term.span)
            if level:
                return replace(level[0].term, span=term.span)
            if chart.doubts:
                raise chart.doubts[0]
    return None


def _ambiguous(readings: Sequence[Reading], span: Span) -> RulesError:
    def told(reading: Reading) -> str:
        term = reading.term
        step = f", as in `{term.routine.signature.text}`" if isinstance(term, Applied) else ""
        return f"`{reading.shown}`{step}"

    message = f"this can be read in two ways: {told(readings[0])}, or {told(readings[1])}"
    return rules_error("ambiguous", message, span, "add brackets, or use the phrase's own words")


class _Chart:
    def __init__(self, checker: "Checker", row: Sequence[Term]) -> None:
        self.checker, self.row, self.words = checker, row, words_of(row)
        self.wordings = checker.wordings
        self.doubts: list[RulesError] = []
        self._found: dict[tuple[int, int, Type | None], list[Reading]] = {}

    def whole(self, wanted: Type | None) -> list[Reading]:
        return self.readings(0, len(self.row), wanted)

    def readings(self, start: int, end: int, wanted: Type | None) -> list[Reading]:
        """The cheapest readings of that type, or of each type."""
        if start >= end:
            return []
        if (key := (start, end, wanted)) not in self._found:
            self._found[key] = []
            tried = self.steps(start, end) if wanted == STEP else self.values(start, end, wanted)
            ranked = sorted(tried, key=lambda reading: reading.cost)
            self._found[key] = list(self.checked(ranked, wanted, end - start < len(self.row)))
        return self._found[key]

    def checked(
        self, ranked: Sequence[Reading], wanted: Type | None, is_part: bool
    ) -> Iterator[Reading]:
        costs: dict[Type, int] = {}
        meanings: set[str] = set()
        for reading in ranked:
            if wanted in costs and reading.cost > costs[wanted]:
                return
            try:
                type, code = self.checker.trial(reading.term, wanted, is_part=is_part)
            except RulesError as error:
                codes = {found.code for found in error.diagnostics}
                if "limit" in codes:
                    raise
                self.doubts += [error] if codes & _WORTH_TELLING else []
                continue
            meaning = _NOT_MEANING.sub("", repr(code))
            if costs.setdefault(type, reading.cost) == reading.cost and meaning not in meanings:
                meanings.add(meaning)
                yield reading._replace(type=type)

    def span(self, start: int, end: int) -> Span:
        return self.row[start].span.to(self.row[end - 1].span)

    def text(self, start: int, end: int) -> str:
        return " ".join(self.span(start, end).text.split())

    def built(self, start: int, end: int, term: Term, cost: int, *parts: Reading) -> Reading:
        span = self.span(start, end)
        shown, at = "", span.start
        for part in sorted(parts, key=lambda part: part.term.span.start):
            inner = part.term.span
            if inner.start >= at and " " in part.shown:
                shown, at = f"{shown}{span.source.text[at : inner.start]}({part.shown})", inner.end
        shown = " ".join(f"{shown}{span.source.text[at : span.end]}".split())
        return Reading(replace(term, span=span), cost + sum(part.cost for part in parts), shown)

    def operator(self, start: int, end: int, name: str, cost: int, *parts: Reading) -> Reading:
        term = Term("operator", name, tuple(part.term for part in parts), self.span(start, end))
        return self.built(start, end, term, cost + 1, *parts)

    def steps(self, start: int, end: int) -> Iterator[Reading]:
        yield from self.phrases(start, end, verb=True)

    def values(self, start: int, end: int, wanted: Type | None) -> Iterator[Reading]:
        item = wanted and wanted.item
        yield from self.names(start, end, item)
        yield from self.phrases(start, end, verb=False)
        yield from self.members(start, end)
        if self.words[start] in DEFINITE or self.words[start] in ("all", "each"):
            yield from self.after_determiner(start, end, wanted)
        if item in (None, NUMBER):
            yield from self.numbers(start, end)
        if wanted in (None, TRUTH):
            yield from self.comparisons(start, end)
            yield from self.denials(start, end)
        if wanted is None or wanted.is_list:
            yield from self.lists(start, end, wanted)

    def names(self, start: int, end: int, item: Type | None) -> Iterator[Reading]:
        words, span = self.words[start:end], self.span(start, end)
        if end - start == 1:
            yield self.built(start, end, self.row[start], 0)
        for entry in self.wordings.variables.get(content(words), ()):
            if self.checker.scope.distance(entry) is not None and words != (entry.written,):
                yield self.built(start, end, word(entry.written, span), 1)
        if item == KIND and all(words):
            kind = self.checker.symbols.deck.kind_called(" ".join(words))
            if kind is not None:
                yield self.built(start, end, known(Value(Const(kind), KIND), span), LIBERTY)

    def after_determiner(self, start: int, end: int, wanted: Type | None) -> Iterator[Reading]:
        is_article = self.words[start] in DEFINITE
        skipped = 1 + (not is_article and self.words[start + 1 : start + 2] == ("of",))
        for inner in self.readings(start + skipped, end, wanted if is_article else None):
            if is_article or inner.type.is_list:
                shown = f"{self.text(start, start + skipped)} {inner.shown}"
                term = replace(inner.term, span=self.span(start, end))
                yield Reading(term, inner.cost + LIBERTY, shown)

    def numbers(self, start: int, end: int) -> Iterator[Reading]:
        words = self.words[start:end]
        if len(words) == 1 and words[0] in NUMBERS:
            yield self.number(start, end, NUMBERS[words[0]], LIBERTY)
        if stem(words[-1]) in UNITS or words[-1] in _MORE:
            for inner in self.counts(start, end - 1):
                term = replace(inner.term, span=self.span(start, end))
                yield Reading(term, inner.cost + LIBERTY, self.text(start, end))
        for signs in (("+", "-"), ("*", "/", "%")):
            places = [at for at in range(start + 1, end - 1) if self.words[at] in signs]
            for at in places[-1:]:
                sides = self.readings(start, at, NUMBER), self.readings(at + 1, end, NUMBER)
                for pair in product(*sides):
                    yield self.operator(start, end, self.words[at], 0, *pair)
            if places:
                return

    def number(self, start: int, end: int, value: int, cost: int) -> Reading:
        return self.built(start, end, Term("number", str(value), (), self.span(start, end)), cost)

    def counts(self, start: int, end: int) -> list[Reading]:
        """A number that a noun follows, where `a` is 1."""
        if end - start == 1 and self.words[start] in _ONE:
            return [self.number(start, end, 1, LIBERTY)]
        return self.readings(start, end, NUMBER)

    def lists(self, start: int, end: int, wanted: Type | None) -> Iterator[Reading]:
        if end - start > 2 and self.words[end - 2] == "where":
            test = Reading(self.row[end - 1], 0, "")
            for source in self.readings(start, end - 2, wanted):
                yield self.operator(start, end, "where", 0, source, test)
        parts = self.parted(start, end, ("and", ","))
        for seats in product(*(self.readings(*part, SEAT) for part in parts)) if parts else ():
            listed = Term("items", "", tuple(seat.term for seat in seats), self.span(start, end))
            yield self.built(start, end, listed, LIBERTY, *seats)

    def parted(self, start: int, end: int, links: Sequence[str]) -> list[tuple[int, int]]:
        cuts = [at for at in range(start, end) if self.words[at] in links]
        starts = [start, *(cut + 1 for cut in cuts)]
        return list(zip(starts, [*cuts, end], strict=True)) if cuts else []

    def comparisons(self, start: int, end: int) -> Iterator[Reading]:
        for at in range(start + 1, end - 1):
            sign = "is" if self.words[at] in ("are", "am") else self.words[at]
            if sign in (*COMPARISONS, "is", "in"):
                for left in self.readings(start, at, None):
                    yield from self.compared(start, end, left, sign, at + 1)

    def compared(
        self, start: int, end: int, left: Reading, sign: str, at: int
    ) -> Iterator[Reading]:
        # What a card is, a description says better.
        cost = 3 * LIBERTY if left.type == CARD else 0
        if sign == "in":
            for right in self.readings(at, end, None):
                yield self.operator(start, end, sign, cost, left, right)
            return
        for right in self.readings(at, end, left.type) or self.readings(at, end, None):
            yield self.operator(start, end, sign, cost, left, right)
        if sign == "is" and left.type == SEAT and end - at == 1 and self.words[at]:
            fact = Term("attribute", self.words[at], (left.term,), self.span(start, end))
            yield self.built(start, end, fact, LIBERTY, left)
        parts = self.parted(at, end, ("or", ",")) if sign in ("is", "==", "!=") else []
        if parts and left.type != CARD:
            for each in product(*(self.readings(*part, left.type)[:1] for part in parts)):
                listed = Term("items", "", tuple(one.term for one in each), self.span(at, end))
                choices = Reading(listed, sum(one.cost for one in each), self.text(at, end))
                yield self.operator(
                    start, end, "not in" if sign == "!=" else "in", 0, left, choices
                )

    def denials(self, start: int, end: int) -> Iterator[Reading]:
        for affirmed in negations(self.row[start:end]):
            chart = _Chart(self.checker, affirmed)
            for inner in chart.whole(TRUTH):
                denied = Term("operator", "not", (inner.term,), self.span(start, end))
                yield Reading(denied, inner.cost + 1, inner.shown)
            self.doubts += chart.doubts

    def members(self, start: int, end: int) -> Iterator[Reading]:
        """`X.hand`, `X's hand`, `hand of X`, `X hand`, `your hand`, and `hand` alone."""
        words = self.words
        for at in range(start + 1, end):
            if words[at] == "." and at == end - 2 and at - start == 1:
                owner = self.built(start, at, self.row[start], 0)
                dotted = Term("attribute", words[end - 1], (owner.term,), self.span(start, end))
                yield self.built(start, end, dotted, 0)
            if words[at] == POSSESSIVE or (words[at] == "." and at == end - 2):
                yield from self.owned(start, end, (start, at), words[at + 1 : end], words[at])
            elif words[at] == "of":
                yield from self.owned(start, end, (at + 1, end), words[start:at], "of")
            elif at == end - 1 and words[at - 1] not in (".", POSSESSIVE):
                yield from self.owned(start, end, (start, at), words[at:end], "")
        is_yours = words[start] in ("your", "my")
        whose = word("player" if is_yours else OWNER, self.row[start].span)
        for entry in self.wordings.variables.get(content(words[start + is_yours : end]), ()):
            if entry.fields.text("per") == "seat":
                own = Term("attribute", entry.written, (whose,), self.span(start, end))
                yield self.built(start, end, own, LIBERTY)

    def owned(
        self, start: int, end: int, owner: tuple[int, int], words: Sequence[str], link: str
    ) -> Iterator[Reading]:
        if not (words := content(words)) or not all(words):
            return
        span, name = self.span(start, end), "_".join(words)
        names = [entry.written for entry in self.wordings.variables.get(words, ())]
        names += [name] if name in self.checker.symbols.deck.attributes or name == "number" else []
        calls = [w for w in self.wordings.calls.get(name, ()) if len(w.pieces) == 2 and link]
        cost = 1 if link else 2 * LIBERTY
        for whose in self.readings(*owner, None) if names or calls or link == "." else ():
            for each in names:
                yield self.built(
                    start, end, Term("attribute", each, (whose.term,), span), cost, whose
                )
            for call in calls:
                if (
                    nearness := self.nearness(call.routine)
                ) is not None and not call.routine.is_verb:
                    asked = Applied("resolved", "", (), span, call.routine, {0: whose.term}, {})
                    yield self.built(start, end, asked, LIBERTY + nearness, whose)
            if link == "." and whose.type == CARD:
                said = [word(text, span) for text in ("is", *name.removeprefix("is_").split("_"))]
                for inner in _Chart(self.checker, [whose.term, *said]).whole(TRUTH):
                    yield self.built(start, end, inner.term, 2 * LIBERTY + inner.cost, whose)

    def nearness(self, routine: Routine) -> int | None:
        """What it costs to use a routine from this file; None if it is out of sight."""
        entry, scope = routine.definition, self.checker.scope
        if entry is None:
            return None if routine.offer and scope.guarded and scope.source.bundled else 1
        distance = scope.distance(entry)
        if distance is None:
            return None
        return 1 + (0 if entry.span.source.bundled or entry.yields else _NEARNESS.get(distance, 0))

    def phrases(self, start: int, end: int, *, verb: bool) -> Iterator[Reading]:
        first = self.row[start]
        if first.form == "call" and end - start == 1:
            yield from self.calls(start, first, verb)
        for wording in self.wordings.within(self.words[start:end], verb=verb):
            if (nearness := self.nearness(wording.routine)) is None:
                continue
            for slots, cost in wording.fits(self.words, start, end):
                self.checker.links.effort.try_reading(self.span(0, len(self.row)))
                for parts in self.arguments(wording, slots):
                    given = {position: part.term for position, part in parts.items()}
                    spread = {at: part.spread for at, part in parts.items() if part.spread}
                    span = self.span(start, end)
                    term = Applied("resolved", "", (), span, wording.routine, given, spread)
                    yield self.built(start, end, term, cost + nearness, *parts.values())

    def calls(self, at: int, call: Term, verb: bool) -> Iterator[Reading]:
        for wording in self.wordings.calls.get(call.word, ()):
            routine, positions = wording.routine, wording.pieces[1:]
            nearness = self.nearness(routine)
            if (
                routine.is_verb == verb
                and len(positions) == len(call.parts)
                and nearness is not None
            ):
                given = {
                    p: t for p, t in zip(positions, call.parts, strict=True) if isinstance(p, int)
                }
                term = Applied("resolved", "", (), call.span, routine, given, {})
                yield self.built(at, at + 1, term, nearness)

    def arguments(self, wording: Wording, slots: Slots) -> Iterator[dict[int, Reading]]:
        choices = []
        for position, (start, end) in slots.items():
            if not (found := self.argument(wording, position, start, end)):
                return
            choices.append(found)
        for chosen in product(*choices):
            yield dict(zip(slots, chosen, strict=True))

    def argument(self, wording: Wording, position: int, start: int, end: int) -> list[Reading]:
        routine = wording.routine
        name = routine.signature.parameters[position].type
        is_builtin = routine.lower is not None
        if is_builtin and name in _AS_WRITTEN:
            written = phrase(self.row[start:end])
            return [Reading(written, 2 * (end - start), self.text(start, end))]
        if is_builtin and name == "message":
            is_one = end - start == 1 and self.row[start].form == "text"
            return [Reading(self.row[start], 0, "")] if is_one else []
        if is_builtin and name in _ANY_VALUE:
            return self.readings(start, end, None)
        type = self.checker.symbols.type_named(name, routine.span)
        if type == NUMBER:
            return self.amount(wording, position, start, end)
        found = self.readings(start, end, type)
        if found or type not in (SEAT, CARD):
            return found
        if routine.is_verb:
            return self.several(self.readings(start, end, type.list), "all")
        return self.quantified(start, end) if (type, wording.pieces[0]) == (SEAT, position) else []

    def amount(self, wording: Wording, position: int, start: int, end: int) -> list[Reading]:
        """A phrase that names what it counts takes no other unit."""
        unit, own = stem(self.words[end - 1]), self.wordings.units.get(wording.routine)
        is_dotted = self.words[end - 2] in (".", POSSESSIVE, "of")
        if own and unit in UNITS - own and end - start > 1 and not is_dotted:
            return []
        following = wording.pieces[wording.pieces.index(position) + 1 :]
        has_noun = any(
            stem(text) in UNITS | {"player", "turn"} for text in self.words[end : end + 2]
        )
        is_counted = has_noun and following and not isinstance(following[0], int)
        return self.counts(start, end) if is_counted else self.readings(start, end, NUMBER)

    def several(self, lists: Sequence[Reading], spread: Quantifier) -> list[Reading]:
        return [each._replace(cost=each.cost + LIBERTY, spread=spread) for each in lists]

    def quantified(self, start: int, end: int) -> list[Reading]:
        """`everyone has`, `any opponent has`, `no player has`."""
        if not (spread := _QUANTIFIERS.get(self.words[start])) or end - start == 1:
            return self.several(self.readings(start, end, SEAT.list), "all")
        *rest, noun = (
            self.row[start + 1 + (self.words[start + 1] == "of") : end] or self.row[end - 1 :]
        )
        plural = word(f"{noun.word}s", noun.span)
        rows = ([*rest, plural], [*rest, noun]) if noun.name else ([*rest, noun],)
        found = (_Chart(self.checker, row).whole(SEAT.list) for row in rows)
        lists = next(filter(None, found), [])
        whole = [
            each._replace(term=replace(each.term, span=self.span(start, end))) for each in lists
        ]
        return self.several(whole, spread)
