"""Actions and replaced verbs."""

from unodsl.compiler.builtins.declaration import builtin
from unodsl.compiler.calls import action_called
from unodsl.compiler.checker import Checker
from unodsl.compiler.queueing import enqueued
from unodsl.compiler.symbols import Routine, Value
from unodsl.diagnostics import Span, rules_error
from unodsl.program.code import NOTHING, Call, Expr, Run, negate, op
from unodsl.program.model import TRUTH
from unodsl.syntax.tree import Term


def _meant(
    checker: Checker, span: Span, name: Term, taken: Value | None
) -> tuple[Routine, list[Expr]]:
    action = action_called(checker, name)
    types = [parameter.type for parameter in action.parameters.values()][1:]
    if len(types) != bool(taken):
        message = f"`{action.name}` takes {types[0] if types else 'nothing'}"
        raise rules_error("unknown-phrase", message, span)
    return action, [checker.convert(taken, types[0], span)] if taken else []


@builtin("(player) is made to (word action) [(quantity taken)]")
def is_made_to(checker: Checker, span: Span, seat: Expr, name: Term, taken: Value | None) -> None:
    """The player takes that action, with all its rules, as soon as the present one has ended:
    `next is made to draw`. It need not be their turn. If they then `could` not, nothing happens."""
    action, args = _meant(checker, span, name, taken)
    argument = args[0] if args else NOTHING
    checker.emit(span, enqueued(checker.symbols, action.name, seat, argument, checker.site(span)))


@builtin("(player) could (word action) [(quantity taken)]", "truth")
def could(checker: Checker, span: Span, seat: Expr, name: Term, taken: Value | None) -> Value:
    """As `can`, but whether or not it is their turn: `next could play card`."""
    action, rest = _meant(checker, span, name, taken)
    gate = Call(checker.links.gate_at_any_turn(action, span), args := (seat, *rest))
    return Value(op("and", *(negate(op("eq", arg, NOTHING)) for arg in args), gate), TRUTH)


@builtin("go ahead")
def go_ahead(checker: Checker, span: Span) -> None:
    """In an `instead` rule, does after all what the rule replaces."""
    context = checker.context
    if not context.replacing:
        raise rules_error("bad-rule", "only an `instead` rule has something to go ahead with", span)
    args = tuple(context.names[name].expr for name in context.replacing.parameters)
    checker.emit(span, Run(checker.links.procedure(context.replacing.name, bare=True), args))
