"""The functions that list actions, and the loop that plays a round with `random` in every seat.

`actions{index}` holds the Action objects of `Plan.listings[index]`, by face or seat.
"""

from collections.abc import Callable
from typing import get_args

from unodsl import limits
from unodsl.backends.python.expressions import Module, indented, name
from unodsl.backends.python.face_filters import UNFIT_BYTE
from unodsl.backends.python.layout import SEATS, STEPS
from unodsl.backends.python.statements import block
from unodsl.program import rng
from unodsl.program.code import TRUE, Call, Op, op
from unodsl.program.fold import fold
from unodsl.program.model import ActionRule
from unodsl.program.plan.faces import fixed
from unodsl.program.plan.listing import Group, Listing, card_moves, sole_play, window_guard
from unodsl.program.walk import mentions, subexpressions

_FRESH_BUDGET = f"s[{STEPS}] = {limits.STEPS}"


def write_listings(module: Module) -> None:
    budget, is_open = _budget(module), _window_is_open(module)
    bodies = {group: _group(module, group) for group in get_args(Group)}
    for group in ("calls", "reactions"):
        module.define(group, ["seat"], [*budget, "out = []", *bodies[group], "return out"])
    module.define("window_is_open", [], [*budget, f"return {is_open}"])
    calls = [listing for listing in module.listings if listing.group == "calls"]
    module.define("may_call", [], [*budget, f"return {module.expr(window_guard(calls))}"])
    _write_may_react(module)
    legal = [
        *budget,
        "out = []",
        f"if seat == s[{module.layout.turn}]:",
        *indented(bodies["moves"]),
        *budget,
        f"if {is_open}:",
        *indented([*budget, *bodies["calls"], *budget, *bodies["reactions"]]),
        "return out",
    ]
    module.define("legal", ["seat"], legal)


def write_entry(module: Module, action: ActionRule) -> None:
    """`take{index}(s, seat, face)`; for an action that takes a seat, `face` is that seat."""
    procedure = module.plan.procedures[action.run]
    player, *taken = map(name, procedure.parameters)
    body = [_FRESH_BUDGET]
    if taken:
        body += (
            _finding(module, player, taken[0]) if action.takes == "card" else [f"{taken[0]} = face"]
        )
    if module.plan.tally:
        body.append(f"p{action.run}({', '.join(['s', player, *taken])})")
    else:
        body += block(module, procedure.body)
    module.define(f"take{action.run}", [player, "face"], body)


def _window_is_open(module: Module) -> str:
    return module.expr(window_guard(module.listings))


def _budget(module: Module) -> list[str]:
    """The line that refills the step budget, which is left out if no listing can spend any."""
    parts = subexpressions(*(part for listing in module.listings for part in listing.parts))
    spends = any(isinstance(p, Call) or (isinstance(p, Op) and p.name == "metered") for p in parts)
    return [_FRESH_BUDGET] if spends else []


def _group(module: Module, group: Group, only: Callable[[Listing], bool] = bool) -> list[str]:
    numbered = enumerate(module.listings)
    chosen = [i for i, listing in numbered if listing.group == group and only(listing)]
    return [line for index in chosen for line in _listing(module, index)]


def _guarded(module: Module, listing: Listing, body: list[str]) -> list[str]:
    test = fold(op("and", listing.guard, listing.seat_test))
    return body if test == TRUE else [f"if {module.expr(test)}:", *indented(body)]


def _fitting(module: Module, listing: Listing, body: list[str]) -> list[str]:
    """Puts in `m` the faces that the seat holds and that fit, each once and in order.

    Runs `body` unless there is none.
    """
    hand, faces = f"s[{module.layout.hand} + seat]", listing.faces or fixed(-1)
    if not module.filters_bytes:
        return [
            f"m = []; a = {module.expr(faces)}",
            f"for c in {hand}:",
            f" if a >> (i := {module.face_of('c')}) & 1 and i not in m: m.append(i)",
            "if m:",
            *indented(["m.sort()", *body]),
        ]
    sorting = [
        "if len(m) > 1:",
        " if len(m) > 2: m = [*{*m}]; m.sort()",
        " elif m[0] >= m[1]: m = m[:1] if m[0] == m[1] else (m[1], m[0])",
    ]
    fitting = f"{hand}.translate({module.filter(faces)}).replace({UNFIT_BYTE}, b'')"
    return [f"if m := {fitting}:", *indented([*sorting, *body])]


def _finding(module: Module, seat: str, card: str) -> list[str]:
    """Finds the longest-held card that shows `face`."""
    hand = f"s[{module.layout.hand} + {seat}]"
    return [f"for {card} in {hand}:", f" if {module.face_of(card)} == face: break"]


def _listing(module: Module, index: int) -> list[str]:
    listing = module.listings[index]
    test = "" if listing.test == TRUE else f"if {module.expr(listing.test)}: "
    if listing.target is None:
        return _guarded(module, listing, [f"{test}out.append(actions{index}[0])"])
    target = name(listing.target)
    if module.program.actions[listing.action].takes == "seat":
        add = f" {test}out.append(actions{index}[{target}])"
        return _guarded(module, listing, [f"for {target} in s[{SEATS}]:", add])
    finding = _finding(module, "seat", target) if test else []
    each = ["for face in m:", *indented([*finding, f"{test}out.append(actions{index}[face])"])]
    return _guarded(module, listing, _fitting(module, listing, each))


def _write_may_react(module: Module) -> None:
    """Every seat that has a reaction, and perhaps more, since it leaves out each `test`.

    What is the same for all seats is worked out once.
    """
    once, each = _budget(module), _budget(module)
    for index, listing in enumerate(module.listings):
        if listing.group != "reactions":
            continue
        tests = [f"a{index}", module.expr(listing.seat_test)]
        value = "1"
        if listing.faces and module.filters_bytes:
            table = module.filter(listing.faces)
            if not mentions(listing.faces, listing.player):
                value, table = table, f"a{index}"
            tests.append(f"s[{module.layout.hand} + seat].translate({table}).strip({UNFIT_BYTE})")
        once.append(f"a{index} = {module.expr(listing.guard)} and {value}")
        each.append(f"if {' and '.join(tests)}: out.append(seat); continue")
    loop = [f"for seat in s[{SEATS}]:", *indented(each)]
    module.define("may_react", [], ["out = []", *once, *loop, "return out"])


def write_playout(module: Module) -> None:
    """`playout(s, host)` must play exactly as `bots.order` does with `random` bots.

    It counts the moves that it makes itself in `n`, and the host counts all other actions.
    """
    listings, budget = module.listings, _budget(module)
    plays = card_moves(listings, module.program)
    if sole := sole_play(listings, module.program):
        play = _guarded(module, sole, _play_from_faces(module, sole))
    else:
        listed = _group(module, "moves", plays.__contains__)
        play = ["out = []", *listed, "if out: host.take(s, seat, out); continue"]
    others = [each for each in listings if each.group == "moves" and each not in plays]
    move = [
        *budget,
        f"if {_window_is_open(module)} and host.window(s): continue",
        *budget,
        f"seat = s[{module.layout.turn}]",
        *play,
        *(_lone_move(module, others) if all(each.target is None for each in others) else ()),
        "out = []",
        *_group(module, "moves", others.__contains__),
        "host.take(s, seat, out)",
    ]
    # Python 3.11 specialises a loop's code only if it jumps back unconditionally.
    loop = [
        "while True:",
        f" if n + host.actions >= {limits.ROUND_ACTIONS}: break",
        *indented(move),
    ]
    module.define("playout", ["host"], ["streams = host.streams; n = 0", *loop])


def _lone_move(module: Module, moves: list[Listing]) -> list[str]:
    """Takes the one move that is legal, without a list, if just one is."""
    listing, taking = ["a = 0"], []
    for place, move in enumerate(moves):
        run = module.program.actions[move.action].run
        test = "" if move.test == TRUE else f"if {module.expr(move.test)}: "
        listing += _guarded(module, move, [f"{test}a += {1 << place}"])
        taking.append(f"if a == {1 << place}: n += 1; {_FRESH_BUDGET}; p{run}(s, seat); continue")
    return [*listing, *taking, *_budget(module)]


def _play_from_faces(module: Module, listing: Listing) -> list[str]:
    procedure = module.plan.procedures[module.program.actions[listing.action].run]
    player, card = map(name, procedure.parameters)
    play = [
        "if len(m) > 1:",
        f" streams[seat] = r = (streams[seat] * {rng.MULTIPLIER} + {rng.INCREMENT}) & {rng.MASK}",
        " face = m[(r >> 32) * len(m) >> 32]",
        "else: face = m[0]",
        *_finding(module, "seat", card),
        f"n += 1; {_FRESH_BUDGET}; {player} = seat",
        *block(module, procedure.body),
        "continue",
    ]
    return _fitting(module, listing, play)
