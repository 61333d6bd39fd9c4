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
        self._counted: dict[int, tuple[Sequence[int], Vector]] = {}
        self.by_seat = [self._compile(seat) for seat in range(players)]

    def _compile(self, seat: int) -> Callable[[State, OpenQuestion | None], Vector]:
        names: dict[str, Any] = {
            "blank": array("f", [0]) * length(self._described),
            "faces": self._layout.first_faces,
            "stretches": self._described,
            "add": self._add,
            "add_card": self._add_card,
            "counts": self._counts,
        }
        lines = ["def encode(s, question):", "out = blank[:]"]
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
        slowly = [f"add(out, stretches[{index}], s, {seat})"]
        if variable.holds_list:
            return slowly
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
        if stretch.seen == "none" and (form == "backs" or self._sight.revealed is None):
            return []
        if stretch.seen != "all" or form == "backs" or layout.face_slot is not None:
            return slowly
        if form == "top":
            return [f"if x := s[{slot}]: out[{start} + faces[x[-1]]] = 1.0"]
        span, counts = f"out[{start}:{start + stretch.width}]", f"counts{slot}"
        if counts in names:
            return [f"{span} = {counts}"]
        names[counts], self._counted[slot] = None, (layout.pack(), self._no_faces)
        return [f"{span} = {counts} = counts({slot}, s[{slot}])"]

    def _counts(self, slot: int, cards: Sequence[int]) -> Vector:
        """Of each face. A zone is immutable, and mostly as it was or with more cards on top."""
        known, counts = self._counted[slot]
        if cards is known:
            return counts
        kept, faces = len(known), self._layout.first_faces
        if cards[:kept] != known:
            kept, counts = 0, self._no_faces
        counts = counts[:]
        for card in cards[kept:]:
            counts[faces[card]] += 1.0
        self._counted[slot] = cards, counts
        return counts

    def _owner(self, stretch: Stretch, seat: int) -> int:
        return 0 if stretch.owner is None else (seat + stretch.owner) % self._players

    def _places(self, stretch: Stretch, seat: int) -> Sequence[int]:
        if stretch.form == "name":
            return stretch.places
        return [(other - seat) % self._players for other in range(self._players)]

    def _add(self, out: Vector, stretch: Stretch, state: State, seat: int) -> None:
        """Any stretch of a variable, or of a zone's cards."""
        layout, form, start = self._layout, stretch.form, stretch.start
        value = layout.read(state, stretch.variable, self._owner(stretch, seat))
        if form in ("faces", "top", "backs"):
            self._add_zone(out, stretch, state, seat, value[-1:] if form == "top" else value)
            return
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

    def _add_zone(
        self, out: Vector, stretch: Stretch, state: State, seat: int, cards: Sequence[int]
    ) -> None:
        layout, start, revealed = self._layout, stretch.start, self._sight.revealed
        hidden = {"all": 0, "top": len(cards) - 1, "none": len(cards)}[stretch.seen]
        seen = cards[hidden:]
        if stretch.form == "backs":
            for card in seen:
                if (back := layout.back(state, card)) != NONE:
                    out[start + back] += 1.0
            return
        if hidden and revealed is not None:
            bit = 1 << seat
            seen = [*seen, *[card for card in cards[:hidden] if state[revealed + card] & bit]]
        faces = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        for card in seen:
            out[start + faces[card]] += 1.0
