"""The weights of the thinking bots. `benchmarks/tune.py` writes those of `expert`."""

import json
from pathlib import Path
from typing import NamedTuple

from unodsl.bots.policy import Weights

TUNED = Path(__file__).with_name("expert.json")


class Style(NamedTuple):
    """The weights against one opponent, and against more."""

    duel: Weights
    crowd: Weights


# Save the action cards, the wilds above all, and keep two cards of one colour.
_TRADITIONAL = Weights(wild=-30, harm=-10, skip=-10, reverse=-10, keeps_pair=5, name_count=1)
_CASUAL = Weights(
    lapses=25,
    wild=-300,
    harm=-10,
    skip=-10,
    points=1,
    sheds=20,
    swaps=20,
    harm_threat=60,
    skip_threat=60,
    wild_harm_threat=200,
    same_color=10,
    name_count=1,
)

STYLES = {
    "casual": Style(_CASUAL, _CASUAL),
    "traditional": Style(_TRADITIONAL, _TRADITIONAL),
    "expert": Style(
        **{key: Weights(**values) for key, values in json.loads(TUNED.read_bytes()).items()}
    ),
}
