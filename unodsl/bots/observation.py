"""What a thinking bot knows, in numbers. This is turned into C: see `policy`."""

from dataclasses import dataclass

RECENT = 6
# The first of the base's phases of a turn.
FRESH = 0
AFTER_DRAW = 1


@dataclass
class Traits:
    """What each face does, as found by trying it. A card with no colour has the colour `colors`.

    `draws_one` says that drawing for a turn costs just one card.
    """

    colors: int
    kinds: int
    cards: int
    draws_one: int
    color: list[int]
    kind: list[int]
    wild: list[int]
    points: list[int]
    harm: list[int]
    skips: list[int]
    stops: list[int]
    reverses: list[int]
    sheds: list[int]
    swaps: list[int]
    copies: list[int]
    color_copies: list[int]
    kind_copies: list[int]
    harm_copies: list[int]


@dataclass
class Observation:
    """One seat's view. `sizes` and `lacks` cover the opponents in order of play, and `pile` the
    discards in sight. `steady_plays` counts the playable cards of the colour in force.
    The fields from `unseen` on are for `count_cards` to fill."""

    color: int
    owed: int
    phase: int
    steady_plays: int
    held: int
    hand: list[int]
    piled: int
    pile: list[int]
    rivals: int
    sizes: list[int]
    lacks: list[int]
    unseen: int
    smallest: int
    recent_harm: int
    own_color: list[int]
    own_kind: list[int]
    unseen_color: list[int]
    unseen_kind: list[int]
    unseen_harm: list[int]
    recent_color: list[int]


def count_cards(s: Observation, t: Traits) -> int:
    for color in range(t.colors + 1):
        s.own_color[color] = 0
        s.recent_color[color] = 0
        s.unseen_color[color] = t.color_copies[color]
        s.unseen_harm[color] = t.harm_copies[color]
    for kind in range(t.kinds):
        s.own_kind[kind] = 0
        s.unseen_kind[kind] = t.kind_copies[kind]
    for i in range(s.held):
        s.own_color[t.color[s.hand[i]]] += 1
        s.own_kind[t.kind[s.hand[i]]] += 1
    for i in range(s.held + s.piled):
        face = s.hand[i] if i < s.held else s.pile[i - s.held]
        s.unseen_color[t.color[face]] -= 1
        s.unseen_kind[t.kind[face]] -= 1
        if t.harm[face]:
            s.unseen_harm[t.color[face]] -= 1
    s.recent_harm = 0
    for i in range(min(s.piled, RECENT)):
        face = s.pile[s.piled - 1 - i]
        s.recent_color[t.color[face]] += 1
        s.recent_harm += t.harm[face]
    s.unseen = max(t.cards - s.held - s.piled, 1)
    s.smallest = s.sizes[0]
    for i in range(s.rivals):
        s.smallest = min(s.smallest, s.sizes[i])
    return 0


def share(s: Observation, cards: int) -> int:
    """What part of the unseen cards that many are."""
    return 0 if cards <= 0 else 100 if cards >= s.unseen else cards * 100 // s.unseen


def chance_of_none(s: Observation, cards: int, size: int) -> int:
    """The chance that a hand of that size, dealt from the unseen cards, has none of that many."""
    others = s.unseen - max(cards, 0)
    if others < size:
        return 0
    chance = 10_000
    for i in range(min(size, 12)):
        chance = chance * (others - i) // (s.unseen - i)
    return chance // 100


def threat(cards: int) -> int:
    """How near a hand of that size is to going out."""
    return 100 // cards if cards > 1 else 100
