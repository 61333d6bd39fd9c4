"""The course by which `uno train` takes `expert` to a bot for one set of rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from unodsl.bots.learnt import OUT, Learnt, Table, subjects
from unodsl.bots.network import BLANK, Row, Style
from unodsl.bots.styles import TRAINED
from unodsl.bots.traits import traits_of
from unodsl.bots.vocabulary import vocabulary_of
from unodsl.engine.game import Rules
from unodsl.program import rng
from unodsl.simulation.native import NativeRunner
from unodsl.training.learner import Learner
from unodsl.training.notes import LEARNER, Lesson
from unodsl.training.practice import Pace, practise

RIVAL = "expert"
NATIVE_PACE = Pace(steps=1000, options=6000, rate=0.01)
PYTHON_PACE = Pace(steps=250, options=600, rate=0.01)
# A bot needs other weights against one opponent than against more. Those for the table that was not
# asked for get this share of the steps.
_ASIDE = 1 / 6
_USUAL_CROWD = 4
# At first it goes by the rules of thumb, and seldom tries a move that `expert` would not weigh.
_HABITS = {"thumb": 200, "unusual": -400}
# `expert` is too sure of itself to try much. Scaling all ratings alike changes none of its choices.
_HUMILITY = 0.6
# The games of training and those of measuring come from unrelated seeds.
_TRAINING, _MEASURING = 2**40, 2**41


@dataclass
class Course:
    """`start` is an earlier bot to go on from. With no `runner` it plays in Python."""

    rules: Rules
    runner: NativeRunner | None
    players: int
    matches: bool
    seed: int
    effort: float = 1
    start: Learnt | None = None

    def __post_init__(self) -> None:
        self.cues = vocabulary_of(self.rules.program).names
        sizes = sorted(self.rules.table_sizes, key=lambda size: abs(size - _USUAL_CROWD))
        other = [size for size in sizes if (size > 2) != (self.players > 2)][:1]
        pace = NATIVE_PACE if self.runner else PYTHON_PACE
        self._stages = [
            (players, pace._replace(steps=max(round(pace.steps * self.effort * share), 1)))
            for players, share in zip([self.players, *other], (1, _ASIDE), strict=False)
        ]
        self._learners: dict[str, Learner] = {}

    @property
    def steps(self) -> int:
        return sum(pace.steps for _, pace in self._stages)

    @property
    def unused_seed(self) -> int:
        return rng.derive(self.seed & rng.MASK, _MEASURING)

    def run(self, jobs: int) -> Iterator[int]:
        """Yields the rounds that each step played, against itself and against `RIVAL`."""
        for players, pace in self._stages:
            lessons = [
                Lesson(self.rules, self.runner, (LEARNER,) * players, self.matches),
                Lesson(self.rules, self.runner, self.line_up(LEARNER, players), self.matches),
            ]
            seed = rng.derive(self.seed & rng.MASK, _TRAINING + players)
            half = "crowd" if players > 2 else "duel"
            learner = Learner(self._table(half, players), self.cues, len(lessons), seed)
            self._learners[half] = learner
            yield from practise(learner, lessons, lambda w: Style(w, w, w), pace, seed, jobs)

    def line_up(self, bot: str, players: int) -> tuple[str, ...]:
        """The bot and any partners of its, among rivals."""
        allied = traits_of(self.rules, players).allied
        if all(allied[1:players]):
            return (bot, *[RIVAL] * (players - 1))
        return tuple(bot if seat == 0 or allied[seat] else RIVAL for seat in range(players))

    def bot(self) -> Learnt:
        """As far as it has come."""
        tables = {
            half: self._learners[half].table() if half in self._learners else self._table(half)
            for half in ("duel", "crowd")
        }
        return Learnt(tables, self.rules.name, subjects(self.rules.program))

    def _table(self, half: str, players: int | None = None) -> Table:
        """What a half starts from. It takes over what the other has learnt of each cue alone."""
        if self.start:
            return self.start.tables[half]
        expert = Learnt.parse(TRAINED[RIVAL]).tables
        in_team = players and traits_of(self.rules, players).has_teams
        table = humbled(expert["team" if in_team else half])
        table |= {name: (weight, *BLANK[1:]) for name, weight in _HABITS.items()}
        for learnt in (learner.table() for learner in self._learners.values()):
            table |= {cue: (learnt[cue][0], *BLANK[1:]) for cue in self.cues}
        return table


def humbled(table: Table) -> dict[str, Row]:
    scaled = {name: len(row) if name == OUT else 1 for name, row in table.items()}
    return {
        name: (*(round(weight * _HUMILITY) for weight in row[: scaled[name]]), *row[scaled[name] :])
        for name, row in table.items()
    }
