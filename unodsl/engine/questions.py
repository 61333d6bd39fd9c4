"""Questions that the rules put in the middle of an action.

NONE among the options or the seats is left out, and so is a repeat; cards repeat when they look
alike. The rest keep their order, with none last if the question may be declined. With nobody to
ask or no option, the answer is the blank value. A single option answers itself.

To ask several seats at once, code asks each in a loop that does nothing else, and then puts the
same prompt to nobody. Bots in a batch answer as they are asked. A game passes over each seat that
has yet to answer, and stops at that last question with all of theirs open. In a `window`, the loop
ends at the first answer that is not none.
"""

from collections.abc import Sequence
from typing import NamedTuple

from unodsl.backends.python.layout import Layout, State
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.values import decode, spell
from unodsl.program.code import NONE
from unodsl.program.model import Card, Program, Prompt, QuestionStyle

# Among the answers to a job, this holds the place of one that is still to come.
UNANSWERED = -1


class OpenQuestion(NamedTuple):
    """In a race the answer is the index of the seat in `asked`; otherwise that of the action.

    `left` items are still to be picked. Seats that are asked at once each have one of the `parts`,
    with its `place` among the answers, and the `actions` here are those of the first. `number`
    tells the job's questions apart, and is the same for all such parts.
    """

    style: QuestionStyle
    asked: tuple[int, ...]
    actions: tuple[Action, ...]
    texts: tuple[str, ...]
    prompt: Event
    type: str
    left: int = 1
    place: int = 0
    number: int = 1
    parts: tuple["OpenQuestion", ...] = ()

    def for_seat(self, seat: int) -> "OpenQuestion":
        for part in self.parts:
            if seat in part.asked:
                return part
        return self

    def offered(self, seat: int) -> list[Action]:
        return [*self.for_seat(seat).actions] if seat in self.asked else []

    def answered(self, earlier: tuple[int, ...], seat: int, text: str) -> tuple[int, ...]:
        """The job's answers, once the seat has taken that action."""
        own = self.for_seat(seat)
        answer = self.asked.index(seat) if self.style == "race" else own.texts.index(text)
        if not self.parts:
            return *earlier, answer
        given = [*earlier, *[UNANSWERED] * (own.place + 1 - len(earlier))]
        given[own.place] = answer
        if self.style == "window" and answer != len(own.texts) - 1:
            # Whoever has not responded by now has let it go.
            declined = {part.place: len(part.texts) - 1 for part in self.parts}
            return *(declined.get(place, given[place]) for place in range(own.place)), answer
        return tuple(given)

    def default(self, seat: int) -> Action:
        """For a seat that has run out of time: to decline, or else the first option."""
        actions = self.for_seat(seat).actions
        last = actions[-1]
        return last if last.value is None or last.value is False else actions[0]


def seats_asked(asked: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in dict.fromkeys(asked) if seat != NONE)


def one_of_each_face(layout: Layout, state: State, cards: Sequence[int]) -> list[int]:
    by_face: dict[int, int] = {}
    for card in cards:
        by_face.setdefault(layout.face(state, card), card)
    return list(by_face.values())


def answers(
    program: Program, index: int, options: tuple[int, ...]
) -> tuple[list[int], tuple[Action, ...], tuple[str, ...]]:
    """The distinct options of a prompt, with their actions and texts. Cards come as faces."""
    prompt = program.prompts[index]
    distinct = choices(prompt, options)
    listed = distinct[:1] if prompt.style == "race" else distinct
    actions = tuple([_answer(program, prompt, option) for option in listed])
    return distinct, actions, tuple([action.text for action in actions])


def choices(prompt: Prompt, options: Sequence[int]) -> list[int]:
    distinct = dict.fromkeys(options)
    if NONE in distinct and prompt.type.blank:
        del distinct[NONE]
    return [*distinct, NONE] if prompt.optional else list(distinct)


def _answer(program: Program, prompt: Prompt, option: int) -> Action:
    """The action that picks an option, which for a card is given as its face."""
    if prompt.style == "race":
        return Action(prompt.word, prompt.word, "answer")
    value = decode(program, prompt.type, option)
    card = value if isinstance(value, Card) else None
    seat = value if prompt.type.name == "seat" else None
    return Action(
        f"{prompt.word} {spell(prompt.type, value)}", prompt.word, "answer", card, seat, value
    )
