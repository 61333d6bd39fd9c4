"""Rolls and picks.

With weights, `below(total)` is walked down the weights in order. Without, it is `below(options)`.
No options give the blank value.
"""

from collections.abc import Sequence

from unodsl.backends.python.layout import PINS, RNG, State
from unodsl.diagnostics import UnoError
from unodsl.engine.values import decode, spell
from unodsl.names import identifier
from unodsl.program import rng
from unodsl.program.model import Chance, Program


def roll(state: State, chance: Chance, options: Sequence[int]) -> int:
    if not options:
        return chance.type.blank
    state[RNG], number = rng.below(state[RNG], sum(chance.weights) or len(options))
    if not chance.weights:
        return options[number]
    for option, weight in zip(options, chance.weights, strict=True):
        number -= weight
        if number < 0:
            return option
    raise AssertionError("the number is below the total")


def pinned(program: Program, state: State, chance: Chance, faces: Sequence[int]) -> int | None:
    """The index of the outcome that a scenario has lined up next for this chance, if any."""
    pins: tuple[tuple[str, str], ...] = state[PINS]
    place = next((i for i, (name, _) in enumerate(pins) if name == chance.name), None)
    if place is None or not faces:
        return None
    outcomes = [spell(chance.type, decode(program, chance.type, option)) for option in faces]
    wanted = pins[place][1]
    if identifier(wanted) not in (known := [identifier(outcome) for outcome in outcomes]):
        possible = ", ".join(dict.fromkeys(outcomes))
        raise UnoError(f"`{chance.name}` cannot give {wanted} here, only {possible}")
    state[PINS] = pins[:place] + pins[place + 1 :]
    return known.index(identifier(wanted))
