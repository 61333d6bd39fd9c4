"""The weights of the thinking bots. `benchmarks/tune.py` writes those of `expert`."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from unodsl.bots.features import Features
from unodsl.bots.network import FEATURES, UNITS, Weights

TUNED = Path(__file__).with_name("expert.json")
# The data of the bots whose weights were learnt, and may be learnt again. Saved games carry it.
TRAINED = {"expert": "".join(TUNED.read_text(encoding="utf-8").split())}
# Any heavier, and a sum could spill out of its lane in `network.score`.
_HEAVIEST = 30_000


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


@lru_cache(maxsize=8)
def trained_style(data: str) -> Style:
    """From text like `expert.json`. A feature newer than the text weighs nothing, so a saved bot
    plays as it did. Raises `ValueError`."""
    try:
        halves = [json.loads(data)[half] for half in Style._fields]
        rows = [dict.fromkeys(FEATURES, [0] * (1 + UNITS)) | half for half in halves]
        shapes = [{name: len(row) for name, row in half.items()} for half in rows]
        weights = [weight for half in rows for row in half.values() for weight in row]
    except (LookupError, TypeError, RecursionError):
        raise ValueError("it is not a table of weights") from None
    if shapes != [dict.fromkeys(FEATURES, 1 + UNITS) | {"out": UNITS}] * len(halves):
        raise ValueError("its weights are not those of this version's bots")
    if not all(type(weight) is int and abs(weight) <= _HEAVIEST for weight in weights):
        raise ValueError(f"a weight is a whole number of at most {_HEAVIEST}")
    return Style(*map(tuned, rows))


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
    "expert": trained_style(TRAINED["expert"]),
}
