"""A Plan as C source. No text of a rule file enters it: only numbers and made-up names."""

from collections.abc import Iterable
from pathlib import Path

from unodsl import limits
from unodsl.backends.c.expressions import Unit
from unodsl.backends.c.layout import Layout
from unodsl.backends.c.listings import write_listings
from unodsl.backends.c.statements import braced, write_function, write_procedure
from unodsl.backends.c.toolchain import Unavailable
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.plan import Plan

RUNTIME = Path(__file__).with_name("runtime.h").read_text(encoding="utf-8")
_MOST_FRAME_ITEMS = 200_000_000


def generate(plan: Plan, layout: Layout) -> str:
    """The rules of a tallied plan. Whoever plays by them adds `answer` and `win_race`.

    It defines `f{index}` and `p{index}` for the plan's functions and procedures, `begin_round`,
    and what `listings.py` writes. Raises `Unavailable`.
    """
    unit = Unit(plan, layout)
    for index, function in plan.functions.items():
        write_function(unit, index, function)
    for index, procedure in plan.procedures.items():
        write_procedure(unit, index, procedure)
    short_cuts = write_listings(unit)
    _write_rounds(unit)
    parts = [
        "#include <stdint.h>",
        *_sizes(unit),
        RUNTIME,
        *(text.format(name) for text, name in unit.tables.items()),
        *short_cuts,
        *unit.prototypes,
        *unit.bodies,
    ]
    return "\n".join(parts)


def _array(name: str, values: Iterable[int], type: str = "int32_t") -> str:
    return f"static const {type} {name}[] = {{{', '.join(map(str, values))}}};"


def _sizes(unit: Unit) -> list[str]:
    program, layout, tally = unit.program, unit.layout, unit.plan.tally
    assert tally is not None
    kernel, faces = program.kernel, len(program.faces)
    # Each function is on the stack once, but for those that rules can lead back to.
    recursive = any(procedure.recursive for procedure in unit.plan.procedures.values())
    frames = unit.frames * (limits.RULE_DEPTH + 2 if recursive else 1) + 1
    if frames > _MOST_FRAME_ITEMS:
        raise Unavailable("these rules hold too many lists at once for the native back end")
    sizes = {
        "CARDS": len(program.pieces),
        "FACES": faces,
        "COLORS": len(program.colors),
        "KINDS": len(program.kinds),
        "SEATS": program.max_players,
        "SLOTS": len(layout.start),
        "ZONES": layout.zone_count,
        "FRAMES": frames,
        "OPTIONS": 1 + len(unit.plan.listings) * max(faces, program.max_players),
        "TRACKED": int(layout.tracked),
        "FACE_SLOT": layout.face_slot,
        "HAND": layout.zones[kernel.hand],
        "DISCARD": layout.zones[kernel.discard],
        "COUNTERS": len(tally.fired),
        "FIRST_COUNTER": layout.slots[tally.fired[0][1]] if tally.fired else 0,
        "MULTIPLIER": f"{rng.MULTIPLIER}ULL",
        "INCREMENT": f"{rng.INCREMENT}ULL",
        "MOST_NUMBER": f"{limits.NUMBER}LL",
        "MOST_ITEMS": limits.LIST_ITEMS,
        "MOST_STEPS": limits.STEPS,
        "ROUND_ACTIONS": limits.ROUND_ACTIONS,
        "MATCH_ROUNDS": limits.MATCH_ROUNDS,
    }
    return [
        *(f"#define {name} {value}" for name, value in sizes.items()),
        _array("FIRST_FACES", (NONE, *layout.first_faces)),
        _array("CHAIN_STARTS", range(len(program.pieces), len(program.pieces) + faces), "uint16_t"),
        _array("POINTS", (card.points for card in program.faces)),
        _array("START", layout.start),
    ]


def _write_rounds(unit: Unit) -> None:
    """Clears the table and deals, as `Steps` describes."""
    program, layout = unit.program, unit.layout
    steps, kernel = program.steps, program.kernel
    unit.bodies.append(
        f"INLINE void clear_match(Game *g) {{ memcpy(g->v, START, sizeof(V) * {layout.kept}); }}"
    )
    body = [
        f"memcpy(g->v + {layout.kept}, START + {layout.kept}, sizeof(V) * (SLOTS - {layout.kept}));"
    ]
    for zone, first in layout.zones.items():
        if program.variables[zone].per == "seat":
            own = f"g->zones[{first} + i]"
            empty = f"{own}.size = 0; recount(&{own}, {layout.is_tracked(zone)});"
            body += braced("for (V i = 0; i < g->players; i++)", [empty])
            continue
        cards = [card for card, piece in enumerate(program.pieces) if piece.home == zone]
        body.append(f"g->zones[{first}].size = {len(cards)};")
        body.append(
            f"memcpy(g->zones[{first}].at, {unit.table('V', cards)}, sizeof(V) * {len(cards)});"
        )
    number = layout.read(kernel.round)
    body += [
        f"V is_first = {number}++ == 0;",
        f"if (is_first) p{steps.start_match}(g, above);",
        f"p{steps.set_up}(g, above);",
        f"if (is_first && by_last_seat) {layout.read(kernel.dealer)} = g->players - 1;",
        f"else (is_first ? p{steps.choose_dealer} : p{steps.pass_deal})(g, above);",
        *(f"p{step}(g, above);" for step in (steps.deal, steps.turn_up, steps.open_round)),
    ]
    unit.define("static void begin_round", ["int by_last_seat"], body)
