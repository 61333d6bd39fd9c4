"""What `uno simulate`, `compare` and `train` share: flags, the progress bar and output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from unodsl.cli.options import RuleFlags
from unodsl.cli.output import note
from unodsl.diagnostics import UnoError, printable
from unodsl.engine.faults import RuleFault
from unodsl.engine.game import Rules

if TYPE_CHECKING:
    from unodsl.simulation.run import Execution, Games
    from unodsl.simulation.runners import Backend
    from unodsl.simulation.summary import Result


RoundsFlag = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Play N separate rounds; 10,000 unless told."),
]
MatchesFlag = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Play N whole matches instead.")
]
PlayersFlag = Annotated[
    int | None, typer.Option(metavar="N", help="The number of seats; 4 unless told.")
]
BotsFlag = Annotated[
    str,
    typer.Option(
        metavar="NAME,…",
        help="Names, or files of `uno train`. The last fills the remaining seats, and all rotate.",
    ),
]
SeedFlag = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same result.")
]
JobsFlag = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="The cores to use; all unless told.")
]
BackendFlag = Annotated[
    Literal["auto", "python", "native"],
    typer.Option(help="Native code is far faster; auto uses it whenever it can."),
]
SchedulerFlag = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
]
CardsFlag = Annotated[
    bool,
    typer.Option("--cards", help="Also measure how often each card wins its holder the round."),
]
FormatFlag = Annotated[
    Literal["text", "json", "csv"], typer.Option("--format", help="How to print the result.")
]


def check_usage(rounds: int | None, matches: int | None, bots: str) -> list[str]:
    """Returns the names of the bots."""
    if rounds is not None and matches is not None:
        raise typer.BadParameter("give --rounds or --matches, not both")
    names = [name.strip() for name in bots.split(",")]
    if not all(names):
        raise typer.BadParameter(f"expected names and commas, not {bots!r}", param_hint="--bots")
    return names


def check_writable(path: Path, what: str) -> None:
    if path.is_dir():
        raise UnoError(f"cannot write {what} {path}: it is a folder")
    if not path.parent.is_dir():
        raise UnoError(f"cannot write {what} {path}: there is no folder {path.parent}")


def execution_of(
    flags: RuleFlags, backend: "Backend", jobs: int | None, scheduler: str | None
) -> "Execution":
    from unodsl.simulation.run import Execution

    # A comparison makes many runs, and one telling is enough.
    once = cache(lambda text: note(f"note: {text}"))
    return Execution(flags.library.offers, flags.plugins or (), backend, jobs, scheduler, once)


def watched_run(execution: "Execution", label: str, rules: Rules, games: "Games") -> "Result":
    from unodsl.simulation.run import run

    try:
        with progress_bar(label, games.count) as progress:
            return run(rules, games, execution, progress)
    except RuleFault:
        note(f"note: {label} broke down in play, with --seed {games.seed}")
        raise


def show(text: str) -> None:
    """Falls back on ASCII for the symbols that standard output cannot carry."""
    for symbol, plain in (("█", "#"), ("±", "~"), ("÷", "/"), ("“", '"'), ("”", '"')):
        if not symbol.encode(sys.stdout.encoding or "utf-8", "ignore"):
            text = text.replace(symbol, plain)
    print(text.removesuffix("\n"))


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    # It redraws only when told: a thread of its own would make forking the workers unsafe.
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task(f"{printable(label)} (getting ready)", total=total)
        yield lambda done: bar.update(
            task, completed=done, description=printable(label), refresh=True
        )
