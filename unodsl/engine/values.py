"""Between the engine's integers and the plain values that people and plugins see."""

from typing import Any

from unodsl.names import seat_name
from unodsl.program.code import NONE
from unodsl.program.model import Program, Type


def decode(program: Program, type: Type, value: Any) -> Any:
    """A number, a bool, a seat from 0, a `Card` for a face, a name, None, or a tuple of those."""
    if type.is_list:
        return tuple(decode(program, type.item, item) for item in value)
    if type.name in ("number", "truth"):
        return int(value) if type.name == "number" else bool(value)
    if value == NONE or type.name == "seat":
        return None if value == NONE else value
    return program.faces[value] if type.name in ("card", "face") else program.names_of(type)[value]


def spell(type: Type, value: object) -> str:
    """A decoded value as it is typed in an action or a scenario."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return seat_name(value) if type.name == "seat" and isinstance(value, int) else str(value)
