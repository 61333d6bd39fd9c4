"""A match as its record makes it: the game, who holds each seat, and the log.

A room adds entries as they happen, and a saved game is restored by adding its entries again.
"""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.events import Event, Wording
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program.model import SEAT, Message
from unodsl.record import Acted, Entry, Holder, RulesChanged, Seated, Sources, Undone

# The match's own events, by code.
ANNOUNCEMENTS = {
    "person-seated": "{player} takes over the seat",
    "bot-seated": "A bot now plays for {player}",
    "undone": "{player} takes their last move back",
    "rules-waiting": "The rules will change at the next deal",
    "rules-changed": "The rules have changed",
    "rules-failed": "The new rules could not be dealt, so the old ones stay",
}
LOG_LENGTH = 1000


class Step(NamedTuple):
    """An action of this round, with the game as it was `before`."""

    before: Game
    seat: int
    action: Action
    events: list[Event]


class Match:
    """Takes a game as it was dealt. Each change returns its events, or raises `UnoError` and
    changes nothing.

    `next_rules` wait for the next deal. `log` has the latest events, each after the number of
    entries that there were when it happened. They tell of cards moving and rounds ending too,
    while the match is `watched`, which takes a few times as long.
    """

    def __init__(self, game: Game, *, watched: bool = True) -> None:
        self.game, self.watched = game, watched
        self.entries: list[Entry] = []
        self.holders: dict[int, Holder] = {}
        self.next_rules: Rules | None = None
        self.steps: list[Step] = []
        self.log = deque(((0, event) for event in self._opening()), LOG_LENGTH)
        self._first_deal = self._under_these_rules = game.clone()

    def act(self, seat: int, action: Action) -> list[Event]:
        before, referee = self.game.clone(), Referee(self.game)
        events = self._apply(self.game, seat, action)
        self.steps.append(Step(before, seat, action, events))
        if referee.rounds_ended > Referee(before).rounds_ended:
            if self.next_rules and not self.game.over:
                events = self._with_next_rules(self.next_rules, self.steps[-1])
            self.steps = []
        return self._add(Acted(seat, action.text), events)

    def seat(self, seat: int, holder: Holder) -> list[Event]:
        """A seat's first holder is not announced."""
        if seat not in range(self.game.players):
            raise UnoError(f"there is no seat {seat_name(seat)}")
        is_news = self.holders.get(seat, holder).bot != holder.bot
        self.holders[seat] = holder
        code = "bot-seated" if holder.bot else "person-seated"
        return self._add(Seated(seat, holder), [self._announced(code, seat)] if is_news else [])

    def undo(self, seat: int, actions: int) -> list[Event]:
        if not 0 < actions <= len(self.steps) or self.steps[-actions].seat != seat:
            raise UnoError(f"{seat_name(seat)} has no such action in this round to take back")
        self.game = self.steps[-actions].before
        del self.steps[-actions:]
        return self._add(Undone(seat, actions), [self._announced("undone", seat)])

    def change_rules(self, rules: Rules) -> list[Event]:
        """They hold from this round's deal if nobody has acted since, or else from the next."""
        assert isinstance(rules.origin, Sources)
        if not (self.steps or self.game.over):
            return self._add(RulesChanged(rules.origin), self._deal_under(rules))
        # Rules that cannot take over are refused now, while somebody is there to be told.
        Referee(self._first_deal if self.game.over else self.game).dealt_under(rules)
        self.next_rules = rules
        return self._add(RulesChanged(rules.origin), [self._announced("rules-waiting")])

    def resume_observing(self) -> None:
        for game in (self.game, *(step.before for step in self.steps)):
            Referee(game).resume_observing()

    def events_since(self, version: int) -> list[Event]:
        latest = takewhile(lambda logged: logged[0] > version, reversed(self.log))
        return [event for _, event in latest][::-1]

    def positions(self) -> Iterator[Game]:
        """The game before each action that stands, under the rules that are now in force."""
        game = Referee(self._under_these_rules).quiet_copy()
        for seat, action in self.game.history[len(game.history) :]:
            yield game
            game.apply(seat, action)

    def _with_next_rules(self, rules: Rules, last: Step) -> list[Event]:
        """The action that ends a round deals the next too, and nobody is shown that deal."""
        try:
            dealt = self._deal_under(rules)
        except UnoError:
            self.next_rules = None
            return [*last.events, self._announced("rules-failed")]
        return self._apply(Referee(last.before).until_round_end(), last.seat, last.action) + dealt

    def _deal_under(self, rules: Rules) -> list[Event]:
        names, old = rules.program.kernel.names, self.game.rules.program
        is_seating = (
            names and old.kernel.names and rules.program.setting(names) != old.setting(names)
        )
        self.game = Referee(self.game).dealt_under(rules)
        self.next_rules, self._under_these_rules = None, self.game.clone()
        Referee(self.game).observe(self.game.opening)
        if is_seating and not self.game.history:
            # The rules have only learnt the players' names, and nobody has seen the first deal.
            self.log.clear()
            return self._opening()
        return [self._announced("rules-changed"), *self._opening()]

    def _apply(self, game: Game, seat: int, action: Action) -> list[Event]:
        return Referee(game).apply(seat, action) if self.watched else game.apply(seat, action)

    def _opening(self) -> list[Event]:
        return Referee(self.game).opening() if self.watched else list(self.game.opening)

    def _announced(self, code: str, *seat: int) -> Event:
        message = Message("announce", ANNOUNCEMENTS[code], (("player", SEAT),) * len(seat), "")
        return Event(Wording(message, self.game.rules.program, code), seat, None)

    def _add(self, entry: Entry, events: list[Event]) -> list[Event]:
        self.entries.append(entry)
        self.log.extend((len(self.entries), event) for event in events)
        return events
