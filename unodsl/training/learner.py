"""Policy gradient with a critic.

The critic learns how well each position tends to end, and the bot's weights move towards the picks
that turned out better than the critic expected.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unodsl.bots.learnt import HEAVIEST, OUT, Table
from unodsl.bots.network import BLANK, FEATURES, Weights
from unodsl.training.notes import RATING_SCALE, Array, Sample, highest

_CRITIC_UNITS = 48
_CRITIC_RATE = 0.004
# How far a pick is judged by what came later, and not by the critic's next estimate.
_TRACE = 0.55
# An input that varies less than this is not magnified further.
_LEAST_SPREAD = 20
# Added to each direction's variance, so that inputs which nearly repeat others are not blown up.
_DAMPING = 0.3
_OUT_SCALE = 100
_ROW_SCALE = RATING_SCALE // _OUT_SCALE


class Slope(NamedTuple):
    first: Array
    out: Array


class Network:
    """The shape of `bots.network`, in floating point. The first unit is the direct weights."""

    def __init__(self, first: Array, out: Array) -> None:
        self.first, self.out = first, out
        self._floor = np.array([-np.inf, *[0] * (len(out) - 1)], np.float32)
        self._means = [np.zeros((2, *part.shape), np.float32) for part in (first, out)]
        self._steps = 0

    def units(self, inputs: Array) -> Array:
        units: Array = inputs @ self.first
        return np.maximum(units, self._floor, out=units)

    def slope(self, inputs: Array, units: Array, pulls: Array) -> Slope:
        """The gradient, given that for each of the ratings."""
        active = (units > self._floor).astype(np.float32)
        active *= pulls[:, None]
        out = pulls @ units
        out[0] = 0
        return Slope((inputs.T @ active) * self.out, out)

    def climb(self, slopes: Sequence[Slope], basis: Array, rate: float) -> None:
        """One step of Adam, taken as if the inputs had been multiplied by `basis`."""
        self._steps += 1
        first, out = (np.sum(parts, axis=0) for parts in zip(*slopes, strict=True))
        moves = []
        for means, slope in zip(self._means, (basis.T @ first, out), strict=True):
            means[0] += (slope - means[0]) * max(0.1, 1 / self._steps)
            means[1] += (slope**2 - means[1]) * max(0.005, 1 / self._steps)
            moves.append(rate * means[0] / (np.sqrt(means[1]) + 1e-3))
        self.first += basis @ moves[0]
        self.out += moves[1]


class Learner:
    """Starts from `table`. `cues` are its inputs beyond the features, and the critic is also told
    which of that many `lessons` a sample is from."""

    def __init__(self, table: Table, cues: Sequence[str], lessons: int, seed: int) -> None:
        self.names, self._lessons = (*FEATURES, *cues), lessons
        self._chance = np.random.default_rng(seed)
        rows = np.array([table.get(name, BLANK) for name in self.names], np.float32)
        out = np.array([_OUT_SCALE, *table.get(OUT, BLANK[1:])], np.float32)
        self.actor = Network(rows / np.float32(_ROW_SCALE), out / np.float32(_OUT_SCALE))

    def calibrate(self, inputs: Array) -> None:
        """Suits the steps to inputs like these, and gives unused units something to start from."""
        self._basis = basis = _whitening(inputs)
        varied = (inputs.std(axis=0) > 0)[:, None]
        idle = np.flatnonzero(self.actor.out == 0)
        self.actor.first[:, idle] = basis @ (self._noise(len(basis), len(idle)) * varied)
        self._critic_basis = np.identity(len(basis) + self._lessons, np.float32)
        self._critic_basis[: len(basis), : len(basis)] = basis
        first = self._critic_basis @ self._noise(len(self._critic_basis), 1 + _CRITIC_UNITS)
        out = self._noise(1 + _CRITIC_UNITS) / np.float32(10)
        first[:, 0], out[0] = 0, 1
        self.critic = Network(first, out)

    def weights(self) -> Weights:
        rows, out = (
            np.rint(part).clip(-HEAVIEST, HEAVIEST).astype(int).tolist()
            for part in (self.actor.first * _ROW_SCALE, self.actor.out[1:] * _OUT_SCALE)
        )
        return Weights(rows, out, hoards=True, trained=len(rows) > len(FEATURES), layered=True)

    def table(self) -> Table:
        weights = self.weights()
        return dict(zip((*self.names, OUT), map(tuple, (*weights.rows, weights.out)), strict=True))

    def slopes(self, sample: Sample, lesson: int) -> tuple[Slope, Slope]:
        """For the bot and for the critic. It changes nothing, so threads may overlap."""
        inputs, starts, sizes, order = sample.inputs, sample.starts, sample.sizes, sample.order
        units = self.actor.units(inputs)
        ratings = units @ self.actor.out
        likeliest = highest(ratings, starts, sizes)
        odds = np.exp(ratings - np.repeat(ratings[likeliest], sizes))
        odds /= np.repeat(np.add.reduceat(odds, starts), sizes)
        # The critic sees the likeliest option, which tells of the position and not of the pick.
        seen = np.zeros((len(starts), len(self._critic_basis)), np.float32)
        seen[:, : inputs.shape[1]] = inputs[likeliest[order]]
        seen[:, inputs.shape[1] + lesson] = 1
        judged = self.critic.units(seen)
        surprises = _surprises(sample, (1 + np.tanh(judged @ self.critic.out / 2)) / 2)
        gains = np.empty_like(surprises)
        gains[order] = surprises
        pulls = -odds * np.repeat(gains, sizes)
        pulls[sample.picks] += gains
        return self.actor.slope(inputs, units, pulls), self.critic.slope(seen, judged, surprises)

    def learn(self, slopes: Sequence[tuple[Slope, Slope]], rate: float, critic_pace: float) -> None:
        for_actor, for_critic = zip(*slopes, strict=True)
        self.actor.climb(for_actor, self._basis, rate)
        self.critic.climb(for_critic, self._critic_basis, _CRITIC_RATE * critic_pace)

    def _noise(self, *shape: int) -> Array:
        return self._chance.normal(0, 0.1, shape).astype(np.float32)


def _whitening(inputs: Array) -> Array:
    """The matrix that gives the inputs a mean of 0, a like spread and little in common."""
    means, always = inputs.mean(axis=0, dtype=np.float64), FEATURES.index("always")
    factors = 1 / np.maximum(inputs.std(axis=0, dtype=np.float64), _LEAST_SPREAD)
    scaled = (inputs - means) * factors
    spreads, axes = np.linalg.eigh(scaled.T @ scaled / len(inputs))
    matrix = factors[:, None] * (axes * np.sqrt((1 + _DAMPING) / (spreads + _DAMPING))) @ axes.T
    matrix[always] = -(means @ matrix) / 100
    matrix[:, always] = 0
    matrix[always, always] = 1 / 100
    whitening: Array = matrix.astype(np.float32)
    return whitening


def _surprises(sample: Sample, values: Array) -> Array:
    """How much better than expected things went after each decision, in `Sample.order`."""
    gains: Array = np.where(sample.ends, sample.outcomes, np.roll(values, -1)) - values
    carry = np.where(sample.ends, 0, _TRACE).astype(np.float32)
    for reach in (1, 2, 4, 8, 16):
        gains += carry * np.roll(gains, -reach)
        carry *= np.roll(carry, -reach)
    return gains
