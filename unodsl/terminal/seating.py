"""Who sits where, and how they like to play. A saved game holds this beside its actions."""

import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from unodsl.bots.catalog import DEFAULT_OPPONENT, line_up
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.names import fold, seat_name

PACE = 1.0
GRACE = 4.0
LONGEST_WAIT = 600.0
_USUAL_PLAYERS = 4
_LONGEST_NAME = 16
_SEAT = re.compile(r"p\d+")


@dataclass(frozen=True)
class Seating:
    """People take the first seats, and `bots` names those in the rest. `names` may stop short."""

    humans: int
    bots: tuple[str, ...]
    names: tuple[str, ...] = ()
    strict: bool = False
    symbols: bool = False
    pace: float = PACE
    grace: float = GRACE

    def __post_init__(self) -> None:
        if len(self.names) > self.players:
            raise UnoError(f"{len(self.names)} names were given for {self.players} seats")
        for seconds in (self.pace, self.grace):
            if math.isnan(seconds) or not 0 <= seconds <= LONGEST_WAIT:
                raise UnoError(f"a wait must be from 0 to {LONGEST_WAIT:.0f} seconds")
        for seat, name in enumerate(self.names):
            if not name.isprintable() or not 0 < len(name) <= _LONGEST_NAME:
                raise UnoError(f"a name takes 1 to {_LONGEST_NAME} letters, unlike {name!r}")
            if _SEAT.fullmatch(fold(name)) and fold(name) != seat_name(seat):
                raise UnoError(f"`{name}` is the name of another seat")
            if fold(name) in map(fold, self.names[:seat]):
                raise UnoError(f"two players are called `{name}`")

    @property
    def players(self) -> int:
        return self.humans + len(self.bots)

    @property
    def people(self) -> range:
        return range(self.humans)

    def all_names(self, people: Sequence[str] = (), bots: Sequence[str] = ()) -> tuple[str, ...]:
        """A name for every seat: the one given, one of these spares, or else the seat's own."""
        given = set(map(fold, self.names))
        for_people = (name for name in people[len(self.names) :] if fold(name) not in given)
        for_bots = (name for name in bots if fold(name) not in given)
        return self.names + tuple(
            next(for_people if seat in self.people else for_bots, seat_name(seat))
            for seat in range(len(self.names), self.players)
        )

    def changed(self, **choices: Any) -> "Seating":
        """With those of the choices that were made at all."""
        return replace(self, **{key: value for key, value in choices.items() if value is not None})

    def record(self) -> dict[str, Any]:
        return {**asdict(self), "bots": list(self.bots), "names": list(self.names)}


def seat_players(rules: Rules, players: int | None, humans: int, bots: Sequence[str]) -> Seating:
    """Without a number of players, the table is the usual one, or the nearest that will do."""
    if players is None:
        wanted = humans + len(bots) if len(bots) > 1 else max(_USUAL_PLAYERS, humans)
        roomy = [size for size in rules.table_sizes if size >= humans + len(bots)]
        players = min(roomy or [humans + len(bots)], key=lambda size: abs(size - wanted))
    if humans > players > 0:
        raise UnoError(f"{humans} people do not fit in {players} seats")
    if players not in rules.table_sizes:
        # The engine knows which rule or limit stands in the way.
        rules.new_game(players, 0)
    vacant = players - humans
    return Seating(humans, line_up(bots or [DEFAULT_OPPONENT], vacant) if vacant or bots else ())


def from_record(record: Any, players: int) -> Seating:
    """Raises `UnoError` unless it is what `Seating.record` gives for that many players."""
    shapes = {
        "humans": (int,), "bots": (list,), "names": (list,), "strict": (bool,),
        "symbols": (bool,), "pace": (int, float), "grace": (int, float),
    }  # fmt: skip
    if not (
        isinstance(record, dict)
        and all(type(record.get(key)) in types for key, types in shapes.items())
        and all(isinstance(name, str) for name in record["bots"] + record["names"])
        and 0 <= record["humans"] == players - len(record["bots"])
    ):
        raise UnoError("its record of who sits where is damaged")
    fields = {key: record[key] for key in shapes}
    fields["bots"], fields["names"] = tuple(record["bots"]), tuple(record["names"])
    return Seating(**fields)
