"""Lists and numbers."""

from collections.abc import Callable

from unodsl.compiler.builtins.declaration import builtin, reserved
from unodsl.compiler.checker import Checker
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import Span
from unodsl.program.code import Assign, Break, Const, Each, Expr, If, Local, Loop, negate, op
from unodsl.program.fold import EMPTY
from unodsl.program.model import NUMBER, TRUTH


@reserved(
    "count(list)", "number", "number|size|length|amount of (list)", "(list) size|count|length"
)
def count(checker: Checker, span: Span, items: Value) -> Value:
    """How many items the list has."""
    return Value(op("length", items.expr), NUMBER)


@reserved("any(list)", "truth")
def any_item(checker: Checker, span: Span, items: Value) -> Value:
    """Whether the list has any item: `any(player.hand where it.wild)`."""
    source = items.expr
    if isinstance(source, Each) and source.name == "filter":
        return Value(Each("any", source.item, source.source, source.body, source.site), TRUTH)
    return Value(op("lt", Const(0), op("length", source)), TRUTH)


@builtin("(list) is empty", "truth")
def is_empty(checker: Checker, span: Span, items: Value) -> Value:
    """Whether the list has no item."""
    return Value(op("eq", op("length", items.expr), Const(0)), TRUTH)


@reserved("first(list)", "item")
def first(checker: Checker, span: Span, items: Value) -> Value:
    """The first item, or none (0 for numbers). A zone's first card is its bottom or oldest one."""
    return Value(op("at", items.expr, Const(0), Const(items.type.blank)), items.type.item)


@reserved("last(list)", "item")
def last(checker: Checker, span: Span, items: Value) -> Value:
    """The last item, or none. A zone's last card is its top or newest one."""
    return Value(op("last", items.expr, Const(items.type.blank)), items.type.item)


@reserved("last(list, amount)", "list")
def last_few(checker: Checker, span: Span, items: Value, amount: Expr) -> Value:
    """The last few items, or as many as there are."""
    return Value(op("tail", items.expr, amount), items.type)


@reserved("item(list, number position)", "item")
def item(checker: Checker, span: Span, items: Value, position: Expr) -> Value:
    """The item at that position, counting from 1, or none."""
    index = op("sub", position, Const(1), site=checker.site(span))
    return Value(op("at", items.expr, index, Const(items.type.blank)), items.type.item)


@reserved("distinct(list)", "list")
def distinct(checker: Checker, span: Span, items: Value) -> Value:
    """Each item once, in rising order."""
    return Value(op("distinct", items.expr), items.type)


@reserved("each(list, formula)", "list")
def each(checker: Checker, span: Span, items: Value, formula: tuple[Local, Value]) -> Value:
    """The formula for each item `it`: `each(players, count(it.hand))`. Lists are joined."""
    it, body = formula
    mapped = Each(
        "flat" if body.type.is_list else "map", it, items.expr, body.expr, checker.site(span)
    )
    return Value(mapped, body.type.list)


@reserved("highest(list, formula amount)", "item")
def highest(checker: Checker, span: Span, items: Value, formula: tuple[Local, Value]) -> Value:
    """The first item `it` with the highest amount, or none: `highest(opponents, it.score)`."""
    best = Each("best", formula[0], items.expr, formula[1].expr, checker.site(span))
    return Value(best, items.type.item)


@builtin("lowest(list, formula amount)", "item")
def lowest(checker: Checker, span: Span, items: Value, formula: tuple[Local, Value]) -> Value:
    """The first item `it` with the lowest amount, or none."""
    negated = op("sub", Const(0), formula[1].expr)
    return Value(Each("best", formula[0], items.expr, negated, checker.site(span)), items.type.item)


@reserved("sum(numbers)", "number")
def total(checker: Checker, span: Span, numbers: Expr) -> Value:
    """The numbers added up."""
    return Value(op("sum", numbers, site=checker.site(span)), NUMBER)


@reserved("max(numbers)", "number")
def most(checker: Checker, span: Span, numbers: Expr) -> Value:
    """The highest of the numbers, or 0."""
    return Value(op("most", numbers), NUMBER)


@reserved("min(numbers)", "number")
def least(checker: Checker, span: Span, numbers: Expr) -> Value:
    """The lowest of the numbers, or 0."""
    return Value(op("least", numbers), NUMBER)


@reserved("max(number a, number b)", "number")
def higher(checker: Checker, span: Span, a: Expr, b: Expr) -> Value:
    """The higher of two numbers."""
    return Value(op("max", a, b), NUMBER)


@reserved("min(number a, number b)", "number")
def lower(checker: Checker, span: Span, a: Expr, b: Expr) -> Value:
    """The lower of two numbers."""
    return Value(op("min", a, b), NUMBER)


def several_of(
    checker: Checker, span: Span, items: Value, amount: Expr, one: Callable[[Expr, Expr], Value]
) -> Value:
    """That many different items, or as many as there are. `one(rest, left)` picks the next."""
    symbols, site = checker.symbols, checker.site(span)
    picked, each = symbols.local(items.type, mutable=True), symbols.local(items.type.item)
    rest, pool = symbols.local(items.type), checker.hold(items, span)
    times = checker.hold(Value(op("min", amount, op("length", pool)), NUMBER), span)
    picking, item = checker.apart(lambda: one(rest, op("sub", times, op("length", picked))))
    body = (
        Assign(rest, Each("filter", each, pool, negate(op("contains", picked, each)), site)),
        If(op("eq", op("length", rest), Const(0)), (Break(),)),
        *picking,
        Assign(picked, op("concat", picked, op("list", item.expr), site=site)),
    )
    checker.emit(span, Assign(picked, EMPTY), Loop(times, body, site))
    return Value(picked, items.type)
