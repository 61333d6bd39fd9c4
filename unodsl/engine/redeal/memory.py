"""Goes through a round as one seat saw it."""

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from unodsl.backends.python.layout import LOG, RNG, SEATS, State
from unodsl.engine.compiled import Compiled
from unodsl.engine.events import Event, sees
from unodsl.engine.redeal.knowledge import ANY, Deck, Knowledge
from unodsl.engine.watching import Answered, Began, Moved, Rolled, Shown, Watcher
from unodsl.program.code import NONE
from unodsl.program.model import CARD

# A variable, and the seat that owns it or else 0.
Cell = tuple[int, int]


class Picture(NamedTuple):
    """One moment, with tokens for cards. Of `state`, only what is no secret is to be used.

    `pointers` has the token that each variable of the type card holds, or `~piece` where the seat
    knows which card it is but not where. `marks` has each variable per card, by token.
    """

    state: State
    zones: dict[int, list[int]]
    pointers: dict[Cell, int]
    marks: dict[int, list[int]]


class Choice(NamedTuple):
    """Which option a roll or an answer took, the odds of each, and whether the seat saw it made."""

    outcome: int
    weights: tuple[int, ...]
    is_known: bool


class Run(NamedTuple):
    """An action, or a step of the deal, that may have set a secret variable.

    Before the deal there is no `picture`, and `state` itself hides nothing but those variables.
    `choices` are its rolls and answers, and `heard` the events that the seat was told.
    """

    job: tuple[int, int, int] | int
    state: State
    picture: Picture | None
    choices: list[Choice]
    heard: list[str]


class Mixed(NamedTuple):
    """What some tokens could be, just before a shuffle or a new round mixed them up."""

    could_be: dict[int, int]
    ends_round: bool


class Memory:
    """`past` is a chain of (earlier, `Run` or `Mixed`), kept only if some variable is secret."""

    def __init__(self, compiled: Compiled, seat: int, state: State) -> None:
        self.machine, self.seat = compiled.machine("traced"), seat
        self.layout, program = self.machine.layout, compiled.program
        self.secrecy = compiled.secrecy
        self.deck = compiled.remembered("deck", lambda: Deck(program))
        kept = [
            (index, variable)
            for index, variable in enumerate(program.variables)
            if self.layout.slots[index] is not None
            if index not in (program.kernel.seen, program.kernel.face)
        ]
        self._cells = [
            (index, owner)
            for index, variable in kept
            if variable.type == CARD and variable.per != "card"
            for owner in (state[SEATS] if variable.per == "seat" else (0,))
        ]
        self._marked = [i for i, v in kept if v.per == "card" and i not in self.secrecy.variables]
        self._zones = self.layout.zones(state)
        self.past: Any = ()
        self._begin(state, by_zone=False)
        self.look(state)

    def copy(self) -> "Memory":
        twin = copy(self)
        twin.knowledge = self.knowledge.copy()
        _, _, twin.pointers, twin.marks = self.picture()
        return twin

    def picture(self) -> Picture:
        zones = {slot: tokens.copy() for slot, tokens in self.knowledge.zones.items()}
        marks = {variable: values.copy() for variable, values in self.marks.items()}
        return Picture(self.state, zones, self.pointers.copy(), marks)

    def look(self, state: State) -> None:
        """Takes in what the seat's view shows while play stands still."""
        self._catch_up(state)
        layout, sight, with_face = self.layout, self.machine.sight, self.deck.with_face
        for zone, owner, slot in self._zones:
            cards, variable = state[slot], layout.program.variables[zone]
            if variable.seen_by == variable.backs_seen_by == "nobody" and sight.revealed is None:
                continue
            for card, token in zip(cards, self.knowledge.zones[slot], strict=True):
                is_top = card == cards[-1]
                if sees(self.seat, sight.of_back(zone, owner, is_top)):
                    self.knowledge.see(token, with_face[layout.back(state, card)])
                if sees(self.seat, sight.of_face(state, zone, owner, card, is_top)):
                    self.knowledge.see(token, with_face[layout.face(state, card)])
                    for index, values in self.marks.items():
                        values[token] = layout.read(state, index, card)
        for cell in self._cells:
            card = layout.read(state, *cell)
            if card != NONE and self._sees(state, card):
                self._point(cell, card)

    def follow(self, watcher: Watcher) -> None:
        """Takes in a job that has run to its end."""
        steps, log = self.machine.program.steps, watcher.state[LOG]
        run, told = None, 0
        if isinstance(watcher.job, tuple):
            run = self._remember(watcher.job, watcher.job[0], watcher.start, dealt=True)
        # While the table is being set, this is the generator's state, or -1 after a question.
        setting_up: int | None = None
        for note in watcher.notes:
            if isinstance(note, Began):
                self._heard(run, log[told : note.told])
                dealt = note.procedure not in (steps.start_match, steps.set_up)
                if not dealt and setting_up is None:
                    self._mix(range(len(self.knowledge.could_be)), ends_round=True)
                    setting_up = note.state[RNG]
                elif dealt and setting_up is not None:
                    # Without chance, everyone can work out where the rules have put each card.
                    self._begin(note.state, by_zone=note.state[RNG] == setting_up)
                    setting_up = None
                run, told = (
                    self._remember(note.procedure, note.procedure, note.state, dealt),
                    note.told,
                )
            elif isinstance(note, Answered):
                if run:
                    is_known = note.style in ("race", "verdict") or self.seat in note.asked
                    run.choices.append(Choice(note.answer, (1,) * note.options, is_known))
                if setting_up is None:
                    self.look(note.state)
                else:
                    setting_up = -1
            elif isinstance(note, Rolled):
                if run:
                    run.choices.append(Choice(note.outcome, note.weights, False))
            elif setting_up is None and isinstance(note, Moved):
                self._moved(note, watcher)
            elif setting_up is None and isinstance(note, Shown):
                self._shown(note)
        self._heard(run, log[told:])
        if setting_up is not None:
            self._begin(watcher.state, by_zone=False)
        self.look(watcher.state)

    def _begin(self, state: State, *, by_zone: bool) -> None:
        """Knows of each card only the pile that it belongs to, or else what its zone holds."""
        zones, could_be = dict[int, range](), list[int]()
        at_table = sum(1 << card for _, _, slot in self._zones for card in state[slot])
        for _, _, slot in self._zones:
            zones[slot] = range(len(could_be), len(could_be) + len(state[slot]))
            here = sum(1 << card for card in state[slot])
            could_be += [here if by_zone else self.deck.pile[c] & at_table for c in state[slot]]
        self.knowledge, self.state = Knowledge(self.deck, zones, could_be), state
        cards = [card for _, _, slot in self._zones for card in state[slot]]
        self.marks = {i: [self.layout.read(state, i, card) for card in cards] for i in self._marked}
        self.pointers: dict[Cell, int] = {}
        for cell in self._cells:
            card = self.layout.read(state, *cell)
            if by_zone and card != NONE and not self._is_shown(cell):
                self.pointers[cell] = ~card
            else:
                self._point(cell, card)

    def _catch_up(self, state: State) -> None:
        """Follows the variables that have changed since the last state."""
        before, layout = self.state, self.layout
        if any(before[slot] != state[slot] for _, _, slot in self._zones):
            # Something other than the rules has laid out the cards, as a scenario does.
            self.past = ()
            self._begin(state, by_zone=False)
            return
        self.state = state
        for cell in self._cells:
            if (card := layout.read(state, *cell)) != layout.read(before, *cell):
                self._point(cell, card)
        for index, values in self.marks.items():
            for card, token in self._tokens():
                if (value := layout.read(state, index, card)) != layout.read(before, index, card):
                    values[token] = value

    def _tokens(self) -> Iterator[tuple[int, int]]:
        for slot, tokens in self.knowledge.zones.items():
            yield from zip(self.state[slot], tokens, strict=True)

    def _place(self, card: int) -> tuple[int, int] | None:
        slots = (slot for _, _, slot in self._zones if card != NONE and card in self.state[slot])
        return next(((slot, self.state[slot].index(card)) for slot in slots), None)

    def _point(self, cell: Cell, card: int) -> None:
        if place := self._place(card):
            self.pointers[cell] = self.knowledge.zones[place[0]][place[1]]
        else:
            self.pointers.pop(cell, None)

    def _is_shown(self, cell: Cell) -> bool:
        return self.layout.program.variables[cell[0]].seen_by != "nobody"

    def _sees(self, state: State, card: int) -> bool:
        return bool(self._place(card)) and sees(self.seat, self.machine.sight.card(state, card)[1])

    def _moved(self, moved: Moved, watcher: Watcher) -> None:
        self._catch_up(moved.before)
        name, source, zones = moved.statement.name, moved.source, self.knowledge.zones
        if name == "swap":
            zones[source], zones[moved.destination] = zones[moved.destination], zones[source]
        elif name == "invert":
            zones[source].reverse()
        elif name == "shuffle":
            self._mix(zones[source], ends_round=False)
            for cell, token in self.pointers.items():
                is_lost = token in zones[source] and self.knowledge.is_sure(token)
                if is_lost and not self._is_shown(cell):
                    self.pointers[cell] = ~(self.knowledge.could_be[token].bit_length() - 1)
            self.knowledge.shuffle(source)
        else:
            self._transfer(moved, watcher)
        self.state = moved.after

    def _transfer(self, moved: Moved, watcher: Watcher) -> None:
        name, lying = moved.statement.name, list(moved.before[moved.source])
        is_placed = name == "deal" or self.secrecy.knows_places(moved.statement.args[0])
        hidden = set() if is_placed else {c for c in lying if not self._sees(moved.before, c)}
        for card in moved.cards:
            look, places = ANY, [lying.index(card)]
            if sees(self.seat, watcher.seers(moved, card)):
                look = self.deck.with_face[self.layout.face(moved.after, card)]
            if card in hidden:
                places = [place for place, other in enumerate(lying) if other in hidden]
            self.knowledge.move(moved.source, places, look, moved.destination, name == "tuck")
            lying.remove(card)
            if moved.source == moved.destination:
                lying.insert(0 if name == "tuck" else len(lying), card)

    def _shown(self, shown: Shown) -> None:
        if shown.seats is not None and self.seat not in shown.seats:
            return
        self._catch_up(shown.state)
        is_placed = shown.in_order and self.secrecy.knows_places(shown.code)
        by_zone: dict[int, list[int]] = {}
        for card in dict.fromkeys(shown.cards):
            if place := self._place(card):
                slot, look = place[0], self.deck.with_face[self.layout.face(shown.state, card)]
                if is_placed:
                    self.knowledge.see(self.knowledge.zones[slot][place[1]], look)
                elif self.secrecy.knows_zone(shown.code):
                    by_zone.setdefault(slot, []).append(look)
        for slot, looks in by_zone.items():
            self.knowledge.learn_of(slot, sorted(looks))

    def _mix(self, tokens: list[int] | range, *, ends_round: bool) -> None:
        if self.past:
            could_be = {token: self.knowledge.could_be[token] for token in tokens}
            keeps = self.secrecy.outlast_rounds or not ends_round
            self.past = (self.past, Mixed(could_be, ends_round)) if keeps else ()

    def _remember(
        self, job: tuple[int, int, int] | int, procedure: int, state: State, dealt: bool
    ) -> Run | None:
        if procedure not in self.secrecy.writers:
            return None
        if dealt:
            self._catch_up(state)
        run = Run(job, state, self.picture() if dealt else None, [], [])
        self.past = self.past, run
        return run

    def _heard(self, run: Run | None, events: list[Event]) -> None:
        if run:
            run.heard.extend(as_heard(events, self.seat))


def as_heard(events: list[Event], seat: int) -> list[str]:
    return [event.text(seat) for event in events if event.kind != "trace" and event.seen_by(seat)]
