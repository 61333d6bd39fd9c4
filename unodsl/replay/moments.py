"""A saved game as the list of its moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.loading import restore
from unodsl.match import Match
from unodsl.plugin.offers import Offers
from unodsl.record import Acted, Undone
from unodsl.saves import Save


class Moment(NamedTuple):
    """The game just after one action, and what that reported. The first has no `move`."""

    game: Game
    events: Sequence[Event]
    move: tuple[int, Action] | None


@dataclass(frozen=True)
class Replay:
    """Moment `n` is the one after `n` actions, of those that were not taken back.

    What else happened before the next action, such as a change of rules, is among its events.
    """

    save: Save
    moments: Sequence[Moment]

    @classmethod
    def of(cls, save: Save, offers: Offers) -> "Replay":
        moments: list[Moment] = []

        def note(match: Match, events: Sequence[Event]) -> None:
            game, last = match.game.clone(), match.entries[-1] if match.entries else None
            if isinstance(last, Undone):
                del moments[-last.actions :]
            if last is None or isinstance(last, Acted):
                moments.append(Moment(game, events, Referee(game).last_action))
            else:
                moments[-1] = Moment(game, [*moments[-1].events, *events], moments[-1].move)

        restore(save, offers, note)
        return cls(save, moments)

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    def start_of(self, round: int) -> int | None:
        """The moment at which that round has just been dealt."""
        return next((n for n, m in enumerate(self.moments) if m.game.round == round), None)
