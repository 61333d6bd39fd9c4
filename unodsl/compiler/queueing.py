"""Actions that rules have a player take.

One that ran inside another would end the turn twice. So each joins a queue, as its number, its seat
and its card or target, and the queue is run once the action that is under way has ended.
"""

from collections.abc import Callable
from dataclasses import replace

from unodsl.compiler.symbols import Symbols
from unodsl.program.code import (
    NOTHING,
    Assign,
    Break,
    Call,
    Const,
    Expr,
    If,
    Load,
    Loop,
    Procedure,
    Run,
    Stmt,
    Store,
    negate,
    op,
)
from unodsl.program.model import CARD, NUMBER, Variable

_QUEUE, _WIDTH = "<queue>", 3


def enqueued(symbols: Symbols, action: str, seat: Expr, taken: Expr, site: int) -> Store:
    if _QUEUE not in symbols.variable_ids:
        symbols.add_variable(Variable(_QUEUE, NUMBER.list))
    if action not in symbols.queued:
        symbols.queued.append(action)
    queue, entry = symbols.variable_ids[_QUEUE], (Const(symbols.queued.index(action)), seat, taken)
    return Store(queue, None, op("concat", symbols.read(queue).expr, op("list", *entry), site=site))


def run_queue_after(
    ends: list[int],
    procedures: dict[int, Procedure],
    symbols: Symbols,
    linked: Callable[[str], tuple[int, int]],
) -> None:
    """Adds that to the procedures in `ends`. `linked` gives an action's procedure, and the function
    that says whether it could be taken."""
    variable, hand = symbols.variable_ids[_QUEUE], symbols.variable_ids["hand"]
    queue, entry = symbols.read(variable).expr, [symbols.local(NUMBER) for _ in range(_WIDTH)]
    body: list[Stmt] = [If(op("eq", op("length", queue), Const(0)), (Break(),))]
    body += [Assign(part, op("at", queue, Const(at), NOTHING)) for at, part in enumerate(entry)]
    rest = op("sub", op("length", queue), Const(_WIDTH))
    body.append(Store(variable, None, op("tail", queue, rest)))
    for number, name in enumerate(symbols.queued):
        (run, could), parameters = linked(name), symbols.routines[name].parameters
        args = tuple(entry[1 : 1 + len(parameters)])
        tests = [op("eq", entry[0], Const(number)), *(negate(op("eq", a, NOTHING)) for a in args)]
        if any(parameter.type == CARD for parameter in parameters.values()):
            tests.append(op("contains", Load(hand, args[0]), args[1]))
        procedures[alone := len(procedures)] = procedures[run]
        body.append(If(op("and", *tests, Call(could, args)), (Run(alone, args),)))
    site = procedures[len(procedures) - 1].site
    draining = Run(len(procedures))
    procedures[draining.procedure] = Procedure("queue", (), (Loop(None, tuple(body), site),), site)
    is_queued = If(op("lt", Const(0), op("length", queue)), (draining,))
    for index in ends:
        procedures[index] = replace(procedures[index], body=(*procedures[index].body, is_queued))
