"""Plays rounds in which a bot tries its options at random by their ratings, and notes them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unodsl import limits
from unodsl.bots.batch import Batch
from unodsl.bots.catalog import BUILT_IN
from unodsl.bots.driver import Driver, bot_seed
from unodsl.bots.features import Features
from unodsl.bots.network import FEATURES, NOISES, Style, Weights
from unodsl.bots.observation import ABSENT, Observation
from unodsl.bots.perception import outcome
from unodsl.bots.thinking import ThinkingBot
from unodsl.engine.game import DEALT_BY_LAST_SEAT, Rules
from unodsl.engine.glance import Glance, open_variables
from unodsl.engine.referee import Referee
from unodsl.program import rng
from unodsl.simulation.native import NativeRunner
from unodsl.simulation.native.seats import Notes

Array = NDArray[np.float32]
Indexes = NDArray[np.intp]

LEARNER = "(learner)"
# A rating that is higher by this makes an option e times as likely to be tried.
RATING_SCALE = 1_000_000
# The columns of a mark, which is `Mark` in `network.h`.
_ROUND, _SEAT, _DECISION, _RATING, _OUTCOME = range(5)
# The highest of ratings with Gumbel noise is a draw from their softmax.
_NOISE = (-RATING_SCALE * np.log(-np.log((np.arange(NOISES) + 0.5) / NOISES))).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Lesson:
    """`bots` has a name for each seat, `LEARNER` among them. With no `runner` it is in Python."""

    rules: Rules
    runner: NativeRunner | None
    bots: tuple[str, ...]
    matches: bool = False


class Sample(NamedTuple):
    """`inputs` has a row for each option. A decision's rows are `sizes` from `starts` on, and it
    took the row in `picks`. `order` lists the decisions as each seat met them in each round, and in
    that order, `ends` marks a seat's last, and `outcomes` has how its round went, from 0 to 1."""

    inputs: Array
    starts: Indexes
    sizes: Indexes
    picks: Indexes
    order: Indexes
    ends: NDArray[np.bool_]
    outcomes: Array
    rounds: int


class Notebook:
    """Room for one sample at a time, of about `enough` options with `width` inputs each."""

    def __init__(self, width: int, enough: int) -> None:
        self.enough, self.count = enough, 0
        self.rows = np.zeros((2 * enough + 2000, width), np.float32)
        self.marks = np.zeros((len(self.rows), 5), np.int64)

    def sample(self, lesson: Lesson, style: Style, learning: Weights, seed: int) -> Sample | None:
        """`learning` takes the place of `style`'s weights that are the same object. None if the
        learner never had a choice."""
        taught = replace(learning, teacher=self._explore)
        styles = {LEARNER: Style(*(taught if each is learning else each for each in style))}
        # There are no more games than notes wanted, which ends rules that give no choice.
        batch = Batch(lesson.bots, seed, seed % len(lesson.bots), self.enough, lesson.matches)
        if lesson.runner:
            notes = Notes(
                *(part.ctypes.data for part in (self.rows, self.marks, _NOISE)),
                *(self.rows.shape[1], len(self.rows), self.enough, 0, 0, rng.derive(seed, 2**32)),
            )
            rounds = lesson.runner.take_notes(batch, styles, notes)
            self.count = notes.count
        else:
            rounds = self._play(lesson.rules, batch, styles)
        return self._sorted(rounds) if self.count else None

    def _sorted(self, rounds: int) -> Sample:
        marks = self.marks[: self.count]
        changes = np.diff(marks[:, :_RATING], axis=0, prepend=-1)
        starts = np.flatnonzero(changes[:, _ROUND] | changes[:, _SEAT] | changes[:, _DECISION])
        sizes = np.diff(starts, append=self.count)
        stints = marks[starts, _ROUND] * limits.SEATS + marks[starts, _SEAT]
        order = np.argsort(stints, kind="stable")
        return Sample(
            self.rows[: self.count],
            starts,
            sizes,
            highest(marks[:, _RATING], starts, sizes),
            order,
            np.diff(stints[order], append=-1) != 0,
            marks[starts[order], _OUTCOME].astype(np.float32) / 1000,
            rounds,
        )

    def _play(self, rules: Rules, batch: Batch, styles: Mapping[str, Style]) -> int:
        """As `take_notes` does natively."""
        players, rounds = len(batch.bots), 0
        self.count = self._judged = 0
        self._stream = rng.Stream(rng.derive(batch.seed, 2**32))
        length, job = (limits.MATCH_ROUNDS, None) if batch.matches else (1, DEALT_BY_LAST_SEAT)
        for number in range(batch.first, batch.first + batch.count):
            if self.count >= self.enough:
                break
            seed = batch.seed_of(number)
            game = rules.start("tallied", players, seed, length, job=job)
            names = [batch.bots[(seat + number) % players] for seat in range(players)]
            bots = [
                ThinkingBot(styles[name], rules, bot_seed(seed, seat))
                if name in styles
                else BUILT_IN[name](rules, bot_seed(seed, seat))
                for seat, name in enumerate(names)
            ]
            referee, ended = Referee(game), 0
            for _ in Driver(game, bots, seed).steps():
                if referee.rounds_ended > ended:
                    self._judge(referee, ended, bots)
                    ended = referee.rounds_ended
            # The notes of a round that was cut off keep their outcome of 0.
            self._judged, rounds = self.count, rounds + referee.rounds_ended + (not game.over)
        return rounds

    def _explore(self, f: Features, s: Observation, rating: int) -> int:
        rating += int(_NOISE[self._stream.below(NOISES)])
        if self.count < len(self.rows):
            row = self.rows[self.count]
            row[: len(FEATURES)], row[len(FEATURES) :] = list(vars(f).values()), 0
            row[len(FEATURES) :][s.cues[: s.cued]] = s.strengths[: s.cued]
            self.marks[self.count] = self._judged, s.seat, s.decisions, rating, 0
            self.count += 1
        return rating

    def _judge(self, referee: Referee, index: int, bots: Sequence[object]) -> None:
        state, layout, program = (
            referee.ended_states()[index],
            referee.layout,
            referee.game.rules.program,
        )
        winner = layout.read(state, program.kernel.round_winner)
        winners = layout.seats_with(state, program.kernel.won)
        marks, self._judged = self.marks[self._judged : self.count], self.count
        for seat, bot in enumerate(bots):
            if isinstance(bot, ThinkingBot) and bot.observation:
                eyes = Glance(referee.machine, open_variables(program), state, seat)
                won = int(seat in winners) if winners else ABSENT
                result = outcome(bot.observation, bot.traits, eyes, winner, won)
                marks[marks[:, _SEAT] == seat, _OUTCOME] = result


def highest(values: Array | NDArray[np.int64], starts: Indexes, sizes: Indexes) -> Indexes:
    """The first row with the highest value in each decision."""
    best = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), sizes))
    return best[np.searchsorted(best, starts)]
