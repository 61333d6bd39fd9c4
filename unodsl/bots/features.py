"""An option, described by the hand and the table that it leaves. This is turned into C."""

from dataclasses import dataclass

from unodsl.bots.observation import AFTER_DRAW, Observation, Traits, chance_of_none, share, threat

NO_CARD = -1
# Runs are searched for only in hands this small, as the search grows steeply with the hand.
SMALL_HAND = 6


@dataclass
class Features:
    """Each is about 0 to 100. Counts are capped, so that strange rules give no strange ratings.

    A stopper is a card that costs the next player their turn, by a skip or by harm.
    """

    # The position, which is the same for every option.
    always: int = 0
    own_threat: int = 0
    own_size: int = 0
    next_threat: int = 0
    next_size: int = 0
    second_threat: int = 0
    last_threat: int = 0
    worst_threat: int = 0
    rivals: int = 0
    recent_harm: int = 0
    has_drawn: int = 0
    costly_draws: int = 0
    # What is done.
    holds_back: int = 0
    names: int = 0
    names_own: int = 0
    wild: int = 0
    wild_harm: int = 0
    harm: int = 0
    skip: int = 0
    reverse: int = 0
    points: int = 0
    sheds: int = 0
    swaps: int = 0
    stops_threat: int = 0
    # The hand that is left.
    wilds_left: int = 0
    harm_left: int = 0
    skips_left: int = 0
    plain_threat: int = 0
    keeps_pair: int = 0
    longest_color: int = 0
    colors_covered: int = 0
    kinds_covered: int = 0
    loners: int = 0
    lone_stoppers: int = 0
    # How that hand fits the colour and the card that are left on the table.
    keeps_color: int = 0
    same_color: int = 0
    same_kind: int = 0
    twins: int = 0
    color_harm: int = 0
    color_skips: int = 0
    bridges: int = 0
    plays_again: int = 0
    run: int = 0
    runs_out: int = 0
    # What the others can do with them. The follower is the opponent who gets to play next.
    changes_color: int = 0
    unseen_color: int = 0
    unseen_kind: int = 0
    unseen_harm: int = 0
    recent_color: int = 0
    harm_returns: int = 0
    follower_threat: int = 0
    follower_stuck: int = 0
    follower_lacks: int = 0
    follower_lacks_other: int = 0
    others_lack: int = 0
    last_lacks: int = 0
    # The same by memory and by the cards that are shown. A hand is tame if it has no wild.
    follower_void: int = 0
    follower_tame: int = 0
    follower_possible: int = 0
    follower_blocked: int = 0
    follower_danger: int = 0
    follower_named: int = 0
    follower_colors: int = 0
    follower_shown: int = 0
    shown_fits: int = 0
    shown_stopper: int = 0
    voids_held: int = 0
    others_danger: int = 0
    last_blocked: int = 0
    # What is in store. To spurn is to hold back a card of the colour in force.
    spurns: int = 0
    bluffs: int = 0
    wild_harm_left: int = 0
    only_wilds: int = 0
    tame_threat: int = 0
    colors_left: int = 0
    unseen_wilds: int = 0
    unseen_cards: int = 0
    finish_threat: int = 0
    finish_ready: int = 0
    best_run: int = 0
    # Partners.
    partner_threat: int = 0
    partner_ahead: int = 0
    partner_blocked: int = 0
    partner_danger: int = 0
    opponent_threat: int = 0
    feeds_partner: int = 0
    feeds_finisher: int = 0
    hits_partner: int = 0
    # The match, from its second round on.
    for_points: int = 0
    lead: int = 0
    match_gone: int = 0
    points_left: int = 0
    points_at_risk: int = 0
    points_decide: int = 0
    points_shed: int = 0
    risk_shed: int = 0
    # Only for a trained bot: a move that the others would not weigh, and their rule of thumb.
    unusual: int = 0
    thumb: int = 0


def describe_position(f: Features, s: Observation, t: Traits) -> int:
    f.always = 100
    f.own_threat = threat(s.held - 1)
    f.own_size = min(s.held, 14) * 10
    f.next_threat = threat(s.sizes[0])
    f.next_size = min(s.sizes[0], 14) * 10
    if s.rivals > 1:
        f.second_threat = threat(s.sizes[1])
        f.last_threat = threat(s.sizes[s.rivals - 1])
        f.worst_threat = threat(s.smallest)
        f.rivals = min(s.rivals, 5) * 20
    f.recent_harm = min(s.recent_harm, 3) * 33
    f.has_drawn = 100 if s.phase == AFTER_DRAW else 0
    f.costly_draws = 0 if t.draws_one else 100
    return 0


def describe_card(f: Features, s: Observation, t: Traits, face: int) -> int:
    if t.wild[face]:
        f.wild = 100
        f.wild_harm = t.harm[face] * 100
    elif t.harm[face]:
        f.harm = 100
        f.harm_returns = 100 - chance_of_none(s, s.unseen_kind[t.kind[face]], s.sizes[0])
    elif t.skips[face]:
        f.skip = 100
    elif t.reverses[face]:
        f.reverse = 100
    f.points = t.points[face] * 2
    f.bluffs = 100 if t.doubted[face] and s.color >= 0 and s.own_color[s.color] else 0
    f.stops_threat = t.stops[face] * threat(s.sizes[0])
    if t.sheds[face]:
        f.sheds = min(s.own_color[t.color[face]] - 1, 10) * 20
    if t.swaps[face]:
        f.swaps = max(min(s.held - 1 - s.smallest, 10), -10) * 20
    return 0


def describe_hand(f: Features, s: Observation, t: Traits, face: int, color: int) -> int:
    """The hand without `face`, when `color` is in force."""
    gone_color = t.color[face] if face != NO_CARD else NO_CARD
    gone_kind = t.kind[face] if face != NO_CARD else NO_CARD
    to_go = face
    plain = 0
    kinds = 0
    for i in range(s.held):
        card = s.hand[i]
        hue = t.color[card]
        if card == to_go:
            to_go = NO_CARD
        elif hue == t.colors:
            f.wilds_left += 40
        else:
            kind = t.kind[card]
            friends = s.own_color[hue] - (1 if hue == gone_color else 0)
            namesakes = s.own_kind[kind] - (1 if kind == gone_kind else 0)
            kinds += max(s.unseen_kind[kind], 0) * 6 // namesakes
            if friends == 1 and namesakes == 1:
                f.loners += 30
                f.lone_stoppers += t.stops[card] * 50
            if t.harm[card]:
                f.harm_left += 40
                f.color_harm += 50 if hue == color else 0
            elif t.skips[card]:
                f.skips_left += 30
                f.color_skips += 50 if hue == color else 0
            else:
                plain += 1
            if card == face:
                f.twins = 100
            elif kind == gone_kind:
                f.same_kind += 50
            elif hue == color and namesakes > 1:
                f.bridges += 40
    f.plain_threat = threat(plain + 1)
    f.kinds_covered = share(s, kinds // 6)
    longest = 0
    covered = 0
    for hue in range(t.colors):
        left = s.own_color[hue] - (1 if hue == gone_color else 0)
        if left > 0:
            longest = max(longest, left)
            covered += s.unseen_color[hue]
            if hue == color:
                f.keeps_color = 100
                f.same_color = min(left, 6) * 25
    f.keeps_pair = 100 if longest > 1 else 0
    f.longest_color = min(longest, 6) * 25
    f.colors_covered = share(s, covered)
    return cap_counts(f) if s.held > 4 else 0


def cap_counts(f: Features) -> int:
    f.wilds_left = min(f.wilds_left, 160)
    f.harm_left = min(f.harm_left, 160)
    f.skips_left = min(f.skips_left, 150)
    f.color_harm = min(f.color_harm, 100)
    f.color_skips = min(f.color_skips, 150)
    f.same_kind = min(f.same_kind, 150)
    f.bridges = min(f.bridges, 160)
    return 0


def longest_run(s: Observation, t: Traits, color: int, kind: int, left: int) -> int:
    """How many of the first `left` cards of the hand can go in a row, each but the last a stopper.

    After a wild the colour is `t.colors`, which anything fits. The hand is left as it was.
    """
    longest = 0
    for i in range(left):
        card = s.hand[i]
        if color == t.colors or t.wild[card] or t.color[card] == color or t.kind[card] == kind:
            longest = max(longest, 1 + run_after(s, t, i, left) if t.stops[card] else 1)
    return longest


def run_after(s: Observation, t: Traits, place: int, left: int) -> int:
    card = s.hand[place]
    s.hand[place] = s.hand[left - 1]
    run = longest_run(s, t, t.color[card], t.kind[card], left - 1)
    s.hand[place] = card
    return run


def describe_run(f: Features, s: Observation, t: Traits, face: int, color: int) -> int:
    """Against one opponent, a stopper gives its player another turn."""
    run = 1 if f.keeps_color or f.same_kind or f.wilds_left else 0
    if s.held <= SMALL_HAND and face == NO_CARD:
        run = longest_run(s, t, color, NO_CARD, s.held)
        f.runs_out = 100 if run == s.held else 0
    elif s.held <= SMALL_HAND:
        place = 0
        for i in range(s.held):
            place = i if s.hand[i] == face else place
        run = run_after(s, t, place, s.held)
        f.runs_out = 100 if run == s.held - 1 else 0
    f.plays_again = 100 if f.keeps_color or f.same_kind else 0
    f.run = run * 30
    return 0


def describe_table(
    f: Features, s: Observation, t: Traits, top: int, color: int, follower: int
) -> int:
    """`top` is the card that the follower must match, or `NO_CARD` if only the colour counts."""
    namesakes = 0
    if top != NO_CARD and not t.wild[top]:
        # Those of its own colour are among the unseen of that colour, and must not count twice.
        twins = t.copies[top] - 1 - (1 if f.twins else 0)
        for i in range(s.piled - (1 if f.holds_back else 0)):
            twins -= 1 if s.pile[i] == top else 0
        namesakes = s.unseen_kind[t.kind[top]] - max(twins, 0)
    f.changes_color = 100 if color != s.color else 0
    f.unseen_color = share(s, s.unseen_color[color] * 3)
    f.unseen_kind = share(s, namesakes * 10)
    f.unseen_harm = share(s, s.unseen_harm[color] * 20)
    f.recent_color = s.recent_color[color] * 20
    fits = namesakes
    if s.lacks[follower] == color:
        f.follower_lacks = 100
    else:
        f.follower_lacks_other = 100 if s.lacks[follower] >= 0 else 0
        fits += s.unseen_color[color]
    fits += s.unseen_color[t.colors] if s.lacks[follower] < 0 else 0
    f.follower_stuck = chance_of_none(s, fits, s.sizes[follower])
    f.follower_threat = threat(s.sizes[follower])
    last = 0 if f.reverse else s.rivals - 1
    for i in range(s.rivals):
        if i != follower and s.lacks[i] == color:
            f.others_lack = min(f.others_lack + threat(s.sizes[i]), 150)
            f.last_lacks += 100 if i == last else 0
    return 0
