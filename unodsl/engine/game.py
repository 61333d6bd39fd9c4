"""A match in progress."""

from collections.abc import Callable
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from unodsl.backends.python.layout import HOST, LOG, SEAT_COUNT, Layout, State
from unodsl.backends.python.runtime import Fault
from unodsl.engine.actions import Action, IllegalAction
from unodsl.engine.events import Event
from unodsl.engine.faults import rule_fault
from unodsl.engine.input_line import understood
from unodsl.engine.position import STOPS, Job, Position, Runner, Waiting
from unodsl.engine.redeal import redealt
from unodsl.engine.refusals import Refused, Ruling, rule_on
from unodsl.engine.view import View
from unodsl.program.code import NONE
from unodsl.program.model import Kernel

if TYPE_CHECKING:
    from unodsl.engine.rules import Rules

T = TypeVar("T")

_NOBODY = object()


class RoundResult(NamedTuple):
    """A finished round: `winner` is None if it was blocked; `points` were left in each hand."""

    round: int
    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]


class Game:
    """Made by `Rules.new_game`. Seats count from 0, and seat 0 is p1.

    `waiting_on` is the seat whose turn it is, or one that is being asked, and `over` says whether
    the match has ended. `opening` holds the events of the first deal. All are only to be read.
    """

    __slots__ = (
        "_ended", "_history", "_listed", "_listed_seat", "_runner", "_state", "_waiting",
        "opening", "over", "rules", "seed", "waiting_on",
    )  # fmt: skip

    over: bool
    waiting_on: int
    _state: State
    _waiting: Waiting | None
    # `legal` leaves its last answer here, so that `apply` need not check those actions again.
    _listed: list[Action]
    _listed_seat: object

    def __init__(
        self, rules: "Rules", runner: Runner, start: State, job: Job, seed: int | None
    ) -> None:
        self.rules, self._runner = rules, runner
        # None once the seed and the history no longer lead to this game.
        self.seed = seed
        # Both are chains of (earlier, item), which a clone can share.
        self._history: Any = ()
        self._ended: Any = ()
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
        return [self._result(state) for state in self._ended_states()]

    @property
    def history(self) -> list[tuple[int, str]]:
        """Every action so far, with its seat."""
        return [(seat, action.text) for seat, action in self._actions_taken()]

    def legal(self, seat: int) -> list[Action]:
        """That seat's distinct actions now, in a stable order."""
        if seat != self.waiting_on:
            self._check_seat(seat)
        if self._waiting:
            question = self._waiting.question
            listed = [*question.actions] if seat in question.asked else []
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
        machine, state, legal = self._runner.machine, self._state, self.legal(seat)
        gates = {rule.run: machine.functions.get(rule.gate) for rule in machine.program.actions}
        return [
            action
            for action in ([] if self._waiting or self.over else self._runner.compiled.every_action)
            if action.kind == "judged" and (action.seat or 0) < self.players
            if (given := machine.arguments(state, seat, action))
            and (gate := gates[action._procedure])
            and self._asking(gate, state, *given)
            and action not in legal
        ]

    def apply(self, seat: int, action: Action | str) -> list[Event]:
        """Takes an action or its text, and returns the events.

        The text may go on to answer the card's questions or to make a call: `wild blue uno`.
        Raises `IllegalAction` or `RuleFault`, and then nothing has changed.
        """
        runner = self._runner
        for listed in self._listed if seat == self._listed_seat else ():
            if listed is action:
                break
        else:
            return self._apply_line(seat, str(action))
        events: list[Event]
        if self._waiting or runner.traced:
            events = self._step(seat, listed)
        else:
            # Nearly every action comes this way, so `_step` and `Runner.run` are spelt out here.
            state = self._state[:]
            state[HOST] = runner.plain_host
            state[LOG] = events = []
            try:
                runner.entries[listed._procedure](state, seat, listed._argument)
            except STOPS as stop:
                job = listed._procedure, seat, listed._argument
                position, events = runner.settle(stop, state, job, self._state)
                self._move_to(position)
            else:
                self._state = state
                self.waiting_on = state[runner.turn]
                self._listed_seat = _NOBODY
            self._history = self._history, (seat, listed)
        if self.rules.observers:
            self._observe(events)
        return events

    def why(self, seat: int, action: Action | str) -> Ruling:
        """Whether an action is legal now, and which rules say so."""
        try:
            meant = next(understood(self.clone(), seat, str(action)))
        except IllegalAction as refusal:
            return refusal.ruling if isinstance(refusal, Refused) else Ruling(False, str(refusal))
        return Ruling(True, "") if meant.kind == "answer" else self._ruling(seat, meant)

    def view(self, seat: int | None) -> View:
        """All that this seat may know; with None, all that an onlooker may."""
        if seat is not None:
            self._check_seat(seat)
        viewer = self._runner.compiled.viewer(self._runner.machine)
        return viewer.view(self._state, seat, self._waiting and self._waiting.question)

    def clone(self) -> "Game":
        """An independent copy, in mid-question too."""
        # A state is never changed once a game has it, so the two can share theirs.
        twin = Game.__new__(Game)
        twin.rules, twin.seed, twin._runner = self.rules, self.seed, self._runner
        twin._state, twin._waiting, twin.over = self._state, self._waiting, self.over
        twin._history, twin._ended, twin.waiting_on = self._history, self._ended, self.waiting_on
        twin.opening, twin._listed_seat = self.opening, _NOBODY
        return twin

    def redeal(self, seat: int, seed: int) -> "Game":
        """A copy in which all that this seat cannot see is dealt afresh, for search.

        It cannot be saved. Raises `IllegalAction` while a question is open.
        """
        self._check_seat(seat)
        if self._waiting:
            raise IllegalAction("Hidden cards can be dealt again only between actions.")
        twin = self.clone()
        twin._state = redealt(self._runner.machine, self._state, seat, seed)
        twin._history, twin.opening, twin.seed = (), (), None
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the game, with the text of all its rules, for `unodsl.resume`."""
        self.rules.save_game(self, path)

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    @property
    def _position(self) -> Position:
        return Position(self._state, self._waiting, self.over)

    @property
    def _layout(self) -> Layout:
        return self._runner.machine.layout

    @property
    def _kernel(self) -> Kernel:
        return self.rules.program.kernel

    def _asking(self, question: Callable[..., T], *args: Any) -> T:
        """Calls generated code that changes nothing."""
        try:
            return question(*args)
        except Fault as fault:
            raise rule_fault(self.rules.program, fault.code, fault.site) from None

    def _actions_taken(self) -> list[tuple[int, Action]]:
        return _unchained(self._history)

    def _ended_states(self) -> list[State]:
        return _unchained(self._ended)

    def _window_is_open(self) -> bool:
        """False only if no seat has a call or a reaction."""
        return bool(self._asking(self._runner.machine.window_is_open, self._state))

    def _out_of_turn(self, seat: int, *, calls: bool) -> list[Action]:
        """The seat's calls, or else its reactions, between two moves."""
        machine = self._runner.machine
        self._listed = self._asking(
            machine.calls if calls else machine.reactions, self._state, seat
        )
        self._listed_seat = seat
        return self._listed[:]

    def _check_seat(self, seat: object) -> None:
        if seat not in range(self.players):
            raise IllegalAction(f"There is no seat {seat!r}: seats are 0 to {self.players - 1}.")

    def _seats_at_end(self, flag: int) -> list[int]:
        return list(self._layout.seats_with(self._state, flag)) if self.over else []

    def _result(self, state: State) -> RoundResult:
        layout, kernel, faces = self._layout, self._kernel, self.rules.program.faces
        hands, winner = layout.by_seat(state, kernel.hand), layout.read(state, kernel.round_winner)
        return RoundResult(
            layout.read(state, kernel.round),
            None if winner == NONE else winner,
            tuple(sum(faces[layout.face(state, card)].points for card in hand) for hand in hands),
            layout.by_seat(state, kernel.score),
        )

    def _ruling(self, seat: int, action: Action) -> Ruling:
        return self._asking(rule_on, self._runner.tracer(), self._state, seat, action)

    def _observe(self, events: list[Event]) -> None:
        """Observers hear of real games, and not of a bot's imagined ones."""
        if self.seed is not None:
            self.rules.observe(events)

    def _apply_line(self, seat: int, text: str) -> list[Event]:
        """A line may be several actions, so it is tried on a copy."""
        trial = self.clone()
        events = [e for step in understood(trial, seat, text) for e in trial._step(seat, step)]
        self._move_to(trial._position)
        self._history, self._ended = trial._history, trial._ended
        self._observe(events)
        return events

    def _step(self, seat: int, action: Action) -> list[Event]:
        """Runs an action that is known to be legal."""
        runner = self._runner
        if self._waiting:
            question, job, start, answers, told = self._waiting
            is_race = question.style == "race"
            answer = question.asked.index(seat) if is_race else question.texts.index(action.text)
            position, events = runner.run(job, start, (*answers, answer), told)
        else:
            permissions = self._permissions(seat, action) if runner.log_trace else []
            position, events = runner.run((action._procedure, seat, action._argument), self._state)
            events[:0] = permissions
        self._move_to(position)
        self._history = self._history, (seat, action)
        return events

    def _permissions(self, seat: int, action: Action) -> list[Event]:
        host, rules = self._runner.tracer(), self.rules.program.rules
        return [host.trace_event(rules.index(r)) for r in self._ruling(seat, action).allowed_by]

    def _move_to(self, position: Position) -> None:
        self._state, waiting, self.over, ended = position
        self._waiting, self._listed_seat = waiting, _NOBODY
        self.waiting_on = waiting.question.asked[0] if waiting else self._state[self._runner.turn]
        for state in ended:
            self._ended = (self._ended, state)


def _unchained(chain: Any) -> list[Any]:
    items = []
    while chain:
        chain, item = chain
        items.append(item)
    return items[::-1]
