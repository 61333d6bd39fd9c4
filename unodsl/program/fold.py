"""Works out whatever part of an expression is known before the game starts."""

import operator
from collections.abc import Callable

from unodsl import limits
from unodsl.program.code import (
    FALSE,
    NONE,
    NOTHING,
    TRUE,
    Const,
    Each,
    Expr,
    Load,
    Local,
    Lookup,
    Op,
    negate,
    op,
)
from unodsl.program.walk import map_operands, subexpressions

EMPTY = op("list")

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "eq": operator.eq,
    "lt": operator.lt,
    "le": operator.le,
}
_NEUTRAL = {"add": 0, "sub": 0, "mul": 1, "div": 1, "max": -limits.NUMBER, "min": limits.NUMBER}


def fold_all(expr: Expr) -> Expr:
    return fold(map_operands(expr, fold_all))


def fold(expr: Expr) -> Expr:
    """Simplifies one node whose operands are simplified already."""
    if isinstance(expr, Op):
        return _fold_op(expr)
    if isinstance(expr, Lookup) and not expr.of_faces:
        index = expr.index
        if isinstance(index, Const):
            return Const(expr.table[index.value])
        if isinstance(index, Lookup):
            return fold(Lookup(tuple(expr.table[entry] for entry in index.table), index.index))
        if len(set(expr.table)) == 1:
            return Const(expr.table[0])
    if isinstance(expr, Each):
        if expr.name == "filter" and isinstance(expr.body, Const):
            return expr.source if expr.body.value else EMPTY
        if expr.name == "any" and expr.body == FALSE:
            return FALSE
        if expr.source == EMPTY:
            return {"any": FALSE, "best": NOTHING}.get(expr.name, EMPTY)
    return expr


def is_never_none(expr: Expr) -> bool:
    """Whether a seat or card is certainly not NONE."""
    if isinstance(expr, Op):
        if expr.name == "if":
            test, then, otherwise = expr.args
            return is_never_none(then) and (
                is_never_none(otherwise) or test == op("eq", otherwise, NOTHING)
            )
        return expr.name in ("need", "neighbor")
    if isinstance(expr, Const):
        return expr.value != NONE
    return isinstance(expr, (Local, Load)) and expr.never_none


def terms_of(name: str, expr: Expr) -> tuple[Expr, ...]:
    """The terms of an `and` or `or`; anything else is its own only term."""
    return expr.args if isinstance(expr, Op) and expr.name == name else (expr,)


def _fold_op(expr: Op) -> Expr:
    name, args = expr.name, expr.args
    if name in ("and", "or"):
        return _fold_junction(expr)
    if name in _ARITHMETIC:
        return _fold_pair(expr)
    if name in ("if", "faces_if"):
        return _fold_choice(expr)
    first = args[0] if args else None
    if name == "not":
        if isinstance(first, Const):
            return Const(int(not first.value))
        if isinstance(first, Op) and first.name == "not":
            return first.args[0]
        if isinstance(first, Lookup):
            return Lookup(tuple(int(not entry) for entry in first.table), first.index)
    elif name == "need" and is_never_none(args[0]):
        return args[0]
    elif name == "face" and first == NOTHING:
        return NOTHING
    elif (name, first) in (("only", NOTHING), ("stored", EMPTY)):
        return EMPTY
    elif name == "length" and isinstance(first, Op):
        if first.name == "list":
            return Const(len(first.args))
        if first.name in ("seats", "ring"):
            return op("seat_count")
    elif name == "contains" and isinstance(first, Op) and first.name == "list":
        return _fold_membership(expr, first.args)
    return expr


def _fold_junction(expr: Op) -> Expr:
    decisive, neutral = (FALSE, TRUE) if expr.name == "and" else (TRUE, FALSE)
    terms = dict.fromkeys(term for arg in expr.args for term in terms_of(expr.name, arg))
    terms.pop(neutral, None)
    if decisive in terms or any(negate(term) in terms for term in terms):
        return decisive
    return Op(expr.name, tuple(terms)) if len(terms) > 1 else next(iter(terms), neutral)


def _fold_choice(expr: Op) -> Expr:
    test, then, otherwise = expr.args
    if isinstance(test, Const):
        return then if test.value else otherwise
    return then if then == otherwise and _sites(then) == _sites(otherwise) else expr


def _sites(expr: Expr) -> list[int]:
    """Equal expressions may still differ in where they put the blame for a fault."""
    return [part.site for part in subexpressions(expr) if isinstance(part, (Op, Each))]


def _fold_pair(expr: Op) -> Expr:
    name, (left, right) = expr.name, expr.args
    if name == "eq" and left == right:
        return TRUE
    if name == "eq" and isinstance(left, Const):
        left, right = right, left
        expr = op("eq", left, right)
    if not isinstance(right, Const):
        return expr
    if isinstance(left, Const) and (right.value or name not in ("div", "mod")):
        value = int(_ARITHMETIC[name](left.value, right.value))
        return Const(value) if abs(value) <= limits.NUMBER else expr
    if name in ("eq", "lt", "le") and isinstance(left, Lookup):
        compare = _ARITHMETIC[name]
        table = tuple(int(compare(entry, right.value)) for entry in left.table)
        return fold(Lookup(table, left.index))
    if name == "eq" and right == NOTHING and is_never_none(left):
        return FALSE
    return left if _NEUTRAL.get(name) == right.value else expr


def _fold_membership(expr: Op, items: tuple[Expr, ...]) -> Expr:
    known = {item.value for item in items if isinstance(item, Const)}
    if not all(isinstance(item, Const) for item in items):
        return expr
    sought = expr.args[1]
    if isinstance(sought, Lookup):
        return fold(Lookup(tuple(int(entry in known) for entry in sought.table), sought.index))
    if isinstance(sought, Const):
        return Const(int(sought.value in known))
    return expr if known else FALSE
