"""The bots that decide by `policy`. They see only their view."""

from collections.abc import Sequence

from unodsl.bots import observation, policy
from unodsl.bots.network import Style
from unodsl.bots.observation import ABSENT, Observation
from unodsl.bots.traits import blank_observation, traits_of
from unodsl.bots.vocabulary import question_name
from unodsl.engine.actions import Action
from unodsl.engine.game import Rules
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.referee import argument_of, procedure_of
from unodsl.engine.view import Question, View, glance
from unodsl.program.model import Card, Type
from unodsl.program.rng import Stream

# An option's sort, value and topic.
_Option = tuple[int, int, int]

_ANSWER_SORTS = {"card": observation.CARD, "color": observation.COLOR, "seat": observation.SEAT}


def topic_of(rules: Rules, question: Question | OpenQuestion) -> int:
    """The first of the program's prompts that a view cannot tell from this question."""
    program = rules.program
    topics = rules.compiled.remembered(
        "topics",
        lambda: {question_name(program, p): i for i, p in reversed([*enumerate(program.prompts)])},
    )
    name = question.prompt.rule, question.prompt.template, question.type
    return topics.get(name, program.plugins_topic)


class ThinkingBot:
    def __init__(self, style: Style, rules: Rules, seed: int) -> None:
        self.style, self.rules, self.stream = style, rules, Stream(seed)
        self.observation: Observation | None = None

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        if question := view.question:
            topic = topic_of(self.rules, question)
            options = [self._answer(action, question.type, topic) for action in actions]
            return actions[self._decide(view, options)]
        moves = [action for action in actions if action.kind == "move"] or actions
        unseen = [action for action in moves if action.unseen]
        if unseen and not any(action.card for action in moves):
            return self.stream.pick(unseen)
        moves = [action for action in moves if not action.unseen]
        return moves[
            self._decide(view, [_option(a, observation.PLAY, observation.MOVE) for a in moves])
        ]

    def react(self, view: View, actions: Sequence[Action]) -> Action | None:
        lapses = self.style.crowd.lapses
        if lapses and self.stream.below(100) < lapses:
            return None
        actions = [action for action in actions if not action.unseen] or actions
        options = [_option(a, observation.CUT_IN, observation.REACT) for a in actions]
        place = self._decide(view, [*options, (observation.LET_GO, 0, 0)])
        return actions[place] if place < len(actions) else None

    def _decide(self, view: View, options: Sequence[_Option]) -> int:
        if self.observation is None:
            self.traits = traits_of(self.rules, len(view.hand_sizes))
            self.observation = blank_observation(self.traits, self.rules.program)
            self.duel, self.crowd = self.style.for_table(self.traits)
        s = self.observation
        s.seat, s.options, s.best = view.seat or 0, len(options), [0] * len(options)
        s.sorts, s.values, s.topics = map(list, zip(*options, strict=True))
        ties = policy.decide(s, self.traits, self.duel, self.crowd, glance(view))
        return s.best[self.stream.below(ties)]

    def _answer(self, action: Action, type: str, topic: int) -> _Option:
        program, value = self.rules.program, action.value
        if topic == program.plugins_topic:
            return observation.OTHER, ABSENT, topic
        if isinstance(value, Card):
            value = program.faces.index(value)
        elif isinstance(value, str):
            value = program.names_of(Type(type)).index(value)
        number = int(value) if isinstance(value, int) else ABSENT
        return _ANSWER_SORTS.get(type, observation.OTHER), number, topic


def _option(action: Action, with_card: int, without: int) -> _Option:
    return with_card if action.card else without, argument_of(action), procedure_of(action)
