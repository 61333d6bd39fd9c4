"""Turns a Program into the code that a back end runs. Back ends share it, so they agree."""

from dataclasses import dataclass, fields
from typing import Literal

from unodsl.program.code import Function, Procedure
from unodsl.program.model import Program
from unodsl.program.plan.budget import meter
from unodsl.program.plan.entries import specialised
from unodsl.program.plan.listing import Listing, listings
from unodsl.program.plan.optimizer import Optimizer
from unodsl.program.plan.tally import Tally, add_counters
from unodsl.program.walk import (
    expressions,
    functions_called,
    post_order,
    procedures_run,
    subexpressions,
)

# `narrated` reports events, `traced` also says which rules decided, and `tallied` only counts.
Mode = Literal["narrated", "traced", "tallied"]


@dataclass(frozen=True)
class Plan:
    """The optimised code of one build.

    `functions` and `procedures` hold what is left after inlining, by their Program index.
    `constants` are the variables that nothing changes, which have no place in a state. Those
    that are `settled` have that value between any two actions, and the code relies on it. With a
    tally, `program` is a copy that has the counters among its variables.
    """

    program: Program
    mode: Mode
    constants: frozenset[int]
    settled: dict[int, int]
    functions: dict[int, Function]
    procedures: dict[int, Procedure]
    listings: tuple[Listing, ...]
    tally: Tally | None


def entry_points(program: Program) -> list[int]:
    if any(foreign.acts for foreign in program.foreigns):
        return list(range(len(program.procedures)))
    steps = [getattr(program.steps, field.name) for field in fields(program.steps)]
    return steps + [action.run for action in program.actions]


def make_plan(program: Program, mode: Mode) -> Plan:
    tally = None
    if mode == "tallied":
        program, tally = add_counters(program)
    entries = entry_points(program)
    optimizer = Optimizer(program, entries, narrate=mode != "tallied", trace=mode == "traced")
    optimized = optimizer.procedures()
    settled: dict[int, int] = {}
    if mode != "traced":
        actions, settled = specialised(optimizer, optimized)
        optimized = optimized | actions
    kept = post_order(entries, lambda index: procedures_run(optimized[index].body))
    procedures = {index: optimized[index] for index in kept}
    listed = listings(program, optimizer)
    gates = [a.gate for a in program.actions if a.kind == "judged" or mode == "traced"]
    called = [
        program.seating,
        *([program.teammate] if tally and program.teammate is not None else []),
        *gates,
        *(action.clock.seconds for action in program.actions if action.clock),
        *functions_called(subexpressions(*(part for each in listed for part in each.parts))),
        *functions_called(expressions(stmt for p in procedures.values() for stmt in p.body)),
    ]
    used = post_order(
        called, lambda i: functions_called(subexpressions(optimizer.function(i).value))
    )
    functions = {index: optimizer.function(index) for index in used}
    functions, procedures, listed = meter(program, functions, procedures, listed)
    return Plan(program, mode, optimizer.constants, settled, functions, procedures, listed, tally)
