"""Cuts a run into batches, and adds up what comes back in the order of the games."""

import heapq
import math
import time
from collections import Counter, defaultdict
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
    dispatch, early, failed = _Dispatch(whole, pool), dict[int, BatchResult](), whole.count
    try:
        while gathered.games < whole.count:
            # Games that were given back lie before those that wait, and must not be held up.
            crowded = len(early) > _BACKLOG * sum(pool.lanes.values())
            dispatch.hand_out(before=min(failed, max(early)) if crowded else failed)
            if result := dispatch.collect():
                early[result.batch.first] = result
                if isinstance(result.outcome, UnoError):
                    failed = min(failed, result.batch.first)
            while gathered.games in early:
                gathered = gathered.plus(early.pop(gathered.games), time.perf_counter() - start)
            progress(gathered.games)
    except KeyboardInterrupt:
        if not gathered.games:
            raise
    return gathered


class _Dispatch:
    """Hands out the games, lowest first, in batches that fit the speed of each lane."""

    def __init__(self, whole: Batch, pool: WorkerPool) -> None:
        self.whole, self.pool = whole, pool
        # A heap of the ranges that nobody has, each as its first game and its count.
        self.waiting = [(0, whole.count)]
        self.sizes = defaultdict[str, int](lambda: 1)
        self.lane_of: dict[int, str] = {}
        self.load = Counter[str]()

    def hand_out(self, before: int) -> None:
        lanes = self.pool.lanes
        at_once = sum(self.sizes[lane] * room for lane, room in lanes.items())
        while self.waiting and self.waiting[0][0] < before:
            lane = min(lanes, key=lambda lane: self.load[lane] / lanes[lane])
            if self.load[lane] >= lanes[lane]:
                return
            first, left = heapq.heappop(self.waiting)
            count = _tapered(self.sizes[lane], left, at_once)
            if count < left:
                heapq.heappush(self.waiting, (first + count, left - count))
            self.pool.submit(replace(self.whole, first=first, count=count), lane)
            self.lane_of[first] = lane
            self.load[lane] += 1

    def collect(self) -> BatchResult | None:
        result = self.pool.collect()
        batch = result if isinstance(result, Batch) else result.batch
        lane = self.lane_of.pop(batch.first)
        self.load[lane] -= 1
        if isinstance(result, Batch):
            heapq.heappush(self.waiting, (batch.first, batch.count))
            return None
        fits = batch.count * self.pool.batch_seconds / max(result.seconds, 1e-9)
        self.sizes[lane] = max(1, min(int(fits), max(self.sizes[lane], batch.count * _GROWTH)))
        return result


def _tapered(size: int, left: int, at_once: int) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    return min(size, left, max(math.ceil(left * size / at_once), size // 8))
