"""The features that rest on memory, shown cards, partners and scores. This is turned into C."""

from unodsl.bots.features import NO_CARD, SMALL_HAND, Features, longest_run
from unodsl.bots.observation import Observation, Traits, chance_of_none, percent, share, threat


def chance_of_lacking(s: Observation, t: Traits, rival: int, color: int) -> int:
    """The chance that the rival holds no card of the colour."""
    for i in range(s.shown[rival]):
        if t.color[s.open_cards[s.first_shown[rival] + i]] == color:
            return 0
    possible = s.possible[s.seats[rival] * (t.colors + 1) + color]
    return chance_of_none(s, s.unseen_color[color], min(possible, s.sizes[rival] - s.shown[rival]))


def chance_of_no_fit(s: Observation, t: Traits, rival: int, top: int, color: int) -> int:
    """The chance that the rival cannot play on that card in that colour."""
    chance = chance_of_lacking(s, t, rival, color) * chance_of_lacking(s, t, rival, t.colors) // 100
    if not chance or top == NO_CARD or t.wild[top]:
        return chance
    for i in range(s.shown[rival]):
        if t.kind[s.open_cards[s.first_shown[rival] + i]] == t.kind[top]:
            return 0
    namesakes = max(s.unseen_kind[t.kind[top]], 0) * 3 // 4
    return chance * chance_of_none(s, namesakes, s.sizes[rival] - s.shown[rival]) // 100


def chance_of_bluff(s: Observation, t: Traits) -> int:
    """The chance that the last player held the colour on which they played the top card."""
    color = t.leaves[s.pile[s.piled - 2]] if s.piled > 1 else t.colors
    if color < t.colors:
        return 100 - chance_of_lacking(s, t, s.rivals - 1, color)
    total = 0
    for hue in range(t.colors):
        total += 100 - chance_of_lacking(s, t, s.rivals - 1, hue)
    return total // max(t.colors, 1)


def describe_rivals(
    f: Features, s: Observation, t: Traits, top: int, color: int, follower: int
) -> int:
    row = s.seats[follower] * (t.colors + 1)
    f.follower_void = chance_of_lacking(s, t, follower, color)
    f.follower_tame = chance_of_lacking(s, t, follower, t.colors)
    f.follower_possible = min(s.possible[row + color], 8) * 15
    f.follower_blocked = chance_of_no_fit(s, t, follower, top, color)
    f.follower_danger = (100 - f.follower_blocked) * threat(s.sizes[follower]) // 100
    f.follower_named = 100 if s.named[s.seats[follower]] == color else 0
    f.follower_shown = percent(s.shown[follower], s.sizes[follower])
    for i in range(s.shown[follower]):
        card = s.open_cards[s.first_shown[follower] + i]
        if t.color[card] == color or (top != NO_CARD and t.kind[card] == t.kind[top]):
            f.shown_fits = min(f.shown_fits + 30, 120)
            f.shown_stopper = max(f.shown_stopper, t.stops[card] * 100)
    for hue in range(t.colors):
        f.follower_colors += 25 if s.possible[row + hue] > 1 and hue < 6 else 0
        # The colours that the hand could later turn to, and in which the follower is short.
        if hue != color and s.own_color[hue] and s.possible[row + hue] < 2:
            f.voids_held = min(f.voids_held + 50, 150)
    last = 0 if f.reverse else s.rivals - 1
    for i in range(s.rivals):
        blocked = f.follower_blocked
        if i != follower:
            blocked = chance_of_no_fit(s, t, i, NO_CARD, color)
        if s.partners[i]:
            f.partner_blocked = blocked
            f.partner_danger = max(f.partner_danger, (100 - blocked) * threat(s.sizes[i]) // 100)
        elif i != follower:
            f.others_danger = max(f.others_danger, (100 - blocked) * threat(s.sizes[i]) // 100)
            f.last_blocked += blocked if i == last else 0
    return 0


def describe_partners(f: Features, s: Observation, follower: int) -> int:
    for i in range(s.rivals):
        if s.partners[i]:
            f.partner_threat = max(f.partner_threat, threat(s.sizes[i]))
            f.partner_ahead = percent(s.held - s.sizes[i], 5)
        else:
            f.opponent_threat = max(f.opponent_threat, threat(s.sizes[i]))
    if s.partners[follower]:
        f.feeds_partner = 100
        f.feeds_finisher = threat(s.sizes[follower])
    f.hits_partner = 100 if s.partners[0] and (f.harm or f.wild_harm or f.skip) else 0
    return 0


def describe_reserve(f: Features, s: Observation, t: Traits, face: int, color: int) -> int:
    """What the hand without `face` has in store, and what the draw pile may add."""
    left = s.held
    place = 0
    stoppers = 0
    wilds = 0
    points = 0
    for i in range(s.held):
        card = s.hand[i]
        if card == face and left == s.held:
            left -= 1
            place = i
        else:
            stoppers += t.stops[card]
            wilds += t.wild[card]
            points += t.points[card]
            f.wild_harm_left += 50 if t.wild[card] and t.harm[card] else 0
    f.wild_harm_left = min(f.wild_harm_left, 150)
    f.only_wilds = 100 if wilds == left else 0
    f.tame_threat = threat(left - wilds + 1)
    for hue in range(t.colors):
        if s.own_color[hue] > (1 if face != NO_CARD and t.color[face] == hue else 0):
            f.colors_left = min(f.colors_left + 25, 150)
    f.unseen_wilds = share(s, s.unseen_color[t.colors] * 8)
    f.unseen_cards = percent(s.unseen, t.cards)
    if s.rivals == 1 and left <= SMALL_HAND:
        card = s.hand[place]
        s.hand[place] = s.hand[s.held - 1] if left < s.held else card
        run = longest_run(s, t, t.colors, NO_CARD, left) if stoppers else min(left, 1)
        f.finish_threat = threat(left - run + 1)
        f.best_run = run * 25
        if run == left and longest_run(s, t, color, NO_CARD, left) == left:
            f.finish_ready = 100
        s.hand[place] = card
    if s.round > 1 and t.scoring:
        f.for_points = 100
        f.lead = percent(s.lead, t.goal)
        f.match_gone = percent(s.top_score, t.goal)
        f.points_left = min(points, 200)
        f.points_at_risk = f.points_left * threat(s.smallest) // 100
        f.points_decide = percent(points, t.goal - s.top_score)
        f.points_shed = f.points
        f.risk_shed = f.points * threat(s.smallest) // 100
    return 0
