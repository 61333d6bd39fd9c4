"""The bots that rate their options by `policy`. They see only their view."""

from collections.abc import Sequence
from typing import NamedTuple

from unodsl.bots import policy
from unodsl.bots.observation import Observation, Traits, count_cards
from unodsl.bots.styles import Style
from unodsl.bots.traits import find_traits
from unodsl.engine.actions import Action
from unodsl.engine.game import Rules
from unodsl.engine.view import View
from unodsl.program.code import NONE
from unodsl.program.model import Program
from unodsl.program.rng import Stream


class Clues(NamedTuple):
    """Which of the base's variables and zones these rules still leave in everyone's sight."""

    discard: bool
    phase: int | None
    drew_on: int | None


def clues_of(program: Program) -> Clues:
    def public(variable: int | None) -> int | None:
        is_seen = variable is not None and program.variables[variable].seen_by == "everyone"
        return variable if is_seen else None

    kernel = program.kernel
    return Clues(public(kernel.discard) is not None, public(kernel.phase), public(kernel.drew_on))


def traits_of(rules: Rules, players: int) -> Traits:
    """Worked out once for each size of table."""
    compiled = rules.compiled
    return compiled.remembered(
        ("traits", players), lambda: find_traits(compiled.machine("tallied"), players)
    )


def _keeps_color(play: Action, color: str | None) -> bool:
    return bool(color and play.card and not play.card.wild and play.card.color == color)


class ThinkingBot:
    def __init__(self, style: Style, rules: Rules, seed: int) -> None:
        program = rules.program
        self.style, self.rules, self.stream = style, rules, Stream(seed)
        self.clues, self.faces, self.colors = rules.compiled.remembered(
            "clues",
            lambda: (
                clues_of(program),
                {card.name: face for face, card in enumerate(program.faces)},
                {None: NONE} | {name: color for color, name in enumerate(program.colors)},
            ),
        )

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        options = [action for action in actions if action.kind == "move"] or actions
        if len(options) == 1:
            return options[0]
        plays = [action for action in options if action.kind == "move" and action.card]
        if not plays and (unseen := [action for action in options if action.unseen]):
            return self.stream.pick(unseen)
        steady = sum(_keeps_color(action, view.color) for action in plays)
        if steady and len(plays) == 1:
            return plays[0]
        traits = traits_of(self.rules, len(view.hand_sizes))
        observation = self._sight(view, traits, steady)
        count_cards(observation, traits)
        weights = self.style.duel if observation.rivals == 1 else self.style.crowd
        ratings = [
            policy.rate(observation, traits, weights, *self._option(view, a)) for a in options
        ]
        best = max(ratings)
        return self.stream.pick(
            [a for a, rating in zip(options, ratings, strict=True) if rating == best]
        )

    def react(self, view: View, actions: Sequence[Action]) -> Action | None:
        lapses = self.style.crowd.lapses
        return None if lapses and self.stream.below(100) < lapses else self.stream.pick(actions)

    def _option(self, view: View, action: Action) -> tuple[int, int]:
        if action.kind == "move" and not action.unseen:
            return (policy.PLAY, self.faces[action.card.name]) if action.card else (policy.MOVE, 0)
        about = view.question.type if view.question and action.value is not None else None
        if about == "card" and action.card:
            return policy.CARD, self.faces[action.card.name]
        if about == "color":
            return policy.COLOR, self.colors[str(action.value)]
        if about == "seat" and action.seat is not None and action.seat != view.seat:
            return policy.SEAT, view.hand_sizes[action.seat]
        return policy.OTHER, 0

    def _sight(self, view: View, traits: Traits, steady_plays: int) -> Observation:
        seat, seats, faces, clues = view.seat or 0, len(view.hand_sizes), self.faces, self.clues
        around = [(seat + (step if view.clockwise else -step)) % seats for step in range(1, seats)]
        rivals = [other for other in around if other not in view.out] or around[:1]
        program, pile, phase, lacks = self.rules.program, [], 0, [NONE] * len(rivals)
        if clues.discard:
            discard = view.pile(program.variables[program.kernel.discard].name)
            pile = [faces[card.name] for card in discard.cards if card]
        if clues.phase is not None:
            variable = program.variables[clues.phase]
            word = view.fact(variable.name)
            phase = NONE if word is None else program.names_of(variable.type).index(word)
        if clues.drew_on is not None:
            name = program.variables[clues.drew_on].name
            lacks = [self.colors[view.fact(name, other)] for other in rivals]
        return Observation(
            color=self.colors[view.color],
            owed=max(view.owed, 0) if view.debtor == seat else 0,
            phase=phase,
            steady_plays=steady_plays,
            held=len(view.hand),
            hand=[faces[card.name] for card in view.hand],
            piled=len(pile),
            pile=pile,
            rivals=len(rivals),
            sizes=[view.hand_sizes[other] for other in rivals],
            lacks=lacks,
            unseen=0,
            smallest=0,
            recent_harm=0,
            own_color=[0] * (traits.colors + 1),
            own_kind=[0] * traits.kinds,
            unseen_color=[0] * (traits.colors + 1),
            unseen_kind=[0] * traits.kinds,
            unseen_harm=[0] * (traits.colors + 1),
            recent_color=[0] * (traits.colors + 1),
        )
