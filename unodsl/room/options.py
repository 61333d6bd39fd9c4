"""How strict a room is, and how long it waits."""

from dataclasses import dataclass

from unodsl.diagnostics import UnoError

_LONGEST_WAIT = 600


@dataclass(frozen=True)
class Options:
    """`pace` is a bot's pause, and `grace` a person's time to act out of turn, in seconds.

    In a `strict` room a wrong card costs the rules' penalty, and no move is taken back.
    """

    strict: bool = False
    pace: float = 1.0
    grace: float = 4.0

    def __post_init__(self) -> None:
        if not (0 <= self.pace <= _LONGEST_WAIT and 0 <= self.grace <= _LONGEST_WAIT):
            raise UnoError(f"a wait must be from 0 to {_LONGEST_WAIT} seconds")
