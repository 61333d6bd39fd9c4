"""The functions and verbs of the kernel. To add one, declare it in the module of its topic."""

from collections.abc import Iterator
from types import ModuleType

from unodsl.compiler.builtins import (
    actions,
    cards,
    chance,
    comparing,
    describing,
    holding,
    lists,
    messages,
    questions,
    switches,
    table,
)
from unodsl.compiler.builtins.declaration import Builtin


def _declared(module: ModuleType) -> Iterator[Builtin]:
    """Each stands under a name of its own, or in a tuple with the others of its family."""
    for value in vars(module).values():
        listed = value if type(value) is tuple else (value,)
        yield from (item for item in listed if isinstance(item, Builtin))


TOPICS: dict[str, list[Builtin]] = {
    str(module.__doc__).rstrip("."): list(_declared(module))
    for module in (
        lists, table, describing, comparing, holding, cards, actions, questions, chance, messages,
        switches,
    )
}  # fmt: skip
