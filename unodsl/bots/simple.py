"""What a bot is, and the two that need no view."""

from collections.abc import Sequence
from typing import Protocol

from unodsl.engine.actions import Action
from unodsl.engine.game import Rules
from unodsl.engine.view import View
from unodsl.program.rng import Stream


class Bot(Protocol):
    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        """One of the actions, when the game waits on this seat."""

    def react(self, view: View, actions: Sequence[Action]) -> Action | None:
        """One of the calls or reactions that are open between two moves, or None to let them go."""


class RandomBot:
    """Plays a card whenever it can, and takes every chance out of turn."""

    # The driver hands such a bot None, which saves making a view.
    blind = True

    def __init__(self, rules: Rules, seed: int) -> None:
        self.stream = Stream(seed)

    def choose(self, view: View | None, actions: Sequence[Action]) -> Action:
        if len(actions) == 1:
            return actions[0]
        plays = []
        for action in actions:
            if (action.card or action.unseen) and action.kind == "move":
                plays.append(action)
        if plays:
            return plays[0] if len(plays) == 1 else self.stream.pick(plays)
        if actions[0].kind == "answer":
            return self.stream.pick(actions)
        return self.stream.pick([a for a in actions if a.kind == "move"] or actions)

    def react(self, view: View | None, actions: Sequence[Action]) -> Action | None:
        return self.stream.pick(actions)


class ChaosBot(RandomBot):
    """Picks evenly among all its actions, and takes each chance out of turn half the time."""

    def choose(self, view: View | None, actions: Sequence[Action]) -> Action:
        return self.stream.pick(actions)

    def react(self, view: View | None, actions: Sequence[Action]) -> Action | None:
        return self.stream.pick(actions) if self.stream.below(2) else None
