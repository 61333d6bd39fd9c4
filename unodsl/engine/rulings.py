"""Asks an action's gate again under a trace, to say which rules decided."""

from unodsl import limits
from unodsl.backends.python.layout import HOST, STEPS, State
from unodsl.engine.actions import Action
from unodsl.engine.host import TracingHost, Verdict
from unodsl.engine.machine import Machine
from unodsl.engine.refusals import Refusal, Ruling
from unodsl.program.model import Rule


def rule_on(host: TracingHost, state: State, seat: int, action: Action) -> Ruling:
    machine = host.machine
    declared = next(rule for rule in machine.program.actions if rule.run == action._procedure)
    arguments = machine.arguments(state, seat, action)
    if arguments is None:
        return Ruling.against(Refusal("not-held", seat=(seat,), card=action.card))
    state, host.verdicts = state.copy(), []
    state[HOST], state[STEPS] = host, limits.STEPS
    legal = bool(machine.functions[declared.gate](state, *arguments))
    allowed, forbidden = _speakers(machine, host.verdicts)
    if legal:
        return Ruling(True, "", allowed)
    if forbidden:
        refusal = Refusal("forbidden", rules=forbidden)
    elif declared.kind != "judged" and machine.layout.read(state, machine.program.kernel.out, seat):
        refusal = Refusal("seat-out", seat=(seat,))
    elif declared.kind == "move" and seat != (turn := state[machine.layout.turn]):
        refusal = Refusal("out-of-turn", seat=(turn,))
    else:
        refusal = Refusal("not-now", action=action, rules=(declared,))
    return Ruling.against(refusal, allowed, forbidden)


def _speakers(
    machine: Machine, verdicts: list[Verdict]
) -> tuple[tuple[Rule, ...], tuple[Rule, ...]]:
    """The rules that held, less those that only answered a question about some other action."""
    rules = machine.program.rules
    actions = {action.name for action in machine.program.actions}
    held: dict[Rule, None] = {}
    inner: list[Verdict] = []
    for verdict in verdicts:
        if verdict.depth:
            inner.append(verdict)
            continue
        if any(rules[other.rule].target in actions for other in inner):
            inner = []
        for spoken in (*inner, verdict):
            if spoken.holds and spoken.depth <= 1:
                held[rules[spoken.rule]] = None
        inner = []
    return (
        tuple(rule for rule in held if rule.role == "allow"),
        tuple(rule for rule in held if rule.role == "forbid"),
    )
