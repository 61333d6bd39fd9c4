"""What is stored of a room besides its match: who sits where, and what they chose."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, count
from typing import NamedTuple

from unodsl.bots.catalog import DEFAULT_OPPONENT
from unodsl.names import fold
from unodsl.record import Holder
from unodsl.room.options import Options
from unodsl.room.seating import BOT_NAMES
from unodsl.web.offer import Choice


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


class Seat(NamedTuple):
    """A `person` is the digest of their token. While they are away, a `bot` has the seat too."""

    name: str
    person: str | None = None
    bot: str | None = None


@dataclass(frozen=True)
class Roster:
    """With no number of `players`, the table grows as people sit. `people` are in order of
    arrival. There is a `seed` once the match has begun, and `base` is the version then."""

    choice: Choice
    sizes: list[int]
    players: int | None
    rounds: int | None
    options: Options
    hold: float
    seats: list[Seat] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    seed: int | None = None
    base: int = 0
    rule_changes: int = 0

    @classmethod
    def from_json(cls, text: str) -> "Roster":
        data = json.loads(text)
        data["seats"] = [Seat(*seat) for seat in data["seats"]]
        parts = {"choice": Choice(**data["choice"]), "options": Options(**data["options"])}
        return cls(**data | parts)

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    @property
    def has_begun(self) -> bool:
        return self.seed is not None

    @property
    def capacity(self) -> int:
        return self.players or max(self.sizes, default=0)

    @property
    def size_at_start(self) -> int:
        seated = len(self.seats)
        return self.players or min((size for size in self.sizes if size >= seated), default=seated)

    @property
    def holders(self) -> list[Holder]:
        return [Holder(seat.name, seat.bot) for seat in self.seats]

    def seat_of(self, person: str | None) -> int | None:
        found = (number for number, seat in enumerate(self.seats) if seat.person == person)
        return next(found, None) if person else None

    def with_seats(self, seats: list[Seat]) -> "Roster":
        seated = [seat.person for seat in seats if seat.person]
        people = [person for person in dict.fromkeys(self.people + seated) if person in seated]
        return replace(self, seats=seats, people=people)

    def with_seat(self, number: int, seat: Seat) -> "Roster":
        return self.with_seats([*self.seats[:number], seat, *self.seats[number + 1 :]])

    def new_bot(self, bot: str = DEFAULT_OPPONENT) -> Seat:
        taken = {fold(seat.name) for seat in self.seats}
        names = chain(BOT_NAMES, (f"Bot {number}" for number in count(1)))
        return Seat(next(name for name in names if fold(name) not in taken), bot=bot)

    def filled(self) -> "Roster":
        """Bots take the empty seats."""
        roster = self
        for number in range(len(self.seats), self.size_at_start):
            roster = roster.with_seat(number, roster.new_bot())
        return roster
