"""What generated code calls for anything longer than a line. `code.py` gives the meanings."""

from collections.abc import Sequence
from typing import Any, NoReturn

from unodsl import limits
from unodsl.backends.python.layout import PINS, RNG, SEAT_COUNT, STEPS, State
from unodsl.program import rng

Items = tuple[int, ...]
# The name under which a scenario pins a shuffle: to its first cards, each as its copies.
SHUFFLE = "<shuffle>"


# These three derive from BaseException so that they pass through a plugin's `except Exception`.
class Closed(BaseException):
    """The round is over."""


class Paused(BaseException):
    """A question has no answer yet. Its one argument is the question."""


class Fault(BaseException):
    """The rules did something impossible at `Program.sites[site]`."""

    def __init__(self, code: str, site: int) -> None:
        self.code, self.site = code, site


def fail(code: str, site: int) -> NoReturn:
    raise Fault(code, site)


def divide(dividend: int, divisor: int, site: int) -> int:
    return dividend // divisor if divisor else fail("division", site)


def remainder(dividend: int, divisor: int, site: int) -> int:
    return dividend % divisor if divisor else fail("division", site)


def short(items: Items, site: int) -> Items:
    return items if len(items) <= limits.LIST_ITEMS else fail("long-list", site)


def number_range(low: int, high: int, site: int) -> Items:
    return (
        tuple(range(low, high + 1)) if high - low < limits.LIST_ITEMS else fail("long-list", site)
    )


def tail(items: Items, count: int) -> Items:
    return items[-count:] if count > 0 else ()


def at(items: Items, index: int, fallback: int) -> int:
    return items[index] if 0 <= index < len(items) else fallback


def spend(state: State, steps: int, site: int) -> int:
    """Gives 0, so that an expression can go on with `or`."""
    state[STEPS] -= steps
    return 0 if state[STEPS] >= 0 else fail("steps", site)


def metered(state: State, items: Items, site: int) -> Items:
    spend(state, len(items), site)
    return items


def count(state: State, slot: int, truth: int) -> int:
    state[slot] += truth
    return truth


def neighbor(state: State, seat: int, clockwise: int, out: int) -> int:
    seats, step = state[SEAT_COUNT], 1 if clockwise else -1
    for _ in range(seats):
        seat = (seat + step) % seats
        if not out >> seat & 1:
            break
    return seat


def ring(seats: Items, seat: int, clockwise: int) -> Items:
    place = seats.index(seat)
    if clockwise:
        return seats[place + 1 :] + seats[: place + 1]
    return (seats[place:] + seats[:place])[::-1]


def nearest(seats: Items, out: int) -> int:
    return next((seat for seat in seats if not out >> seat & 1), seats[-1])


def held(cards: Items, bits: Sequence[int]) -> int:
    faces = 0
    for card in cards:
        faces |= bits[card]
    return faces


def held_turned(cards: Items, state: State, first_face: int) -> int:
    faces = 0
    for card in cards:
        faces |= 1 << state[first_face + card]
    return faces


def transfer(state: State, cards: Items, source: int, destination: int, under: bool) -> None:
    for card in cards:
        zone = state[source]
        if card >= 0 and card in zone:
            place = zone.index(card)
            state[source] = zone[:place] + zone[place + 1 :]
            moved, rest = zone[place : place + 1], state[destination]
            state[destination] = moved + rest if under else rest + moved


def deal(state: State, amount: int, source: int, destination: int) -> None:
    if amount > 0 and source != destination:
        zone = state[source]
        state[destination] += zone[-amount:][::-1]
        state[source] = zone[:-amount]


def shuffle(state: State, slot: int) -> None:
    state[RNG], cards = rng.shuffled(state[RNG], state[slot])
    state[slot] = type(state[slot])(_stacked(state, cards) if state[PINS] else cards)


def _stacked(state: State, cards: list[int]) -> list[int]:
    """Brings to the top the cards that a scenario has lined up, if this zone has them all."""
    pins = state[PINS]
    place = next((at for at, (name, _) in enumerate(pins) if name == SHUFFLE), None)
    if place is None:
        return cards
    rest, top = cards.copy(), []
    for copies in pins[place][1]:
        if (card := next((card for card in copies if card in rest), None)) is None:
            return cards
        rest.remove(card)
        top.append(card)
    state[PINS] = pins[:place] + pins[place + 1 :]
    return rest + top[::-1]


HELPERS: dict[str, Any] = {
    helper.__name__: helper
    for helper in (
        Closed, Fault, fail, divide, remainder, short, number_range, tail, at, spend, metered,
        count, neighbor, ring, nearest, held, held_turned, transfer, deal, shuffle,
    )
}  # fmt: skip
