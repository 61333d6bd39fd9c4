"""Rates that stay comparable on a busy machine."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

# Does the given number of things, and returns the seconds that they took.
Work = Callable[[int], float]


def in_cpu_time(do: Callable[[int], object]) -> Work:
    def work(count: int) -> float:
        start = time.process_time()
        do(count)
        return time.process_time() - start

    return work


def repeated(once: Callable[[], object]) -> Work:
    def do(count: int) -> None:
        for _ in range(count):
            once()

    return in_cpu_time(do)


@dataclass(frozen=True)
class Stopwatch:
    seconds: float
    tries: int

    def rates(self, works: Mapping[str, Work]) -> dict[str, float]:
        """Things a second. The works take turns, so that a slow spell falls on all alike, and each
        keeps its best try, since noise only ever slows one down."""
        counts = {name: self._count(work) for name, work in works.items()}
        best = dict.fromkeys(works, 0.0)
        for _ in range(self.tries):
            for name, work in works.items():
                best[name] = max(best[name], counts[name] / work(counts[name]))
        return best

    def _count(self, work: Work) -> int:
        work(1)  # Whatever is compiled on first use stays out of the timings.
        count = 4
        while (spent := work(count)) < self.seconds / 8:
            count *= 4
        return max(1, round(count * self.seconds / spent))
