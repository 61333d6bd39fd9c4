"""Actions on cards that the rules hide from their own holder.

Such an action goes by the card's place among those cards, oldest first: `play hidden 1`. The seat
learns whether it is legal, and nothing else of the card.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from unodsl.backends.python.layout import State
from unodsl.engine.actions import Action
from unodsl.engine.events import sees
from unodsl.engine.machine import Machine

HIDDEN = "hidden"


def faces_held(machine: Machine, state: State, seat: int) -> tuple[list[int], list[int]]:
    """The faces in the seat's hand that it sees, and those that it does not."""
    layout, zone = machine.layout, machine.program.kernel.hand
    hand, seen, unseen = state[layout.hand + seat], list[int](), list[int]()
    for card in hand:
        seers = machine.sight.of_face(state, zone, seat, card, card == hand[-1])
        (seen if sees(seat, seers) else unseen).append(layout.face(state, card))
    return seen, unseen


def masked(machine: Machine, state: State, seat: int, actions: Iterable[Action]) -> list[Action]:
    """Declared actions as the seat may know them. Copies that it cannot see are each listed."""
    seen, unseen = faces_held(machine, state, seat)
    listed: list[Action] = []
    for _, forms in groupby(actions, lambda action: (action._procedure, action.kind)):
        by_face = {action._argument: action for action in forms}
        listed += [a for face, a in by_face.items() if a.card is None or face in seen]
        listed += [
            replace(a, text=f"{a.word} {HIDDEN} {n}", card=None, value=n, unseen=True, _argument=n)
            for n, face in enumerate(unseen, 1)
            if (a := by_face.get(face)) and a.card
        ]
    return listed


def unmasked(machine: Machine, state: State, seat: int, action: Action) -> Action:
    """The action that one with a hidden card stands for."""
    if not action.unseen:
        return action
    face = faces_held(machine, state, seat)[1][action._argument - 1]
    return replace(action, card=machine.program.faces[face], _argument=face)
