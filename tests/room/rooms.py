"""Sets up rooms, and finds moments in their games."""

from functools import cache

from support import ROOT, library, load

from unodsl.match import Match
from unodsl.room.options import Options
from unodsl.room.room import Room
from unodsl.room.seating import named, seat_players

EDITIONS = sorted({path.stem for path in (ROOT / "rulesets").glob("*.yaml")} - {"base", "classic"})

KNOWN_DEAL = str(ROOT / "tests" / "room" / "known-deal.yaml")
BLIND_DRAW = str(ROOT / "tests" / "room" / "blind-draw.yaml")


@cache
def rules_for(name="classic", *use, **settings):
    return load(name, use, (), settings)


def new_room(rules=None, players=None, humans=1, bots=(), seed=3, rounds=1, names=(), **options):
    rules = rules or rules_for(KNOWN_DEAL)
    holders = named(seat_players(rules, players, humans, bots), names)
    match = Match(rules.new_game(len(holders), seed, rounds=rounds))
    return Room(match, holders, library().offers, Options(**options), 0)


def step(room):
    """People take every opportunity, and otherwise follow the hint. Returns an onlooker's news."""
    version = room.version
    while room.version == version:
        if room.opportunities:
            seat, action, _ = room.opportunities[0]
            room.act(seat, str(action), 0)
        elif room.bot_is_next:
            room.hurry(0)
        else:
            room.act(room.person_due, str(room.hint(room.person_due)), 0)
    return room.match.events_since(version)


def play_until(room, condition):
    while not condition(room):
        step(room)
    return room


def room_where(condition, rules=None, **options):
    """The first moment, of the first seed, at which the condition holds."""
    for seed in range(200):
        room = new_room(rules or rules_for(), seed=seed, **options)
        if not play_until(room, lambda room: is_over(room) or condition(room)).game.over:
            return room
    raise AssertionError("no seed led to such a moment")


def urgent(room):
    return [button for button in room.opportunities if button.urgent]


def opportunity_to(word):
    return lambda room: room.bot_is_next and [b.action.word for b in urgent(room)] == [word]


def own_turn(room):
    is_due = room.person_due is not None and not room.bot_is_next
    return is_due and not room.game.view(None).question


def is_over(room):
    return room.game.over


def in_round(number):
    return lambda room: room.game.round == number
