"""A loaded ruleset, and a match in progress. Each leads to the other, so they share a module."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from os import PathLike
from typing import Any, Protocol

from unodsl.backends.python.layout import HOST, LOG, SEAT_COUNT, Layout, State
from unodsl.backends.python.runtime import Fault, Paused
from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.compiled import Compiled
from unodsl.engine.events import Event
from unodsl.engine.faults import rule_fault
from unodsl.engine.input_line import Step, first_action, follow
from unodsl.engine.machine import Lister, Machine
from unodsl.engine.position import STOPS, Job, Position, RoundResult, Runner, Waiting, round_result
from unodsl.engine.redeal.lines import check_line
from unodsl.engine.redeal.recall import Beginning, Moment, RoundEnd, redealt
from unodsl.engine.refusals import IllegalAction, Refusal, Ruling
from unodsl.engine.unseen import is_known_whole
from unodsl.engine.view import View
from unodsl.program import rng
from unodsl.program.model import Card, Kernel, Program
from unodsl.program.plan import Mode

Observer = Callable[[Event], object]

# The job that deals a round of a simulation.
DEALT_BY_LAST_SEAT: Job = partial(Machine.begin_round, dealer=-1)

_NOBODY = object()


class NotANumber(UnoError, TypeError):
    """An argument must be a whole number."""


class Origin(Protocol):
    """Where the rules came from. Saving needs that, and the engine knows no files."""

    def save(self, game: "Game", path: str | PathLike[str]) -> None: ...


class Rules:
    """Made by `unodsl.load`. Any number of games can share one."""

    def __init__(
        self,
        program: Program,
        origin: Origin | None = None,
        observers: Sequence[Observer] = (),
    ) -> None:
        self.program, self.origin, self.observers = program, origin, observers
        self.compiled = Compiled(program)

    @property
    def name(self) -> str:
        return self.program.name

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card of the main deck, by its first face."""
        program = self.program
        main = (piece for piece in program.pieces if piece.home == program.kernel.draw_pile)
        return tuple(program.faces[piece.faces[0]] for piece in main)

    @cached_property
    def table_sizes(self) -> tuple[int, ...]:
        """The numbers of players that can play."""
        return self.compiled.table_sizes(self.compiled.machine("narrated"))

    def new_game(
        self,
        players: int,
        seed: int | None = None,
        *,
        rounds: int | None = None,
        trace: bool = False,
    ) -> "Game":
        """A match, cut short after `rounds` if that is given. With no seed, it gets a secret one.

        With `trace`, its events also say which rules allowed each action and which fired.
        Raises a `ValueError` that is also an `UnoError` if that many cannot play.
        """
        seed = rng.secret_seed() if seed is None else whole_number("seed", seed)
        if rounds is not None and not isinstance(rounds, float):
            rounds = whole_number("rounds", rounds)
        players = table_size(players)
        mode: Mode = "traced" if trace else "narrated"
        return self.start(mode, players, seed, rounds, log_trace=trace)

    def start(
        self,
        mode: Mode,
        players: int,
        seed: int,
        rounds: int | None,
        *,
        job: Job | None = None,
        log_trace: bool = False,
    ) -> "Game":
        """Any sort of game. A `job` replaces the first deal, and such a game cannot be saved."""
        machine = self.compiled.machine(mode)
        state = self.compiled.new_state(machine, players, seed)
        runner = Runner(self.compiled, machine, rounds, log_trace)
        return Game(self, runner, state, job or Machine.begin_round, None if job else seed)


class Game:
    """Made by `Rules.new_game`. Seats count from 0, and seat 0 is p1.

    `waiting_on` is the seat whose turn it is, or one that is being asked, and `over` says whether
    the match has ended. `opening` holds the events of the first deal. All are only to be read.
    """

    __slots__ = (
        "_beginning", "_ended", "_former", "_history", "_listed", "_listed_seat", "_observers",
        "_runner", "_state", "_waiting", "opening", "over", "rules", "seed", "waiting_on",
    )  # fmt: skip

    over: bool
    waiting_on: int
    _state: State
    _waiting: Waiting | None
    # `legal` leaves its last answer here, so that `apply` need not check those actions again.
    _listed: list[Action]
    _listed_seat: object

    def __init__(
        self, rules: Rules, runner: Runner, start: State, job: Job, seed: int | None
    ) -> None:
        self.rules, self._runner = rules, runner
        # None once the seed and the history no longer lead to this game.
        self.seed = seed
        self._observers = () if seed is None else rules.observers
        # Chains that a clone can share: of (earlier, seat, action), and of (earlier, round's end).
        self._history: Any = ()
        self._ended: Any = ()
        self._beginning = Beginning(start, job)
        # After `rule_change`, the game as it was left. Its history is the start of this one's.
        self._former: Game | None = None
        position, events = runner.run(job, start)
        self._move_to(position)
        self.opening: tuple[Event, ...] = tuple(events)
        self._observe(events)

    @property
    def players(self) -> int:
        return int(self._state[SEAT_COUNT])

    @property
    def round(self) -> int:
        return int(self._layout.read(self._state, self._kernel.round))

    @property
    def scores(self) -> list[int]:
        return list(self._layout.by_seat(self._state, self._kernel.score))

    @property
    def winners(self) -> list[int]:
        """The seats that won the match; empty while it goes on."""
        return self._seats_at_end(self._kernel.won)

    @property
    def losers(self) -> list[int]:
        """The seats that the scoring mode names as losers, if it names any."""
        return self._seats_at_end(self._kernel.lost)

    @property
    def results(self) -> list[RoundResult]:
        """The rounds that have ended, in order."""
        own = [round_result(self._layout, end.state) for end in unchained(self._ended)]
        return self._former.results + own if self._former else own

    @property
    def history(self) -> list[tuple[int, str]]:
        """Every action so far, with its seat. It may name hidden cards."""
        return [(seat, action.text) for seat, action in actions_in(self._history)]

    def history_for(self, seat: int | None) -> list[tuple[int, str]]:
        """`history` as that seat, or with None an onlooker, knows it.

        Of another seat's answer, or its action on a card that was not named to this one, there is
        only the first word. It goes through the match again, since a game keeps no events.
        """
        seat = None if seat is None else self._seat(seat)
        runner, start = self._runner, self._beginning
        known = self._former.history_for(seat) if self._former and start.history else []
        position = runner.run(start.job, start.state)[0] if start.job else Position(start.state)
        for actor, action in actions_in(self._history)[len(known) :]:
            position, events = runner.step(position, actor, action)
            is_whole = actor == seat or is_known_whole(action, events, seat)
            known.append((actor, action.text if is_whole else action.word))
        return known

    def legal(self, seat: int) -> list[Action]:
        """That seat's distinct actions now, in a stable order."""
        if seat is not self.waiting_on:
            seat = self._seat(seat)
        if self._waiting:
            listed = self._waiting.question.offered(seat)
        elif self.over:
            listed = []
        else:
            try:
                listed = self._runner.legal(self._state, seat)
            except Fault as fault:
                raise rule_fault(self.rules.program, fault.code, fault.site) from None
        self._listed = listed
        self._listed_seat = seat
        return listed[:]

    def judged(self, seat: int) -> list[Action]:
        """The actions for people to judge, which `legal` leaves out, that would be accepted now."""
        seat = self._seat(seat)
        if self._waiting or self.over:
            return []
        legal = self.legal(seat)
        return [action for action in self._runner.judged(self._state, seat) if action not in legal]

    def apply(self, seat: int, action: Action | str) -> list[Event]:
        """Takes an action or its text, and returns the events.

        The text may go on to answer the card's questions or to make a call: `wild blue uno`.
        Raises `IllegalAction` or `RuleFault`, and then nothing has changed.
        """
        runner = self._runner
        for listed in self._listed if seat is self._listed_seat else ():
            if listed is action:
                break
        else:
            return self._apply_line(seat, action)
        events: list[Event]
        if self._waiting or not runner.is_plain:
            position, events = runner.step(self._position, seat, listed)
            self._history = self._history, seat, listed
            self._move_to(position)
        else:
            # Nearly every action comes this way, so `Runner.step` is spelt out here.
            state = self._state[:]
            state[HOST] = runner.plain_host
            state[LOG] = events = []
            try:
                runner.entries[listed._procedure](state, seat, listed._argument)
            except Paused as pause:
                question, job = pause.args[0], (listed._procedure, seat, listed._argument)
                waiting = question, job, self._state, (), len(events)
                self._state, self._waiting = state, tuple.__new__(Waiting, waiting)
                self.waiting_on, self._listed_seat = question.asked[0], _NOBODY
                self._history = self._history, seat, listed
            except STOPS as stop:
                job = listed._procedure, seat, listed._argument
                position, events = runner.settle(stop, state, job, self._state)
                self._history = self._history, seat, listed
                self._move_to(position)
            else:
                self._state = state
                self.waiting_on = state[runner.turn]
                self._listed_seat = _NOBODY
                self._history = self._history, seat, listed
        if self._observers:
            self._observe(events)
        return events

    def why(self, seat: int, action: Action | str) -> Ruling:
        """Whether an action is legal now, and which rules say so."""
        try:
            seat = self._seat(seat)
            meant, _ = first_action(self._runner, self._position, seat, str(action))
        except IllegalAction as refusal:
            return refusal.ruling
        return Ruling(True, "") if self._waiting else self._runner.ruling(self._state, seat, meant)

    def view(self, seat: int | None) -> View:
        """All that this seat may know; with None, all that an onlooker may."""
        if seat is not self.waiting_on and seat is not None:
            seat = self._seat(seat)
        viewer = self._runner.compiled.viewer(self._runner.machine)
        return viewer.view(self._state, seat, self._waiting and self._waiting.question)

    def clone(self) -> "Game":
        """An independent copy, in mid-question too."""
        # A state is never changed once a game has it, so the two can share theirs.
        twin = Game.__new__(Game)
        twin.rules, twin.seed, twin._runner = self.rules, self.seed, self._runner
        twin._state, twin._waiting, twin.over = self._state, self._waiting, self.over
        twin._history, twin._ended, twin.waiting_on = self._history, self._ended, self.waiting_on
        twin.opening, twin._listed_seat, twin._observers = self.opening, _NOBODY, self._observers
        twin._beginning, twin._former = self._beginning, self._former
        return twin

    def redeal(self, seat: int, seed: int) -> "Game":
        """A copy in which all that this seat does not know is dealt afresh, for search.

        It cannot be saved. Raises `IllegalAction` while a question is open.
        """
        seat, seed = self._seat(seat), whole_number("seed", seed)
        if self._waiting:
            raise IllegalAction(Refusal("redeal-in-question"))
        twin = self.clone()
        twin._beginning = redealt(self._runner, self._moment, seat, seed)
        twin._state = twin._beginning.state
        twin._history, twin.opening, twin.seed, twin._observers = (), (), None, ()
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the game, with the text of all its rules, for `unodsl.resume`."""
        if self.rules.origin is None or self.seed is None:
            raise UnoError("this game was not dealt from a seed, so it cannot be saved")
        self.rules.origin.save(self, path)

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    @property
    def _position(self) -> Position:
        return tuple.__new__(Position, (self._state, self._waiting, self.over, ()))

    @property
    def _moment(self) -> Moment:
        return Moment(self._beginning, self._history, self._ended, self._position)

    @property
    def _layout(self) -> Layout:
        return self._runner.machine.layout

    @property
    def _kernel(self) -> Kernel:
        return self.rules.program.kernel

    def _list(self, lister: Lister, seat: int) -> list[Action]:
        self._listed = self._runner.asking(lister, self._state, seat)
        self._listed_seat = seat
        return self._listed[:]

    def _seat(self, seat: Any) -> int:
        if hasattr(seat, "__index__") and 0 <= seat < self._state[SEAT_COUNT]:
            return int(seat)
        raise IllegalAction(Refusal("no-such-seat", typed=repr(seat), last=self.players - 1))

    def _seats_at_end(self, flag: int) -> list[int]:
        return list(self._layout.seats_with(self._state, flag)) if self.over else []

    def _observe(self, events: list[Event]) -> None:
        for observer in self._observers:
            for event in events:
                observer(event)

    def _apply_line(self, seat: int, action: Action | str) -> list[Event]:
        seat = self._seat(seat)
        return self._take(seat, self._read(seat, str(action)))

    def _take(self, seat: int, steps: list[Step]) -> list[Event]:
        events = []
        for step in steps:
            self._history = self._history, seat, step.action
            self._move_to(step.position)
            events += step.events
        self._observe(events)
        return events

    def _read(self, seat: int, line: str, *, whole: bool = True) -> list[Step]:
        """The steps of a line. Unless it must be `whole`, it may outlast the game."""
        runner, position, seat = self._runner, self._position, self._seat(seat)
        first, words = first_action(runner, position, seat, line)
        if words:
            check_line(runner, self._moment, seat, first, words, whole=whole)
        steps = []
        # Where chance has left no room for the rest, a refusal would let the seat take it back.
        with suppress(IllegalAction):
            for step in follow(runner, position, seat, first, words):
                steps.append(step)
        return steps

    def _move_to(self, position: Position) -> None:
        self._state, waiting, self.over, ended = position
        self._waiting, self._listed_seat = waiting, _NOBODY
        self.waiting_on = waiting.question.asked[0] if waiting else self._state[self._runner.turn]
        for state in ended:
            number = self._ended[1].number + 1 if self._ended else 1
            self._ended = self._ended, RoundEnd(number, state, self._history)


def whole_number(name: str, value: Any) -> int:
    """A plain `int` from any whole number, such as NumPy's."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise NotANumber(f"`{name}` must be a whole number, not {value!r}") from None


def table_size(players: int) -> int:
    """What is no whole number is left for `seating_refusal`, which says what the rules allow."""
    return operator.index(players) if hasattr(players, "__index__") else players


def unchained(chain: Any) -> list[Any]:
    items = []
    while chain:
        chain, item = chain
        items.append(item)
    return items[::-1]


def actions_in(history: Any) -> list[tuple[int, Action]]:
    actions = []
    while history:
        history, seat, action = history
        actions.append((seat, action))
    return actions[::-1]
