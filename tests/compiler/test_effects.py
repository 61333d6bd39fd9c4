"""Each statement and built-in verb, at the table of conftest.py."""

import pytest

DECLARATIONS = """
    variables:
      total: {}
      each_turn: {lasts: turn, start: 3}
      stars: {per: seat}
      mark: {per: card}
      debt.extra: {}
    zones:
      tray: {seen_by: everyone}
      box: {}
      stack: {seen_by: top}
    cards:
      coin: {pile: tray}
      heads: {}
    deck: [coin / heads]
    settings:
      wheel: {default: {never: 0, rare: 1, common: 9}}
      die: {default: {2: 1, 4: 1}}
"""

SAYINGS = {
    # Statements
    'let a = 1; a += 4; a -= 2; say "{a}"': ["3"],
    'let a = total; total = 5; say "{a} {total}"': ["0 5"],
    'let a = [1]; a += 2; a += [3, 4]; say "{a}"': ["1, 2, 3 and 4"],
    'let held = player.hand; deal 1 from player.hand to box; say "{count(held)}"': ["4"],
    'seats.stars = 2; opponents.stars += 1; next.stars -= 5; say "{seats.stars}"': ["2, -2 and 3"],
    'seats.stars = max(seats.stars) + 1; say "{seats.stars}"': ["1, 1 and 1"],
    'opponents.stars = sum(seats.stars) + 1; say "{seats.stars}"': ["0, 1 and 1"],
    'first(player.hand).mark = 9; say "{player.hand.mark}"': ["9, 0, 0 and 0"],
    'debt.extra += 2; say "{debt.extra}"': ["2"],
    'if total == 1 then say "a"; say "b"\nsay "c"': ["c"],
    """
    for n in 1..3
      if n == 1
        say "one"
      else if n == 2
        say "two"
      else
        say "many"
    """: ["one", "two", "many"],
    """
    if total == 0
      if total == 1 then say "inner"
    else say "outer"
    say "done"
    """: ["done"],
    'for other in opponents do say "{other}"': ["p2", "p3"],
    """
    for held in player.hand
      deal 1 from draw_pile to player.hand
    say "{count(player.hand)}"
    """: ["8"],
    'total = 2\nrepeat total times total += 1\nsay "{total}"': ["4"],
    'repeat total - 3 times say "never"\nsay "done"': ["done"],
    'while total < 10 do total += 4\nsay "{total}"': ["12"],
    """
    for a in 1..2
      for b in 1..9
        if b > 2 then stop
        total += 1
    say "{total}"
    """: ["4"],
    """
    if total == 0  # a note
        and count(seats) == 3
      say "joined # kept"
    """: ["joined # kept"],
    # Zones
    'move (player.hand where it is red) from player.hand to tray; say "{tray}"': [
        "coin, red 5 and red 5"
    ],
    'move discard from discard under tray; say "{tray}"': ["red 3, blue 1 and coin"],
    'move top from player.hand to tray; say "{tray}, {top}"': ["coin, red 3"],
    'move drawn from player.hand to tray; say "{tray}"': ["coin"],
    'move [top, top] from discard to tray; say "{tray}"': ["coin and red 3"],
    'deal 2 from draw_pile to tray; say "{tray}"': ["coin, yellow 1 and yellow 2"],
    'deal 9 from discard to tray; say "{tray}"': ["coin, red 3 and blue 1"],
    'deal total - 1 from draw_pile to tray; say "{tray}"': ["coin"],
    'swap player.hand with next.hand; say "{player.hand}"': [
        "p1 swaps hands with p2",
        "green skip and green 0",
    ],
    'quietly swap tray with discard; say "{tray}; {discard}"': ["blue 1 and red 3; coin"],
    'invert player.hand; say "{player.hand}"': ["wild, red 5, blue 7 and red 5"],
    'turn tray over; say "{tray}"; turn tray over; say "{tray}"': ["heads", "coin"],
    'turn top over; say "{top}"': ["red 3"],
    # The table
    'each_turn = 9; total = 9; forget the turn; say "{each_turn} {total}"': ["3 9"],
    'say "a"; close the round; say "b"': ["a"],
    'clockwise = false; say "{after(player)} {left(player)} {around(player)}"': [
        "p3 p2 p3, p2 and p1"
    ],
    'next.out = true; say "{after(player)} {players} {seats}"': ["p3 p1 and p3 p1, p2 and p3"],
    'apply first(next.hand) for player; end the turn; say "{turn}"': ["p2 is skipped", "p3"],
    # Questions that need no answer
    'let a = player chooses from [7]; say "{a}"': ["7"],
    'let a = player chooses from opponents where false; say "{a is none}"': ["yes"],
    'if total == 1 and player agrees to "Sure?" then say "a"\nsay "b"': ["b"],
    'say "{pick(seats where false) is none}"': ["yes"],
}

# For each effect, what p1, p2 and p3 are told.
SECRETS = {
    'say "{first(player.hand)}"': (["red 5"], ["a card"], ["a card"]),
    'announce "{next.hand}"': (["2 cards"], ["green skip and green 0"], ["2 cards"]),
    'say "{last(draw_pile)}"': (["a card"],) * 3,
    'show "{next.hand}" to player; say "{next.hand}"': (
        ["green skip and green 0", "2 cards"],
        ["green skip and green 0"],
        ["2 cards"],
    ),
    'reveal first(player.hand) to next; say "{player.hand}"': (
        ["red 5, blue 7, red 5 and wild"],
        ["red 5 and 3 cards"],
        ["4 cards"],
    ),
    'repeat 2 times reveal first(player.hand) to next\nsay "{first(player.hand)}"': (
        ["red 5"],
        ["red 5"],
        ["a card"],
    ),
    'reveal player.hand to seats; deal 1 from player.hand to box; say "{box}"': (["a card"],) * 3,
    'deal 2 from draw_pile to stack; say "{stack}"': (["yellow 2 and a card"],) * 3,
}

# For each effect, the seats asked, all their answers, and what comes of the last one.
QUESTIONS = {
    'say "{player chooses from opponents}"': ([0], ["choose p2", "choose p3"], "p3"),
    'say "{next chooses from 2..3}"': ([1], ["choose 2", "choose 3"], "3"),
    'say "{player chooses from player.hand where it.numbered}"': (
        [0],
        ["choose red 5", "choose blue 7"],
        "blue 7",
    ),
    'say "{player may choose from [blue] is none}"': ([0], ["choose blue", "choose none"], "yes"),
    'let a = next agrees to "Sure?"; say "{a}"': ([1], ["choose yes", "choose no"], "no"),
    'say "{opponents race to slap}"': ([1, 2], ["slap"], "p3"),
    'let a = opponents judge "Done?"; say "{a}"': ([1, 2], ["choose yes", "choose no"], "no"),
    'let a = seats judge "Who?" among opponents; say "{a}"': (
        [0, 1, 2],
        ["choose p2", "choose p3"],
        "p3",
    ),
}
TWO_QUESTIONS = """
    say "before"
    player takes 1
    let a = player chooses from 1..2 asking "First, {player}?"
    say "between"
    let b = next chooses from 3..4
    say "{a + b} {count(player.hand)}"
"""
WHEEL, DIE, PICK, COIN = (
    'say "{roll(wheel)}"',
    'say "{roll(die) + 1}"',
    'say "{pick(opponents)}"',
    'roll tray; say "{tray}"',
)
SHUFFLE = 'shuffle player.hand; say "{player.hand.points}"'


@pytest.fixture(scope="module")
def table(bench):
    effects = [*SAYINGS, *SECRETS, *QUESTIONS, TWO_QUESTIONS, WHEEL, DIE, PICK, COIN, SHUFFLE]
    return bench(effects, DECLARATIONS)


@pytest.mark.parametrize("effect", SAYINGS)
def test_an_effect_has_its_result(table, effect):
    assert table.said(effect) == SAYINGS[effect]


@pytest.mark.parametrize("effect", SECRETS)
def test_a_card_is_named_only_to_those_who_see_it(table, effect):
    assert tuple(table.said(effect, seat) for seat in range(3)) == SECRETS[effect]


@pytest.mark.parametrize("effect", QUESTIONS)
def test_only_those_asked_can_act_and_the_answer_is_the_value(table, effect):
    asked, answers, result = QUESTIONS[effect]
    game = table.game()
    assert game.apply(0, table.names[effect]) == []
    listed = [list(map(str, game.legal(seat))) for seat in range(3)]
    assert listed == [answers if seat in asked else [] for seat in range(3)]
    assert [event.text(0) for event in game.apply(asked[-1], answers[-1])] == [result]


def test_what_comes_before_a_question_happens_once(table):
    game = table.game()
    steps = [(0, table.names[TWO_QUESTIONS]), (0, "choose 2"), (1, "choose 3")]
    told = [[event.text(0) for event in game.apply(*step)] for step in steps]
    assert told == [["before", "p1 draws yellow 1"], ["between"], ["5 5"]]


def outcomes(table, effect, games):
    return [table.said(effect, seed=seed)[0] for seed in range(games)]


def test_a_roll_follows_its_odds(table):
    rolled = outcomes(table, WHEEL, 200)
    assert set(rolled) == {"rare", "common"}
    assert 8 <= rolled.count("rare") <= 34


@pytest.mark.parametrize(
    ("effect", "possible"), [(DIE, {"3", "5"}), (PICK, {"p2", "p3"}), (COIN, {"coin", "heads"})]
)
def test_chance_reaches_every_outcome_and_no_other(table, effect, possible):
    assert set(outcomes(table, effect, 20)) == possible


def test_a_shuffle_keeps_the_cards_and_changes_their_order(table):
    orders = {tuple(said.replace(" and", ",").split(", ")) for said in outcomes(table, SHUFFLE, 20)}
    assert {tuple(sorted(order)) for order in orders} == {("5", "5", "50", "7")}
    assert len(orders) > 5


def test_a_pinned_roll_gives_that_outcome(table):
    assert table.said(WHEEL, extra="rolls: {wheel: [rare]}") == ["rare"]
