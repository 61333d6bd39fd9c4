"""Deals again whatever one seat cannot see."""

from unodsl.backends.python.layout import RNG, SEATS, State
from unodsl.engine.events import sees
from unodsl.engine.machine import Machine
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.model import CARD


def redealt(machine: Machine, state: State, seat: int, seed: int) -> State:
    """Cards trade places only with cards that look the same to the seat from where they lie."""
    layout, program = machine.layout, machine.program
    zones = layout.zones(state)
    alike: dict[object, list[int]] = {}
    for zone, owner, slot in zones:
        for card in state[slot]:
            is_top, piece = card == state[slot][-1], program.pieces[card]
            sees_face = sees(seat, machine.sight.of_face(state, zone, owner, card, is_top))
            if sees_face and len(piece.faces) != 2:
                continue
            sees_back = sees(seat, machine.sight.of_back(zone, owner, is_top))
            look = (
                layout.face(state, card) if sees_face else NONE,
                layout.back(state, card) if sees_back else NONE,
                piece.home,
            )
            alike.setdefault(look, []).append(card)
    stream = rng.Stream(rng.derive(seed, rng.ORDER))
    # Sorting first keeps the true order from showing through a known seed.
    new = {
        old: card
        for cards in alike.values()
        for old, card in zip(cards, stream.shuffled(sorted(cards)), strict=True)
    }
    result = state.copy()
    result[RNG] = rng.first_state(seed)
    for _, _, slot in zones:
        result[slot] = layout.pack([new.get(card, card) for card in state[slot]])
    for index, variable in enumerate(program.variables):
        if layout.slots[index] is None or index == program.kernel.face:
            continue
        if variable.per == "card":
            for old, card in new.items():
                layout.write(result, index, card, layout.read(state, index, old))
        if variable.type == CARD:
            owners = {"table": (0,), "seat": state[SEATS]}.get(
                variable.per, range(len(program.pieces))
            )
            for owner in owners:
                held = layout.read(result, index, owner)
                layout.write(result, index, owner, new.get(held, held))
    return result
