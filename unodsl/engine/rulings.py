"""Asks an action's gate again under a trace, to say which rules decided."""

from unodsl import limits
from unodsl.backends.python.layout import HOST, STEPS, State
from unodsl.engine.actions import Action
from unodsl.engine.compiled import Compiled
from unodsl.engine.host import TracingHost, Verdict
from unodsl.engine.machine import Machine
from unodsl.engine.refusals import Refusal, Ruling
from unodsl.program.model import ActionRule, Rule


def rule_on(
    compiled: Compiled, host: TracingHost, state: State, seat: int, action: Action
) -> Ruling:
    machine = host.machine
    arguments = machine.arguments(state, seat, action)
    assert arguments is not None, "the seat holds the card"
    state, host.verdicts = state.copy(), []
    state[HOST], state[STEPS] = host, limits.STEPS
    gate = _declaration(machine, action).gate
    legal = bool(machine.functions[gate](state, *arguments))
    # To name a rule that looks at hidden cards would tell the seat what it found.
    peeking = compiled.remembered(("peeking", gate), lambda: compiled.secrecy.peeking_rules(gate))
    allowed, forbidden = _speakers(machine, host.verdicts, peeking)
    if legal:
        return Ruling(True, "", allowed)
    refusal = without_cause(machine, state, seat, action)
    if not forbidden and len(peeking) == 1 and refusal.code == "not-now":
        # With no other cause, the refusal itself has told as much.
        forbidden = _speakers(machine, host.verdicts, frozenset())[1]
    if forbidden:
        refusal = Refusal("forbidden", machine.program.setting_texts, rules=forbidden)
    return Ruling.against(refusal, allowed, forbidden)


def without_cause(machine: Machine, state: State, seat: int, action: Action) -> Refusal:
    """The refusal of an action where no rule can be named that forbids it."""
    declared = _declaration(machine, action)
    if declared.kind != "judged" and machine.layout.read(state, machine.program.kernel.out, seat):
        return Refusal("seat-out", seat=(seat,))
    if declared.kind == "move" and seat != (turn := state[machine.layout.turn]):
        return Refusal("out-of-turn", seat=(turn,))
    return Refusal("not-now", machine.program.setting_texts, action=action, rules=(declared,))


def _declaration(machine: Machine, action: Action) -> ActionRule:
    return next(rule for rule in machine.program.actions if rule.run == action._procedure)


def _speakers(
    machine: Machine, verdicts: list[Verdict], unnamed: frozenset[int]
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
            if spoken.holds and spoken.depth <= 1 and spoken.rule not in unnamed:
                held[rules[spoken.rule]] = None
        inner = []
    return (
        tuple(rule for rule in held if rule.role == "allow"),
        tuple(rule for rule in held if rule.role == "forbid"),
    )
