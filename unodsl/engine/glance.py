"""What a view holds, as the program's own numbers, which is how the thinking bots read it."""

from unodsl.backends.python.layout import BESIDE, State
from unodsl.backends.python.runtime import ring
from unodsl.engine.machine import Machine
from unodsl.program.model import Program


def open_variables(program: Program) -> frozenset[int]:
    """Those that everyone may read. One that holds a card is left out, as that may be hidden."""
    k = program.kernel
    in_view = (k.color, k.debt_seat, k.debt_amount, k.clockwise, k.out, k.round, k.score)
    declared = (
        index
        for index, variable in enumerate(program.variables)
        if variable.seen_by == "everyone" and variable.type.name != "card"
    )
    return frozenset((*in_view, *declared))


class Glance:
    """Variables and zones go by their index, and `owner` is 0 for one of the table's."""

    __slots__ = ("_layout", "_open", "_seat", "_sight", "_state")

    def __init__(self, machine: Machine, open: frozenset[int], state: State, seat: int) -> None:
        self._layout, self._sight, self._open = machine.layout, machine.sight, open
        self._state, self._seat = state, seat

    def value(self, variable: int, owner: int) -> int:
        if variable not in self._open:
            is_own = self._layout.program.variables[variable].seen_by == "owner"
            assert is_own and owner == self._seat, "the seat may not see this"
        value: int = self._layout.read(self._state, variable, owner)
        return value

    def size(self, zone: int, owner: int) -> int:
        return len(self._state[self._layout.slot(zone) + owner])

    def faces(self, zone: int, owner: int) -> list[int]:
        """Those that the seat sees, from the bottom or oldest card up."""
        layout, state, sight, bit = self._layout, self._state, self._sight, 1 << self._seat
        cards, variable = state[layout.slot(zone) + owner], layout.program.variables[zone]
        holder = owner if variable.per == "seat" else None
        is_own = variable.seen_by == "owner" and holder == self._seat
        if not (variable.seen_by == "everyone" or is_own) or layout.program.hides_hands:
            cards = [
                c for c in cards if sight.of_face(state, zone, holder, c, c == cards[-1]) & bit
            ]
        shown = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        return [shown[card] for card in cards]

    def beside(self, seat: int, clockwise: int) -> int:
        if order := self._layout.read(self._state, self._layout.program.kernel.order):
            return ring(order, seat, clockwise)[0]
        neighbor: int = self._state[BESIDE][seat][clockwise]
        return neighbor
