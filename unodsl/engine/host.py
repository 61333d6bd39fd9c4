"""What generated code turns to for answers, rolls, plugins and traces during one run."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from unodsl.backends.python import runtime
from unodsl.backends.python.layout import LOG, PINS, State
from unodsl.backends.python.runtime import Paused
from unodsl.engine import chance
from unodsl.engine.events import Event, plain_event
from unodsl.engine.foreign import call_foreign
from unodsl.engine.machine import Machine
from unodsl.engine.questions import UNANSWERED, OpenQuestion, choices, one_of_each_face, seats_asked
from unodsl.program.code import Ask, Do, Say
from unodsl.program.model import ASKED_TOGETHER

# The seats that are told of an event, or None for everyone.
Audience = Sequence[int] | None


class Host:
    """Answers from `answers`, in order, and pauses the run when they give out."""

    def __init__(self, machine: Machine, answers: Sequence[int] = ()) -> None:
        self.machine, self.answers, self.answered = machine, answers, 0
        # While seats are asked at once: the place of the first one's answer, and the parts to come.
        self._gathered: int | None = None
        self._open: list[OpenQuestion] = []

    def ask(
        self, state: State, index: int, asked: tuple[int, ...], options: Sequence[int], args: Any
    ) -> int:
        machine = self.machine
        prompt = machine.program.prompts[index]
        if len(asked) > 1:
            asked = seats_asked(asked)
        if prompt.type.name == "card":
            options = choices(prompt, one_of_each_face(machine.layout, state, options))
            shown = tuple([machine.layout.face(state, card) for card in options])
            _, actions, texts = machine.answers(index, shown)
        else:
            options, actions, texts = machine.answers(index, tuple(options))
        if not asked and prompt.style in ASKED_TOGETHER:
            self._end_gathering()
        if not asked or not options:
            return prompt.type.blank
        if len(options) == 1:
            return options[0]
        style, first = prompt.style, (place := self.answered)
        if style != "race":
            self.asking(index, asked[0])
        if is_part := style in ASKED_TOGETHER:
            first = self._gathered = place if self._gathered is None else self._gathered
        if (given := self.known_answer(style, asked, len(options))) is not None:
            return options[given]
        args, left = (args[:-1], args[-1]) if prompt.counts else (args, 1)
        event, type = self._event(state, prompt.message, args), prompt.type.name
        question = OpenQuestion(style, asked, actions, texts, event, type, left, place, first + 1)
        if not is_part:
            raise Paused(question)
        self.answered = place + 1
        self._open.append(question)
        return options[-1]

    def choose(self, state: State, index: int, seat: int, options: tuple[int, ...]) -> int:
        """`ask`, for a question that has a `plain_chooser`, as a wild's colour does."""
        self.asking(index, seat)
        if (given := self.known_answer("choice", (seat,), len(options))) is not None:
            return options[given]
        raise Paused(self.machine.plain_question(index, seat, options, self.answered))

    def _end_gathering(self) -> None:
        self._gathered = None
        if self._open:
            seats = seats_asked(tuple(part.asked[0] for part in self._open))
            raise Paused(self._open[0]._replace(asked=seats, parts=tuple(self._open)))

    def asking(self, prompt: int, seat: int) -> None:
        """That seat is about to be given a real choice. A plugin asks with `plugins_topic`."""

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int | None:
        if self.answered >= len(self.answers) or self.answers[self.answered] == UNANSWERED:
            return None
        self.answered += 1
        return self.answers[self.answered - 1]

    def _event(
        self, state: State, message: int, args: Sequence[Any], audience: Audience = None
    ) -> Event:
        wording, sight = self.machine.wordings[message], self.machine.sight
        if not args:
            return Event(wording, (), audience)
        shown = wording.message.kind == "show"
        values = [
            (sight.cards if type.is_list else sight.card)(state, arg, shown)
            if type.name == "card"
            else arg
            for (_, type), arg in zip(wording.message.slots, args, strict=True)
        ]
        return Event(wording, tuple(values), audience)

    def roll(self, state: State, index: int, options: Sequence[int]) -> int:
        program = self.machine.program
        rolled = program.chances[index]
        if state[PINS]:
            faces = options
            if rolled.type.name == "card":
                faces = [self.machine.layout.face(state, card) for card in options]
            if (place := chance.pinned(program, state, rolled, faces)) is not None:
                return options[place]
        return chance.roll(state, rolled, options)

    def foreign(self, state: State, index: int, site: int, args: Sequence[Any]) -> Any:
        return call_foreign(self, state, index, site, args)


class Verdict(NamedTuple):
    """A rule that was asked. `depth` counts the rules in progress around it."""

    rule: int
    depth: int
    holds: bool


class TracingHost(Host):
    """Also notes each rule that is asked or run, for a traced machine."""

    def __init__(self, machine: Machine, answers: Sequence[int] = (), log: bool = False) -> None:
        super().__init__(machine, answers)
        self.log = log
        self.in_progress: list[int] = []
        self.verdicts: list[Verdict] = []
        self.reached: set[int] = set()

    def enter(self, rule: int) -> int:
        self.in_progress.append(rule)
        return rule

    def mark(self, rule: int, truth: int) -> int:
        self.in_progress.pop()
        # A runaway rule must not fill the memory before the step budget stops it.
        if len(self.verdicts) < 10_000:
            self.verdicts.append(Verdict(rule, len(self.in_progress), bool(truth)))
        if truth:
            self.reached.add(rule)
        return truth

    def fire(self, state: State, rule: int) -> None:
        self.in_progress.append(rule)
        self.reached.add(rule)
        if self.log:
            state[LOG].append(self.trace_event(rule))

    def leave(self) -> None:
        self.in_progress.pop()

    # A traced build leaves these to its host, so that `watching` can take note of them.

    def begin_step(self, state: State, procedure: int) -> None:
        """A step of the deal is about to run."""

    def conceal(self, state: State, card: int) -> None:
        """A card is about to stop being revealed."""

    def show(self, state: State, statement: Say, args: tuple[Any, ...], seats: Audience) -> None:
        state[LOG].append(self._event(state, statement.message, args, seats))

    def offering(self, statement: Ask, options: tuple[int, ...]) -> tuple[int, ...]:
        """A question is about to offer these cards."""
        return options

    def rearrange(self, state: State, statement: Do, what: Any, source: int, other: int) -> None:
        """Carries out an operation on zones. `what` is its cards or its amount, if it has any."""
        match statement.name:
            case "move" | "tuck":
                runtime.transfer(state, what, source, other, statement.name == "tuck")
            case "deal":
                runtime.deal(state, what, source, other)
            case "swap":
                state[source], state[other] = state[other], state[source]
            case "shuffle":
                runtime.shuffle(state, source)
            case "invert":
                state[source] = state[source][::-1]

    def trace_event(self, index: int) -> Event:
        program = self.machine.program
        rule = program.rules[index]
        did = {"allow": "allowed it", "forbid": "forbade it"}.get(rule.role, "fired")
        what = f"the effect of {rule.name}" if rule.role == "effect" else rule.name
        return plain_event(program, "trace", f"{what} {did} ({rule.span})", rule.name)
