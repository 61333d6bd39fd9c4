"""A match in progress."""

from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from unodsl.engine.actions import Action, IllegalAction
from unodsl.engine.events import Event
from unodsl.engine.faults import rule_fault
from unodsl.engine.layout import HOST, LOG, SEAT_COUNT, Layout, State
from unodsl.engine.position import STOPS, Job, Position, Runner, Waiting
from unodsl.engine.redeal import redealt
from unodsl.engine.refusals import Refused, Ruling, rule_on
from unodsl.engine.runtime import Fault
from unodsl.engine.typed import understood
from unodsl.engine.view import View
from unodsl.program.code import NONE
from unodsl.program.model import Landmarks

if TYPE_CHECKING:
    from unodsl.engine.rules import Rules

_new_tuple = tuple.__new__


class RoundResult(NamedTuple):
    """A finished round: `winner` is None if it was blocked, and `points` are those left in hands."""

    round: int
    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]


class Game:
    """Made by `Rules.new_game`. Seats count from 0, and seat 0 is p1."""

    __slots__ = (
        "_ended", "_history", "_listed", "_listed_seat", "_position", "_runner",
        "opening", "rules", "seed",
    )  # fmt: skip

    def __init__(
        self, rules: "Rules", runner: Runner, start: State, job: Job, seed: int | None
    ) -> None:
        self.rules, self._runner = rules, runner
        # None once the seed and the history no longer lead to this game.
        self.seed = seed
        # Both are chains of (earlier, item), which a clone can share.
        self._history: Any = ()
        self._ended: Any = ()
        self._listed: list[Action] = []
        self._listed_seat: int | None = None
        self._position: Position
        position, events = runner.run(job, start)
        self._move_to(position)
        self.opening: tuple[Event, ...] = tuple(events)
        self._observe(events)

    @property
    def players(self) -> int:
        return int(self._position.state[SEAT_COUNT])

    @property
    def over(self) -> bool:
        return self._position.over

    @property
    def waiting_on(self) -> int:
        """The seat whose turn it is, or one that is being asked."""
        state, waiting, _, _ = self._position
        seat: int = (
            waiting.question.asked[0] if waiting else state[self._runner.machine.layout.turn]
        )
        return seat

    @property
    def round(self) -> int:
        return int(self._layout.read(self._position.state, self._marks.round))

    @property
    def scores(self) -> list[int]:
        return list(self._layout.by_seat(self._position.state, self._marks.score))

    @property
    def winners(self) -> list[int]:
        """The seats that won the match; empty while it goes on."""
        return self._seats_at_end(self._marks.won)

    @property
    def losers(self) -> list[int]:
        """The seats that the scoring mode names as losers, if it names any."""
        return self._seats_at_end(self._marks.lost)

    @property
    def results(self) -> list[RoundResult]:
        """The rounds that have ended, in order."""
        return [self._result(state) for state in self._ended_states()]

    @property
    def history(self) -> list[tuple[int, str]]:
        """Every action so far, with its seat."""
        return [(seat, action.text) for seat, action in _unchained(self._history)]

    def legal(self, seat: int) -> list[Action]:
        """That seat's distinct actions now, in a stable order."""
        state, waiting, over, _ = self._position
        if not 0 <= seat < state[SEAT_COUNT]:
            raise self._no_such_seat(seat)
        if waiting or over:
            listed = (
                list(waiting.question.actions) if waiting and seat in waiting.question.asked else []
            )
        else:
            try:
                listed = self._runner.machine.legal(state, seat)
            except Fault as fault:
                raise rule_fault(self.rules.program, fault.code, fault.site) from None
        self._listed, self._listed_seat = listed.copy(), seat
        return listed

    def judged(self, seat: int) -> list[Action]:
        """The actions for people to judge, which `legal` leaves out, that would be accepted now."""
        state, waiting, over, _ = self._position
        machine, legal = self._runner.machine, self.legal(seat)
        gates = {rule.run: rule.gate for rule in self.rules.program.actions}
        try:
            return [
                action
                for action in ([] if waiting or over else self._runner.compiled.every_action)
                if action.kind == "judged" and (action.seat or 0) < self.players
                if (given := machine.arguments(state, seat, action))
                and machine.functions[gates[action._procedure]](state, *given)
                and action not in legal
            ]
        except Fault as fault:
            raise rule_fault(self.rules.program, fault.code, fault.site) from None

    def apply(self, seat: int, action: Action | str) -> list[Event]:
        """Takes an action or its text, and returns the events.

        The text may go on to answer the card's questions or to make a call: `wild blue uno`.
        Raises `IllegalAction` or `RuleFault`, and then nothing has changed.
        """
        if seat == self._listed_seat:
            for listed in self._listed:
                if listed is action:
                    events = self._step(seat, listed)
                    if self.rules.observers:
                        self._observe(events)
                    return events
        trial = self.clone()
        events = [
            e for step in understood(trial, seat, str(action)) for e in trial._step(seat, step)
        ]
        self._history, self._ended = trial._history, trial._ended
        self._position, self._listed_seat = trial._position, None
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
        state, waiting, _, _ = self._position
        if seat is not None and not 0 <= seat < state[SEAT_COUNT]:
            raise self._no_such_seat(seat)
        viewer = self._runner.compiled.viewer(self._runner.machine)
        return viewer.view(state, seat, waiting and waiting.question)

    def clone(self) -> "Game":
        """An independent copy, in mid-question too."""
        twin = Game.__new__(Game)
        twin.rules, twin.seed, twin._runner = self.rules, self.seed, self._runner
        twin._position, twin._history, twin._ended = self._position, self._history, self._ended
        twin.opening, twin._listed, twin._listed_seat = self.opening, self._listed, None
        return twin

    def redeal(self, seat: int, seed: int) -> "Game":
        """A copy in which all that this seat cannot see is dealt afresh, for search.

        It cannot be saved. Raises `IllegalAction` while a question is open.
        """
        if self._position.waiting:
            raise IllegalAction("Hidden cards can be dealt again only between actions.")
        twin = self.clone()
        state = redealt(self._runner.machine, self._position.state, seat, seed)
        twin._position, twin._history, twin.opening = Position(state, None, self.over), (), ()
        twin.seed = None
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the game, with the text of all its rules, for `unodsl.resume`."""
        self.rules.save_game(self, path)

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    @property
    def _layout(self) -> Layout:
        return self._runner.machine.layout

    @property
    def _marks(self) -> Landmarks:
        return self.rules.program.landmarks

    def _ended_states(self) -> list[State]:
        return _unchained(self._ended)

    def _window_is_open(self) -> bool:
        """False only if no seat has a call or a reaction."""
        try:
            return bool(self._runner.machine.window_is_open(self._position.state))
        except Fault as fault:
            raise rule_fault(self.rules.program, fault.code, fault.site) from None

    def _out_of_turn(self, seat: int, *, calls: bool) -> list[Action]:
        """The seat's calls, or else its reactions, between two moves."""
        machine = self._runner.machine
        try:
            listed = (machine.calls if calls else machine.reactions)(self._position.state, seat)
        except Fault as fault:
            raise rule_fault(self.rules.program, fault.code, fault.site) from None
        self._listed, self._listed_seat = listed.copy(), seat
        return listed

    def _no_such_seat(self, seat: int) -> IllegalAction:
        return IllegalAction(f"There is no seat {seat}: seats are 0 to {self.players - 1}.")

    def _seats_at_end(self, flag: int) -> list[int]:
        return list(self._layout.seats_with(self._position.state, flag)) if self.over else []

    def _result(self, state: State) -> RoundResult:
        layout, marks, faces = self._layout, self._marks, self.rules.program.faces
        hands, winner = layout.by_seat(state, marks.hand), layout.read(state, marks.round_winner)
        return RoundResult(
            layout.read(state, marks.round),
            None if winner == NONE else winner,
            tuple(sum(faces[layout.face(state, card)].points for card in hand) for hand in hands),
            layout.by_seat(state, marks.score),
        )

    def _ruling(self, seat: int, action: Action) -> Ruling:
        try:
            return rule_on(self._runner.tracer(), self._position.state, seat, action)
        except Fault as fault:
            raise rule_fault(self.rules.program, fault.code, fault.site) from None

    def _observe(self, events: list[Event]) -> None:
        """Observers hear of real games, and not of a bot's imagined ones."""
        if self.seed is not None:
            self.rules.observe(events)

    def _step(self, seat: int, action: Action) -> list[Event]:
        """Runs an action that is known to be legal."""
        runner, (start, waiting, _, _) = self._runner, self._position
        events: list[Event]
        if waiting is None and runner.plain_host:
            # Nearly every action comes this way, so it is spelt out and makes no other call.
            state = start.copy()
            state[HOST] = runner.plain_host
            state[LOG] = events = []
            try:
                runner.machine.entries[action._procedure](state, seat, action._argument)
            except STOPS as stop:
                job = action._procedure, seat, action._argument
                position, events = runner.settle(stop, state, job, start)
                self._move_to(position)
            else:
                self._position = _new_tuple(Position, (state, None, False, ()))
        else:
            position, events = (
                self._answer(seat, action, waiting) if waiting else self._traced(seat, action)
            )
            self._move_to(position)
        self._history, self._listed_seat = (self._history, (seat, action)), None
        return events

    def _move_to(self, position: Position) -> None:
        self._position = position
        for state in position.ended:
            self._ended = (self._ended, state)

    def _answer(self, seat: int, action: Action, waiting: Waiting) -> tuple[Position, list[Event]]:
        question, job, start, answers, told = waiting
        if question.style == "race":
            answer = question.asked.index(seat)
        else:
            answer = [other.text for other in question.actions].index(action.text)
        return self._runner.run(job, start, (*answers, answer), told)

    def _traced(self, seat: int, action: Action) -> tuple[Position, list[Event]]:
        host, rules = self._runner.tracer(), self.rules.program.rules
        allowed = self._ruling(seat, action).allowed_by if host.log else ()
        job = action._procedure, seat, action._argument
        position, events = self._runner.run(job, self._position.state)
        return position, [*(host.trace_event(rules.index(rule)) for rule in allowed), *events]


def _unchained(chain: Any) -> list[Any]:
    items = []
    while chain:
        chain, item = chain
        items.append(item)
    return items[::-1]
