"""`uno train`."""

import importlib.util
import os
import shlex
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unodsl.cli import naming, options, simulating
from unodsl.cli.output import INTERRUPTED, note
from unodsl.diagnostics import UnoError, printable
from unodsl.engine.faults import RuleFault

if TYPE_CHECKING:
    from unodsl.training.course import Course

_LOGGED_LINES = 10


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the bot.")],
    named: naming.RulesArgument = None,
    rules: naming.SameAsArgument = None,
    use: options.WithFlag = None,
    drop: options.WithoutFlag = None,
    assignments: options.SetFlag = None,
    plugins: options.PluginFlag = None,
    players: simulating.PlayersFlag = None,
    matches: Annotated[
        bool, typer.Option("--matches", help="Learn from whole matches, and be measured by them.")
    ] = False,
    effort: Annotated[
        float, typer.Option(min=0.001, max=1000, metavar="X", help="Play X times as much.")
    ] = 1,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Go on from an earlier bot.")
    ] = None,
    seed: simulating.SeedFlag = None,
    jobs: simulating.JobsFlag = None,
    backend: simulating.BackendFlag = "auto",
) -> None:
    """Learn a bot for these rules by playing them, and measure it against expert.

    Seat it with --bots FILE. Ctrl-C stops early, and keeps what has been learnt.
    """
    if not importlib.util.find_spec("numpy"):
        raise UnoError("training needs NumPy: install unodsl with the extra `train`")
    # The matrices are small, so the library's own threads would only wait for each other.
    for library in ("OPENBLAS", "MKL", "OMP"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from unodsl.bots.files import read_bot
    from unodsl.bots.learnt import Learnt, check_fit
    from unodsl.simulation.pools import usable_cores
    from unodsl.simulation.run import Games
    from unodsl.simulation.runners import native_runner
    from unodsl.training.course import RIVAL, Course
    from unodsl.training.gain import gain_of, trial_games

    _check_out(out)
    flags = options.RuleFlags(use, drop, assignments, plugins)
    loaded = flags.load(naming.chosen_rules(named, rules))
    flags.note_warnings(loaded)
    asked = Games.asked([loaded], None, None, players, [RIVAL], seed)
    if asked.players < 2:
        raise UnoError("a bot learns against opponents, so it needs 2 players or more")
    earlier = read_bot(start) if start else None
    check_fit({start: earlier} if start and earlier else {}, loaded.program)
    execution = simulating.execution_of(flags, backend, jobs, None)
    runner, fallback = native_runner(loaded, [RIVAL], backend)
    if fallback:
        execution.note(fallback)
        execution.note("Python is far slower, so the bot plays less and learns less")
    begun = Learnt.parse(earlier) if earlier else None
    course = Course(loaded, runner, asked.players, matches, asked.seed, effort, begun)
    note(f"Training for {loaded.name} with {asked.players} players, seed {asked.seed}")
    rounds, steps, stopped = _train(course, (jobs or usable_cores()) if runner else 1)
    data = course.bot().text()
    _write(out, data)
    so_far = f", stopped at {steps / course.steps:.0%}" if stopped else ""
    print(printable(f"Wrote {out} after {rounds:,} rounds{so_far}."), flush=True)
    if stopped:
        note(f"To go on, add --from {shlex.quote(str(out))}")
    games = trial_games(course, str(out), data, rounds / steps, brief=stopped)
    result = simulating.watched_run(execution, "Measuring", loaded, games)
    simulating.show("\n".join(map(printable, gain_of(result, str(out)))))
    if stopped or result.summary["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def _train(course: "Course", jobs: int) -> tuple[int, int, bool]:
    """The rounds and steps, and whether Ctrl-C came. With no bar to draw, it logs some lines."""
    rounds, steps, start = 0, 0, time.monotonic()
    try:
        with simulating.progress_bar("Learning", course.steps) as progress:
            for played in course.run(jobs):
                rounds, steps = rounds + played, steps + 1
                progress(steps)
                is_due = steps * _LOGGED_LINES % course.steps < _LOGGED_LINES
                if is_due and not sys.stderr.isatty():
                    seconds = time.monotonic() - start
                    note(f"{steps / course.steps:4.0%}  {rounds:,} rounds  {seconds:.0f} s")
    except KeyboardInterrupt:
        if not steps:
            raise
        return rounds, steps, True
    except RuleFault:
        note(f"note: {course.rules.name} broke down in play, with --seed {course.seed}")
        raise
    if not steps:
        raise UnoError("there is nothing to learn: these rules never gave the bot a choice")
    return rounds, steps, False


def _check_out(path: Path) -> None:
    """Before the games, so that a slip costs neither a long run nor a rule file."""
    from unodsl.bots.learnt import KIND

    simulating.check_writable(path, "the bot")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if KIND.encode() not in file.read(200).replace(b"\0", b""):
                raise UnoError(f"will not write the bot over {path}, which is not a bot's file")


def _write(path: Path, data: str) -> None:
    from unodsl.syntax.files import replace_file

    try:
        replace_file(path, data.encode())
    except OSError as error:
        raise UnoError(f"cannot write the bot {path}: {error.strerror or error}") from None
