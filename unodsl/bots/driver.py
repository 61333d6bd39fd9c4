"""The order in which bots act. `engine.playout` and the native back end follow it exactly.

Before each move comes a window. First each seat in turn is offered its calls. Then the seats that
have a reaction are offered it in a shuffled order, and the first that takes one opens a new
window. Then the seat whose turn it is moves. A question is answered at once: a race by a seat
picked from the order stream, and any other by the first seat asked.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from unodsl import limits
from unodsl.bots.simple import Bot
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.faults import stuck
from unodsl.engine.game import Game
from unodsl.program import rng


class Step(NamedTuple):
    seat: int
    action: Action
    events: list[Event]


def bot_seed(seed: int, seat: int) -> int:
    return rng.derive(seed, rng.FIRST_BOT + seat)


def decide(bot: Bot, game: Game, seat: int, legal: Sequence[Action]) -> Action:
    """What a bot does when the game waits on it. One that can `search` does so between actions."""
    view = _view_for(bot, game, seat)
    search: Callable[..., Action] | None = getattr(bot, "search", None)
    if search and not game._waiting:
        return search(view, legal, partial(game.redeal, seat))
    return bot.choose(view, legal)


def _view_for(bot: Bot, game: Game, seat: int) -> Any:
    return None if getattr(bot, "blind", False) else game.view(seat)


class Driver:
    """Plays a game with a bot in every seat."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int) -> None:
        self.game, self.bots = game, bots
        self.order = rng.Stream(rng.derive(seed, rng.ORDER))
        self._ended, self._actions = game._ended, 0

    def steps(self) -> Iterator[Step]:
        """Yields after each action. It stops with the game not over if a round is cut off, which
        is looked at before each window. Raises `RuleFault`."""
        yield from self._answers()
        while not self.game.over and self._actions < limits.ROUND_ACTIONS:
            yield from self._window_and_move()

    def _window_and_move(self) -> Iterator[Step]:
        game, ended = self.game, self._ended
        if game._window_is_open():
            for seat in range(game.players):
                if action := self._offer(seat, "call"):
                    yield from self._act(seat, action)
                    if self._ended is not ended:
                        return
            seats = range(game.players if game._window_is_open() else 0)
            eager = [seat for seat in seats if self._of_kind(seat, "reaction")]
            for seat in self.order.shuffled(eager):
                if action := self._offer(seat, "reaction"):
                    yield from self._act(seat, action)
                    return
        seat = game.waiting_on
        legal = game.legal(seat)
        if not legal or legal[0].kind != "move":
            raise stuck(game.rules.program, seat)
        yield from self._act(seat, decide(self.bots[seat], game, seat, legal))

    def _of_kind(self, seat: int, kind: str) -> list[Action]:
        return self.game._out_of_turn(seat, calls=kind == "call")

    def _offer(self, seat: int, kind: str) -> Action | None:
        bot, options = self.bots[seat], self._of_kind(seat, kind)
        return bot.react(_view_for(bot, self.game, seat), options) if options else None

    def _act(self, seat: int, action: Action) -> Iterator[Step]:
        yield self._apply(seat, action)
        yield from self._answers()

    def _answers(self) -> Iterator[Step]:
        game = self.game
        while waiting := game._waiting:
            if waiting.question.style == "race":
                seat = self.order.pick(waiting.question.asked)
                yield self._apply(seat, game.legal(seat)[0])
            else:
                seat = game.waiting_on
                yield self._apply(seat, decide(self.bots[seat], game, seat, game.legal(seat)))

    def _apply(self, seat: int, action: Action) -> Step:
        events = self.game.apply(seat, action)
        self._actions = self._actions + 1 if self.game._ended is self._ended else 0
        self._ended = self.game._ended
        return Step(seat, action, events)
