"""How the people of a room like to play. A saved game keeps this as its `table`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from unodsl.diagnostics import UnoError

_LONGEST_WAIT = 600


@dataclass(frozen=True)
class Options:
    """`pace` is a bot's pause, and `grace` a person's time to act out of turn, in seconds.

    In a `strict` room a wrong card costs the rules' penalty, and no move is taken back. `symbols`
    and `language` are for the table, which with no language follows its locale.
    """

    strict: bool = False
    pace: float = 1.0
    grace: float = 4.0
    symbols: bool = False
    language: str = ""

    def __post_init__(self) -> None:
        if not (0 <= self.pace <= _LONGEST_WAIT and 0 <= self.grace <= _LONGEST_WAIT):
            raise UnoError(f"a wait must be from 0 to {_LONGEST_WAIT} seconds")

    def changed(self, choices: Mapping[str, Any]) -> "Options":
        """With those of the choices that are options, and were made at all."""
        usual = asdict(Options())
        made = {key: value for key, value in choices.items() if key in usual and value is not None}
        for key, value in made.items():
            if type(value) not in (
                (int, float) if type(usual[key]) is float else [type(usual[key])]
            ):
                raise UnoError(f"the table's `{key}` is of the wrong type")
        return replace(self, **made)
