"""A Plan to Python source. No text of a rule file enters it: only numbers and made-up names."""

from typing import Any

from unodsl.backends.python.expressions import Module
from unodsl.backends.python.layout import Layout
from unodsl.backends.python.listings import write_entry, write_listings, write_playout
from unodsl.backends.python.statements import write_function, write_procedure
from unodsl.program.plan import Plan


def generate(plan: Plan, layout: Layout) -> tuple[str, dict[str, Any]]:
    """The source, and the tables that it reads.

    It defines `f{index}` and `p{index}` for the plan's functions and procedures; `take{index}`,
    which begins an action; `calls`, `reactions` and `legal`, which list a seat's actions;
    `window_is_open`, `may_call` and `may_react`, which spare most of that listing between moves;
    and, when tallied, `playout`.
    """
    module = Module(plan, layout)
    for index, function in plan.functions.items():
        write_function(module, index, function)
    # A game only ever enters an action by its entry, which holds its body to save a call.
    entered = {action.run for action in plan.program.actions if not plan.tally}
    for index, procedure in plan.procedures.items():
        if index not in entered:
            write_procedure(module, index, procedure)
    for action in plan.program.actions:
        write_entry(module, action)
    write_listings(module)
    if plan.tally:
        write_playout(module)
    return "\n".join(module.lines), module.tables
