"""Comparing in words."""

from collections.abc import Callable, Iterator

from unodsl.compiler.builtins.declaration import Builtin, builtin
from unodsl.compiler.checker import Checker
from unodsl.compiler.members import card_attribute
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import Span, rules_error
from unodsl.program.code import Expr, negate, op
from unodsl.program.model import CARD, NUMBER, TRUTH

Compare = Callable[[Expr, Expr], Expr]

_MORE, _LESS = "more|greater|higher|bigger|larger", "fewer|less|lower|smaller"

# Each comparison with its wordings, in which N stands for the number to compare with.
BOUNDS: tuple[tuple[Compare, tuple[str, ...]], ...] = (
    (lambda a, b: negate(op("le", a, b)), ("more than N", f"{_MORE} than N", "over|above N")),
    (lambda a, b: op("lt", a, b), ("less than N", f"{_LESS} than N", "under|below N")),
    (
        lambda a, b: negate(op("lt", a, b)),
        (
            "at least N",
            f"N or {_MORE}|over|above",
            f"no {_LESS} than N",
            f"{_MORE} than or equal to N",
        ),
    ),
    (
        lambda a, b: op("le", a, b),
        (
            "at most N",
            f"N or {_LESS}|under|below",
            f"no {_MORE} than N",
            f"{_LESS} than or equal to N",
        ),
    ),
    (lambda a, b: op("eq", a, b), ("exactly N", "equal to N", "only|just N")),
)


def _compared(checker: Checker, span: Span, test: Callable[..., Expr], *values: Value) -> Value:
    """A card stands for its number and must have one, and a list for its size."""
    numbers, needs = [], []
    for expr, type in values:
        if type == CARD:
            needs.append(card_attribute(checker, expr, "numbered"))
            numbers.append(card_attribute(checker, expr, "number"))
        elif type == NUMBER or type.is_list:
            numbers.append(op("length", expr) if type.is_list else expr)
        else:
            raise rules_error("wrong-type", f"{type} has no size to compare", span)
    return Value(op("and", *needs, test(*numbers)), TRUTH)


def _comparisons() -> Iterator[Builtin]:
    for place, (compare, ways) in enumerate(BOUNDS):
        phrase, *also = (f"(quantity a) is {way.replace('N', '(quantity b)')}" for way in ways)

        def lower(checker: Checker, span: Span, a: Value, b: Value, by: Compare = compare) -> Value:
            return _compared(checker, span, by, a, b)

        help = "Likewise." if place else _HELP
        yield Builtin(phrase, "truth", help, lower, also)


_HELP = "Compares numbers. A card stands for its number and must have one, and a list for its size."
comparisons = tuple(_comparisons())


@builtin("(quantity a) equals (quantity b)", "truth")
def equals(checker: Checker, span: Span, a: Value, b: Value) -> Value:
    """Likewise."""
    return _compared(checker, span, lambda a, b: op("eq", a, b), a, b)


@builtin(
    "(quantity a) is between (quantity low) and (quantity high)",
    "truth",
    "(quantity a) is [from] (quantity low) to (quantity high)",
)
def between(checker: Checker, span: Span, a: Value, low: Value, high: Value) -> Value:
    """Likewise, with both ends included."""

    def within(a: Expr, low: Expr, high: Expr) -> Expr:
        return op("and", negate(op("lt", a, low)), op("le", a, high))

    return _compared(checker, span, within, a, low, high)


@builtin(
    "(quantity a) is (amount) more than (quantity b)",
    "truth",
    f"(quantity a) is [exactly] (amount) {_MORE} than (quantity b)",
    "(quantity a) is [exactly] (amount) above (quantity b)",
    f"(quantity b) is [exactly] (amount) {_LESS} than (quantity a)",
    "(quantity b) is [exactly] (amount) below (quantity a)",
)
def more_by(checker: Checker, span: Span, a: Value, amount: Expr, b: Value) -> Value:
    """Whether the difference is just that: `card is one higher than top`."""
    site = checker.site(span)
    return _compared(checker, span, lambda a, b: op("eq", op("sub", a, b, site=site), amount), a, b)
