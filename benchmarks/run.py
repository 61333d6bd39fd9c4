"""Prints every speed ratio that the project promises, each measured within this one run.

    pip install -e '.[bench]'
    python benchmarks/run.py [PART ...]

The game is classic with `random` at four players, or as near as an edition allows. Times are CPU
time on one core, but for `cores`, which goes by the clock.
"""

import argparse
import copy
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import stepping
from baseline.peers import rlcard_uno
from hand_wired import HandWired, gaps
from timing import Stopwatch, Work, in_cpu_time, repeated

import unodsl
from unodsl import limits
from unodsl.bots.batch import Batch, play_batch
from unodsl.bots.simple import RandomBot
from unodsl.compiler.library import Library
from unodsl.loading import load_from
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers

PLAYERS = 4


class Line(NamedTuple):
    what: str
    figure: float
    least: float | None
    most: float | None
    detail: str

    @property
    def met(self) -> bool:
        return (self.least or 0) <= self.figure <= (self.most or self.figure)

    def __str__(self) -> str:
        goal = f">= {self.least:g}" if self.least else f"<= {self.most:.3g}"
        verdict = "ok" if self.met else "MISSED"
        return f"{self.what:<40}{self.figure:>9.2f}  {goal:<8} {verdict:<7}{self.detail}"


class Bench:
    def __init__(self, stopwatch: Stopwatch, folder: Path) -> None:
        self.stopwatch, self.folder = stopwatch, folder
        self.library = Library(discover())
        self.classic = load_from(self.library)

    @cached_property
    def hand_wired(self) -> HandWired:
        return HandWired(self.folder)

    def ratio(
        self, what: str, ours: Work, theirs: Work, least: float, unit: str = "rounds"
    ) -> Line:
        rates = self.stopwatch.rates({"ours": ours, "theirs": theirs})
        detail = f"{rates['ours']:,.0f} to {rates['theirs']:,.0f} {unit} a second"
        return Line(what, rates["ours"] / rates["theirs"], least, None, detail)

    def in_python(self, rules: unodsl.Rules) -> Work:
        offers, bots = self.library.offers, _random_bots(rules)
        return in_cpu_time(lambda count: play_batch(rules, offers, Batch(bots, 1, 0, count)))

    def in_native(self, rules: unodsl.Rules) -> Work:
        from unodsl.simulation import native

        bots = _random_bots(rules)
        runner = native.prepare(rules, bots)
        return in_cpu_time(lambda count: runner.play(Batch(bots, 1, 0, count)))


def _random_bots(rules: unodsl.Rules) -> tuple[str, ...]:
    return ("random",) * min(rules.table_sizes, key=lambda size: abs(size - PLAYERS))


def bulk(bench: Bench) -> Iterator[Line]:
    ours, theirs = bench.in_python(bench.classic), repeated(rlcard_uno(PLAYERS))
    yield bench.ratio("Python in bulk / RLCard", ours, theirs, 2.5)


def steps(bench: Bench) -> Iterator[Line]:
    """Only the seat waited on acts, as in RLCard, so it makes no calls out of turn."""
    rules, bot = bench.classic, RandomBot(bench.classic, 1)

    def play(rounds: int, most_in_a_game: int) -> None:
        while rounds:
            game = rules.new_game(PLAYERS, rounds, rounds=min(rounds, most_in_a_game))
            while not game.over:
                seat = game.waiting_on
                game.apply(seat, bot.choose(None, game.legal(seat)))
            rounds -= game.round

    theirs = repeated(rlcard_uno(PLAYERS))
    for what, most in (("matches", limits.MATCH_ROUNDS), ("a game each round", 1)):
        ours = in_cpu_time(partial(play, most_in_a_game=most))
        yield bench.ratio(f"steps, {what} / RLCard", ours, theirs, 1.2)


def env(bench: Bench) -> Iterator[Line]:
    yield _against_env_step(bench, "rl.env", stepping.Single(bench.classic), 1.2)


def vector(bench: Bench) -> Iterator[Line]:
    yield _against_env_step(bench, "rl.vector_env", stepping.Vector(bench.classic), 50)


def _against_env_step(bench: Bench, what: str, ours: stepping.Stepper, least: float) -> Line:
    theirs = stepping.Peer()
    works = {"ours": ours.alone, "theirs": theirs.alone}
    rates = bench.stopwatch.rates(works | {"ours+": ours.picking, "theirs+": theirs.picking})
    detail = (
        f"{rates['ours+']:,.0f} to {rates['theirs+']:,.0f} steps a second; "
        f"{rates['ours'] / rates['theirs']:.2f} without the picks"
    )
    ratio = rates["ours+"] / rates["theirs+"]
    return Line(f"{what} / RLCard's env.step", ratio, least, None, detail)


def clone(bench: Bench) -> Iterator[Line]:
    from rlcard.games.uno.game import UnoGame

    game, peer = bench.classic.new_game(PLAYERS, 1), UnoGame(num_players=PLAYERS)
    peer.init_game()
    ours, theirs = repeated(game.clone), repeated(lambda: copy.deepcopy(peer))
    yield bench.ratio("clone / deep copy of RLCard's game", ours, theirs, 100, "copies")


def unused(bench: Bench) -> Iterator[Line]:
    """Speed with every variant installed, against that with none. The goal allows for noise."""
    alone = bench.classic.origin.rebuild(Offers())
    ours, theirs = bench.in_python(bench.classic), bench.in_python(alone)
    yield bench.ratio("all variants on offer / none", ours, theirs, 0.95)


def native(bench: Bench) -> Iterator[Line]:
    def theirs(rounds: int) -> float:
        return bench.hand_wired.play(PLAYERS, rounds)["seconds"]

    yield bench.ratio("native / classic.c", bench.in_native(bench.classic), theirs, 0.65)


def editions(bench: Bench) -> Iterator[Line]:
    for name in bench.library.names("rulesets"):
        if name != "base":
            rules = load_from(bench.library, name)
            ours, theirs = bench.in_native(rules), bench.in_python(rules)
            yield bench.ratio(f"native / Python: {name}", ours, theirs, 30)


def cores(bench: Bench) -> Iterator[Line]:
    from unodsl.simulation import simulate

    def work(backend: str, jobs: int) -> Work:
        return lambda rounds: simulate(
            bench.classic, rounds=rounds, players=PLAYERS, seed=1, jobs=jobs, backend=backend
        )["seconds"]

    # Runs of a few seconds, like those for which anybody wants a second core.
    longer = Stopwatch(bench.stopwatch.seconds * 6, max(1, bench.stopwatch.tries // 2))
    for backend in ("python", "native"):
        rates = longer.rates({"two": work(backend, 2), "one": work(backend, 1)})
        detail = f"{rates['two']:,.0f} to {rates['one']:,.0f} rounds a second"
        yield Line(f"two cores / one: {backend}", rates["two"] / rates["one"], 1.7, None, detail)


def build(bench: Bench) -> Iterator[Line]:
    """The CPU time that a first run takes more than the next, against compiling classic.c."""
    command = [sys.executable, "-m", "unodsl", "simulate", "--rounds", "1", "--backend", "native"]

    def spent(do: Callable[[], object]) -> float:
        before = os.times()
        do()
        return sum(os.times()[2:4]) - sum(before[2:4])

    tries: list[tuple[float, float, float]] = []
    for number in range(bench.stopwatch.tries):
        cache = str(bench.folder / f"empty-cache-{number}")
        environment = {**os.environ, "XDG_CACHE_HOME": cache, "UNODSL_CACHE": cache}
        run = partial(subprocess.run, command, check=True, capture_output=True, env=environment)
        tries.append((spent(run), spent(run), spent(partial(HandWired, bench.folder))))
    first, later, theirs = map(min, zip(*tries, strict=True))
    detail = f"{first - later:.2f} s to {theirs:.2f} s"
    yield Line("first build / compiling classic.c", (first - later) / theirs, None, 2, detail)


def figures(bench: Bench) -> Iterator[Line]:
    """The largest gap, in standard errors. The bound is 95% for all the figures together."""
    from unodsl.simulation import simulate

    rounds, found = round(bench.stopwatch.seconds * 2_500_000), {}
    for players in (2, 4, 10):
        ours = simulate(bench.classic, rounds=rounds, players=players, seed=1, backend="native")
        found[players] = gaps(ours, bench.hand_wired.play(players, rounds))
    bound = NormalDist().inv_cdf(1 - 0.025 / sum(map(len, found.values())))
    for players, some in found.items():
        detail = ", ".join(f"{gap.figure} {gap.ours:.2f} to {gap.theirs:.2f}" for gap in some[:2])
        largest = max(abs(gap.errors) for gap in some)
        yield Line(f"gap to classic.c at {players}, in errors", largest, None, bound, detail)


PARTS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    part.__name__: part
    for part in (bulk, steps, env, vector, clone, unused, native, editions, cores, build, figures)
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--seconds", type=float, default=0.4, help="the length of one try")
    parser.add_argument("--tries", type=int, default=5, help="how many tries to take the best of")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}; choose from {', '.join(PARTS)}")
    if asked.seconds <= 0 or asked.tries < 1:
        parser.error("--seconds and --tries must be more than 0")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Stopwatch(asked.seconds, asked.tries), Path(folder))
        for name in asked.parts or PARTS:
            try:
                for line in PARTS[name](bench):
                    print(line, flush=True)
                    all_met &= line.met
            except (ImportError, OSError, subprocess.SubprocessError, unodsl.UnoError) as error:
                print(f"{name}: not measured: {error}", flush=True)
                all_met = False
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
