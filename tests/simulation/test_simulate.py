import csv
import io
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import tracemalloc
from collections import Counter
from functools import cache

import pytest
from support import ROOT, load, uno, write
from typer.testing import CliRunner

import unodsl
from unodsl import limits
from unodsl.bots.batch import Batch, Totals, play_batch
from unodsl.cli import make_app
from unodsl.plugin.discovery import discover
from unodsl.simulation import simulate
from unodsl.simulation.gather import gather
from unodsl.simulation.run import Execution, Games, run
from unodsl.simulation.runners import BatchResult

BOT = ROOT / "examples" / "bot" / "lookahead.py"
PYTHON = {"backend": "python", "seed": 1}

# Two faults, each rare, so that which is reported depends on the order of the games.
BREAKING = """
    extends: classic
    rules:
      first:
        after: play
        when: card is 0 and count(player.hand) == 9
        do: player scores 1 / (count(player.hand) - 9)
      second:
        after: play
        when: card is 1 and count(player.hand) == 10
        do: player scores 2 / (count(player.hand) - 10)
"""


@cache
def classic():
    return load()


def result(summary):
    return {key: value for key, value in summary.items() if key not in ("seconds", "backend")}


def command(*arguments):
    return CliRunner().invoke(
        make_app("simulate"), ["simulate", "--backend", "python", "--jobs", "1", *arguments]
    )


def test_the_figures_are_those_of_the_games_played():
    bots = ("chaos", "random", "random")
    totals = play_batch(classic(), discover(), Batch(bots, 1, 0, 30))
    summary = simulate(classic(), rounds=30, players=3, bots="chaos,random", **PYTHON)
    assert summary["rounds"] == 30
    assert summary["mean_plays"] == sum(totals.plays.elements()) / 30
    assert summary["mean_points"] == sum(totals.points.elements()) / 30
    assert summary["wins_by_seat"] == [totals.wins_by_seat[seat] for seat in range(3)]
    chaos = totals.wins_by_place[0]
    assert summary["wins_by_bot"] == {"chaos": chaos, "random": 30 - chaos}
    assert summary["largest_hand"]["max"] == max(totals.largest_hand)
    assert summary["fired"]["stack-draw-two"]["times"] == totals.fired["stack-draw-two"] > 0
    assert summary["fired"]["reverse-skips-for-two"]["times"] == 0
    assert json.loads(json.dumps(summary)) == summary


@pytest.mark.parametrize("games", [{"rounds": 150}, {"matches": 8}])
def test_the_result_is_the_same_for_any_number_of_jobs(games):
    one, three = (simulate(classic(), jobs=jobs, **games, **PYTHON) for jobs in (1, 3))
    assert result(one) == result(three)
    assert not multiprocessing.active_children()


@pytest.mark.slow
@pytest.mark.parametrize("games", [{"rounds": 200}, {"matches": 5}])
def test_the_result_is_the_same_on_either_back_end(games):
    asked = {"bots": "expert,chaos,random", "seed": -(2**70) - 5, **games}
    runs = [("python", 1), ("native", 1), ("native", 2)]
    found = [simulate(classic(), backend=backend, jobs=jobs, **asked) for backend, jobs in runs]
    assert [each["backend"] for each in found] == ["python", "native", "native"]
    assert result(found[0]) == result(found[1]) == result(found[2])


@pytest.mark.slow
def test_workers_that_are_not_forked_get_the_rules_and_the_plugins(tmp_path):
    script = f"""
        import json, multiprocessing, unodsl, unodsl.simulation
        if __name__ == "__main__":
            multiprocessing.set_start_method("spawn")
            rules = unodsl.load(use=["jump-in"])
            print(json.dumps(unodsl.simulation.simulate(
                rules, rounds=20, bots="hoarder,random", seed=1, jobs=2, plugins=[{str(BOT)!r}]
            )))
    """
    done = subprocess.run([sys.executable, write(tmp_path, script, "go.py")], capture_output=True)
    alone = simulate(
        load(use=["jump-in"]), rounds=20, bots="hoarder,random", plugins=[BOT], **PYTHON
    )
    assert result(json.loads(done.stdout)) == result(alone)


@pytest.mark.slow
def test_a_worker_that_is_not_forked_finds_the_files_beside_a_plugin(tmp_path):
    plugin = """
        import pathlib, unodsl

        class Fixed:
            def choose(self, view, actions):
                return actions[int(pathlib.Path(__file__).with_name("place.txt").read_text())]

        @unodsl.hookimpl
        def register_bots(register):
            register("fixed", lambda rules, seed: Fixed())
    """
    write(tmp_path, plugin, "fixed.py"), write(tmp_path, "0", "place.txt")
    script = """
        import multiprocessing, unodsl.simulation
        if __name__ == "__main__":
            multiprocessing.set_start_method("spawn")
            asked = dict(rounds=6, bots="fixed", jobs=2, backend="python", plugins=["fixed.py"])
            print(unodsl.simulation.simulate("classic", **asked)["rounds"])
    """
    go = [sys.executable, write(tmp_path, script, "go.py")]
    assert subprocess.run(go, cwd=tmp_path, capture_output=True, text=True).stdout == "6\n"


def test_the_heading_names_a_variant_that_is_played_alone_and_what_the_flags_change(tmp_path):
    mine = write(tmp_path, "name: My Rules\nrules: {x: {after: play, do: reverse}}")
    text = command("--rules", mine, "--with", "jump-in", "--rounds", "1").stdout
    assert text.startswith("My Rules: 1 round among")
    assert "Changed by jump-in\n" in text
    explained = CliRunner().invoke(make_app("explain"), ["explain", str(mine)]).stdout
    assert explained.startswith("My Rules\n")


@pytest.mark.slow
def test_broken_rules_fail_alike_for_any_number_of_jobs(tmp_path):
    rules, faults = load(write(tmp_path, BREAKING)), set()
    for seed in range(4):
        with pytest.raises(unodsl.RuleFault) as expected:
            play_batch(rules, discover(), Batch(("random",) * 4, seed, 0, 5000))
        with pytest.raises(unodsl.RuleFault) as found:
            simulate(rules, rounds=5000, seed=seed, jobs=3, backend="python")
        assert str(found.value) == str(expected.value)
        faults.add(str(found.value))
    assert len(faults) == 2


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", "casual,random"])
def test_broken_rules_fail_alike_on_either_back_end(tmp_path, bots):
    rules, faults = load(write(tmp_path, BREAKING)), []
    for backend in ("python", "native"):
        with pytest.raises(unodsl.RuleFault) as found:
            simulate(rules, rounds=5000, bots=bots, seed=1, jobs=2, backend=backend)
        faults.append(str(found.value))
    assert faults[0] == faults[1]


class Backwards:
    """Hands back the latest batch first. Each game has as many plays as its number."""

    batch_seconds = 1

    def __init__(self, failing=()):
        self.lanes = {"": 4}
        self.out, self.failing, self.most_ahead, self.done = [], failing, 0, 0

    def submit(self, batch, lane):
        self.out.append(batch)
        self.most_ahead = max(self.most_ahead, batch.first - self.done)

    def collect(self):
        batch = self.out.pop()
        games = range(batch.first, batch.first + batch.count)
        failures = [unodsl.UnoError(f"game {game}") for game in games if game in self.failing]
        totals = Totals(rounds=batch.count, plays=Counter(games))
        return BatchResult(batch, next(iter(failures), totals), batch.count / 3, "python")

    def progress(self, done):
        self.done = done


def test_batches_may_come_back_in_any_order_and_few_wait_for_a_slow_one():
    pool = Backwards()
    gathered = gather(Batch(("random",), 0, 0, 1000), pool, pool.progress)
    assert gathered.totals.plays == Counter(range(1000))
    assert pool.most_ahead < 150


def test_the_failure_of_the_earliest_game_is_reported_though_a_later_one_comes_first():
    pool = Backwards(failing={1, 9})
    with pytest.raises(unodsl.UnoError, match=r"game 1$"):
        gather(Batch(("random",), 0, 0, 1000), pool, pool.progress)


class Uneven:
    """A quick worker and one that is 100 times as slow, on a made-up clock."""

    batch_seconds = 0.5

    def __init__(self, quick_dies_at=None):
        self.lanes, self.speeds = {"quick": 2, "slow": 2}, {"quick": 100_000, "slow": 1000}
        self.now, self.free, self.out, self.longest = 0, Counter(), [], 0
        self.quick_dies_at = quick_dies_at

    def submit(self, batch, lane):
        seconds = batch.count / self.speeds[lane]
        self.free[lane] = max(self.free[lane], self.now) + seconds
        self.longest = max(self.longest, seconds)
        self.out.append((self.free[lane], lane, seconds, batch))

    def collect(self):
        self.out.sort(key=lambda task: task[0])
        self.now, lane, seconds, batch = self.out.pop(0)
        if lane == "quick" and self.quick_dies_at and self.now > self.quick_dies_at:
            self.lanes = {"slow": 2}
            return batch
        numbers = sum(range(batch.first, batch.first + batch.count))
        return BatchResult(batch, Totals(rounds=batch.count, blocked=numbers), seconds, "python")


def test_a_slow_worker_gets_small_batches_and_does_not_hold_up_a_quick_one():
    pool = Uneven()
    assert gather(Batch(("random",), 0, 0, 10**6), pool, int).totals.rounds == 10**6
    # The quick one alone would take 10.
    assert pool.now < 10.5
    assert pool.longest <= 0.5


def test_the_games_of_a_lost_worker_are_cut_anew_and_each_is_played_once():
    pool = Uneven(quick_dies_at=1)
    totals = gather(Batch(("random",), 0, 0, 300_000), pool, int).totals
    assert (totals.rounds, totals.blocked) == (300_000, sum(range(300_000)))
    assert "quick" not in pool.lanes
    assert pool.longest <= 0.5


@pytest.mark.slow
def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        simulate(classic(), rounds=rounds, seed=1, backend="native")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(1_000_000) - peak(100_000) < 1_000_000


def test_a_run_that_is_interrupted_equals_a_shorter_run():
    def interrupt(done):
        if done >= 20:
            raise KeyboardInterrupt

    games = Games(10**9, False, 4, ("random",) * 4, 1)
    cut = run(classic(), games, Execution(discover(), backend="python", jobs=2), interrupt)
    whole = simulate(classic(), rounds=cut.summary["rounds"], **PYTHON)
    assert result(cut.summary) == {**result(whole), "interrupted": True}


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it needs a terminal and process groups")
@pytest.mark.parametrize("backend", ["python", "native"])
def test_ctrl_c_at_the_progress_bar_prints_what_was_done(backend):
    import pty
    import re

    screen, terminal = pty.openpty()
    arguments = f"simulate --rounds {10**10} --jobs 2 --format json --backend {backend}"
    with subprocess.Popen(
        [sys.executable, "-m", "unodsl", *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"},
        start_new_session=True,
        # A shell hands an ignored SIGINT down to the jobs that it runs in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        try:
            while not re.search(rb"[1-9]\d+/10000000000", shown):
                shown += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)
            while not re.search(rb"interrupted after .* rounds", shown):
                shown += os.read(screen, 4096)
            summary = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert summary["interrupted"]
    assert sum(summary["wins_by_seat"]) == summary["rounds"] >= 10
    assert b"Traceback" not in shown


def test_with_matches_the_wins_are_of_matches():
    summary = simulate(classic(), matches=6, **PYTHON)
    assert sum(summary["wins_by_seat"]) == summary["wins_by_bot"]["random"] == summary["matches"]
    assert sum(summary["round_wins_by_seat"]) == summary["rounds"] > summary["matches"] == 6


def test_a_match_that_is_cut_off_is_truncated_and_never_a_win(monkeypatch):
    monkeypatch.setattr(limits, "MATCH_ROUNDS", 3)
    summary = simulate(load(settings={"target": 10**6}), matches=2, **PYTHON)
    assert (summary["truncated"], summary["rounds"], summary["wins_by_seat"]) == (2, 6, [0] * 4)
    assert summary["shares"]["truncated"]["share"] == 1


def test_shares_add_up_when_partners_win_together():
    summary = simulate(load(use=["partners"]), matches=5, **PYTHON)
    assert sum(summary["wins_by_seat"]) == 10
    assert summary["shares"]["by_bot"]["random"]["share"] == 1


def test_without_a_number_of_players_the_nearest_to_four_that_can_play_do():
    assert simulate(load(settings={"max_players": 3}), rounds=1, **PYTHON)["players"] == 3


def test_without_a_seed_the_one_reported_repeats_the_run():
    first = simulate(classic(), rounds=5, backend="python")
    again = simulate(classic(), rounds=5, backend="python", seed=first["seed"])
    assert result(first) == result(again)


def test_the_text_has_a_histogram_and_intervals():
    summary = simulate(classic(), rounds=200, **PYTHON)
    text = command("--rounds", "200", "--seed", "1").stdout
    plays = summary["plays"]
    assert f"{plays['mean']:.2f} {plays['low']:.2f} to {plays['high']:.2f}" in " ".join(
        text.split()
    )
    shares = [float(line.split()[1][:-1]) for line in text.splitlines() if "█" in line]
    assert len(shares) > 5
    assert sum(shares) == pytest.approx(100, abs=1.5)
    assert "stack-draw-two" in text


def test_one_round_has_no_interval_and_still_prints():
    assert simulate(classic(), rounds=1, **PYTHON)["plays"]["low"] is None
    assert "1 round among 4 random bots" in command("--rounds", "1").stdout


def test_a_name_is_never_a_formula_in_the_csv_nor_a_control_code_in_the_text(tmp_path):
    rules = str(write(tmp_path, 'extends: classic\nname: "=1+1;@x,\\e[31m"'))
    sheet = command("--rules", rules, "--rounds", "9", "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(sheet))
    assert row["ruleset"] == "'=1+1;'@x,\\x1b[31m"
    assert sum(int(row[f"wins_by_seat.p{n}"]) for n in (1, 2, 3, 4)) == int(row["rounds"]) == 9
    assert "=1+1;@x,\\x1b[31m" in command("--rules", rules, "--rounds", "9").stdout


@pytest.mark.parametrize(
    "arguments", ["--rounds 0", "--rounds 5 --matches 5", "--jobs 0", "--bots ,", "--format xml"]
)
def test_wrong_usage_exits_with_two(arguments):
    assert command(*arguments.split()).exit_code == 2


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"players": 1}, "is for 2 to 10 players, not 1"),
        ({"bots": "randon"}, "did you mean `random`"),
        ({"bots": ["random"] * 3, "players": 2}, "3 bots were named for 2 seats"),
        ({"rounds": 0}, "must be 1 or more"),
        ({"backend": "fast"}, "auto, python or native"),
        ({"backend": "native", "bots": "hoarder", "plugins": [BOT]}, "hoarder is a plugin's"),
    ],
)
def test_bad_input_is_refused_with_its_cause(asked, message):
    with pytest.raises(unodsl.UnoError, match=message):
        simulate(classic(), **asked)


@pytest.mark.slow
def test_auto_says_in_a_line_why_it_uses_python():
    done = uno("simulate", "--plugin", BOT, "--bots", "hoarder", "--rounds", 4, "--format", "json")
    assert json.loads(done.stdout)["backend"] == "python"
    assert done.stderr == "note: using the Python back end: the bot hoarder is a plugin's Python\n"


def test_a_worker_that_dies_ends_the_run_with_an_error(tmp_path):
    plugin = """
        import os, unodsl

        @unodsl.hookimpl
        def register_bots(register):
            register("quitter", lambda rules, seed: os._exit(3))
    """
    plugins = [write(tmp_path, plugin, "quitter.py")]
    with pytest.raises(unodsl.UnoError, match="a worker process died"):
        simulate(classic(), bots="quitter", plugins=plugins, jobs=2, **PYTHON)


def test_the_example_search_bot_plays_and_repeats_itself():
    asked = {"rounds": 1, "players": 2, "bots": "lookahead,random", "plugins": [BOT], **PYTHON}
    first = simulate(classic(), **asked)
    assert sum(first["wins_by_seat"]) == 1
    assert result(first) == result(simulate(classic(), **asked))


@pytest.mark.slow
def test_the_example_ranking_bot_beats_random():
    asked = {"rounds": 600, "players": 2, "bots": "hoarder,random", "plugins": [BOT], **PYTHON}
    assert simulate(classic(), **asked)["shares"]["by_bot"]["hoarder"]["low"] > 0.55


def test_the_rules_may_be_a_name_or_a_path(tmp_path):
    expected = simulate(classic(), rounds=5, **PYTHON)["plays"]
    for rules in ("classic", write(tmp_path, "extends: classic")):
        assert simulate(rules, rounds=5, **PYTHON)["plays"] == expected


@pytest.mark.parametrize("bots", [object, [object(), "random"], None])
def test_a_bot_that_is_no_name_is_refused(bots):
    with pytest.raises(unodsl.UnoError, match="a bot is given by its name"):
        simulate(classic(), rounds=1, bots=bots)


def test_rules_are_listed_before_actions_and_cards_and_bookkeeping_last():
    text = command("--with", "jump-in", "--rounds", 20, "--backend", "python", "--seed", 1).stdout
    order = ["  jump-in ", "  action uno ", "  card skip ", "Bookkeeping", "  uno-is-due "]
    assert sorted(order, key=text.index) == order
