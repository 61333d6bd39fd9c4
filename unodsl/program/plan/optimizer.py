"""Inlines rules, folds what is known, and leaves out what nothing uses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from unodsl.program.code import (
    NONE,
    TRUE,
    Ask,
    Assign,
    Block,
    Call,
    Const,
    Do,
    Each,
    Expr,
    Fire,
    For,
    Foreign,
    Function,
    If,
    Load,
    Local,
    Loop,
    Mark,
    Op,
    Procedure,
    Run,
    Say,
    Stmt,
    Store,
    negate,
    op,
)
from unodsl.program.fold import EMPTY, fold, is_never_none
from unodsl.program.model import Program
from unodsl.program.plan.faces import FaceSets
from unodsl.program.plan.facts import Reasoner, Writes
from unodsl.program.plan.pruning import is_observed, once, without_unused
from unodsl.program.walk import (
    blocks_of,
    expressions,
    map_operands,
    map_statement,
    operands,
    post_order,
    procedures_run,
    statements,
    subexpressions,
)

_SMALL_FUNCTION, _SHALLOW_FUNCTION = 250, 16
_TINY_PROCEDURE, _SMALL_PROCEDURE, _LARGEST_PROCEDURE = 30, 160, 2500
# Python refuses more than 20 nested loops or 100 indents.
_MOST_LOOPS, _MOST_BLOCKS = 3, 14

Known = dict[int, Expr]


def constant_variables(program: Program, entries: Iterable[int]) -> frozenset[int]:
    """The variables that nothing ever changes from their start."""
    kernel = program.kernel
    changed = {kernel.turn, kernel.dealer, kernel.color, kernel.round, kernel.score, kernel.face}
    changed |= {i for i, variable in enumerate(program.variables) if variable.lasts == "tally"}
    if any(foreign.acts for foreign in program.foreigns):
        changed |= {
            i
            for i, variable in enumerate(program.variables)
            if i not in (kernel.seen, kernel.order)
        }
    for index in post_order(entries, lambda i: procedures_run(program.procedures[i].body)):
        for stmt in statements(program.procedures[index].body):
            if (
                isinstance(stmt, Store)
                and stmt.value != program.variables[stmt.variable].first_value
            ):
                changed.add(stmt.variable)
    return frozenset(
        index
        for index, variable in enumerate(program.variables)
        if index not in changed
        and not variable.is_zone
        and (variable.per == "table" or variable.start == variable.type.blank)
    )


class Optimizer:
    def __init__(
        self, program: Program, entries: Sequence[int], *, narrate: bool, trace: bool
    ) -> None:
        self.program, self.entries, self.narrate, self.trace = program, entries, narrate, trace
        self.constants = constant_variables(program, entries)
        self.face_sets = FaceSets(program)
        self._functions: dict[int, tuple[Function, bool]] = {}
        self._procedures: dict[int, Procedure] = {}
        self._inlined: dict[int, int] = {}
        self._writes: dict[int, Writes] = {}
        self._reads: dict[int, frozenset[int] | None] = {}
        self.reasoner = Reasoner(program, self._writes)
        self._inlining_budget = self._depth = 0

    def function(self, index: int) -> Function:
        return self._function(index)[0]

    def _function(self, index: int) -> tuple[Function, bool]:
        if index not in self._functions:
            function = self.program.functions[index]
            value = self.expr(function.value, {})
            small = _size(subexpressions(value)) <= _SMALL_FUNCTION
            self._functions[index] = (
                replace(function, value=value),
                small and _height(value) <= _SHALLOW_FUNCTION and not function.lenient,
            )
        return self._functions[index]

    def procedures(self) -> dict[int, Procedure]:
        """Optimises every procedure in reach, callees first, so that each is final when inlined."""
        source = self.program.procedures
        order = post_order(self.entries, lambda index: procedures_run(source[index].body))
        uses = Counter(callee for index in order for callee in procedures_run(source[index].body))
        for index in order:
            procedure = source[index]
            self._inlining_budget = _LARGEST_PROCEDURE
            body = self.block(procedure.body, {})
            if not self.trace:
                body = self.reasoner.block(body, {})[0]
                self._writes[index] = None if procedure.recursive else self.reasoner.written(body)
            body = without_unused(body)
            self._procedures[index] = replace(procedure, body=body)
            self._reads[index] = None if self.trace else self.reads(If(TRUE, body))
            size = _size(expressions(body)) + _size(statements(body))
            loops, blocks = _nesting(body)
            if (
                not procedure.recursive
                and (size <= _SMALL_PROCEDURE or uses[index] == 1)
                and loops <= _MOST_LOOPS
                and blocks <= _MOST_BLOCKS
                and (not self.trace or not body)
            ):
                self._inlined[index] = size
        return self._procedures

    def reads(self, stmt: Stmt) -> frozenset[int] | None:
        """None if anything may be looked at, as when play stops at a question or a round's end."""
        found, kernel = set[int](), self.program.kernel
        for each in statements((stmt,)):
            if isinstance(each, Ask) or (isinstance(each, Do) and each.name == "close"):
                return None
            if isinstance(each, Run):
                if (callee := self._reads.get(each.procedure)) is None:
                    return None
                found |= callee
        for part in expressions((stmt,)):
            if isinstance(part, (Call, Foreign)):
                return None
            found |= {part.variable} if isinstance(part, Load) else set()
        # Operations and messages read these without naming them.
        unnamed = (kernel.face, kernel.out, kernel.order, kernel.seen)
        return frozenset(found).union(variable for variable in unnamed if variable is not None)

    def expr(self, expr: Expr, known: Known) -> Expr:
        if isinstance(expr, Local):
            return known.get(expr.id, expr)
        if isinstance(expr, Const):
            return expr
        if isinstance(expr, Load):
            return self._load(expr, known)
        if isinstance(expr, Mark) and not self.trace:
            return self.expr(expr.value, known)
        if isinstance(expr, Each):
            return self._each(expr, known)
        if isinstance(expr, Op) and expr.name == "count":
            return op("count", expr.args[0], self.expr(expr.args[1], known))
        expr = map_operands(expr, lambda part: self.expr(part, known))
        if isinstance(expr, Call):
            function, small = self._function(expr.function)
            if small and all(map(_is_cheap, expr.args)):
                given = zip(function.parameters, expr.args, strict=True)
                return self.expr(function.value, {local.id: arg for local, arg in given})
        return fold(expr)

    def _load(self, load: Load, known: Known) -> Expr:
        kernel = self.program.kernel
        if load.variable in self.constants:
            return self.program.variables[load.variable].first_value
        if load.index is not None:
            return Load(load.variable, self.expr(load.index, known))
        return Load(load.variable, never_none=load.variable in (kernel.turn, kernel.dealer))

    def _each(self, each: Each, known: Known) -> Expr:
        source = self.expr(each.source, known)
        item = replace(each.item, never_none=_holds_no_none(source))
        body = self.expr(each.body, {**known, item.id: item})
        folded = fold(Each(each.name, item, source, body, each.site))
        searches_zone = (
            isinstance(folded, Each) and folded.name == "any" and isinstance(source, Load)
        )
        if searches_zone and (faces := self.face_sets.where(body, item)):
            return op("some", op("both", op("held", source), faces))
        return folded

    def block(self, block: Block, known: Known) -> Block:
        known = dict(known)
        return tuple(new for stmt in block for new in self._statement(stmt, known))

    def _nested(self, block: Block, known: Known) -> Block:
        self._depth += 1
        block = self.block(block, known)
        self._depth -= 1
        return block

    def _statement(self, stmt: Stmt, known: Known) -> Block:
        match stmt:
            case Say() if not self.narrate:
                return ()
            case Store(variable) if variable in self.constants:
                return ()
            case Fire(_, body) if not self.trace:
                return self.block(body, known)
            case Assign(target, value):
                return self._bind(target, self.expr(value, known), known)
            case Run(procedure, args):
                return self._run(procedure, tuple(self.expr(arg, known) for arg in args))
            case If():
                return self._if(stmt, known)
            case For(item, source, body, site):
                source = self.expr(source, known)
                item = replace(item, never_none=_holds_no_none(source))
                body = self._nested(body, {**known, item.id: item})
                return (For(item, source, body, site),) if body and source != EMPTY else ()
        new = map_statement(stmt, lambda e: self.expr(e, known), lambda b: self._nested(b, known))
        if isinstance(new, Loop) and new.count == Const(1):
            return (new,) if (plain := once(new.body)) is None else plain
        return () if isinstance(new, Loop) and new.count == Const(0) else (new,)

    def _bind(self, target: Local, value: Expr, known: Known) -> Block:
        if target.mutable:
            return (Assign(target, value),)
        if isinstance(value, Const) or (isinstance(value, Local) and not value.mutable):
            known[target.id] = value
            return ()
        known[target.id] = target = replace(target, never_none=is_never_none(value))
        return (Assign(target, value),)

    def _if(self, stmt: If, known: Known) -> Block:
        test = self.expr(stmt.test, known)
        if isinstance(test, Const):
            return self.block(stmt.then if test.value else stmt.otherwise, known)
        then, otherwise = self._nested(stmt.then, known), self._nested(stmt.otherwise, known)
        if then:
            return (If(test, then, otherwise),)
        if otherwise or any(is_observed(part) for part in subexpressions(test)):
            return (If(fold(negate(test)), otherwise),)
        return ()

    def _run(self, index: int, args: tuple[Expr, ...]) -> Block:
        # Code under two conditions seldom runs, so copying it would only slow the compiling.
        budget = (
            self._inlining_budget
            if self._depth < 2
            else min(self._inlining_budget, _TINY_PROCEDURE)
        )
        if self._inlined.get(index, budget + 1) > budget:
            return self._guarded(Run(index, args))
        procedure, known = self._procedures[index], Known()
        self._inlining_budget -= self._inlined[index]
        given = zip(procedure.parameters, args, strict=True)
        bound = [stmt for local, arg in given for stmt in self._bind(local, arg, known)]
        return (*bound, *self.block(procedure.body, known))

    def _guarded(self, run: Run) -> Block:
        """If the callee is a single `if` with a cheap test, tests that first, which saves most
        calls.
        """
        callee = self._procedures.get(run.procedure)
        match callee and not callee.recursive and callee.body:
            case (If(test, _, ()),) if callee and _is_cheap(test) and all(map(_is_cheap, run.args)):
                given = zip(callee.parameters, run.args, strict=True)
                return (If(self.expr(test, {local.id: arg for local, arg in given}), (run,)),)
        return (run,)


def _is_cheap(expr: Expr) -> bool:
    """Whether an argument may be worked out at each of its uses."""
    parts = list(subexpressions(expr))
    return len(parts) <= 8 and not any(isinstance(p, (Each, Call)) or is_observed(p) for p in parts)


def _holds_no_none(source: Expr) -> bool:
    if isinstance(source, Each):
        return source.name == "filter" and _holds_no_none(source.source)
    if isinstance(source, Op) and source.name == "list":
        return all(isinstance(arg, Const) and arg.value != NONE for arg in source.args)
    return isinstance(source, Load) or (isinstance(source, Op) and source.name in ("seats", "ring"))


def _size(nodes: Iterable[object]) -> int:
    return sum(1 for _ in nodes)


def _height(expr: Expr) -> int:
    return 1 + max(map(_height, operands(expr)), default=0)


def _nesting(block: Block) -> tuple[int, int]:
    """How deep its loops go, and its blocks of any sort."""
    loops = blocks = 0
    for stmt in block:
        for inner in blocks_of(stmt):
            inner_loops, inner_blocks = _nesting(inner)
            loops = max(loops, inner_loops + isinstance(stmt, (For, Loop)))
            blocks = max(blocks, inner_blocks + 1)
    return loops, blocks
