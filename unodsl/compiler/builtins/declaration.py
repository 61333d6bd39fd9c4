"""How a built-in is declared: its phrase gives its types, and its docstring its line of help."""

from collections.abc import Callable
from typing import NamedTuple

from unodsl.compiler.symbols import Value

Lowering = Callable[..., Value | None]


class Builtin(NamedTuple):
    """`gives` names the type of a function's value; a verb has none."""

    phrase: str
    gives: str | None
    help: str
    lower: Lowering


def builtin(phrase: str, gives: str | None = None) -> Callable[[Lowering], Builtin]:
    """The function is called with the checker, the span and one checked value per parameter."""
    return lambda lower: Builtin(phrase, gives, " ".join((lower.__doc__ or "").split()), lower)
