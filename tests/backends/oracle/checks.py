"""Holds each back end to the oracle's match: every state, listing, message and fault."""

import ctypes
from collections import Counter
from functools import partial
from pathlib import Path

from backends.oracle.interpreter import StandIns, split_mix
from backends.oracle.match import Match
from support import library

import unodsl
from unodsl.backends.c.layout import LIST_WIDTH, Layout
from unodsl.backends.c.toolchain import build
from unodsl.bots.batch import Batch, play_batch
from unodsl.engine.events import Hidden
from unodsl.engine.referee import Referee
from unodsl.engine.values import decode
from unodsl.program.code import NONE
from unodsl.program.model import Type
from unodsl.simulation.native.runner import ANSWERED, ROUND_ENDED, NativeRunner
from unodsl.simulation.native.source import generate

BUILDS = ("narrated", "traced", "tallied")
_STAND_INS = StandIns(-3, 0, ()), StandIns(997, 1, (0,))
_MEANINGS = {
    "none": "is none",
    "division": "divides by 0",
    "overflow": "a number went past",
    "long-list": "a list went past",
    "steps": "steps",
    "depth": "deep",
    "stuck": "no legal move",
}


class Expected:
    """Game 0 of a batch of matches, as the oracle plays it."""

    def __init__(self, rules, bots, seed, most_moments=150):
        self.rules, self.program, self.bots = rules, rules.program, bots
        self.batch, self.seed = Batch(bots, seed, 0, 1, matches=True), split_mix(seed, 0)

        def play(stand_ins):
            return Match(self.program, bots, self.seed, stand_ins).play(most_moments)

        self.moments = self.twins = play(_STAND_INS[0])
        if any(moment.faults or moment.listing_faults for moment in self.moments):
            self.twins = play(_STAND_INS[1])

    def require(self, index, what, found, expected):
        """`expected` reads a moment. Stand-ins must have made no difference to what it reads."""
        assert index < min(len(self.moments), len(self.twins)), "the match should have stopped"
        for moment in (self.moments[index], self.twins[index]):
            assert moment.kind != "endless", f"moment {index} should not be reached"
            wanted = expected(moment)
            assert found == wanted, f"{what} at moment {index}: {found}, and not {wanted}"

    def require_state(self, index, read):
        for number, variable in enumerate(self.program.variables):
            width = len(self.moments[0].state[number])
            values = tuple(read(number, place) for place in range(width))
            self.require(index, variable.name, values, lambda m, number=number: m.state[number])

    def fault_between(self, first, last, error):
        """The code of `error`, which must be a fault that the oracle met after moment `first`.

        Up to it, stand-ins must have made no difference, or an earlier fault was due.
        """

        def faults(moments):
            met = [*(moments[first].listing_faults if first >= 0 else ())]
            for moment in moments[first + 1 : last + 1]:
                met += [*moment.faults, *moment.listing_faults]
            return met

        [found] = error.diagnostics
        if found.code == "no-legal-move":
            assert "stuck" in [moment.kind for moment in self.moments[max(first, 0) : last + 1]]
            return "stuck"
        place = next((at for at, label in found.related if label == "it stopped here"), found.span)
        due = [fault for fault in faults(self.moments) if fault in faults(self.twins)]
        for fault in due:
            if self.program.sites[fault.site].span == place and _MEANINGS[fault.code] in str(error):
                return fault.code
        wanted = [f"{fault.code} at {self.program.sites[fault.site].span}" for fault in due]
        raise AssertionError(f"after moment {first}: {found.message} at {place}; due: {wanted}")

    def next_of(self, index, passed_over):
        """The next moment that is of none of those kinds, or else the last one."""
        later = range(index + 1, len(self.moments))
        return next((i for i in later if self.moments[i].kind not in passed_over), later.stop - 1)


def check_python(expected, build):
    """Replays the match through a `Game`. Returns the code of the fault that ends it, if any."""
    rules, moments = expected.rules, expected.moments
    before, index = -1, expected.next_of(-1, ["round end"])
    try:
        game = rules.start(build, len(expected.bots), expected.seed, None)
        events = game.opening
        while True:
            _check_position(expected, index, game)
            if build != "tallied":
                for run in (moments, expected.twins):
                    _check_events(expected, run[before + 1 : index + 1], events)
            before = index
            chosen = _check_listings(expected, index, game)
            if chosen is None:
                return "stuck" if moments[index].kind == "stuck" else None
            index = expected.next_of(index, ["round end"])
            events = game.apply(*chosen)
    except unodsl.RuleFault as error:
        return expected.fault_between(before, index, error)


def _check_position(expected, index, game):
    layout, state = Referee(game).layout, Referee(game).state

    def read(variable, place):
        value = layout.read(state, variable, place)
        return tuple(value) if expected.program.variables[variable].is_zone else value

    expected.require_state(index, read)
    expected.require(index, "over", game.over, lambda moment: moment.kind == "round end")


def _check_listings(expected, index, game):
    """Returns the seat and the `Action` that the oracle takes next, if any."""
    moment, program = expected.moments[index], expected.program
    listed = [game.legal(seat) for seat in range(len(moment.legal))]
    if (question := Referee(game).question) and question.parts:
        # The oracle asks such seats one after another, so each is checked when its turn comes.
        listed = [own if seat == game.waiting_on else [] for seat, own in enumerate(listed)]

    def about(action):
        if action.card:
            return program.faces.index(action.card)
        return action.seat if action.kind != "answer" else _encoded(program, game, action.value)

    found = [[(a.kind, a.word, about(a)) for a in actions] for actions in listed]
    if moment.kind == "race":
        found = [[(kind, word, None) for kind, word, _ in actions] for actions in found]
    expected.require(index, "legal", found, lambda m: [[o[:3] for o in own] for own in m.legal])
    if moment.taken is None:
        return None
    seat, option = moment.taken
    return seat, listed[seat][moment.legal[seat].index(option)]


def _encoded(program, game, value):
    if isinstance(value, str):
        asked = game.view(game.waiting_on).question.type
        return program.names_of(Type(asked)).index(value)
    return NONE if value is None else int(value)


def _check_events(expected, moments, events):
    """Who sees which card is no part of the code, so a hidden value passes for any."""
    program, seats = expected.program, range(len(expected.bots))
    events = [event for event in events if event.kind in ("say", "announce", "show")]
    said = [line for moment in moments for line in moment.said]
    assert [event.rule for event in events] == [program.messages[i].owner for i, _, _ in said]
    for event, (_, audience, slots) in zip(events, said, strict=True):
        assert [seat for seat in seats if event.seen_by(seat)] == audience
        for seat in audience:
            for (type, value), items in zip(event.slots(seat).values(), slots, strict=True):
                told = value if type.is_list else (value,)
                for one, item in zip(told, items, strict=True):
                    assert one in (Hidden(), decode(program, type.item, item)), event


def check_bulk_python(expected):
    """`random` in every seat has a loop of its own, which shows only what the match came to."""
    last, kernel = expected.moments[-1], expected.program.kernel
    try:
        totals = play_batch(expected.rules, library().offers, expected.batch)
    except unodsl.RuleFault as error:
        if last.kind in ("round end", "stuck", "endless"):
            expected.fault_between(-1, len(expected.moments), error)
        return
    if last.kind in ("round end", "stuck", "endless"):

        def outcome(moments):
            ends = [moment.state for moment in moments if moment.kind == "round end"]
            winners = Counter(state[kernel.round_winner][0] for state in ends)
            return winners, Counter(_points_left(expected.program, state) for state in ends)

        found = totals.wins_by_seat + Counter({NONE: totals.blocked}), totals.points
        assert found == outcome(expected.moments) == outcome(expected.twins)


def _points_left(program, state):
    turned = program.kernel.face
    faces = [piece.faces[0] for piece in program.pieces] if turned is None else state[turned]
    return sum(program.faces[faces[c]].points for hand in state[program.kernel.hand] for c in hand)


class Native:
    """The C build of some rules, with a probe that reads its state."""

    def __init__(self, rules, flags):
        plan = rules.compiled.machine("tallied").plan
        probe = Path(__file__).with_name("probe.h").read_text(encoding="utf-8")
        self.library = ctypes.CDLL(str(build(generate(plan) + probe, flags)))
        self.library.variables_in.restype = ctypes.POINTER(ctypes.c_int32)
        self.library.cards_in.restype = ctypes.POINTER(ctypes.c_int32)
        self.runner, self.layout = NativeRunner(rules, self.library), Layout(plan)

    def read(self, game, variable, place):
        layout, declared = self.layout, self.layout.program.variables[variable]
        if variable in layout.constants:
            return () if declared.holds_list else declared.start
        if declared.is_zone:
            zone = layout.zones[variable] + place
            return tuple(self.library.cards_in(game, zone)[: self.library.size_of_zone(game, zone)])
        values, slot = self.library.variables_in(game), layout.slots[variable]
        if declared.holds_list:
            slot += place * LIST_WIDTH
            return tuple(values[slot + 1 : slot + 1 + values[slot]])
        return values[slot] >> place & 1 if declared.is_seat_flag else values[slot + place]

    def check(self, expected):
        """Watches the bots play. Returns the code of the fault that ends the match, if any."""
        moments, index, watching, failures = expected.moments, -1, True, []

        def watch(game, *taken):
            nonlocal index, watching
            # An exception cannot pass through C.
            try:
                assert index < len(moments) - 1, "the match should have stopped"
                index = expected.next_of(index, ["race"])
                watching = self._check_moment(expected, index, ctypes.c_void_p(game), taken)
            except Exception as failure:
                failures.append(failure)
            return watching and not failures

        fault = None
        try:
            self.runner.play(expected.batch, watch)
        except unodsl.RuleFault as error:
            fault = error
        for failure in failures:
            raise failure
        if watching and fault:
            return expected.fault_between(index, expected.next_of(index, ["race"]), fault)
        assert not watching or index == len(moments) - 1, f"it stopped at moment {index}"
        return None

    def _check_moment(self, expected, index, game, taken):
        """Returns False where the oracle has left off."""
        moment = expected.moments[index]
        if moment.kind == "race":
            return False
        expected.require_state(index, partial(self.read, game))
        if moment.kind in ("action", "answer") and not moment.taken:
            return False
        expected.require(index, "the action", taken, _as_watched)
        return True


def _as_watched(moment):
    if moment.taken is None:
        return (0, ROUND_ENDED, 0) if moment.kind == "round end" else moment.kind
    seat, option = moment.taken
    return seat, ANSWERED if option.kind == "answer" else option.procedure, option.argument or 0


def check_back_ends(rules, seed=1, flags=None, most_moments=150):
    """Checks two matches in each Python build and, given `flags`, in C.

    Returns the faults that ended them, with None for none.
    """
    sizes, endings = rules.table_sizes, set()
    native = flags and Native(rules, flags)
    few, many = sizes[min(seed % 2, len(sizes) - 1)], sizes[min(2 + seed % 3, len(sizes) - 1)]
    for bots in (("random",) * few, (("chaos", "random", "random") * 7)[:many]):
        expected = Expected(rules, bots, seed, most_moments)
        endings.update(check_python(expected, build) for build in BUILDS)
        if native:
            endings.add(native.check(expected))
        if "chaos" not in bots:
            check_bulk_python(expected)
    return endings
