"""How the thinking bots rate an option: a weighted sum of what can be seen at the table.

This file is the only copy of that logic. `native.translate` turns it into C, so it keeps to whole
numbers, `if`, `for … in range`, and the fields of the three classes. It never divides a negative
number. Shares and chances are in hundredths.
"""

from dataclasses import dataclass

# The sorts of option.
PLAY = 0
MOVE = 1
COLOR = 2
SEAT = 3
CARD = 4
OTHER = 5

NEVER = -1_000_000_000


@dataclass
class Traits:
    """What each face does, as found by trying it. A card with no colour has the colour `colors`."""

    colors: int
    kinds: int
    cards: int
    color: list[int]
    kind: list[int]
    wild: list[int]
    points: list[int]
    harm: list[int]
    skips: list[int]
    reverses: list[int]
    sheds: list[int]
    swaps: list[int]
    color_copies: list[int]
    kind_copies: list[int]


@dataclass
class Sight:
    """One seat's view, in numbers. `sizes` and `lacks` cover the opponents in order of play, and
    `pile` the discards in sight. `plain_plays` counts the playable cards that are not wild.
    The fields from `unseen` on are for `count_cards` to fill."""

    color: int
    owed: int
    drew: int
    plain_plays: int
    held: int
    hand: list[int]
    piled: int
    pile: list[int]
    rivals: int
    sizes: list[int]
    lacks: list[int]
    unseen: int
    smallest: int
    own_color: list[int]
    own_stoppers: list[int]
    own_kind: list[int]
    unseen_color: list[int]
    unseen_kind: list[int]


@dataclass
class Weights:
    """`lapses` is how many calls and reactions in a hundred the bot lets go by."""

    lapses: int = 0
    # What the card is, and when it is played.
    wild: int = 0
    wild_harm: int = 0
    harm: int = 0
    skip: int = 0
    reverse: int = 0
    points: int = 0
    sheds: int = 0
    swaps: int = 0
    wild_threat: int = 0
    wild_harm_threat: int = 0
    wild_late: int = 0
    wild_spare: int = 0
    harm_threat: int = 0
    harm_late: int = 0
    harm_backed: int = 0
    harm_answerable: int = 0
    skip_threat: int = 0
    skip_late: int = 0
    skip_lands_on_threat: int = 0
    reverse_threat: int = 0
    reverse_late: int = 0
    stopper_followed: int = 0
    stopper_chained: int = 0
    # The hand that it leaves.
    same_color: int = 0
    same_color_share: int = 0
    keeps_color: int = 0
    keeps_color_late: int = 0
    same_kind: int = 0
    twin: int = 0
    color_stoppers: int = 0
    stoppers_enabled: int = 0
    keeps_pair: int = 0
    loners: int = 0
    coverage: int = 0
    coverage_late: int = 0
    # The table that it leaves.
    changes_color: int = 0
    unseen_color: int = 0
    unseen_kind: int = 0
    next_lacks: int = 0
    next_lacks_threat: int = 0
    others_lack: int = 0
    last_lacks: int = 0
    next_stuck: int = 0
    next_stuck_threat: int = 0
    # Drawing or passing in place of a wild. These count only if `hoards` is not 0.
    hoards: int = 0
    hold_back: int = 0
    hold_back_drawn: int = 0
    hold_back_lacked: int = 0
    hold_back_debt: int = 0
    # Naming a colour.
    name_count: int = 0
    name_any: int = 0
    name_any_late: int = 0
    name_stoppers: int = 0
    name_unseen: int = 0
    name_next_lacks: int = 0
    name_next_lacks_threat: int = 0
    name_others_lack: int = 0
    name_same: int = 0


def stops(t: Traits, face: int) -> int:
    return 1 if t.harm[face] > 0 or t.skips[face] > 0 else 0


def count_cards(s: Sight, t: Traits) -> int:
    for color in range(t.colors + 1):
        s.own_color[color] = 0
        s.own_stoppers[color] = 0
        s.unseen_color[color] = t.color_copies[color]
    for kind in range(t.kinds):
        s.own_kind[kind] = 0
        s.unseen_kind[kind] = t.kind_copies[kind]
    for i in range(s.held):
        face = s.hand[i]
        s.own_color[t.color[face]] += 1
        s.own_stoppers[t.color[face]] += stops(t, face)
        s.own_kind[t.kind[face]] += 1
        s.unseen_color[t.color[face]] -= 1
        s.unseen_kind[t.kind[face]] -= 1
    for i in range(s.piled):
        s.unseen_color[t.color[s.pile[i]]] -= 1
        s.unseen_kind[t.kind[s.pile[i]]] -= 1
    s.unseen = max(t.cards - s.held - s.piled, 1)
    s.smallest = s.sizes[0]
    for i in range(s.rivals):
        s.smallest = min(s.smallest, s.sizes[i])
    return 0


def share(s: Sight, cards: int) -> int:
    return min(max(cards, 0) * 100 // s.unseen, 100)


def threat(cards: int) -> int:
    """How near a hand of that size is to going out."""
    return 100 // max(cards, 1)


def chance_of_none(s: Sight, cards: int, tries: int) -> int:
    chance = 100
    for _ in range(min(tries, 12)):
        chance = chance * (100 - share(s, cards)) // 100
    return chance


def rate_card(s: Sight, t: Traits, w: Weights, face: int) -> int:
    late = threat(s.held - 1)
    danger = threat(s.sizes[0])
    rating = w.points * t.points[face]
    rating += w.sheds * t.sheds[face] * (s.own_color[t.color[face]] - 1) * 100
    rating += w.swaps * t.swaps[face] * (s.held - 1 - s.smallest) * 100
    if t.wild[face]:
        rating += w.wild * 100 + w.wild_threat * threat(s.smallest) + w.wild_late * late
        rating += w.wild_spare * (s.own_color[t.colors] - 1) * late
        if t.harm[face]:
            rating += w.wild_harm * 100 + w.wild_harm_threat * danger
    elif t.harm[face]:
        rating += w.harm * 100 + w.harm_threat * danger + w.harm_late * late
        rating += w.harm_backed * (100 if s.own_kind[t.kind[face]] > 1 else 0)
        rating += w.harm_answerable * (
            100 - chance_of_none(s, s.unseen_kind[t.kind[face]], s.sizes[0])
        )
    elif t.reverses[face]:
        rating += w.reverse * 100 + w.reverse_late * late
        rating += w.reverse_threat * (danger - threat(s.sizes[s.rivals - 1]) * min(s.rivals - 1, 1))
    elif t.skips[face]:
        rating += w.skip * 100 + w.skip_threat * danger + w.skip_late * late
        rating += w.skip_lands_on_threat * threat(s.sizes[1] if s.rivals > 1 else 100)
    return rating


def rate_hand_left(s: Sight, t: Traits, w: Weights, face: int) -> int:
    color = t.color[face]
    late = threat(s.held - 1)
    twins = -1
    loners = 0
    enabled = 0
    for i in range(s.held):
        other = s.hand[i]
        if other == face:
            twins += 1
        elif t.color[other] < t.colors:
            friends = s.own_color[t.color[other]] - (1 if t.color[other] == color else 0)
            namesakes = s.own_kind[t.kind[other]] - (1 if t.kind[other] == t.kind[face] else 0)
            loners += 1 if friends == 1 and namesakes == 1 else 0
            enabled += stops(t, other) if friends > 1 or namesakes > 1 else 0
    pair = 0
    covered = 0
    for hue in range(t.colors):
        left = s.own_color[hue] - (1 if hue == color else 0)
        pair = 100 if left > 1 else pair
        covered += s.unseen_color[hue] if left > 0 else 0
    rating = w.keeps_pair * pair + w.loners * loners * 100 + w.stoppers_enabled * enabled * 100
    rating += w.coverage * share(s, covered) + w.coverage_late * (share(s, covered) * late // 100)
    if color == t.colors:
        return rating
    same = s.own_color[color] - 1
    same_kind = s.own_kind[t.kind[face]] - 1 - twins
    stoppers = s.own_stoppers[color] - stops(t, face)
    rating += w.same_color * same * 100 + w.same_color_share * same * late
    rating += w.same_kind * min(same_kind, 2) * 100 + w.twin * twins * 100
    rating += w.color_stoppers * stoppers * 100
    if same > 0:
        rating += w.keeps_color * 100 + w.keeps_color_late * late
    if stops(t, face) and same + same_kind > 0:
        rating += w.stopper_followed * 100
        rating += w.stopper_chained * (100 if stoppers + same_kind > 0 else 0)
    return rating


def rate_table_left(s: Sight, t: Traits, w: Weights, face: int) -> int:
    color = t.color[face]
    if color == t.colors:
        return 0
    rating = w.unseen_color * share(s, s.unseen_color[color])
    rating += w.unseen_kind * share(s, s.unseen_kind[t.kind[face]]) * 4
    rating += w.changes_color * (100 if color != s.color else 0)
    follower = s.rivals - 1 if t.reverses[face] else min(stops(t, face), s.rivals - 1)
    for i in range(s.rivals):
        if s.lacks[i] == color and i == follower:
            rating += w.next_lacks * 100 + w.next_lacks_threat * threat(s.sizes[i])
        elif s.lacks[i] == color:
            rating += w.others_lack * threat(s.sizes[i]) + (
                w.last_lacks * 100 if i == s.rivals - 1 else 0
            )
    fits = s.unseen_kind[t.kind[face]] * 3 // 4 if s.unseen_kind[t.kind[face]] > 0 else 0
    fits += s.unseen_color[t.colors] + (0 if s.lacks[follower] == color else s.unseen_color[color])
    stuck = chance_of_none(s, fits, s.sizes[follower])
    return (
        rating
        + w.next_stuck * stuck
        + w.next_stuck_threat * (stuck * threat(s.sizes[follower]) // 100)
    )


def rate_color(s: Sight, w: Weights, color: int) -> int:
    rating = w.name_count * s.own_color[color] * 100 + w.name_stoppers * s.own_stoppers[color] * 100
    rating += w.name_unseen * share(s, s.unseen_color[color])
    rating += w.name_same * (100 if color == s.color else 0)
    if s.own_color[color] > 0:
        rating += w.name_any * 100 + w.name_any_late * threat(s.held)
    for i in range(s.rivals):
        if s.lacks[i] == color and i == 0:
            rating += w.name_next_lacks * 100 + w.name_next_lacks_threat * threat(s.sizes[0])
        elif s.lacks[i] == color:
            rating += w.name_others_lack * threat(s.sizes[i])
    return rating


def rate(s: Sight, t: Traits, w: Weights, sort: int, value: int) -> int:
    """`value` is a face, a colour, or an opponent's hand size. The highest rating is taken."""
    if sort == PLAY:
        rating = rate_card(s, t, w, value) + rate_hand_left(s, t, w, value)
        rating += rate_table_left(s, t, w, value)
        return rating
    if sort == MOVE:
        # Only a few wilds are ever kept back, so that a game among these bots still ends.
        wilds = s.own_color[t.colors]
        if w.hoards == 0 or s.plain_plays > 0 or wilds > 2 or wilds == s.held:
            return NEVER
        rating = w.hold_back * 100 + w.hold_back_drawn * s.drew * 100
        rating += w.hold_back_lacked * (100 if s.lacks[0] == s.color else 0)
        return rating + w.hold_back_debt * min(s.owed, 10) * 100
    if sort == COLOR:
        return rate_color(s, w, value)
    if sort == SEAT:
        return -value
    if sort == CARD:
        return NEVER + 1 if t.wild[value] else t.points[value] - s.own_color[t.color[value]] * 10
    return NEVER
