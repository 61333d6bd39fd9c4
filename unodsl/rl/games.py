"""The games of a `VectorEnv`, on either back end. The native structures mirror `games.h`."""

import ctypes
from ctypes import c_int64, c_uint64, c_void_p
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from unodsl.backends.c import toolchain
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.program import rng
from unodsl.rl.source import generate
from unodsl.rl.table import NO_DEAL, Encoding, Table
from unodsl.simulation.native.runner import fault_of, native_plan

_NO_DEAL, _OUTSIDE_MASK = -2, -3
_ALIGNMENT = 64


class Outputs(NamedTuple):
    """Each has a row for each game."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


def _blank(encoding: Encoding, players: int, games: int) -> Outputs:
    return Outputs(
        np.zeros((games, encoding.size), np.float32),
        np.zeros((games, encoding.action_count), np.int8),
        np.zeros(games, np.int64),
        np.zeros((games, players), np.float32),
        np.zeros(games, np.bool_),
        np.zeros(games, np.bool_),
    )


class Games(Protocol):
    def reset(self, seed: int | None) -> Outputs: ...

    def step(self, actions: NDArray[Any]) -> Outputs | int:
        """If some action is outside its mask, it gives the first such game and changes none."""


class PythonGames:
    def __init__(self, rules: Rules, players: int, count: int, match: bool) -> None:
        self._tables = [Table(rules, players, match, None) for _ in range(count)]
        self._shape = Encoding.of(rules, players), players, count

    def reset(self, seed: int | None) -> Outputs:
        out = _blank(*self._shape)
        if seed is not None:
            # All are seeded first, since a fault may stop the loop below.
            for game, table in enumerate(self._tables):
                table.start_from((seed + game) & rng.MASK)
        for game, table in enumerate(self._tables):
            table.reset()
            self._observe(game, out)
        return out

    def step(self, actions: NDArray[Any]) -> Outputs | int:
        out, places = _blank(*self._shape), actions.tolist()
        for game, table in enumerate(self._tables):
            if places[game] not in table.offered:
                return game
        for game, table in enumerate(self._tables):
            table.step(places[game])
            agent = table.agent_selection
            if table.terminations[agent] or table.truncations[agent]:
                out.rewards[game] = list(table.rewards.values())
                out.terminated[game] = table.terminations[agent]
                out.truncated[game] = table.truncations[agent]
                table.reset()
            self._observe(game, out)
        return out

    def _observe(self, game: int, out: Outputs) -> None:
        table = self._tables[game]
        seen = table.observe(table.agent_selection)
        out.observations[game], out.masks[game] = seen["observation"], seen["action_mask"]
        out.seats[game] = table.seat


class _Request(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("memory", "actions", *Outputs._fields)),
        ("seed", c_uint64),
        *((name, c_int64) for name in ("is_reset", "is_seeded", "count", "match", "site")),
    )


def _address(array: NDArray[Any]) -> int:
    """Quicker than `array.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array.data))


class NativeGames:
    """Raises `Unavailable`. Other threads run while it steps.

    Asking for an array's address costs more than copying a small one, so those stay in place.
    """

    def __init__(self, rules: Rules, players: int, count: int, match: bool) -> None:
        plan, encoding = native_plan(rules), Encoding.of(rules, players)
        source = generate(plan, players, encoding.stretches, encoding.actions[0])
        self._program, self._library = plan.program, toolchain.load(source, toolchain.OPTIMIZED)
        self._library.memory_for.restype = c_int64
        self._memory = np.zeros(self._library.memory_for(c_int64(count)) + _ALIGNMENT, np.uint8)
        self._actions, self._out = np.zeros(count, np.int64), _blank(encoding, players, count)
        start, *others = map(_address, (self._memory, self._actions, *self._out))
        self._request = _Request(
            start + -start % _ALIGNMENT, *others, count=count, match=bool(match)
        )

    def reset(self, seed: int | None) -> Outputs:
        self._request.seed, self._request.is_seeded = seed or 0, seed is not None
        out = self._advance(is_reset=True)
        assert isinstance(out, Outputs)
        return out

    def step(self, actions: NDArray[Any]) -> Outputs | int:
        self._actions[:] = actions
        return self._advance(is_reset=False)

    def _advance(self, *, is_reset: bool) -> Outputs | int:
        request, out = self._request, self._out
        observations, masks = np.empty_like(out.observations), np.empty_like(out.masks)
        request.observations, request.masks = _address(observations), _address(masks)
        request.is_reset = is_reset
        fault = self._library.advance(ctypes.byref(request))
        if fault == _OUTSIDE_MASK:
            return int(request.site)
        if fault == _NO_DEAL:
            raise UnoError(NO_DEAL)
        if fault:
            raise fault_of(self._program, fault, request.site)
        ends = out.terminated.copy(), out.truncated.copy()
        return Outputs(observations, masks, out.seats.copy(), out.rewards.copy(), *ends)
