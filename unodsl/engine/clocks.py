"""Keeps the time of a game's clocks, for a room or a scenario.

A game knows no time. When a clock runs out, its keeper takes that clock's action for the seat whose
turn it is, and a save logs this like any other. While a question is open, it gives the default
answer instead, and the clock's own action follows unless the clock has begun afresh by then.
"""

from dataclasses import dataclass

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee


@dataclass
class Running:
    """`since` differs whenever the clock begins afresh."""

    action: Action
    label: str
    since: object
    seconds: int
    left: float


class Timekeeper:
    def __init__(self) -> None:
        self.running: dict[str, Running] = {}

    @property
    def soonest(self) -> float | None:
        """The seconds until the first clock runs out."""
        return min((clock.left for clock in self.running.values()), default=None)

    def spend(self, seconds: float) -> None:
        for clock in self.running.values():
            clock.left = max(clock.left - seconds, 0)

    def follow(self, game: Game) -> None:
        """To be called after each action. Raises `RuleFault`."""
        earlier, self.running, referee = self.running, {}, Referee(game)
        for rule, action, seconds in referee.clocks():
            assert rule.clock is not None
            since = game.rules, game.round, rule.clock.lasts == "turn" and _decision(referee)
            # A clock with no time at all would never let anybody move.
            fresh = Running(action, rule.clock.label, since, max(seconds, 1), max(seconds, 1))
            old = earlier.get(rule.name, fresh)
            self.running[rule.name] = old if old.since == since else fresh

    def wait(self, game: Game, seconds: float) -> list[Event]:
        """Lets time pass while nobody acts. Raises `RuleFault`."""
        events = []
        self.follow(game)
        while (soonest := self.soonest) is not None and soonest <= seconds:
            seconds -= soonest
            self.spend(soonest)
            while overdue := self.overdue(game):
                events += game.apply(*overdue)
                self.follow(game)
        self.spend(seconds)
        return events

    def overdue(self, game: Game) -> tuple[int, Action] | None:
        """What is to be done for a clock that has run out, and for which seat."""
        clock = next((clock for clock in self.running.values() if clock.left <= 0), None)
        if clock is None:
            return None
        if question := Referee(game).question:
            return game.waiting_on, question.default(game.waiting_on)
        clock.left = clock.seconds
        return game.waiting_on, clock.action


def _decision(referee: Referee) -> object:
    """The turn, and any open question. Seats that are asked at once share their time."""
    turns, question = referee.machine.program.kernel.turns, referee.question
    assert turns is not None
    return referee.layout.read(referee.state, turns), question and question.number
