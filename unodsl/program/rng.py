"""The random numbers, fully specified so that every back end and every saved game agrees.

A generator is one 64-bit integer. A step is `state * MULTIPLIER + INCREMENT`, modulo 2**64
(Knuth's MMIX constants), and only the top 32 bits are used.
"""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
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
    bound = len(result)
    if bound < 2:
        return state, result
    multipliers, increments, lanes = _leaps(bound - 1)
    words = lanes.unpack((state * multipliers + increments).to_bytes(lanes.size, "little"))
    for high in words[:-2] + words[-1:]:
        other = high * bound >> 32
        bound -= 1
        result[bound], result[other] = result[other], result[bound]
    return words[-1] << 32 | words[-2], result


@lru_cache(maxsize=256)
def _leaps(steps: int) -> tuple[int, int, Struct]:
    """What takes a state 1, 2, … `steps` on, packed side by side in lanes of 128 bits.

    One big multiplication then does all the steps of a shuffle, which halves its time. The format
    reads the top half of each state, and both halves of the last.
    """
    multiplier, increment, multipliers, increments = 1, 0, 0, 0
    for lane in range(steps):
        multiplier = multiplier * MULTIPLIER & MASK
        increment = (increment * MULTIPLIER + INCREMENT) & MASK
        multipliers |= multiplier << 128 * lane
        increments |= increment << 128 * lane
    return multipliers, increments, Struct("<" + "4xI8x" * (steps - 1) + "II8x")


class Stream:
    """A generator that keeps its own state, for bots and drivers."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state & MASK

    def below(self, bound: int) -> int:
        self.state, number = below(self.state, bound)
        return number

    def pick(self, items: Sequence[T]) -> T:
        if len(items) == 1:
            return items[0]
        self.state = state = (self.state * MULTIPLIER + INCREMENT) & MASK
        return items[(state >> 32) * len(items) >> 32]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        self.state, result = shuffled(self.state, items)
        return result
