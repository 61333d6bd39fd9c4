"""Features into a rating: a weighted sum, and one hidden layer. The C twin is `network.h`."""

import struct
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import mul

from unodsl.bots.features import Features

UNITS = 24
FEATURES = tuple(feature.name for feature in fields(Features))

_LANES = struct.Struct(f"<{UNITS}I")
_LANE_ZERO = 1 << 31
_ALL_ZERO = int.from_bytes(_LANES.pack(*[_LANE_ZERO] * UNITS), "little")


@dataclass(frozen=True)
class Weights:
    """All in hundredths. `hidden` has a row of `UNITS` for each feature, and `out` is one such row.

    `lapses` is how many calls and reactions in a hundred the bot lets go by, and `hoards` is
    whether it may draw or pass when it could play.
    """

    direct: Features = field(default_factory=Features)
    hidden: tuple[tuple[int, ...], ...] = ()
    out: tuple[int, ...] = ()
    lapses: int = 0
    hoards: bool = False

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """As the C structure holds them."""
        layer = [weight for row in (self.out, *self.hidden) for weight in row]
        layer = layer or [0] * (UNITS * (1 + len(FEATURES)))
        return self.lapses, self.hoards, bool(self.out), *vars(self.direct).values(), *layer

    @cached_property
    def packed(self) -> list[int]:
        """Each row as one long number, so that one multiplication serves all the units."""
        return [sum(weight << 32 * unit for unit, weight in enumerate(row)) for row in self.hidden]


def score(f: Features, w: Weights) -> int:
    values = vars(f).values()
    rating: int = 100 * sum(map(mul, values, vars(w.direct).values()))
    if w.out:
        lanes = sum(map(mul, values, w.packed), _ALL_ZERO).to_bytes(_LANES.size, "little")
        for unit, weight in zip(_LANES.unpack(lanes), w.out, strict=True):
            if unit > _LANE_ZERO:
                rating += weight * (unit - _LANE_ZERO)
    return rating
