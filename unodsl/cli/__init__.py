"""The `uno` command. Each module in `commands` is one command, and defines `command`."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import unodsl
from unodsl.cli import commands
from unodsl.cli.output import INTERRUPTED, guard_streams, show_error


def _version(asked: bool) -> None:
    if asked:
        print(f"uno {unodsl.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Write, check and play the rules of UNO."""


def make_app(only: str | None = None) -> typer.Typer:
    """With the name of a command, just that one is imported, so that it starts quickly."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [only] if only in names else names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def main() -> None:
    run(lambda: make_app(next(iter(sys.argv[1:]), None)), "uno")


def run(make: Callable[[], typer.Typer], name: str) -> None:
    """Runs a command line, and reports whatever the user can put right without a traceback."""
    # Most of what a command allocates lives until it ends. Looking through that for garbage, now
    # and at exit, would take a quarter of a short run.
    gc.freeze()
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    guard_streams()
    try:
        typer.main.get_command(make())(prog_name=name)
    except unodsl.UnoError as error:
        show_error(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Otherwise Python complains once more, as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        show_error(unodsl.UnoError(f"{place}{error.strerror or error}"))
        sys.exit(1)
