"""Finds out what each card does by playing it at a made-up table, so bots need no card's name."""

from collections import Counter
from contextlib import suppress

from unodsl.backends.python.layout import HOST, LOG, State
from unodsl.backends.python.runtime import Closed, Fault
from unodsl.bots.observation import Traits
from unodsl.diagnostics import UnoError
from unodsl.engine.machine import Machine
from unodsl.engine.playout import Playout
from unodsl.program.code import NONE

_HAND = 4
_MOST_POINTS = 50
_TRIAL_DRAWS = 12


def find_traits(machine: Machine, players: int) -> Traits:
    program = machine.program
    colors, kinds = len(program.colors), [kind.name for kind in program.kinds]
    color = [program.colors.index(card.color) if card.color else colors for card in program.faces]
    kind = [kinds.index(card.kind) for card in program.faces]
    main = [piece for piece in program.pieces if piece.home == program.kernel.draw_pile]
    by_color = Counter(hue for piece in main for hue in {color[face] for face in piece.faces})
    by_kind = Counter(sort for piece in main for sort in {kind[face] for face in piece.faces})
    tried = [_try_face(machine, players, face) for face in range(len(program.faces))]
    harm, skips, reverses, sheds, swaps = (list(column) for column in zip(*tried, strict=True))
    copies = Counter(face for piece in main for face in set(piece.faces))
    harmful = Counter(color[face] for face in copies.elements() if harm[face])
    return Traits(
        colors=colors,
        kinds=len(kinds),
        cards=len(main),
        draws_one=all(_try_draw(machine, players, seed) == 1 for seed in range(_TRIAL_DRAWS)),
        color=color,
        kind=kind,
        wild=[int(card.wild) for card in program.faces],
        points=[max(0, min(card.points, _MOST_POINTS)) for card in program.faces],
        harm=harm,
        skips=skips,
        stops=list(map(max, harm, skips)),
        reverses=reverses,
        sheds=sheds,
        swaps=swaps,
        copies=[copies[face] for face in range(len(program.faces))],
        color_copies=[by_color[hue] for hue in range(colors + 1)],
        kind_copies=[by_kind[sort] for sort in range(len(kinds))],
        harm_copies=[harmful[hue] for hue in range(colors + 1)],
    )


def _try_face(machine: Machine, players: int, face: int) -> tuple[int, ...]:
    """Whether playing it costs others cards, skips, reverses, sheds more cards, or swaps hands."""
    layout, kernel = machine.layout, machine.program.kernel
    play = next((a for a in machine.program.actions if (a.kind, a.takes) == ("move", "card")), None)
    with suppress(Closed, Fault, UnoError):
        state = _deal(machine, players, face)
        card = _arrange(machine, state, face)
        before = layout.by_seat(state, kernel.hand)
        clockwise = layout.read(state, kernel.clockwise)
        if play:
            machine.procedures[play.run](state, 0, card)
        after = layout.by_seat(state, kernel.hand)
        owes = layout.read(state, kernel.debt_seat) > 0
        grown = sum(map(len, after[1:])) > sum(map(len, before[1:]))
        turned = layout.read(state, kernel.clockwise) != clockwise
        follower = (1 if clockwise != turned else -1) % players
        swaps = not set(after[0]) <= set(before[0])
        sheds = not swaps and len(after[0]) < len(before[0]) - 1
        skips = state[layout.turn] != follower
        return tuple(map(int, (owes or (grown and not swaps), skips, turned, sheds, swaps)))
    return (0,) * 5


def _try_draw(machine: Machine, players: int, seed: int) -> int:
    """How many cards a player gets by drawing for their turn."""
    layout = machine.layout
    draw = machine.program.kernel.draw
    with suppress(Closed, Fault, UnoError):
        state = _deal(machine, players, seed)
        held = len(state[layout.hand])
        if draw is not None:
            machine.entries[machine.program.actions[draw].run](state, 0, NONE)
        return len(state[layout.hand]) - held
    return 0


def _deal(machine: Machine, players: int, seed: int) -> State:
    """A new round, in which seat 0 has the turn and nobody owes anything."""
    layout, kernel = machine.layout, machine.program.kernel
    state = layout.new_state(players, seed)
    state[HOST], state[LOG] = Playout(machine, players, seed), []
    machine.begin_round(state, dealer=-1)
    state[layout.turn] = 0
    for variable, value in ((kernel.debt_seat, -1), (kernel.debt_amount, 0)):
        if layout.slots[variable] is not None:
            layout.write(state, variable, 0, value)
    return state


def _arrange(machine: Machine, state: State, face: int) -> int:
    """Gives seat 0 the face and another card of its colour. Returns that card."""
    layout, program, kernel = machine.layout, machine.program, machine.program.kernel
    card = next(i for i, piece in enumerate(program.pieces) if face in piece.faces)
    if kernel.face is not None:
        layout.write(state, kernel.face, card, face)
    hue = program.faces[face].color
    drawable = layout.read(state, kernel.draw_pile)
    mates = [c for c in drawable if c != card and program.faces[layout.face(state, c)].color == hue]
    moved = (card, *mates[:1])
    for _, _, slot in layout.zones(state):
        state[slot] = layout.pack(other for other in state[slot] if other not in moved)
    state[layout.hand] = layout.pack((*state[layout.hand][:_HAND], *moved))
    return card
