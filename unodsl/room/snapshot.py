"""All that a room tells one seat or an onlooker, as data that a table puts into words."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal, NamedTuple

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.position import RoundResult
from unodsl.engine.view import View
from unodsl.program.model import Card

# The last three are those of a shared keyboard.
PromptCode = Literal[
    "over", "round-over", "question", "opportunity", "turn", "waiting",
    "shared-opportunity", "hiding", "hand-over",
]  # fmt: skip


class Prompt(NamedTuple):
    """What the table should be saying, and the `seats` that the game waits for."""

    code: PromptCode
    seats: tuple[int, ...]


class Button(NamedTuple):
    """An action on offer. It is `urgent` if it has just opened out of turn, and the bots wait."""

    seat: int
    action: Action
    urgent: bool = False


class Player(NamedTuple):
    name: str
    bot: str | None


class Deadline(NamedTuple):
    """The time that a seat has for its urgent buttons, on the clock that gives `now`."""

    start: float
    end: float


class Countdown(NamedTuple):
    """A clock of the rules. It had `left` of its `seconds` at the time `since`, and has run from
    then on; or with None, it stands still."""

    label: str
    seconds: int
    left: float
    since: float | None

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else max(self.left - (now - self.since), 0)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`version` counts the entries of the room's record. `log` has the events since the version
    that was asked for, and they and the view hold nothing that the seat may not know."""

    version: int
    view: View
    players: tuple[Player, ...]
    prompt: Prompt
    buttons: tuple[Button, ...]
    deadline: Deadline | None
    log: tuple[Event, ...]
    results: tuple[RoundResult, ...]
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    clocks: tuple[Countdown, ...]

    @property
    def over(self) -> bool:
        return self.prompt.code == "over"

    def as_json(self) -> Any:
        """Each field by its name. A card is its name, and an event is `Event.as_json`."""
        return _json(self, self.view.seat)


def _json(value: Any, seat: int | None) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, Card):
        return value.name
    if isinstance(value, Event):
        return value.as_json(seat)
    names = (
        [f.name for f in fields(value)] if is_dataclass(value) else getattr(value, "_fields", ())
    )
    if not names:
        return [_json(item, seat) for item in value]
    return {name: _json(getattr(value, name), seat) for name in names if name[0] != "_"}
