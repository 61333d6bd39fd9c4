"""Seats, turns and rounds."""

from unodsl.compiler.builtins.declaration import reserved
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import Span
from unodsl.program.code import (
    FALSE,
    NOTHING,
    TRUE,
    Const,
    Do,
    Expr,
    Store,
    constants,
    negate,
    op,
)
from unodsl.program.fold import EMPTY
from unodsl.program.model import COLOR, SEAT


def _neighbor(seat: Expr, clockwise: Expr) -> Value:
    return Value(op("if", op("eq", seat, NOTHING), NOTHING, op("neighbor", seat, clockwise)), SEAT)


@reserved("seats", "seats")
def seats(checker: Checker, span: Span) -> Value:
    """Every seat at the table from p1, those that are out included."""
    return Value(op("seats"), SEAT.list)


@reserved("colors", "colors")
def colors(checker: Checker, span: Span) -> Value:
    """Every colour."""
    return Value(constants(range(len(checker.symbols.deck.colors))), COLOR.list)


@reserved("after(seat)", "seat", "player|person after (seat)")
def after(checker: Checker, span: Span, seat: Expr) -> Value:
    """The nearest player in the direction of play, passing over those that are out."""
    return _neighbor(seat, checker.kernel_variable("clockwise"))


@reserved("before(seat)", "seat", "player|person before (seat)")
def before(checker: Checker, span: Span, seat: Expr) -> Value:
    """The nearest player against the direction of play."""
    return _neighbor(seat, negate(checker.kernel_variable("clockwise")))


@reserved("left(seat)", "seat", "player|person [on|to] left of (seat)")
def left(checker: Checker, span: Span, seat: Expr) -> Value:
    """The nearest player clockwise."""
    return _neighbor(seat, TRUE)


@reserved("right(seat)", "seat", "player|person [on|to] right of (seat)")
def right(checker: Checker, span: Span, seat: Expr) -> Value:
    """The nearest player counterclockwise."""
    return _neighbor(seat, FALSE)


@reserved("around(seat)", "seats")
def around(checker: Checker, span: Span, seat: Expr) -> Value:
    """Every seat in the direction of play, from the one after this and ending with it."""
    ring = op("ring", seat, checker.kernel_variable("clockwise"))
    return Value(op("if", op("eq", seat, NOTHING), EMPTY, ring), SEAT.list)


@reserved("forget the turn")
def forget_the_turn(checker: Checker, span: Span) -> None:
    """Starts afresh every variable that `lasts: turn`. The base does so as each turn begins."""
    for index, variable in enumerate(checker.symbols.variables):
        if variable.lasts == "turn":
            checker.emit(span, Store(index, None, Const(variable.start)))


@reserved("close the round")
def close_the_round(checker: Checker, span: Span) -> None:
    """Stops the round at once, unscored, and the match too if any seat has `won`."""
    checker.emit(span, Do("close"))
