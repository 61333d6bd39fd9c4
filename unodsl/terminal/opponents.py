"""What the bots mean to do next.

They are asked exactly once after each action, whether or not a person then gets in first. So their
choices follow from the seed and the history alone, and going through a history restores them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from unodsl.bots.driver import next_action
from unodsl.bots.order import Order
from unodsl.bots.simple import Bot
from unodsl.engine.actions import Action
from unodsl.engine.game import Game
from unodsl.engine.view import Question


class Intent(NamedTuple):
    seat: int
    action: Action


class Opponents:
    """The bots of one game, by seat. They keep the order of `bots.driver` among themselves."""

    def __init__(self, bots: Mapping[int, Bot], seed: int) -> None:
        self._bots = bots
        self._order = Order(seed, list(bots), restarts=True)

    def intent(self, game: Game, question: Question | None) -> Intent | None:
        """None if the game is over, or waits for people alone."""
        self._order.acted(game)
        taken = next_action(self._order, game, self._bots)
        return taken and Intent(*taken)
