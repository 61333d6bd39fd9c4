"""The weights of the bundled thinking bots. `benchmarks/expert.py` writes those of `expert`."""

from pathlib import Path

from unodsl.bots.features import Features
from unodsl.bots.learnt import Learnt
from unodsl.bots.network import Style, weighted_sum

EXPERT_FILE = Path(__file__).with_name("expert.json")
# The data of the bots whose weights were learnt, and may be learnt again. Saved games carry it.
TRAINED = {"expert": "".join(EXPERT_FILE.read_text(encoding="utf-8").split())}

# Save the action cards, the wilds above all, and keep two cards of one colour.
_TRADITIONAL = weighted_sum(
    Features(wild=-30, harm=-10, skip=-10, reverse=-10, keeps_pair=5, names_own=1)
)
# Stay in a long colour, shed points, keep the wilds, and hit a player who is nearly out, but not
# a partner. Leave the next player a card that does not fit those that they have shown.
_CASUAL = weighted_sum(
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
        shown_fits=-40,
        hits_partner=-200,
        feeds_finisher=50,
    ),
    lapses=10,
)

STYLES = {
    "casual": Style(_CASUAL, _CASUAL, _CASUAL),
    "traditional": Style(_TRADITIONAL, _TRADITIONAL, _TRADITIONAL),
    "expert": Learnt.parse(TRAINED["expert"]).style(),
}
