"""Sentences mean what their long forms do, at the table of conftest.py with p1 to move."""

import re

import pytest
from support import ROOT, load, write

from unodsl import RulesError

DECLARATIONS = """
    variables: {stars: {per: seat}}
    functions:
      lucky: {phrase: (card) is lucky, value: card is 7}
      poor: {phrase: (player) is poor, value: player.score < 20}
    verbs:
      reward: {phrase: (player) earns (amount) stars, also: (player) bags|nets (amount), do: player.stars += amount}
"""  # noqa: E501

VALUES = {
    "top is a red 3": "yes",
    "top is 2 or 3": "yes",
    "top is not odd": "no",
    "top is an odd red number": "yes",
    "top is higher than 2": "yes",
    "first(next.hand) is higher than 2": "no",
    "first(next.hand) is lower than 2": "no",
    "first(next.hand) is an action card": "yes",
    "first(next.hand) in [skip, draw two]": "yes",
    "the player has a wild": "yes",
    "player has a +4": "no",
    "player holds blue 7": "yes",
    "player has a lucky card": "yes",
    "player has two red cards": "yes",
    "player does not have a green card": "yes",
    "next has more than 2 cards": "no",
    "next is holding at least 2 cards": "yes",
    "next has only green cards": "yes",
    "next has fewer cards than player": "yes",
    "everyone has a card": "yes",
    "anyone has a yellow 9": "yes",
    "nobody has a reverse": "yes",
    "any opponent is poor": "no",
    "the player with the fewest cards": "p3",
    "the player with the most points": "p2",
    "the opponent with the most cards": "p2",
    "the player with the most green cards": "p2",
    "count(everyone who has no red cards)": "2",
    "count(the players who are poor)": "1",
    "count(red cards in player's hand)": "2",
    "the color of the top card": "red",
    "next's score": "30",
    "the last 2 cards are odd": "yes",
    "the last 3 cards are odd": "no",
    "the last 2 cards are the same color": "no",
    "lowest(players, count(it.hand))": "p3",
    "abs(3 - 10)": "7",
    "count(deck) == count(draw_pile)": "yes",
}

# Each with the hand sizes, scores and stars that it leaves.
STEPS = {
    "opponents take 1": "4 3 2, 10 30 30, 0 0 0",
    "everyone else takes a card": "4 3 2, 10 30 30, 0 0 0",
    "everyone draws two cards": "6 4 3, 10 30 30, 0 0 0",
    "everyone except next takes 1": "5 2 2, 10 30 30, 0 0 0",
    "the next player must pick up three": "4 5 1, 10 30 30, 0 0 0",
    "reverse and next takes 1": "4 2 2, 10 30 30, 0 0 0",
    "next takes 1 and they lose 5 points": "4 3 1, 10 25 30, 0 0 0",
    "player gains 10 points": "4 2 1, 20 30 30, 0 0 0",
    "player gains 3 points; player scores double; player scores 1": "4 2 1, 18 30 30, 0 0 0",
    "player trades hands with previous": "1 2 4, 10 30 30, 0 0 0",
    "player gives a random card to next": "3 3 1, 10 30 30, 0 0 0",
    "player steals 1 card from next": "5 1 1, 10 30 30, 0 0 0",
    "player discards all their red cards": "2 2 1, 10 30 30, 0 0 0",
    "if top is 3 then for other in opponents do other takes 1": "4 3 2, 10 30 30, 0 0 0",
    "next takes if top is wild4 then 4 else 2": "4 4 1, 10 30 30, 0 0 0",
    "next.score *= 2": "4 2 1, 10 60 30, 0 0 0",
    "the others earn two stars": "4 2 1, 10 30 30, 0 2 2",
    "the player with the fewest cards bags 3": "4 2 1, 10 30 30, 0 0 3",
}
TELL = "; say " + '"' + ", ".join(
    " ".join(f"{{{part.replace('X', f'item(seats, {n})')}}}" for n in (1, 2, 3))
    for part in ("count(X.hand)", "X.score", "X.stars")
) + '"'  # fmt: skip


@pytest.fixture(scope="module")
def table(bench):
    effects = [*(f'say "{{{value}}}"' for value in VALUES), *(f"{s}\n{TELL[2:]}" for s in STEPS)]
    return bench(effects, DECLARATIONS)


@pytest.mark.parametrize("value", VALUES)
def test_a_value(table, value):
    assert table.said(f'say "{{{value}}}"') == [VALUES[value]]


@pytest.mark.parametrize("step", STEPS)
def test_a_step(table, step):
    assert table.said(f"{step}\n{TELL[2:]}")[-1] == STEPS[step]


@pytest.mark.parametrize("when", ["player has 2", "card is red 5 or 6", "card is red or blue 5"])
def test_a_line_with_two_readings_is_an_error_that_shows_both(tmp_path, when):
    with pytest.raises(RulesError) as raised:
        load(write(tmp_path, f"rules: {{mine: {{forbid: play, when: {when}}}}}"))
    (found,) = raised.value.diagnostics
    assert (found.code, len(found.fixes)) == ("ambiguous", 2)


def test_every_line_of_the_phrase_book_can_be_read(tmp_path):
    page = (ROOT / "docs" / "phrase-book.md").read_text(encoding="utf-8")
    moments, who, when, do = (
        re.findall(r"`(.*?)`", "\n".join(re.findall(r"(?m)^\|.*", part)))
        for part in page.split("\n## ")[1:]
    )
    work = {"allow": "when: top is 7", "forbid": "when: top is 7", "adjust": "add: 1"}
    rules = [(m, work.get(m.split(":")[0], "do: reverse")) for m in moments if ":" in m]
    rules += [("after: play", f"do: {seat} takes 1") for seat in who if "chooses" not in seat]
    rules += [("after: play", f"when: {test}", "do: reverse") for test in when]
    rules += [("after: play", f"do: {step}") for step in do]
    assert len(rules) > 90
    text = "".join(f"  r{n}:\n" + "".join(f"    {k}\n" for k in r) for n, r in enumerate(rules))
    program = load(write(tmp_path, f"extends: classic\nrules:\n{text}")).program
    assert {f"r{n}" for n in range(len(rules))} <= {rule.name for rule in program.rules}
