"""Writes one seat's observation from the Python back end's state, as `stretches.py` describes."""

from array import array
from collections.abc import Sequence

from unodsl.backends.python.layout import State
from unodsl.engine.events import sees
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.program.code import NONE
from unodsl.rl.stretches import BOUND, Stretch, length


class Encoder:
    """The common stretches are sorted into lists of slots, which take one tight loop each.

    The state keeps its zones as immutable values, so a count of faces is kept until its zone
    changes, and is carried on if cards have only been added.
    """

    def __init__(
        self, machine: Machine, described: Sequence[Stretch], players: int, seat: int
    ) -> None:
        self._layout, self._sight, self._program = machine.layout, machine.sight, machine.program
        self._seat, self._players = seat, players
        self._blank = array("f", [0]) * length(described)
        self._no_faces = array("f", [0]) * len(machine.program.faces)
        self._numbers: list[tuple[int, int]] = []
        self._flags: list[tuple[int, int, int]] = []
        self._one_hots: list[tuple[int, tuple[int, ...]]] = []
        self._cards: list[tuple[int, int]] = []
        self._sizes: list[tuple[int, int]] = []
        self._tops: list[tuple[int, int]] = []
        self._open_zones: dict[int, list[slice]] = {}
        self._counted: dict[int, tuple[Sequence[int], array[float]]] = {}
        self._questions: dict[str, int] = {}
        self._others: list[Stretch] = []
        for stretch in described:
            self._sort(stretch)

    def encode(self, state: State, question: OpenQuestion | None) -> "array[float]":
        out, faces = self._blank[:], self._layout.first_faces
        for slot, place in self._numbers:
            out[place] = state[slot]
        for slot, bit, place in self._flags:
            if state[slot] & bit:
                out[place] = 1.0
        for slot, places in self._one_hots:
            if (place := places[state[slot]]) >= 0:
                out[place] = 1.0
        for slot, place in self._cards:
            if state[slot] >= 0:
                self._add_card(out, place, state, state[slot])
        for slot, place in self._sizes:
            out[place] = len(state[slot])
        for slot, place in self._tops:
            if cards := state[slot]:
                out[place + faces[cards[-1]]] = 1.0
        for slot, spans in self._open_zones.items():
            cards = added = state[slot]
            known, counts = self._counted[slot]
            if cards is not known:
                if cards[: len(known)] == known:
                    added, counts = cards[len(known) :], counts[:]
                else:
                    counts = self._no_faces[:]
                for card in added:
                    counts[faces[card]] += 1.0
                self._counted[slot] = cards, counts
            for span in spans:
                out[span] = counts
        if question:
            out[self._questions[question.prompt.template]] = 1.0
        for stretch in self._others:
            self._add(out, stretch, state)
        return out

    def _sort(self, stretch: Stretch) -> None:
        form, start, program, layout = stretch.form, stretch.start, self._program, self._layout
        if form == "question":
            for prompt, place in zip(program.prompts, stretch.places, strict=True):
                self._questions[program.messages[prompt.message].template] = start + place
            return
        owner, first = self._owner(stretch), layout.slots[stretch.variable]
        if first is None:
            self._add(self._blank, stretch, [])
            return
        variable, slot = program.variables[stretch.variable], first + owner
        is_open = stretch.seen == "all" and layout.face_slot is None
        if variable.holds_list:
            self._others.append(stretch)
        elif variable.is_seat_flag:
            self._flags.append((first, 1 << owner, start))
        elif form in ("seat", "name"):
            places = (NONE if place < 0 else start + place for place in self._places(stretch))
            # The last serves the value NONE.
            self._one_hots.append((slot, (*places, NONE)))
        elif form in ("number", "card", "size") or (form == "top" and is_open):
            lists = {"number": self._numbers, "card": self._cards, "size": self._sizes}
            lists.get(form, self._tops).append((slot, start))
        elif form == "faces" and is_open:
            self._open_zones.setdefault(slot, []).append(slice(start, start + stretch.width))
            self._counted[slot] = layout.pack(), self._no_faces
        elif stretch.seen != "none" or (form != "backs" and self._sight.revealed is not None):
            self._others.append(stretch)

    def _owner(self, stretch: Stretch) -> int:
        return 0 if stretch.owner is None else (self._seat + stretch.owner) % self._players

    def _places(self, stretch: Stretch) -> Sequence[int]:
        if stretch.form == "name":
            return stretch.places
        return [(seat - self._seat) % self._players for seat in range(self._players)]

    def _add(self, out: "array[float]", stretch: Stretch, state: State) -> None:
        """Any stretch of a variable, or of a zone's cards."""
        layout, form, start = self._layout, stretch.form, stretch.start
        value = layout.read(state, stretch.variable, self._owner(stretch))
        if form in ("faces", "top", "backs"):
            self._add_zone(out, stretch, state, value[-1:] if form == "top" else value)
            return
        items = value if isinstance(value, tuple) else (value,)
        if form == "number":
            out[start] = max(-BOUND, min(sum(items), BOUND))
            return
        for item in (item for item in items if item != NONE):
            if form == "card":
                self._add_card(out, start, state, item)
            elif (place := self._places(stretch)[item]) != NONE:
                out[start + place] += 1.0

    def _add_card(self, out: "array[float]", start: int, state: State, card: int) -> None:
        face, seers = self._sight.card(state, card)
        if sees(self._seat, seers):
            out[start + face] += 1.0

    def _add_zone(
        self, out: "array[float]", stretch: Stretch, state: State, cards: Sequence[int]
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
            bit = 1 << self._seat
            seen = [*seen, *[card for card in cards[:hidden] if state[revealed + card] & bit]]
        faces = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        for card in seen:
            out[start + faces[card]] += 1.0
