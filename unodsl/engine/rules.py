"""A loaded ruleset, from which games are made."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from os import PathLike
from typing import Protocol

from unodsl.diagnostics import UnoError
from unodsl.engine.compiled import Compiled
from unodsl.engine.events import Event
from unodsl.engine.game import Game
from unodsl.engine.machine import Machine
from unodsl.engine.position import Job, Runner
from unodsl.program.model import Card, Program
from unodsl.program.plan import Mode


class Origin(Protocol):
    """Where the rules came from. Saving needs that, and the engine knows no files."""

    def save(self, game: Game, path: str | PathLike[str]) -> None: ...


class Rules:
    """Made by `unodsl.load`. Any number of games can share one."""

    def __init__(
        self,
        program: Program,
        origin: Origin | None = None,
        observers: Sequence[Callable[[Event], object]] = (),
    ) -> None:
        self.program, self.origin, self.observers = program, origin, observers
        self.compiled = Compiled(program)

    @property
    def name(self) -> str:
        return self.program.name

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card of the main deck, by its first face."""
        program = self.program
        main = (piece for piece in program.pieces if piece.home == program.kernel.draw_pile)
        return tuple(program.faces[piece.faces[0]] for piece in main)

    @cached_property
    def table_sizes(self) -> tuple[int, ...]:
        """The numbers of players that can play."""
        machine = self.compiled.machine("narrated")
        sizes = range(self.program.min_players, self.program.max_players + 1)
        return tuple(n for n in sizes if not self.compiled.seating_refusal(machine, n))

    def new_game(
        self,
        players: int,
        seed: int | None = None,
        *,
        rounds: int | None = None,
        trace: bool = False,
    ) -> Game:
        """A match, cut short after `rounds` if that is given. Without a seed, one is picked.

        With `trace`, its events also say which rules allowed each action and which fired.
        Raises a `ValueError` that is also an `UnoError` if that many cannot play.
        """
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        mode: Mode = "traced" if trace else "narrated"
        return self.start(mode, players, seed, rounds, log_trace=trace)

    def start(
        self,
        mode: Mode,
        players: int,
        seed: int,
        rounds: int | None,
        *,
        job: Job | None = None,
        log_trace: bool = False,
    ) -> Game:
        """Any sort of game. A `job` replaces the first deal, and such a game cannot be saved."""
        machine = self.compiled.machine(mode)
        state = self.compiled.new_state(machine, players, seed)
        runner = Runner(self.compiled, machine, rounds, log_trace)
        return Game(self, runner, state, job or Machine.begin_round, None if job else seed)

    def observe(self, events: Sequence[Event]) -> None:
        for observer in self.observers:
            for event in events:
                observer(event)

    def save_game(self, game: Game, path: str | PathLike[str]) -> None:
        if self.origin is None or game.seed is None:
            raise UnoError("this game was not dealt from a seed, so it cannot be saved")
        self.origin.save(game, path)


# The job that deals a round of a simulation.
DEALT_BY_LAST_SEAT: Job = partial(Machine.begin_round, dealer=-1)
