"""Propagates what earlier tests and stores have settled into the code after them.

Rules are written separately, so they often repeat each other's tests. Once they are inlined side by
side, most of those tests have a known result.
"""

from collections.abc import Iterator, Mapping

from unodsl.program.code import (
    FALSE,
    TRUE,
    Ask,
    Assign,
    Block,
    Break,
    Call,
    Const,
    Do,
    Each,
    Expr,
    For,
    Foreign,
    If,
    Load,
    Local,
    Lookup,
    Mark,
    Op,
    Roll,
    Run,
    Stmt,
    Store,
)
from unodsl.program.fold import fold
from unodsl.program.model import Program
from unodsl.program.plan.pruning import may_break
from unodsl.program.walk import blocks_of, map_operands, map_statement, subexpressions

# Each expression's known value, with what it depends on: variables by index, and locals as ~id.
Facts = dict[Expr, tuple[Expr, frozenset[int]]]
# What a statement can change; None if that may be anything.
Writes = frozenset[int] | None

_COMPARISONS = ("eq", "lt", "le")
_MOST_FACTS = 40


class Reasoner:
    """`writes` holds what each procedure that has been optimised so far can change."""

    def __init__(self, program: Program, writes: Mapping[int, Writes]) -> None:
        self.program, self.writes = program, writes
        kernel = program.kernel
        self._implicit_reads = {
            **dict.fromkeys(("face", "held"), () if kernel.face is None else (kernel.face,)),
            "neighbor": (kernel.out, kernel.order),
            "ring": (kernel.order,),
        }

    def _learn(self, facts: Facts, subject: Expr, value: Expr) -> None:
        rests_on = set()
        for part in subexpressions(subject, value):
            if isinstance(part, (Call, Each, Foreign, Mark)) or len(facts) >= _MOST_FACTS:
                return
            if isinstance(part, Load):
                if self.program.variables[part.variable].lasts == "tally":
                    return
                rests_on.add(part.variable)
            elif isinstance(part, Local):
                rests_on.add(~part.id)
            elif isinstance(part, Op):
                rests_on.update(self._implicit_reads.get(part.name, ()))
        facts[subject] = value, frozenset(rests_on)

    def assuming(self, facts: Facts, test: Expr, truth: bool) -> Facts:
        facts, waiting = dict(facts), [(test, truth)]
        while waiting:
            test, truth = waiting.pop()
            if isinstance(test, Op) and test.name == "not":
                waiting.append((test.args[0], not truth))
            elif isinstance(test, Op) and test.name == ("and" if truth else "or"):
                waiting += [(term, truth) for term in test.args]
            elif isinstance(test, (Load, Lookup)) or (
                isinstance(test, Op) and test.name in _COMPARISONS
            ):
                self._learn(facts, test, TRUE if truth else FALSE)
                if truth and isinstance(test, Op) and test.name == "eq":
                    for one, other in (test.args, test.args[::-1]):
                        if isinstance(one, Load) and _is_plain(other):
                            self._learn(facts, one, other)
        return facts

    def expr(self, expr: Expr, facts: Facts) -> Expr:
        if isinstance(expr, Const):
            return expr
        if isinstance(expr, Local):
            return facts[expr][0] if expr in facts else expr
        if isinstance(expr, Op) and expr.name in ("and", "or"):
            terms: list[Expr] = []
            for term in expr.args:
                facts = self.assuming(facts, terms[-1], expr.name == "and") if terms else facts
                terms.append(self.expr(term, facts))
            return fold(Op(expr.name, tuple(terms)))
        if isinstance(expr, Op) and expr.name in ("if", "faces_if"):
            test = self.expr(expr.args[0], facts)
            then = self.expr(expr.args[1], self.assuming(facts, test, True))
            otherwise = self.expr(expr.args[2], self.assuming(facts, test, False))
            return fold(Op(expr.name, (test, then, otherwise)))
        if isinstance(expr, Op) and expr.name in ("count", "anyone"):
            return Op(expr.name, (expr.args[0], *(self.expr(arg, facts) for arg in expr.args[1:])))
        if isinstance(expr, Each):
            facts = _forgetting(facts, frozenset([~expr.item.id]))
        expr = fold(map_operands(expr, lambda part: self.expr(part, facts)))
        is_subject = isinstance(expr, (Load, Lookup)) or (
            isinstance(expr, Op) and expr.name in _COMPARISONS
        )
        return facts[expr][0] if is_subject and facts and expr in facts else expr

    def block(self, block: Block, facts: Facts) -> tuple[Block, Facts | None]:
        """The simpler block, and what is known after it: None if it never ends normally."""
        result: list[Stmt] = []
        for stmt in block:
            simpler, after = self._statement(stmt, facts)
            result += simpler
            if after is None:
                return tuple(result), None
            facts = after
        return tuple(result), facts

    def _statement(self, stmt: Stmt, facts: Facts) -> tuple[Block, Facts | None]:
        if isinstance(stmt, If):
            return self._if(stmt, facts)
        after = _forgetting(facts, self.written((stmt,)))
        if blocks_of(stmt):
            simpler = map_statement(
                stmt, lambda e: self.expr(e, facts), lambda b: self.block(b, after)[0]
            )
            return (simpler,), after
        stmt = map_statement(stmt, lambda e: self.expr(e, facts), lambda b: b)
        if isinstance(stmt, Store) and self.program.variables[stmt.variable].per == "table":
            place = Load(stmt.variable)
            if place in facts and facts[place][0] == stmt.value:
                return (), facts
            if _is_plain(stmt.value) and not self.program.variables[stmt.variable].holds_list:
                self._learn(after, place, stmt.value)
        if isinstance(stmt, Assign) and not stmt.target.is_list and _is_plain(stmt.value):
            self._learn(after, stmt.target, stmt.value)
        leaves = isinstance(stmt, Break) or (isinstance(stmt, Do) and stmt.name == "close")
        return (stmt,), None if leaves else after

    def _if(self, stmt: If, facts: Facts) -> tuple[Block, Facts | None]:
        test = self.expr(stmt.test, facts)
        if isinstance(test, Const):
            return self.block(stmt.then if test.value else stmt.otherwise, facts)
        then, after_then = self.block(stmt.then, self.assuming(facts, test, True))
        otherwise, after_otherwise = self.block(stmt.otherwise, self.assuming(facts, test, False))
        after = after_then if after_otherwise is None else after_otherwise
        if after_then is not None and after_otherwise is not None:
            after = {k: fact for k, fact in after_then.items() if after_otherwise.get(k) == fact}
        return (If(test, then, otherwise),), after

    def written(self, block: Block) -> Writes:
        """What may have changed once it has run, which leaves out what ends the round."""
        found: set[int] = set()
        for stmt in _going_on(block):
            if isinstance(stmt, Store):
                found.add(stmt.variable)
            elif isinstance(stmt, Assign) and isinstance(stmt.value, Foreign):
                return None
            elif isinstance(stmt, (Assign, Ask, Roll, For)):
                found.add(~(stmt.item if isinstance(stmt, For) else stmt.target).id)
            elif isinstance(stmt, Do):
                found.update(arg.variable for arg in stmt.args if isinstance(arg, Load))
            elif isinstance(stmt, Run):
                if (callee := self.writes.get(stmt.procedure)) is None:
                    return None
                found.update(variable for variable in callee if variable >= 0)
        return frozenset(found)


def _going_on(block: Block) -> Iterator[Stmt]:
    last = block[-1] if block else None
    if isinstance(last, Do) and last.name == "close" and not may_break(block):
        return
    for stmt in block:
        yield stmt
        for inner in blocks_of(stmt):
            yield from _going_on(inner)


def _is_plain(expr: Expr) -> bool:
    return isinstance(expr, Const) or (isinstance(expr, Local) and not expr.mutable)


def _forgetting(facts: Facts, writes: Writes) -> Facts:
    if writes is None:
        return {}
    return {subject: fact for subject, fact in facts.items() if writes.isdisjoint(fact[1])}
