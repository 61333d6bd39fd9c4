"""The C functions that list actions and run one."""

from collections.abc import Iterable

from unodsl.backends.c.expressions import Unit, name
from unodsl.backends.c.statements import braced
from unodsl.program.code import op
from unodsl.program.fold import fold
from unodsl.program.model import ActionRule
from unodsl.program.plan.faces import MOST_FACES
from unodsl.program.plan.listing import Listing, card_moves, sole_play, window_guard

_FRESH_BUDGET = "g->steps = MOST_STEPS;"


def write_listings(unit: Unit) -> list[str]:
    """Returns the macros that let `random` pick a card from a set of faces, if the rules allow."""
    listings, actions = unit.plan.listings, unit.program.actions
    is_open = f"return {unit.expr(window_guard(listings))};"
    unit.define("INLINE V window_is_open", [], [_FRESH_BUDGET, is_open])
    guard = window_guard([each for each in listings if each.group == "calls"])
    unit.define("INLINE V may_call", [], [_FRESH_BUDGET, f"return {unit.expr(guard)};"])
    _write_may_react(unit)
    for group in ("moves", "calls", "reactions"):
        _write_group(unit, group, [each for each in listings if each.group == group], _FRESH_BUDGET)
    plays = card_moves(listings, unit.program)
    _write_group(unit, "card_moves", plays)
    _write_group(
        unit, "other_moves", [e for e in listings if e.group == "moves" and e not in plays]
    )
    listed = [action for action in actions if action.kind != "judged"]
    plain = [action for action in listed if action.kind == "move" and action.takes != "card"]
    _write_switch(unit, "HELPER __attribute__((noinline)) void run_action", listed)
    _write_switch(unit, "INLINE void run_other_move", plain)
    out_of_turn = {each.action for each in listings if each.group != "moves"}
    _write_switch(unit, "INLINE void run_out_of_turn", (actions[at] for at in sorted(out_of_turn)))
    play = sole_play(listings, unit.program)
    if play is None or len(unit.program.faces) > MOST_FACES:
        return []
    body = _guarded(unit, play, [f"return {_fitting(unit, play)};"])
    unit.define("INLINE Faces playable_faces", ["V seat"], [*body, "return 0;"])
    run = actions[play.action].run
    return [f"#define PLAY_PROCEDURE {run}", f"#define run_play p{run}"]


def _write_may_react(unit: Unit) -> None:
    """A bit for every seat that has a reaction, and perhaps more: it leaves out each `test`."""
    lines = ["uint32_t seats = 0;"]
    for listing in (each for each in unit.plan.listings if each.group == "reactions"):
        seat = name(listing.player)
        fits = f"({_fitting(unit, listing)}) != 0" if listing.faces else "1"
        may = f"(uint32_t)({unit.expr(listing.seat_test)} && {fits})"
        add = [_FRESH_BUDGET, f"V {seat} = seat;", f"seats |= {may} << {seat};"]
        loop = braced("for (V seat = 0; seat < g->players; seat++)", add)
        lines += [_FRESH_BUDGET, *braced(f"if ({unit.expr(listing.guard)})", loop)]
    unit.define("INLINE uint32_t may_react", [], [*lines, "return seats;"])


def _write_switch(unit: Unit, head: str, actions: Iterable[ActionRule]) -> None:
    cases = [
        f"case {a.run}: p{a.run}(g, above, seat{', option.argument' if a.takes else ''}); break;"
        for a in actions
    ]
    unit.define(head, ["V seat", "Option option"], braced("switch (option.procedure)", cases))


def _write_group(unit: Unit, function: str, listings: Iterable[Listing], first: str = "") -> None:
    lines = [
        line for listing in listings for line in _guarded(unit, listing, _adding(unit, listing))
    ]
    body = [first, "V count = 0;", *lines, "return count;"]
    unit.define(
        f"static inline __attribute__((unused)) V {function}", ["V seat", "Option *out"], body
    )


def _guarded(unit: Unit, listing: Listing, body: list[str]) -> list[str]:
    test = unit.expr(fold(op("and", listing.guard, listing.seat_test)))
    player = name(listing.player)
    return braced("", [f"V {player} = seat; (void){player};", *braced(f"if ({test})", body)])


def _fitting(unit: Unit, listing: Listing) -> str:
    held = "faces_of(g, &g->zones[HAND + seat], TRACKED)"
    return f"{held} & {unit.expr(listing.faces)}" if listing.faces else held


def _adding(unit: Unit, listing: Listing) -> list[str]:
    action = unit.program.actions[listing.action]
    target = name(listing.target) if listing.target else "0"
    sort = "SORT_PLAY" if action.takes == "card" else "SORT_MOVE"
    add = (
        f"if ({unit.expr(listing.test)}) out[count++] = (Option){{{action.run}, {target}, {sort}}};"
    )
    if action.takes is None:
        return [add]
    if action.takes == "seat":
        return braced(f"for (V {target} = 0; {target} < g->players; {target}++)", [add])
    hand = "const Zone *hand = &g->zones[HAND + seat];"
    if len(unit.program.faces) <= MOST_FACES:
        loop = f"for (Faces left = {_fitting(unit, listing)}; left; left &= left - 1)"
        return [hand, *braced(loop, [f"V {target} = showing(g, hand, lowest_face(left));", add])]
    # Too many faces for a set: sort the hand's own instead.
    into = unit.reserve(len(unit.program.pieces))
    return [
        hand,
        f"for (V i = 0; i < hand->size; i++) ({into})[i] = face_of(g, hand->at[i]);",
        f"List shown = distinct({into}, (List){{{into}, hand->size}});",
        *braced(
            "for (V n = 0; n < shown.size; n++)",
            [f"V {target} = showing(g, hand, shown.at[n]);", add],
        ),
    ]
