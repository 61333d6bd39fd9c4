"""Moves a game from one position to the next.

A position is never changed: a job runs on a copy of its state. At a question with no answer the
job stops, and it runs again from the same state once there is one.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple, TypeVar

from unodsl import limits
from unodsl.backends.python.layout import HOST, LOG, SEAT_COUNT, STEPS, Layout, State
from unodsl.backends.python.runtime import Closed, Fault, Paused
from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.compiled import Compiled
from unodsl.engine.events import Event
from unodsl.engine.faults import RuleFault, rule_fault
from unodsl.engine.host import Host, TracingHost
from unodsl.engine.machine import Lister, Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.refusals import Refusal, Ruling
from unodsl.engine.rulings import rule_on, without_cause
from unodsl.engine.unseen import faces_held, masked, unmasked
from unodsl.program.code import NONE
from unodsl.program.model import ASKED_TOGETHER

T = TypeVar("T")

# An action's procedure with its seat and argument, or a function of the machine and the state.
Job = tuple[int, int, int] | Callable[[Machine, State], None]

STOPS = (Paused, Closed, Fault, RecursionError)

# A named tuple's own constructor takes three times as long.
_new = tuple.__new__


class Waiting(NamedTuple):
    """A job that has stopped at a question, having reported `told` events."""

    question: OpenQuestion
    job: Job
    start: State
    answers: tuple[int, ...]
    told: int


class Position(NamedTuple):
    """`ended` holds the last states of the rounds that ended on the way here."""

    state: State
    waiting: Waiting | None = None
    over: bool = False
    ended: tuple[State, ...] = ()


class RoundResult(NamedTuple):
    """A finished round: `winner` is None if it was blocked; `points` were left in each hand."""

    round: int
    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]


class Runner:
    """With `rounds`, the game stops after that many. A traced one gathers the rules `reached`."""

    def __init__(
        self,
        compiled: Compiled,
        machine: Machine,
        rounds: int | None = None,
        log_trace: bool = False,
    ) -> None:
        self.compiled, self.machine = compiled, machine
        self.rounds, self.log_trace = rounds, log_trace
        self.traced = machine.plan.mode == "traced"
        self.reached: set[int] = set()
        # Unless seats are asked at once, a host with no answers never changes, so every first try
        # can share one.
        self.plain_host = Host(machine)
        self.entries, self.turn = machine.entries, machine.layout.turn
        self.legal, self.calls, self.reactions = machine.legal, machine.calls, machine.reactions
        self.masks = machine.program.hides_hands
        if self.masks:
            listers = self.legal, self.calls, self.reactions
            self.legal, self.calls, self.reactions = map(self._masking, listers)
        # Whether an action takes no more than a call of its entry.
        gathers = any(prompt.style in ASKED_TOGETHER for prompt in machine.program.prompts)
        self.is_plain = not (self.traced or self.masks or gathers)
        self.names_unseen = False

    def _masking(self, lister: Lister) -> Lister:
        return lambda state, seat: masked(self.machine, state, seat, lister(state, seat))

    def all_seeing(self) -> "Runner":
        """One that also lets a seat name a card that is hidden from it."""
        runner = copy(self)
        runner.names_unseen = True
        return runner

    def stopping_after(self, round: int) -> "Runner":
        runner = copy(self)
        runner.rounds = round
        return runner

    def asking(self, question: Callable[..., T], *args: Any) -> T:
        """Calls generated code that changes nothing. Raises `RuleFault`."""
        try:
            return question(*args)
        except Fault as fault:
            raise rule_fault(self.machine.program, fault.code, fault.site) from None

    def offered(self, position: Position, seat: int) -> list[Action]:
        if position.waiting:
            return position.waiting.question.offered(seat)
        return [] if position.over else self.asking(self.legal, position.state, seat)

    def judged(self, state: State, seat: int, *, clocks: bool = False) -> list[Action]:
        """The judged actions whose gates are open: those of `clocks`, or else the others."""
        machine = self.machine
        rules = (rule for rule in machine.program.actions if bool(rule.clock) == clocks)
        gates = {rule.run: machine.functions.get(rule.gate) for rule in rules}
        accepted = [
            action
            for action in self.compiled.every_action
            if action.kind == "judged" and (action.seat or 0) < state[SEAT_COUNT]
            if (given := machine.arguments(state, seat, action))
            and (gate := gates.get(action._procedure))
            and self.asking(gate, state, *given)
        ]
        return masked(machine, state, seat, accepted) if self.masks else accepted

    def declared(self, state: State, seat: int) -> list[Action]:
        """Every action that the seat could mean, whether or not it is legal."""
        actions = [a for a in self.compiled.every_action if (a.seat or 0) < state[SEAT_COUNT]]
        if self.masks:
            actions += [a for a in masked(self.machine, state, seat, actions) if a.unseen]
        return actions

    def holds(self, state: State, seat: int, action: Action) -> bool:
        """False if the action names a card that is not in the seat's hand, as far as it can see."""
        if action.card and self.masks and not self.names_unseen:
            return action._argument in faces_held(self.machine, state, seat)[0]
        return self.machine.arguments(state, seat, action) is not None

    def ruling(self, state: State, seat: int, action: Action) -> Ruling:
        machine = self.machine
        if not self.holds(state, seat, action):
            unsure = self.masks and not self.names_unseen and faces_held(machine, state, seat)[1]
            code = "not-seen" if unsure else "not-held"
            return Ruling.against(Refusal(code, seat=(seat,), card=action.card))
        meant = unmasked(machine, state, seat, action)
        ruling = self.asking(rule_on, self.compiled, self.tracer(), state, seat, meant)
        if not action.unseen:
            return ruling
        # The rules that decided would tell what the card is.
        if ruling.legal:
            return Ruling(True, "")
        return Ruling.against(without_cause(machine, state, seat, action))

    def step(self, position: Position, seat: int, action: Action) -> tuple[Position, list[Event]]:
        """Takes an action that is known to be legal. Raises `RuleFault`."""
        if position.waiting:
            question, job, start, answers, told = position.waiting
            return self.run(job, start, question.answered(answers, seat, action.text), told)
        state = position.state
        permissions = self._permissions(state, seat, action) if self.log_trace else []
        action = unmasked(self.machine, state, seat, action)
        position, events = self.run((action._procedure, seat, action._argument), state)
        return position, permissions + events

    def _permissions(self, state: State, seat: int, action: Action) -> list[Event]:
        host, rules = self.tracer(), self.machine.program.rules
        allowed_by = self.ruling(state, seat, action).allowed_by
        return [host.trace_event(rules.index(rule)) for rule in allowed_by]

    def tracer(self, answers: tuple[int, ...] = ()) -> TracingHost:
        host = TracingHost(self.compiled.machine("traced"), answers, self.log_trace)
        host.reached = self.reached if self.traced else set()
        return host

    def host(self, answers: tuple[int, ...] = ()) -> Host:
        return self.tracer(answers) if self.traced else Host(self.machine, answers)

    def perform(self, host: Host, job: Job, state: State) -> BaseException | None:
        return perform(host, job, state)

    def run(
        self, job: Job, start: State, answers: tuple[int, ...] = (), told: int = 0
    ) -> tuple[Position, list[Event]]:
        """Runs the job and, if that ends a round, the next deal. Raises `RuleFault`."""
        state = start.copy()
        state[LOG] = []
        stop = self.perform(self.host(answers), job, state)
        if stop is None:
            return _new(Position, (state, None, False, ())), state[LOG][told:]
        return self.settle(stop, state, job, start, answers, told)

    def settle(
        self,
        stop: BaseException | None,
        state: State,
        job: Job,
        start: State,
        answers: tuple[int, ...] = (),
        told: int = 0,
    ) -> tuple[Position, list[Event]]:
        """Goes on from a job that has run, and that `stop` may have cut short."""
        events: list[Event] = state[LOG][told:]
        ended: tuple[State, ...] = ()
        while isinstance(stop, Closed):
            ended += (state,)
            if self._is_last(state):
                return Position(state, None, True, ended), events
            if len(ended) >= limits.MATCH_ROUNDS:
                raise UnoError(f"{len(ended):,} rounds in a row ended before anybody could move")
            job, start, answers, state = Machine.begin_round, state, (), state.copy()
            state[LOG] = []
            stop = self.perform(self.host(), job, state)
            events += state[LOG]
        if isinstance(stop, Paused):
            waiting = _new(Waiting, (stop.args[0], job, start, answers, len(state[LOG])))
            return _new(Position, (state, waiting, False, ended)), events
        if stop:
            raise self.explained(stop, job, start, answers) from None
        return Position(state, None, False, ended), events

    def _is_last(self, state: State) -> bool:
        layout, kernel = self.machine.layout, self.machine.program.kernel
        played_out = self.rounds is not None and layout.read(state, kernel.round) >= self.rounds
        return played_out or bool(layout.seats_with(state, kernel.won))

    def explained(
        self, fault: BaseException, job: Job, start: State, answers: tuple[int, ...]
    ) -> RuleFault:
        """Runs the job once more under a trace, to learn which rules were in progress."""
        code, site = (fault.code, fault.site) if isinstance(fault, Fault) else ("depth", 0)
        program = self.machine.program
        # A simulation reports a fault alike from every back end, and some cannot trace.
        if self.machine.plan.tally:
            return rule_fault(program, code, site)
        host, state = TracingHost(self.compiled.machine("traced"), answers), start.copy()
        state[LOG] = []
        perform(host, job, state)
        taken = (a.span for a in program.actions if isinstance(job, tuple) and a.run == job[0])
        return rule_fault(program, code, site, host.in_progress, next(taken, None))


def round_result(layout: Layout, state: State) -> RoundResult:
    kernel, faces = layout.program.kernel, layout.program.faces
    hands, winner = layout.by_seat(state, kernel.hand), layout.read(state, kernel.round_winner)
    return RoundResult(
        layout.read(state, kernel.round),
        None if winner == NONE else winner,
        tuple(sum(faces[layout.face(state, card)].points for card in hand) for hand in hands),
        layout.by_seat(state, kernel.score),
    )


def perform(host: Host, job: Job, state: State) -> BaseException | None:
    """Returns whatever cut the job short."""
    state[HOST], state[STEPS] = host, limits.STEPS
    try:
        if isinstance(job, tuple):
            host.machine.entries[job[0]](state, job[1], job[2])
        else:
            job(host.machine, state)
    except STOPS as stop:
        return stop.with_traceback(None)
    return None
