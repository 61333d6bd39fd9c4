"""Who sees which face of which card."""

from collections.abc import Sequence

from unodsl.backends.python.layout import EVERYONE, SEAT_COUNT, SEATS, Layout, State
from unodsl.program.code import NONE


def _seers(rule: str, owner: int | None, is_top: bool) -> int:
    if rule == "everyone" or (rule == "top" and is_top):
        return EVERYONE
    if rule == "others":
        return EVERYONE if owner is None else ~(1 << owner)
    return 1 << owner if rule == "owner" and owner is not None else 0


class Sight:
    """Seers are given as a bit for each seat, or as `EVERYONE`, which takes in onlookers."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.variables = layout, layout.program.variables
        kernel = layout.program.kernel
        self.revealed = layout.slots[kernel.seen]
        self.top_is_public = self.variables[kernel.discard].seen_by in ("everyone", "top")
        zones = [i for i, variable in enumerate(self.variables) if variable.is_zone]
        # Most cards that are reported have just come to a hand.
        zones.sort(key=lambda zone: zone != kernel.hand)
        self._search = [(i, layout.slot(i), self.variables[i].per == "seat") for i in zones]

    def of_face(self, state: State, zone: int, owner: int | None, card: int, is_top: bool) -> int:
        seers = _seers(self.variables[zone].seen_by, owner, is_top)
        if self.revealed is None:
            return seers
        seers |= state[self.revealed + card]
        table = (1 << state[SEAT_COUNT]) - 1
        return EVERYONE if seers & table == table else seers

    def of_back(self, zone: int, owner: int | None, is_top: bool) -> int:
        return _seers(self.variables[zone].backs_seen_by, owner, is_top)

    def card(self, state: State, card: int, shown: bool = False) -> tuple[int, int]:
        """Its face and who sees it, as an event holds them."""
        face, pile = self.layout.face(state, card), state[self.layout.discard]
        if shown or card == NONE or (self.top_is_public and pile and pile[-1] == card):
            return face, EVERYONE
        for zone, slot, per_seat in self._search:
            for seat in range(state[SEAT_COUNT] if per_seat else 1):
                if card in (cards := state[slot + seat]):
                    owner = seat if per_seat else None
                    return face, self.of_face(state, zone, owner, card, cards[-1] == card)
        raise AssertionError("every card lies in a zone")

    def cards(
        self, state: State, cards: Sequence[int], shown: bool = False
    ) -> tuple[tuple[int, int], ...]:
        return tuple([self.card(state, card, shown) for card in cards])


def listeners(state: State, seats: tuple[int, ...]) -> tuple[int, ...] | None:
    """The audience of an event, which is None if that is the whole table."""
    return None if set(seats) >= set(state[SEATS]) else seats
