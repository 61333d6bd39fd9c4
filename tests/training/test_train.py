import json
import signal
import subprocess
import sys
from functools import cache

import pytest
from support import ROOT, load, uno, write
from typer.testing import CliRunner

import unodsl
from unodsl.backends.c.toolchain import compilers
from unodsl.bots.learnt import Learnt, subjects
from unodsl.bots.styles import TRAINED
from unodsl.bots.vocabulary import vocabulary_of
from unodsl.cli import make_app
from unodsl.simulation import native, simulate

np = pytest.importorskip("numpy")

CASES = ROOT / "tests" / "bots" / "cases"
OFFER = CASES / "offer.yaml"
needs_c = pytest.mark.skipif(not any(compilers()), reason="there is no C compiler")


@cache
def offer():
    return load(OFFER)


def command(name, *arguments):
    return CliRunner().invoke(make_app(name), [name, *map(str, arguments)], input="")


@pytest.fixture
def refuser(tmp_path):
    """`expert`, with one weight written in: never to take the three cards."""
    [yes] = [name for name in vocabulary_of(offer().program).names if name.endswith("? yes")]
    habits = {yes: (-900,), "thumb": (200,), "unusual": (-3000,)}
    tables = {
        half: {**Learnt.parse(TRAINED["expert"]).tables[half], **habits}
        for half in ("duel", "crowd")
    }
    text = Learnt(tables, "Offer", subjects(offer().program)).text()
    return write(tmp_path, text, "My Bot.json")


def test_a_bots_file_is_seated_under_its_name_and_guesses_nothing(refuser):
    for players in (2, 5):
        result = simulate(
            offer(), rounds=4, players=players, bots=refuser, seed=1, backend="python"
        )
        assert result["wins_by_bot"] == {str(refuser): 4}
        assert result["fired"]["offer"]["times"] > 0
        assert result["guessed"] == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bots_file_plays_the_same_however_it_was_saved(refuser, encoding):
    def played():
        return simulate(offer(), rounds=2, bots=refuser, seed=1, backend="python")["plays"]

    before = played()
    refuser.write_text(refuser.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert played() == before


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({}, "these rules lack the rule `offer`, the question “Take three"),
        (
            {"rules": OFFER, "use": ["skip-everyone-card"]},
            "has not learnt the card `skip_all`",
        ),
    ],
)
def test_a_bot_is_refused_under_rules_that_it_does_not_fit(refuser, rules, cause):
    with pytest.raises(unodsl.UnoError, match=f"My Bot.json does not fit these rules: .*{cause}"):
        simulate(load(**rules), bots=refuser)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:500], "cut short"),
        (lambda text: "extends: classic", "not a bot"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "later version"),
        (lambda text: text.replace("[-900]", "[1e9]"), "whole numbers"),
        (lambda text: TRAINED["expert"], "which rules"),
    ],
)
def test_a_file_that_is_no_bot_is_refused_with_the_cause(refuser, change, cause):
    refuser.write_text(change(refuser.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(unodsl.UnoError, match=f"cannot use the bot .*My Bot.json: .*{cause}"):
        simulate(offer(), bots=refuser)


@pytest.mark.slow
def test_a_saved_game_carries_its_trained_bot(refuser, tmp_path):
    flags = ["--bots", refuser, "--players", 2, "--pace", 0, "--seed", 1, "--plain"]
    command("play", OFFER, *flags, "--save", save := tmp_path / "game.json")
    assert "does not fit" in str(command("play", *flags).exception)
    refuser.unlink()
    assert str(tmp_path) not in json.dumps(json.loads(save.read_bytes())["entries"])
    assert command("play", "--resume", save, "--plain").exit_code == 0
    assert [
        e["bot"]
        for e in json.loads(save.read_bytes())["entries"]
        if "data" in e and type(e) is dict
    ] == ["my-bot.json"]


@pytest.mark.slow
def test_skill_is_that_of_a_trained_bot_where_it_fits(refuser):
    flags = ["--rounds", 2, "--backend", "python", "--jobs", 1, "--skill-bot", refuser]
    found = json.loads(command("compare", OFFER, *flags, "--format", "json").stdout)["results"]
    assert [each["skill"]["bot"] for each in found] == ["expert", str(refuser)]
    assert "Bot.json" not in command("compare", OFFER, *flags, "--format", "markdown").stdout
    assert "does not fit" in str(command("compare", "jump-in", *flags).exception)


@pytest.mark.slow
def test_whoever_seats_a_trained_bot_is_not_told_to_train_one(refuser):
    flags = ["--rounds", 6, "--seed", 1, "--backend", "python", "--jobs", 1]
    said = command("simulate", OFFER, *flags, "--bots", f"{refuser},expert").stdout
    assert "A trained bot goes by what it has learnt" in said and "uno train" not in said
    error = command("compare", OFFER, *flags, "--bots", refuser).exception
    assert "does not fit the column `classic`" in str(error)


def test_training_never_writes_over_another_sort_of_file(tmp_path):
    rules = write(tmp_path, "extends: classic")
    assert "not a bot's file" in str(command("train", "--out", rules).exception)
    assert "no folder" in str(command("train", "--out", tmp_path / "a" / "b").exception)
    assert rules.read_text() == "extends: classic"


@pytest.mark.slow
@needs_c
@pytest.mark.parametrize(
    ("rules", "use", "matches"),
    [
        (OFFER, ["expose-hand", "partners"], True),
        ("flex", ["seat-shuffle", "negative-draws", "invent-a-rule"], False),
        ("flip", ["pass-left", "jump-in", "counter-anything"], False),
    ],
)
def test_both_back_ends_take_the_same_notes(rules, use, matches):
    from unodsl.training.course import Course
    from unodsl.training.notes import LEARNER, Lesson, Notebook

    rules, bots = load(rules, use), (LEARNER, "expert", LEARNER, "casual")
    course = Course(rules, None, len(bots), matches, seed=1)
    style = course.bot().style(course.cues)
    python, c = (
        Notebook(len(style.crowd.rows), 1500).sample(
            Lesson(rules, runner, bots, matches), style, style.crowd, 7
        )
        for runner in (None, native.prepare(rules, [], [("-O0",)]))
    )
    assert python.rounds > 1
    assert len(set(python.outcomes)) > 1 + matches
    assert all(np.array_equal(ours, theirs) for ours, theirs in zip(python, c, strict=True))


@pytest.mark.slow
@needs_c
def test_it_learns_the_answer_repeatably_and_plays_on_both_back_ends(tmp_path):
    flags = [OFFER, "--players", 2, "--seed", 1, "--effort", 0.08]
    first, second = tmp_path / "a.json", tmp_path / "b.json"
    done = uno("train", *flags, "--out", first, "--jobs", 1)
    assert "Gain over expert: +" in done.stdout and "noise" not in done.stdout
    assert "expert answers this at random: “Take three cards" in done.stdout
    assert "100%" in done.stderr
    uno("train", *flags, "--out", second, "--jobs", 2)
    assert first.read_bytes() == second.read_bytes()
    games = {"players": 2, "bots": [first, "expert"], "seed": 5}
    assert simulate(offer(), rounds=20_000, **games)["shares"]["by_bot"][str(first)]["low"] > 0.515
    python, c = (simulate(offer(), rounds=30, **games, backend=b) for b in ("python", "native"))
    assert python["plays"] == c["plays"]


@pytest.mark.slow
@needs_c
def test_it_learns_a_new_way_to_win(tmp_path):
    rules, bot = CASES / "three-sevens.yaml", tmp_path / "bot.json"
    uno("train", "--rules", rules, "--players", 2, "--seed", 1, "--effort", 0.2, "--out", bot)
    result = simulate(rules, rounds=10_000, players=2, bots=[bot, "expert"], seed=5)
    assert result["shares"]["by_bot"][str(bot)]["low"] > 0.56


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_keeps_what_was_learnt_and_still_measures_it(tmp_path):
    bot = tmp_path / "bot.json"
    flags = ["--rules", OFFER, "--players", "2", "--out", bot, "--backend", "python", "--jobs", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "unodsl", "train", *flags, "--effort", "0.2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A shell hands an ignored SIGINT down to the jobs that it runs in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if "rounds" in line)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=300)
    assert process.returncode == 130, errors
    assert "stopped at" in out and "Gain over expert" in out
    before = bot.read_bytes()
    assert uno("train", *flags, "--from", bot, "--effort", 0.01).returncode == 0
    assert bot.read_bytes() != before
