"""Has bots take the decisions that `bots.order` offers them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from unodsl import limits
from unodsl.bots.order import Order
from unodsl.bots.simple import Bot
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.program import rng


class Step(NamedTuple):
    seat: int
    action: Action
    events: list[Event]


def bot_seed(seed: int, seat: int) -> int:
    return rng.derive(seed, rng.FIRST_BOT + seat)


def decide(bot: Bot, game: Game, seat: int, legal: Sequence[Action]) -> Action:
    """What a bot does when the game waits on it. One that can `search` does so between actions."""
    view: Any = None if getattr(bot, "blind", False) else game.view(seat)
    search: Callable[..., Action] | None = getattr(bot, "search", None)
    if search and not Referee(game).question:
        return search(view, legal, partial(game.redeal, seat))
    return bot.choose(view, legal)


def next_action(
    order: Order, referee: Referee, bots: Sequence[Bot] | Mapping[int, Bot]
) -> tuple[int, Action] | None:
    """The first action that a bot takes, with its seat. None if the game waits for no bot."""
    while decision := order.next(referee):
        seat, actions, need = decision
        if need == "must":
            return seat, decide(bots[seat], referee.game, seat, actions)
        if need == "wins":
            return seat, actions[0]
        view: Any = None if getattr(bots[seat], "blind", False) else referee.game.view(seat)
        if action := bots[seat].react(view, actions):
            return seat, action
    return None


class Driver:
    """Plays a game with a bot in every seat."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int) -> None:
        self.game, self.bots, self.order = game, bots, Order(seed, range(len(bots)))

    def steps(self) -> Iterator[Step]:
        """Yields after each action. It stops with the game not over if a round is cut off, which
        is looked at before each window. Raises `RuleFault`."""
        game, bots, order = self.game, self.bots, self.order
        referee = Referee(game)
        ended, actions = referee.rounds_ended, 0
        while actions < limits.ROUND_ACTIONS or order.is_under_way(game):
            if not (taken := next_action(order, referee, bots)):
                return
            seat, action = taken
            events = game.apply(seat, action)
            order.acted(game)
            before, ended = ended, referee.rounds_ended
            actions = actions + 1 if ended == before else 0
            # This is the simulator's inner loop, and a named tuple's own constructor is slow.
            yield tuple.__new__(Step, (seat, action, events))
