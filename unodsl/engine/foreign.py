"""The game as a plugin's Python sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Protocol, TypeVar

from unodsl import limits
from unodsl.backends.python import runtime
from unodsl.backends.python.layout import LOG, RNG, SEAT_COUNT, State
from unodsl.blame import cause_of
from unodsl.diagnostics import Diagnostic
from unodsl.engine.actions import Action
from unodsl.engine.events import plain_event
from unodsl.engine.faults import RuleFault
from unodsl.engine.machine import Machine
from unodsl.engine.questions import OpenQuestion
from unodsl.engine.values import decode
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.model import CARD, SEAT, Card, SettingValue, Type

T = TypeVar("T")


class Caller(Protocol):
    """What a plugin's call needs of the run that makes it."""

    machine: Machine

    def asking(self, prompt: int, seat: int) -> None: ...

    def known_answer(self, style: str, asked: tuple[int, ...], options: int) -> int | None: ...


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Copy(Card):
    """A card that remembers which physical one it is."""

    piece: int = field(default=NONE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class Table:
    """What a plugin's function or verb is handed. It is good for that one call.

    A call may be repeated when a question is answered, so it must keep its state in the game's
    variables and take its random numbers from `random`. Seats count from 0; colours, kinds and
    words are their names.
    """

    def __init__(self, host: Caller, state: State, owner: str, acts: bool) -> None:
        self._host, self._state, self._owner, self._acts = host, state, owner, acts
        self._layout, self._program = host.machine.layout, host.machine.program

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(self._state[SEAT_COUNT])

    def setting(self, name: str) -> SettingValue:
        if all(setting.name != name for setting in self._program.settings):
            raise LookupError(f"there is no setting {name!r}")
        return self._program.setting(name)

    def get(self, name: str, of: int | Card | None = None) -> Any:
        """A variable, or the cards of a zone from the bottom up. `of` is its seat or card."""
        variable, index = self._place(name, of)
        type = self._program.variables[variable].type
        return self._plain(type, self._layout.read(self._state, variable, index))

    def set(self, name: str, value: object, of: int | Card | None = None) -> None:
        self._must_act()
        variable, index = self._place(name, of)
        declared, kernel = self._program.variables[variable], self._program.kernel
        if declared.is_zone or (value is None and variable in (kernel.turn, kernel.dealer)):
            raise TypeError(f"{name} cannot be set to {value!r}")
        self._layout.write(self._state, variable, index, self._encoded(declared.type, value))

    def do(self, verb: str, **arguments: object) -> None:
        """Runs a verb of the rule files with its rules: `do("take", player=0, amount=2)`.

        An argument that is left out is none, or 0.
        """
        self._must_act()
        found = [d for d in self._program.declarations if (d.section, d.name) == ("verbs", verb)]
        if not found:
            raise LookupError(f"there is no verb {verb!r}")
        if unknown := arguments.keys() - (taken := dict(found[0].parameters)).keys():
            raise TypeError(f"{verb} takes {', '.join(taken) or 'nothing'}, not {min(unknown)}")
        values = [
            self._encoded(type, arguments[name])
            if name in arguments
            else ()
            if type.is_list
            else type.blank
            for name, type in found[0].parameters
        ]
        index = next(i for i, p in enumerate(self._program.procedures) if p.name == verb)
        self._host.machine.procedures[index](self._state, *values)

    def ask(self, seat: int, options: Iterable[T], prompt: str = "Choose one") -> T:
        """Has the seat `choose` one option, each printed by `str`, and returns it."""
        self._must_act()
        if isinstance(options, str) or not isinstance(prompt, str):
            raise TypeError("ask takes a seat, a list of options, and then the prompt as text")
        by_text: dict[str, T] = {}
        for option in options:
            by_text.setdefault(str(option), option)
        if not by_text:
            raise ValueError("a question needs at least one option")
        asked = (self._encoded(SEAT, int(seat)),)
        given: int | None = 0
        if len(by_text) > 1:
            self._host.asking(self._program.plugins_topic, asked[0])
            given = self._host.known_answer("choice", asked, len(by_text))
        if given is None:
            actions = tuple(self._answer(text, option) for text, option in by_text.items())
            event = plain_event(self._program, "say", prompt, self._owner)
            raise runtime.Paused(
                OpenQuestion(
                    "choice", asked, actions, tuple(a.text for a in actions), event, "text"
                )
            )
        return list(by_text.values())[given]

    def random(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, from the game's own random numbers."""
        self._must_act()
        self._state[RNG], number = rng.below(self._state[RNG], bound)
        return number

    def say(self, text: str) -> None:
        """Tells everyone, so it must name no hidden card."""
        self._must_act()
        self._state[LOG].append(plain_event(self._program, "say", str(text), self._owner))

    def _answer(self, text: str, option: object) -> Action:
        card = None
        if isinstance(option, _Copy):
            option = card = self._program.faces[self._layout.face(self._state, option.piece)]
        return Action(f"choose {text}", "choose", "answer", card, None, option)

    def _must_act(self) -> None:
        if not self._acts:
            raise TypeError(
                "a function can only read the game, unless it is registered with acts=True"
            )

    def _place(self, name: str, of: int | Card | None) -> tuple[int, int]:
        for index, variable in enumerate(self._program.variables):
            if variable.name == name:
                if (of is None) != (variable.per == "table"):
                    advice = "leave out `of`" if of is not None else "say whose with `of`"
                    raise TypeError(f"there is one {name} per {variable.per}, so {advice}")
                return index, 0 if of is None else self._encoded(Type(variable.per), of)
        raise LookupError(f"there is no variable or zone {name!r}")

    def _plain(self, type: Type, value: Any) -> Any:
        if type.is_list:
            return tuple(self._plain(type.item, item) for item in value)
        if type != CARD or value == NONE:
            return decode(self._program, type, value)
        card = self._program.faces[self._layout.face(self._state, value)]
        return _Copy(**{f.name: getattr(card, f.name) for f in fields(Card)}, piece=value)

    def _encoded(self, type: Type, value: Any) -> Any:
        if type.is_list:
            return tuple(self._encoded(type.item, item) for item in value)[: limits.LIST_ITEMS]
        if value is None and type.blank:
            return NONE
        if type.name == "truth":
            return int(bool(value))
        if type.name in ("number", "seat"):
            low, high = (0, self.players - 1) if type == SEAT else (-limits.NUMBER, limits.NUMBER)
            if hasattr(value, "__index__") and low <= value <= high:
                return int(value)
        elif type == CARD:
            if isinstance(value, _Copy):
                return value.piece
        elif value in (names := self._program.names_of(type)):
            return names.index(value)
        raise TypeError(f"{value!r} is not {type} of this game")


def call_foreign(host: Caller, state: State, index: int, site: int, args: Sequence[Any]) -> Any:
    program = host.machine.program
    foreign, place = program.foreigns[index], program.sites[site]
    table = Table(host, state, place.owner, foreign.acts)
    try:
        result = foreign.call(table, *map(table._plain, foreign.parameters, args))
        return table._encoded(foreign.returns, result) if foreign.returns else 0
    except RuleFault:
        raise
    except (Exception, SystemExit) as error:
        cause = cause_of(error)
        message = f"the plugin {foreign.plugin} failed in `{foreign.name}`: {cause}"
        raise RuleFault([Diagnostic("plugin", message, place.span)]) from error
