"""How the thinking bots decide.

This file and those that it imports from `unodsl.bots` are the only copy of that logic, but for
`senses` and `network`. `native.translate` turns them into C, so they keep to whole numbers, `if`,
`for … in range`, and the fields of their classes. They never divide a negative number. Shares and
chances are in hundredths.
"""

from unodsl.bots.cues import cue_option
from unodsl.bots.features import (
    NO_CARD,
    Features,
    describe_card,
    describe_hand,
    describe_position,
    describe_run,
    describe_table,
)
from unodsl.bots.insight import (
    chance_of_bluff,
    describe_partners,
    describe_reserve,
    describe_rivals,
)
from unodsl.bots.network import Weights, score
from unodsl.bots.observation import (
    AFTER_DRAW,
    CARD,
    COLOR,
    CUT_IN,
    FRESH,
    LET_GO,
    MOVE,
    OTHER,
    PLAY,
    REACT,
    SEAT,
    Observation,
    Traits,
    within,
)
from unodsl.bots.perception import perceive, remember
from unodsl.bots.senses import Senses, size_of, value_of

NEVER = -2_000_000_000
LARGEST_HOARD = 9
# After this many decisions in a round a bot plays whenever it can, so that the round ends.
PATIENCE = 150
JAMMED_SHARE = 85
# A challenge gains more than it risks, but most players who could bluff do not. Each earlier
# challenge of the same player moves the mark.
ENOUGH_EVIDENCE = 60
PER_VERDICT = 14
# Rules of thumb are from minus this to this.
THUMB = 200


def may_hold_back(s: Observation, t: Traits, w: Weights) -> int:
    """Only a small hand with few wilds does."""
    if not w.hoards or s.owed or s.color < 0:
        return 0
    if not (s.phase == AFTER_DRAW or (s.phase == FRESH and t.draws_one)):
        return 0
    wilds = s.own_color[t.colors]
    return 1 if s.held <= LARGEST_HOARD and wilds <= 3 and max(wilds, 1) < s.held else 0


def is_jammed(s: Observation, t: Traits) -> int:
    """Whether the hands hold nearly the whole deck.

    Bots that hoard would then pass the same few harmful cards round for ever, so they play any
    card instead.
    """
    in_hands = s.held
    for i in range(s.rivals):
        in_hands += s.sizes[i]
    return 1 if in_hands * 100 > t.cards * JAMMED_SHARE else 0


def rule_of_thumb(s: Observation, t: Traits, eyes: Senses, option: int) -> int:
    """How good an option is that is no play and no colour, where 0 is no opinion."""
    sort = s.sorts[option]
    value = s.values[option]
    if sort == MOVE and t.doubts[s.topics[option]]:
        needed = ENOUGH_EVIDENCE + s.honesty[s.seats[s.rivals - 1]] * PER_VERDICT
        return (chance_of_bluff(s, t) - needed) * 2 - 1
    if sort in (REACT, CUT_IN):
        at_partner = t.aims[s.topics[option]] and t.allied[s.seat * t.players + value]
        return -THUMB if at_partner else THUMB
    if sort == SEAT and value >= 0 and value != s.seat:
        # The opponent with the fewest cards, and a partner only before oneself.
        if t.allied[s.seat * t.players + value]:
            return 1
        return max(THUMB - size_of(eyes, t.hand, value) * 4, 2)
    if sort == CARD and value >= 0:
        # The card that is best gone: many points, in a short colour.
        if t.wild[value]:
            return 1
        return max(THUMB - 50 + t.points[value] - s.own_color[t.color[value]] * 10, 2)
    return 0


def describe(f: Features, s: Observation, t: Traits, w: Weights, option: int) -> int:
    """The option, by the hand and the table that it leaves."""
    sort = s.sorts[option]
    face = NO_CARD
    top = s.pile[s.piled - 1] if s.piled else NO_CARD
    color = s.color if s.color >= 0 else t.colors
    stops = 0
    describe_position(f, s, t)
    if sort in (PLAY, CUT_IN):
        face = s.values[option]
        top = face
        stops = t.stops[face]
        color = t.leaves[face]
        if color == t.colors:
            # The colour has yet to be named, and is taken to be the hand's longest.
            color = 0
            for hue in range(t.colors):
                color = hue if s.own_color[hue] > s.own_color[color] else color
        describe_card(f, s, t, face)
    elif sort == COLOR and s.values[option] >= 0:
        color = s.values[option]
        stops = t.stops[top] if s.piled else 0
        top = NO_CARD
        f.names = 100
        f.names_own = min(s.own_color[color], 12) * 25
        f.stops_threat = stops * f.next_threat
    elif sort == MOVE:
        f.holds_back = 100
        f.spurns = 100 if s.steady_plays else 0
    follower = min(stops, s.rivals - 1)
    if face != NO_CARD and t.reverses[face]:
        follower = s.rivals - 1
    describe_hand(f, s, t, face, color)
    if s.rivals == 1 and stops:
        describe_run(f, s, t, face, color)
    describe_table(f, s, t, top, color, follower)
    if t.has_teams:
        describe_partners(f, s, follower)
    if w.layered:
        describe_reserve(f, s, t, face, color)
    return describe_rivals(f, s, t, top, color, follower) if w.layered or t.shows_hands else 0


def rate(s: Observation, t: Traits, w: Weights, eyes: Senses, option: int) -> int:
    """The highest rating is taken. A trained bot weighs every option; the others weigh cards,
    colours and holding back, and go by a rule of thumb for the rest."""
    sort = s.sorts[option]
    thumb = rule_of_thumb(s, t, eyes, option)
    usual = sort == PLAY or (sort == COLOR and s.values[option] >= 0)
    if sort == MOVE:
        usual = not t.doubts[s.topics[option]] and may_hold_back(s, t, w) > 0
    if (not usual and not w.trained) or (sort == MOVE and s.can_play and s.decisions > PATIENCE):
        return NEVER + thumb
    if w.hoards and sort in (PLAY, MOVE) and is_jammed(s, t):
        return 0 if sort == PLAY else NEVER + thumb
    f = Features()
    describe(f, s, t, w, option)
    if w.trained:
        f.unusual = 100 if sort == MOVE and not usual else 0
        # Seats and cards differ by little, and the difference is all that counts.
        f.thumb = within((thumb - 150) * 8, 2 * THUMB) if sort in (SEAT, CARD) else thumb
        cue_option(s, t, eyes, option, f.thumb)
    return score(f, s, w)


def is_plain(s: Observation, t: Traits, eyes: Senses) -> int:
    """Whether just one card is on offer, and it is of the colour in force."""
    s.can_play = 0
    s.steady_plays = 0
    for i in range(s.options):
        if s.sorts[i] == PLAY:
            s.can_play += 1
            s.best[0] = i
            s.steady_plays += 1 if t.color[s.values[i]] == value_of(eyes, t.in_force, 0) else 0
    return 1 if s.steady_plays and s.can_play == 1 else 0


def decide(s: Observation, t: Traits, duel: Weights, crowd: Weights, eyes: Senses) -> int:
    """Puts the places of the best options into `s.best`, and returns how many there are."""
    s.best[0] = 0
    in_turn = s.sorts[s.options - 1] != LET_GO
    for i in range(s.options):
        if s.sorts[i] in (PLAY, CUT_IN) and t.wins[s.values[i]]:
            s.best[0] = i
            return 1
    if in_turn or crowd.trained:
        remember(s, t, eyes)
        if (is_plain(s, t, eyes) and not crowd.hoards) or s.options == 1:
            return 1
        perceive(s, t, eyes)
        s.decisions += 1
    ties = 0
    highest = 0
    for i in range(s.options):
        rating = rate(s, t, duel if s.rivals == 1 else crowd, eyes, i)
        if not ties or rating > highest:
            ties = 0
            highest = rating
        if rating == highest:
            s.best[ties] = i
            ties += 1
    for i in range(ties if ties > 1 else 0):
        if s.sorts[s.best[i]] == MOVE:
            s.guesses[t.plugins_topic + 1 + s.topics[s.best[i]]] += 1
        elif s.sorts[s.best[i]] == OTHER and i == 0:
            s.guesses[s.topics[0]] += 1
    if s.sorts[s.best[0]] == MOVE and t.doubts[s.topics[s.best[0]]]:
        s.accused = s.seats[s.rivals - 1]
        s.held_then = s.held
    return ties
