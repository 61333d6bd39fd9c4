"""`uno replay`"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from unodsl import saves
from unodsl.cli.options import PluginFlag, RuleFlags
from unodsl.cli.output import note, show_error
from unodsl.diagnostics import UnoError, printable


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A saved game.")],
    at: Annotated[
        int | None,
        typer.Option("--at", metavar="N", min=0, help="Begin at the moment after N actions."),
    ] = None,
    scenario: Annotated[
        Path | None,
        typer.Option(
            "--scenario",
            metavar="FILE.yaml",
            help="Write that moment, or else the last, as a scenario, and stop.",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", min=1, help="Show only what this seat knew."),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option("--lang", metavar="en|fi", help="The language; by default the game's own."),
    ] = None,
    plugins: PluginFlag = None,
) -> None:
    """Step through a saved game, one command a line."""
    from unodsl.i18n import language_from, languages
    from unodsl.replay.moments import Replay
    from unodsl.replay.stepper import Stepper

    save, library = saves.read(file), RuleFlags(plugins=plugins).library
    if seat and seat > save.players:
        raise UnoError(f"this game has {save.players} seats, so there is no seat {seat}")
    replay = Replay.of(save, library.offers)
    program, played_in = replay.moments[-1].game.rules.program, save.table.get("language")
    language = language_from(
        lang or (played_in if played_in in languages(program) else None), program
    )
    stepper = Stepper(replay, library, language, seat - 1 if seat else None)
    stepper.go(at if at is not None else replay.last if scenario else 0)
    if scenario:
        _show([stepper.write(scenario)])
        return
    note(stepper.language.text("Enter goes forward, `b` back, and `help` lists the commands."))
    _show(stepper.shown())
    interactive, failed = sys.stdin.isatty(), False
    while not stepper.done:
        try:
            _show(stepper.obey(input("replay> " if interactive else "")))
        except EOFError:
            _show([""] if interactive else [])
            break
        except UnoError as error:
            show_error(error)
            failed = True
    # A script cannot see the message, so it is told by the exit status.
    raise typer.Exit(1 if failed and not interactive else 0)


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), flush=True)
