"""What the engine relies on the base file to declare."""

from dataclasses import fields

from unodsl.compiler.declare import FACE_SHOWN, SEEN
from unodsl.compiler.symbols import Symbols
from unodsl.diagnostics import Report, Span
from unodsl.program.model import CARD, COLOR, NUMBER, SEAT, TRUTH, Kernel, Steps

_VARIABLES = {
    "hand": (CARD.list, "seat"),
    "draw_pile": (CARD.list, "table"),
    "discard": (CARD.list, "table"),
    "turn": (SEAT, "table"),
    "dealer": (SEAT, "table"),
    "clockwise": (TRUTH, "table"),
    "color": (COLOR, "table"),
    "round": (NUMBER, "table"),
    "score": (NUMBER, "seat"),
    "out": (TRUTH, "seat"),
    "won": (TRUTH, "seat"),
    "lost": (TRUTH, "seat"),
    "round_winner": (SEAT, "table"),
    "debt.amount": (NUMBER, "table"),
    "debt.seat": (SEAT, "table"),
}
STEPS = tuple(field.name for field in fields(Steps))
_ROUTINES = {
    **dict.fromkeys((*STEPS, "after_action"), ("verbs", [])),
    "hand_changed": ("verbs", [SEAT]),
    "seating": ("gates", []),
}
NUMBER_SETTINGS = ("hand_size", "decks", "min_players", "max_players")


def check_kernel(symbols: Symbols, base: Span, report: Report) -> bool:
    missing: list[tuple[str, Span]] = []
    for name, (type, per) in _VARIABLES.items():
        index = symbols.variable_ids.get(name)
        variable = None if index is None else symbols.variables[index]
        if not variable or (variable.type, variable.per) != (type, per):
            missing.append((f"`{name}` as {type} per {per}", (variable and variable.span) or base))
    for name, (section, types) in _ROUTINES.items():
        routine = symbols.routines.get(name)
        found = routine and (routine.section, [value.type for value in routine.parameters.values()])
        if found != (section, types):
            wanted = f"the {section[:-1]} `{name}` with {len(types)} parameters"
            missing.append((wanted, routine.span if routine else base))
    for name in NUMBER_SETTINGS:
        setting = symbols.settings.values.get(name)
        if not setting or setting.type != "number":
            missing.append((f"the setting `{name}` as a number", setting.span if setting else base))
    # A name that is broken has had its fault reported.
    for wanted, span in [f for f in missing if f[0].split("`")[1] not in symbols.broken][:1]:
        hint = "build on `extends: base`, and leave this as it declares it"
        report.error("missing-base", f"the engine needs {wanted}", span, hint)
    return not missing


def locate(symbols: Symbols) -> Kernel:
    ids = symbols.variable_ids
    named = {name.replace(".", "_"): ids[name] for name in _VARIABLES}
    return Kernel(**named, seen=ids[SEEN], face=ids.get(FACE_SHOWN))
