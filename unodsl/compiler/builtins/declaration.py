"""How a built-in is declared: its phrase gives its types, and its docstring its line of help."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from unodsl.compiler.symbols import Value

Lowering = Callable[..., Value | None]


class Builtin(NamedTuple):
    """`gives` names the type of a function's value; a verb has none. `also` holds its other
    wordings. One that `yields` came after release 1, and gives way to a file's own phrase."""

    phrase: str
    gives: str | None
    help: str
    lower: Lowering
    also: Sequence[str] = ()
    yields: bool = True


def builtin(phrase: str, gives: str | None = None, *also: str) -> Callable[[Lowering], Builtin]:
    """The function is called with the checker, the span and one checked value per parameter."""
    return lambda lower: Builtin(
        phrase, gives, " ".join((lower.__doc__ or "").split()), lower, also
    )


def reserved(phrase: str, gives: str | None = None, *also: str) -> Callable[[Lowering], Builtin]:
    """The same for a built-in of release 1, whose phrase no file may define. Add no more."""
    return lambda lower: builtin(phrase, gives, *also)(lower)._replace(yields=False)
