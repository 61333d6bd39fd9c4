"""Looks for a table on which one rule or card is about to act."""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from unodsl.authoring.tryout import Scenario, Step, Tryout, attempt
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game, Rules
from unodsl.names import identifier, seat_name
from unodsl.program.model import Card
from unodsl.syntax.writing import Data

# How many tables are tried with so many random moves at most. Counts, so that a seed is repeatable.
_TRIES = ((40, 0), (100, 0), (40, 4), (6, 60))
_TRIAL_PLAYERS, _USUAL_HAND, _PINNED_DRAWS, _MOST_ANSWERS = 3, 4, 12, 4
_OTHER_HANDS, _OTHER_SCORES = (1, 2, 3, 4, 7, 12), (0, 0, 50, 120, 450)
_NAMED_IN_THE_RULE = 12


class Staged(NamedTuple):
    """`move` makes the rule act. With none, it either `acts` in the deal or was not made to."""

    tryout: Tryout
    acts: bool
    move: tuple[int, str] | None = None


def stage(rules: Rules, section: str, name: str, code: str, seed: int) -> Staged:
    """`code` is the rule's text, whose cards and colours are then dealt more often."""
    search = _Search(rules, section, name, code, random.Random(seed))
    plain: Tryout | None = None
    for order, (tables, depth) in enumerate(_TRIES):
        for _ in range(tables):
            with suppress(UnoError):
                tryout = Tryout(rules, search.table(is_usual=not order))
                plain = plain or Tryout(rules, tryout.scenario)
                if move := search.walk(tryout, depth):
                    return Staged(tryout, True, move)
        # A rule of the deal never acts on a table that is laid by hand.
        deal: Data = {"players": str(search.sizes[0]), "generator": str(seed + order + 1)}
        dealt = Tryout(rules, {"deal": deal})
        if search.is_in(dealt.steps[0]):
            return Staged(dealt, True)
    return Staged(plain or dealt, False)


class _Search:
    def __init__(
        self, rules: Rules, section: str, name: str, code: str, rng: random.Random
    ) -> None:
        self.rules, self.name, self.is_card, self.rng = rules, name, section == "cards", rng
        program, said = rules.program, identifier(re.sub(r"[^\w+]+", " ", code))
        self.deck = [
            program.faces[p.faces[0]] for p in program.pieces if p.home == program.kernel.draw_pile
        ]
        self.sizes = sorted(rules.table_sizes, key=lambda size: abs(size - _TRIAL_PLAYERS))
        self.forbids = any(rule.name == name and rule.role == "forbid" for rule in program.rules)
        aliases = {kind.name: kind.aliases for kind in program.kinds}

        def is_named(*words: str | None) -> bool:
            return any(f"_{identifier(word)}_" in f"_{said}_" for word in words if word)

        self.weights = {
            card: _NAMED_IN_THE_RULE ** is_named(card.kind, card.title, *aliases[card.kind])
            * 3 ** is_named(card.color)
            for card in self.deck
        }

    def is_in(self, step: Step) -> bool:
        """A rule that allows or forbids shows nothing where another does the same."""
        rules = step.rules
        own = next(
            (r for r in rules if r.name == self.name and (r.role == "effect") == self.is_card), None
        )
        if own is None or own.role not in ("allow", "forbid"):
            return own is not None
        return sum((each.role, each.target) == (own.role, own.target) for each in rules) == 1

    def table(self, *, is_usual: bool) -> Scenario:
        rng, box = self.rng, list(self.deck)

        def take(count: int, *, favouring: bool = False) -> list[Card]:
            taken = []
            for _ in range(min(count, len(box) - 1)):
                weights = [self.weights[card] for card in box] if favouring else None
                taken.append(box.pop(rng.choices(range(len(box)), weights)[0]))
            return taken

        def names(cards: list[Card]) -> Data:
            return [card.name for card in cards]

        players = self.sizes[0] if is_usual or rng.random() < 0.7 else rng.choice(self.sizes[:4])
        sizes = [_USUAL_HAND if is_usual else rng.choice(_OTHER_HANDS) for _ in range(players)]
        (top,), first = take(1, favouring=rng.random() < 0.5), take(1, favouring=True)
        hands = [first + take(sizes[0] - 1), *(take(size) for size in sizes[1:])]
        if not is_usual and rng.random() < 0.5:
            hands[1][:1] = take(1, favouring=True)
        table: Scenario = {
            "hands": {seat_name(seat): names(hand) for seat, hand in enumerate(hands)}
        }
        table["top"] = top.name
        if not top.color and self.rules.program.colors:
            table["color"] = rng.choice(self.rules.program.colors)
        if not is_usual and rng.random() < 0.3:
            table["scores"] = {seat_name(s): str(rng.choice(_OTHER_SCORES)) for s in range(players)}
        return table | {"draw": names(take(_PINNED_DRAWS)), "seed": str(rng.randrange(1000))}

    def walk(self, tryout: Tryout, depth: int) -> tuple[int, str] | None:
        """Plays on at random until some move would make the rule act, and gives that move."""
        game = tryout.game
        for _ in range(depth + 1):
            if game.over:
                break
            for move in self._moves(tryout):
                if self._acts(game.clone(), *move):
                    return move
            if depth and (legal := game.legal(game.waiting_on)):
                plays = [action for action in legal if action.card] or legal
                tryout.move(game.waiting_on, self.rng.choice(plays).text)
        return None

    def _moves(self, tryout: Tryout) -> Iterator[tuple[int, str]]:
        game, due = tryout.game, tryout.game.waiting_on
        if self.forbids:
            cards = (tryout.playing(due, card) for card in dict.fromkeys(tryout.hand(due)))
            others = (each.word for each in self.rules.program.actions if not each.takes)
            yield from ((due, text) for text in (*cards, *others))
        for seat in sorted(range(game.players), key=lambda seat: seat != due):
            yield from ((seat, action.text) for action in game.legal(seat))

    def _acts(self, game: Game, seat: int, action: str) -> bool:
        """A question on the way, such as for a wild's colour, gets its first answer."""
        for _ in range(_MOST_ANSWERS):
            step = attempt(game, seat, action)
            if self.is_in(step):
                return True
            if step.refusal or game.over or not game.view(None).question:
                break
            seat = game.waiting_on
            action = game.legal(seat)[0].text
        return False
