"""One match at a table: whom it waits for, who has a chance out of turn, and what has happened.

It has no clock and prints nothing. A table shows what it says, and decides when the bots go on.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from unodsl import limits
from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import bot_seed, decide
from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.events import Event, plain_event
from unodsl.engine.game import Game
from unodsl.engine.position import RoundResult
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import Refused
from unodsl.plugin.offers import Offers
from unodsl.terminal.opponents import Intent, Opponents
from unodsl.terminal.seating import Seating

_ADVISER = "expert"
_LOG_LENGTH = 400


class RoundEnd(NamedTuple):
    """`game` is stopped where the round ended, before the next deal."""

    result: RoundResult
    game: Game


Entry = Event | RoundEnd


class TableDriver:
    """Takes a game as it was dealt, and the `history` to go through if it is being resumed.

    `intent` is what a bot does next unless a person gets in first. `chances` are the actions that
    are open to people out of turn, and `fresh` those of them that the last action opened.
    """

    def __init__(
        self,
        game: Game,
        seating: Seating,
        offers: Offers,
        history: Iterable[tuple[int, str]] = (),
    ) -> None:
        assert game.seed is not None
        self.game, self.seating, self._offers, self._seed = game, seating, offers, game.seed
        # It may return a warning for the players.
        self.after_action: Callable[[], str | None] = lambda: None
        self.log: deque[Entry] = deque(game.opening, _LOG_LENGTH)
        self.intent: Intent | None = None
        self.opportunities: list[Intent] = []
        self.fresh: list[Intent] = []
        self._actions_in_round = 0
        bots = {
            seat: bot_factory(name, offers)(game.rules, bot_seed(game.seed, seat))
            for seat, name in enumerate(seating.bots, seating.humans)
        }
        self._opponents = Opponents(bots, game.seed)
        self._look_ahead()
        for seat, text in history:
            self._apply(seat, self._steps(seat, text)[0])
        self.fresh = list(self.opportunities)

    @property
    def person_due(self) -> int | None:
        """The person whose move or answer the game waits for. A race waits for no one person."""
        if self.game.over or self.racing:
            return None
        asked = self.question.asked if self.question else (self.game.waiting_on,)
        return next((seat for seat in asked if seat in self.seating.people), None)

    @property
    def racing(self) -> bool:
        return self.question is not None and self.question.style == "race"

    def let_bot_act(self) -> list[Entry]:
        assert self.intent
        too_long = (
            self._actions_in_round >= limits.ROUND_ACTIONS or self.game.round > limits.MATCH_ROUNDS
        )
        if too_long and not self.seating.humans:
            raise UnoError(
                f"the bots were stopped: a round may take {limits.ROUND_ACTIONS:,} actions, "
                f"and a match {limits.MATCH_ROUNDS:,} rounds"
            )
        return self._apply(*self.intent)

    def act(self, seat: int, line: str) -> list[Entry]:
        """A person's action, as typed. Raises `IllegalAction`, and then nothing has changed."""
        return [entry for action in self.meaning(seat, line) for entry in self._apply(seat, action)]

    def meaning(self, seat: int, line: str) -> list[Action]:
        """The actions that a line stands for. Raises `IllegalAction`."""
        try:
            return self._steps(seat, line)
        except Refused as refusal:
            first, _, rest = line.strip().partition(" ")
            if refusal.action.kind == "call" and rest and self.game.why(seat, rest).legal:
                # At a real table the call often comes just before the card.
                return self._steps(seat, f"{rest} {first}")
            card = refusal.action.card
            charged = [action for action in self.game.judged(seat) if card and action.card == card]
            if self.seating.strict and charged and not self.game.why(seat, line).legal:
                return charged[:1]
            raise

    def hint(self, seat: int) -> Action | None:
        legal = self.game.legal(seat)
        if seat != self.person_due or any(action.kind == "call" for action in legal):
            return min(legal, key=lambda action: action.kind != "call", default=None)
        adviser = bot_factory(_ADVISER, self._offers)(self.game.rules, bot_seed(self._seed, seat))
        return decide(adviser, self.game, seat, legal)

    def _steps(self, seat: int, line: str) -> list[Action]:
        return Referee(self.game).meaning(seat, line)

    def _apply(self, seat: int, action: Action) -> list[Entry]:
        before = self.game.clone()
        entries: list[Entry] = list(self.game.apply(seat, action))
        self._actions_in_round += 1
        if self.game.over or self.game.round != before.round:
            ending = Referee(before).until_round_end()
            told = len(ending.apply(seat, action))
            entries.insert(told, RoundEnd(ending.results[-1], ending))
            self._actions_in_round, self.opportunities = 0, []
        if warning := self.after_action():
            entries.append(plain_event(self.game.rules.program, "announce", warning, ""))
        self.log.extend(entries)
        if self.racing and seat in self.seating.people:
            # One person's speed must not cut short the time of the others.
            self.opportunities = []
        elif action.card:
            # A chance that is about a card is a new one after each card.
            self.opportunities = [
                opportunity for opportunity in self.opportunities if not opportunity.action.card
            ]
        self._look_ahead()
        return entries

    def _look_ahead(self) -> None:
        self.question = self.game.view(None).question
        self.intent = self._opponents.intent(self.game, self.question)
        # A bot that remembers its call makes it in the same breath as its move.
        calling = self.intent is not None and self.intent.action.kind == "call"
        known, self.opportunities = self.opportunities, []
        for seat in () if calling else self.seating.people:
            self.opportunities += [
                Intent(seat, action)
                for action in self.game.legal(seat)
                if self.racing or action.kind in ("call", "reaction")
            ]
        self.fresh = [opportunity for opportunity in self.opportunities if opportunity not in known]
