"""What a thinking bot knows, in numbers. This is turned into C: see `policy`."""

from dataclasses import dataclass

RECENT = 6
# In place of a card, a colour, a seat, a variable or a cue.
ABSENT = -1
# The first of the base's phases of a turn.
FRESH = 0
AFTER_DRAW = 1

# The sorts of option: a move with a card or without; what an answer picks; a call or a reaction,
# with a card or without; and letting those go.
PLAY = 0
MOVE = 1
COLOR = 2
SEAT = 3
CARD = 4
OTHER = 5
CUT_IN = 6
REACT = 7
LET_GO = 8


@dataclass
class Traits:
    """What holds for some rules at one size of table, much of it found by `trials`."""

    players: int
    colors: int
    kinds: int
    cards: int
    # By face. A card is `wild` if it goes on nearly anything. `color` is the colour that it needs
    # in force, and `leaves` the one that it puts in force; for any colour, both are `colors`.
    color: list[int]
    leaves: list[int]
    kind: list[int]
    wild: list[int]
    points: list[int]
    harm: list[int]
    skips: list[int]
    stops: list[int]
    reverses: list[int]
    sheds: list[int]
    swaps: list[int]
    wins: list[int]
    # Whether it can be challenged for being played while its player held the colour in force.
    doubted: list[int]
    copies: list[int]
    color_copies: list[int]
    kind_copies: list[int]
    harm_copies: list[int]
    # Whether drawing for a turn costs just one card.
    draws_one: int
    # By an action's procedure: whether it is such a challenge, and whether it takes a seat.
    doubts: list[int]
    aims: list[int]
    # At `seat * players + other`, whether the two are partners.
    allied: list[int]
    has_teams: int
    # 1 if the points left in hands decide the match and a high score is good, -1 if a low one is,
    # and otherwise 0. `goal` is the score that ends the match.
    scoring: int
    goal: int
    # Where to look. `phase` and `drew_on` are absent unless everyone sees them.
    shows_hands: int
    hand: int
    discard: int
    in_force: int
    debt_seat: int
    debt_amount: int
    clockwise: int
    out: int
    round: int
    score: int
    phase: int
    drew_on: int
    # The numbering of the cues: see `vocabulary`.
    plugins_topic: int
    action_cue: list[int]
    question_cue: list[int]
    answer_cues: list[int]
    gauges: int
    gauge_cue: int
    gauge_variable: list[int]
    gauge_sort: list[int]


@dataclass
class Observation:
    """One seat's picture of the table, which lasts for a game. `perception` keeps it."""

    seat: int
    round: int
    color: int
    owed: int
    phase: int
    held: int
    hand: list[int]
    piled: int
    pile: list[int]
    # The others who are still in, in order of play. The faces that are seen in the hand of the
    # rival i are `shown[i]` of `open_cards`, from `first_shown[i]` on.
    rivals: int
    seats: list[int]
    sizes: list[int]
    lacks: list[int]
    partners: list[int]
    shown: list[int]
    first_shown: list[int]
    open_cards: list[int]
    smallest: int
    # How far the seat's score is better than the best opponent's, and the highest score of all.
    lead: int
    top_score: int
    # What it remembers, by seat: the size of the hand and the colours last drawn on and named. At
    # `seat * (colors + 1) + color`, `possible` has how many of those cards can be of that colour.
    last_size: list[int]
    last_lack: list[int]
    named: list[int]
    possible: list[int]
    # By seat, how many more challenges of it have failed than succeeded in this game. The last
    # one, until it is judged, was of the seat `accused`, with `held_then` cards in hand.
    honesty: list[int]
    accused: int
    held_then: int
    # The counts of cards.
    unseen: int
    recent_harm: int
    own_color: list[int]
    own_kind: list[int]
    unseen_color: list[int]
    unseen_kind: list[int]
    unseen_harm: list[int]
    recent_color: list[int]
    # The decision at hand, counted within the round. Each option has a sort, a value (a face, a
    # colour, a seat or another answer) and a topic (its action's procedure, or its question).
    # `best` gets the places of those that tie for the highest rating.
    decisions: int
    options: int
    sorts: list[int]
    values: list[int]
    topics: list[int]
    best: list[int]
    # How often nothing told the best options apart, in the order of `guesses.guess_room`.
    guesses: list[int]
    # How many cards are on offer, and how many of those are of the colour in force.
    can_play: int
    steady_plays: int
    # The cues of the option being rated, and the strength of each.
    cued: int
    cues: list[int]
    strengths: list[int]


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


def within(value: int, bound: int) -> int:
    return max(min(value, bound), -bound)


def percent(part: int, whole: int) -> int:
    """From -100 to 100."""
    size = min(max(part, -part) * 100 // max(whole, 1), 100)
    return size if part > 0 else -size
