"""Many games at once: batches, their statistics, and play-testing."""

import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from unodsl.engine.rules import Rules

__all__ = ["simulate"]


def simulate(
    rules: Rules,
    *,
    rounds: int | None = None,
    matches: int | None = None,
    players: int | None = None,
    bots: str | Sequence[str] = "random",
    seed: int | None = None,
    jobs: int = 1,
    backend: Literal["auto", "python", "native"] = "auto",
    scheduler: str | None = None,
    plugins: Iterable[str | PathLike[str]] = (),
) -> dict[str, Any]:
    """The object that `uno simulate --format json` prints, for the flags of the same names.

    `plugins` names the plugin files that offer bots, or that the rules were loaded with. What the
    command would note, such as why it cannot use native code, is a `RuntimeWarning`. Raises
    `UnoError`, which for rules that break in play is a `RuleFault`.
    """
    from unodsl.plugin.discovery import discover
    from unodsl.simulation.run import Games, Means, run

    def note(text: str) -> None:
        warnings.warn(text, RuntimeWarning, stacklevel=5)

    files = [Path(file) for file in plugins]
    names = bots.split(",") if isinstance(bots, str) else bots
    games = Games.asked([rules], rounds, matches, players, names, seed)
    summary = run(rules, games, Means(discover(files), files, backend, jobs, scheduler, note))
    if summary["interrupted"]:
        raise KeyboardInterrupt
    return summary
