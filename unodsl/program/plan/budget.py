"""Adds the step budget, which makes every action stop.

Code that can run only a few thousand times in one action is not counted, which keeps ordinary play
fast. Every other loop pass and call takes steps from the budget.
"""

from collections import defaultdict
from dataclasses import replace

from unodsl import limits
from unodsl.program.code import (
    Ask,
    Assign,
    Block,
    Call,
    Const,
    Do,
    Each,
    Expr,
    For,
    Function,
    Load,
    Local,
    Loop,
    Op,
    Procedure,
    Run,
    Say,
    Stmt,
    op,
)
from unodsl.program.model import Program
from unodsl.program.plan.listing import Listing
from unodsl.program.walk import map_operands, map_statement, statements

_UNCOUNTED = 5_000
_ENDLESS = limits.STEPS
# For a message and each item that it lists. They are kept, and a loop must not fill the memory.
_STEPS_PER_MESSAGE = 50
_WHOLE_LIST_OPS = ("range", "concat", "distinct", "sum", "least", "most")


def meter(
    program: Program,
    functions: dict[int, Function],
    procedures: dict[int, Procedure],
    listings: tuple[Listing, ...],
) -> tuple[dict[int, Function], dict[int, Procedure], tuple[Listing, ...]]:
    """Adds the counting. Both dictionaries have callees first.

    They are walked in reverse, so how often a callee can run is known by the time it is reached.
    """
    metering = _Meter(program)
    new_listings = tuple(
        listing.mapped(lambda part: metering.expr(part, len(program.faces))) for listing in listings
    )
    new_procedures, new_functions = dict(procedures), dict(functions)
    for index, procedure in reversed(procedures.items()):
        times = _ENDLESS if procedure.recursive else max(metering.runs[index], 1)
        metering.measure_lists(procedure.body)
        metering.site = procedure.site
        charge = (Do("spend", (Const(1),), procedure.site),) if times > _UNCOUNTED else ()
        new_procedures[index] = replace(
            procedure, body=charge + metering.block(procedure.body, times)
        )
    metering.lengths = {}
    for index, function in reversed(functions.items()):
        times = max(metering.calls[index], 1)
        value = metering.expr(function.value, times)
        if times > _UNCOUNTED:
            value = op("spend", value, site=function.site)
        new_functions[index] = replace(function, value=value)
    return new_functions, new_procedures, new_listings


class _Meter:
    """`times` is the most often that the code at hand can run in one action."""

    def __init__(self, program: Program) -> None:
        self.program, self.site = program, 0
        self.runs: dict[int, int] = defaultdict(int)
        self.calls: dict[int, int] = defaultdict(int)
        self.lengths: dict[int, int] = {}

    def measure_lists(self, body: Block) -> None:
        """Bounds the length of each list local, if three passes over the body settle that."""
        assigns = [s for s in statements(body) if isinstance(s, Assign) and s.target.is_list]
        self.lengths = {assign.target.id: 0 for assign in assigns}
        for _ in range(3):
            before = dict(self.lengths)
            for assign in assigns:
                name = assign.target.id
                self.lengths[name] = max(self.lengths[name], self.longest(assign.value))
        if self.lengths != before:
            self.lengths = {}

    def longest(self, source: Expr) -> int:
        if isinstance(source, Each) and source.name != "flat":
            return self.longest(source.source)
        if isinstance(source, Load):
            return len(self.program.pieces)
        if isinstance(source, Op) and source.name in ("seats", "ring"):
            return self.program.max_players
        if isinstance(source, Op) and source.name in ("list", "only"):
            return len(source.args)
        if isinstance(source, Local):
            return self.lengths.get(source.id, limits.LIST_ITEMS)
        return limits.LIST_ITEMS

    def source(self, source: Expr, times: int, site: int) -> tuple[Expr, int]:
        passes = min(times * self.longest(source), _ENDLESS)
        source = self.expr(source, times)
        return (op("metered", source, site=site) if passes > _UNCOUNTED else source), passes

    def expr(self, expr: Expr, times: int) -> Expr:
        if isinstance(expr, Each):
            source, passes = self.source(expr.source, times, expr.site)
            return Each(expr.name, expr.item, source, self.expr(expr.body, passes), expr.site)
        if isinstance(expr, Call):
            self.calls[expr.function] += times
        expr = map_operands(expr, lambda part: self.expr(part, times))
        if isinstance(expr, Op) and expr.name in _WHOLE_LIST_OPS and times > _UNCOUNTED:
            if expr.name in ("range", "concat"):
                return op("metered", expr, site=expr.site)
            return op(expr.name, op("metered", expr.args[0], site=expr.site), site=expr.site)
        return expr

    def block(self, block: Block, times: int) -> Block:
        return tuple(new for stmt in block for new in self.statement(stmt, times))

    def statement(self, stmt: Stmt, times: int) -> Block:
        if not isinstance(stmt, (For, Loop)):
            return self._statement(stmt, times)
        outer, self.site = self.site, stmt.site
        block = self._statement(stmt, times)
        self.site = outer
        return block

    def _statement(self, stmt: Stmt, times: int) -> Block:
        if isinstance(stmt, For):
            source, passes = self.source(stmt.source, times, stmt.site)
            return (For(stmt.item, source, self.block(stmt.body, passes), stmt.site),)
        if isinstance(stmt, Loop):
            count = stmt.count and self.expr(stmt.count, times)
            if isinstance(count, Const) and times * count.value <= _UNCOUNTED:
                return (Loop(count, self.block(stmt.body, times * count.value), stmt.site),)
            charge = Do("spend", (Const(1),), stmt.site)
            # Charged at the end of a pass, so that a loop which is never entered costs nothing.
            return (Loop(count, (*self.block(stmt.body, _ENDLESS), charge), stmt.site),)
        if isinstance(stmt, Run):
            self.runs[stmt.procedure] += times
        stmt = map_statement(stmt, lambda e: self.expr(e, times), lambda b: self.block(b, times))
        if isinstance(stmt, Ask) and times > _UNCOUNTED:
            return (
                replace(
                    stmt,
                    options=op(
                        "metered", stmt.options, site=self.program.prompts[stmt.prompt].site
                    ),
                ),
            )
        if isinstance(stmt, Say) and times > _UNCOUNTED:
            slots = zip(self.program.messages[stmt.message].slots, stmt.args, strict=True)
            lists = [op("length", arg) for (_, type), arg in slots if type.is_list]
            each = Const(_STEPS_PER_MESSAGE)
            costs: list[Expr] = [each, *(op("mul", size, each) for size in lists)]
            return *(Do("spend", (cost,), self.site) for cost in costs), stmt
        if isinstance(stmt, Do) and stmt.name in ("shuffle", "move", "tuck") and times > _UNCOUNTED:
            charge = Do("spend", (op("length", stmt.args[0]),), stmt.site)
            return (charge, stmt) if self.longest(stmt.args[0]) > 1 else (stmt,)
        return (stmt,)
