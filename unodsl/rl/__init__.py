"""Any ruleset as an environment for reinforcement learning. It needs the extra `rl`."""

try:
    import pettingzoo  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        "unodsl.rl needs PettingZoo: install unodsl with its extra `rl`, "
        "or run `pip install pettingzoo`"
    ) from error

from unodsl.compiler.library import DEFAULT_RULESET
from unodsl.compiler.options import Name
from unodsl.engine.game import Rules, table_size
from unodsl.loading import load
from unodsl.program.model import USUAL_PLAYERS
from unodsl.rl.table import InOrder, Table
from unodsl.rl.vector import VectorEnv
from unodsl.simulation.runners import Backend

__all__ = ["env", "vector_env"]


def env(
    rules: Rules | Name = DEFAULT_RULESET,
    players: int | None = None,
    *,
    match: bool = False,
    render_mode: str | None = None,
) -> pettingzoo.AECEnv:
    """An episode is one round, or with `match` a whole match. The agents are `player_0`, ….

    There are four players, or as near as the rules allow. Raises `UnoError` if the rules cannot be
    loaded, or played by that many. `step` raises `IllegalAction` for an action outside the mask,
    and changes nothing.
    """
    return InOrder(Table(*_seated(rules, players), match, render_mode))


def vector_env(
    rules: Rules | Name = DEFAULT_RULESET,
    players: int | None = None,
    games: int = 256,
    seed: int | None = None,
    *,
    match: bool = False,
    backend: Backend = "auto",
) -> VectorEnv:
    """Many games, stepped at once. Game `n` goes as `env` does after `reset(seed=seed + n)`.

    With `auto`, it warns and plays in Python if the native back end cannot be used. Raises
    `UnoError` as `env` does, and also if `native` is asked for and unavailable.
    """
    return VectorEnv(*_seated(rules, players), games, seed, match, backend)


def _seated(rules: Rules | Name, players: int | None) -> tuple[Rules, int]:
    loaded = rules if isinstance(rules, Rules) else load(rules)
    if players is None:
        sizes = loaded.table_sizes or (USUAL_PLAYERS,)
        players = min(sizes, key=lambda size: abs(size - USUAL_PLAYERS))
    players = table_size(players)
    # This raises for a table that the rules refuse.
    loaded.compiled.new_state(loaded.compiled.machine("narrated"), players, 0)
    return loaded, players
