"""Decides whether a line of several actions may be taken, without looking at anything hidden.

To try `draw play red 7` on the real game would tell the seat its next card for nothing, whether by
the refusal's words or by there being one. So the line is tried on imagined games alone.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.input_line import follow
from unodsl.engine.position import Position, Runner
from unodsl.engine.redeal.memory import as_heard
from unodsl.engine.redeal.recall import Moment, redealt
from unodsl.engine.refusals import IllegalAction, Refusal

_WORLDS, _MOST_DEALS = 8, 60


class _Trial(NamedTuple):
    """What the seat had heard by the refusal, or else by its last move after the first action."""

    heard: tuple[str, ...] | None
    refusal: Refusal | None


def check_line(
    runner: Runner, moment: Moment, seat: int, first: Action, words: list[str], *, whole: bool
) -> None:
    """Raises `IllegalAction` unless the words may follow the first action.

    Answers and calls may if they fit in any imagined game. A further move may only if the seat
    hears the same in all of them up to then. Unless the line must be taken `whole`, the words after
    the game's end do not count.
    """
    trials: dict[_Trial, IllegalAction | None] = {}
    for position in islice(_positions(runner, moment, seat), _WORLDS):
        heard: list[str] = []
        before_move: tuple[str, ...] | None = None
        try:
            for number, step in enumerate(follow(runner, position, seat, first, words)):
                if number and step.action.kind not in ("answer", "call"):
                    before_move = tuple(heard)
                heard += as_heard(step.events, seat)
                if step.position.over and not whole:
                    break
        except IllegalAction as refused:
            trials[_Trial(tuple(heard), refused.refusal)] = refused
        except UnoError:
            # If the rules break down in the real game too, that is for the real game to report.
            return
        else:
            if before_move is None:
                return
            trials[_Trial(before_move, None)] = None
    if len(trials) != 1:
        raise IllegalAction(Refusal("depends-on-unseen", action=first))
    if certain := next(iter(trials.values())):
        raise certain


def _positions(runner: Runner, moment: Moment, seat: int) -> Iterator[Position]:
    """Imagined positions in which the seat sees what it sees now, and has the same actions."""
    real, history, taken = moment.position, moment.history, list[tuple[int, Action]]()
    if real.waiting:
        # Cards are dealt afresh only between actions, so the open action is taken again.
        if not isinstance(real.waiting.job, tuple):
            return
        for _ in range(len(real.waiting.answers) + 1):
            history, action = history
            taken.insert(0, action)
        moment = moment._replace(history=history, position=Position(real.waiting.start))
    viewer = runner.compiled.viewer(runner.machine)

    def sight(position: Position) -> object:
        question = position.waiting and position.waiting.question
        view = viewer.view(position.state, seat, question) if real.waiting else None
        return view, runner.offered(position, seat)

    wanted = sight(real)
    for seed in range(_MOST_DEALS):
        position: Position | None = Position(redealt(runner, moment, seat, seed).state)
        with suppress(UnoError):
            for actor, action in taken:
                position = position and _again(runner, position, seat, actor, action, seed)
            if position and sight(position) == wanted:
                yield position


def _again(
    runner: Runner, position: Position, seat: int, actor: int, action: Action, seed: int
) -> Position | None:
    offered = runner.offered(position, actor)
    if action.kind == "judged" and not position.waiting:
        offered = runner.judged(position.state, actor)
    if action.kind == "answer" and actor != seat and offered:
        action = offered[seed % len(offered)]
    if action not in offered:
        return None
    return runner.step(position, actor, offered[offered.index(action)])[0]
