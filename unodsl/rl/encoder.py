"""Writes observations from the Python back end's state, as `stretches.py` describes."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from unodsl.backends.python.layout import State
from unodsl.engine.events import sees
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.program.code import NONE
from unodsl.rl.stretches import BOUND, Stretch, length

# Python's own arrays take single items several times as fast as NumPy's do.
Vector: TypeAlias = "array[float]"


class Encoder:
    """`by_seat` has a function for each seat, generated with a line or two for each stretch.

    No text of a rule file enters its source.
    """

    def __init__(self, machine: Machine, described: Sequence[Stretch], players: int) -> None:
        self._layout, self._sight, self._program = machine.layout, machine.sight, machine.program
        self._described, self._players = described, players
        self._no_faces = array("f", [0]) * len(machine.program.faces)
        self._counted: dict[str, tuple[Sequence[int], Sequence[int], Vector]] = {}
        self._last_sides: tuple[Sequence[int], Sequence[int]] = (), ()
        self.by_seat = [self._compile(seat) for seat in range(players)]

    def _compile(self, seat: int) -> Callable[[State, OpenQuestion | None], Vector]:
        names: dict[str, Any] = {
            "blank": array("f", [0]) * length(self._described),
            "faces": self._layout.first_faces,
            "sides": self._sides,
            "add_revealed": _add_revealed,
            "stretches": self._described,
            "add": self._add,
            "add_card": self._add_card,
            "counts": self._counts,
        }
        lines = ["def encode(s, question):", "out = blank[:]"]
        cards = len(self._program.pieces)
        if (first := self._layout.face_slot) is not None:
            lines.append(f"faces, backs = sides(s[{first}:{first + cards}])")
        if (first := self._sight.revealed) is not None:
            lines.append(f"revealed = s[{first}:{first + cards}]; any_revealed = any(revealed)")
        for index in range(len(self._described)):
            lines += self._lines(index, seat, names)
        exec(compile("\n ".join([*lines, "return out"]), "<observation>", "exec"), names)
        encode: Callable[[State, OpenQuestion | None], Vector] = names["encode"]
        return encode

    def _lines(self, index: int, seat: int, names: dict[str, Any]) -> list[str]:
        stretch, program, layout = self._described[index], self._program, self._layout
        form, start = stretch.form, stretch.start
        if form == "question":
            texts = (program.messages[prompt.message].template for prompt in program.prompts)
            names["prompts"] = dict(zip(texts, stretch.places, strict=True))
            return [f"if question: out[{start} + prompts[question.prompt.template]] = 1.0"]
        owner, first = self._owner(stretch, seat), layout.slots[stretch.variable]
        if first is None:
            self._add(names["blank"], stretch, [], seat)
            return []
        variable, slot = program.variables[stretch.variable], first + owner
        if variable.holds_list:
            return [f"add(out, stretches[{index}], s, {seat})"]
        if variable.is_seat_flag:
            return [f"if s[{first}] & {1 << owner}: out[{start}] = 1.0"]
        if form == "number":
            return [f"if x := s[{slot}]: out[{start}] = x"]
        if form == "card":
            return [f"if s[{slot}] >= 0: add_card(out, {start}, s, {seat}, s[{slot}])"]
        if form in ("seat", "name"):
            # The last entry serves the value NONE.
            places = [p != NONE and start + p for p in (*self._places(stretch, seat), NONE)]
            return [f"if x := {tuple(places)}[s[{slot}]]: out[x] = 1.0"]
        if form == "size":
            return [f"out[{start}] = len(s[{slot}])"]
        return self._zone_lines(stretch, slot, seat, names)

    def _zone_lines(
        self, stretch: Stretch, slot: int, seat: int, names: dict[str, Any]
    ) -> list[str]:
        start, side = stretch.start, "backs" if stretch.form == "backs" else "faces"
        if side == "backs" and self._layout.face_slot is None:
            return []
        if stretch.seen == "all" and stretch.form != "top":
            span, key = f"out[{start}:{start + stretch.width}]", f"{side}{slot}"
            if key in names:
                return [f"{span} = {key}"]
            names[key], self._counted[key] = None, (self._layout.pack(), (), self._no_faces)
            return [f"{span} = {key} = counts({key!r}, s[{slot}], {side})"]
        lines = []
        if stretch.seen != "none":
            test = f"s[{slot}] and (x := {side}[s[{slot}][-1]]) >= 0"
            lines.append(f"if {test}: out[{start} + x] = 1.0")
        if side == "faces" and self._sight.revealed is not None:
            part = {("faces", "none"): ":", ("faces", "top"): ":-1", ("top", "none"): "-1:"}
            if hidden := part.get((stretch.form, stretch.seen)):
                given = f"out, {start}, s[{slot}][{hidden}], faces, revealed, {1 << seat}"
                lines.append(f"if any_revealed: add_revealed({given})")
        return lines

    def _sides(self, faces: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
        """Each card's face and back. They are the same objects for as long as no card is turned."""
        sides = self._last_sides
        if faces != sides[0]:
            pieces = (piece.faces for piece in self._program.pieces)
            pairs = zip(pieces, faces, strict=True)
            backs = [both[both[0] == face] if len(both) == 2 else NONE for both, face in pairs]
            sides = self._last_sides = faces, backs
        return sides

    def _counts(self, key: str, cards: Sequence[int], faces: Sequence[int]) -> Vector:
        """Of each face. A zone is immutable, and mostly as it was or with more cards on top."""
        known, known_faces, counts = self._counted[key]
        kept = len(known)
        if faces is not known_faces or cards[:kept] != known:
            kept, counts = 0, self._no_faces
        elif kept == len(cards):
            return counts
        counts = counts[:]
        for card in cards[kept:]:
            if (face := faces[card]) >= 0:
                counts[face] += 1.0
        self._counted[key] = cards, faces, counts
        return counts

    def _owner(self, stretch: Stretch, seat: int) -> int:
        return 0 if stretch.owner is None else (seat + stretch.owner) % self._players

    def _places(self, stretch: Stretch, seat: int) -> Sequence[int]:
        if stretch.form == "name":
            return stretch.places
        return [(other - seat) % self._players for other in range(self._players)]

    def _add(self, out: Vector, stretch: Stretch, state: State, seat: int) -> None:
        """Any stretch of a variable."""
        form, start = stretch.form, stretch.start
        value = self._layout.read(state, stretch.variable, self._owner(stretch, seat))
        items = value if isinstance(value, tuple) else (value,)
        if form == "number":
            out[start] = max(-BOUND, min(sum(items), BOUND))
            return
        for item in (item for item in items if item != NONE):
            if form == "card":
                self._add_card(out, start, state, seat, item)
            elif (place := self._places(stretch, seat)[item]) != NONE:
                out[start + place] += 1.0

    def _add_card(self, out: Vector, start: int, state: State, seat: int, card: int) -> None:
        face, seers = self._sight.card(state, card)
        if sees(seat, seers):
            out[start + face] += 1.0


def _add_revealed(
    out: Vector,
    start: int,
    cards: Sequence[int],
    faces: Sequence[int],
    seers: Sequence[int],
    bit: int,
) -> None:
    for card in cards:
        if seers[card] & bit:
            out[start + faces[card]] += 1.0
