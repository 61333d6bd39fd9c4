"""Faults that play seldom meets, and rules that only look as if they had one."""

import re
from pathlib import Path

import pytest
from support import library, write
from validating import run

from unodsl.diagnostics import Source
from unodsl.scenarios.runner import run_file
from unodsl.validation.check import EFFORT, check_file

CASES = {
    name: (code, text)
    for name, code, text in re.findall(
        r"(?ms)^--- # (\S+): (\S+)\n(.*?)(?=^---|\Z)",
        Path(__file__).with_name("rare-faults.txt").read_text(encoding="utf-8"),
    )
}
FAULTY = [name for name, (code, _) in CASES.items() if code != "sound"]
# Finding a fault takes some seconds, so `python benchmarks/rare_faults.py` has the others.
IN_CI = [*FAULTY[:6], "late-deal", "trap", "rare-roll"]


def verdict_on(text, effort, playouts=1, above=()):
    return check_file(
        library(), Source("rules.yaml", text, "rules"), above, playouts, effort=effort
    )


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name != "four-wilds")) for name in IN_CI],
)
def test_a_rare_fault_is_found_and_comes_as_a_small_test_that_fails(name):
    code, text = CASES[name]
    verdict = verdict_on(text, 20_000 if name == "four-wilds" else EFFORT)
    (found,) = (each for each in verdict.diagnostics if each.severity == "error")
    assert (found.code, found.file) == (code, "rules.yaml")
    assert len(re.findall(r"red|yellow|green|blue|wild", found.scenario)) <= 36
    (outcome,) = run_file(library(), Source("rules.yaml", text + found.scenario, "tested"))
    assert "test-failed" in {each.code for each in outcome.errors}
    if name != "rare-roll" and "given" not in found.scenario:
        mended = Source("rules.yaml", "extends: classic\n" + found.scenario, "mended")
        assert [outcome.errors for outcome in run_file(library(), mended)] == [[]]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CASES if name not in FAULTY])
def test_what_no_deal_leads_to_is_no_fault(name):
    assert verdict_on(CASES[name][1], 25_000).diagnostics == []


@pytest.mark.slow
def test_the_findings_are_the_same_on_every_run():
    text = CASES["big-debt"][1]
    assert verdict_on(text, 60_000).diagnostics == verdict_on(text, 60_000).diagnostics != []


def test_an_ok_says_what_play_never_reached(tmp_path):
    path = write(
        tmp_path,
        """
        extends: classic
        rules:
          rare: {after: play, when: count(player.hand) > 60, do: reverse}
          common:
            after: play
            do: |
              if round > 900 then reverse
              if round > 0 then player scores 0 else reverse
        """,
    )
    lines = run("validate", path, "--playouts=9").stdout.replace(str(path), "").splitlines()
    assert lines[0].endswith("played at tables of 2 to 10)")
    assert lines[1:] == [
        "  :3: note: play never reached the rule `rare`",
        "  :7: note: play never reached a branch",
        "  :8: note: play never reached an `else`",
    ]


@pytest.mark.slow
def test_endless_rounds_are_blamed_on_the_rule_without_which_they_end():
    (found,) = verdict_on(
        """
        extends: classic
        rules:
          harmless: {after: play, do: player scores 0}
          culprit: {after: lay, when: count(seats) == 10, do: player takes 1}
        """.replace("\n        ", "\n"),
        0,
    ).diagnostics
    assert (found.code, found.span.text) == ("endless-round", "culprit")
    assert "max_players: 9" in found.hint


@pytest.mark.slow
def test_rounds_three_times_as_long_as_the_parents_get_a_note():
    verdict = verdict_on("extends: classic\nset: {hand_size: 45, max_players: 2}", 0, 20)
    assert verdict.diagnostics == []
    assert "times as long as under classic" in verdict.notes[0][1]
    assert verdict_on("extends: classic\nset: {hand_size: 8}", 0, 20).notes == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["flip", "attack", "counter-anything"])
def test_a_bundled_file_raises_no_alarm(name):
    result = run("validate", name, "--playouts=1", "--effort=10000")
    assert (result.exit_code, "actions searched" in result.stdout) == (0, True)
