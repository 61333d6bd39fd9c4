"""What a trained bot is told beyond the features: the cards, actions, answers and variables of its
own rules, each by a number that `vocabulary` gives. This is turned into C: see `policy`."""

from unodsl.bots.observation import (
    ABSENT,
    CARD,
    COLOR,
    CUT_IN,
    LET_GO,
    MOVE,
    PLAY,
    REACT,
    SEAT,
    Observation,
    Traits,
    within,
)
from unodsl.bots.senses import Senses, size_of, value_of

# Each kind has a cue for being played, and one for each of this many copies being kept.
COPIES_KEPT = 4
# A question's cues: for its rule of thumb, for declining, and then for each answer.
THUMB_CUE = 0
DECLINE_CUE = 1
FIRST_ANSWER_CUE = 2
# The answers that a seat counts as.
SEAT_OWN = 0
SEAT_PARTNER = 1
SEAT_NEXT = 2
SEAT_PREVIOUS = 3
SEAT_OTHER = 4
# What a gauge reads, of the table, of the seat itself, or of the next player.
TABLE_VALUE = 0
OWN_VALUE = 1
NEXT_VALUE = 2
TABLE_SIZE = 3
OWN_SIZE = 4
NEXT_SIZE = 5


def add_cue(s: Observation, cue: int, strength: int) -> int:
    if strength:
        s.cues[s.cued] = cue
        s.strengths[s.cued] = strength
        s.cued += 1
    return 0


def seat_as_answer(s: Observation, t: Traits, seat: int) -> int:
    if seat == s.seat:
        return SEAT_OWN
    if t.allied[s.seat * t.players + seat]:
        return SEAT_PARTNER
    if seat == s.seats[0]:
        return SEAT_NEXT
    return SEAT_PREVIOUS if seat == s.seats[s.rivals - 1] else SEAT_OTHER


def cue_answer(s: Observation, t: Traits, option: int, thumb: int) -> int:
    sort = s.sorts[option]
    value = s.values[option]
    first = t.question_cue[s.topics[option]]
    if value < 0:
        add_cue(s, first + DECLINE_CUE, 100)
    elif sort in (SEAT, CARD):
        picked = seat_as_answer(s, t, value) if sort == SEAT else t.kind[value]
        add_cue(s, first + FIRST_ANSWER_CUE + picked, 100)
    elif value < t.answer_cues[s.topics[option]]:
        add_cue(s, first + FIRST_ANSWER_CUE + value, 100)
    if sort == COLOR and value >= 0:
        return add_cue(s, first + THUMB_CUE, min(s.own_color[value], 8) * 25)
    if sort in (SEAT, CARD):
        return add_cue(s, first + THUMB_CUE, thumb)
    return add_cue(s, first + THUMB_CUE, within(value, 20) * 10)


def cue_option(s: Observation, t: Traits, eyes: Senses, option: int, thumb: int) -> int:
    s.cued = 0
    sort = s.sorts[option]
    value = s.values[option]
    gone = t.kind[value] if sort in (PLAY, CUT_IN) else ABSENT
    for kind in range(t.kinds):
        first = kind * (1 + COPIES_KEPT)
        if kind == gone:
            add_cue(s, first, 100)
        for copy in range(min(s.own_kind[kind] - (1 if kind == gone else 0), COPIES_KEPT)):
            add_cue(s, first + 1 + copy, 100)
    for color in range(t.colors):
        left = s.own_color[color] - (1 if gone != ABSENT and t.color[value] == color else 0)
        add_cue(s, t.kinds * (1 + COPIES_KEPT) + color, min(left, 8) * 25)
    for i in range(t.gauges):
        reads = t.gauge_sort[i] % TABLE_SIZE
        owner = s.seat if reads == OWN_VALUE else s.seats[0] if reads == NEXT_VALUE else 0
        if t.gauge_sort[i] < TABLE_SIZE:
            reading = value_of(eyes, t.gauge_variable[i], owner)
        else:
            reading = size_of(eyes, t.gauge_variable[i], owner)
        add_cue(s, t.gauge_cue + i, within(reading, 10) * 25)
    if sort in (PLAY, MOVE, CUT_IN, REACT):
        return add_cue(s, t.action_cue[s.topics[option]], 100)
    if sort == LET_GO or s.topics[option] == t.plugins_topic:
        return 0
    return cue_answer(s, t, option, thumb)
