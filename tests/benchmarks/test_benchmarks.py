import runpy
import shutil
import subprocess
import sys

import pytest
from support import ROOT, load

from unodsl.simulation import simulate
from unodsl.simulation.estimates import critical_value

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("cc"), reason="classic.c needs a C compiler"),
]

BASELINE = runpy.run_path(str(ROOT / "benchmarks" / "hand_wired.py"))
ROUNDS = 400_000
# Two means and each seat's wins, at each of the three tables.
BOUND = critical_value(3 * 2 + 2 + 4 + 10)


@pytest.fixture(scope="module")
def hand_wired(tmp_path_factory):
    return BASELINE["HandWired"](tmp_path_factory.mktemp("baseline"))


def largest_gap(rules, hand_wired, players):
    ours = simulate(rules, rounds=ROUNDS, players=players, seed=1, backend="native")
    gaps = BASELINE["gaps"](ours, hand_wired.play(players, ROUNDS))
    return max(gaps, key=lambda gap: abs(gap.errors))


@pytest.mark.parametrize("players", [2, 4, 10])
def test_classic_agrees_with_the_engine_wired_by_hand(hand_wired, players):
    gap = largest_gap(load(), hand_wired, players)
    assert abs(gap.errors) < BOUND, gap


def test_that_check_notices_a_missing_rule(hand_wired):
    assert abs(largest_gap(load(drop=["stack-draw-two"]), hand_wired, 4).errors) > BOUND


def test_the_benchmark_prints_a_ratio_for_each_part_asked_for():
    pytest.importorskip("rlcard")
    pytest.importorskip("pettingzoo")
    parts = ["bulk", "steps", "env", "vector", "clone", "unused", "native"]
    command = [sys.executable, ROOT / "benchmarks" / "run.py", "--seconds=0.02", "--tries=1"]
    done = subprocess.run([*command, *parts], capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    # `steps` gives two ratios.
    assert done.stdout.count(" a second") == len(parts) + 1, done.stdout
