"""Actions as players and bots see them."""

from dataclasses import dataclass, field
from typing import Literal

from unodsl.names import seat_name
from unodsl.program.model import ActionRule, Card, Program

Kind = Literal["move", "call", "reaction", "judged", "answer"]


@dataclass(frozen=True, slots=True)
class Action:
    """Something that a seat can do. Two actions that print alike are equal.

    `word` is its first word. `card` or `seat` is what it is about, if anything, and `value` is
    what an answer chooses. A move that is made out of turn has the kind `reaction`. One that is
    `unseen` is about a card that its holder cannot see, and has that card's number as its `value`.
    """

    text: str
    word: str = field(compare=False)
    kind: Kind = field(compare=False)
    card: Card | None = field(default=None, compare=False)
    seat: int | None = field(default=None, compare=False)
    value: object = field(default=None, compare=False)
    unseen: bool = field(default=False, compare=False)
    _procedure: int = field(default=0, compare=False)
    _argument: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Action({self.text!r})"


def actions_of(rule: ActionRule, kind: Kind, program: Program) -> list[Action]:
    """Every form of one action: by face, by seat, or just the one."""
    word, run = rule.word, rule.run
    if rule.takes == "card":
        return [
            Action(f"{word} {card}", word, kind, card, None, None, False, run, face)
            for face, card in enumerate(program.faces)
        ]
    if rule.takes == "seat":
        return [
            Action(f"{word} {seat_name(seat)}", word, kind, None, seat, None, False, run, seat)
            for seat in range(program.max_players)
        ]
    return [Action(word, word, kind, _procedure=run)]
