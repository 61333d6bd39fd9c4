"""Has a program note which seats were dealt, and which played, each kind of card.

The notes are ordinary variables and statements, so both back ends keep them, and a simulation that
does not ask for them pays nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from unodsl.program.code import NONE, Block, Const, Expr, For, If, Load, Local, Lookup, Store, op
from unodsl.program.model import TRUTH, Program, Variable

WAYS = ("dealt", "played")
_PREFIX = "<seats that: "
# Past any that the linker numbers.
_FREE_LOCAL = 10**7


def card_kinds(program: Program) -> list[str]:
    """Those that the deck holds, in the order declared."""
    held = {card.kind for card in program.faces}
    return [kind.name for kind in program.kinds if kind.name in held]


def card_flags(program: Program) -> dict[str, int]:
    """The variables that `noting_cards` added, each as `WAY KIND`. Each is a truth per seat."""
    named = ((variable.name, index) for index, variable in enumerate(program.variables))
    return {name[len(_PREFIX) : -1]: index for name, index in named if name.startswith(_PREFIX)}


def noting_cards(program: Program) -> Program:
    kinds, first = card_kinds(program), len(program.variables)
    flags = [Variable(f"{_PREFIX}{way} {kind}>", TRUTH, "seat") for way in WAYS for kind in kinds]
    places = (*(kinds.index(card.kind) for card in program.faces), NONE)

    def note(way: str, seat: Expr, card: Expr) -> Block:
        start = first + WAYS.index(way) * len(kinds)
        return _set_one(range(start, start + len(kinds)), 0, Lookup(places, op("face", card)), seat)

    procedures = list(program.procedures)
    seat, card = (Local(_FREE_LOCAL + n, never_none=True) for n in range(2))
    hand = For(card, Load(program.kernel.hand, seat), note("dealt", seat, card))
    deal = procedures[program.steps.deal]
    procedures[program.steps.deal] = replace(
        deal, body=(*deal.body, For(seat, op("seats"), (hand,)))
    )
    for action in program.actions:
        if (action.kind, action.takes) == ("move", "card"):
            run = procedures[action.run]
            procedures[action.run] = replace(run, body=note("played", *run.parameters) + run.body)
    return replace(program, variables=(*program.variables, *flags), procedures=tuple(procedures))


def _set_one(flags: Sequence[int], offset: int, place: Expr, seat: Expr) -> Block:
    """Sets the flag at that place, found by halving."""
    if len(flags) <= 1:
        return tuple(Store(flag, seat, Const(1)) for flag in flags)
    half = len(flags) // 2
    lower = _set_one(flags[:half], offset, place, seat)
    upper = _set_one(flags[half:], offset + half, place, seat)
    return (If(op("lt", place, Const(offset + half)), lower, upper),)
