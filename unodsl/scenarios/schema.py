"""The keys of a scenario."""

from unodsl.compiler.schema import ANY, CHANGES, NAMES, NUMBER, SECTIONS, TEXT, TRUTH
from unodsl.compiler.shapes import Key, Leaf, ListOf, MapOf, Record
from unodsl.scenarios.bot_games import PLAYOUT

EXPECT = Record(
    "`expect`",
    {
        "turn": Key(TEXT, "The seat that the game waits on."),
        "top": Key(TEXT, "The top discard."),
        "color": Key(TEXT, "The colour in force, or none."),
        "direction": Key(Leaf("text", ("clockwise", "counterclockwise")), "The direction of play."),
        "owed": Key(NUMBER, "The size of the open debt."),
        "hands": Key(MapOf(NAMES), "The cards of those seats, in any order."),
        "sizes": Key(MapOf(NUMBER), "The sizes of those seats' hands."),
        "draw_size": Key(NUMBER, "The size of the draw pile."),
        "out": Key(NAMES, "The seats that are out of the round."),
        "round_winner": Key(TEXT, "The seat that won the round, or none."),
        "blocked": Key(TRUTH, "Whether the round has ended with no winner."),
        "scores": Key(MapOf(NUMBER), "The totals of those seats."),
        "winners": Key(NAMES, "The winners of the match; `[]` while it goes on."),
        "losers": Key(NAMES, "The seats that the scoring mode names as losers."),
        "zones": Key(MapOf(NAMES), "The cards in zones (`discard`, `p1.hand`), in any order."),
        "variables": Key(
            MapOf(ANY), "The values of variables (`debt.by`, `p2.score`), and the `seating_order`."
        ),
        "sees": Key(
            MapOf(MapOf(NAMES)),
            "For each seat, exactly the cards that it sees in a zone: `{p1: {p2.hand: [red 5]}}`.",
        ),
        "sees_backs": Key(MapOf(MapOf(NAMES)), "The same, for the other sides of cards."),
        "told": Key(MapOf(NAMES), "For each seat, texts that the last action's events told it."),
        "not_told": Key(MapOf(NAMES), "For each seat, texts that those events kept from it."),
    },
)
STEP = Record("a step", {"expect": Key(EXPECT, "What must be so now.")})

DEAL = Record(
    "`deal`",
    {
        "players": Key(NUMBER, "The number of seats."),
        "generator": Key(TEXT, "The state of the random numbers; 1 unless given."),
        "before": Key(
            MapOf(ANY), "What earlier rounds left in variables: `round`, `dealer`, `p1.score`."
        ),
    },
)

LAYER_KEYS = {**CHANGES, **SECTIONS}
SCENARIO = Record(
    "a test",
    {
        "name": Key(TEXT, "What it shows."),
        **LAYER_KEYS,
        "hands": Key(
            MapOf(NAMES),
            "One hand for each seat. The last seat dealt, and p1 moves first. A two-faced card may "
            "name its other side: `red 5 / pink 2`.",
        ),
        "top": Key(TEXT, "The top discard, its effect spent. Without it a start card is turned."),
        "color": Key(TEXT, "The colour in force on a wild."),
        "draw": Key(NAMES, "The draw pile's first cards, top first."),
        "discard": Key(NAMES, "The cards under `top`, from the top down."),
        "piles": Key(MapOf(NAMES), "The first cards of other zones, top first."),
        "rest": Key(Leaf("text", ("none", "shuffled")), "With none, the other cards are left out."),
        "seed": Key(NUMBER, "Shuffles the other cards, and rolls whatever is not pinned."),
        "scores": Key(MapOf(NUMBER), "The totals before this round."),
        "given": Key(MapOf(ANY), "Values for variables once the round has begun: `p2.marked`."),
        "shuffles": Key(
            ListOf(NAMES), "For each of the next shuffles, its first cards, top first."
        ),
        "rolls": Key(
            MapOf(NAMES),
            "The next outcomes of `roll(NAME)` by NAME, of `pick`, and of rolled cards by `faces`.",
        ),
        "deal": Key(DEAL, "In place of `hands`: the rules deal a round, which may be a later one."),
        "playout": Key(
            PLAYOUT, "Bots play a match, or on from the last step, and nothing may go wrong."
        ),
        "refused": Key(
            TEXT, "In place of `steps`: this many players cannot play, for a reason with this text."
        ),
        "steps": Key(
            ListOf(ANY), "`SEAT ACTION`, `SEAT cannot ACTION`, `wait SECONDS`, or `expect:`."
        ),
    },
)
