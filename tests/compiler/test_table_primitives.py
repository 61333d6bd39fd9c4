"""Lists, seats, joint questions, actions from code, switches and decks, on both back ends."""

import re

import pytest
from backends.agreement import UNOPTIMIZED
from backends.oracle.checks import check_back_ends
from contract import check_contract
from support import ROOT, load, write

import unodsl
from unodsl.backends.c.toolchain import compilers
from unodsl.i18n import Language
from unodsl.rulebook import rulebook_text

LISTS = """
variables:
  marks: {type: numbers, lasts: match, seen_by: everyone}
  met: {type: seats, per: seat}
  kept: {type: cards}
"""
SAID = {
    'marks += [3, -1, 3, 4]; marks -= 3; say "{marks} {-1 in marks}"': "-1 and 4 yes",
    'marks = [1]; let old = marks; marks += 2; say "{old}"': "1",
    'seats.met = [player]; next.met += previous; say "{next.met}"': "p1 and p3",
    'say "{debt.by.met}"': "nobody",
    'kept = player.hand; player discards player.hand where it.wild; say "{count(kept)}"': "4",
    'quietly seat [previous, next]; say "{the seating order} {next} {around(player)}"': (
        "p3, p2 and p1 p3 p3, p2 and p1"
    ),
    'quietly seat [next, next]; next drops out; say "{next} {right(player)}"': "p2 p2",
    'player swaps seats with next; say "{left(player)}"': "p3",
    'say "{count(shuffled(1..5))} {sum(shuffled(1..5))}"': "5 15",
    'say "{player chooses 9 of player.hand}"': "red 5, blue 7, red 5 and wild",
    'say "{player chooses 0 of player.hand}"': "nothing",
    'say "{next can play first(next.hand)} {player could play last(player.hand)}"': "no yes",
    'previous is made to draw; say "first"': "p3 draws a card",
    'player plays first(next.hand) at once; say "nothing"': "nothing",
    'player plays item(player.hand, 2) at once; say "no fit"': "no fit",
    'let found = seats where it is named "P2"; say "{found}"': "p2",
}


@pytest.fixture(scope="module")
def table(bench):
    return bench(SAID, LISTS)


@pytest.mark.parametrize("effect", SAID)
def test_what_it_comes_to(table, effect):
    assert table.said(effect)[-1] == SAID[effect]


EVERYTHING = f"""
extends: classic
set: {{hand_size: {{2: 5, 4: 3}}, decks: {{2: 1, 4: 2}}}}
cards: {{covered: {{face_down: true}}}}
{LISTS}
rules:
  lists:
    after: play
    do: |
      marks = last(marks + [card.number - 3], 5); marks -= [0, 1]
      player.met += next; next.met = distinct(player.met); kept = last(player.hand, 2)
      if card is 1 then seats.met = opponents
      if card is 2 then player swaps seats with previous
      if card is 3 and count(next.hand) > 3 then next discards (next chooses 2 of next.hand)
      if card is 4 then marks += players secretly choose from 1..it.number
      if card is 5 then next.met += (players may respond with it.met)
      if card is 6 then next is made to draw
      if card is 7 then turn last(next.hand) face down
      if card is 8 then turn player.hand face up
      if card is 9 and count(players) > 3 then previous drops out
"""


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_all_at_once_they_keep_the_contract_and_play_as_the_oracle_does(tmp_path, seed):
    rules = load(write(tmp_path, EVERYTHING))
    check_contract(rules, 2 + seed, seed)
    flags = UNOPTIMIZED if any(compilers()) else None
    assert check_back_ends(rules, seed, flags, most_moments=400) == {None}


def opened(tmp_path, effect):
    rule = f"actions: {{go: {{do: '{effect}'}}}}"
    game = load(write(tmp_path, f"extends: classic\n{rule}")).new_game(3, seed=2)
    game.apply(game.waiting_on, "go")
    return game


def test_seats_that_are_asked_at_once_have_their_own_options_and_answer_in_any_order(tmp_path):
    game = opened(tmp_path, 'say "{seats secretly choose from 0..it.number}"')
    question = game.view(None).question
    assert (question.style, question.asked) == ("secret", (0, 1, 2))
    assert [len(game.legal(seat)) for seat in range(3)] == [2, 3, 4]
    twin = game.clone()
    assert game.apply(2, "3") == twin.apply(2, "0") == []
    assert game.view(0) == twin.view(0) and game.history_for(0) == twin.history_for(0)
    assert game.legal(2) == []
    game.apply(0, "1")
    assert str(game.apply(1, "2")[0]) == "1, 2 and 3"


def test_one_question_for_several_items_counts_them_down(tmp_path):
    game = opened(tmp_path, 'say "{player chooses 3 of 1..5}"')
    seat = game.waiting_on
    assert game.view(seat).question.left == 3
    game.apply(seat, "4")
    assert (game.view(seat).question.left, len(game.legal(seat))) == (2, 4)
    assert str(game.apply(seat, "5, 1")[0]) == "4, 5 and 1"


def test_a_face_down_card_could_be_any_that_its_holder_has_not_seen():
    game = load(use=["blind-draw"]).new_game(2, seed=1)
    seat = game.waiting_on
    game.apply(seat, "draw")
    outcomes = {game.redeal(seat, seed).apply(seat, "hidden")[0].text(seat) for seed in range(12)}
    assert len(outcomes) > 6


def test_a_variant_that_was_switched_on_lasts_and_is_saved(tmp_path):
    rules = load(use=["invent-a-rule"], settings={"inventable": ["must-play"], "hand_size": 1})
    game = rules.new_game(2, seed=1)
    while game.round == 1:
        assert not game.view(0).fact("must_play.on")
        game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
    game.save(tmp_path / "game.json")
    assert unodsl.resume(tmp_path / "game.json").view(0).fact("must_play.on")
    assert "Once it has been turned on: A player with a" in book(rules)


def book(rules):
    return " ".join(rulebook_text(rules.program, Language("en", rules.program), 200).split())


@pytest.mark.slow
def test_copies_come_from_a_setting_which_may_go_by_the_size_of_the_table(tmp_path):
    text = """
        extends: classic
        author: The Smiths
        version: 1.10
        settings: {bombs: {type: number, default: {2: 1, 5: 3}}}
        cards: {bomb: {wilds: bombs}}
    """
    rules = load(path := write(tmp_path, text))

    def in_play(rules, players):
        view = rules.new_game(players, seed=1).view(None)
        return view.draw_size + view.discard_size + sum(view.hand_sizes)

    assert [in_play(rules, players) for players in (2, 4, 5)] == [109, 109, 111]
    assert in_play(load(path, settings={"bombs": 0}), 5) == 108
    assert "109 for 2-4 players; 111 for 5-10 players" in book(rules)
    assert "Author: The Smiths; Version: 1.10" in book(rules)


def test_a_game_has_its_own_word_for_a_colour_and_its_own_scoring():
    rules = load(ROOT / "examples/games/mau-mau.yaml")
    assert "Once somebody has 100" in book(rules)
    assert "colour" not in book(rules).lower()
    assert {card.color for card in rules.deck if card.wild} == {*rules.program.colors}


REFUSED = {
    "variables: {a: {type: numbers, per: card}}": "cannot hold a list",
    "variables: {a: {type: cards, seen_by: everyone}}": "is private",
    "variables: {a: {type: numbers, start: '[1]'}}": "starts empty",
    "actions: {a: {kind: clock}}": "needs `seconds`",
    "actions: {a: {seconds: 3}}": "goes only with `kind: clock`",
    "actions: {a: {do: turn top face down}}": "how a face-down card looks",
    "actions: {a: {do: go ahead}}": "only an `instead` rule",
    "cards: {a: {face_down: true, wilds: 1}}": "has no copies",
    "cards: {a: {wilds: lots}}": "expected a whole number",
    "deck: [red 5..3]": "range is empty",
    "paints: {red: 'rgb(1)'}": "is no paint",
    "set: {hand_size: {many: 3}}": "one for each size of table",
    "set: {hand_size: {2: 0}}": "at least 1",
    "rules: {a: {slot: colors, after: play, do: reverse}}": "no slot `colors`",
    "use: invent-a-rule\nset: {inventable: [double-deck]}": "cannot be switched in play",
    "use: invent-a-rule\nset: {inventable: [jump-inn]}": "no variant or file `jump-inn`",
}


@pytest.mark.parametrize("text", REFUSED)
def test_a_misuse_is_refused_with_the_cause(tmp_path, text):
    with pytest.raises(unodsl.RulesError, match=re.escape(REFUSED[text])):
        load(write(tmp_path, f"extends: classic\n{text}"))


NEW = "turn-clock blitz seat-shuffle blind-draw skip-chains counter-anything negative-draws"
NEW += " pass-left invent-a-rule handicap"


def test_the_files_that_prove_these_stay_short():
    def lines(path):
        return len((ROOT / path).read_text(encoding="utf-8").partition("\ntests:")[0].splitlines())

    assert max(lines(f"rulesets/house/{name}.yaml") for name in NEW.split()) <= 15
    assert lines("examples/games/mau-mau.yaml") <= 35
