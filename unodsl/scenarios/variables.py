"""Variables as a scenario writes them, under `given` and `before`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from unodsl import limits
from unodsl.backends.python.layout import SEAT_COUNT, Layout, State
from unodsl.compiler.shapes import read_number, read_scalar, read_truth
from unodsl.diagnostics import rules_error, suggest
from unodsl.engine.values import decode, spell
from unodsl.names import identifier, seat_name
from unodsl.program.code import NONE
from unodsl.program.model import CARD, NUMBER, SEAT, TRUTH, Program, Type, Variable
from unodsl.syntax.nodes import Items, Node, Scalar
from unodsl.syntax.writing import Data

# What a scenario calls `Kernel.order`.
SEATING_ORDER = "seating_order"


def read_seat(name: Scalar, players: int) -> int:
    found = re.fullmatch(r"p([1-9][0-9]?)", name.text.strip().lower())
    if not found or int(found[1]) > players:
        message = f"there is no seat `{name.text}`: this table has p1 to p{players}"
        raise rules_error("bad-test", message, name.span)
    return int(found[1]) - 1


def read_value(
    program: Program, variable: int, node: Node, players: int, piece: Callable[[Scalar], int]
) -> Any:
    """`piece` finds a card by its name. One may also be given by its place in the deck."""
    declared, kernel = program.variables[variable], program.kernel
    value = _value(program, declared.type, node, players, piece)
    if value == NONE and variable in (kernel.turn, kernel.dealer):
        raise rules_error("bad-test", f"`{declared.name}` must be a seat", node.span)
    if variable == kernel.order and value and sorted(value) != list(range(players)):
        raise rules_error("bad-test", "the seating order has each seat once", node.span)
    if declared.holds_list and len(value) > limits.LIST_ITEMS:
        raise rules_error("limit", f"a list's limit is {limits.LIST_ITEMS:,} items", node.span)
    return value


def _value(
    program: Program, type: Type, node: Node, players: int, piece: Callable[[Scalar], int]
) -> Any:
    if type.is_list:
        items = node.items if isinstance(node, Items) else (node,)
        return tuple(_value(program, type.item, item, players, piece) for item in items)
    if type in (NUMBER, TRUTH):
        return read_number(node) if type == NUMBER else int(read_truth(node))
    scalar = read_scalar(node)
    if type == SEAT:
        return type.blank if scalar.text == "none" else read_seat(scalar, players)
    if type == CARD:
        names = [str(piece) for piece in range(len(program.pieces))]
    else:
        names = [identifier(name) for name in program.names_of(type)]
    if identifier(scalar.text) in names:
        return names.index(identifier(scalar.text))
    if scalar.text == "none":
        return type.blank
    if type == CARD:
        return piece(scalar)
    raise rules_error(
        "bad-test", f"`{scalar.text}` is not {type}", scalar.span, suggest(scalar.text, names)
    )


def written(layout: Layout, state: State, *, named: bool) -> Iterator[tuple[Variable, str, Data]]:
    """Each variable that a scenario can set, with its key and value.

    A card is `named`, or else given by its place in the deck, which tells copies apart.
    """
    program = layout.program

    def text(type: Type, raw: Any) -> Data:
        if type.is_list:
            return [text(type.item, item) for item in raw]
        if type == CARD and raw != NONE:
            return str(program.faces[layout.face(state, raw)] if named else raw)
        return spell(type, decode(program, type, raw))

    for index, variable in enumerate(program.variables):
        if variable.is_zone or variable.per == "card" or layout.slots[index] is None:
            continue
        for seat in range(state[SEAT_COUNT]) if variable.per == "seat" else (None,):
            key = variable.name if seat is None else f"{seat_name(seat)}.{variable.name}"
            key = SEATING_ORDER if index == program.kernel.order else key
            yield variable, key, text(variable.type, layout.read(state, index, seat or 0))


def carried(layout: Layout, state: State) -> dict[str, Data]:
    """The variables that last the match, where they differ from how it began."""
    blank = layout.new_state(state[SEAT_COUNT], 0)
    both = zip(*(written(layout, each, named=False) for each in (state, blank)), strict=True)
    return {
        key: value
        for (variable, key, value), (_, _, start) in both
        if variable.lasts == "match" and value != start
    }
