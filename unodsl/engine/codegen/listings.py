"""The functions that list actions, and the loop that plays a round with `random` in every seat.

`actions[index]` holds the Action objects of `Plan.listings[index]`, by face or seat.
"""

from collections.abc import Iterable
from typing import get_args

from unodsl import limits
from unodsl.engine import rng
from unodsl.engine.codegen.expressions import Module, indented, name
from unodsl.engine.layout import SEATS, STEPS
from unodsl.program.code import TRUE, op
from unodsl.program.fold import fold
from unodsl.program.plan.listing import Group, Listing

_FRESH_BUDGET = f"s[{STEPS}] = {limits.STEPS}"


def write_listings(module: Module) -> None:
    for group in get_args(Group):
        module.define(
            group, ["seat"], [_FRESH_BUDGET, "out = []", *_group(module, group), "return out"]
        )
    module.define("window_is_open", [], [_FRESH_BUDGET, f"return {_window_is_open(module)}"])
    module.define(
        "legal",
        ["seat"],
        [
            _FRESH_BUDGET,
            "out = []",
            f"if seat == s[{module.layout.turn}]:",
            *indented(_group(module, "moves")),
            f"if {_window_is_open(module)}: out += calls(s, seat) + reactions(s, seat)",
            "return out",
        ],
    )


def _window_is_open(module: Module) -> str:
    guards = (listing.guard for listing in module.plan.listings if listing.group != "moves")
    return module.expr(fold(op("or", *guards)))


def _group(module: Module, group: Group, only: Iterable[int] | None = None) -> list[str]:
    listings = module.plan.listings
    chosen = range(len(listings)) if only is None else only
    return [line for i in chosen if listings[i].group == group for line in _listing(module, i)]


def _guarded(module: Module, listing: Listing, body: list[str]) -> list[str]:
    test = fold(op("and", listing.guard, listing.seat_test))
    lines = body if test == TRUE else [f"if {module.expr(test)}:", *indented(body)]
    return [f"{name(listing.player)} = seat", *lines]


def _fitting(module: Module, listing: Listing) -> list[str]:
    """Leaves the hand in `z`, and in `m` the faces in it that are worth testing."""
    bit = f"{module.face_bits()}[c]" if module.face_slot is None else f"1 << {module.face_of('c')}"
    lines = [f"z = s[{module.layout.hand} + seat]; m = 0", f"for c in z: m |= {bit}"]
    return lines + ([f"m &= {module.expr(listing.faces)}"] if listing.faces else [])


def _longest_held(module: Module, card: str) -> list[str]:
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
    each_face = [
        "low = m & -m; m ^= low; face = low.bit_length() - 1",
        *(_longest_held(module, target) if test else []),
        f"{test}out.append(actions[{index}][face])",
    ]
    return _guarded(module, listing, [*_fitting(module, listing), "while m:", *indented(each_face)])


def write_playout(module: Module) -> None:
    """`playout(s, host)` must play exactly as `bots.driver` does with `random` bots."""
    listings, actions = module.plan.listings, module.program.actions
    moves = [i for i, listing in enumerate(listings) if listing.group == "moves"]
    plays = [i for i in moves if actions[listings[i].action].takes == "card"]
    if len(plays) == 1 and listings[plays[0]].test == TRUE:
        play = _guarded(module, listings[plays[0]], _play_from_faces(module, listings[plays[0]]))
    else:
        play = [*_group(module, "moves", plays), "if out: host.take(s, seat, out); continue"]
    others = [i for i in moves if i not in plays]
    move = [
        f"if {_window_is_open(module)} and host.window(s): continue",
        f"seat = s[{module.layout.turn}]; {_FRESH_BUDGET}; out = []",
        *play,
        *_group(module, "moves", others),
        "host.take(s, seat, out)",
    ]
    loop = [f"while host.actions < {limits.ROUND_ACTIONS}:", *indented(move)]
    module.define("playout", ["host"], ["streams = host.streams", *loop])


def _play_from_faces(module: Module, listing: Listing) -> list[str]:
    pick = [
        "if m & (m - 1):",
        f" streams[seat] = r = (streams[seat] * {rng.MULTIPLIER} + {rng.INCREMENT}) & {rng.MASK}",
        " r = (r >> 32) * m.bit_count() >> 32",
        " while r: m &= m - 1; r -= 1",
        " m &= -m",
        "face = m.bit_length() - 1",
        *_longest_held(module, "c"),
        f"host.actions += 1; p{module.program.actions[listing.action].run}(s, seat, c)",
        "continue",
    ]
    return [*_fitting(module, listing), "if m:", *indented(pick)]
