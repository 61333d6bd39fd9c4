"""Asks an action's gate again under a trace, to say which rules decided."""

from typing import NamedTuple

from unodsl import limits
from unodsl.backends.python.layout import HOST, STEPS, State
from unodsl.engine.actions import Action, IllegalAction
from unodsl.engine.host import TracingHost, Verdict
from unodsl.engine.machine import Machine
from unodsl.names import seat_name
from unodsl.program.model import Rule


class Ruling(NamedTuple):
    """Whether an action is legal, the reason if it is not, and the rules that spoke."""

    legal: bool
    reason: str
    allowed_by: tuple[Rule, ...] = ()
    forbidden_by: tuple[Rule, ...] = ()

    def __bool__(self) -> bool:
        return self.legal


class Refused(IllegalAction):
    """An action that was understood, and that the rules do not allow."""

    def __init__(self, action: Action, ruling: Ruling) -> None:
        super().__init__(action, ruling)
        self.action, self.ruling = action, ruling

    def __str__(self) -> str:
        return self.ruling.reason


def rule_on(host: TracingHost, state: State, seat: int, action: Action) -> Ruling:
    machine = host.machine
    declared = next(rule for rule in machine.program.actions if rule.run == action._procedure)
    arguments = machine.arguments(state, seat, action)
    if arguments is None:
        return Ruling(False, f"{seat_name(seat)} does not hold {action.card}.")
    state, host.verdicts = state.copy(), []
    state[HOST], state[STEPS] = host, limits.STEPS
    legal = bool(machine.functions[declared.gate](state, *arguments))
    allowed, forbidden = _speakers(machine, host.verdicts)
    if legal:
        return Ruling(True, "", allowed)
    if forbidden:
        reason = " ".join(f"{rule.about} [{rule.name}]".strip() for rule in forbidden)
    elif declared.kind != "judged" and machine.layout.read(state, machine.program.kernel.out, seat):
        reason = f"{seat_name(seat)} is out of this round."
    elif declared.kind == "move" and seat != (turn := state[machine.layout.turn]):
        reason = f"It is {seat_name(turn)}'s turn."
    else:
        reason = f"`{action}` is not possible now. {declared.about} [{declared.name}]"
    return Ruling(False, reason, allowed, forbidden)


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
