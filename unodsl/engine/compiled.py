"""One Program with its machines, each compiled when it is first needed."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar, cast

from unodsl.backends.python.layout import HOST, State
from unodsl.backends.python.runtime import Fault
from unodsl.diagnostics import UnoError, rules_error
from unodsl.engine.actions import Action, actions_of
from unodsl.engine.faults import rule_fault
from unodsl.engine.host import TracingHost
from unodsl.engine.machine import Machine
from unodsl.engine.reading import Spellings
from unodsl.engine.secrecy import Secrecy
from unodsl.engine.view import Viewer
from unodsl.names import runs
from unodsl.program import rng
from unodsl.program.model import Program
from unodsl.program.plan import Mode

T = TypeVar("T")


class TableSizeError(UnoError, ValueError):
    """These rules cannot be played by that many."""


def built(program: Program, mode: Mode, probe: Callable[..., object] | None = None) -> Machine:
    try:
        return Machine(program, mode, probe)
    except (RecursionError, SyntaxError, MemoryError):
        # Each limit holds alone, but several together can pass what Python compiles.
        own = [part for part in program.parts if not part.is_variant][-1]
        raise rules_error("limit", "calls and nesting together go too deep", own.span) from None


class Compiled:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._machines: dict[Mode, Machine] = {}
        self._viewers: dict[Machine, Viewer] = {}
        self._seated: set[int] = set()
        self._remembered: dict[Hashable, object] = {}

    def machine(self, mode: Mode) -> Machine:
        if mode not in self._machines:
            self._machines[mode] = built(self.program, mode)
        return self._machines[mode]

    def viewer(self, machine: Machine) -> Viewer:
        if machine not in self._viewers:
            self._viewers[machine] = Viewer(machine)
        return self._viewers[machine]

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """Keeps what other packages work out from these rules, for as long as the rules live."""
        if key not in self._remembered:
            self._remembered[key] = make()
        return cast(T, self._remembered[key])

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.program)

    @cached_property
    def secrecy(self) -> Secrecy:
        return Secrecy(self.machine("traced").plan)

    @cached_property
    def every_action(self) -> list[Action]:
        """Each form of each declared action, the judged ones included."""
        program = self.program
        return [a for rule in program.actions for a in actions_of(rule, rule.kind, program)]

    def new_state(self, machine: Machine, players: int, seed: int) -> State:
        """The table before the first round. Raises `TableSizeError`."""
        if not isinstance(players, int) or players not in self._seated:
            if refusal := self.seating_refusal(machine, players):
                raise TableSizeError(refusal)
            self._seated.add(players)
        return machine.layout.new_state(players, rng.first_state(seed))

    def table_sizes(self, machine: Machine) -> tuple[int, ...]:
        sizes = range(self.program.min_players, self.program.max_players + 1)
        return tuple(n for n in sizes if self._seats(TracingHost(machine), n))

    def seating_refusal(self, machine: Machine, players: int) -> str | None:
        program = self.program
        least, most = program.min_players, program.max_players
        if not isinstance(players, int) or not least <= players <= most:
            if not (sizes := self.table_sizes(machine)):
                return f"no number of players can play {program.name}"
            is_short = sizes[-1] == most != program.setting("max_players")
            why = " (the deck can deal to no more)" * is_short
            *others, last = runs(sizes, " to ")
            allowed = f"{', '.join(others)} or {last}" if others else last
            return f"{program.name} is for {allowed} players{why}, not {players!r}"
        if self._seats(TracingHost(machine), players):
            return None
        self._seats(host := TracingHost(self.machine("traced")), players)
        rules = [program.rules[index] for index in sorted(host.reached)]
        reasons = [f"{rule.about} [{rule.name}]" for rule in rules if rule.role == "forbid"]
        return " ".join([f"{players} players cannot play {program.name}.", *reasons])

    def _seats(self, host: TracingHost, players: int) -> int:
        state = host.machine.layout.new_state(players, 0)
        state[HOST] = host
        try:
            return host.machine.functions[self.program.seating](state)
        except Fault as error:
            raise rule_fault(self.program, error.code, error.site) from None
