"""Groups a histogram into bars of a round width."""

from unodsl.simulation.estimates import Histogram


def round_step(least: float) -> float:
    """The smallest of …, 0.5, 1, 2, 5, 10, … that is at least this."""
    steps = (digit * 10.0**power for power in range(-9, 20) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def binned(histogram: Histogram, width: int, bars: int) -> list[int]:
    """That many bars from 0, and one more for all that lies beyond."""
    counts = [0] * (bars + 1)
    for value, count in histogram.items():
        counts[min(value // width, bars)] += count
    return counts
