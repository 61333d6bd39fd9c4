import random
import shutil

import pytest
from support import ROOT, library, load, uno, write
from typer.testing import CliRunner

import unodsl
from unodsl import saves
from unodsl.cli import make_app
from unodsl.diagnostics import Source
from unodsl.record import Acted, Holder, Seated
from unodsl.replay.moments import Replay
from unodsl.replay.scenario import write_scenario
from unodsl.scenarios.runner import run_file
from unodsl.syntax.files import read_source
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import data_of, yaml_text

EDITIONS = [name for name in library().names("rulesets") if name != "base"]


def saved(rules, path, players=3, rounds=3, seed=1, names=()):
    game, chance = rules.new_game(players, seed, rounds=rounds), random.Random(seed)
    for _ in range(1500):
        if not game.over:
            legal = game.legal(game.waiting_on)
            plays = [action for action in legal if action.card]
            game.apply(game.waiting_on, chance.choice(plays or legal))
    seats = [Seated(seat, Holder(name)) for seat, name in enumerate(names)]
    saves.write(game, path, [*seats, *(Acted(*action) for action in game.history)])
    return game


def replay_of(path):
    return Replay.of(saves.read(path), library().offers)


def errors_of(path):
    outcomes = list(run_file(library(), read_source(path, str(path))))
    assert outcomes
    return [fault for outcome in outcomes for fault in outcome.errors]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "game.json"
    rules = load(use=["jump-in"], settings={"hand_size": 4})
    saved(rules, path, names=["Aino", "\x1b[2JEero"])
    return path


def replayed(path, typed, *flags):
    arguments = ["replay", str(path), "--lang", "en", *map(str, flags)]
    return CliRunner().invoke(make_app("replay"), arguments, input=typed)


def moments(result):
    titles = [line for line in result.stdout.splitlines() if line.startswith("[")]
    return [int(title[1:].partition("/")[0]) for title in titles]


def test_it_steps_both_ways_and_stops_at_either_end(path):
    replay = replay_of(path)
    result = replayed(path, "\nnext 3\nB\nback 99\n7\r\ngo 2\nround 2\nend\nn\nstart\n")
    last, second = replay.last, replay.start_of(2)
    assert moments(result) == [0, 1, 4, 3, 0, 7, 2, second, last, last, 0]
    assert result.exit_code == 0


def test_going_back_shows_the_same_moment_again(path):
    shown = replayed(path, "n\nn\nb\nquit\nn\n", "--at", 5).stdout.split("\n\n")
    assert shown[1] == shown[3] != shown[2] and not shown[4]


def test_a_bad_line_is_explained_and_the_replay_goes_on(path):
    result = replayed(path, "fly\ngo\ngo 99999\nround 9\nn -1\nn\n")
    assert moments(result) == [0, 1] and result.stderr.count("error: ") == 5
    assert result.exit_code == 1


def test_names_are_used_and_stay_text(path):
    shown = replayed(path, "").stdout
    assert "Aino (0 points)" in shown and "\\x1b[2JEero" in shown and "\x1b" not in shown


def test_a_seat_sees_only_its_own_hand(path):
    game = replay_of(path).moments[0].game
    hands = [", ".join(map(str, game.view(seat).hand)) for seat in range(3)]
    assert [hand in replayed(path, "").stdout for hand in hands] == [True] * 3
    assert [hand in replayed(path, "", "--seat", 2).stdout for hand in hands] == [
        False,
        True,
        False,
    ]


@pytest.mark.slow
def test_every_sort_of_moment_is_a_scenario_that_passes(path, tmp_path):
    replay = replay_of(path)
    asking = next(n for n, m in enumerate(replay.moments) if m.game.view(None).question)
    second = replay.start_of(2)
    for at in {0, asking, second, second + 1, replay.last}:
        file = tmp_path / f"{at}.yaml"
        assert write_scenario(replay, at, file, library()) == [file]
        assert not errors_of(file)
    winner = replay.moments[second].game.results[0].winner
    ending, dealt = (tmp_path / f"{second}.yaml").read_text().split("name: Round 2 ")
    assert f"round_winner: p{winner + 1}" in ending
    assert ", ".join(map(str, replay.moments[second].game.view(0).hand)) in dealt


def test_a_written_scenario_fails_once_the_rules_differ(path, tmp_path):
    file = tmp_path / "a.yaml"
    assert replayed(path, "", "--at", 9, "--scenario", file).exit_code == 0
    file.write_text(file.read_text().replace("hand_size: 4", "hand_size: 5"))
    assert errors_of(file)


def test_writing_replaces_no_file(path, tmp_path):
    file = write(tmp_path, "mine", "my moment.yaml")
    result = replayed(path, f"write {tmp_path / 'my moment'}\n")
    assert "exists already" in result.stderr and file.read_text() == "mine"


@pytest.mark.slow
def test_rules_that_are_gone_are_written_out_with_the_scenario(tmp_path):
    (home := tmp_path / "home").mkdir()
    text = """
        extends: classic
        variables: {plays: {per: seat, lasts: match, about: "Plays: all of them"}}
        rules:
          tally:
            about: x
            after: play
            do: |
              player.plays += 1
              if player.plays > 3
                player scores player.plays
        tests: [{name: wrong, hands: {p1: [red 1], p2: [red 2]}, steps: [p2 draw]}]
    """
    own = write(home, text)
    write(home, "set: {hand_size: 3}", "small.yaml")
    heir = write(home, "extends: rules\nuse: [small.yaml, doubled]", "heir.yaml")
    hook = "def register_variants(register): register('doubled', '{}', lambda _: 'set: {decks: 2}')"
    plugin = write(home, f"import unodsl\n@unodsl.hookimpl\n{hook}", "offers.py")
    saved(load(own), tmp_path / "own.json", rounds=2)
    saved(unodsl.load(heir, plugins=[plugin]), tmp_path / "heir.json", rounds=2)
    saved(load(home / "small.yaml"), tmp_path / "small.json", rounds=1)
    shutil.rmtree(home)
    for name, parts in (("own", 1), ("heir", 2), ("small", 2)):
        replay, file = replay_of(tmp_path / f"{name}.json"), tmp_path / f"{name}-moment.yaml"
        assert len(write_scenario(replay, replay.last, file, library())) == parts
        assert not errors_of(file)


@pytest.mark.slow
def test_the_save_of_format_1_can_be_written_as_a_scenario(tmp_path):
    replay = replay_of(ROOT / "tests" / "saves" / "format-1.json")
    write_scenario(replay, replay.last, tmp_path / "old.yaml", library())
    assert not errors_of(tmp_path / "old.yaml")


def test_any_text_survives_being_written_as_yaml():
    texts = [
        "",
        " a",
        "a: b",
        "a #b",
        "null",
        "- x",
        "[a]",
        "a\n b\n",
        "a\n\nb",
        " a\nb",
        "é\x85🎲",
    ]
    data = {"list": texts, "map": {text: [text, {"k": text}] * 9 for text in texts}, "none": None}
    for each in (data, *({"one": text} for text in texts)):
        assert data_of(read_yaml(Source("x", yaml_text(each)))) == each


@pytest.mark.slow
@pytest.mark.parametrize("name", EDITIONS)
def test_moments_of_every_ruleset_are_scenarios_that_pass(name, tmp_path):
    rules = load(name)
    saved(rules, tmp_path / "game.json", rules.table_sizes[:2][-1], seed=2)
    replay = replay_of(tmp_path / "game.json")
    for at in {replay.last // 3, replay.last * 4 // 5, replay.last}:
        write_scenario(replay, at, tmp_path / f"{at}.yaml", library())
        assert not errors_of(tmp_path / f"{at}.yaml")


@pytest.mark.slow
def test_the_real_commands_write_a_moment_from_a_pipe_and_test_it(path, tmp_path):
    assert uno("replay", path, input="round 2\nn 4\nwrite moment", cwd=tmp_path).returncode == 0
    assert uno("test", "moment.yaml", cwd=tmp_path).stdout.endswith("1 passed, 0 failed\n")
    refused = uno("replay", "moment.yaml", cwd=tmp_path)
    assert refused.returncode == 1 and "not a saved game" in refused.stderr
