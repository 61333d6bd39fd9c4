"""Many games at once: spreading batches over cores and clusters, and their statistics."""

import warnings
from collections.abc import Iterable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules

__all__ = ["simulate"]


def simulate(
    rules: Rules | str | PathLike[str],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    players: int | None = None,
    bots: str | PathLike[str] | Sequence[str | PathLike[str]] = "random",
    seed: int | None = None,
    jobs: int = 1,
    backend: Literal["auto", "python", "native"] = "auto",
    scheduler: str | None = None,
    plugins: Iterable[str | PathLike[str]] = (),
    cards: bool = False,
) -> dict[str, Any]:
    """The object that `uno simulate --format json` prints, for the flags of the same names.

    `rules` is a name, a path or what `unodsl.load` returns.
    `plugins` names the plugin files that offer bots, or that the rules were loaded with. What the
    command would note, such as why it cannot use native code, is a `RuntimeWarning`. Raises
    `UnoError`, which for rules that break in play is a `RuleFault`.
    """
    from unodsl.bots.files import read_bots
    from unodsl.compiler.library import Library
    from unodsl.loading import load_from
    from unodsl.plugin.discovery import discover
    from unodsl.simulation.run import Execution, Games, run

    def note(text: str) -> None:
        warnings.warn(text, RuntimeWarning, stacklevel=5)

    files = [Path(file) for file in plugins]
    offers = discover(files)
    if isinstance(rules, (str, PathLike)):
        rules = load_from(Library(offers), rules)
    elif not isinstance(rules, Rules):
        raise UnoError(f"the rules must be a name, a path or what load returns, not {rules!r}")
    names = _bot_names(bots)
    games = Games.asked(
        [rules], rounds, matches, players, names, seed, read_bots(names, offers), cards
    )
    summary = run(rules, games, Execution(offers, files, backend, jobs, scheduler, note)).summary
    if summary["interrupted"]:
        raise KeyboardInterrupt
    return summary


def _bot_names(bots: object) -> list[str]:
    listed = bots.split(",") if isinstance(bots, str) else bots
    names: list[Any] = list(listed) if isinstance(listed, Iterable) else [listed]
    names = [fspath(name) if isinstance(name, PathLike) else name for name in names]
    for name in names:
        if not isinstance(name, str):
            raise UnoError(
                f"a bot is given by its name, not as {name!r}; "
                "register your own in a plugin file, and name that file in `plugins`"
            )
    return [name.strip() for name in names]
