"""Words that describe a card, such as `an odd red number` or `skip or +2`, and words that say what
to count of a seat, such as `red cards` or `points`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from unodsl.compiler.members import card_attribute
from unodsl.compiler.symbols import Value
from unodsl.compiler.terms import applied, known, phrase, row_of, words_of
from unodsl.diagnostics import Fix, RulesError, Span, rules_error
from unodsl.program.code import NONE, NOTHING, Const, Each, Expr, Load, negate, op
from unodsl.program.model import CARD, COLOR, NUMBER, SEAT, TRUTH
from unodsl.syntax.english import ARTICLES, stem
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker

# Each makes the code that tests a card, or that counts something of a seat.
Test = Callable[[Expr], Expr]
Measure = Callable[[Expr], Expr]

_LONGEST_NAME = 5
_OPENERS = (*ARTICLES, "any", "another")
_PLAIN = ("plain", "ordinary", "normal", "regular")


class _Card(NamedTuple):
    """One alternative of a description."""

    words: tuple[str, ...]
    tests: list[Test]
    color: str
    kind: int


def description(checker: "Checker", term: Term) -> Test:
    """Raises `RulesError` if the words describe no card."""
    row = row_of(term)
    for at in (at for at, each in enumerate(row[1:-1], 1) if each.name == "of"):
        # `cards of card.color`, but not `cards of the same color`, which is no value.
        if checker.accepts(named := phrase(row[at + 1 :]), COLOR):
            return _of_color(checker, description(checker, phrase(row[:at])), named)
    cards = [_card(checker, words, term.span) for words in _alternatives(term)]
    for one, other in pairwise(cards):
        _refuse_shared_word(checker, one, other, term.span)

    def test(card: Expr) -> Expr:
        return _joined("or", [_joined("and", [each(card) for each in one.tests]) for one in cards])

    return test


def _joined(name: Literal["and", "or"], tests: Sequence[Expr]) -> Expr:
    """One test stays bare, so that two readings with the same meaning have the same code."""
    return op(name, *tests) if len(tests) > 1 else tests[0]


def _of_color(checker: "Checker", test: Test, named: Term) -> Test:
    color = checker.expect(named, COLOR)

    def has_it(card: Expr) -> Expr:
        same = op("eq", card_attribute(checker, card, "color"), color)
        return op("and", test(card), same, negate(op("eq", color, NOTHING)))

    return has_it


def matching(checker: "Checker", cards: Expr, test: Test, span: Span) -> Each:
    card = checker.symbols.local(CARD)
    return Each("filter", card, cards, test(card), checker.site(span))


def hand_of(checker: "Checker", seat: Expr) -> Expr:
    return Load(checker.kernel_variable("hand").variable, seat)


def measure(checker: "Checker", term: Term) -> Measure:
    """A variable or zone that each seat has, a function of a seat, or some cards of its hand."""
    words, wordings, symbols = words_of(row_of(term)), checker.wordings, checker.symbols
    for spelt in dict.fromkeys((words, (*words[:-1], f"{words[-1]}s"))):
        entries = [e for e in wordings.variables.get(spelt, ()) if checker.sees(e)]
        for entry in sorted(entries, key=lambda entry: entry.span.source.bundled):
            variable = symbols.variables[index := symbols.variable_ids[entry.name]]
            if variable.per == "seat" and variable.type.is_list:
                return lambda seat: op("length", symbols.read(index, seat).expr)
            if variable.per == "seat" and variable.type == NUMBER:
                return lambda seat: Load(index, seat)
    for routine in (wording.routine for wording in wordings.calls.get("_".join(words), ())):
        if routine.definition and checker.sees(routine.definition) and not routine.is_verb:
            return lambda seat: checker.expect(
                applied(routine, {0: known(Value(seat, SEAT), term.span)}, term.span),
                NUMBER,
            )
    if words[0] in ARTICLES:
        raise _no_card(term.span)
    test = description(checker, term)
    return lambda seat: op("length", matching(checker, hand_of(checker, seat), test, term.span))


def _alternatives(term: Term) -> Iterator[tuple[str, ...]]:
    if term.form in ("items", "group") or (term.form == "operator" and term.word == "or"):
        for part in term.parts:
            yield from _alternatives(part)
        return
    words: list[str] = []
    for text in (*words_of(row_of(term)), "or"):
        if text in ("or", ","):
            yield tuple(words)
            words = []
        else:
            words.append(text)


def _card(checker: "Checker", written: tuple[str, ...], span: Span) -> _Card:
    deck = checker.symbols.deck
    has_article = bool(written) and written[0] in _OPENERS
    words = [w for at, w in enumerate(written[has_article:]) if w not in ARTICLES or not at]
    tests: list[Test] = []
    color, kind, is_plain = "", NONE, False
    if not words or not all(words):
        raise _no_card(span)
    while words:
        first = words[0]
        is_numbered = kind != NONE and deck.kinds[kind].name.isdecimal()
        # `2 wilds` and `one card` count cards, and describe none.
        if is_numbered and not (first == "card" and (has_article or color)):
            raise _no_card(span)
        length, named = _kind(checker, words)
        adjective_length, adjective = _adjective(checker, words, span)
        if hue := next((c for c in deck.colors if c in (first, stem(first)) and not color), ""):
            color, length = hue, 1
            tests.append(_attribute_is(checker, "color", deck.colors.index(hue)))
        elif (
            length and kind == NONE and (length > adjective_length or is_plain or adjective is None)
        ):
            kind = named
            tests.append(_attribute_is(checker, "kind", kind))
        elif adjective:
            length = adjective_length
            tests.append(adjective)
        elif stem(first) == "card" or (first in _PLAIN and _kind(checker, words[1:])[0]):
            length, is_plain = 1, first in _PLAIN
        else:
            raise _no_card(span)
        del words[:length]
    return _Card(written, tests or [lambda card: negate(op("eq", card, NOTHING))], color, kind)


def _kind(checker: "Checker", words: Sequence[str]) -> tuple[int, int]:
    """How many of the words name a kind of card, and which."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        for last in (words[length - 1], stem(words[length - 1])):
            kind = checker.symbols.deck.kind_called(" ".join((*words[: length - 1], last)))
            if kind is not None:
                return length, kind
    return 0, NONE


def _adjective(checker: "Checker", words: Sequence[str], span: Span) -> tuple[int, Test | None]:
    """A true-or-false attribute, or a phrase like `(card) is odd`.

    `wild` is an attribute and also a kind, and here it means every wild. A card of the user's
    own, though, keeps its name before a word that the base has gained.
    """
    deck = checker.symbols.deck
    for name in (words[0], stem(words[0])):
        if name in deck.attributes and deck.attributes[name][0] == TRUTH:
            return 1, lambda card: card_attribute(checker, card, name)  # noqa: B023
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        routines = checker.wordings.adjectives.get(tuple(map(stem, words[:length])), ())
        entries = {r: r.definition for r in routines if r.definition and checker.sees(r.definition)}
        for routine in sorted(entries, key=lambda each: entries[each].yields):
            if entries[routine].yields and _kind(checker, words)[0] >= length:
                break
            return length, lambda card: checker.expect(
                applied(routine, {0: known(Value(card, CARD), span)}, span),  # noqa: B023
                TRUTH,
            )
    return 0, None


def _attribute_is(checker: "Checker", name: str, value: int) -> Test:
    return lambda card: op("eq", card_attribute(checker, card, name), Const(value))


def _refuse_shared_word(checker: "Checker", one: _Card, other: _Card, span: Span) -> None:
    """In `red 5 or 6` and in `red or blue 5`, one word may or may not serve both."""
    if other.words[0] in _OPENERS:
        return
    if not other.color:
        is_colored = any(
            face.color and face.kind == checker.symbols.deck.kinds[other.kind].name
            for face in checker.symbols.deck.faces
        )
        is_open = one.color and one.kind != NONE and other.kind != NONE and is_colored
        if not is_open:
            return
        shared = one.words, (one.color, *other.words)
    else:
        rest = other.words[1:]
        is_only_color = one.color and len(one.tests) == 1 and stem(one.words[-1]) != "card"
        if not is_only_color or len(other.tests) == 1:
            return
        shared = (*one.words, *rest), other.words
    first, second = " ".join(one.words), " ".join(other.words)
    ways = (" or ".join(map(" ".join, shared)), f"{first} or any {second}")
    if shared[1] == other.words:
        ways = (ways[0], f"{first} card or {second}")
    message = f"this can be read in two ways: `{ways[0]}`, or `{ways[1]}`"
    error = rules_error("ambiguous", message, span, "write out the one that you mean")
    if " ".join(span.text.lower().split()) == f"{first} or {second}":
        error = error.fixed_by(*(Fix.replacing(span, way) for way in ways))
    raise error


def _no_card(span: Span) -> RulesError:
    return rules_error("unknown-name", "these words describe no card", span)
