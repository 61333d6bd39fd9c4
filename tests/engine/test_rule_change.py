import pytest
from support import load, write

import unodsl
from unodsl.engine.referee import Referee

LASTING = """
    extends: classic
    words: {{mood: [{moods}]}}
    variables:
      lives: {{per: seat, lasts: match, seen_by: everyone}}
      feeling: {{type: mood, lasts: match, seen_by: everyone}}
      trophy: {{type: card, lasts: match}}
      shown: {{type: kind, seen_by: everyone}}
    rules:
      three-lives: {{about: x, after: start_match, do: seats.lives = 3}}
      show-off: {{about: x, after: set_up, when: trophy is not none, do: shown = trophy.kind}}
      wear:
        about: x
        after: end_round
        do: |
          (seats where it != round_winner).lives -= 1
          feeling = glad; trophy = top
"""


def lasting(folder, moods="sad, glad", **settings):
    return load(write(folder, LASTING.format(moods=moods)), settings=settings)


def in_round(number, rules, seed=1):
    game = rules.new_game(3, seed)
    while game.round < number:
        game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
    return game


def under(game, rules):
    return Referee(game).dealt_under(rules)


def lives(game):
    return [game.view(None).fact("lives", seat) for seat in range(3)]


def test_the_match_goes_on_with_its_scores_results_and_dealer():
    old = in_round(3, load(settings={"target": 5000}))
    new = under(old, load("flip", settings={"hand_size": 4, "target": 5000}))
    assert (new.round, new.scores, new.results) == (3, old.scores, old.results)
    assert new.history == old.history and new.view(0).dealer == old.view(0).dealer
    assert min(new.view(0).hand_sizes) == 4 and any(new.scores)
    while new.round == 3:
        new.apply(new.waiting_on, new.legal(new.waiting_on)[0])
    assert [result.round for result in new.results] == [1, 2, 3]


@pytest.mark.parametrize("round", [1, 2])
def test_the_deal_that_is_given_up_says_nothing_of_the_new_one(round):
    old = in_round(round, load())
    new = under(old, old.rules)
    again = under(new, old.rules)
    assert len({game.view(0).hand for game in (old, new, again)}) == 3
    assert (again.round, again.scores) == (round, old.scores)


def test_a_variable_that_both_rules_have_is_carried_by_name(tmp_path):
    old = in_round(2, lasting(tmp_path))
    new = under(old, lasting(tmp_path, moods="glad, sad", hand_size=5))
    assert sorted(lives(new)) == [2, 2, 3] and lives(new) == lives(old)
    assert new.view(0).fact("feeling") == "glad"
    assert new.view(0).fact("shown") == old.view(0).fact("shown") is not None


@pytest.mark.slow
def test_a_card_is_not_carried_into_another_deck(tmp_path):
    old = in_round(2, lasting(tmp_path))
    assert under(old, lasting(tmp_path, decks=2)).view(0).fact("shown") is None


def test_a_new_variable_starts_as_it_would_in_a_new_match(tmp_path):
    assert lives(under(in_round(2, load()), lasting(tmp_path))) == [3, 3, 3]


def test_rules_that_cannot_take_over_are_refused(tmp_path):
    asking = """
        extends: classic
        rules:
          stakes:
            about: x
            after: start_match
            do: dealer = first(seats) chooses from seats
    """
    game = in_round(2, load())
    with pytest.raises(unodsl.UnoError, match="asks a question as a match starts"):
        under(game, load(write(tmp_path, asking)))
    with pytest.raises(unodsl.UnoError, match="for 2 players, not 3"):
        under(game, load("dice"))


def test_a_redeal_after_a_change_keeps_what_the_seat_sees():
    game = under(in_round(2, load()), load(use=["seven-zero"]))
    for _ in range(30):
        game.apply(game.waiting_on, game.legal(game.waiting_on)[0])
        if not game.view(None).question:
            twin = game.redeal(0, 5)
            assert twin.view(0) == game.view(0) and twin.results == game.results
