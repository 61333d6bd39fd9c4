"""How strong each card is, and which stand out."""

import math
from statistics import median
from typing import NamedTuple

from unodsl.simulation.estimates import Share, critical_value
from unodsl.simulation.figures import Figures

# A card stands out if it multiplies the odds of winning by this against the middle card, and is
# sure to multiply them by the square root of it. At four players, that turns 25% into 33%.
FAR = 1.5


class Strength(NamedTuple):
    """`standing` is 1 for a card that is far stronger than the rest, and -1 for far weaker."""

    kind: str
    dealt: Share
    played: Share
    standing: int


def strengths(figures: Figures) -> list[Strength]:
    """The strongest first, and last those that were never dealt.

    A card is judged by being dealt, which is pure chance. Having played one also tells of how the
    round went, since a winner plays more cards.
    """
    found = []
    for kind, dealt in figures.cards("dealt").items():
        usual, standing = usual_share(figures, kind), 0
        if dealt.trials and usual is not None:
            low, high = dealt.interval(critical_value(len(figures.kinds)))
            if dealt.value > _times(usual, FAR) and low > _times(usual, math.sqrt(FAR)):
                standing = 1
            elif dealt.value < _times(usual, 1 / FAR) and high < _times(usual, 1 / math.sqrt(FAR)):
                standing = -1
        found.append(Strength(kind, dealt, figures.cards("played")[kind], standing))
    return sorted(found, key=lambda card: (not card.dealt.trials, -card.dealt.value))


def usual_share(figures: Figures, besides: str | None = None) -> float | None:
    """That of the middle card."""
    dealt = figures.cards("dealt")
    shares = [share.value for kind, share in dealt.items() if share.trials and kind != besides]
    return median(shares) if shares else None


def _times(share: float, odds: float) -> float:
    return share * odds / (share * odds + 1 - share)
