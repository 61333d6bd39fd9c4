"""The bots of one batch, in the structures of `thinking.h` and `network.h`."""

import ctypes
from array import array
from collections.abc import Sequence
from ctypes import Structure, c_int64, c_uint64, c_void_p
from dataclasses import fields
from itertools import chain
from typing import Any

from unodsl import limits
from unodsl.bots.guesses import guess_room
from unodsl.bots.network import Style, Weights
from unodsl.bots.observation import Observation, Traits
from unodsl.bots.traits import blank_observation, traits_of
from unodsl.engine.game import Rules

SIMPLE_BOTS = ("random", "chaos")
_SWITCHES = ("lapses", "hoards", "trained", "layered")
_OPTION_LISTS = ("sorts", "values", "topics", "best")


class Notes(Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("rows", "marks", "noise")),
        *((name, c_int64) for name in ("width", "room", "enough", "count", "judged")),
        ("stream", c_uint64),
    )


class _Weights(Structure):
    _fields_ = (
        *((name, c_int64) for name in _SWITCHES),
        *((name, c_void_p) for name in ("rows", "out", "notes")),
    )


class _Style(Structure):
    _fields_ = (("sort", c_int64), ("duel", _Weights), ("crowd", _Weights))


class _Traits(Structure):
    _fields_ = tuple((f.name, c_int64 if f.type is int else c_void_p) for f in fields(Traits))


class _Observation(Structure):
    _fields_ = tuple((f.name, c_int64 if f.type is int else c_void_p) for f in fields(Observation))


class Seats:
    """It owns the memory, so it must outlive the call. A bot is a style or a simple bot's name."""

    PARTS = ("styles", "traits", "observations", "guesses")

    def __init__(self, rules: Rules, bots: Sequence[Style | str], notes: Notes | None) -> None:
        program, players = rules.program, len(bots)
        self._kept: list[array[int]] = []
        self._laid_out: dict[int, _Weights] = {}
        self.notes, self.guesses = notes, (c_int64 * guess_room(program))()
        self.styles = (_Style * players)()
        self.traits: Any = None
        self.observations: Any = None
        for place, bot in enumerate(bots):
            if isinstance(bot, str):
                self.styles[place].sort = SIMPLE_BOTS.index(bot)
            else:
                halves = bot.for_table(traits_of(rules, players))
                self.styles[place] = _Style(len(SIMPLE_BOTS), *map(self._weights, halves))
        if all(isinstance(bot, str) for bot in bots):
            return
        traits = traits_of(rules, players)
        self.traits = _Traits(**self._members(traits))
        listings = len(rules.compiled.machine("tallied").plan.listings)
        options = listings * max(len(program.faces), program.max_players) + limits.LIST_ITEMS + 2
        # One seat decides at a time, so the options need room only once.
        shared = {name: self._address(array("q", bytes(8 * options))) for name in _OPTION_LISTS}
        shared["guesses"] = ctypes.addressof(self.guesses)
        self.observations = (_Observation * players)()
        for seat in range(players):
            members = self._members(blank_observation(traits, program))
            self.observations[seat] = _Observation(**members | shared | {"seat": seat})

    def addresses(self) -> list[int | None]:
        """Of the `PARTS`, and then of the notes."""
        parts = (*(getattr(self, name) for name in self.PARTS), self.notes)
        return [None if part is None else ctypes.addressof(part) for part in parts]

    def _weights(self, weights: Weights) -> _Weights:
        if id(weights) not in self._laid_out:
            self._laid_out[id(weights)] = _Weights(
                *(getattr(weights, name) for name in _SWITCHES),
                self._address(array("i", list(chain.from_iterable(weights.rows)))),
                self._address(array("i", weights.out)),
                ctypes.addressof(self.notes) if weights.teacher and self.notes else None,
            )
        return self._laid_out[id(weights)]

    def _members(self, numbers: Traits | Observation) -> dict[str, int]:
        return {
            name: value if isinstance(value, int) else self._address(array("q", value))
            for name, value in vars(numbers).items()
        }

    def _address(self, items: "array[int]") -> int:
        self._kept.append(items)
        return items.buffer_info()[0]
