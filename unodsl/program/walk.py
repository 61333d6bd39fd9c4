"""Ways to visit and rebuild code without naming every kind of node."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from unodsl.program.code import (
    Ask,
    Assign,
    Block,
    Call,
    Do,
    Each,
    Expr,
    Fire,
    For,
    Foreign,
    If,
    Load,
    Local,
    Lookup,
    Loop,
    Mark,
    Op,
    Roll,
    Run,
    Say,
    Stmt,
    Store,
)

Change = Callable[[Expr], Expr]


def operands(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, (Op, Call, Foreign)):
        return expr.args
    if isinstance(expr, (Load, Lookup)):
        return () if expr.index is None else (expr.index,)
    if isinstance(expr, Each):
        return expr.source, expr.body
    return (expr.value,) if isinstance(expr, Mark) else ()


def map_operands(expr: Expr, change: Change) -> Expr:
    if isinstance(expr, Op):
        return Op(expr.name, tuple(map(change, expr.args)), expr.site)
    if isinstance(expr, Load):
        return expr if expr.index is None else Load(expr.variable, change(expr.index))
    if isinstance(expr, Lookup):
        return Lookup(expr.table, change(expr.index), expr.of_faces)
    if isinstance(expr, Call):
        return Call(expr.function, tuple(map(change, expr.args)))
    if isinstance(expr, Each):
        return Each(expr.name, expr.item, change(expr.source), change(expr.body), expr.site)
    if isinstance(expr, Mark):
        return Mark(expr.rule, change(expr.value))
    if isinstance(expr, Foreign):
        return Foreign(expr.index, tuple(map(change, expr.args)), expr.site)
    return expr


def subexpressions(*roots: Expr) -> Iterator[Expr]:
    waiting = list(roots)
    while waiting:
        expr = waiting.pop()
        yield expr
        waiting += operands(expr)


def mentions(expr: Expr, local: Local) -> bool:
    return any(isinstance(part, Local) and part.id == local.id for part in subexpressions(expr))


def free_locals(expr: Expr) -> list[Local]:
    parts = list(subexpressions(expr))
    bound = {part.item.id for part in parts if isinstance(part, Each)}
    return list({p.id: p for p in parts if isinstance(p, Local) and p.id not in bound}.values())


def substitute(expr: Expr, values: Mapping[int, Expr]) -> Expr:
    """Puts expressions in place of locals, given by id."""
    if isinstance(expr, Local):
        return values.get(expr.id, expr)
    return map_operands(expr, lambda part: substitute(part, values))


def replace_all(expr: Expr, old: Expr, new: Expr) -> Expr:
    return new if expr == old else map_operands(expr, lambda part: replace_all(part, old, new))


def blocks_of(stmt: Stmt) -> tuple[Block, ...]:
    if isinstance(stmt, If):
        return stmt.then, stmt.otherwise
    return (stmt.body,) if isinstance(stmt, (For, Loop, Fire)) else ()


def expressions_of(stmt: Stmt) -> tuple[Expr, ...]:
    """The statement's own expressions, without those of the blocks under it."""
    found: tuple[Expr | None, ...]
    match stmt:
        case If(value) | Assign(_, value) | For(_, value) | Roll(_, _, value):
            return (value,)
        case Run(_, args) | Do(_, args):
            return args
        case Ask(_, _, asked, options, args):
            return asked, options, *args
        case Store(_, index, value):
            found = index, value
        case Say(_, audience, args):
            found = audience, *args
        case Loop(count):
            found = (count,)
        case _:
            return ()
    return tuple(expr for expr in found if expr is not None)


def statements(block: Iterable[Stmt]) -> Iterator[Stmt]:
    for stmt in block:
        yield stmt
        for inner in blocks_of(stmt):
            yield from statements(inner)


def expressions(block: Iterable[Stmt]) -> Iterator[Expr]:
    """Every expression and subexpression anywhere in a block."""
    return subexpressions(*(expr for stmt in statements(block) for expr in expressions_of(stmt)))


def map_statement(stmt: Stmt, change: Change, inner: Callable[[Block], Block]) -> Stmt:
    """The statement with `change` made to its own expressions, and `inner` to its blocks."""
    match stmt:
        case If(test, then, otherwise, site):
            return If(change(test), inner(then), inner(otherwise), site)
        case Store(variable, index, value):
            return Store(variable, None if index is None else change(index), change(value))
        case Assign(target, value):
            return Assign(target, change(value))
        case Run(procedure, args):
            return Run(procedure, tuple(map(change, args)))
        case Do(name, args, site):
            return Do(name, tuple(map(change, args)), site)
        case Fire(rule, body):
            return Fire(rule, inner(body))
        case For(item, source, body, site):
            return For(item, change(source), inner(body), site)
        case Loop(count, body, site):
            return Loop(None if count is None else change(count), inner(body), site)
        case Say(message, audience, args):
            return Say(message, audience and change(audience), tuple(map(change, args)))
        case Ask(target, prompt, asked, options, args):
            return Ask(target, prompt, change(asked), change(options), tuple(map(change, args)))
        case Roll(target, chance, options):
            return Roll(target, chance, change(options))
    return stmt


def map_expressions(block: Block, change: Change) -> Block:
    return tuple(
        map_statement(stmt, change, lambda inner: map_expressions(inner, change)) for stmt in block
    )


def procedures_run(block: Block) -> list[int]:
    return [stmt.procedure for stmt in statements(block) if isinstance(stmt, Run)]


def functions_called(parts: Iterable[Expr]) -> list[int]:
    return [part.function for part in parts if isinstance(part, Call)]


def post_order(starts: Iterable[int], successors: Callable[[int], Iterable[int]]) -> list[int]:
    """Every node within reach, each after its successors unless they lie on a cycle."""
    order: list[int] = []
    found: set[int] = set()
    path = [(-1, iter(starts))]
    while path:
        node = next(path[-1][1], None)
        if node is None:
            order.append(path.pop()[0])
        elif node not in found:
            found.add(node)
            path.append((node, iter(successors(node))))
    return order[:-1]
