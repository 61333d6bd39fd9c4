"""What the bots mean to do next.

They are asked exactly once after each action, whether or not a person then gets in first. So their
choices follow from the seed, the seats and the actions that stand, and can always be restored.
"""

from collections.abc import Sequence

from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import bot_seed, next_action
from unodsl.bots.order import Order
from unodsl.engine.actions import Action
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.match import Match
from unodsl.plugin.offers import Offers
from unodsl.record import Holder


class Opponents:
    """Each bot is shown the match so far, as if it had held its seat all along."""

    def __init__(self, match: Match, holders: Sequence[Holder], offers: Offers) -> None:
        rules, seed = match.game.rules, match.game.seed or 0
        self._bots = {
            seat: bot_factory(bot, offers, data)(rules, bot_seed(seed, seat))
            for seat, (_, bot, data) in enumerate(holders)
            if bot
        }
        self._order = Order(seed, list(self._bots), restarts=True)
        for game in match.positions() if self._bots else ():
            self.intent(game)

    def intent(self, game: Game) -> tuple[int, Action] | None:
        """None if the game is over, or waits for people alone."""
        self._order.acted(game)
        return next_action(self._order, Referee(game), self._bots)
