"""Decides whether a line of several actions may be taken, without looking at anything hidden.

To try `draw play red 7` on the real game would tell the seat its next card for nothing, whether by
the refusal's words or by there being one. So the line is tried on imagined games alone.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from unodsl.backends.python.layout import RNG, State
from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.host import Host
from unodsl.engine.input_line import follow
from unodsl.engine.position import Job, Position, Runner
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
    for world, position in islice(_worlds(runner, moment, seat), _WORLDS):
        heard: list[str] = []
        before_move: tuple[str, ...] | None = None
        try:
            for number, step in enumerate(follow(world, position, seat, first, words)):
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


def _worlds(runner: Runner, moment: Moment, seat: int) -> Iterator[tuple[Runner, Position]]:
    """Imagined positions in which the seat sees what it sees now, and has the same actions."""
    real, history = moment.position, moment.history
    viewer, layout = runner.compiled.viewer(runner.machine), runner.machine.layout

    def sight(position: Position) -> object:
        question = position.waiting and position.waiting.question
        view = viewer.view(position.state, seat, question) if real.waiting else None
        return view, runner.offered(position, seat)

    wanted = sight(real)
    if not real.waiting:
        for seed in range(_MOST_DEALS):
            position = Position(redealt(runner, moment, seat, seed).state)
            if sight(position) == wanted:
                yield runner, position
        return
    # Cards are dealt afresh only between actions, so the open action is taken again.
    _, job, start, given, _ = real.waiting
    if not isinstance(job, tuple):
        return
    answers: list[tuple[int, Action]] = []
    for _ in given:
        history, answerer, answer = history
        answers.insert(0, (answerer, answer))
    history, actor, action = history
    before = moment._replace(history=history, position=Position(start))
    held = (actor, job[2]) if action.card or action.unseen else None
    for seed in range(_MOST_DEALS):
        state = redealt(runner, before, seat, seed, held).state
        hand = state[layout.hand + actor]
        if held and all(layout.face(state, card) != held[1] for card in hand):
            continue
        retaker = _Retaker(runner, len(given), state[RNG])
        state[RNG] = start[RNG]
        with suppress(UnoError):
            position = retaker.run(job, state)[0]
            for asked, answer in answers:
                offered = retaker.offered(position, asked) if position.waiting else []
                # Another seat's answer may be a secret.
                known = [answer] if asked == seat and answer in offered else offered
                if known:
                    position = retaker.step(position, asked, known[seed % len(known)])[0]
            if sight(position) == wanted:
                yield retaker, position


class _Retaker(Runner):
    """Lets chance fall as it did for so many answers, and then goes on with `generator`."""

    def __init__(self, like: Runner, answers: int, generator: int) -> None:
        super().__init__(like.compiled, like.compiled.machine("narrated"), like.rounds)
        self._turning_point = answers, generator

    def perform(self, host: Host, job: Job, state: State) -> BaseException | None:
        return super().perform(_Reseeding(host, state, *self._turning_point), job, state)


class _Reseeding(Host):
    def __init__(self, like: Host, state: State, after: int, generator: int) -> None:
        super().__init__(like.machine, like.answers)
        self._state, self._after, self._generator = state, after, generator

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int | None:
        if self.answered == self._after:
            self._state[RNG] = self._generator
        return super().known_answer(style, asked, options)
