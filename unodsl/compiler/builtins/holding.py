"""What players have."""

from collections.abc import Iterator
from functools import partial

from unodsl.compiler.builtins.comparing import BOUNDS, Compare
from unodsl.compiler.builtins.declaration import Builtin, builtin
from unodsl.compiler.builtins.describing import all_of, any_of
from unodsl.compiler.checker import Checker
from unodsl.compiler.sentences.descriptions import Measure, Test, description, hand_of
from unodsl.compiler.symbols import Value
from unodsl.compiler.terms import ANTECEDENT, phrase, row_of, word
from unodsl.diagnostics import Fix, Span, rules_error
from unodsl.program.code import Const, Each, Expr, Load, negate, op
from unodsl.program.model import SEAT, TRUTH
from unodsl.syntax.english import NUMBERS
from unodsl.syntax.tree import Term

_HAS = "(player) has|holds"
_WHERE = "[left] [in hand]"
_EXTREMES = (("most", "highest|biggest|largest", 1), ("fewest", "least|lowest|smallest", -1))


@builtin("(player) has (clause description)", "truth", f"{_HAS} (description) {_WHERE}")
def has(checker: Checker, span: Span, seat: Expr, written: Term) -> Value:
    """Whether any card in the hand fits: `player has a wild`, `next holds yellow 8`."""
    if written.form == "number" or written.name in NUMBERS:
        ways = f"a {written.word}", f"{written.word} cards"
        message = f"this can be read in two ways: `{ways[0]}`, or `{ways[1]}`"
        error = rules_error("ambiguous", message, written.span)
        raise error.fixed_by(*(Fix.replacing(written.span, way) for way in ways))
    test = description(checker, written)
    return Value(any_of(checker, span, hand_of(checker, seat), test), TRUTH)


@builtin("(player) has only (description)", "truth", f"{_HAS} only (description) {_WHERE}")
def has_only(checker: Checker, span: Span, seat: Expr, test: Test) -> Value:
    """Whether the hand has cards, and all of them fit."""
    return Value(all_of(checker, span, hand_of(checker, seat), test), TRUTH)


@builtin("(player) has no (measure)", "truth", f"{_HAS} no [other|more] (measure) {_WHERE}")
def has_no(checker: Checker, span: Span, seat: Expr, of: Measure) -> Value:
    """Whether it is 0. A measure is `cards`, `points`, a description such as `red cards`, or any
    zone, number or function that each seat has."""
    return Value(op("eq", of(seat), Const(0)), TRUTH)


def _has_amount(
    compare: Compare, checker: Checker, span: Span, seat: Expr, amount: Expr, of: Measure
) -> Value:
    return Value(compare(of(seat), amount), TRUTH)


def _has_against(
    compare: Compare, checker: Checker, span: Span, seat: Expr, of: Measure, other: Expr
) -> Value:
    return Value(compare(of(seat), of(other)), TRUTH)


def _amounts() -> Iterator[Builtin]:
    for compare, ways in BOUNDS:
        counted = [f"{way.replace('N', '(amount)')} (measure)" for way in ways]
        counted += [f"(amount) (measure) {way[2:]}" for way in ways if way.startswith("N ")]
        is_exact = ways[0].startswith("exactly")
        counted[:0] = ["(amount) (measure)"] if is_exact else []
        help = "Whether it is exactly that many." if is_exact else "Compares it with a number."
        also = [f"{_HAS} {way} {_WHERE}" for way in counted]
        yield Builtin(
            f"(player) has {counted[0]}", "truth", help, partial(_has_amount, compare), also
        )
    (more, _), (fewer, _), *_, (same, _) = BOUNDS
    for compare, way, *others in (
        (more, "more (measure) than", "a higher|bigger|larger (measure) than"),
        (fewer, "fewer (measure) than", "less (measure) than", "a lower|smaller (measure) than"),
        (same, "as many (measure) as", "the same [number|amount of] (measure) as"),
    ):
        also = [f"{_HAS} {each} (target)" for each in (way, *others)]
        lower = partial(_has_against, compare)
        yield Builtin(f"(player) has {way} (target)", "truth", "Compares two seats.", lower, also)


amounts = tuple(_amounts())


def in_play(checker: Checker, span: Span, but: Expr | None = None) -> Expr:
    """The seats that are not out, from the one after the turn's."""
    seat, out = checker.symbols.local(SEAT), checker.kernel_variable("out").variable
    ring = op("ring", checker.kernel_variable("turn"), checker.kernel_variable("clockwise"))
    tests = [negate(Load(out, seat)), *([negate(op("eq", seat, but))] if but else [])]
    return Each("filter", seat, ring, op("and", *tests), checker.site(span))


def _leads(checker: Checker, span: Span, seat: Expr, seats: Expr, of: Measure, sign: int) -> Expr:
    other = checker.symbols.local(SEAT)
    behind = op("lt", *(of(seat), of(other))[::sign])
    return negate(Each("any", other, seats, behind, checker.site(span)))


def _has_extreme(sign: int, checker: Checker, span: Span, seat: Expr, of: Measure) -> Value:
    return Value(_leads(checker, span, seat, in_play(checker, span), of, sign), TRUTH)


def _extreme(sign: int, is_opponent: bool, checker: Checker, span: Span, of: Measure) -> Value:
    seat, site = checker.symbols.local(SEAT), checker.site(span)
    seats = in_play(checker, span, checker.in_context("player", SEAT) if is_opponent else None)
    return Value(Each("best", seat, seats, op("mul", of(seat), Const(sign), site=site), site), SEAT)


def _extremes(sign: int, checker: Checker, span: Span, seats: Value, of: Measure) -> Value:
    seat, listed = checker.symbols.local(SEAT), _seats(seats, span)
    leads = _leads(checker, span, seat, listed, of, sign)
    return Value(Each("filter", seat, listed, leads, checker.site(span)), SEAT.list)


def _superlatives() -> Iterator[Builtin]:
    for name, others, sign in _EXTREMES:
        plain, worded = f"the {name} (measure)", f"the {name}|{others} (measure) {_WHERE}"
        links = ("with|holding", "who|that has|holds|have|hold")
        help = "Whether no player is ahead in that. A tie counts."
        lower = partial(_has_extreme, sign)
        yield Builtin(f"(player) has {plain}", "truth", help, lower, [f"{_HAS} {worded}"])
        also = [f"player|person|one {link} {worded}" for link in links]
        also.append(f"whoever has|holds {worded}")
        help = "One player. A tie goes to whoever comes first after the one in turn."
        yield Builtin(
            f"the player with {plain}", "seat", help, partial(_extreme, sign, False), also
        )
        also = [f"{who} {link} {worded}" for who in ("opponent", "other player") for link in links]
        lower = partial(_extreme, sign, True)
        yield Builtin(
            f"the opponent with {plain}", "seat", "The same, but never `player`.", lower, also
        )
        also = [f"(list) {link} {worded}" for link in links]
        help = "All of those seats that are tied for it."
        yield Builtin(f"(list) with {plain}", "seats", help, partial(_extremes, sign), also)


superlatives = tuple(_superlatives())


def _seats(seats: Value, span: Span) -> Expr:
    if seats.type != SEAT.list:
        raise rules_error("wrong-type", f"expected a list of seats, but this is {seats.type}", span)
    return seats.expr


def _those(checker: Checker, span: Span, seats: Expr, clause: Term, *verb: str) -> Value:
    head = (word(text, clause.span) for text in ("it", *verb))
    seat, test = checker.for_it(SEAT, phrase([*head, *row_of(clause)]), TRUTH)
    return Value(Each("filter", seat, seats, test.expr, checker.site(span)), SEAT.list)


@builtin("(list) who (clause)", "seats", "(list) that (clause)")
def who(checker: Checker, span: Span, seats: Value, clause: Term) -> Value:
    """Those of whom it is true: `everyone who has no red cards`."""
    return _those(checker, span, _seats(seats, span), clause)


@builtin("(list) with (clause)", "seats", "(list) holding (clause)")
def having(checker: Checker, span: Span, seats: Value, clause: Term) -> Value:
    """Those who have it: `the others with more than 5 cards`."""
    return _those(checker, span, _seats(seats, span), clause, "has")


@builtin("they", "seat", "them", "that player")
def they(checker: Checker, span: Span) -> Value:
    """The subject of the step before, or the seat that a `for` has reached."""
    if ANTECEDENT not in checker.names:
        raise rules_error("unknown-name", "it is not plain who is meant", span)
    return checker.names[ANTECEDENT]
