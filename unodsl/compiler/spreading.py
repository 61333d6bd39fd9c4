"""A phrase that is given a list where it takes one seat or card."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from unodsl.compiler.symbols import Value
from unodsl.compiler.terms import Quantifier
from unodsl.diagnostics import Span
from unodsl.program.code import NOTHING, Const, Each, Expr, For, If, negate, op
from unodsl.program.fold import is_never_none
from unodsl.program.model import SEAT, TRUTH

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker


def for_each(checker: "Checker", items: Value, act: Callable[[Value], object], span: Span) -> None:
    """Seats act in turn order, from the one whose turn it is."""
    listed, item = checker.hold(items, span), checker.symbols.local(items.type.item)
    if items.type.item == SEAT:
        seat, clockwise = checker.symbols.local(SEAT), checker.kernel_variable("clockwise")
        last = op("neighbor", checker.kernel_variable("turn"), negate(clockwise))
        among = op("contains", listed, seat)
        listed = Each("filter", seat, op("ring", last, clockwise), among, checker.site(span))
    with checker.looping(span):
        body, _ = checker.apart(lambda: act(Value(item, items.type.item)))
    checker.emit(span, For(item, listed, body, checker.site(span)))


def for_somebody(
    checker: "Checker", seat: Expr, act: Callable[[Value], object], span: Span
) -> None:
    """A sentence about nobody, such as the winner of a blocked round, does nothing."""
    if is_never_none(seat):
        act(Value(seat, SEAT))
        return
    held = checker.hold(Value(seat, SEAT), span)
    body, _ = checker.apart(lambda: act(Value(held, SEAT)))
    checker.emit(span, If(negate(op("eq", held, NOTHING)), body))


def holds_for(
    checker: "Checker", how: Quantifier, seats: Expr, test: Callable[[Value], Value], span: Span
) -> Value:
    seat = checker.symbols.local(SEAT)
    with checker.looking(span):
        holds = checker.convert(test(Value(seat, SEAT)), TRUTH, span)
    found = Each("any", seat, seats, negate(holds) if how == "all" else holds, checker.site(span))
    if how == "all":
        return Value(op("and", op("lt", Const(0), op("length", seats)), negate(found)), TRUTH)
    return Value(found if how == "any" else negate(found), TRUTH)
