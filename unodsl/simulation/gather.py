"""Cuts a run into batches, and adds up what comes back in the order of the games."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from unodsl.bots.batch import Batch, Totals
from unodsl.diagnostics import UnoError
from unodsl.simulation.pools import WorkerPool
from unodsl.simulation.runners import BatchResult

# Results are added in order, so some wait for a slow batch. This many times the pool's capacity may
# wait, which bounds the memory.
_BACKLOG = 8
# A batch is at most this many times the last, since one quick batch may have had only short games.
_GROWTH = 8


@dataclass(frozen=True)
class Gathered:
    """The totals of the first `games` games, so a run cut short equals a shorter run."""

    totals: Totals
    games: int = 0
    seconds: float = 0.0
    backend: str = "native"

    def plus(self, result: BatchResult, seconds: float) -> "Gathered":
        """Returns a new value, so that Ctrl-C cannot leave the totals half added."""
        if isinstance(result.outcome, UnoError):
            raise result.outcome
        totals = Totals()
        totals.add(self.totals)
        totals.add(result.outcome)
        backend = self.backend if result.backend == "native" else result.backend
        return Gathered(totals, self.games + result.batch.count, seconds, backend)


def gather(whole: Batch, pool: WorkerPool, progress: Callable[[int], None]) -> Gathered:
    """Stops early at Ctrl-C. Raises the `UnoError` of the lowest-numbered game that has one."""
    gathered, start = Gathered(Totals()), time.perf_counter()
    early: dict[int, BatchResult] = {}
    handed, out, size, failed = 0, 0, 1, False
    try:
        while gathered.games < whole.count:
            while handed < whole.count and out < pool.capacity and not failed:
                if len(early) > _BACKLOG * pool.capacity:
                    break
                count = _tapered(size, whole.count - handed, pool.capacity)
                pool.submit(replace(whole, first=handed, count=count))
                handed, out = handed + count, out + 1
            result = pool.collect()
            early[result.batch.first], out = result, out - 1
            failed |= isinstance(result.outcome, UnoError)
            fits = result.batch.count * pool.batch_seconds / max(result.seconds, 1e-9)
            size = max(1, min(int(fits), max(size, result.batch.count * _GROWTH)))
            while gathered.games in early:
                gathered = gathered.plus(early.pop(gathered.games), time.perf_counter() - start)
            progress(gathered.games)
    except KeyboardInterrupt:
        if not gathered.games:
            raise
    return gathered


def _tapered(size: int, left: int, capacity: int) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    return min(size, left, max(math.ceil(left / capacity), size // 8))
