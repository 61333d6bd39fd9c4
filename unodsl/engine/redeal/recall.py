"""Brings a seat's memory up to a moment of a game, and imagines that moment."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from unodsl.backends.python.layout import State
from unodsl.diagnostics import UnoError
from unodsl.engine.machine import Machine
from unodsl.engine.position import Job, Position, Runner
from unodsl.engine.redeal.memory import Memory
from unodsl.engine.redeal.worlds import imagined
from unodsl.engine.watching import WatchingRunner


class RoundEnd(NamedTuple):
    """A round's place among those that have ended, its last state, and the history up to then."""

    number: int
    state: State
    history: Any


@dataclass(frozen=True)
class Beginning:
    """Where a game starts, after `history`: with a `job` run on `state`, or for a redeal at it.

    A redeal has the `memory` of the seat that it was made for, and comes after `rounds` others.
    `latest` has each seat's last memory with its history, so only new actions are gone through.
    """

    state: State
    job: Job | None
    history: Any = ()
    memory: Memory | None = None
    rounds: int = 0
    latest: dict[int, tuple[Any, Memory]] = field(default_factory=dict)


class Moment(NamedTuple):
    """A game between two actions. `history` and `ended` are the chains of `Game`."""

    beginning: Beginning
    history: Any
    ended: Any
    position: Position


def redealt(
    runner: Runner, moment: Moment, seat: int, seed: int, held: tuple[int, int] | None = None
) -> Beginning:
    """The start of a game that looks the same to the seat, and in which it remembers the same.

    `held` is a seat, and a face that it has since turned out to hold.
    """
    memory, state = None, None
    # The traced build may pass the step budget where the game's own did not.
    with suppress(UnoError):
        memory = _recall(runner, moment, seat)
        if held:
            memory = memory.copy()
            hand, look = memory.layout.hand + held[0], memory.deck.with_face[held[1]]
            memory.knowledge.learn_of(hand, [look])
        state = imagined(runner, memory, seed)
    if memory is None or state is None:
        memory = Memory(runner.compiled, seat, moment.position.state)
        state = imagined(runner, memory, seed)
    assert state is not None, "the real cards fit what the seat sees"
    memory = memory.copy()
    memory.state = state
    return Beginning(state, None, (), memory, moment.ended[1].number if moment.ended else 0)


def _recall(runner: Runner, moment: Moment, seat: int) -> Memory:
    beginning, history, ended, position = moment
    # A game that is over stands in the round that has just ended, and no other was dealt.
    ended = ended[0] if position.over and ended else ended
    start, job, first = beginning.state, beginning.job, beginning.history
    memory = beginning.memory if beginning.memory and beginning.memory.seat == seat else None
    is_later = ended and ended[1].number > beginning.rounds
    if is_later and not runner.compiled.secrecy.outlast_rounds:
        (_, start, first), job, memory = ended[1], Machine.begin_round, None
    until, latest = (None, None) if position.over else beginning.latest.get(seat, (None, None))
    actions, node = [], history
    while node is not until and node is not first and node:
        node, actor, action = node
        actions.append((actor, action))
    if node is until and latest:
        if not actions:
            return latest
        start, job, memory = latest.state, None, latest
    memory = memory.copy() if memory else Memory(runner.compiled, seat, start)
    watching = WatchingRunner(runner)
    watching.log_trace = False
    if position.over:
        watching.rounds = runner.machine.layout.read(
            position.state, runner.machine.program.kernel.round
        )
    reached = watching.run(job, start)[0] if job else Position(start)
    for actor, action in reversed(actions):
        if reached.over or bool(reached.waiting) != (action.kind == "answer"):
            raise UnoError("the game went another way when it was run again")
        reached = watching.step(reached, actor, action)[0]
    for watcher in watching.watchers:
        if not watcher.paused:
            memory.follow(watcher)
    memory.look(position.state)
    if not position.over:
        beginning.latest[seat] = history, memory
    return memory
