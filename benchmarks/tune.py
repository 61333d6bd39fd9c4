"""Trains `expert` from nothing, and rewrites its half of bots/expert.json.

    python benchmarks/tune.py duel|crowd [STEPS]

The method is policy gradient. The bot picks at random by its ratings, a critic learns how likely
each position is to be won, and the weights move towards the picks that turned out better than the
critic expected. It needs numpy and the native back end. `strength.py` measures the result.
"""

import ctypes
import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import unodsl
from unodsl.backends.c.toolchain import build
from unodsl.bots.batch import Batch
from unodsl.bots.network import FEATURES, UNITS
from unodsl.bots.styles import TUNED, Style, tuned
from unodsl.simulation import native
from unodsl.simulation.native.source import generate

Array = NDArray[np.float32]
Indexes = NDArray[np.intp]

# The rules and the opponents of each step in turn. Most are classic against `random`; the rest keep
# the bot from learning only that, and teach it cards that shed or swap.
MIXED = "classic+seven-zero+discard-all-card+swap-hands-card"
LESSONS = {
    "duel": [
        *[("classic", ["random"])] * 6,
        ("classic", ["casual"]),
        *((terms, ["random"]) for terms in (MIXED, "no-mercy", "dice")),
    ],
    "crowd": [
        *[("classic", ["random"] * 3)] * 6,
        ("classic", ["casual"] * 3),
        ("classic", ["random"] * 5),
        (MIXED, ["random"] * 2),
        ("no-mercy", ["random"] * 3),
    ],
}
FIRST_SEED = 1_000_000
STEPS, ROUNDS, MOST_ROWS = 1500, 1000, 600_000
RATE, CRITIC_RATE, CRITIC_UNITS = 0.02, 0.004, 32
# How far a pick is judged by the round's outcome, and not by the critic's next estimate.
TRACE = 0.7


class Network:
    """The shape of `bots.network`, in floating point, with Adam's running means."""

    def __init__(self, units: int, chance: np.random.Generator) -> None:
        self.first = chance.normal(0, 0.1, (len(FEATURES), 1 + units)).astype(np.float32)
        self.first[:, 0] = 0
        self.out = chance.normal(0, 0.1, 1 + units).astype(np.float32)
        self.out[0] = 1
        self.means = [np.zeros((2, *part.shape), np.float32) for part in (self.first, self.out)]
        self.floor = np.array([-np.inf] + [0] * units, np.float32)
        self.steps = 0

    def rate(self, inputs: Array) -> Array:
        self.inputs, self.units = inputs, np.maximum(inputs @ self.first, self.floor)
        return self.units @ self.out

    def climb(self, slope: Array, rate: float) -> None:
        """One step of gradient ascent, given the gradient for each of the last ratings."""
        first = (self.inputs.T @ ((self.units > self.floor) * slope[:, None])) * self.out
        out = slope @ self.units
        out[0] = 0
        self.steps += 1
        for part, means, step in zip((self.first, self.out), self.means, (first, out), strict=True):
            means[0] += (step - means[0]) * max(0.1, 1 / self.steps)
            means[1] += (step**2 - means[1]) * max(0.005, 1 / self.steps)
            part += rate * means[0] / (np.sqrt(means[1]) + 1e-6)


class Sample(NamedTuple):
    """What a batch of rounds noted: a row for each option, and `won` for each round.

    The other fields have an item for each decision.
    """

    features: Array
    starts: Indexes
    sizes: Indexes
    picks: Indexes
    rounds: Indexes
    won: Array


class Table:
    """One set of rules on the native back end, with `tune.h` taking notes."""

    def __init__(self, terms: str) -> None:
        ruleset, *variants = terms.split("+")
        rules = unodsl.load(ruleset, use=variants)
        network = Path(native.__file__).with_name("network.h").read_text(encoding="utf-8")
        tap, end = Path(__file__).with_suffix(".h").read_text(encoding="utf-8").split("/* ---- */")
        source = generate(rules.compiled.machine("tallied").plan).replace(network, network + tap)
        self.library = ctypes.CDLL(str(build(source + end)))
        self.runner = native.NativeRunner(rules, self.library)
        self.rows = np.zeros((MOST_ROWS, len(FEATURES) + 3), np.float32)
        self.won = np.zeros(ROUNDS, np.float32)
        self.library.take_notes(self.rows.ctypes, ctypes.c_int64(MOST_ROWS), self.won.ctypes)

    def play(self, rows: dict[str, list[int]], opponents: list[str], seed: int) -> Sample:
        self.runner.styles["expert"] = Style(*[tuned(rows)] * 2)
        self.runner.play(Batch(("expert", *opponents), seed, 0, ROUNDS))
        noted = self.rows[: self.library.rows_noted()]
        decision, rounds, ratings = noted[:, -3:].T.copy()
        starts = np.flatnonzero(np.diff(decision, prepend=-1))
        sizes = np.diff(starts, append=len(noted))
        best = np.flatnonzero(ratings == np.repeat(np.maximum.reduceat(ratings, starts), sizes))
        picks = best[np.searchsorted(best, starts)]
        return Sample(noted[:, :-3], starts, sizes, picks, rounds[starts].astype(np.intp), self.won)


def scaling(features: Array) -> Array:
    """The matrix that gives each feature a mean of 0 and a like spread, or drops it if constant."""
    spread, always = features.std(axis=0, dtype=np.float64), FEATURES.index("always")
    factors = (spread > 0) / np.maximum(spread, 20)
    matrix = np.diag(factors)
    matrix[always] = -features.mean(axis=0, dtype=np.float64) * factors / 100
    matrix[always, always] = 1 / 100
    return matrix.astype(np.float32)


def whole_numbers(actor: Network, scale: Array) -> dict[str, list[int]]:
    first = np.rint(scale @ actor.first * 10_000).astype(int).tolist()
    rows = dict(zip(FEATURES, first, strict=True))
    return rows | {"out": np.rint(actor.out[1:] * 100).astype(int).tolist()}


def advantages(sample: Sample, values: Array) -> Array:
    """How much better than expected things went after each decision."""
    ends = np.diff(sample.rounds, append=-1) != 0
    gains = np.where(ends, sample.won[sample.rounds], np.roll(values, -1)) - values
    carry = np.where(ends, 0, TRACE).astype(np.float32)
    for reach in (1, 2, 4, 8, 16):
        gains += carry * np.roll(gains, -reach)
        carry *= np.roll(carry, -reach)
    return gains


def train(name: str, steps: int) -> dict[str, list[int]]:
    lessons, chance = LESSONS[name], np.random.default_rng(FIRST_SEED)
    tables = {terms: Table(terms) for terms in dict(lessons)}
    actor, critic = Network(UNITS, chance), Network(CRITIC_UNITS, chance)
    blank = whole_numbers(actor, np.zeros((len(FEATURES),) * 2, np.float32))
    aimless = (tables[terms].play(blank, opponents, FIRST_SEED) for terms, opponents in lessons)
    scale = scaling(np.vstack([sample.features[:20_000].copy() for sample in aimless]))
    wins = []
    for step in range(1, steps + 1):
        terms, opponents = lessons[step % len(lessons)]
        sample = tables[terms].play(whole_numbers(actor, scale), opponents, FIRST_SEED + step)
        inputs = sample.features @ scale
        ratings = actor.rate(inputs)
        odds = np.exp(
            ratings - np.repeat(np.maximum.reduceat(ratings, sample.starts), sample.sizes)
        )
        odds /= np.repeat(np.add.reduceat(odds, sample.starts), sample.sizes)
        # The critic sees the likeliest option, which tells of the position and not of the pick.
        likeliest = np.flatnonzero(
            odds == np.repeat(np.maximum.reduceat(odds, sample.starts), sample.sizes)
        )
        logits = critic.rate(inputs[likeliest[np.searchsorted(likeliest, sample.starts)]])
        gains = advantages(sample, 1 / (1 + np.exp(-logits)))
        slope = -odds * np.repeat(gains, sample.sizes)
        slope[sample.picks] += gains
        fading = 1.02 - step / steps
        critic.climb(gains, CRITIC_RATE * fading)
        actor.climb(slope, RATE * fading * min(step / 100, 1))
        if (terms, opponents) == lessons[0]:
            wins.append(sample.won.mean())
        if step % max(steps // 20, 10) == 0:
            print(f"step {step}: {np.mean(wins):.2%} while exploring", flush=True)
            wins = []
    return whole_numbers(actor, scale)


def save(name: str, rows: dict[str, list[int]]) -> None:
    """With a line for each feature."""
    saved = json.loads(TUNED.read_bytes()) | {name: rows}
    text = json.dumps(saved).replace("], ", "],\n  ").replace('{"always', '{\n  "always')
    TUNED.write_text(text.replace("}, ", "\n},\n") + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in LESSONS:
        sys.exit(__doc__)
    save(sys.argv[1], train(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else STEPS))
