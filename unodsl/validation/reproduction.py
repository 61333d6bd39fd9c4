"""Writes a small test that fails by the same fault as a game did."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from unodsl.compiler.shapes import Fields, conform
from unodsl.diagnostics import Diagnostic, Report, RulesError, Source, UnoError
from unodsl.engine.actions import Action
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.scenarios.schema import SCENARIO
from unodsl.scenarios.staging import Staging
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import scalar_text

Move = tuple[int, Action]
Cards = tuple[str, ...]

_DRAW_SHOWN, _MOST_CARDS, _MOST_TRIALS = 12, 40, 150


@dataclass(frozen=True)
class _Case:
    hands: tuple[Cards, ...]
    top: str
    color: str
    draw: Cards
    scores: tuple[int, ...]
    steps: tuple[tuple[int, str], ...]

    def text(self, name: str) -> str:
        lines = [f"name: {scalar_text(name)}", "hands:"]
        lines += [f"  {seat_name(seat)}: {_listed(hand)}" for seat, hand in enumerate(self.hands)]
        lines.append(f"top: {scalar_text(self.top)}")
        lines += [f"color: {scalar_text(self.color)}"] if self.color else []
        lines += [f"draw: {_listed(self.draw)}"] if self.draw else []
        totals = ", ".join(f"{seat_name(seat)}: {n}" for seat, n in enumerate(self.scores) if n)
        lines += [f"scores: {{{totals}}}"] if totals else []
        steps = (f"  - {scalar_text(f'{seat_name(seat)} {action}')}" for seat, action in self.steps)
        return "\n".join([*lines, "steps:", *steps])

    def smaller(self) -> Iterator["_Case"]:
        played = [(seat, action.partition(" ")[2]) for seat, action in self.steps]
        bare = tuple(
            tuple(card for _, card in sorted(((seat, card) not in played, card) for card in hand))[
                :2
            ]
            for seat, hand in enumerate(self.hands)
        )
        if sum(map(len, bare)) < sum(map(len, self.hands)):
            yield replace(self, hands=bare, draw=(), scores=())
        if self.draw:
            yield replace(self, draw=())
            yield replace(self, draw=self.draw[:-1])
        if any(self.scores):
            yield replace(self, scores=())
        for seat, hand in enumerate(self.hands):
            halves = (hand[:2], hand[: len(hand) // 2], hand[len(hand) // 2 :])
            for less in (*halves, *(hand[:i] + hand[i + 1 :] for i in range(len(hand)))):
                # A hand of one card would bring the rules for calls into it.
                if 2 <= len(less) < len(hand):
                    yield replace(self, hands=(*self.hands[:seat], less, *self.hands[seat + 1 :]))


def playout_test(found: Diagnostic, bot: str, players: int, seed: int) -> str:
    who = "" if bot == "random" else f", bot: {bot}"
    return _as_test(f"name: {_name(found)}\nplayout: {{players: {players}, seed: {seed}{who}}}")


def staged_test(rules: Rules, games: Sequence[Game], last: Move, found: Diagnostic) -> str | None:
    """`games` are the positions that led to the fault, and `last` is the step that fails.

    A scenario cannot set variables, so it starts from the latest position that will do.
    """
    moves = Referee(games[-1]).actions_taken()
    for back, game in enumerate(reversed(games)):
        view = game.view(None)
        if view.round != games[-1].round or view.question or view.top is None:
            continue
        case = _case(game, [*moves[len(moves) - back :], last])
        if _reproduces(rules, case, found):
            case = _shrunk(rules, case, found)
            small = sum(map(len, case.hands)) <= _MOST_CARDS
            return _as_test(case.text(_name(found))) if small else None
    return None


def _case(game: Game, moves: Sequence[Move]) -> _Case:
    """The position with its seats renamed, since in a scenario p1 moves first, clockwise."""
    view, layout, state = game.view(None), Referee(game).layout, Referee(game).state
    program, way = game.rules.program, 1 if view.clockwise else -1
    order = [(view.turn + way * place) % game.players for place in range(game.players)]

    def names(cards: Sequence[int]) -> Cards:
        return tuple(str(program.faces[layout.face(state, card)]) for card in cards)

    def renamed(action: Action) -> str:
        return re.sub(r"\bp(\d+)$", lambda m: seat_name(order.index(int(m[1]) - 1)), action.text)

    assert view.top is not None
    return _Case(
        hands=tuple(names(state[layout.hand + seat]) for seat in order),
        top=str(view.top),
        color=view.color if view.color and view.color != view.top.color else "",
        draw=names(layout.read(state, program.kernel.draw_pile)[::-1][:_DRAW_SHOWN]),
        scores=tuple(view.scores[seat] for seat in order),
        steps=tuple((order.index(seat), renamed(action)) for seat, action in moves),
    )


def _reproduces(rules: Rules, case: _Case, found: Diagnostic) -> bool:
    node = conform(read_yaml(Source("test", case.text("test"))), SCENARIO, Report())
    assert node is not None
    staging = Staging(Fields.of(node), rules.compiled.spellings)
    *before, (seat, last) = case.steps
    try:
        game = rules.start("narrated", len(case.hands), 0, 1, job=staging)
        for step in before:
            Referee(game).apply_written(*step)
    except UnoError:
        return False
    try:
        if found.code == "no-legal-move":
            moves = [action for action in game.legal(seat) if action.kind in ("move", "answer")]
            return not game.over and game.waiting_on == seat and not moves
        Referee(game).apply_written(seat, last)
    except RulesError as error:
        return (error.diagnostics[0].code, error.diagnostics[0].span) == (found.code, found.span)
    except UnoError:
        pass
    return False


def _shrunk(rules: Rules, case: _Case, found: Diagnostic) -> _Case:
    # Each trial of a runaway rule spends a whole budget of steps.
    trials = 2 if found.code == "endless-rules" else _MOST_TRIALS
    while trials > 0:
        for less in islice(case.smaller(), trials):
            trials -= 1
            if _reproduces(rules, less, found):
                case = less
                break
        else:
            break
    return case


def _name(found: Diagnostic) -> str:
    return {
        "no-legal-move": "A seat always has a move",
        "endless-round": "Rounds end",
        "endless-match": "The match ends",
        "endless-rules": "An action ends",
    }.get(found.code, "The rules do not break down")


def _as_test(text: str) -> str:
    return "tests:\n  - " + text.replace("\n", "\n    ") + "\n"


def _listed(cards: Cards) -> str:
    return f"[{', '.join(map(scalar_text, cards))}]"
