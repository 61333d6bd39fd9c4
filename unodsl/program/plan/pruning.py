"""Takes out of a procedure the statements and checks that can make no difference."""

from collections.abc import Callable
from dataclasses import replace

from unodsl.program.code import (
    Ask,
    Assign,
    Block,
    Break,
    Const,
    Expr,
    For,
    Foreign,
    If,
    Load,
    Local,
    Loop,
    Mark,
    Op,
    Roll,
    Stmt,
    Store,
    negate,
)
from unodsl.program.fold import fold, is_never_none
from unodsl.program.walk import (
    blocks_of,
    expressions,
    expressions_of,
    map_expressions,
    map_operands,
    map_statement,
    statements,
    subexpressions,
)

# The variables that a statement may look at, its blocks included; None if that may be any.
Reads = Callable[[Stmt], frozenset[int] | None]


def pruned(body: Block, reads: Reads) -> Block:
    return without_unused(_without_dead_stores(_with_sure_locals(body), frozenset(), reads)[0])


def is_observed(expr: Expr) -> bool:
    return isinstance(expr, (Mark, Foreign)) or (isinstance(expr, Op) and expr.name == "count")


def without_unused(body: Block) -> Block:
    read = {part.id for part in expressions(body) if isinstance(part, Local)}

    def kept(block: Block) -> Block:
        return tuple(
            map_statement(stmt, lambda expr: expr, kept) if blocks_of(stmt) else stmt
            for stmt in block
            if not isinstance(stmt, Assign)
            or stmt.target.id in read
            or any(map(is_observed, subexpressions(stmt.value)))
        )

    return kept(body)


def once(body: Block) -> Block | None:
    """One pass of a loop as plain code, if each `Break` in it is a guard at its top level."""
    for place, stmt in enumerate(body):
        if isinstance(stmt, If) and stmt.then == (Break(),) and not stmt.otherwise:
            rest = once(body[place + 1 :])
            return None if rest is None else (*body[:place], If(fold(negate(stmt.test)), rest))
        if may_break((stmt,)):
            return None
    return body


def may_break(block: Block) -> bool:
    """Whether it can leave the loop that it stands in."""
    return any(
        isinstance(stmt, Break)
        or (not isinstance(stmt, (For, Loop)) and any(map(may_break, blocks_of(stmt))))
        for stmt in block
    )


def _with_sure_locals(body: Block) -> Block:
    """A local is never none if none of its values can be, given that of all such locals."""
    listed = list(statements(body))
    assigns = [stmt for stmt in listed if isinstance(stmt, Assign)]
    sure = {assign.target.id for assign in assigns if not assign.target.is_list}
    sure -= {stmt.target.id for stmt in listed if isinstance(stmt, (Ask, Roll))}

    def marked(expr: Expr) -> Expr:
        if isinstance(expr, Local):
            return replace(expr, never_none=True) if expr.id in sure else expr
        return fold(map_operands(expr, marked))

    while unsure := {
        a.target.id for a in assigns if a.target.id in sure and not is_never_none(marked(a.value))
    }:
        sure -= unsure
    return map_expressions(body, marked) if sure else body


def _without_dead_stores(
    block: Block, dead: frozenset[int], reads: Reads
) -> tuple[Block, frozenset[int]]:
    """`dead` are the variables that are set whole after the block, before anything looks at them.
    It also gives those of which that is so before the block."""
    kept: list[Stmt] = []
    for stmt in reversed(block):
        if isinstance(stmt, Store) and stmt.variable in dead and _is_idle(stmt):
            continue
        if isinstance(stmt, If):
            then, in_then = _without_dead_stores(stmt.then, dead, reads)
            otherwise, in_otherwise = _without_dead_stores(stmt.otherwise, dead, reads)
            kept.append(If(stmt.test, then, otherwise))
            dead, looked = in_then & in_otherwise, reads(If(stmt.test, ()))
        else:
            kept.append(stmt)
            dead |= {stmt.variable} if isinstance(stmt, Store) and stmt.index is None else set()
            looked = None if isinstance(stmt, Break) else reads(stmt)
        dead = frozenset() if looked is None else dead - looked
    return tuple(reversed(kept)), dead


def _is_idle(store: Store) -> bool:
    """Whether working out its value can neither fault nor be noticed."""
    return all(
        isinstance(part, (Const, Local, Load)) or (isinstance(part, Op) and part.name == "eq")
        for part in subexpressions(*expressions_of(store))
    )
