"""Games that compile cleanly but cannot be played."""

import pytest
from support import library, write
from validating import check, check_text, underlined

from unodsl.scenarios.runner import run_file
from unodsl.syntax.files import read_source
from unodsl.validation import playtest


def rule(body, more=""):
    return f"extends: classic\n{more}rules:\n  culprit: {{{body}}}\n"


COUNTER = "variables: {plays: {}}\n"
COUNTING = rule("after: play, do: plays += 1", COUNTER)
# Each with the code that it must get, and the text that this must point at.
BROKEN = {
    "nobody may draw": (rule("forbid: draw"), "no-legal-move", "culprit"),
    "a debt cannot be taken": (rule("forbid: take_debt"), "no-legal-move", "culprit"),
    "stuck only with a big hand": (
        rule("forbid: draw, when: count(player.hand) > 10"),
        "no-legal-move",
        "culprit",
    ),
    "stuck only at a big table": (
        rule("forbid: draw, when: count(seats) == 10 and top is 3"),
        "no-legal-move",
        "culprit",
    ),
    "a division by a number card's 0": (
        rule("after: play, when: card.numbered, do: next takes 2 / card.number"),
        "run-time-fault",
        "2 / card.number",
    ),
    "a debt that nobody owes": (
        rule("after: play, when: card is 5, do: debt.by.score += 1"),
        "run-time-fault",
        "debt.by.score += 1",
    ),
    "a fault in a message": (
        rule("after: draw, do: 'say \"{1 / debt.amount}\"'"),
        "run-time-fault",
        "1 / debt.amount",
    ),
    "a fault that only a counter reaches": (
        rule("after: play, do: plays += 1; player scores 1 / (40 - plays)", COUNTER),
        "run-time-fault",
        "1 / (40 - plays)",
    ),
    "a fault in a move that random never makes": (
        rule("before: pass, do: player scores 1 / debt.amount"),
        "run-time-fault",
        "1 / debt.amount",
    ),
    "a fault in a judged action": (
        rule("after: report, do: player scores 1 / (round - round)"),
        "run-time-fault",
        "1 / (round - round)",
    ),
    "a fault in the deal": (
        rule("after: set_up, do: dealer scores 1 / (round - 2)"),
        "run-time-fault",
        "1 / (round - 2)",
    ),
    "rules that set each other off": (
        rule("after: skip, do: reverse") + "  echo: {after: reverse, do: skip next}\n",
        "endless-rules",
        None,
    ),
    "a loop with no end": (
        rule("after: play, when: card is 9, do: while player.score >= 0 do reverse"),
        "endless-rules",
        None,
    ),
    "nobody may go out": (
        rule("forbid: play, when: count(player.hand) == 1"),
        "endless-round",
        "culprit",
    ),
    "every play costs a card": (
        rule("after: lay, do: player takes 1"),
        "endless-round",
        "culprit",
    ),
    "every round is blocked": (rule("forbid: play"), "endless-match", "culprit"),
    "rounds score nothing": (
        "extends: classic\ndrop: winner-scores\n",
        "endless-match",
        "winner-scores",
    ),
    "a target out of reach": (
        "extends: classic\nset: {target: 1000000000}\n",
        "endless-match",
        "target",
    ),
    "no table is allowed": (rule("forbid: seating"), "no-table", "culprit"),
}
QUICK = ("nobody may draw", "a division by a number card's 0", "no table is allowed")


@pytest.mark.parametrize(
    "game", [pytest.param(g, marks=() if g in QUICK else pytest.mark.slow) for g in BROKEN]
)
def test_a_broken_game_is_caught_with_a_test_that_reproduces_it(tmp_path, game):
    text, code, place = BROKEN[game]
    assert [found for found in check_text(tmp_path, text) if found.severity == "error"] == []
    found = next(each for each in check_text(tmp_path, text, 150) if each.code == code)
    assert (found.severity, found.file) == ("error", str(tmp_path / "rules.yaml"))
    assert underlined(found) == place if place else found.line > 1
    if code == "no-table":
        return
    assert len(found.scenario.splitlines()) <= 30
    path = write(tmp_path, text + found.scenario)
    (outcome,) = run_file(library(), read_source(path, str(path)))
    codes = {fault.code for fault in outcome.errors}
    assert "test-failed" in codes
    assert code in codes or code == "no-legal-move"
    if game != "a target out of reach":
        mended = write(
            tmp_path, (COUNTING if COUNTER in text else "extends: classic\n") + found.scenario
        )
        (outcome,) = run_file(library(), read_source(mended, str(mended)))
        assert outcome.errors == []


@pytest.mark.slow
def test_the_same_file_gives_the_same_findings(tmp_path):
    path = write(tmp_path, BROKEN["nobody may draw"][0])
    assert check(path, 10) == check(path, 10) != []


def test_rules_too_slow_to_play_out_get_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(playtest, "_LEAST_SECONDS", -1)
    monkeypatch.setattr(playtest, "_SECONDS_PER_ROUND", -1)
    assert [found.code for found in check_text(tmp_path, "extends: classic", 9)] == ["slow-rules"]


@pytest.mark.slow
def test_rules_that_are_slow_within_one_round_are_stopped_within_it(tmp_path, monkeypatch):
    monkeypatch.setattr(playtest, "_LEAST_SECONDS", 0.5)
    text = rule("after: play, do: player takes 1; repeat 900000 times round += 0")
    assert "slow-rules" in [found.code for found in check_text(tmp_path, text, 1)]


@pytest.mark.slow
def test_an_endless_loop_of_messages_does_not_fill_the_memory(tmp_path):
    text = rule("""after: play, do: 'while true do say "{draw_pile}"'""")
    assert [found.code for found in check_text(tmp_path, text, 1)] == ["endless-rules"]
