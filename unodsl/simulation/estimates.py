"""Figures with their uncertainty, from whole-number totals.

A mean uses the normal approximation. A share uses Wilson's interval, which also holds at 0 and
100%.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

Histogram = Mapping[int, int]
Interval = tuple[float, float]


def critical_value(intervals: int = 1) -> float:
    """How many standard errors wide intervals must be for that many to hold together at 95%."""
    return NormalDist().inv_cdf(1 - 0.025 / intervals)


@dataclass(frozen=True)
class Mean:
    value: float
    error: float

    def interval(self, errors: float) -> Interval:
        return self.value - errors * self.error, self.value + errors * self.error


@dataclass(frozen=True)
class Share:
    value: float
    trials: int

    def interval(self, errors: float) -> Interval:
        if not self.trials:
            return 0.0, 1.0
        share, pull = self.value, errors**2 / self.trials
        centre = (share + pull / 2) / (1 + pull)
        half = math.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
        return 0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half


Estimate = Mean | Share


def variance(count: int, total: int, squares: int) -> float:
    return (count * squares - total**2) / (count * (count - 1)) if count > 1 else 0.0


def mean_of_sums(count: int, total: int, squares: int) -> Mean:
    return Mean(total / count, math.sqrt(variance(count, total, squares) / count))


def mean_of(histogram: Histogram) -> Mean:
    return mean_of_sums(*_power_sums(histogram))


def deviation_of(histogram: Histogram) -> Mean:
    """Its error comes from the fourth moment, since the lengths of rounds have a long tail."""
    count, total, squares = _power_sums(histogram)
    spread = variance(count, total, squares)
    if not spread:
        return Mean(0.0, 0.0)
    fourth = sum(n * (value * count - total) ** 4 for value, n in histogram.items()) / count**5
    return Mean(math.sqrt(spread), math.sqrt(max(0, fourth - spread**2) / count / (4 * spread)))


def percentile(histogram: Histogram, percent: int) -> int:
    """The least value that this percentage of the cases do not exceed."""
    left = percent * sum(histogram.values())
    for value in sorted(histogram):
        left -= 100 * histogram[value]
        if left <= 0:
            break
    return value


def difference(first: Estimate, second: Estimate, errors: float) -> Interval:
    """The second less the first, by Newcombe's method, which for means is the usual one."""
    (low_1, high_1), (low_2, high_2) = first.interval(errors), second.interval(errors)
    change = second.value - first.value
    return (
        change - math.hypot(second.value - low_2, high_1 - first.value),
        change + math.hypot(high_2 - second.value, first.value - low_1),
    )


def _power_sums(histogram: Histogram) -> tuple[int, int, int]:
    count, total, squares = (
        sum(n * value**power for value, n in histogram.items()) for power in range(3)
    )
    return count, total, squares
