"""A number for each action. Seats count from the agent's own, so one policy can serve them all."""

import re
from collections.abc import Iterator, Sequence

from unodsl.engine.actions import Action, actions_of
from unodsl.engine.questions import answers
from unodsl.program.code import NONE
from unodsl.program.model import ActionRule, Program
from unodsl.rl.stretches import values_of

WAIT = 0
# A question can offer any numbers, but the actions must be a fixed list. Each number below this is
# an action, and as many more actions pick one of the other numbers on offer by its rank. Cards that
# are hidden from their holder go by rank too.
RANKS = 100


class ActionTable:
    """Every action that one seat could ever be offered. The first is to wait."""

    def __init__(self, program: Program, players: int, seat: int) -> None:
        self._program = program
        self._seats = [(seat + step) % players for step in range(players)]
        self.names = tuple(dict.fromkeys(self._names()))
        self._places = {name: place for place, name in enumerate(self.names)}

    def places(self, actions: Sequence[Action]) -> dict[int, Action | None]:
        places = self._places
        found: dict[int, Action | None] = {}
        try:
            for action in actions:
                found[places[action.text]] = action
        except KeyError:
            found = {places[action.text]: action for action in actions if action.text in places}
            others = [action for action in actions if action.text not in places]
            others.sort(key=lambda action: int(str(action.value)))
            for rank, action in enumerate(others[:RANKS]):
                found[self.first_rank(action.word) + rank] = action
        return found

    def first_rank(self, word: str) -> int:
        return self._places.get(_ranked(word, 0), NONE)

    def of_action(self, rule: ActionRule) -> list[int]:
        """The place of each form: by face, by steps from this seat, or just the one."""
        return [self._places[action.text] for action in self._forms(rule)]

    def of_answers(self, index: int) -> dict[int, int]:
        """The place of each option of a prompt that has one of its own. Cards come as faces."""
        prompt = self._program.prompts[index]
        if prompt.type.name != "number":
            return {option: self._places[action.text] for option, action in self._answers(index)}
        pattern = re.compile(rf"{re.escape(prompt.word)} (0|-?[1-9][0-9]{{0,8}})")
        found = map(pattern.fullmatch, self.names)
        return {int(number[1]): place for place, number in enumerate(found) if number}

    def _names(self) -> Iterator[str]:
        # Brackets keep it apart from an action that the rules call `wait`.
        yield "(wait)"
        program = self._program
        for rule in (rule for rule in program.actions if rule.kind != "judged"):
            yield from (action.text for action in self._forms(rule))
            if rule.takes == "card" and program.hides_hands:
                yield from (_ranked(rule.word, rank) for rank in range(RANKS))
        for index, prompt in enumerate(program.prompts):
            yield from (action.text for _, action in self._answers(index))
            if prompt.type.name == "number":
                yield from (_ranked(prompt.word, rank) for rank in range(RANKS))

    def _forms(self, rule: ActionRule) -> list[Action]:
        forms = actions_of(rule, rule.kind, self._program)
        return [forms[seat] for seat in self._seats] if rule.takes == "seat" else forms

    def _answers(self, index: int) -> Iterator[tuple[int, Action]]:
        type = self._program.prompts[index].type
        plain = {"seat": self._seats, "number": range(RANKS), "truth": range(2)}
        options = plain.get(type.name) or values_of(self._program, type)
        distinct, actions, _ = answers(self._program, index, tuple(options))
        # A race has one action, whoever takes it.
        return zip(distinct, actions, strict=False)


def _ranked(word: str, rank: int) -> str:
    return f"{word} (other number {rank + 1})"
