"""Readable labels. Each is a name from the rules, followed by what generated code calls the thing.

So `play_p4` is the procedure `p4`, `card_v2` the local `v2`, and `HAND_12` the slot 12.
"""

import re
from typing import NamedTuple

from unodsl.program.code import Local
from unodsl.program.model import Program
from unodsl.program.walk import expressions, statements, subexpressions


class Section(NamedTuple):
    """Some printed lines. `name` is that of the verb, action or function that they are of."""

    name: str
    text: str


def label(name: str, suffix: object) -> str:
    """Only letters, digits and `_` of a rule file's text are kept."""
    word = "_".join(re.findall(r"[^\W_]+", name))
    return f"{word}_{suffix}" if word else str(suffix)


def local_names(program: Program) -> dict[int, str]:
    parts: list[object] = [*subexpressions(*(function.value for function in program.functions))]
    for function in program.functions:
        parts += function.parameters
    for procedure in program.procedures:
        parts += [*procedure.parameters, *expressions(procedure.body)]
        parts += [getattr(stmt, "target", None) for stmt in statements(procedure.body)]
    return {part.id: part.name for part in parts if isinstance(part, Local)}
