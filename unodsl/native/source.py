"""A Plan as one C file. No text of a rule file enters it: only numbers and made-up names."""

from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from unodsl import limits
from unodsl.bots import policy
from unodsl.bots.thinking import clues_of
from unodsl.engine import rng
from unodsl.native.expressions import Unit
from unodsl.native.listings import write_listings
from unodsl.native.statements import braced, write_function, write_procedure
from unodsl.native.toolchain import Unavailable
from unodsl.native.translate import translate
from unodsl.program.code import NONE
from unodsl.program.plan import Plan

_MOST_FRAME_ITEMS = 200_000_000


def generate(plan: Plan) -> str:
    unit = Unit(plan)
    for index, function in plan.functions.items():
        write_function(unit, index, function)
    for index, procedure in plan.procedures.items():
        write_procedure(unit, index, procedure)
    short_cuts = write_listings(unit)
    _write_rounds(unit)
    constants, bots = translate(policy)
    parts = [
        "#include <stdint.h>",
        *_sizes(unit),
        *constants,
        _included("runtime.h"),
        *(text.format(name) for text, name in unit.tables.items()),
        *_accessors(unit),
        *short_cuts,
        *unit.prototypes,
        *unit.bodies,
        *bots,
        _included("thinking.h"),
        _included("driver.h"),
    ]
    return "\n".join(parts)


def _included(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _array(name: str, values: Iterable[int]) -> str:
    return f"static const int32_t {name}[] = {{{', '.join(map(str, values))}}};"


def _sizes(unit: Unit) -> list[str]:
    program, places, tally = unit.program, unit.places, unit.plan.tally
    assert tally is not None
    marks, faces = program.landmarks, len(program.faces)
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
        "SLOTS": len(places.start),
        "ZONES": places.zone_count,
        "FRAMES": frames,
        "OPTIONS": 1 + len(unit.plan.listings) * max(faces, program.max_players),
        "TRACKED": int(places.tracked),
        "FACE_SLOT": places.face_slot,
        "HAND": places.zones[marks.hand],
        "DISCARD": places.zones[marks.discard],
        "DISCARD_IS_SEEN": int(clues_of(program).discard),
        "COUNTERS": len(tally.fired),
        "FIRST_COUNTER": places.slots[tally.fired[0][1]] if tally.fired else 0,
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
        _array("FIRST_FACES", (NONE, *places.first_faces)),
        # The deck is sorted by face, so the copies of one lie side by side.
        _array(
            "FIRST_COPIES", (bisect_left(places.first_faces, face) for face in range(faces + 1))
        ),
        _array("POINTS", (card.points for card in program.faces)),
        _array("START", places.start),
    ]


def _accessors(unit: Unit) -> list[str]:
    marks, read, tally = unit.program.landmarks, unit.places.read, unit.plan.tally
    assert tally is not None
    clues = clues_of(unit.program)
    named = {
        "TURN": marks.turn,
        "CLOCKWISE": marks.clockwise,
        "COLOR_IN_FORCE": marks.color,
        "DEBT_SEAT": marks.debt_seat,
        "DEBT_AMOUNT": marks.debt_amount,
        "OUT": marks.out,
        "WON": marks.won,
        "ROUND": marks.round,
        "ROUND_WINNER": marks.round_winner,
        "PLAYS": tally.plays,
        "LARGEST_HAND": tally.largest_hand,
        "LARGEST_DEBT": tally.largest_debt,
    }
    return [
        *(f"#define {name}(g) ({read(variable)})" for name, variable in named.items()),
        f"#define PHASE(g) ({read(clues.phase, absent=0)})",
        f"#define DREW_ON(g, seat) ({read(clues.drew_on, 'seat')})",
    ]


def _write_rounds(unit: Unit) -> None:
    """The twins of `Layout.clear_round` and `Machine.begin_round`."""
    program, places = unit.program, unit.places
    steps, marks = program.steps, program.landmarks
    unit.bodies.append(
        f"INLINE void clear_match(Game *g) {{ memcpy(g->v, START, sizeof(V) * {places.kept}); }}"
    )
    body = [
        f"memcpy(g->v + {places.kept}, START + {places.kept}, sizeof(V) * (SLOTS - {places.kept}));"
    ]
    for zone, first in places.zones.items():
        if program.variables[zone].per == "seat":
            own = f"g->zones[{first} + i]"
            empty = f"{own}.size = 0; recount(&{own}, {places.is_tracked(zone)});"
            body += braced("for (V i = 0; i < g->players; i++)", [empty])
            continue
        cards = [card for card, piece in enumerate(program.pieces) if piece.home == zone]
        body.append(f"g->zones[{first}].size = {len(cards)};")
        body.append(
            f"memcpy(g->zones[{first}].at, {unit.table('V', cards)}, sizeof(V) * {len(cards)});"
        )
    number = places.read(marks.round)
    body += [
        f"V is_first = {number}++ == 0;",
        f"if (is_first) p{steps.start_match}(g, above);",
        f"p{steps.set_up}(g, above);",
        f"if (is_first && by_last_seat) {places.read(marks.dealer)} = g->players - 1;",
        f"else (is_first ? p{steps.choose_dealer} : p{steps.pass_deal})(g, above);",
        *(f"p{step}(g, above);" for step in (steps.deal, steps.turn_up, steps.open_round)),
    ]
    unit.define("static void begin_round", ["int by_last_seat"], body)
