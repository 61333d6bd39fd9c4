"""Rules that are easily accepted with another meaning either do what they say, or get a warning."""

import pytest
from support import load, slow_but, write
from validating import check, check_text, run

from unodsl import UnoError

FOUR = "hands: {p1: [red 5, red skip, red 0, red 1], p2: [red 2], p3: [blue 2], p4: [blue 3]}"


def with_test(keys, *steps):
    test = f"tests: [{{{FOUR}, top: red 9, steps: [{', '.join(steps)}]}}]"
    return f"extends: classic\nrules: {{mine: {{{keys}}}}}\n{test}\n"


def turn_after(card, work, seat):
    keys = f"after: play, when: card is {card}, do: {work}"
    return with_test(keys, f"p1 play red {card}", f"expect: {{turn: {seat}}}")


AS_SAID = [
    turn_after(5, "skip next; skip next", "p4"),
    turn_after("skip", "skip next", "p4"),
    turn_after("skip", "skip one more player", "p4"),
    turn_after("skip", "skip another player", "p4"),
    turn_after("skip", "skip the next two players", "p4"),
    turn_after(5, "end the turn", "p2"),
    turn_after(5, "if card is played on a 9 then player goes again", "p1"),
    with_test("after: play, do: next owes card.number", "p1 play red 0", "p2 play red 2"),
    with_test(
        "after: play, when: card is 0, do: reverse, otherwise: skip next",
        "p1 play red 5",
        "expect: {turn: p3}",
    ),
    """
    extends: classic
    rules:
      red-seven:
        after: play
        when: >
          card is 7  # sevens only
          and card is red
        do: next takes 1
    tests:
      - {hands: {p1: [blue 7, red 1], p2: [blue 1]}, top: blue 3,
         steps: [p1 play blue 7, expect: {sizes: {p2: 1}}]}
    """,
    """
    extends: classic
    rules:
      zeros: {after: hand_changed, when: player has four 0s, do: player goes out}
    tests:
      - hands: {p1: [red draw2], p2: [blue 0, green 0, yellow 0], p3: [green 9]}
        top: red 5
        draw: [red 0, blue 8]
        steps: [p1 play red draw2, expect: {round_winner: p1}]
    """,
    """
    zones: {box: {}}
    rules:
      aside: {after: set_up, do: move first(draw_pile where it is red 1) from draw_pile to box}
    tests:
      - {hands: {p1: [red 1], p2: [red 2]}, top: red 3, steps: [expect: {zones: {box: [red 1]}}]}
    """,
]

WARNED = {
    "after: play, when: card is top, do: reverse": "already-played",
    "after: play, when: card.color != color, do: reverse": "already-played",
    "after: play, do: next takes -1": "no-effect",
    "after: play, do: player gives card to next": "no-effect",
    "after: play, do: 'next takes item(discard, -2).points'": "no-effect",
    "allow: ask_color, when: card is 8": "never-fires",
    "forbid: play, when: card.wild and count(player.hand) == 0": "never-fires",
    "after: go_out, do: player scores 5": "never-fires",
    "after: play, when: card is not 3 or card is not 4, do: reverse": "always-fires",
    "instead: top, value: first(discard)": "misread-name",
    "after: deal, when: color is red, do: reverse": "misread-name",
    "forbid: play, when: top.color == red and card is 3": "misread-name",
}


@pytest.mark.parametrize("text", slow_but(AS_SAID[::4], AS_SAID))
def test_it_does_what_it_says(tmp_path, text):
    assert list(check_text(tmp_path, text)) == []


@pytest.mark.parametrize("keys", WARNED)
@pytest.mark.sampled(3)
def test_it_gets_a_warning(tmp_path, keys):
    found = check_text(tmp_path, f"extends: classic\nrules: {{mine: {{{keys}}}}}")
    assert WARNED[keys] in [each.code for each in found]


def test_a_round_that_is_won_in_the_deal_is_dealt_whole(tmp_path):
    text = "rules: {mine: {after: hand_changed, when: player has 7 cards, do: player goes out}}"
    game = load(write(tmp_path, text)).new_game(3, seed=1, rounds=1)
    assert game.over
    assert min(game.view(None).hand_sizes) >= 7


def test_a_parents_rule_can_be_switched_off(tmp_path):
    write(tmp_path, turn_after(5, "reverse", "p4"), "parent.yaml")
    child = write(tmp_path, "extends: parent.yaml\nrules: {mine: {change: true, when: false}}")
    assert list(check(child)) == []


@pytest.mark.parametrize(
    ("when", "refusal", "rulebook"),
    [
        ("count(seats) > 5", "for 2 to 5 players, not 11", "For 2-5 players"),
        ("count(seats) in 3..8", "for 2 or 9 to 10 players, not 11", "For 2, 9-10 players"),
    ],
)
def test_the_stated_range_of_players_is_the_true_one(tmp_path, when, refusal, rulebook):
    path = write(tmp_path, f"extends: classic\nrules: {{few: {{forbid: seating, when: {when}}}}}")
    with pytest.raises(UnoError, match=refusal):
        load(path).new_game(11)
    assert rulebook in run("explain", path).output


@pytest.mark.slow
def test_a_failing_test_and_a_game_show_the_warning(tmp_path):
    keys = "after: play, when: card is 5 and top is 9, do: skip next"
    path = write(tmp_path, with_test(keys, "p1 play red 5", "expect: {turn: p3}"))
    assert "played_on is 9" in run("test", path).output
    played = run("play", path, "--humans=0", "--rounds=1", "--seed=1", "--plain")
    assert "`top` is the card that was just played" in played.stderr
