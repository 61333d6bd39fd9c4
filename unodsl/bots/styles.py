"""The weights of the thinking bots. `benchmarks/tune.py` writes those of `expert`."""

import json
from pathlib import Path
from typing import NamedTuple

from unodsl.bots.features import Features
from unodsl.bots.network import FEATURES, Weights

TUNED = Path(__file__).with_name("expert.json")


class Style(NamedTuple):
    """The weights against one opponent, and against more."""

    duel: Weights
    crowd: Weights


def tuned(rows: dict[str, list[int]]) -> Weights:
    """A feature's row is its direct weight, and then its weight in each hidden unit."""
    return Weights(
        Features(*(rows[name][0] for name in FEATURES)),
        tuple(tuple(rows[name][1:]) for name in FEATURES),
        tuple(rows["out"]),
        hoards=True,
    )


# Save the action cards, the wilds above all, and keep two cards of one colour.
_TRADITIONAL = Weights(
    Features(wild=-30, harm=-10, skip=-10, reverse=-10, keeps_pair=5, names_own=1)
)
# Stay in a long colour, shed points, keep the wilds, and hit a player who is nearly out.
_CASUAL = Weights(
    Features(
        wild=-300,
        harm=-20,
        skip=-20,
        points=5,
        sheds=200,
        swaps=200,
        stops_threat=100,
        same_color=40,
        plays_again=40,
        names_own=1,
    ),
    lapses=10,
)

STYLES = {
    "casual": Style(_CASUAL, _CASUAL),
    "traditional": Style(_TRADITIONAL, _TRADITIONAL),
    "expert": Style(**{key: tuned(rows) for key, rows in json.loads(TUNED.read_bytes()).items()}),
}
