"""What a card is."""

from unodsl.compiler.builtins.declaration import builtin
from unodsl.compiler.checker import Checker
from unodsl.compiler.kernel import CARD_PLAYED_ON
from unodsl.compiler.members import card_attribute
from unodsl.compiler.sentences.descriptions import Test, hand_of, matching
from unodsl.compiler.symbols import Value
from unodsl.compiler.terms import OWNER, phrase, word
from unodsl.diagnostics import Span, rules_error
from unodsl.program.code import Const, Each, Expr, negate, op
from unodsl.program.model import CARD, SEAT, TRUTH


def any_of(checker: Checker, span: Span, cards: Expr, test: Test) -> Expr:
    card = checker.symbols.local(CARD)
    return Each("any", card, cards, test(card), checker.site(span))


def all_of(checker: Checker, span: Span, cards: Expr, test: Test) -> Expr:
    other = any_of(checker, span, cards, lambda card: negate(test(card)))
    return op("and", op("lt", Const(0), op("length", cards)), negate(other))


def own_hand(checker: Checker, span: Span) -> Expr:
    return hand_of(checker, checker.expect(word(OWNER, span), SEAT))


def _cards(items: Value, span: Span) -> Expr:
    if items.type != CARD.list:
        raise rules_error("wrong-type", f"expected a list of cards, but this is {items.type}", span)
    return items.expr


@builtin(
    "(card) is (description)",
    "truth",
    "(card) [is] in (description)",
    "(card) is one|any of (description)",
)
def is_a(checker: Checker, span: Span, card: Expr, test: Test) -> Value:
    """Whether the card fits: `card is an odd red number`, `top is skip or +2`."""
    return Value(test(card), TRUTH)


@builtin(
    "(description) is played",
    "truth",
    "player|you|someone|anyone plays|play|played (description)",
)
def is_played(checker: Checker, span: Span, test: Test) -> Value:
    """The same for the rule's own `card`: `a 7 is played`."""
    return Value(test(checker.expect(word("card", span), CARD)), TRUTH)


@builtin(
    "(description) is played on (description under)",
    "truth",
    "(description) is|gets [being] played|put|laid on|onto|after (description under)",
    "(description) is|gets [being] played|put|laid on top of (description under)",
    "(description) goes|lands on (description under)",
)
def is_played_on(checker: Checker, span: Span, test: Test, under: Test) -> Value:
    """The same, and whether the card that it goes or went on fits: `card is played on a 9`."""
    covered = checker.expect(phrase([word(text, span) for text in CARD_PLAYED_ON.split()]), CARD)
    return Value(op("and", test(checker.expect(word("card", span), CARD)), under(covered)), TRUTH)


@builtin("(list) are [all] (description)", "truth", "every|each card in (list) is (description)")
def are_all(checker: Checker, span: Span, items: Value, test: Test) -> Value:
    """Whether there are any, and all of them fit: `the last 3 cards are red`."""
    return Value(all_of(checker, span, _cards(items, span), test), TRUTH)


@builtin(
    "(list) contains (description)",
    "truth",
    "(list) has|includes (description)",
    "(description) [is] in (list)",
    "there is (description) in (list)",
)
def contains(checker: Checker, span: Span, items: Value, test: Test) -> Value:
    """Whether any of the cards fits: `a wild in next.hand`."""
    return Value(any_of(checker, span, _cards(items, span), test), TRUTH)


@builtin("all (description) in (list)", "cards", "(description) in|from (list)")
def all_in(checker: Checker, span: Span, test: Test, items: Value) -> Value:
    """Those of the cards that fit: `count(red cards in next.hand)`."""
    return Value(matching(checker, _cards(items, span), test, span), CARD.list)


@builtin("all [of] (description)", "cards", "every (description)", "their|his|her (description)")
def all_held(checker: Checker, span: Span, test: Test) -> Value:
    """The same, in the hand of the sentence's subject: `next discards all their red cards`."""
    return Value(matching(checker, own_hand(checker, span), test, span), CARD.list)


def _best_card(checker: Checker, span: Span, items: Value | None, sign: int) -> Value:
    card = checker.symbols.local(CARD)
    worth = op("mul", card_attribute(checker, card, "points"), Const(sign))
    cards = _cards(items, span) if items else own_hand(checker, span)
    return Value(Each("best", card, cards, worth, checker.site(span)), CARD)


@builtin("highest card [in (list)]", "card", "highest|biggest|largest card [of|from (list)]")
def highest_card(checker: Checker, span: Span, items: Value | None) -> Value:
    """The first of those worth the most points; with no list, in the subject's hand."""
    return _best_card(checker, span, items, 1)


@builtin("lowest card [in (list)]", "card", "lowest|smallest card [of|from (list)]")
def lowest_card(checker: Checker, span: Span, items: Value | None) -> Value:
    """The first of those worth the fewest points."""
    return _best_card(checker, span, items, -1)
