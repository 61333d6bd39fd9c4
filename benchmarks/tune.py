"""Tunes the weights of `expert` under classic, and measures the bots on seeds it never uses.

    python benchmarks/tune.py duel|crowd [GENERATIONS [STEP]]   # rewrites bots/expert.json
    python benchmarks/tune.py report

The search is an evolution strategy: pairs of opposite random changes play the same deals, and the
weights move towards the better of each pair. It needs the native back end.
"""

import json
import random
import sys
from dataclasses import fields

import unodsl
from unodsl import native
from unodsl.bots.batch import Batch
from unodsl.bots.policy import Weights
from unodsl.bots.styles import STYLES, TUNED, Style

PLAYERS = {"duel": 2, "crowd": 4}
FIXED = {"lapses": 0, "hoards": 1, "sheds": 400, "swaps": 400}
PAIRS, ROUNDS = 24, 1500
REPORT_SEED, REPORT_ROUNDS = 1, 1_000_000
FIRST_TUNING_SEED = 1_000_000


def win_rate(runner: native.NativeRunner, bot: str, players: int, seed: int, rounds: int) -> float:
    batch = Batch((bot, *["random"] * (players - 1)), seed, 0, rounds)
    return runner.play(batch).wins_by_place[0] / rounds


def tune(runner: native.NativeRunner, table: str, generations: int, step: float) -> None:
    names = [field.name for field in fields(Weights) if field.name not in FIXED]
    centre = [float(getattr(getattr(STYLES["expert"], table), name)) for name in names]
    chance = random.Random(f"{table} {centre}")

    def as_weights(values: list[float]) -> Weights:
        return Weights(**FIXED, **dict(zip(names, map(round, values), strict=True)))

    def fitness(values: list[float], seed: int) -> float:
        runner.styles["expert"] = Style(*[as_weights(values)] * 2)
        return win_rate(runner, "expert", PLAYERS[table], seed, ROUNDS)

    for generation in range(generations):
        # Large weights need large changes to show any effect.
        spread = [60 + abs(value) / 6 for value in centre]
        slope, total = [0.0] * len(names), 0.0
        for _ in range(PAIRS):
            change = [chance.gauss(0, size) for size in spread]
            seed = FIRST_TUNING_SEED + chance.getrandbits(48)
            up = fitness([c + d for c, d in zip(centre, change, strict=True)], seed)
            down = fitness([c - d for c, d in zip(centre, change, strict=True)], seed)
            slope = [s + (up - down) * d for s, d in zip(slope, change, strict=True)]
            total += up + down
        rate = step * (1 - 0.8 * generation / generations) / PAIRS
        centre = [c + rate * s for c, s in zip(centre, slope, strict=True)]
        if generation % 10 == 9:
            print(f"generation {generation + 1}: {total / 2 / PAIRS:.2%}", flush=True)
    saved = json.loads(TUNED.read_bytes()) | {table: vars(as_weights(centre))}
    TUNED.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")


def report(runner: native.NativeRunner) -> None:
    for bot in ("random", *STYLES):
        rates = (win_rate(runner, bot, n, REPORT_SEED, REPORT_ROUNDS) for n in PLAYERS.values())
        print("{:12} {:.1%} against one, {:.1%} against three".format(bot, *rates), flush=True)


if __name__ == "__main__":
    task, *numbers = sys.argv[1:] or ["report"]
    classic = native.prepare(unodsl.load("classic"), ["expert"])
    if task == "report":
        report(classic)
    else:
        generations, step = (*map(int, numbers), *(100, 40)[len(numbers) :])
        tune(classic, task, generations, step)
