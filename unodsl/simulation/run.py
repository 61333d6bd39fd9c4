"""One simulation, from what was asked to its summary."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from unodsl.bots.batch import Batch
from unodsl.bots.catalog import bot_factory, line_up
from unodsl.bots.learnt import check_fit
from unodsl.diagnostics import UnoError
from unodsl.engine.compiled import TableSizeError
from unodsl.engine.game import Rules, table_size, whole_number
from unodsl.plugin.offers import Offers
from unodsl.program.model import USUAL_PLAYERS
from unodsl.simulation import pools
from unodsl.simulation.gather import gather
from unodsl.simulation.runners import Backend, RunnerSpec, make_runner
from unodsl.simulation.summary import Result, summarise

DEFAULT_ROUNDS = 10_000
# More workers than this for each core only use up memory and file handles.
_JOBS_PER_CORE = 8


@dataclass(frozen=True)
class Games:
    """What to play. This and the rules decide the result. `trained` is as in `Batch`."""

    count: int
    matches: bool
    players: int
    bots: tuple[str, ...]
    seed: int
    trained: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    cards: bool = False

    @classmethod
    def asked(
        cls,
        rulesets: Sequence[Rules],
        rounds: int | None,
        matches: int | None,
        players: int | None,
        bots: Sequence[str],
        seed: int | None,
        trained: Mapping[str, str] | None = None,
        cards: bool = False,
    ) -> "Games":
        """Fills in the defaults. Raises `UnoError` unless all the rulesets can be played so."""
        if rounds is not None and matches is not None:
            raise UnoError("give a number of rounds or of matches, not both")
        count = next(given for given in (rounds, matches, DEFAULT_ROUNDS) if given is not None)
        if (count := whole_number("rounds" if matches is None else "matches", count)) < 1:
            raise UnoError(f"the number of rounds or matches must be 1 or more, not {count!r}")
        if players is None:
            players = _usual_players(rulesets, max(USUAL_PLAYERS, len(bots)))
        players = table_size(players)
        for rules in rulesets:
            if refusal := _refusal(rules, players):
                raise TableSizeError(refusal)
            check_fit(trained or {}, rules.program)
        seed = secrets.randbits(32) if seed is None else whole_number("seed", seed)
        seated = line_up(bots, players, trained := trained or {})
        return cls(count, matches is not None, players, seated, seed, trained, cards)

    @property
    def kinds_of_bot(self) -> tuple[str, ...]:
        """What a back end must be able to play. To it, a trained bot is one more `expert`."""
        return tuple("expert" if bot in self.trained else bot for bot in self.bots)


@dataclass(frozen=True)
class Execution:
    """Where and how the games run, which never changes the result. No `jobs` means every core."""

    offers: Offers
    plugins: Sequence[Path] = ()
    backend: Backend = "auto"
    jobs: int | None = None
    scheduler: str | None = None
    note: Callable[[str], None] = field(default=lambda text: None)

    def __post_init__(self) -> None:
        if self.backend not in get_args(Backend):
            raise UnoError(f"the back end is auto, python or native, not {self.backend!r}")
        if self.jobs is not None and whole_number("jobs", self.jobs) < 1:
            raise UnoError(f"the number of jobs must be 1 or more, not {self.jobs}")
        if self.scheduler is not None and not self.scheduler.strip():
            raise UnoError("the scheduler's address is empty")


def run(
    rules: Rules,
    games: Games,
    execution: Execution,
    progress: Callable[[int], None] = lambda done: None,
) -> Result:
    """After Ctrl-C, the summary is of the games played so far, and says `interrupted`."""
    for name in games.kinds_of_bot:
        bot_factory(name, execution.offers)
    # The generator takes its seed modulo 2**64, and native code has room for no more.
    whole = Batch(games.bots, games.seed % 2**64, 0, games.count, games.matches, games.trained)
    with _pool(rules, games, execution) as pool:
        progress(0)
        gathered = gather(whole, pool, progress)
    return summarise(rules, whole, games.seed, gathered, games.cards)


def _pool(
    rules: Rules, games: Games, execution: Execution
) -> AbstractContextManager[pools.WorkerPool]:
    bots = games.kinds_of_bot
    if execution.scheduler is not None:
        from unodsl.simulation.cluster import cluster

        spec = RunnerSpec.of(rules, execution.plugins, bots, execution.backend, games.cards)
        return cluster(execution.scheduler, spec, execution.note)
    runner = make_runner(rules, execution.offers, bots, execution.backend, games.cards)
    if runner.fallback:
        execution.note(runner.fallback)
    cores = pools.usable_cores()
    jobs = min(execution.jobs or cores, games.count, cores * _JOBS_PER_CORE)
    if jobs == 1:
        return nullcontext(pools.SameThread(runner))
    if runner.backend == "native":
        return pools.threads(runner, jobs)
    return pools.processes(
        runner, RunnerSpec.of(rules, execution.plugins, bots, "python", games.cards).build, jobs
    )


def _refusal(rules: Rules, players: int) -> str | None:
    return rules.compiled.seating_refusal(rules.compiled.machine("tallied"), players)


def _usual_players(rulesets: Sequence[Rules], wanted: int) -> int:
    """The table size nearest to `wanted` that all the rulesets allow."""
    sizes = range(1, max(rules.program.max_players for rules in rulesets) + 1)
    nearest = sorted(sizes, key=lambda size: (abs(size - wanted), -size))
    return next((n for n in nearest if not any(_refusal(r, n) for r in rulesets)), wanted)
