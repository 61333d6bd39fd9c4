"""What an observation holds, as data. `encoder.py` follows it in Python, and `source.py` in C.

It has what the seat's `View` has. Seats count from the agent's own.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from unodsl import limits
from unodsl.names import identifier
from unodsl.program.code import NONE
from unodsl.program.model import Program, Type

# The largest absolute value of any entry.
BOUND = limits.NUMBER

Form = Literal[
    # Of a variable. A `number` is itself. The others are one-hot: a `seat`, a `name` by `places`,
    # and a `card` by its face, if the agent sees it where it lies. A list is the sum of its items.
    "number", "seat", "name", "card",
    # Of a zone: its `size`; a count of each face, or each back, that is seen; and its `top` card.
    "size", "faces", "backs", "top",
    # The open question's prompt, one-hot by `places`.
    "question",
]  # fmt: skip
Seen = Literal["all", "top", "none"]


class Stretch(NamedTuple):
    """`width` entries from `start`. `owner` is so many seats on from the agent, or None.

    `seen` says which cards of a zone the agent sees, besides faces that were revealed to it.
    `places` has the entry for each value from 0, or NONE for one that cannot occur.
    """

    form: Form
    width: int
    variable: int = NONE
    owner: int | None = None
    seen: Seen = "all"
    places: tuple[int, ...] = ()
    start: int = 0


def stretches(program: Program, players: int) -> list[Stretch]:
    placed, start = [], 0
    for stretch in _in_order(program, players):
        placed.append(stretch._replace(start=start))
        start += stretch.width
    return placed


def length(described: Sequence[Stretch]) -> int:
    return described[-1].start + described[-1].width


def values_of(program: Program, type: Type) -> Sequence[int]:
    """The values of a type of faces or names."""
    if type.name in ("card", "face"):
        return range(len(program.faces))
    names = program.names_of(type)
    return [i for i, name in enumerate(names) if type.name != "text" or not _is_word(program, name)]


def _is_word(program: Program, text: str) -> bool:
    """Whether a text is only there as a bundled setting that words an action.

    No variable or answer can be that, and release 1's vectors have no entry for it.
    """
    settings = [s for s in program.settings if repr(text) in repr(s.value)]
    if len(settings) != 1 or settings[0].value != text or not settings[0].span.source.bundled:
        return False
    own = (part.span.source.text for part in program.parts if not part.span.source.bundled)
    uses = (settings[0].name, f'"{text}"', f"'{text}'", f": {text}\n")
    is_used = any(use in source for source in own for use in uses)
    return not is_used and any(action.word == identifier(text) for action in program.actions)


def _in_order(program: Program, players: int) -> Iterator[Stretch]:
    kernel, variables, faces = program.kernel, program.variables, len(program.faces)

    def of_zone(form: Form, zone: int, owner: int | None) -> Stretch:
        rule = variables[zone].backs_seen_by if form == "backs" else variables[zone].seen_by
        return Stretch(form, 1 if form == "size" else faces, zone, owner, _seen(rule, owner))

    def of_variable(variable: int, owner: int | None = None) -> Stretch:
        type = variables[variable].type
        if type.name in ("number", "truth"):
            return Stretch("number", 1, variable, owner)
        if type.name == "seat":
            return Stretch("seat", players, variable, owner)
        if type.name == "card":
            return Stretch("card", faces, variable, owner)
        places = {value: place for place, value in enumerate(values_of(program, type))}
        count = faces if type.name == "face" else len(program.names_of(type))
        by_value = tuple(places.get(value, NONE) for value in range(count))
        return Stretch("name", len(places), variable, owner, places=by_value)

    yield of_zone("faces", kernel.hand, 0)
    yield of_zone("top", kernel.discard, None)
    yield from map(of_variable, (kernel.color, kernel.debt_amount, kernel.clockwise, kernel.round))
    yield from map(of_variable, (kernel.turn, kernel.dealer, kernel.debt_seat))
    for variable in (kernel.score, kernel.out):
        yield from (of_variable(variable, owner) for owner in range(players))
    texts = [program.messages[prompt.message].template for prompt in program.prompts]
    yield Stretch("question", len(texts), places=tuple(map(texts.index, texts)))
    for index in sorted(
        range(len(variables)), key=lambda i: (not variables[i].is_zone, variables[i].name)
    ):
        declared = variables[index]
        for owner in range(players) if declared.per == "seat" else (None,):
            if declared.is_zone:
                yield of_zone("size", index, owner)
                yield of_zone("faces", index, owner)
                if declared.backs_seen_by != "nobody":
                    yield of_zone("backs", index, owner)
            elif declared.seen_by == "everyone" or (declared.seen_by != "nobody" and owner == 0):
                yield of_variable(index, owner)


def _seen(rule: str, owner: int | None) -> Seen:
    if rule == "everyone" or rule == ("owner" if owner == 0 else "others"):
        return "all"
    return "top" if rule == "top" else "none"
