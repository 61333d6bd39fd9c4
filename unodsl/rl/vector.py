"""Many games stepped at once, on NumPy arrays."""

import secrets
import warnings
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from unodsl.backends.c.toolchain import Unavailable
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules, whole_number
from unodsl.engine.refusals import IllegalAction
from unodsl.program import rng
from unodsl.rl.games import Games, NativeGames, PythonGames
from unodsl.rl.table import Encoding, Observation
from unodsl.simulation.runners import Backend

Info = dict[str, Any]


class BadArgument(UnoError, ValueError):
    """The environment cannot take this."""


class VectorEnv:
    """Made by `vector_env`. In each game one seat is to act, and `info["seat"]` says which.

    Each array has a row for each game, and is new at each call. A game that ends is dealt again in
    the same step: its rewards are those of the old episode, and its observation is of the new.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        games: int,
        seed: int | None,
        match: bool,
        backend: Backend,
    ) -> None:
        self.players, self.num_envs = players, whole_number("games", games)
        if self.num_envs < 1:
            raise BadArgument(f"`games` must be at least 1, not {games}")
        if backend not in get_args(Backend):
            raise BadArgument(f"`backend` is 'auto', 'python' or 'native', not {backend!r}")
        self._seed: int | None = secrets.randbits(64)
        if seed is not None:
            self._seed = whole_number("seed", seed)
        self._encoding = Encoding.of(rules, players)
        self._games = _games(rules, players, self.num_envs, match, backend)
        self._is_dealt = False
        self.backend = "native" if isinstance(self._games, NativeGames) else "python"
        self.single_observation_space = self._encoding.observation_space()
        self.single_action_space = spaces.Discrete(self._encoding.action_count)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def observation_space(self) -> spaces.Space[Any]:
        """Made on request, since its bounds take twice the memory of a step's observations."""
        return batch_space(self.single_observation_space, self.num_envs)

    def action_names(self, seat: int = 0) -> tuple[str, ...]:
        """What each number stands for when this seat is to act."""
        return self._encoding.actions[seat].names

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals every game. With no seed, each goes on to its next episode."""
        first = self._seed if seed is None else whole_number("seed", seed)
        self._seed, self._is_dealt = None, False
        out = self._games.reset(None if first is None else first & rng.MASK)
        self._is_dealt = True
        return {"observation": out.observations, "action_mask": out.masks}, {"seat": out.seats}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Gives the observations, each seat's reward, terminated, truncated and the info.

        Raises `IllegalAction` if any action is outside its mask, and then no game has changed.
        After a `RuleFault`, the games need a `reset`.
        """
        if not self._is_dealt:
            raise UnoError("call reset() before step(), and again after a fault")
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise BadArgument(
                f"`actions` must be {self.num_envs} whole numbers, one for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}"
            )
        self._is_dealt = False
        out = self._games.step(given)
        self._is_dealt = True
        if isinstance(out, int):
            raise IllegalAction(f"The action {given[out]} is outside the mask of game {out}.")
        observation = {"observation": out.observations, "action_mask": out.masks}
        return observation, out.rewards, out.terminated, out.truncated, {"seat": out.seats}

    def close(self) -> None:
        """There is nothing to release."""


def _games(rules: Rules, players: int, count: int, match: bool, backend: Backend) -> Games:
    if backend != "python":
        try:
            return NativeGames(rules, players, count, match)
        except Unavailable as reason:
            if backend == "native":
                raise UnoError(f"cannot use the native back end: {reason}") from None
            warnings.warn(f"using the Python back end: {reason}", RuntimeWarning, stacklevel=4)
    return PythonGames(rules, players, count, match)
