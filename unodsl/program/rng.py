"""The random numbers, fully specified so that every back end and every saved game agrees.

The seed selects one of two generators. The state of each is one integer.

`lcg64` is quick, and serves any ordinary seed. A step is `state * MULTIPLIER + INCREMENT`, modulo
2**64 (Knuth's MMIX constants), and only the top 32 bits are used. A few of its numbers give away
the rest.

`blake2b` serves the seeds that `secret_seed` makes, in the Python back end alone. Such a seed is a
fixed 64-bit mark followed by a key of 128 bits, and the state is the seed followed by a 64-bit
counter. A step is BLAKE2b of the counter under that key.
"""

import os
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from math import factorial
from struct import Struct
from typing import TypeVar

T = TypeVar("T")

MASK = (1 << 64) - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407

# The streams of one seed: the cards, the order in which bots react, and then each seat's bot.
CARDS, ORDER, FIRST_BOT = 0, 1, 2


LINEAR, KEYED = "lcg64", "blake2b"
_KEY_BITS = 128
# No seed that a person or a program picked begins with this, so each keeps its game.
_MARK = 0x9B1A6E2B5EC2E7D1


def secret_seed() -> int:
    """A new seed whose game cannot be worked out from the cards that it shows."""
    return _MARK << _KEY_BITS | int.from_bytes(os.urandom(_KEY_BITS // 8))


def generator_of(seed: int) -> str:
    return KEYED if seed >> _KEY_BITS == _MARK else LINEAR


def first_state(seed: int) -> int:
    """The state of the generator that shuffles and rolls for the game with this seed."""
    return seed << 64 if generator_of(seed) == KEYED else derive(seed, CARDS)


def as_state(number: int) -> int:
    """A state that was written down as a number."""
    return number if generator_of(number >> 64) == KEYED else number & MASK


def _keyed(seed: int, purpose: bytes, counter: int, size: int) -> int:
    key = (seed % (1 << _KEY_BITS)).to_bytes(_KEY_BITS // 8)
    digest = blake2b(counter.to_bytes(8), key=key, person=purpose, digest_size=size).digest()
    return int.from_bytes(digest)


def _keyed_below(state: int, bound: int) -> tuple[int, int]:
    """Numbers past the last whole multiple of the bound are passed over, so there is no bias."""
    blocks = bound.bit_length() // 512 + 1
    span = 1 << 512 * blocks
    while True:
        number = 0
        for _ in range(blocks):
            number = number << 512 | _keyed(state >> 64, b"cards", state & MASK, 64)
            state += 1
        if number < span - span % bound:
            return state, number % bound


def derive(seed: int, index: int) -> int:
    """A 64-bit seed unrelated to its neighbours: the `index`th output of SplitMix64 from `seed`.

    From a secret seed it is a keyed hash, so a bot that is handed one learns nothing of the key.
    """
    if seed >> _KEY_BITS == _MARK:
        return _keyed(seed, b"streams", index & MASK, 8)
    mixed = (seed + (index + 1) * 0x9E3779B97F4A7C15) & MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MASK
    return mixed ^ mixed >> 31


def below(state: int, bound: int) -> tuple[int, int]:
    """The next state and a number from 0 to `bound` - 1. A bound of 1 takes no step."""
    if bound <= 1:
        return state, 0
    if state > MASK:
        return _keyed_below(state, bound)
    state = (state * MULTIPLIER + INCREMENT) & MASK
    return state, (state >> 32) * bound >> 32


def shuffled(state: int, items: Sequence[T]) -> tuple[int, list[T]]:
    """Fisher and Yates: from the last place down, swap each with the place `below(place + 1)`."""
    result = list(items)
    bound = len(result)
    if bound < 2:
        return state, result
    if state > MASK:
        # One number below n! holds all the swaps, as its digits in the bases n, n - 1, ….
        state, number = _keyed_below(state, factorial(bound))
        for place in range(bound - 1, 0, -1):
            number, other = divmod(number, place + 1)
            result[place], result[other] = result[other], result[place]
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
