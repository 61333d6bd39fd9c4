"""How the thinking bots rate an option.

This file, `features` and `observation` are the only copy of that logic. `native.translate` turns
them into C, so they keep to whole numbers, `if`, `for … in range`, and the fields of their classes.
They never divide a negative number. Shares and chances are in hundredths.
"""

from unodsl.bots.features import Features, describe_holding_back, describe_naming, describe_play
from unodsl.bots.network import Weights, score
from unodsl.bots.observation import AFTER_DRAW, FRESH, Observation, Traits

# The sorts of option.
PLAY = 0
MOVE = 1
COLOR = 2
SEAT = 3
CARD = 4
OTHER = 5

NEVER = -2_000_000_000
LARGEST_HOARD = 7
JAMMED_SHARE = 85


def may_hold_back(s: Observation, t: Traits, w: Weights) -> int:
    """Only a small hand with few wilds does, so that a game among these bots still ends."""
    if not w.hoards or s.steady_plays or s.owed or s.color < 0:
        return 0
    if not (s.phase == AFTER_DRAW or (s.phase == FRESH and t.draws_one)):
        return 0
    wilds = s.own_color[t.colors]
    return 1 if s.held <= LARGEST_HOARD and wilds <= 2 and wilds < s.held else 0


def is_jammed(s: Observation, t: Traits) -> int:
    """Whether the hands hold nearly the whole deck.

    Bots that hoard would then pass the same few harmful cards round for ever, so they play any
    card instead.
    """
    in_hands = s.held
    for i in range(s.rivals):
        in_hands += s.sizes[i]
    return 1 if in_hands * 100 > t.cards * JAMMED_SHARE else 0


def rate(s: Observation, t: Traits, w: Weights, sort: int, value: int) -> int:
    """`value` is a face, a colour, or an opponent's hand size. The highest rating is taken."""
    if sort == SEAT:
        return -value
    if sort == CARD:
        return NEVER + 1 if t.wild[value] else t.points[value] - s.own_color[t.color[value]] * 10
    if sort == OTHER or (sort == MOVE and not may_hold_back(s, t, w)):
        return NEVER
    if w.hoards and sort != COLOR and is_jammed(s, t):
        return 0 if sort == PLAY else NEVER
    f = Features()
    if sort == PLAY:
        describe_play(f, s, t, value)
    elif sort == COLOR:
        describe_naming(f, s, t, value)
    else:
        describe_holding_back(f, s, t)
    return score(f, w)
