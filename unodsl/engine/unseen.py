"""Actions on cards that the rules hide, from the other seats or from their own holder.

One on a card that its holder cannot see goes by the card's place among those cards, oldest first:
`play hidden 1`. The seat learns whether it is legal, and nothing else of the card.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from unodsl.backends.python.layout import State
from unodsl.engine.actions import Action
from unodsl.engine.events import Event, sees
from unodsl.engine.machine import Machine

HIDDEN = "hidden"


def is_known_whole(action: Action, events: Iterable[Event], seat: int | None) -> bool:
    """Whether a seat that did not take the action may know more of it than its first word.

    An answer may be a secret choice, and a card is known only if the action's `events` name it.
    """
    if action.kind == "answer":
        return False
    told = (e.values(seat).values() for e in events if e.kind != "trace" and e.seen_by(seat))
    named = (v if isinstance(v, tuple) else (v,) for values in told for v in values)
    return action.card is None or any(action.card in cards for cards in named)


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
