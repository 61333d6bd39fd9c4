"""The functions that list actions, and the loop that plays a round with `random` in every seat.

`actions[index]` holds the Action objects of `Plan.listings[index]`, by face or seat, and
`by_faces[index]` those for a set of faces.
"""

from collections.abc import Callable
from typing import get_args

from unodsl import limits
from unodsl.engine import rng
from unodsl.engine.codegen.expressions import Module, indented, name
from unodsl.engine.layout import SEATS, STEPS
from unodsl.program.code import TRUE, Call, Op, op
from unodsl.program.fold import fold
from unodsl.program.plan.listing import Group, Listing, card_moves, sole_play, window_guard
from unodsl.program.walk import subexpressions

_FRESH_BUDGET = f"s[{STEPS}] = {limits.STEPS}"


def write_listings(module: Module) -> None:
    budget, is_open = _budget(module), _window_is_open(module)
    bodies = {group: _group(module, group) for group in get_args(Group)}
    for group in ("calls", "reactions"):
        module.define(group, ["seat"], [*budget, "out = []", *bodies[group], "return out"])
    module.define("window_is_open", [], [*budget, f"return {is_open}"])
    legal = [
        *budget,
        "out = []",
        f"if seat == s[{module.layout.turn}]:",
        *indented(bodies["moves"]),
        *budget,
        f"if {is_open}: out += calls(s, seat) + reactions(s, seat)",
        "return out",
    ]
    module.define("legal", ["seat"], legal)
    for action in module.program.actions:
        call = f"p{action.run}(s, seat{', c' if action.takes else ''})"
        finding = [f"z = s[{module.layout.hand} + seat]", *_longest_held(module, "c")]
        body = [_FRESH_BUDGET, *(finding if action.takes == "card" else ["c = face"]), call]
        module.define(f"take{action.run}", ["seat", "face"], body)


def _window_is_open(module: Module) -> str:
    return module.expr(window_guard(module.plan.listings))


def _budget(module: Module) -> list[str]:
    """Each listing has a budget of its own, but most rules have none that could spend any."""
    parts = subexpressions(*(part for listing in module.plan.listings for part in listing.parts))
    spends = any(isinstance(p, Call) or (isinstance(p, Op) and p.name == "metered") for p in parts)
    return [_FRESH_BUDGET] if spends else []


def _group(module: Module, group: Group, only: Callable[[Listing], bool] = bool) -> list[str]:
    numbered = enumerate(module.plan.listings)
    chosen = [i for i, listing in numbered if listing.group == group and only(listing)]
    return [line for index in chosen for line in _listing(module, index)]


def _guarded(module: Module, listing: Listing, body: list[str]) -> list[str]:
    test = fold(op("and", listing.guard, listing.seat_test))
    lines = body if test == TRUE else [f"if {module.expr(test)}:", *indented(body)]
    return [f"{name(listing.player)} = seat", *lines]


def _fitting(module: Module, listing: Listing) -> list[str]:
    """Leaves the hand in `z`, and in `m` the faces in it that are worth testing."""
    bit = f"{module.face_bits()}[c]" if module.face_slot is None else f"1 << {module.face_of('c')}"
    lines = [f"z = s[{module.layout.hand} + seat]; m = 0", f"for c in z: m |= {bit}"]
    return lines + ([f"m &= {module.expr(listing.faces)}"] if listing.faces else [])


def _filters_bytes(module: Module) -> bool:
    """Whether `bytes.translate` can do the work of a loop over the hand."""
    return module.layout.pack is bytes and module.face_slot is None


def _face_table(module: Module) -> str:
    return module.table(bytes(module.first_faces[:-1]).ljust(256, b"\0"))


def _kept(module: Module, listing: Listing, table: str) -> list[str]:
    """Leaves the hand in `z`, and in `m` those of its cards that fit, put through `table`."""
    unfit = f"cards_without[{module.expr(listing.faces)}]" if listing.faces else "b''"
    return [f"z = s[{module.layout.hand} + seat]; m = z.translate({table}, {unfit})"]


def _longest_held(module: Module, card: str) -> list[str]:
    if _filters_bytes(module):
        return [f"{card} = z[z.translate({_face_table(module)}).index(face)]"]
    return [f"for {card} in z:", f" if {module.face_of(card)} == face: break"]


def _listing(module: Module, index: int) -> list[str]:
    listing = module.plan.listings[index]
    test = "" if listing.test == TRUE else f"if {module.expr(listing.test)}: "
    if listing.target is None:
        return _guarded(module, listing, [f"{test}out.append(actions[{index}][0])"])
    target = name(listing.target)
    if module.program.actions[listing.action].takes == "seat":
        add = f" {test}out.append(actions[{index}][{target}])"
        return _guarded(module, listing, [f"for {target} in s[{SEATS}]:", add])
    if not test:
        quick = _filters_bytes(module)
        fitting = (
            _kept(module, listing, _face_table(module)) if quick else _fitting(module, listing)
        )
        return _guarded(module, listing, [*fitting, f"if m: out += by_faces[{index}][m]"])
    each_face = [
        "low = m & -m; m ^= low; face = low.bit_length() - 1",
        *_longest_held(module, target),
        f"{test}out.append(actions[{index}][face])",
    ]
    return _guarded(module, listing, [*_fitting(module, listing), "while m:", *indented(each_face)])


def write_playout(module: Module) -> None:
    """`playout(s, host)` must play exactly as `bots.driver` does with `random` bots."""
    listings, budget = module.plan.listings, _budget(module)
    plays = card_moves(listings, module.program)
    if sole := sole_play(listings, module.program):
        play = [*_guarded(module, sole, _play_from_faces(module, sole)), "out = []"]
    else:
        listed = _group(module, "moves", plays.__contains__)
        play = ["out = []", *listed, "if out: host.take(s, seat, out); continue"]
    move = [
        *budget,
        f"if {_window_is_open(module)} and host.window(s): continue",
        *budget,
        f"seat = s[{module.layout.turn}]",
        *play,
        *_group(module, "moves", lambda listing: listing not in plays),
        "if len(out) != 1: host.take(s, seat, out); continue",
        "host.actions += 1; a = out[0]; entries[a._procedure](s, seat, a._argument)",
    ]
    loop = [f"while host.actions < {limits.ROUND_ACTIONS}:", *indented(move)]
    module.define(
        "playout", ["host"], ["streams, entries = host.streams, host.machine.entries", *loop]
    )


def _play_from_faces(module: Module, listing: Listing) -> list[str]:
    if _filters_bytes(module):
        fitting = _kept(module, listing, "None")
        several, faces, only = "len(m) > 1", f"m.translate({_face_table(module)})", ["c = m[0]"]
    else:
        fitting = _fitting(module, listing)
        several, faces = "m & (m - 1)", "m"
        only = ["face = m.bit_length() - 1", *_longest_held(module, "c")]
    pick = [
        f"m = by_faces[{module.plan.listings.index(listing)}][{faces}]; r = 0",
        "if len(m) > 1:",
        f" streams[seat] = r = (streams[seat] * {rng.MULTIPLIER} + {rng.INCREMENT}) & {rng.MASK}",
        " r = (r >> 32) * len(m) >> 32",
        "face = m[r]._argument",
        *_longest_held(module, "c"),
    ]
    play = [
        f"if {several}:",
        *indented(pick),
        "else:",
        *indented(only),
        f"host.actions += 1; {_FRESH_BUDGET}",
        f"p{module.program.actions[listing.action].run}(s, seat, c)",
        "continue",
    ]
    return [*fitting, "if m:", *indented(play)]
