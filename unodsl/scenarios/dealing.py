"""Begins a scenario's round with the rules' own deal, as it fell in some game."""

import re

from unodsl import limits
from unodsl.backends.python.layout import RNG, State
from unodsl.compiler.shapes import Fields, read_number, read_scalar, read_truth
from unodsl.diagnostics import rules_error, suggest
from unodsl.engine.machine import Machine
from unodsl.names import identifier
from unodsl.program import rng
from unodsl.program.model import CARD, NUMBER, SEAT, TRUTH, Program, Type
from unodsl.scenarios.staging import read_place, read_seat
from unodsl.syntax.nodes import Node

_LAYING_KEYS = (
    "hands",
    "top",
    "color",
    "draw",
    "discard",
    "piles",
    "rest",
    "seed",
    "scores",
    "rolls",
)


class Dealing:
    """The job of a test that has `deal`."""

    def __init__(self, test: Fields) -> None:
        for key in (key for key in _LAYING_KEYS if key in test):
            raise rules_error("bad-test", f"`{key}` does not go with `deal`", test.nodes[key].span)
        self.deal = Fields.of(test.nodes["deal"])
        self.players, generator = self.deal.number("players"), self.deal.text("generator")
        if not 0 < self.players <= limits.SEATS:
            message = f"`deal` needs `players`, a number from 1 to {limits.SEATS}"
            raise rules_error("bad-test", message, self.deal.span)
        if not re.fullmatch("[0-9]{0,80}", generator):
            raise rules_error("bad-test", "the `generator` must be a whole number", self.deal.span)
        self.generator = rng.as_state(int(generator or 1))

    def __call__(self, machine: Machine, state: State) -> None:
        layout, program = machine.layout, machine.program
        for name, node in self.deal.pairs("before"):
            variable, seat = read_place(name, program, self.players, zone=False)
            if program.variables[variable].lasts != "match" or layout.slots[variable] is None:
                message = f"`{name.text}` is not something that one round leaves to the next"
                raise rules_error("bad-test", message, name.span)
            value = self._value(program, program.variables[variable].type, node)
            layout.write(state, variable, seat or 0, value)
        state[RNG] = self.generator
        machine.begin_round(state)

    def _value(self, program: Program, type: Type, node: Node) -> int:
        if type in (NUMBER, TRUTH):
            return read_number(node) if type == NUMBER else int(read_truth(node))
        scalar = read_scalar(node)
        if type == SEAT:
            return type.blank if scalar.text == "none" else read_seat(scalar, self.players)
        if type == CARD:
            names = [str(piece) for piece in range(len(program.pieces))]
        else:
            names = [identifier(name) for name in program.names_of(type)]
        if identifier(scalar.text) in names:
            return names.index(identifier(scalar.text))
        if scalar.text == "none":
            return type.blank
        raise rules_error(
            "bad-test", f"`{scalar.text}` is not {type}", scalar.span, suggest(scalar.text, names)
        )
