"""Features and cues into a rating, with one hidden layer. The C twin is `network.h`."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from operator import mul
from typing import NamedTuple

from unodsl.bots.features import Features
from unodsl.bots.observation import Observation, Traits

UNITS = 32
# A learner adds one of this many amounts to each rating, by which it tries other options.
NOISES = 4096
FEATURES = tuple(feature.name for feature in fields(Features))

Row = tuple[int, ...]
BLANK: Row = (0,) * (1 + UNITS)

_LANES = struct.Struct(f"<{1 + UNITS}I")
_LANE_ZERO = 1 << 31
_ALL_ZERO = int.from_bytes(_LANES.pack(*[_LANE_ZERO] * (1 + UNITS)), "little")
_ALL_LANES = (1 << 8 * _LANES.size) - 1


@dataclass(frozen=True)
class Weights:
    """All in hundredths. Each feature, and then each cue, has a row: its direct weight, and its
    weight in each hidden unit. `out` has the units' own weights.

    `lapses` is how many calls and reactions in a hundred the bot lets go by, `hoards` is whether
    it may draw or pass when it could play, `trained` whether it has cues, and `layered` whether it
    has hidden units. While it learns, a `teacher` is shown each rating, and may change it.
    """

    rows: Sequence[Row] = (BLANK,) * len(FEATURES)
    out: Row = BLANK[1:]
    lapses: int = 0
    hoards: bool = False
    trained: bool = False
    layered: bool = False
    teacher: Callable[[Features, Observation, int], int] | None = None

    @cached_property
    def packed(self) -> list[int]:
        """Each row as one long number, so that one multiplication serves all the units."""
        return [sum(weight << 32 * unit for unit, weight in enumerate(row)) for row in self.rows]


class Style(NamedTuple):
    """The weights against one opponent, against more, and with a partner."""

    duel: Weights
    crowd: Weights
    team: Weights

    def for_table(self, traits: Traits) -> tuple[Weights, Weights]:
        """Those for when one other player is left, and for when more are."""
        if traits.has_teams:
            return self.team, self.team
        if self.crowd.trained and traits.players > 2:
            return self.crowd, self.crowd
        return self.duel, self.crowd


def weighted_sum(direct: Features, lapses: int = 0) -> Weights:
    return Weights([(weight, *BLANK[1:]) for weight in vars(direct).values()], lapses=lapses)


def score(f: Features, s: Observation, w: Weights) -> int:
    values, packed = vars(f).values(), w.packed
    total = sum(map(mul, filter(None, values), compress(packed, values)), _ALL_ZERO)
    for i in range(s.cued if w.trained else 0):
        total += s.strengths[i] * packed[len(FEATURES) + s.cues[i]]
    direct, *units = _LANES.unpack((total & _ALL_LANES).to_bytes(_LANES.size, "little"))
    rating: int = 100 * (direct - _LANE_ZERO)
    for unit, weight in zip(units, w.out, strict=True):
        if unit > _LANE_ZERO:
            rating += weight * (unit - _LANE_ZERO)
    return w.teacher(f, s, rating) if w.teacher else rating
