"""`--cards`, and owning up to answers that were given at random."""

import json
import re
from functools import cache

import pytest
from support import ROOT, load, write
from typer.testing import CliRunner

from unodsl.backends.c.toolchain import compilers
from unodsl.bots.batch import Batch
from unodsl.bots.driver import Driver, bot_seed
from unodsl.bots.simple import RandomBot
from unodsl.cli import make_app
from unodsl.engine.game import DEALT_BY_LAST_SEAT
from unodsl.simulation import simulate

CASES = ROOT / "tests" / "bots" / "cases"
QUESTION = "“Take three cards in place of shedding one?” (offer)"
needs_c = pytest.mark.skipif(not any(compilers()), reason="there is no C compiler")


@cache
def case(name):
    return load(CASES / f"{name}.yaml")


def said(command, *arguments):
    quick = ["--backend", "python", "--jobs", "1", "--seed", "1"]
    done = CliRunner().invoke(make_app(command), [command, *map(str, arguments), *quick])
    assert done.exit_code == 0, done.exception
    return " ".join(done.stdout.split())


def test_the_counts_are_those_of_the_games_played_one_by_one():
    rules, batch = load(drop=["stack-draw-two", "draw2", "wild4"]), Batch((), 3, 0, 25)
    seats, wins = {}, {}
    for seed in map(batch.seed_of, range(batch.count)):
        game = rules.start("tallied", 3, seed, 1, job=DEALT_BY_LAST_SEAT)
        had = {(card.kind, "dealt", seat) for seat in range(3) for card in game.view(seat).hand}
        bots = [RandomBot(rules, bot_seed(seed, seat)) for seat in range(3)]
        for seat, action, _ in Driver(game, bots, seed).steps():
            had |= {(action.card.kind, "played", seat)} if action.word == "play" else set()
        for kind, way, seat in had:
            seats[kind, way] = seats.get((kind, way), 0) + 1
            wins[kind, way] = wins.get((kind, way), 0) + (seat == game.results[0].winner)
    cards = simulate(rules, rounds=25, players=3, seed=3, backend="python", cards=True)["cards"]
    assert {(kind, way) for kind in cards for way in ("dealt", "played")} == seats.keys()
    for (kind, way), times in seats.items():
        assert cards[kind][way]["times"] == times
        assert cards[kind][way]["share"] == pytest.approx(wins[kind, way] / times, abs=1e-6)


@pytest.mark.slow
def test_counting_cards_changes_no_other_figure():
    plain, counted = (
        simulate(case("offer"), rounds=20, seed=1, backend="python", cards=cards) | {"seconds": 0}
        for cards in (False, True)
    )
    assert "cards" not in plain
    assert counted == plain | {"cards": counted["cards"]}


@pytest.mark.slow
def test_a_card_that_wins_the_round_stands_out_alone():
    cards = simulate(case("jackpot"), rounds=300, seed=1, backend="python", cards=True)["cards"]
    assert cards["jackpot"]["dealt"]["low"] > 0.85
    assert {kind: c["stands_out"] for kind, c in cards.items() if c["stands_out"]} == {
        "jackpot": "stronger"
    }


@pytest.mark.slow
def test_a_card_that_is_far_weaker_is_named_in_words(tmp_path):
    rules = write(tmp_path, "cards: {curse: {wilds: 2, effect: player takes 25}}")
    assert "curse is far weaker than the rest" in said(
        "simulate", "--rules", rules, "--cards", "--rounds", 300
    )


@pytest.mark.slow
def test_a_comparison_with_a_new_card_points_to_the_flag():
    assert "Add --cards" in said("compare", CASES / "jackpot.yaml", "--rounds", 2, "--no-skill")
    assert "Add --cards" not in said("compare", "jump-in", "--rounds", 2, "--no-skill")


@pytest.mark.slow
def test_a_comparison_gives_the_figure_of_a_new_card_that_is_like_the_rest(tmp_path):
    rules = write(tmp_path, "cards: {plain: {per_color: 2, points: 5}}")
    flags = ("compare", rules, "--cards", "--rounds", 40, "--no-skill")
    dealt = json.loads(said(*flags, "--format", "json"))["results"][1]["cards"]["plain"]["dealt"]
    told = f"plain does not stand out: a player who is dealt one wins {dealt['share']:.1%}"
    assert told in said(*flags)


@pytest.mark.slow
def test_the_plots_of_cards_at_one_table_size_share_their_scale(tmp_path):
    page = tmp_path / "page.html"
    said(
        "compare", CASES / "jackpot.yaml", "--cards", "--rounds", 60, "--no-skill", "--report", page
    )
    plots = re.findall("(?s)won with each card.*?</svg>", page.read_text(encoding="utf-8"))
    classic, jackpot = (re.findall(r'<text x="([\d.]+)"[^>]*>(\d+%)<', plot) for plot in plots)
    assert classic == jackpot != []


def test_the_rules_may_be_named_without_the_flag():
    flags = ("--rounds", 2, "--format", "json")
    assert (
        json.loads(said("simulate", CASES / "offer.yaml", *flags))["ruleset"] == case("offer").name
    )


@pytest.mark.parametrize("bots", ["random", "chaos,random", "expert"])
def test_a_result_names_the_question_that_was_answered_at_random(bots):
    result = simulate(case("offer"), rounds=6, players=2, bots=bots, seed=1, backend="python")
    assert result["guessed"] == {QUESTION: result["fired"]["offer"]["times"]}
    assert result["guessed"][QUESTION] > 0


@pytest.mark.parametrize("bots", ["random", "expert"])
def test_classic_rests_on_no_guess(bots):
    assert simulate(load(), rounds=6, bots=bots, seed=1, backend="python")["guessed"] == {}


@pytest.mark.slow
def test_a_move_that_a_bot_cannot_judge_is_named(tmp_path):
    text = "actions: {gamble: {when: not debt_due, do: player takes 2; end the turn}}"
    rules = load(write(tmp_path, text))
    guessed = simulate(rules, rounds=3, bots="casual", seed=1, backend="python")["guessed"]
    assert list(guessed) == ["whether to take the action `gamble`"]


@pytest.mark.slow
def test_every_format_of_a_comparison_owns_up_to_guesses():
    arguments = (
        "compare",
        "classic",
        CASES / "offer.yaml",
        "--rounds",
        5,
        "--no-skill",
        "--format",
    )
    for format in ("text", "csv"):
        assert QUESTION in said(*arguments, format)
    assert QUESTION.replace("(offer)", "(Offer)") in said(*arguments, "markdown")
    assert QUESTION in json.loads(said(*arguments, "json"))["results"][1]["guessed"]


@pytest.mark.slow
@needs_c
@pytest.mark.parametrize(
    ("rules", "games"),
    [
        ("flip", {"rounds": 40}),
        (CASES / "jackpot.yaml", {"matches": 3, "bots": "casual,random"}),
        (CASES / "offer.yaml", {"rounds": 30, "bots": "expert,chaos,random"}),
    ],
)
def test_both_back_ends_count_cards_and_guesses_alike(rules, games):
    python, native = (
        simulate(rules, **games, seed=2, backend=backend, jobs=jobs, cards=True)
        for backend, jobs in (("python", 2), ("native", 1))
    )
    assert python | {"seconds": 0, "backend": ""} == native | {"seconds": 0, "backend": ""}
    assert all(card["played"]["times"] for card in list(python["cards"].values())[1:9])
