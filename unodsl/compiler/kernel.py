"""Every name of the base that core code relies on.

Rules that lack a required name are refused. An optional one is used only if it is declared as the
core expects, so a file with `extends: none` may leave it out, or use the name for something else.
"""

from dataclasses import fields
from itertools import product
from typing import Any

from unodsl.compiler.declare import FACE_SHOWN, ORDER, SEEN, TURNS
from unodsl.compiler.symbols import Routine, Symbols
from unodsl.diagnostics import Report, Span
from unodsl.program.model import CARD, COLOR, NUMBER, SEAT, TRUTH, Kernel, Steps, Type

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

_OPTIONAL_VARIABLES = {
    "phase": (Type("phase"), "table"),
    "drew_on": (COLOR, "seat"),
    "debt.paid_in": (Type("payment"), "table"),
}
# The bots know these phases by their places.
_FIRST_PHASES = ["fresh", "after_draw"]
_PAID_IN_CARDS = "cards"
PLAY, _DRAW, SHOW_SYMBOLS = "play", "draw", "show_symbols"
PLAYER_NAMES = "player_names"
# The verbs that a rule attaches to if it decides the match, and the stage in which it does.
SCORING_VERBS, VERDICT_STAGE = ("end_round", "score_points", "win_match"), "verdict"
# What hints and lints offer. Each is looked up or tried first, so a base may lack any of them.
TOP, PLAYED_ON, PREVIOUS_COLOR = "top", "played_on", "previous_color"
CARD_PLAYED_ON = "the card played on"
GO_OUT, WIN, END_ROUND, NAME_COLOR = "go_out", "win", "end_round", "name_color"
MATCH, ANSWER, OUT_OF_TURN, FOLLOW_UP = "match", "answer", "out_of_turn", "follow_up"
# The roles and steps at which the played card lies on the pile already.
LAID = {("after", PLAY), ("after", "lay"), *product(("before", "after", "instead"), ("effect",))}
# The steps whose rules run before the start card is turned up, and the one after that.
BEFORE_THE_START, OPEN_ROUND = ("start_match", "set_up", "choose_dealer", "deal"), "open_round"
FIRST_CARD, NEXT, PREVIOUS = "first_card", "next", "previous"
# What people mean by a parameter that a step does not have.
STAND_INS = {
    (_DRAW, "card"): "drawn",
    ("take", "card"): "last(player.hand)",
    (END_ROUND, "card"): TOP,
    ("end_turn", "card"): TOP,
    ("reverse", "card"): TOP,
    ("reverse", "player"): "the current player",
}
# The base's steps in the order in which the rulebook teaches them. The rest are small print.
LESSON = (
    ("verbs", "choose_dealer"),
    ("verbs", "deal"),
    ("verbs", "turn_up"),
    ("actions", PLAY),
    ("rules", "match-color"),
    ("rules", "match-kind"),
    ("rules", "match-wild"),
    ("rules", "wild-names-color"),
    ("actions", _DRAW),
    ("rules", "play-drawn-card"),
    ("rules", "must-answer"),
    ("actions", "take_debt"),
    ("rules", "debt-costs-turn"),
    ("verbs", GO_OUT),
)


def check_kernel(symbols: Symbols, base: Span, report: Report) -> bool:
    missing: list[tuple[str, Span]] = []
    for name, (type, per) in _VARIABLES.items():
        if _variable(symbols, name, type, per) is None:
            spans = (variable.span for variable in symbols.variables if variable.name == name)
            missing.append((f"`{name}` as {type} per {per}", next(spans, None) or base))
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
    named: dict[str, Any] = {name.replace(".", "_"): ids[name] for name in _VARIABLES}
    optional: dict[str, Any] = {
        name.replace(".", "_"): _variable(symbols, name, *wanted)
        for name, wanted in _OPTIONAL_VARIABLES.items()
    }
    if symbols.words.get("phase", [])[: len(_FIRST_PHASES)] != _FIRST_PHASES:
        optional["phase"] = None
    actions = [name for name, routine in symbols.routines.items() if routine.section == "actions"]
    draws = _DRAW in actions and len(symbols.routines[_DRAW].parameters) == 1
    shown = symbols.settings.values.get(SHOW_SYMBOLS)
    return Kernel(
        **named,
        **optional,
        seen=ids[SEEN],
        order=ids[ORDER],
        face=ids.get(FACE_SHOWN),
        face_down=symbols.deck.face_down,
        turns=ids.get(TURNS),
        names=PLAYER_NAMES if symbols.reads_names else None,
        paid_in_cards=_PAID_IN_CARDS,
        draw=actions.index(_DRAW) if draws else None,
        show_symbols=bool(shown and shown.value),
    )


def teammate(symbols: Symbols) -> Routine | None:
    gate = symbols.routines.get("teammate")
    found = gate and (gate.section, [value.type for value in gate.parameters.values()])
    return gate if found == ("gates", [SEAT, SEAT]) else None


def _variable(symbols: Symbols, name: str, type: Type, per: str) -> int | None:
    """Its index, if it is declared like that."""
    index = symbols.variable_ids.get(name)
    variable = None if index is None else symbols.variables[index]
    is_alike = variable and (variable.type, variable.per) == (type, per) and not variable.holds_list
    return index if is_alike else None
