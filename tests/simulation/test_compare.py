import csv
import io
import json
import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest
from support import library, load, write
from typer.testing import CliRunner

import unodsl
from unodsl.bots.batch import GROUPS, Batch, Groups, Totals
from unodsl.cli import make_app
from unodsl.simulation.comparison import Column, Comparison, Entrant, compare
from unodsl.simulation.contenders import Contender, contenders
from unodsl.simulation.gather import Gathered
from unodsl.simulation.page import comparison_page
from unodsl.simulation.run import Execution, Games, run
from unodsl.simulation.summary import summarise
from unodsl.simulation.text import comparison_text


def command(*arguments):
    quick = ["--backend", "python", "--jobs", "1", "--seed", "1"]
    return CliRunner().invoke(make_app("compare"), ["compare", *map(str, arguments), *quick])


@cache
def played(hand_size=7, seed=1, rounds=300, bots="random"):
    rules = load(settings={"hand_size": hand_size})
    games = Games.asked([rules], rounds, None, None, bots.split(","), seed)
    return run(rules, games, Execution(library().offers, backend="python", jobs=1))


def made_up(wins):
    """A run in which each seat, and the bot at that place, won so many rounds."""
    rounds, bots = sum(wins), ("expert", "random", "random", "random")
    winners = [seat for seat, count in enumerate(wins) for _ in range(count)]
    random.Random(wins[0]).shuffle(winners)
    sums = defaultdict(lambda: [0] * GROUPS)
    for number, seat in enumerate(winners):
        for figure in ("games", "rounds", f"seat {seat}", f"place {seat}"):
            sums[figure][number % GROUPS] += 1
    by_seat = Counter(winners)
    totals = Totals(rounds, wins_by_seat=by_seat, wins_by_place=by_seat, groups=Groups.of(sums))
    totals.plays = totals.points = totals.largest_hand = totals.largest_debt = Counter({0: rounds})
    return summarise(load(), Batch(bots, 1, 0, rounds), 1, Gathered(totals, rounds))


def with_skill(column, wins):
    return replace(column, skill=made_up([wins, 10_000 - wins, 0, 0]))


def words(comparison):
    return " ".join(comparison_text(comparison, 80).split())


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("jump-in", [("classic", ("jump-in",), (), ())]),
        ("flip+jump-in+mercy", [("flip", ("jump-in", "mercy"), (), ())]),
        ("hand_size=5,9", [("classic", (), (), (f"hand_size={n}",)) for n in (5, 9)]),
        ("classic+without=uno-call", [("classic", (), ("uno-call",), ())]),
        ("x=[+1, 2],+5", [("classic", (), (), (a,)) for a in ("x=[+1, 2]", "x=+5")]),
    ],
)
def test_an_argument_spells_rulesets_variants_and_settings(argument, expected):
    found = contenders(["classic", argument], "classic", library())[1:]
    assert [(c.ruleset, c.use, c.drop, c.assignments) for c in found] == expected


def test_one_alone_is_compared_with_the_rules_under_it():
    assert contenders(["jump-in"], "flip", library()) == [
        Contender("flip", "flip"),
        Contender("jump-in", "flip", ("jump-in",)),
    ]


def test_a_file_wins_whatever_its_name_and_a_variant_file_goes_on_the_rules(tmp_path):
    ruleset = str(write(tmp_path, "extends: classic", "a+b=c,d.yaml"))
    variant = str(write(tmp_path, "rules: {}", "variant.yaml"))
    assert contenders([ruleset, variant], "flip", library()) == [
        Contender(ruleset, ruleset),
        Contender(variant, "flip", (variant,)),
    ]


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("jumpin", "did you mean `jump-in`"),
        ("classic+", "empty part"),
        ("hand_size=5,", "empty part"),
        ("+".join(f"{name}=1,2,3,4" for name in "abcdefghijklmnopqrst"), "at most 50"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(argument, message):
    with pytest.raises(unodsl.UnoError, match=message):
        contenders([argument], "classic", library())


def test_a_real_difference_is_said_in_words_with_both_figures():
    seven, three = played(), played(hand_size=3)
    text = words(Comparison([Column("seven", seven), Column("three", three)]))
    figures = f"{three.summary['mean_plays']:.2f} cards against {seven.summary['mean_plays']:.2f}"
    assert f"three against seven Real: rounds are shorter: {figures}" in text


def test_other_seeds_of_the_same_rules_differ_only_by_noise():
    comparison = Comparison([Column("a", played()), Column("b", played(seed=2))])
    assert "No real difference was found" in words(comparison)


def test_a_handful_of_rounds_gets_no_verdict():
    few = [Column(str(size), played(hand_size=size, rounds=10)) for size in (7, 1)]
    text = words(Comparison(few))
    assert "Too few rounds" in text
    assert "Real:" not in text


def test_skill_is_told_against_pure_luck_and_against_the_first():
    columns = [with_skill(Column("a", played()), 3600), with_skill(Column("b", played()), 2520)]
    text = words(Comparison(columns))
    assert "a: it has 36.0% of the wins, 1.44 times the 25.0% of pure luck" in text
    assert "b: it has 25.2% of the wins, which cannot be told from" in text
    assert "Real: luck matters more" in text


def test_a_seat_that_wins_too_often_is_named():
    unfair = Column("b", made_up([60, 130, 60, 50]))
    text = words(Comparison([Column("a", played()), unfair]))
    assert "a gap within the noise. b:" in text
    assert "b: p2 has 43.3% of the wins and p4 has 16.7%, so the seat really matters" in text


def test_of_many_columns_only_the_unfair_and_the_ends_of_skill_are_told():
    runs = [made_up([75] * 4)] * 4 + [made_up([60, 130, 60, 50])]
    skills = (3000, 5000, 2800, 4000, 3500)
    columns = map(with_skill, map(Column, "abcde", runs), skills)
    assert (
        "How fair the seats are e: p2 has 43.3% of the wins and p4 has 16.7%, so the seat really "
        "matters. In every other column, the gaps between the seats are within the noise. How much "
        "skill matters, by one expert among random bots Least at c: it has 28.0% of the wins, 1.12 "
        "times the 25.0% of pure luck. Most at b: it has 50.0% of the wins, 2.00 times"
    ) in words(Comparison(list(columns)))


def test_many_contenders_still_fit_the_terminal():
    comparison = Comparison([Column(f"contender-{n}", played()) for n in range(9)])
    text = comparison_text(comparison, 80)
    assert max(map(len, text.splitlines())) <= 80
    assert any(line.split()[::2] == ["contender-0", "contender-8"] for line in text.splitlines())


def test_ctrl_c_keeps_the_runs_that_were_made():
    def play(label, rules, games):
        if label == "c":
            raise KeyboardInterrupt
        return played()

    games = Games(300, False, 4, ("random",) * 4, 1)
    comparison = compare([Entrant(label, load(), games) for label in "abc"], play, skill=True)
    assert comparison.interrupted
    assert "b against a" in words(comparison)
    assert "b against a" in comparison_page(comparison)


@pytest.mark.slow
def test_each_column_is_what_simulate_gives_and_its_own_setting_wins():
    done = command("hand_size=7,3", "--set", "hand_size=9", "--rounds", 20, "--format", "json")
    results = json.loads(done.stdout)["results"]
    assert [each["label"] for each in results] == ["hand_size=7", "hand_size=3"]
    for each, size in zip(results, (7, 3), strict=True):
        assert each["plays"] == played(hand_size=size, rounds=20).summary["plays"]
        skilled = played(hand_size=size, rounds=20, bots="expert,random").summary
        assert each["skill"]["share"] == skilled["wins_by_bot"]["expert"] / 20


def test_the_csv_has_a_row_each_and_the_report_is_written(tmp_path):
    page = tmp_path / "report.html"
    done = command("jump-in", "--rounds", 30, "--no-skill", "--format", "csv", "--report", page)
    first, second = csv.DictReader(io.StringIO(done.stdout))
    assert (first["label"], second["label"]) == ("classic", "jump-in")
    change = float(second["mean_plays"]) - float(first["mean_plays"])
    assert float(second["differences.plays.change"]) == pytest.approx(change, abs=1e-5)
    assert "Jump in against Classic" in page.read_text(encoding="utf-8")


def test_a_report_that_cannot_be_written_is_refused_before_any_play(tmp_path):
    rules = write(tmp_path, "extends: classic")
    for path, cause in [(rules, "not an HTML"), (tmp_path, "a folder"), (rules / "x", "no folder")]:
        done = command("jump-in", "--rounds", 10**9, "--report", path)
        assert cause in str(done.exception)
    assert rules.read_text() == "extends: classic"


@pytest.mark.slow
def test_the_baseline_is_named_for_all_that_the_flags_make_it():
    flags = ["--with", "jump-in", "--set", "hand_size=3", "--rounds", 2, "--no-skill"]
    done = command("without=uno-call", *flags, "--format", "json")
    labels = [each["label"] for each in json.loads(done.stdout)["results"]]
    assert labels == ["classic+jump-in+hand_size=3", "without=uno-call"]


def test_nothing_to_compare_with_is_wrong_usage():
    assert command("classic").exit_code == 2


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text.append(data)


def test_the_page_has_plots_loads_nothing_and_keeps_names_as_text():
    name = '"><script src=x>'
    odd = played(hand_size=3)
    odd = odd._replace(summary={**odd.summary, "fired": {name: {"mean": 1}}})
    page = Page(comparison_page(Comparison([Column("plain", played()), Column(name, odd)])))
    assert page.tags.count("polyline") == 2
    assert "circle" in page.tags
    assert "script" not in page.tags
    assert not page.attributes & {"src", "href"}
    assert name in page.text


@pytest.mark.slow
def test_identical_games_are_not_put_down_to_noise():
    said = " ".join(command("target=100,300", "--rounds", 20, "--no-skill").stdout.split())
    assert "the games were identical" in said and "--matches" in said
    assert "identical" not in command("target=1,300", "--matches", 2, "--no-skill").stdout


def test_a_setting_of_a_variant_that_is_off_names_that_variant():
    assert "it belongs to `mercy`" in str(command("Mercy-Limit=10,20").exception)
    assert "belongs" not in str(command("hand_sise=5,7").exception)
