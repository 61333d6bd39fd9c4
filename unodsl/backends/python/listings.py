"""The functions that list actions, and the loop that plays a round with `random` in every seat.

`actions[index]` holds the Action objects of `Plan.listings[index]`, by face or seat.
"""

from collections.abc import Callable
from typing import get_args

from unodsl import limits
from unodsl.backends.python.expressions import Module, indented, name
from unodsl.backends.python.face_filters import UNFIT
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
    return module.expr(window_guard(module.plan.listings))


def _budget(module: Module) -> list[str]:
    """The line that refills the step budget, which is left out if no listing can spend any."""
    parts = subexpressions(*(part for listing in module.plan.listings for part in listing.parts))
    spends = any(isinstance(p, Call) or (isinstance(p, Op) and p.name == "metered") for p in parts)
    return [_FRESH_BUDGET] if spends else []


def _group(module: Module, group: Group, only: Callable[[Listing], bool] = bool) -> list[str]:
    numbered = enumerate(module.plan.listings)
    chosen = [i for i, listing in numbered if listing.group == group and only(listing)]
    return [line for index in chosen for line in _listing(module, index)]


def _guarded(module: Module, listing: Listing, body: list[str]) -> list[str]:
    test = fold(op("and", listing.guard, listing.seat_test))
    mentioned = any(mentions(part, listing.player) for part in listing.parts)
    lines = body if test == TRUE else [f"if {module.expr(test)}:", *indented(body)]
    return [f"{name(listing.player)} = seat", *lines] if mentioned else lines


def _fitting(module: Module, listing: Listing, body: list[str]) -> list[str]:
    """Puts in `m` the seat's longest-held card of each face that fits, in order of face.

    Runs `body` unless there is none.
    """
    hand, faces = f"s[{module.layout.hand} + seat]", listing.faces or fixed(-1)
    face = module.face_of
    if module.filters_bytes:
        lines = [f"m = {hand}.translate({module.filter(faces)}).replace({bytes([UNFIT])!r}, b'')"]
    else:
        lines = [f"m = []; a = {module.expr(faces)}", f"for c in {hand}:"]
        lines.append(f" if a >> {face('c')} & 1: m.append(c)")
    # The deck is sorted by face, so the cards' own order serves unless faces can change.
    ordered = "sorted(z.values())" if module.face_slot is None else "[*map(z.get, sorted(z))]"
    sorting = [
        "if len(m) > 1:",
        " if len(m) == 2:",
        f"  if (a := {face('m[0]')} - {face('m[1]')}) >= 0: m = (m[1], m[0]) if a else m[:1]",
        " else:",
        "  z = {}",
        f"  for c in m[::-1]: z[{face('c')}] = c",
        f"  m = {ordered}",
    ]
    return [*lines, "if m:", *indented([*sorting, *body])]


def _finding(module: Module, seat: str, card: str) -> list[str]:
    """Finds the longest-held card that shows `face`."""
    hand = f"s[{module.layout.hand} + {seat}]"
    return [f"for {card} in {hand}:", f" if {module.face_of(card)} == face: break"]


def _listing(module: Module, index: int) -> list[str]:
    listing = module.plan.listings[index]
    test = "" if listing.test == TRUE else f"if {module.expr(listing.test)}: "
    if listing.target is None:
        return _guarded(module, listing, [f"{test}out.append(actions[{index}][0])"])
    target = name(listing.target)
    if module.program.actions[listing.action].takes == "seat":
        add = f" {test}out.append(actions[{index}][{target}])"
        return _guarded(module, listing, [f"for {target} in s[{SEATS}]:", add])
    add = f" {test}out.append(actions[{index}][{module.face_of(target)}])"
    return _guarded(module, listing, _fitting(module, listing, [f"for {target} in m:", add]))


def write_playout(module: Module) -> None:
    """`playout(s, host)` must play exactly as `bots.order` does with `random` bots.

    It counts the moves that it makes itself in `n`, and the host counts all other actions.
    """
    listings, budget = module.plan.listings, _budget(module)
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
        f" {card} = m[(r >> 32) * len(m) >> 32]",
        f"else: {card} = m[0]",
        f"n += 1; {_FRESH_BUDGET}; {player} = seat",
        *block(module, procedure.body),
        "continue",
    ]
    return _fitting(module, listing, play)
