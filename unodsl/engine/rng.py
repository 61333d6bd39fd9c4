"""The random numbers, fully specified so that every back end and every saved game agrees.

A generator is one 64-bit integer. A step is `state * MULTIPLIER + INCREMENT`, modulo 2**64
(Knuth's MMIX constants), and only the top 32 bits are used.
"""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MASK = (1 << 64) - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407

# The streams of one seed: the cards, the order in which bots react, and then each seat's bot.
CARDS, ORDER, FIRST_BOT = 0, 1, 2


def derive(seed: int, index: int) -> int:
    """The `index`th output of SplitMix64 from `seed`: a seed unrelated to its neighbours."""
    mixed = (seed + (index + 1) * 0x9E3779B97F4A7C15) & MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MASK
    return mixed ^ mixed >> 31


def below(state: int, bound: int) -> tuple[int, int]:
    """The next state and a number from 0 to `bound` - 1. A bound of 1 takes no step."""
    if bound <= 1:
        return state, 0
    state = (state * MULTIPLIER + INCREMENT) & MASK
    return state, (state >> 32) * bound >> 32


def shuffled(state: int, items: Sequence[T]) -> tuple[int, list[T]]:
    """Fisher and Yates: from the last place down, swap each with the place `below(place + 1)`."""
    result = list(items)
    for place in range(len(result) - 1, 0, -1):
        state = (state * MULTIPLIER + INCREMENT) & MASK
        other = (state >> 32) * (place + 1) >> 32
        result[place], result[other] = result[other], result[place]
    return state, result


class Stream:
    """A generator that keeps its own state, for bots and drivers."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state & MASK

    def below(self, bound: int) -> int:
        self.state, number = below(self.state, bound)
        return number

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        self.state, result = shuffled(self.state, items)
        return result
