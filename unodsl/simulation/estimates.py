"""Figures with their uncertainty, from whole-number totals.

A mean uses the normal approximation. A share uses Wilson's interval, which also holds at 0 and
100%. Where the cases are not independent, as the rounds of one match are not, the error comes from
the jackknife: how far the figure moves when one group of whole games is left out.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import mul
from statistics import NormalDist

Histogram = Mapping[int, int]
Interval = tuple[float, float]


def critical_value(intervals: int = 1) -> float:
    """How many standard errors wide intervals must be for that many to hold together at 95%."""
    return NormalDist().inv_cdf(1 - 0.025 / intervals)


def student(errors: float, freedom: float) -> float:
    """The quantile of Student's t that matches this one of the normal distribution."""
    if freedom == 1:
        return math.tan(math.pi * (NormalDist().cdf(errors) - 0.5))
    z = errors
    # The Cornish-Fisher expansion, in powers of 1 / freedom.
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass(frozen=True)
class Mean:
    """`shifts` has how far the value moves as each group of games is left out."""

    value: float
    error: float
    freedom: float = math.inf
    shifts: Sequence[float] = field(default=(), repr=False)

    def interval(self, errors: float) -> Interval:
        half = student(errors, self.freedom) * self.error
        return self.value - half, self.value + half


@dataclass(frozen=True)
class Share:
    """`trials` is the number of independent cases that would tell as much as the real ones do."""

    value: float
    trials: float
    freedom: float = math.inf
    shifts: Sequence[float] = field(default=(), repr=False)

    def interval(self, errors: float) -> Interval:
        if not self.trials:
            return 0.0, 1.0
        share, pull = self.value, student(errors, self.freedom) ** 2 / self.trials
        centre = (share + pull / 2) / (1 + pull)
        half = math.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
        return 0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half


Estimate = Mean | Share


def jackknife(statistic: Callable[..., float], *columns: Sequence[int]) -> Mean:
    """`statistic` takes each column's total. The first column counts the cases in each group."""
    totals, groups = [sum(column) for column in columns], sum(map(bool, columns[0]))
    value = statistic(*totals) if groups else 0.0
    if groups < 2:
        return Mean(value, 0.0)
    shifts = [
        statistic(*(total - part for total, part in zip(totals, group, strict=True))) - value
        for group in zip(*columns, strict=True)
    ]
    return Mean(value, math.sqrt(1 - 1 / groups) * math.hypot(*shifts), groups - 1, shifts)


def grouped_mean(cases: Sequence[int], sums: Sequence[int]) -> Mean:
    return jackknife(lambda count, total: total / count, cases, sums)


def grouped_deviation(cases: Sequence[int], sums: Sequence[int], squares: Sequence[int]) -> Mean:
    return jackknife(lambda *totals: math.sqrt(variance(*totals)), cases, sums, squares)


def grouped_share(cases: Sequence[int], hits: Sequence[int], games: int) -> Share:
    """If the groups are all alike, they cannot tell how cases hang together: a game is one case."""
    mean = grouped_mean(cases, hits)
    if not mean.error:
        return Share(mean.value, min(sum(cases), games))
    trials = mean.value * (1 - mean.value) / mean.error**2
    return Share(mean.value, trials, mean.freedom, mean.shifts)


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
    """The second less the first, by Newcombe's method, which for means is the usual one.

    Runs with one seed get the same deals, so they stray together, and that part of their errors
    cancels.
    """
    together = _correlation(first.shifts, second.shifts)
    if together:
        # The correlation is itself estimated, from as many groups as there are.
        groups = sum(1 for pair in zip(first.shifts, second.shifts, strict=True) if any(pair))
        if math.isinf(min(first.freedom, second.freedom)):
            errors = student(errors, max(groups - 1, 1))
    (low_1, high_1), (low_2, high_2) = first.interval(errors), second.interval(errors)
    change = second.value - first.value

    def joined(one: float, other: float) -> float:
        return math.sqrt((one - other) ** 2 + 2 * max(0.0, 1 - together) * one * other)

    return (
        change - joined(second.value - low_2, high_1 - first.value),
        change + joined(high_2 - second.value, first.value - low_1),
    )


def _correlation(first: Sequence[float], second: Sequence[float]) -> float:
    scale = math.hypot(*first) * math.hypot(*second)
    return math.fsum(map(mul, first, second)) / scale if scale else 0.0


def _power_sums(histogram: Histogram) -> tuple[int, int, int]:
    count, total, squares = (
        sum(n * value**power for value, n in histogram.items()) for power in range(3)
    )
    return count, total, squares
