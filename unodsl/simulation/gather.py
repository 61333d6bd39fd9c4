"""Cuts a run into batches, and adds up what comes back in the order of the games."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from unodsl.bots.batch import Batch, Totals
from unodsl.diagnostics import UnoError
from unodsl.simulation.backends import Played
from unodsl.simulation.pools import WorkerPool

# Batches that may wait behind a slow one, for each that is out. This bounds the memory.
_BACKLOG = 8
# One quick batch is poor evidence, since games differ in length.
_GROWTH = 8


@dataclass(frozen=True)
class Gathered:
    """The totals of the first `games` games, so a run cut short equals a shorter run."""

    totals: Totals
    games: int = 0
    seconds: float = 0.0
    backend: str = "native"

    def plus(self, played: Played, seconds: float) -> "Gathered":
        """A new value, so that Ctrl-C never finds one half added."""
        if isinstance(played.outcome, UnoError):
            raise played.outcome
        totals = Totals()
        totals.add(self.totals)
        totals.add(played.outcome)
        backend = self.backend if played.backend == "native" else played.backend
        return Gathered(totals, self.games + played.batch.count, seconds, backend)


def gather(whole: Batch, pool: WorkerPool, progress: Callable[[int], None]) -> Gathered:
    """Stops early at Ctrl-C. Raises the `UnoError` of the lowest-numbered game that has one."""
    gathered, start = Gathered(Totals()), time.perf_counter()
    early: dict[int, Played] = {}
    handed, out, size, failed = 0, 0, 1, False
    try:
        while gathered.games < whole.count:
            while handed < whole.count and out < pool.room and not failed:
                if len(early) > _BACKLOG * pool.room:
                    break
                count = _tapered(size, whole.count - handed, pool.room)
                pool.hand_out(replace(whole, first=handed, count=count))
                handed, out = handed + count, out + 1
            played = pool.collect()
            early[played.batch.first], out = played, out - 1
            failed |= isinstance(played.outcome, UnoError)
            fits = played.batch.count * pool.batch_seconds / max(played.seconds, 1e-9)
            size = max(1, min(int(fits), max(size, played.batch.count * _GROWTH)))
            while gathered.games in early:
                gathered = gathered.plus(early.pop(gathered.games), time.perf_counter() - start)
            progress(gathered.games)
    except KeyboardInterrupt:
        if not gathered.games:
            raise
    return gathered


def _tapered(size: int, left: int, room: int) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    return min(size, left, max(math.ceil(left / room), size // 8))
