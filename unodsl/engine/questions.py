"""Questions that the rules put in the middle of an action.

NONE among the options or the seats is left out, and so is a repeat; cards repeat when they look
alike. The rest keep their order, with none last if the question may be declined. With nobody to
ask or no option, the answer is the blank value. A single option answers itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from unodsl.backends.python.layout import Layout, State
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.values import decode, spell
from unodsl.program.code import NONE
from unodsl.program.model import Card, Program, Prompt, QuestionStyle


class OpenQuestion(NamedTuple):
    """In a race the answer is the index of the seat in `asked`; otherwise that of the action."""

    style: QuestionStyle
    asked: tuple[int, ...]
    actions: tuple[Action, ...]
    texts: tuple[str, ...]
    prompt: Event
    type: str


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
