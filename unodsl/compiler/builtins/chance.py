"""Chance."""

from unodsl import limits
from unodsl.compiler.builtins.declaration import builtin, reserved
from unodsl.compiler.builtins.describing import own_hand
from unodsl.compiler.builtins.holding import in_play
from unodsl.compiler.builtins.lists import several_of
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import Value, appended
from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.program.code import Const, Expr, Roll, constants
from unodsl.program.model import CARD, NUMBER, SEAT, Chance, Type
from unodsl.syntax.tree import Term


def _rolled(checker: Checker, span: Span, chance: Chance, options: Expr) -> Value:
    result = checker.symbols.local(chance.type)
    checker.emit(span, Roll(result, appended(checker.symbols.chances, chance), options))
    return Value(result, chance.type)


@reserved("roll(odds)", "outcome")
def roll(checker: Checker, span: Span, name: Term) -> Value:
    """One outcome of a setting that holds odds. Scenarios pin it by the setting's name."""
    symbols = checker.symbols
    odds = {
        key: setting for key, setting in symbols.settings.values.items() if setting.type == "odds"
    }
    key = checker.scope.key(name.word, ("settings",))
    if key not in odds:
        hint = suggest(name.word, odds) or "for even odds use `pick`, as in `pick(1..6)`"
        raise rules_error(
            "unknown-name", "`roll` takes the name of a setting with odds", name.span, hint
        )
    type = Type(key) if key in symbols.words else NUMBER
    value = odds[key].value
    pairs = [pair for pair in value if isinstance(pair, tuple)] if isinstance(value, tuple) else []
    weights = tuple(symbols.encoded(weight, NUMBER) for _, weight in pairs)
    outcomes = constants([symbols.encoded(outcome, type) for outcome, _ in pairs])
    return _rolled(checker, span, Chance(name.word, type, weights, checker.site(span)), outcomes)


@reserved("pick(list)", "item", "a random [one] of (list)")
def pick(checker: Checker, span: Span, items: Value) -> Value:
    """One item at even odds, or none. Scenarios pin it as `pick`."""
    return _picked(checker, span, items.expr, items.type.item)


@builtin(
    "(amount) random cards [from (list)]",
    "cards",
    "(amount) random cards in|of (list)",
    "(amount) [cards] at random [from (list)]",
)
def random_cards(checker: Checker, span: Span, amount: Expr, items: Value | None) -> Value:
    """That many different cards, or as many as there are; with no list, from the subject's hand."""
    return _drawn_from(checker, span, Value(_pool(checker, span, items), CARD.list), amount)


@builtin("shuffled(list)", "list", "(list) in a random order", "(list) in random order")
def shuffled(checker: Checker, span: Span, items: Value) -> Value:
    """Each item once, in a random order. Scenarios pin them one by one, as `pick`."""
    return _drawn_from(checker, span, items, Const(limits.LIST_ITEMS))


def _drawn_from(checker: Checker, span: Span, items: Value, amount: Expr) -> Value:
    def one(rest: Expr, _: Expr) -> Value:
        return _picked(checker, span, rest, items.type.item)

    return several_of(checker, span, items, amount, one)


@builtin(
    "a random card [from (list)]",
    "card",
    "a random card in|of (list)",
    "a card at random [from (list)]",
)
def random_card(checker: Checker, span: Span, items: Value | None) -> Value:
    """One of them, or none."""
    return _picked(checker, span, _pool(checker, span, items))


@builtin("a random player", "seat", "a player at random")
def random_player(checker: Checker, span: Span) -> Value:
    """One of those who are not out."""
    return _picked(checker, span, in_play(checker, span), SEAT)


@builtin("a random opponent", "seat", "a random other player", "an opponent at random")
def random_opponent(checker: Checker, span: Span) -> Value:
    """The same, but never `player`."""
    return _picked(checker, span, in_play(checker, span, checker.in_context("player", SEAT)), SEAT)


def _pool(checker: Checker, span: Span, items: Value | None) -> Expr:
    return checker.convert(items, CARD.list, span) if items else own_hand(checker, span)


def _picked(checker: Checker, span: Span, items: Expr, type: Type = CARD) -> Value:
    return _rolled(checker, span, Chance("pick", type, (), checker.site(span)), items)
