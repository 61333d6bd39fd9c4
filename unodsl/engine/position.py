"""Moves a game from one position to the next.

A position is never changed: a job runs on a copy of its state. At a question with no answer the
job stops, and it runs again from the same state once there is one.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from unodsl import limits
from unodsl.diagnostics import UnoError
from unodsl.engine.compiled import Compiled
from unodsl.engine.events import Event
from unodsl.engine.faults import RuleFault, rule_fault
from unodsl.engine.host import Host, TracingHost
from unodsl.engine.layout import HOST, LOG, STEPS, State
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.runtime import Closed, Fault, Paused

# A job is a procedure with its arguments, or a function of the machine and the state.
Job = tuple[int, tuple[int, ...]] | Callable[[Machine, State], None]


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


class Runner:
    """With `rounds`, the game stops after that many. A traced one gathers the rules `reached`."""

    def __init__(
        self,
        compiled: Compiled,
        machine: Machine,
        rounds: int | None = None,
        log_trace: bool = False,
    ) -> None:
        self.compiled, self.machine, self.rounds, self.log_trace = (
            compiled,
            machine,
            rounds,
            log_trace,
        )
        self.traced = machine.plan.mode == "traced"
        self.reached: set[int] = set()

    def tracer(self, answers: tuple[int, ...] = ()) -> TracingHost:
        host = TracingHost(self.compiled.machine("traced"), answers, self.log_trace)
        host.reached = self.reached if self.traced else set()
        return host

    def host(self, answers: tuple[int, ...] = ()) -> Host:
        return self.tracer(answers) if self.traced else Host(self.machine, answers)

    def run(
        self, job: Job, start: State, answers: tuple[int, ...] = (), told: int = 0
    ) -> tuple[Position, list[Event]]:
        """Runs the job and, if that ends a round, the next deal. Raises `RuleFault`."""
        events: list[Event] = []
        ended: tuple[State, ...] = ()
        for _ in range(limits.MATCH_ROUNDS):
            state, log = start.copy(), list[Event]()
            try:
                perform(self.host(answers), job, state, log)
                return Position(state, None, False, ended), events + log[told:]
            except Paused as paused:
                waiting = Waiting(paused.args[0], job, start, answers, len(log))
                return Position(state, waiting, False, ended), events + log[told:]
            except Closed:
                events += log[told:]
                ended += (state,)
            except (Fault, RecursionError) as fault:
                raise self.explained(fault, job, start, answers) from None
            if self._is_last(state):
                return Position(state, None, True, ended), events
            job, start, answers, told = Machine.begin_round, state, (), 0
        raise UnoError(f"{limits.MATCH_ROUNDS:,} rounds in a row ended before anybody could move")

    def _is_last(self, state: State) -> bool:
        layout, marks = self.machine.layout, self.machine.program.landmarks
        played_out = self.rounds is not None and layout.read(state, marks.round) >= self.rounds
        return played_out or bool(layout.seats_with(state, marks.won))

    def explained(
        self, fault: BaseException, job: Job, start: State, answers: tuple[int, ...]
    ) -> RuleFault:
        """Runs the job once more under a trace, to learn which rules were in progress."""
        host = TracingHost(self.compiled.machine("traced"), answers)
        if self.machine.plan.tally and isinstance(fault, Fault):
            # A simulation reports a fault alike from every back end, and some cannot trace.
            return rule_fault(self.machine.program, fault.code, fault.site)
        with suppress(Fault, RecursionError, Paused, Closed):
            perform(host, job, start.copy(), [])
        code, site = (fault.code, fault.site) if isinstance(fault, Fault) else ("depth", 0)
        return rule_fault(self.machine.program, code, site, host.in_progress)


def perform(host: Host, job: Job, state: State, log: list[Event]) -> None:
    state[HOST], state[LOG], state[STEPS] = host, log, limits.STEPS
    if isinstance(job, tuple):
        host.machine.procedures[job[0]](state, *job[1])
    else:
        job(host.machine, state)
