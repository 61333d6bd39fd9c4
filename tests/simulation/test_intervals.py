"""Intervals are judged by how often they hold the truth, which a far longer run stands in for."""

import statistics
from collections import defaultdict

import pytest
from support import library, load, write

from unodsl.backends.c import toolchain
from unodsl.bots.batch import Batch
from unodsl.simulation import estimates
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.gather import Gathered
from unodsl.simulation.runners import make_runner
from unodsl.simulation.summary import summarise

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not any(toolchain.compilers()), reason="there is no C compiler"),
]

BOTS = ("random",) * 4
# All the rounds of a match share one toss, so they are far from independent.
COIN = """
    extends: classic
    settings:
      sizes: {type: odds, default: {short: 1, long: 1}}
    variables:
      size: {lasts: match}
    rules:
      toss:
        before: set_up
        when: size == 0
        do: size = if roll(sizes) == short then 3 else 11
      use-size:
        instead: cards_dealt
        value: if size == 0 then 7 else size
      block:
        after: play
        when: size == 3 and card is 0
        do: end the round
"""


def player(rules, matches, cards=False):
    runner = make_runner(rules, library().offers, BOTS, "native", cards)

    def play(seed, count):
        batch = Batch(BOTS, seed, 0, count, matches)
        return summarise(rules, batch, seed, Gathered(runner.play_batch(batch), count), cards)

    return play


def intervals_in(data, path=""):
    """Each figure of a summary that has an interval, as its value and that interval."""
    if isinstance(data, dict) and "low" in data:
        yield path, (data.get("mean", data.get("share")), data["low"], data["high"])
    elif isinstance(data, (dict, list)):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from intervals_in(item, f"{path}/{key}")


def check_coverage(held, least=0.905):
    """Of 300 intervals at 95%, under 90.5% or over 99% hold for one figure in a thousand."""
    covered = {name: statistics.mean(cases) for name, cases in held.items()}
    assert {name: share for name, share in covered.items() if not least <= share <= 0.99} == {}
    assert 0.935 < statistics.mean(covered.values()) < 0.965


@pytest.mark.parametrize(("text", "count"), [(COIN, 60), ("use: [partners]", 100)])
def test_the_intervals_of_matches_hold_nineteen_times_in_twenty(tmp_path, text, count):
    play, held = player(load(write(tmp_path, text)), matches=True), defaultdict(list)
    long_run = intervals_in(play(0, 30_000).summary)
    truths = {name: true for name, (true, low, high) in long_run if 0.05 < true != 1 and low < high}
    for seed in range(1, 301):
        for name, (_, low, high) in intervals_in(play(seed, count).summary):
            if name in truths:
                held[name].append(low <= truths[name] <= high)
    assert {"/plays", "/points", "/fired/card skip", "/shares/by_seat/0"} < held.keys()
    check_coverage(held)


@pytest.mark.parametrize(("matches", "count"), [(False, 1000), (True, 100)])
def test_paired_differences_hold_nineteen_times_in_twenty(matches, count):
    plays = [player(load(use=use), matches) for use in ([], ["no-wild-on-wild"])]

    def compared(seed, count):
        first, second = (Column("", play(seed, count)) for play in plays)
        for measure in Comparison([first, second]).measures:
            if first.estimate(measure).value:
                yield measure.key, first.estimate(measure), second.estimate(measure)

    truths = {key: after.value - before.value for key, before, after in compared(0, 200 * count)}
    held = defaultdict(list)
    for seed in range(1, 301):
        for key, before, after in compared(seed, count):
            low, high = estimates.difference(before, after, estimates.critical_value())
            held[key].append(low <= truths[key] <= high)
    assert {"plays", "plays_sd", "wins_p1"} < held.keys()
    check_coverage(held)


def test_a_comparison_gains_from_dealing_the_same_cards():
    runs = [player(load(use=use), matches=False)(1, 10_000) for use in ([], ["no-wild-on-wild"])]
    comparison = Comparison([Column("", run) for run in runs])
    points = comparison.as_data()["results"][1]["differences"]["points"]
    errors = [run.figures.mean("points").error for run in runs]
    unpaired = 2 * estimates.critical_value(comparison.tests) * sum(e * e for e in errors) ** 0.5
    assert points["high"] - points["low"] < 0.65 * unpaired


def test_matches_under_rules_that_are_alike_are_seldom_called_different(tmp_path):
    play, alarms = player(load(write(tmp_path, COIN)), matches=True), 0
    for trial in range(100):
        columns = [Column("same", play(2 * trial + n, 100)) for n in range(2)]
        comparison = Comparison(columns)
        alarms += any(map(comparison.really_different, columns))
    # At 1 in 20 there would be 5, and more than 10 about once in a hundred such tests.
    assert alarms <= 10


@pytest.mark.parametrize(("matches", "count"), [(False, 300), (True, 40)])
def test_the_intervals_of_cards_hold_nineteen_times_in_twenty(matches, count):
    play, held = player(load(), matches, cards=True), defaultdict(list)
    truths = dict(intervals_in(play(0, 300 * count).summary["cards"]))
    for seed in range(1, 201):
        for name, (_, low, high) in intervals_in(play(seed, count).summary["cards"]):
            held[name.rpartition("/")[2]].append(low <= truths[name][0] <= high)
    assert held.keys() == {"dealt", "played"}
    check_coverage(held)
