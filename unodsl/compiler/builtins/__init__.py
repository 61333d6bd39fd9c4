"""The functions and verbs of the kernel. To add one, declare it in the module of its topic."""

from unodsl.compiler.builtins import cards, chance, lists, messages, questions, table
from unodsl.compiler.builtins.declaration import Builtin

TOPICS: dict[str, list[Builtin]] = {
    str(module.__doc__).rstrip("."): [v for v in vars(module).values() if isinstance(v, Builtin)]
    for module in (lists, table, cards, questions, chance, messages)
}
