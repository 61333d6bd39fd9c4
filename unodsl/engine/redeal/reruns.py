"""Runs a job again with imagined cards, to see what it leaves in the secret variables."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from unodsl.backends.python.layout import LOG, PINS, RNG, State
from unodsl.engine.host import TracingHost
from unodsl.engine.machine import Machine
from unodsl.engine.position import Job, perform
from unodsl.engine.redeal.memory import Run, as_heard
from unodsl.program.code import Do
from unodsl.program.rng import Stream

_MOST_OUTCOMES, _MOST_CHOICES, _BLIND_TRIES = 24, 40, 6


def run_again(
    machine: Machine, run: Run, start: State, shuffles: list[list[int]], seat: int, stream: Stream
) -> State:
    """The state after the job. `shuffles` has the order that each of its shuffles leaves.

    Each roll, and each answer that the seat did not hear, takes the first outcome in a random order
    with which the job sounds to the seat as it did. So what was told stays, and the rest does not.
    """
    job: Job = run.job if isinstance(run.job, tuple) else _step(run.job)
    start[PINS], start[RNG] = (), stream.below(1 << 32)

    def attempt(outcomes: list[int]) -> State:
        state = start.copy()
        state[LOG] = []
        perform(_Scripted(machine, outcomes, shuffles), job, state)
        return state

    def likeness(state: State) -> int:
        heard = as_heard(state[LOG], seat)
        pairs = enumerate(zip(heard, run.heard, strict=False))
        shorter = min(len(heard), len(run.heard))
        return next((n for n, (a, b) in pairs if a != b), shorter + (heard == run.heard))

    outcomes = [choice.outcome for choice in run.choices]
    unknown = {n: choice.weights for n, choice in enumerate(run.choices) if not choice.is_known}
    # Outcomes that are tied together, as by a sum that was told, can only change together.
    for _ in range(_BLIND_TRIES if len(unknown) > 1 else 0):
        drawn = {n: next(_in_random_order(weights, stream)) for n, weights in unknown.items()}
        state = attempt([drawn.get(n, outcome) for n, outcome in enumerate(outcomes)])
        if likeness(state) > len(run.heard) or len(unknown) > _MOST_CHOICES:
            return state
    best = attempt(outcomes)
    least = likeness(best) if unknown else 0
    for n, weights in unknown.items():
        # The stream must not move on by a number of steps that hangs on the real outcome.
        own = Stream(stream.below(1 << 32))
        for outcome in islice(_in_random_order(weights, own), _MOST_OUTCOMES):
            if outcome == outcomes[n]:
                break
            state = attempt(tried := [*outcomes[:n], outcome, *outcomes[n + 1 :]])
            if likeness(state) >= least:
                best, outcomes = state, tried
                break
    return best


def _in_random_order(weights: Sequence[int], stream: Stream) -> Iterator[int]:
    left = {outcome: weight for outcome, weight in enumerate(weights) if weight}
    while left:
        number = stream.below(sum(left.values()))
        for outcome, weight in left.items():
            if (number := number - weight) < 0:
                del left[outcome]
                yield outcome
                break


def _step(procedure: int) -> Job:
    return lambda machine, state: machine.procedures[procedure](state)


class _Scripted(TracingHost):
    """Takes the outcomes of rolls and questions, and the orders of shuffles, from lists."""

    def __init__(self, machine: Machine, outcomes: list[int], shuffles: list[list[int]]) -> None:
        super().__init__(machine)
        self._outcomes, self._shuffles = iter(outcomes), iter(shuffles)

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int:
        return next(self._outcomes, 0) % options

    def roll(self, state: State, index: int, options: Sequence[int]) -> int:
        if options and (outcome := next(self._outcomes, None)) is not None:
            return options[outcome % len(options)]
        return super().roll(state, index, options)

    def rearrange(self, state: State, statement: Do, what: Any, source: int, other: int) -> None:
        order = next(self._shuffles, None) if statement.name == "shuffle" else None
        if order is not None and {*order} == {*state[source]}:
            state[source] = self.machine.layout.pack(order)
        else:
            super().rearrange(state, statement, what, source, other)
