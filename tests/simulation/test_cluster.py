"""Everything here listens on loopback only, on ports that the system picks."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest
from support import ROOT, load, uno, write

import unodsl
from unodsl.bots.batch import Batch
from unodsl.plugin.discovery import discover
from unodsl.simulation import simulate
from unodsl.simulation.run import Execution, Games, run
from unodsl.simulation.runners import RunnerSpec

BOT = ROOT / "examples" / "bot" / "lookahead.py"
HOUSE = "extends: classic\nname: House\nuse: [jump-in]\nset: {hand_size: 5}"

# Dask opens an HTTP port even with the dashboard off, so that is bound to loopback too.
NODE = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve():
    local = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    node = Worker(sys.argv[1], nthreads=1, **local) if sys.argv[1:] else Scheduler(**local)
    async with node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(serve())
"""


@pytest.fixture
def start(tmp_path):
    """Starts a scheduler, or given its address a worker, in a folder with no rule files."""
    pytest.importorskip("distributed")
    with ExitStack() as stack:

        def start(*scheduler):
            (folder := tmp_path / "nodes").mkdir(exist_ok=True)
            process = subprocess.Popen(
                [sys.executable, "-c", NODE, *scheduler],
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            address = process.stdout.readline().strip()
            assert address.startswith("tcp://127.0.0.1:")
            return process, address

        yield start


def result(summary):
    return {key: value for key, value in summary.items() if key not in ("seconds", "backend")}


@pytest.mark.slow
def test_a_worker_killed_midway_changes_nothing_and_workers_need_no_files(start, tmp_path):
    _, address = start()
    doomed, _ = start(address)
    start(address)
    path, killed_at = write(tmp_path, HOUSE), []
    rules = load(path)
    path.unlink()

    def kill_midway(done):
        if done >= 300 and not killed_at:
            doomed.kill()
            killed_at.append(done)

    games = Games(10_000, False, 4, ("random",) * 4, 1)
    summary = run(
        rules, games, Execution(discover(), backend="python", scheduler=address), kill_midway
    ).summary
    assert killed_at[0] < 7500
    assert doomed.wait(10) != 0
    assert result(summary) == result(simulate(rules, rounds=10_000, seed=1))

    on_native = uno(*f"simulate --rounds 5000 --seed 2 --format json --scheduler {address}".split())
    assert json.loads(on_native.stdout)["backend"] == "native"
    assert result(json.loads(on_native.stdout)) == result(simulate(load(), rounds=5000, seed=2))

    asked = {"rounds": 30, "seed": 3, "bots": "hoarder,random", "plugins": [BOT]}
    with pytest.warns(RuntimeWarning, match="a worker is using the Python back end"):
        with_plugin = simulate(rules, scheduler=address, **asked)
    assert result(with_plugin) == result(simulate(rules, backend="python", **asked))
    with pytest.raises(unodsl.UnoError, match="cannot use the native back end: the bot hoarder"):
        simulate(rules, scheduler=address, backend="native", **asked)


@pytest.mark.slow
def test_a_run_waits_for_a_worker_and_ends_with_an_error_if_the_scheduler_dies(start):
    scheduler, address = start()
    notes = []

    def join(note):
        notes.append(note)
        start(address)

    execution = Execution(discover(), backend="python", scheduler=address, note=join)
    games = Games(10**9, False, 4, ("random",) * 4, 1)
    with pytest.raises(unodsl.UnoError, match="lost the Dask scheduler"):
        run(load(), games, execution, lambda done: done and scheduler.kill())
    assert notes == [f"waiting for a worker to join {address}"]


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["tcp", "http"])
def test_a_scheduler_that_cannot_be_reached_is_named_in_a_line(scheme):
    pytest.importorskip("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        done = uno("simulate", "--scheduler", address)
    assert done.returncode == 1
    assert done.stderr.startswith(f"error: cannot reach a Dask scheduler at {address}")
    assert done.stderr.count("\n") == 1


@pytest.mark.slow
def test_a_scheduler_that_hangs_up_is_named_with_the_versions_that_differ(start, monkeypatch):
    scheduler, address = start()
    start(address)
    monkeypatch.setattr("distributed.__version__", "2001.1.0")
    execution = Execution(discover(), backend="python", scheduler=address)
    games = Games(10**9, False, 4, ("random",) * 4, 1)
    with pytest.raises(unodsl.UnoError, match=r"distributed 20.* this side has 2001\.1\.0"):
        run(load(), games, execution, lambda done: done and scheduler.kill())


def test_a_plugin_finds_the_files_beside_it_and_a_copy_that_cannot_says_why(tmp_path):
    text = "import pathlib\npathlib.Path(__file__).with_name('data.txt').read_text()"
    plugin, data = write(tmp_path, text, "mine.py"), write(tmp_path, "", "data.txt")
    spec = RunnerSpec.of(load(), [plugin], ("random",) * 2, "python")
    assert spec.build().backend == "python"
    plugin.unlink(), data.unlink()
    with pytest.raises(unodsl.UnoError, match=r"(?s)data\.txt.*Only a --plugin file itself"):
        spec.build()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with socket.socket() as closed, pytest.raises(unodsl.UnoError, match="its extra `cluster`"):
        closed.bind(("127.0.0.1", 0))
        simulate(load(), scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_a_parcel_carries_its_plugin_files_and_refuses_another_version(tmp_path):
    plugin, bots = tmp_path / "mine.py", ("hoarder", "random")
    shutil.copy(BOT, plugin)
    spec = RunnerSpec.of(load(), [plugin], bots, "python")
    plugin.unlink()
    assert spec.build().play(Batch(bots, 1, 0, 2)).outcome.wins_by_seat.total() == 2
    with pytest.raises(unodsl.UnoError, match=r"a worker has unodsl .*, and this is 0\.0"):
        replace(spec, version="0.0").build()
