from collections import Counter
from functools import cache
from math import comb
from random import Random
from types import SimpleNamespace

import pytest
from support import library, load, write

from unodsl.bots.batch import Batch, play_batch
from unodsl.bots.catalog import BUILT_IN
from unodsl.bots.driver import Driver
from unodsl.bots.features import Features
from unodsl.bots.network import FEATURES, score
from unodsl.bots.observation import chance_of_none
from unodsl.bots.policy import LARGEST_HOARD
from unodsl.bots.styles import STYLES
from unodsl.bots.traits import traits_of
from unodsl.simulation import native

NEW_CARDS = """
    extends: classic
    cards:
      sting: {per_color: 1, points: 20, effect: next takes 3}
      nap: {per_color: 1, points: 20, effect: skip next}
      about_turn: {per_color: 1, points: 20, effect: reverse}
      sweep:
        per_color: 1
        points: 20
        effect: if not opening then player discards player.hand where it.color == card.color
      trade: {wilds: 2, points: 40, effect: if not opening then swap player.hand with next.hand}
      dud: {per_color: 1, points: 20}
"""


@cache
def classic(*use):
    return load(use=use)


def decisions(bot, players, rounds, rules=None):
    """Each real choice of the bot in p1 against `random`: the game then, its options, its pick."""
    rules, seen = rules or classic(), []
    for seed in range(rounds):
        game, mind = rules.new_game(players, seed, rounds=1), BUILT_IN[bot](rules, seed)

        def choose(view, actions, game=game, mind=mind):
            chosen = mind.choose(view, actions)
            if len(actions) > 1:
                seen.append((game.clone(), actions, chosen))
            return chosen

        others = [BUILT_IN["random"](rules, seed + seat) for seat in range(1, players)]
        list(
            Driver(game, [SimpleNamespace(choose=choose, react=mind.react), *others], seed).steps()
        )
    return seen


def plays(actions):
    return [action.card for action in actions if action.kind == "move" and action.card]


def sort_of(card):
    return 2 if card.wild else 0 if card.kind.isdigit() else 1


def test_traditional_plays_numbers_first_and_wilds_last():
    met = Counter()
    for _, actions, chosen in decisions("traditional", 3, 30):
        if sorts := {sort_of(card) for card in plays(actions)}:
            assert sort_of(chosen.card) == min(sorts)
            met[min(sorts)] += len(sorts) > 1
    assert met[0] > 10 and met[1] > 3


def test_traditional_keeps_two_cards_of_one_colour_when_it_can():
    def keeps_pair(hand, card):
        colors = Counter(held.color for held in hand if held.color) - Counter([card.color])
        return max(colors.values(), default=0) > 1

    met = 0
    for game, actions, chosen in decisions("traditional", 2, 150):
        hand = game.view(0).hand
        alike = [card for card in plays(actions) if sort_of(card) == sort_of(chosen.card)]
        if len({keeps_pair(hand, card) for card in alike}) == 2:
            assert keeps_pair(hand, chosen.card)
            met += 1
    assert met > 3


@pytest.mark.parametrize("bot", ["casual", "traditional"])
def test_the_plain_bots_name_their_longest_colour(bot):
    named = [(g, chosen) for g, _, chosen in decisions(bot, 3, 30) if g.view(0).question]
    assert len(named) > 10
    for game, chosen in named:
        colors = Counter(card.color for card in game.view(0).hand if card.color)
        assert colors[chosen.value] == max(colors.values(), default=0)


def test_only_casual_forgets_its_call_and_only_sometimes():
    view = classic().new_game(2, 1).view(0)
    call = [action for action in classic().compiled.every_action if action.kind == "call"]

    def forgotten(name):
        bot = BUILT_IN[name](classic(), 1)
        return sum(bot.react(view, call) is None for _ in range(1000))

    assert 60 < forgotten("casual") < 140
    assert forgotten("traditional") == forgotten("expert") == 0


@pytest.mark.parametrize("bot", STYLES)
def test_a_choice_does_not_depend_on_hidden_cards(bot):
    moved = 0
    for game, _, _ in decisions(bot, 3, 6):
        if game.view(0).question is None:
            twin = game.redeal(0, 5)
            moved += twin.view(1).hand != game.view(1).hand
            picks = [
                BUILT_IN[bot](classic(), 1).choose(g.view(0), g.legal(0)) for g in (game, twin)
            ]
            assert picks[0].text == picks[1].text
    assert moved > 20


def held_back(rules):
    return [
        (game.view(0), plays(actions), chosen)
        for game, actions, chosen in decisions("expert", 2, 40, rules)
        if plays(actions) and not chosen.card
    ]


def test_expert_holds_back_but_only_a_small_hand_and_never_its_last_card():
    found = held_back(classic())
    assert found
    for view, _, _ in found:
        assert not view.owed
        assert 1 < len(view.hand) <= LARGEST_HOARD


@pytest.mark.slow
def test_expert_does_not_draw_by_choice_when_that_can_cost_many_cards():
    assert "draw" in {chosen.text for _, _, chosen in held_back(classic())}
    assert "draw" not in {chosen.text for _, _, chosen in held_back(classic("draw-until-playable"))}


def traits_by_kind(rules, players):
    traits = traits_of(rules, players)
    return {
        card.kind: {
            name
            for name in ("harm", "skips", "reverses", "sheds", "swaps")
            if getattr(traits, name)[face]
        }
        for face, card in enumerate(rules.program.faces)
    }


def test_what_a_new_card_does_is_found_by_trying_it(tmp_path):
    found = traits_by_kind(load(write(tmp_path, NEW_CARDS)), 4)
    assert {kind: does for kind, does in found.items() if does} == {
        **{kind: {"harm"} for kind in ("sting", "draw2", "wild4")},
        **{kind: {"skips"} for kind in ("nap", "skip")},
        **{kind: {"reverses"} for kind in ("about_turn", "reverse")},
        "sweep": {"sheds"},
        "trade": {"swaps"},
    }


def test_what_a_card_does_depends_on_the_number_of_players():
    assert traits_by_kind(classic(), 2)["reverse"] == {"reverses", "skips"}


def test_expert_beats_random_with_new_cards(tmp_path):
    rules = load(write(tmp_path, NEW_CARDS))
    totals = play_batch(rules, library().offers, Batch(("expert", "random"), 2, 0, 200))
    assert totals.wins_by_place[0] > 120


def test_the_chance_of_holding_none_is_that_of_a_deal():
    for cards, size in ((0, 5), (10, 1), (10, 7), (25, 3), (58, 3)):
        exact = 100 * comb(60 - cards, size) / comb(60, size)
        assert chance_of_none(SimpleNamespace(unseen=60), cards, size) == pytest.approx(
            exact, abs=1
        )


@pytest.mark.parametrize("weights", STYLES["expert"], ids=STYLES["expert"]._fields)
def test_packed_weights_give_the_plain_sums(weights):
    chance = Random(1)
    for _ in range(20):
        values = [chance.randint(-200, 300) for _ in FEATURES]
        direct, *units = (
            sum(value * weight for value, weight in zip(values, column, strict=True))
            for column in zip(*weights.rows, strict=True)
        )
        layer = sum(out * max(unit, 0) for out, unit in zip(weights.out, units, strict=True))
        assert score(Features(*values), None, weights) == 100 * direct + layer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("use", "bots", "least"),
    [
        ((), ("expert", "random"), 0.78),
        ((), ("expert", "random", "random", "random"), 0.393),
        ((), ("expert", "traditional"), 0.67),
        (("partners",), ("expert", "traditional") * 2, 0.62),
    ],
)
def test_expert_reaches_its_share_of_classic_rounds(use, bots, least):
    batch = Batch(bots, 3, 0, 30_000)
    wins = native.prepare(classic(*use), bots).play(batch).wins_by_place
    assert sum(wins[at] for at, bot in enumerate(bots) if bot == "expert") > least * batch.count


@pytest.mark.slow
def test_a_full_table_of_experts_ends_when_the_hands_hold_the_whole_deck():
    batch = Batch(("expert",) * 10, 1, 0, 400)
    totals = native.prepare(load("all-wild"), batch.bots).play(batch)
    assert totals.truncated == 0
    assert max(totals.plays) < 3000
