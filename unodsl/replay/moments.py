"""A saved game as the list of its moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.loading import restore
from unodsl.plugin.offers import Offers
from unodsl.saves import Save


class Moment(NamedTuple):
    """The game just after one action, and what that reported. The first has no `move`."""

    game: Game
    events: Sequence[Event]
    move: tuple[int, Action] | None


@dataclass(frozen=True)
class Replay:
    """Moment `n` is the one after `n` actions."""

    save: Save
    moments: Sequence[Moment]

    @classmethod
    def of(cls, save: Save, offers: Offers) -> "Replay":
        moments: list[Moment] = []

        def note(game: Game, events: Sequence[Event]) -> None:
            moments.append(Moment(game.clone(), events, Referee(game).last_action))

        restore(save, offers, note)
        return cls(save, moments)

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    def start_of(self, round: int) -> int | None:
        """The moment at which that round has just been dealt."""
        return next((n for n, m in enumerate(self.moments) if m.game.round == round), None)
