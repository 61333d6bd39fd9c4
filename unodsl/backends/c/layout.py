"""Where each variable and zone lives in the C `Game`."""

from unodsl import limits
from unodsl.program.code import NONE
from unodsl.program.plan import Plan
from unodsl.program.plan.faces import MOST_FACES

# A variable that holds a list has its size, and then room for its items.
LIST_WIDTH = 1 + limits.LIST_ITEMS


class Layout:
    """Variables that last the match come first in `v`, so one copy clears a round.

    Slot 0 is never used, which leaves 0 free to mean that there is no such slot.
    """

    def __init__(self, plan: Plan) -> None:
        self.program = program = plan.program
        self.constants = plan.constants
        self.slots: dict[int, int] = {}
        self.zones: dict[int, int] = {}
        self.start = [0]
        self.zone_count = self.kept = 0
        for lasts_match in (True, False):
            self.kept = len(self.start)
            for index, variable in enumerate(program.variables):
                if (variable.lasts == "match") == lasts_match and index not in plan.constants:
                    self._add(index)
        kernel = program.kernel
        for seat_variable in (kernel.turn, kernel.dealer):
            self.start[self.slots[seat_variable]] = 0
        self.first_faces = [piece.faces[0] for piece in program.pieces]
        self.face_slot = 0 if kernel.face is None else self.slots[kernel.face]
        if self.face_slot:
            self.start[self.face_slot : self.face_slot + len(program.pieces)] = self.first_faces
        self.tracked = not self.face_slot and len(program.faces) <= MOST_FACES

    def _add(self, index: int) -> None:
        variable = self.program.variables[index]
        widths = {"seat": self.program.max_players, "card": len(self.program.pieces)}
        width = widths.get(variable.per, 0)
        if variable.is_zone:
            self.zones[index] = self.zone_count + bool(width)
            self.zone_count += width + 1
        elif variable.holds_list:
            self.slots[index] = len(self.start) + LIST_WIDTH * bool(width)
            self.start += [0] * LIST_WIDTH * (width + 1)
        elif variable.is_seat_flag or not width:
            self.slots[index] = len(self.start)
            self.start.append(-variable.start if variable.is_seat_flag else variable.start)
        else:
            self.slots[index] = len(self.start) + 1
            self.start += [variable.type.blank, *[variable.start] * width]

    def is_tracked(self, zone: int) -> int:
        return int(self.tracked and zone == self.program.kernel.hand)

    def read(self, variable: int | None, index: str = "0", absent: int = NONE) -> str:
        """A variable in C; for a truth per seat, all its bits."""
        if variable is None:
            return str(absent)
        if variable in self.constants:
            return str(self.program.variables[variable].start)
        if self.program.variables[variable].holds_list:
            index = f"{LIST_WIDTH} * ({index})"
        return f"g->v[{self.slots[variable]} + {index}]"
