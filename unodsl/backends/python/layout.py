"""Where each variable lives in a state.

A state is one flat list of integers, tuples and zones, all immutable, so a shallow copy is a whole
copy. A zone is `bytes` if the cards are few enough, since those slice and search fastest, and
otherwise a tuple: `Layout.pack` makes the right one. A variable per seat or card has a blank slot
just before its own, which is what the index NONE reads. A truth per seat is one slot, with a bit
for each seat.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from unodsl import limits
from unodsl.program.code import NONE
from unodsl.program.model import Program

State = list[Any]

# In place of a bit for each seat that sees a card: all seats, and onlookers too.
EVERYONE = -1

# HOST and LOG belong to the run in progress, and STEPS and DEPTH are its budgets.
HOST, LOG, STEPS, DEPTH, RNG, SEAT_COUNT, SEATS, BESIDE, PINS, _FIRST_VARIABLE = range(10)


@cache
def _beside(players: int) -> tuple[tuple[int, int], ...]:
    """For each seat, the one before it and the one after it."""
    return tuple(((seat - 1) % players, (seat + 1) % players) for seat in range(players))


class Layout:
    def __init__(self, program: Program, constants: frozenset[int]) -> None:
        self.program = program
        self.pack: Callable[..., Sequence[int]] = bytes if len(program.pieces) <= 256 else tuple
        self.slots: list[int | None] = []
        self._kept = [slice(0, _FIRST_VARIABLE)]
        blank: State = [None, None, limits.STEPS, 0, 0, 0, (), (), ()]
        for index, variable in enumerate(program.variables):
            if index in constants:
                self.slots.append(None)
                continue
            first = len(blank)
            start: Any = self.pack() if variable.is_zone else variable.start
            start = () if variable.holds_list else start
            if variable.is_seat_flag:
                start = -start
            elif variable.per != "table":
                blank.append(start if variable.type.is_list else variable.type.blank)
            self.slots.append(len(blank))
            blank += [start] * self._width(index)
            if variable.lasts == "match":
                self._kept.append(slice(first, len(blank)))
        kernel = program.kernel
        for card, piece in enumerate(program.pieces):
            blank[self.slot(piece.home)] += self.pack((card,))
            if kernel.face is not None:
                blank[self.slot(kernel.face) + card] = piece.faces[0]
        for seat_variable in (kernel.turn, kernel.dealer):
            blank[self.slot(seat_variable)] = 0
        self._blank = blank
        self.face_slot = None if kernel.face is None else self.slot(kernel.face)
        self.first_faces = (*(piece.faces[0] for piece in program.pieces), NONE)
        self.hand, self.discard, self.turn = map(
            self.slot, (kernel.hand, kernel.discard, kernel.turn)
        )
        self.dealer, self.round = map(self.slot, (kernel.dealer, kernel.round))

    def _width(self, index: int) -> int:
        variable = self.program.variables[index]
        if variable.per == "table" or variable.is_seat_flag:
            return 1
        return self.program.max_players if variable.per == "seat" else len(self.program.pieces)

    def slot(self, variable: int) -> int:
        slot = self.slots[variable]
        assert slot is not None, "a constant has no slot"
        return slot

    def span(self, variable: int) -> slice:
        """All the slots of a variable."""
        return slice(self.slot(variable), self.slot(variable) + self._width(variable))

    def new_state(self, players: int, rng: int) -> State:
        state = self._blank.copy()
        state[RNG], state[SEAT_COUNT], state[SEATS] = rng, players, tuple(range(players))
        state[BESIDE] = _beside(players)
        return state

    def clear_round(self, state: State) -> None:
        """Puts every card back, in deck order, and forgets all that does not last the match."""
        fresh = self._blank.copy()
        for kept in self._kept:
            fresh[kept] = state[kept]
        state[:] = fresh
        state[DEPTH] = 0

    def read(self, state: State, variable: int, index: int = 0) -> Any:
        slot, declared = self.slots[variable], self.program.variables[variable]
        if slot is None:
            return () if declared.holds_list else declared.start
        return state[slot] >> index & 1 if declared.is_seat_flag else state[slot + index]

    def write(self, state: State, variable: int, index: int, value: Any) -> None:
        slot = self.slot(variable)
        if self.program.variables[variable].is_seat_flag:
            state[slot] = state[slot] & ~(1 << index) | value << index
        else:
            state[slot + index] = value

    def by_seat(self, state: State, variable: int) -> tuple[Any, ...]:
        slot = self.slots[variable]
        if slot is None or self.program.variables[variable].is_seat_flag:
            return tuple([self.read(state, variable, seat) for seat in state[SEATS]])
        return tuple(state[slot : slot + state[SEAT_COUNT]])

    def seats_with(self, state: State, flag: int) -> tuple[int, ...]:
        slot = self.slots[flag]
        bits = 0 if slot is None else state[slot]
        return tuple([seat for seat in state[SEATS] if bits >> seat & 1]) if bits else ()

    def order(self, state: State) -> tuple[int, ...]:
        """Every seat, clockwise."""
        return tuple(self.read(state, self.program.kernel.order) or state[SEATS])

    def face(self, state: State, card: int) -> int:
        return (
            self.first_faces[card] if self.face_slot is None else int(state[self.face_slot + card])
        )

    def back(self, state: State, card: int) -> int:
        """The face that a two-faced card is not showing, or NONE for any other card."""
        faces = self.program.pieces[card].faces
        return faces[faces[0] == self.face(state, card)] if len(faces) == 2 else NONE

    def zones(self, state: State) -> list[tuple[int, int | None, int]]:
        """Every zone at this table: its variable, its owner if any, and its slot."""
        return [
            (index, seat, self.slot(index) + (seat or 0))
            for index, variable in enumerate(self.program.variables)
            if variable.is_zone
            for seat in (state[SEATS] if variable.per == "seat" else (None,))
        ]
