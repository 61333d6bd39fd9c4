"""The editions under random play, alone and with every variant."""

import re
from collections import Counter
from functools import cache

import pytest
from contract import check_contract
from support import ROOT, library, load, slow_but
from typer.testing import CliRunner

import unodsl
from unodsl.bots.driver import Driver, bot_seed
from unodsl.bots.simple import RandomBot
from unodsl.cli import make_app

EDITIONS = [
    "official", "modern", "attack", "flip", "dare", "coloradd", "spin", "roboto", "wild-jackpot",
    "dice", "h2o", "super-mario", "no-mercy", "all-wild", "flex",
]  # fmt: skip
MOST_PLAYERS = {"dice": 2, "roboto": 6, "no-mercy": 6, "flex": 8}
VARIANTS = [
    name for name in library().names("variants") if library().named("variants", name).bundled
]

edition_rules = cache(load)


def played_out(rules, players, seed, rounds=None):
    game = rules.new_game(players=players, seed=seed, rounds=rounds)
    bots = [RandomBot(rules, bot_seed(seed, seat)) for seat in range(players)]
    for _ in Driver(game, bots, seed).steps():
        assert game.round < 1000
    assert game.over, "a round was cut off"
    return game


def scenarios_pass(*paths):
    result = CliRunner().invoke(make_app("test"), ["test", "--coverage", *map(str, paths)])
    assert result.exit_code == 0, result.output
    assert "never reached" not in result.stdout, result.stdout
    return int(result.stdout.splitlines()[-1].split()[0])


@pytest.mark.slow
def test_the_scenarios_of_one_edition_pass_and_reach_every_rule_and_card():
    assert scenarios_pass(ROOT / "rulesets/no-mercy.yaml")


@pytest.mark.slow
def test_and_so_do_those_of_the_rest():
    assert scenarios_pass(*(ROOT / "rulesets" / f"{name}.yaml" for name in EDITIONS)) >= 129


@pytest.mark.slow
def test_the_examples_pass_their_scenarios():
    assert scenarios_pass(ROOT / "examples/editions", ROOT / "examples/games") >= 12


@pytest.mark.parametrize("edition", slow_but(["official", "flip", "dice"], EDITIONS))
def test_the_contract_holds_and_a_match_is_won(edition):
    rules = edition_rules(edition)
    most = MOST_PLAYERS.get(edition, 10)
    assert rules.table_sizes == tuple(range(2, most + 1))
    check_contract(rules, min(most, 4), seed=1, actions=120)
    assert played_out(rules, min(most, 3), seed=1).winners


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS)
def test_that_is_so_at_every_table_size(edition):
    rules = edition_rules(edition)
    for players in rules.table_sizes:
        check_contract(rules, players, seed=players)
        assert played_out(rules, players, seed=players).winners


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_rule_and_special_card_says_what_it_does(edition):
    program = edition_rules(edition).program
    special = {card.kind for card in program.faces if card.number is None}
    assert [kind.name for kind in program.kinds if kind.name in special and not kind.about] == []
    assert [rule.name for rule in program.rules if not rule.about] == []
    assert [setting.name for setting in program.settings if not setting.about] == []


def test_the_launcher_fires_as_its_odds_say():
    odds = dict(edition_rules("attack").program.setting("launcher_odds"))
    assert (sum(odds.values()), odds[0]) == (100, 65)
    fired = Counter()
    for seed in range(600):
        game = edition_rules("attack").new_game(players=2, seed=seed)
        view = game.view(game.waiting_on)
        if not view.question and not view.owed:
            game.apply(view.seat, "draw")
            fired[game.view(view.seat).hand_sizes > view.hand_sizes] += 1
    assert fired[True] / fired.total() == pytest.approx(0.35, abs=0.06)


def test_anyone_may_begin_in_roboto_whoever_dealt():
    games = [edition_rules("roboto").new_game(players=3, seed=seed) for seed in range(30)]
    assert {(game.waiting_on - game.view(0).dealer) % 3 for game in games} == {0, 1, 2}


def test_the_highest_roll_starts_at_dice():
    for seed in range(20):
        game = edition_rules("dice").new_game(players=2, seed=seed)
        rolls = [event.slots() for event in game.opening if "who starts" in event.template][-2:]
        best = max(rolls, key=lambda roll: roll["hand"][1][0].number or 0)
        assert best["player"][1] != game.view(0).dealer


def test_coloradd_shows_symbols_that_a_file_can_change():
    bundled = edition_rules("coloradd").program
    own = load(str(ROOT / "examples/editions/letter-symbols.yaml")).program
    assert bundled.setting("show_symbols") and own.setting("show_symbols")
    assert len(set(dict(bundled.symbols).values())) == 4
    assert dict(own.symbols)["red"] == "R"


@pytest.mark.parametrize(
    ("edition", "variant", "target"),
    [("dice", "rounds-won", 3), ("attack", "lowest-total", 100), ("flip", "jump-in", 500)],
)
def test_a_variant_works_on_an_edition(edition, variant, target):
    rules = load(edition, use=[variant])
    assert rules.program.setting("target") == target
    assert played_out(rules, 2, seed=2).winners


@pytest.mark.parametrize(
    ("edition", "variant", "reason"),
    [
        ("attack", "stack-draw-two", "`stack-draw-two` needs `draw2`"),
        ("flip", "zero-rotate", "`zero-rotate` needs `0`"),
        ("dare", "challenge-draw-four", "`challenge-draw-four` needs"),
        ("dice", "double-deck", "`dice` cannot be used with `double-deck`"),
    ],
)
def test_a_variant_that_cannot_work_is_refused_with_the_reason(edition, variant, reason):
    with pytest.raises(unodsl.RulesError, match=re.escape(reason)):
        load(edition, use=[variant])


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_edition_takes_the_variant_or_says_why_not(variant):
    for seed, edition in enumerate(EDITIONS, VARIANTS.index(variant)):
        try:
            check_mix(edition, variant, seed)
        except Exception as error:
            error.add_note(f"--rules {edition} --with {variant} --seed {seed}")
            raise


def check_mix(edition, variant, seed):
    try:
        # With small hands, a short game sees last cards and scoring.
        rules = load(edition, use=[variant], settings={"hand_size": 3 + seed % 3})
    except unodsl.RulesError as refusal:
        found = refusal.diagnostics[0]
        assert found.code in ("conflict", "missing-requirement")
        assert re.search("needs|cannot be used with|face down|both replace", found.message)
        return
    sizes = rules.table_sizes[:4]
    players = sizes[seed % len(sizes)]
    check_contract(rules, players, seed, actions=80)
    played_out(rules, players, seed, rounds=2)
