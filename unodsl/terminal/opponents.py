"""What the bots mean to do next.

They are asked exactly once after each action, whether or not a person then gets in first. So their
choices follow from the seed and the history alone, and going through a history restores them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from unodsl.bots.driver import decide
from unodsl.bots.simple import Bot
from unodsl.engine.actions import Action
from unodsl.engine.faults import stuck
from unodsl.engine.game import Game
from unodsl.engine.view import Question
from unodsl.program import rng


class Intent(NamedTuple):
    seat: int
    action: Action


class Opponents:
    """The bots of one game, by seat. They keep the order of `bots.driver` among themselves."""

    def __init__(self, bots: Mapping[int, Bot], seed: int) -> None:
        self._bots = bots
        self._order = rng.Stream(rng.derive(seed, rng.ORDER))

    def intent(self, game: Game, question: Question | None) -> Intent | None:
        """None if the game is over, or waits for people alone."""
        if game.over:
            return None
        if question:
            return self._answer(game, question)
        legal = {seat: game.legal(seat) for seat in self._bots}
        for kind in ("call", "reaction"):
            options = {seat: [a for a in legal[seat] if a.kind == kind] for seat in legal}
            eager = [seat for seat in options if options[seat]]
            for seat in eager if kind == "call" else self._order.shuffled(eager):
                if action := self._bots[seat].react(game.view(seat), options[seat]):
                    return Intent(seat, action)
        seat = game.waiting_on
        if not any(action.kind == "move" for action in game.legal(seat)):
            raise stuck(game.rules.program, seat)
        return self._choice(game, seat) if seat in self._bots else None

    def _answer(self, game: Game, question: Question) -> Intent | None:
        bots = [seat for seat in question.asked if seat in self._bots]
        if question.style == "race" and bots:
            seat = self._order.pick(bots)
            return Intent(seat, game.legal(seat)[0])
        return self._choice(game, bots[0]) if len(bots) == len(question.asked) else None

    def _choice(self, game: Game, seat: int) -> Intent:
        return Intent(seat, decide(self._bots[seat], game, seat, game.legal(seat)))
