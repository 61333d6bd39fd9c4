"""`uno diff`."""

import json
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import library, write
from typer.testing import CliRunner

from unodsl.cli import make_app

OLD = """
    extends: classic
    variables: {streak: {}}
    cards:
      bomb: {wilds: 2, points: 30, effect: next takes 3}
      dud: {per_color: 1, points: 5}
    actions:
      knock: {kind: call, when: count(player.hand) == 3 and streak == 0, do: streak += 1}
    rules:
      counted: {after: play, do: streak += 1; say "Counted"}
      bonus: {about: A bonus., after: end_turn, when: streak > 12, do: player scores 1; streak = 0}
"""
REWORDED = """
    extends: classic
    rules:
      prize:
        about: In other words.
        after: end_turn
        when: not run <= 12
        do: player gets 1 point; run = 0
      tallied: {after: play, do: run = run + 1; say "One more"}
    actions:
      tap: {kind: call, when: run == 0 and player has 3 cards, do: run += 1}
    cards:
      dud: {per_color: 1, points: 5}
      mine: {wilds: 2, points: 30, effect: next draws three cards}
    variables: {run: {}}
"""
# Among `random` bots this fires about once in 100,000 rounds.
RARE = """
    extends: classic
    rules:
      jackpot:
        after: play
        when: card is red 7 and count(player.hand where it is 7) == 5
        do: next takes 1
"""
IN_CLASSIC = (
    "stack-draw-two wild-start-redraw winner-takes-all reverse-skips-for-two uno-call "
    "wrong-card-penalty advice-penalty"
)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    result = CliRunner().invoke(make_app(arguments[0]), list(map(str, arguments)))
    assert isinstance(result.exception, SystemExit | None), result.exc_info
    return result


def differences(old, new, effort=3_000):
    result = run("diff", old, new, "--format=json", "--write=found.yaml", f"--effort={effort}")
    found = json.loads(result.stdout)["differences"]
    assert result.exit_code == bool(found)
    if found:
        tested = sum(bool(each["test"]) for each in found)
        assert f"{tested} passed, 0 failed" in run("test", "found.yaml", "--rules", new).stdout
        assert f"0 passed, {tested} failed" in run("test", "found.yaml", "--rules", old).stdout
    return found


def test_a_difference_is_shown_in_words_with_a_test_for_it():
    new = write(Path(), "rules: {r: {after: play, when: card is 5, do: next takes 1}}")
    (found,) = differences("classic", new, 500)
    assert [rule["name"] for rule in found["rules"]] == ["r"]
    assert found["position"][0].startswith("2 players.")
    assert found["position"][-1].endswith(" 5")
    assert found["new"].startswith("p2 holds ")
    assert found["test"]["steps"][-1] == {"expect": {"sizes": {"p2": "3"}}}


@pytest.mark.slow
def test_renaming_reordering_and_rewording_are_no_difference_and_no_proof_is_claimed():
    old, new = write(Path(), OLD, "old.yaml"), write(Path(), REWORDED, "new.yaml")
    result = run("diff", old, new, "--effort=8000")
    assert (result.exit_code, "no proof" in result.stdout) == (0, True), result.stdout
    write(Path(), REWORDED.replace("<= 12", "< 12"), "new.yaml")
    assert differences(old, new, 8_000)


@pytest.mark.slow
def test_a_rare_difference_is_found_behind_a_common_one():
    new = write(Path(), RARE + "      fine: {after: draw, do: player scores 1}\n")
    found = differences("classic", new, 30_000)
    assert [[rule["name"] for rule in each["rules"]] for each in found] == [["fine"], ["jackpot"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "change", "title"),
    [
        ("classic", "set: {max_players: 6}", "The number of players"),
        ("classic", "drop: [0]", "The deck"),
        ("classic", "set: {target: 501}", "After `play`"),
        ("classic", "use: [open-hands]", "What is seen"),
        ("attack", "set: {launcher_odds: {0: 1, 1: 1}}", "After `draw`"),
    ],
)
def test_each_sort_of_change_is_noticed(old, change, title, monkeypatch):
    monkeypatch.setattr("unodsl.difference.finding.MOST_DIFFERENCES", 1)
    new = write(Path(), f"extends: {old}\n{change}")
    assert differences(old, new, 100_000 if "target" in change else 1_000)[0]["title"] == title


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [n for n in library().names("variants") if n not in IN_CLASSIC.split()][::6]
)
def test_a_bundled_variant_differs_from_classic(name, monkeypatch):
    monkeypatch.setattr("unodsl.difference.finding.MOST_DIFFERENCES", 1)
    assert differences("classic", name, 100_000)


@pytest.mark.slow
def test_a_revision_is_followed_through_extends_and_use():
    def git(*arguments):
        who = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
        subprocess.run(["git", *who, *arguments], check=True, capture_output=True)

    Path("rules").mkdir()
    write(Path("rules"), "extends: parent.yaml", "club.yaml")
    write(Path("rules"), "extends: classic\nuse: [mine.yaml]", "parent.yaml")
    write(Path("rules"), "rules: {r: {after: play, when: card is 5, do: reverse}}", "mine.yaml")
    git("init"), git("add", "."), git("commit", "-m", "first")
    assert differences("HEAD:rules/club.yaml", "rules/club.yaml", 500) == []
    Path("rules/mine.yaml").unlink()
    write(Path("rules"), "extends: classic", "parent.yaml")
    assert differences("HEAD:rules/club.yaml", "rules/club.yaml", 1_000)
    for wrong in ("HEAD:rules/none.yaml", "nope:rules/club.yaml", "--output=x:rules/club.yaml"):
        assert run("diff", "--", wrong, "classic").exit_code == 2
    for wrong, said in {
        "HEAD": "`HEAD` is a git revision: name a file in it, as `HEAD:PATH`",
        "rules": "`rules` is a folder",
        "HEAD:rules": "did you mean `HEAD:rules/club.yaml` or `HEAD:rules/mine.yaml` or",
        "HEAD:mine.yaml": "did you mean `HEAD:rules/mine.yaml`?",
    }.items():
        assert said in run("diff", wrong, "classic").stderr


def test_trouble_is_status_2_and_rules_are_never_overwritten():
    path = write(Path(), "extends: classic\nuse: [nope]")
    assert run("diff", "classic", path).exit_code == 2
    assert run("diff", "classic", "mercy", "--write", path).exit_code == 2
    assert "nope" in path.read_text()


@pytest.mark.slow
def test_a_rule_files_text_stays_text_in_markdown():
    name = "<b>@team|[x](y)"
    new = write(Path(), f'rules: {{"{name}": {{about: "{name}", forbid: draw, when: top is 5}}}}')
    page = (
        MarkdownIt()
        .enable("table")
        .render(run("diff", "classic", new, "--format=markdown", "--effort=500").stdout)
    )
    assert "<td>That is refused: &lt;b&gt;@team|[x](y)" in page
    assert "<b>" not in page
    assert "<a " not in page
