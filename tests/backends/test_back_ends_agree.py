"""What the oracle does not know: the thinking bots, and a simulation's counters and totals."""

import os
import subprocess
import sys

import pytest
from backends.agreement import check_agreement
from backends.programs import RULESETS, VARIANTS, made_up_rules, mix
from support import ROOT, library, load, write

from unodsl.backends.c.toolchain import OPTIMIZED, compilers
from unodsl.bots.batch import Batch, play_batch
from unodsl.simulation import native

pytestmark = pytest.mark.skipif(not any(compilers()), reason="there is no C compiler")


@pytest.mark.slow
def test_classic_is_played_alike_by_an_optimised_build():
    totals = check_agreement(load(), flags=OPTIMIZED, rounds=200)
    assert totals.rounds == sum(totals.wins_by_seat.values()) == 200


def test_a_broken_rule_fails_alike(tmp_path):
    text = "extends: classic\nrules:\n  broken:\n    after: lay\n    do: debt.by takes 1\n"
    assert "is none" in check_agreement(load(write(tmp_path, text)))


def test_a_seat_with_no_move_fails_alike(tmp_path):
    text = "extends: classic\nrules:\n  never:\n    forbid: draw\n"
    assert "no legal move" in check_agreement(load(write(tmp_path, text)))


@pytest.mark.parametrize("effect", ["shuffle", "invert"])
@pytest.mark.sampled(2)
def test_the_longest_held_copy_follows_a_reordered_hand(tmp_path, effect):
    text = f"extends: classic\nrules: {{mix: {{after: play, do: {effect} next.hand}}}}"
    assert (
        check_agreement(load(write(tmp_path, text), settings={"hand_size": 20}), chaos=False).rounds
        == 12
    )


def test_figures_beyond_the_histograms_are_kept(tmp_path):
    text = "cards:\n  1: {change: true, points: -900}\n  2: {change: true, points: 5000}"
    points = check_agreement(load(write(tmp_path, text)), rounds=60).points
    assert min(points) < 0
    assert max(points) > 5000


@pytest.mark.slow
def test_an_endless_round_is_cut_off_alike(tmp_path):
    text = "extends: classic\nrules:\n  again:\n    instead: go_out\n    do: player takes 3\n"
    assert check_agreement(load(write(tmp_path, text)), rounds=1).truncated == 1


@pytest.mark.slow
def test_a_deck_of_many_faces_and_cards_is_played_alike(tmp_path):
    text = "extends: classic\ncards:\n  10..79: {per_color: 1}\n"
    assert check_agreement(load(write(tmp_path, text))).rounds == 12


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_is_played_alike(ruleset):
    assert check_agreement(load(ruleset), flags=OPTIMIZED).rounds == 12


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_played_alike(variant):
    assert check_agreement(load(use=[variant]), seed=len(variant)).rounds == 12


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_mixes_are_played_alike(seed):
    assert check_agreement(mix(seed), seed, rounds=4).rounds == 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_made_up_rules_are_played_alike(tmp_path, seed):
    check_agreement(load(write(tmp_path, made_up_rules(seed))), seed, rounds=3, chaos=False)


_UNDER_SANITIZERS = """
import os, pathlib, sys
from backends.agreement import SANITIZED, check_agreement
from backends.programs import made_up_rules
from support import load, write

from unodsl.backends.c import toolchain

del os.environ["LD_PRELOAD"]  # The compiler need not run under them.
toolchain.compilers = lambda: iter([["gcc"]])
cases = [load(use=["jump-in", "seven-zero", "slap-six", "mercy", "double-deck", "runs"])]
cases += [load(name) for name in ("flip", "dice", "spin", "wild-jackpot")]
cases += [load(write(pathlib.Path(sys.argv[1]), made_up_rules(seed))) for seed in (1, 2, 3)]
for rules in cases:
    check_agreement(rules, flags=SANITIZED, rounds=3, chaos=False)
print(len(cases), "agreed")
"""


@pytest.mark.slow
def test_the_sanitizers_find_nothing(tmp_path):
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    done = subprocess.run(
        [sys.executable, "-c", _UNDER_SANITIZERS, tmp_path],
        env={
            **os.environ,
            "CC": "",
            "LD_PRELOAD": runtime,
            "ASAN_OPTIONS": "detect_leaks=0",
            "PYTHONPATH": str(ROOT / "tests"),
        },
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "8 agreed\n"), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("use", [(), ("jump-in", "seven-zero")], ids=str)
def test_the_library_for_random_alone_plays_alike_and_gives_way_to_the_whole(use):
    rules = load(use=use)
    runner = native.prepare(rules, ["random"])
    for bots in (("random",) * 4, ("random", "casual")):
        batch = Batch(bots, 3, 0, 40)
        assert runner.play(batch) == play_batch(rules, library().offers, batch)
