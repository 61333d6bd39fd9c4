"""The games of a `VectorEnv`, on either back end. The native structures mirror `games.h`."""

import ctypes
from ctypes import c_int64, c_uint64, c_void_p
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from unodsl.backends.c import toolchain
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.program import rng
from unodsl.rl.source import generate
from unodsl.rl.table import NO_DEAL, Encoding, Table
from unodsl.simulation.native.runner import fault_of, native_plan

_NO_DEAL = -2
_ALIGNMENT = 64


class Outputs(NamedTuple):
    """Each has a row for each game. The last three come as zeros."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Games(Protocol):
    def reset(self, seed: int | None, out: Outputs) -> None: ...

    def first_illegal(self, actions: NDArray[np.int64]) -> int | None:
        """The first game whose action is outside its mask."""

    def step(self, actions: NDArray[np.int64], out: Outputs) -> None: ...


class PythonGames:
    def __init__(self, rules: Rules, players: int, count: int, match: bool) -> None:
        self._tables = [Table(rules, players, match, None) for _ in range(count)]

    def reset(self, seed: int | None, out: Outputs) -> None:
        for game, table in enumerate(self._tables):
            table.reset(None if seed is None else (seed + game) & rng.MASK)
            self._observe(game, out)

    def first_illegal(self, actions: NDArray[np.int64]) -> int | None:
        tables = enumerate(zip(self._tables, actions.tolist(), strict=True))
        return next((game for game, (table, action) in tables if action not in table.offered), None)

    def step(self, actions: NDArray[np.int64], out: Outputs) -> None:
        for game, (table, action) in enumerate(zip(self._tables, actions.tolist(), strict=True)):
            table.step(action)
            agent = table.agent_selection
            if table.terminations[agent] or table.truncations[agent]:
                out.rewards[game] = list(table.rewards.values())
                out.terminated[game] = table.terminations[agent]
                out.truncated[game] = table.truncations[agent]
                table.reset()
            self._observe(game, out)

    def _observe(self, game: int, out: Outputs) -> None:
        table = self._tables[game]
        seen = table.observe(table.agent_selection)
        out.observations[game], out.masks[game] = seen["observation"], seen["action_mask"]
        out.seats[game] = table.seat


class _Request(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("memory", "actions", *Outputs._fields)),
        ("seed", c_uint64),
        *((name, c_int64) for name in ("is_seeded", "count", "match", "site")),
    )


class NativeGames:
    """Raises `Unavailable`. Other threads run while it steps."""

    def __init__(self, rules: Rules, players: int, count: int, match: bool) -> None:
        plan, encoding = native_plan(rules), Encoding.of(rules, players)
        source = generate(plan, players, encoding.stretches, encoding.actions[0])
        self._program, self._library = plan.program, toolchain.load(source, toolchain.OPTIMIZED)
        self._library.memory_for.restype = self._library.first_illegal.restype = c_int64
        # Most of it is room that is never touched, and so never mapped.
        self._memory = np.zeros(self._library.memory_for(c_int64(count)) + _ALIGNMENT, np.uint8)
        address = self._memory.ctypes.data
        self._request = _Request(address + -address % _ALIGNMENT, count=count, match=bool(match))

    def reset(self, seed: int | None, out: Outputs) -> None:
        self._request.seed, self._request.is_seeded = seed or 0, seed is not None
        self._request.actions = None
        self._run(out)

    def first_illegal(self, actions: NDArray[np.int64]) -> int | None:
        self._request.actions = actions.ctypes.data
        game: int = self._library.first_illegal(ctypes.byref(self._request))
        return None if game < 0 else game

    def step(self, actions: NDArray[np.int64], out: Outputs) -> None:
        self._request.actions = actions.ctypes.data
        self._run(out)

    def _run(self, out: Outputs) -> None:
        for name, array in zip(out._fields, out, strict=True):
            setattr(self._request, name, array.ctypes.data)
        if fault := self._library.advance(ctypes.byref(self._request)):
            if fault == _NO_DEAL:
                raise UnoError(NO_DEAL)
            raise fault_of(self._program, fault, self._request.site)
