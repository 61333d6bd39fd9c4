"""Runs actions again on the traced build, to learn what ordinary play does not stop to note.

A game never pays for this. Its states are immutable, so whoever wants to know how the cards moved
can run the same job from the same state.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from unodsl.backends.python.layout import LOG, State
from unodsl.backends.python.runtime import Closed, Paused
from unodsl.engine.events import ZONE, Event, Wording
from unodsl.engine.host import Audience, Host, TracingHost
from unodsl.engine.machine import Machine
from unodsl.engine.position import Job, Runner, round_result
from unodsl.program.code import NONE, Ask, Do, Expr, Say
from unodsl.program.model import CARD, NUMBER, SEAT, Message

_MOVED = Message(
    "move",
    "{source} to {destination}: {cards}",
    (("source", ZONE), ("destination", ZONE), ("cards", CARD.list)),
    "",
)
_ROUND_ENDED = Message(
    "round",
    "Round {round} ends",
    (
        ("round", NUMBER),
        ("winner", SEAT),
        *((name, NUMBER.list) for name in ("points", "scores", "hand_sizes")),
    ),
    "",
)
# A runaway rule must not fill the memory before the step budget stops it.
_MOST_NOTES = 5_000

TEMPLATES = (_MOVED.template, _ROUND_ENDED.template)


class Moved(NamedTuple):
    """One operation on zones, which are given by their slots. `told` events came before it."""

    statement: Do
    before: State
    after: State
    cards: tuple[int, ...]
    source: int
    destination: int
    told: int
    rule: str


class Shown(NamedTuple):
    """Cards that `code` gave, and that were named to `seats`, or with None to everyone.

    They are `in_order` if each was named in its place in that list.
    """

    code: Expr
    state: State
    cards: tuple[int, ...]
    seats: Audience
    in_order: bool


class Answered(NamedTuple):
    """Play stood in `state` until one of the seats `asked` gave the `answer`."""

    state: State
    style: str
    asked: tuple[int, ...]
    answer: int
    options: int


class Rolled(NamedTuple):
    """Chance picked the option at `outcome`, of options with those `weights`."""

    outcome: int
    weights: tuple[int, ...]


class Began(NamedTuple):
    """A step of the deal is about to run."""

    procedure: int
    state: State
    told: int


Note = Moved | Shown | Answered | Rolled | Began


class Watcher(TracingHost):
    """Takes `notes` of one run of one job, which turns a copy of `start` into `state`."""

    job: Job
    start: State
    state: State
    stop: BaseException | None

    def __init__(self, machine: Machine, answers: Sequence[int] = (), log: bool = False) -> None:
        super().__init__(machine, answers, log)
        self.notes: list[Note] = []
        # How many events came before the last answer.
        self.told = 0
        self._first_seers = machine.layout.slots[machine.program.kernel.seen] or 0
        self._concealed: dict[int, int] = {}
        self._offer: tuple[Expr, tuple[int, ...]] | None = None

    def begin_step(self, state: State, procedure: int) -> None:
        self.notes.append(Began(procedure, state.copy(), len(state[LOG])))

    def conceal(self, state: State, card: int) -> None:
        self._concealed.setdefault(card, state[self._first_seers + card])

    def rearrange(self, state: State, statement: Do, what: Any, source: int, other: int) -> None:
        before, zone = state.copy(), state[source]
        # A card stops being revealed just before it moves, but those who saw it see it go.
        for card, seers in self._concealed.items():
            before[self._first_seers + card] = seers
        self._concealed = {}
        super().rearrange(state, statement, what, source, other)
        if len(self.notes) >= _MOST_NOTES:
            return
        if statement.name == "deal":
            cards = zone[len(state[source]) :][::-1]
        elif statement.name in ("move", "tuck"):
            cards = [card for card in what if card != NONE and card in zone]
            cards = cards if source == other else list(dict.fromkeys(cards))
        else:
            cards = zone
        rules = self.machine.program.rules
        rule = rules[self.in_progress[-1]].name if self.in_progress else ""
        after, told = state.copy(), len(state[LOG])
        self.notes.append(Moved(statement, before, after, tuple(cards), source, other, told, rule))

    def show(self, state: State, statement: Say, args: tuple[Any, ...], seats: Audience) -> None:
        super().show(state, statement, args, seats)
        slots = self.machine.program.messages[statement.message].slots
        for (_, type), code, value in zip(slots, statement.args, args, strict=True):
            if type.item == CARD and len(self.notes) < _MOST_NOTES:
                cards = tuple(value) if type.is_list else (value,)
                self.notes.append(Shown(code, state.copy(), cards, seats, True))

    def offering(self, statement: Ask, options: tuple[int, ...]) -> tuple[int, ...]:
        self._offer = statement.options, options
        return options

    def ask(
        self, state: State, index: int, asked: tuple[int, ...], options: Sequence[int], args: Any
    ) -> int:
        try:
            return super().ask(state, index, asked, options, args)
        finally:
            self._offer = None

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int | None:
        state, answer = self.state.copy(), super().known_answer(style, asked, options)
        if self._offer:
            # Cards that look alike are offered once.
            code, cards = self._offer
            by_face = {self.machine.layout.face(state, card): card for card in reversed(cards)}
            self.notes.append(Shown(code, state, tuple(by_face.values()), asked, False))
        if answer is not None:
            self.notes.append(Answered(state, style, asked, answer, options))
            self.told = len(state[LOG])
        return answer

    def roll(self, state: State, index: int, options: Sequence[int]) -> int:
        result = super().roll(state, index, options)
        if options and len(self.notes) < _MOST_NOTES:
            weights = self.machine.program.chances[index].weights or (1,) * len(options)
            self.notes.append(Rolled(options.index(result), weights))
        return result

    @property
    def paused(self) -> bool:
        return isinstance(self.stop, Paused)

    def seers(self, moved: Moved, card: int) -> int:
        """Who saw the card as it left, or as it arrived."""
        sight = self.machine.sight
        leaving, arriving = sight.card(moved.before, card)[1], sight.card(moved.after, card)[1]
        if moved.statement.name != "swap":
            return leaving | arriving
        # Hands are passed round by swapping each through one seat, which sees none on the way.
        first, last = sight.card(self.start, card)[1], sight.card(self.state, card)[1]
        return leaving & first | arriving & last

    def story(self) -> list[Event]:
        """The run's events since its last answer, with those for moves and the round's end."""
        log, events = self.state[LOG], []
        answered = [n for n, note in enumerate(self.notes) if isinstance(note, Answered)]
        told = self.told
        for note in self.notes[max(answered, default=0) :]:
            if isinstance(note, Moved):
                events += [*log[told : note.told], *self._moves(note)]
                told = note.told
        events += log[told:]
        if isinstance(self.stop, Closed):
            layout, program = self.machine.layout, self.machine.program
            round, winner, points, scores = round_result(layout, self.state)
            sizes = tuple(map(len, layout.by_seat(self.state, program.kernel.hand)))
            values = round, NONE if winner is None else winner, points, scores, sizes
            events.append(Event(Wording(_ROUND_ENDED, program, "round-ended"), values, None))
        return events

    def _moves(self, moved: Moved) -> Iterator[Event]:
        layout = self.machine.layout
        zones = {slot: (zone, owner) for zone, owner, slot in layout.zones(moved.before)}
        message = Message(_MOVED.kind, _MOVED.template, _MOVED.slots, moved.rule)
        wording = Wording(message, self.machine.program, "cards-moved")
        ways = [(moved.source, moved.destination, moved.cards)]
        if moved.statement.name == "swap":
            ways.append((moved.destination, moved.source, moved.before[moved.destination]))
        for source, destination, cards in ways:
            if cards and (source != destination or moved.statement.name in ("move", "tuck")):
                seen = [(layout.face(moved.after, c), self.seers(moved, c)) for c in cards]
                yield Event(wording, (zones[source], zones[destination], tuple(seen)), None)


class WatchingRunner(Runner):
    """Runs as `like` does, and keeps the watcher of each run."""

    def __init__(self, like: Runner) -> None:
        super().__init__(
            like.compiled, like.compiled.machine("traced"), like.rounds, like.log_trace
        )
        self.watchers: list[Watcher] = []

    def host(self, answers: tuple[int, ...] = ()) -> Host:
        return Watcher(self.machine, answers, self.log_trace)

    def perform(self, host: Host, job: Job, state: State) -> BaseException | None:
        assert isinstance(host, Watcher)
        host.job, host.start, host.state = job, state.copy(), state
        host.stop = super().perform(host, job, state)
        self.watchers.append(host)
        return host.stop

    def story(self, events: list[Event]) -> list[Event]:
        """The events that these runs gave, with those for moves and the ends of rounds."""
        ran = sum(len(watcher.state[LOG]) - watcher.told for watcher in self.watchers)
        # A traced game says first which rules allowed the action.
        return events[: len(events) - ran] + [e for w in self.watchers for e in w.story()]
