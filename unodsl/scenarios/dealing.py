"""Begins a scenario's round with the rules' own deal, as it fell in some game."""

import re

from unodsl import limits
from unodsl.backends.python.layout import PINS, RNG, State
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import rules_error
from unodsl.engine.machine import Machine
from unodsl.engine.reading import Spellings
from unodsl.program import rng
from unodsl.scenarios.staging import copies_of, read_place, rolls_of, shuffles_of
from unodsl.scenarios.variables import read_value
from unodsl.syntax.nodes import Scalar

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
    "given",
)


class Dealing:
    """The job of a test that has `deal`."""

    def __init__(self, test: Fields, spellings: Spellings) -> None:
        self.test, self.spellings = test, spellings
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

        def piece(name: Scalar) -> int:
            return copies_of(name, program, self.spellings)[0]

        for name, node in self.deal.pairs("before"):
            variable, seat = read_place(name, program, self.players, zone=False)
            if program.variables[variable].lasts != "match" or layout.slots[variable] is None:
                message = f"`{name.text}` is not something that one round leaves to the next"
                raise rules_error("bad-test", message, name.span)
            value = read_value(program, variable, node, self.players, piece)
            layout.write(state, variable, seat or 0, value)
        state[RNG] = self.generator
        state[PINS] = rolls_of(self.test, program) + shuffles_of(self.test, program, self.spellings)
        machine.begin_round(state)
