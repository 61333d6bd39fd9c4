"""A Program compiled to Python functions."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from unodsl import limits
from unodsl.backends.python.layout import HOST, SEAT_COUNT, STEPS, Layout, State
from unodsl.backends.python.runtime import HELPERS
from unodsl.backends.python.source import generate
from unodsl.engine.actions import Action, Kind, actions_of
from unodsl.engine.events import Event, Wording
from unodsl.engine.questions import OpenQuestion, answers
from unodsl.engine.sight import Sight, listeners
from unodsl.program.model import FACE, Program
from unodsl.program.plan import Mode, make_plan

Lister = Callable[[State, int], list[Action]]

_KINDS: dict[str, Kind] = {"moves": "move", "calls": "call", "reactions": "reaction"}


class Machine:
    """Machines of one Program share their layout, but for the counters at a tallied one's end."""

    def __init__(
        self, program: Program, mode: Mode, probe: Callable[..., Any] | None = None
    ) -> None:
        self.plan = plan = make_plan(program, mode)
        self.program = program = plan.program
        self.layout = Layout(program, plan.constants)
        self.sight = Sight(self.layout)
        self.rolls_faces = any(chance.type == FACE for chance in program.chances)
        self.wordings = [Wording(message, program) for message in program.messages]
        self.source, tables = generate(plan, self.layout)
        names: dict[str, Any] = {
            **HELPERS,
            **tables,
            "probe": probe,
            "Event": Event,
            "new": object.__new__,
            "wordings": self.wordings,
            "sight": self.sight.card,
            "sights": self.sight.cards,
            "listeners": listeners,
        }
        for index, listing in enumerate(plan.listings):
            rule, kind = program.actions[listing.action], _KINDS[listing.group]
            names[f"actions{index}"] = actions_of(rule, kind, program)
        exec(compile(self.source, "<rules>", "exec"), names)
        self.procedures: dict[int, Callable[..., None]] = {
            i: names[f"p{i}"] for i in plan.procedures if f"p{i}" in names
        }
        self.functions: dict[int, Callable[..., int]] = {i: names[f"f{i}"] for i in plan.functions}
        self.legal: Lister = names["legal"]
        self.entries: dict[int, Callable[[State, int, int], None]] = {
            action.run: names[f"take{action.run}"] for action in program.actions
        }
        self.calls: Lister = names["calls"]
        self.reactions: Lister = names["reactions"]
        self.window_is_open: Callable[[State], int] = names["window_is_open"]
        self.may_call: Callable[[State], int] = names["may_call"]
        self.may_react: Callable[[State], list[int]] = names["may_react"]
        self.playout: Callable[[State, Any], None] | None = names.get("playout")
        self.answers = lru_cache(maxsize=1024)(partial(answers, program))
        self.plain_question = lru_cache(maxsize=1024)(self._plain_question)

    def _plain_question(
        self, index: int, seat: int, options: tuple[int, ...], place: int
    ) -> OpenQuestion:
        prompt = self.program.prompts[index]
        _, actions, texts = self.answers(index, options)
        event = Event(self.wordings[prompt.message], (), None)
        return OpenQuestion(
            prompt.style, (seat,), actions, texts, event, prompt.type.name, 1, place, place + 1
        )

    def arguments(self, state: State, seat: int, action: Action) -> tuple[int, ...] | None:
        """What the action's gate and procedure take; None if the seat does not hold its card."""
        if action.card is None:
            return (seat,) if action.seat is None else (seat, action.seat)
        face, layout = action._argument, self.layout
        shows = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        for card in state[layout.hand + seat]:
            if shows[card] == face:
                return seat, card
        return None

    def begin_round(self, state: State, dealer: int | None = None) -> None:
        """Deals the next round; for the first, that is by `dealer` or else as the rules choose."""
        steps, layout = self.program.steps, self.layout
        is_first = self.prepare_round(state)
        if is_first and dealer is not None:
            state[layout.dealer] = dealer % state[SEAT_COUNT]
        else:
            self._step(state, steps.choose_dealer if is_first else steps.pass_deal)
        for step in (steps.deal, steps.turn_up, steps.open_round):
            self._step(state, step)

    def prepare_round(self, state: State) -> bool:
        """Clears the table and counts the round. Returns whether it is the first."""
        steps, slot = self.program.steps, self.layout.round
        number: int = state[slot]
        if number:
            self.layout.clear_round(state)
        state[slot], state[STEPS] = number + 1, limits.STEPS
        if not number:
            self._step(state, steps.start_match)
        self._step(state, steps.set_up)
        return not number

    def _step(self, state: State, procedure: int) -> None:
        if self.plan.mode == "traced":
            state[HOST].begin_step(state, procedure)
        self.procedures[procedure](state)
