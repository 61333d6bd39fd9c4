"""Actions and views as vectors of a fixed length, for learning agents.

Seats are counted from the agent's own, so that one policy can serve every seat.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from unodsl import limits
from unodsl.engine.actions import Action
from unodsl.engine.game import Rules
from unodsl.engine.questions import answers
from unodsl.engine.referee import procedure_of
from unodsl.engine.view import Fact, View
from unodsl.program.model import Card, Program, Prompt, Type

# A question can offer any numbers, but the actions must be a fixed list. Each number below this is
# an action, and as many more actions pick one of the other numbers on offer by its rank.
_NUMBERS = 100

# The nonzero entries of one stretch of the vector, and its length.
_Stretch = tuple[list[tuple[int, int]], int]


class ActionTable:
    """Every action that one seat could ever be offered. The first is to wait."""

    def __init__(self, rules: Rules, players: int, seat: int) -> None:
        seats = [(seat + step) % players for step in range(players)]
        self.names = tuple(dict.fromkeys(_action_names(rules, seats)))
        self._places = {name: place for place, name in enumerate(self.names)}

    def places(self, actions: Sequence[Action]) -> dict[int, Action]:
        found = {self._places[a.text]: a for a in actions if a.text in self._places}
        others = [action for action in actions if action.text not in self._places]
        others.sort(key=lambda action: int(str(action.value)))
        for rank, action in enumerate(others[:_NUMBERS]):
            found[self._places[_ranked(action.word, rank)]] = action
        return found


def _action_names(rules: Rules, seats: list[int]) -> Iterator[str]:
    # Brackets keep it apart from an action that the rules call `wait`.
    yield "(wait)"
    program = rules.program
    for rule in program.actions:
        forms = [a.text for a in rules.compiled.every_action if procedure_of(a) == rule.run]
        if rule.kind != "judged":
            yield from (forms[seat] for seat in seats) if rule.takes == "seat" else forms
        if rule.takes == "card" and rule.kind != "judged" and program.hides_hands:
            yield from (_ranked(rule.word, rank) for rank in range(_NUMBERS))
    for index, prompt in enumerate(program.prompts):
        _, actions, _ = answers(program, index, tuple(_options(program, prompt, seats)))
        yield from (action.text for action in actions)
        if prompt.type.name == "number":
            yield from (_ranked(prompt.word, rank) for rank in range(_NUMBERS))


def _options(program: Program, prompt: Prompt, seats: list[int]) -> Sequence[int]:
    if prompt.type.name == "seat":
        return seats
    sizes = {"number": _NUMBERS, "truth": 2, "card": len(program.faces)}
    return range(sizes.get(prompt.type.name) or len(program.names_of(prompt.type)))


def _ranked(word: str, rank: int) -> str:
    return f"{word} (other number {rank + 1})"


class ViewEncoder:
    """A card, seat or word is one-hot, a pile is a count for each face, and a number is itself."""

    # The largest absolute value of any entry.
    BOUND = limits.NUMBER

    def __init__(self, program: Program, players: int) -> None:
        self.program, self.players = program, players
        self.faces = {card: place for place, card in enumerate(program.faces)}
        self.prompts = [program.messages[prompt.message].template for prompt in program.prompts]
        self.shows_backs = {v.name for v in program.variables if v.backs_seen_by != "nobody"}

    def encode(self, view: View) -> _Stretch:
        entries: list[tuple[int, int]] = []
        start = 0
        for some, length in self._stretches(view):
            entries += [(start + place, value) for place, value in some]
            start += length
        return entries, start

    def _stretches(self, view: View) -> Iterator[_Stretch]:
        me = view.seat
        assert me is not None
        seats = [(me + step) % self.players for step in range(self.players)]

        def from_me(owner: int | None) -> int:
            return -1 if owner is None else seats.index(owner)

        yield self._cards(view.hand)
        yield self._cards([view.top])
        yield _one_hot(view.color, self.program.colors)
        yield _numbers([view.owed, view.clockwise, view.round])
        for seat in (view.turn, view.dealer, view.debtor):
            yield _one_hot(seat, seats)
        yield _numbers([view.scores[seat] for seat in seats])
        yield _numbers([seat in view.out for seat in seats])
        yield _one_hot(view.question and view.question.prompt.template, self.prompts)
        for pile in sorted(view.piles, key=lambda pile: (pile.name, from_me(pile.owner))):
            yield _numbers([len(pile.cards)])
            yield self._cards(pile.cards)
            if pile.name in self.shows_backs:
                yield self._cards(pile.backs)
        for fact in sorted(view.facts, key=lambda fact: (fact.name, from_me(fact.owner))):
            yield self._fact(fact, seats)

    def _cards(self, cards: Sequence[Card | None]) -> _Stretch:
        return [(self.faces[card], 1) for card in cards if card], len(self.program.faces)

    def _fact(self, fact: Fact, seats: list[int]) -> _Stretch:
        if isinstance(fact.value, tuple):
            parts = [self._fact(fact._replace(value=item), seats) for item in fact.value]
            counts = Counter[int]()
            for place, value in (entry for entries, _ in parts for entry in entries):
                counts[place] += value
            return list(counts.items()), self._fact(fact._replace(value=0), seats)[1]
        if fact.type in ("number", "truth"):
            return _numbers([fact.value])
        if fact.type in ("card", "face"):
            return self._cards([fact.value])
        choices = seats if fact.type == "seat" else self.program.names_of(Type(fact.type))
        return _one_hot(fact.value, choices)


def _numbers(values: Sequence[int]) -> _Stretch:
    return list(enumerate(values)), len(values)


def _one_hot(value: object, choices: Sequence[object]) -> _Stretch:
    return [(choices.index(value), 1)] if value in choices else [], len(choices)
