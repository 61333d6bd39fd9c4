"""Seats, turns and rounds."""

from unodsl import limits
from unodsl.compiler.builtins.declaration import builtin, reserved
from unodsl.compiler.checker import Checker
from unodsl.compiler.declare import ORDER, TURNS
from unodsl.compiler.kernel import PLAYER_NAMES
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import Span, rules_error
from unodsl.names import fold, seat_name
from unodsl.program.code import (
    FALSE,
    NOTHING,
    TRUE,
    Assign,
    Const,
    Do,
    Expr,
    For,
    If,
    Load,
    Lookup,
    Op,
    Store,
    constants,
    negate,
    op,
)
from unodsl.program.fold import EMPTY, fold_all
from unodsl.program.model import COLOR, SEAT, TRUTH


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


@builtin("(player) is named (texts)", "truth", "(player) is called (texts)")
def is_named(checker: Checker, span: Span, seat: Expr, texts: Expr) -> Value:
    """Whether the player goes by one of those names, in any letter case, or sits in the seat that
    one names, such as `p2`. A table gives the names in the setting `player_names`."""
    symbols, listed = checker.symbols, fold_all(texts)
    items = listed.args if isinstance(listed, Op) and listed.name in ("list", "only") else (listed,)
    if not all(isinstance(item, Const) for item in items):
        hint = 'write them out, as in `"Ada"`, or name a setting'
        raise rules_error("bad-value", "these names must be known before the deal", span, hint)
    wanted = {fold(text) for text, index in symbols.texts.items() if Const(index) in items}
    setting = symbols.settings.values.get(PLAYER_NAMES)
    names = setting.value if setting and isinstance(setting.value, tuple) else ()
    symbols.reads_names |= setting is not None and bool(wanted)
    known = ({seat_name(n), *(fold(str(t)) for t in names[n : n + 1])} for n in range(limits.SEATS))
    return Value(Lookup((*(int(bool(each & wanted)) for each in known), 0), seat), TRUTH)


@builtin("the seating order", "seats")
def seating_order(checker: Checker, span: Span) -> Value:
    """Every seat, clockwise. Unless a rule has changed it, that is from p1 up."""
    return Value(_order(checker), SEAT.list)


def _order(checker: Checker) -> Expr:
    order = checker.symbols.read(checker.symbols.variable_ids[ORDER]).expr
    return op("if", op("eq", op("length", order), Const(0)), op("seats"), order)


@builtin("quietly seat (seats)")
def quietly_seat(checker: Checker, span: Span, seats: Expr) -> None:
    """Seats them clockwise in that order, and then any that are left out, for the rest of the
    match. Each keeps their number, hand and score. `sit in the order` also tells the table."""
    symbols, site = checker.symbols, checker.site(span)
    seated, seat = symbols.local(SEAT.list, mutable=True), symbols.local(SEAT)
    add = Assign(seated, op("concat", seated, op("only", seat), site=site))
    everyone = op("concat", seats, _order(checker), site=site)
    each = For(seat, everyone, (If(negate(op("contains", seated, seat)), (add,)),), site)
    checker.emit(
        span, Assign(seated, EMPTY), each, Store(symbols.variable_ids[ORDER], None, seated)
    )


@reserved("forget the turn")
def forget_the_turn(checker: Checker, span: Span) -> None:
    """Starts afresh every variable that `lasts: turn`. The base does so as each turn begins."""
    for index, variable in enumerate(checker.symbols.variables):
        if variable.lasts == "turn":
            checker.emit(span, Store(index, None, variable.first_value))
    if (turns := checker.symbols.variable_ids.get(TURNS)) is not None:
        checker.emit(span, Store(turns, None, op("add", Load(turns), Const(1))))


@reserved("close the round")
def close_the_round(checker: Checker, span: Span) -> None:
    """Stops the round at once, unscored, and the match too if any seat has `won`."""
    checker.emit(span, Do("close"))
