"""Loads a built library, and plays batches with it. The structures mirror `batch.h`."""

import ctypes
from collections import Counter
from collections.abc import Callable, Sequence
from ctypes import c_int32, c_int64, c_uint64
from functools import cache
from typing import Any

from unodsl.backends.c.toolchain import OPTIMIZED, QUICKLY_BUILT, Unavailable, load
from unodsl.bots.batch import GROUPS, Batch, Groups, Totals
from unodsl.bots.guesses import named_guesses
from unodsl.bots.learnt import style_of
from unodsl.bots.network import Style
from unodsl.bots.styles import STYLES
from unodsl.engine.faults import RuleFault, rule_fault, stuck
from unodsl.engine.game import Rules
from unodsl.names import slug
from unodsl.program import rng
from unodsl.program.model import Program
from unodsl.program.plan import Plan
from unodsl.program.plan.card_tally import card_flags
from unodsl.simulation.native.seats import SIMPLE_BOTS, Notes, Seats
from unodsl.simulation.native.source import generate

_FAULTS = ("", "", "none", "division", "overflow", "long-list", "steps", "depth", "stuck")
_HISTOGRAMS = ("plays", "points", "largest_hand", "largest_debt", "match_rounds")
_WINS = ("wins_by_seat", "wins_by_place", "match_wins_by_seat", "match_wins_by_place")
_COUNTS = (
    "games",
    "rounds",
    "blocked",
    "truncated",
    "truncated_matches",
    "fault",
    "site",
    "spilled",
)
_BUCKETS, _SPILLS = 2048, 16384

ANSWERED, ROUND_ENDED = -1, -2
Watcher = Callable[[int, int, int, int], bool]
_Watcher = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, c_int32, c_int32, c_int32)


class _Batch(ctypes.Structure):
    _fields_ = (
        ("seed", c_uint64),
        ("first", c_uint64),
        *((name, c_int64) for name in ("count", "players", "matches")),
        *((name, ctypes.c_void_p) for name in (*Seats.PARTS, "notes")),
        ("watch", _Watcher),
    )


def prepare(
    rules: Rules, bots: Sequence[str], flag_sets: Sequence[Sequence[str]] = OPTIMIZED
) -> "NativeRunner":
    """Builds the rules, or finds them in the cache. Raises `Unavailable` with the reason."""
    plan = native_plan(rules)
    for bot in bots:
        if slug(bot) not in (*SIMPLE_BOTS, *STYLES):
            raise Unavailable(f"the bot {bot} is a plugin's Python")
        if rules.program.hides_hands and slug(bot) != "random":
            raise Unavailable(f"the rules hide cards from their holder, and {bot} would see them")
    if not bots or set(map(slug, bots)) != {"random"}:
        return NativeRunner(rules, load(generate(plan), flag_sets))
    quick = QUICKLY_BUILT if flag_sets is OPTIMIZED else flag_sets
    library = load(generate(plan, only_random=True), quick)
    return NativeRunner(rules, library, cache(lambda: load(generate(plan), flag_sets)))


def native_plan(rules: Rules) -> Plan:
    """Raises `Unavailable` for rules that call Python."""
    for foreign in rules.program.foreigns:
        raise Unavailable(
            f"the rules call `{foreign.name}`, which is Python in the plugin {foreign.plugin}"
        )
    return rules.compiled.machine("tallied").plan


def fault_of(program: Program, fault: int, site: int) -> RuleFault:
    """From the `fault` and `site` of a C `Game`."""
    code = _FAULTS[fault]
    return stuck(program, site) if code == "stuck" else rule_fault(program, code, site)


class NativeRunner:
    """`styles` can be given other weights, or more bots. If the library is for `random` alone,
    `whole` gives the one for every bot."""

    def __init__(
        self, rules: Rules, library: ctypes.CDLL, whole: Callable[[], ctypes.CDLL] | None = None
    ) -> None:
        self.rules, self.library, self._whole = rules, library, whole
        self.machine = rules.compiled.machine("tallied")
        self.styles = dict(STYLES)
        tally = self.machine.plan.tally
        assert tally is not None
        self._counters = [name for name, _ in tally.fired]
        seats = range(rules.program.max_players)
        # In the order of `Group`, whose arrays have a spare entry, since C has no empty ones.
        self._figures = [
            *Groups.FIGURES,
            *(f"{by} {seat}" for by in ("seat", "place") for seat in seats),
            *(won + name for name in card_flags(rules.program) for won in ("", "won ")),
            *(f"fired {name}" for name in self._counters),
            "spare",
        ]
        self._totals = type(
            "Totals",
            (ctypes.Structure,),
            {
                "_fields_": (
                    *((name, c_int64) for name in _COUNTS),
                    ("wins", c_int64 * rules.program.max_players * len(_WINS)),
                    ("fired", c_int64 * (len(self._counters) + 1) * 2),
                    ("histograms", c_int64 * _BUCKETS * len(_HISTOGRAMS)),
                    ("spills", c_int64 * 2 * _SPILLS),
                    ("groups", c_int64 * (len(self._figures) * GROUPS)),
                )
            },
        )

    def play(self, batch: Batch, watch: Watcher | None = None) -> Totals:
        """The same totals as `play_batch`, or the same fault. Other threads run meanwhile.

        `watch(game, seat, what, argument)` is called before each action, until it returns False.
        `game` is the address of the C `Game`. `what` is the action's procedure, with its card or
        target; or `ANSWERED`, with the answer's place among the options; or `ROUND_ENDED`. Races
        are not reported.
        """
        seats, totals, done = self._seats(batch), Totals(), 0
        while done < batch.count:
            raw = self._run(batch, done, seats, watch)
            totals.add(self._read(raw, batch.matches))
            done += raw.games
        totals.guesses = named_guesses(self.rules.program, seats.guesses[:])
        return totals

    def take_notes(self, batch: Batch, styles: dict[str, Style], notes: Notes) -> int:
        """Plays until the weights with a teacher have made enough notes. Returns the rounds."""
        rounds: int = self._run(batch, 0, self._seats(batch, styles, notes), None).rounds
        return rounds

    def _seats(
        self, batch: Batch, more: dict[str, Style] | None = None, notes: Notes | None = None
    ) -> Seats:
        self.rules.compiled.new_state(self.machine, len(batch.bots), 0)
        trained = {name: style_of(data, self.rules) for name, data in batch.trained.items()}
        styles = self.styles | trained | (more or {})
        names = [bot if bot in styles else slug(bot) for bot in batch.bots]
        return Seats(self.rules, [styles.get(name, name) for name in names], notes)

    def _run(self, batch: Batch, done: int, seats: Seats, watch: Watcher | None) -> Any:
        raw = self._totals()
        request = _Batch(
            batch.seed & rng.MASK,
            batch.first + done,
            batch.count - done,
            len(batch.bots),
            batch.matches,
            *seats.addresses(),
            _Watcher(watch) if watch else _Watcher(),
        )
        is_plain = not watch and set(batch.bots) == {"random"}
        library = self._whole() if self._whole and not is_plain else self.library
        if not library.play_batch(ctypes.byref(request), ctypes.byref(raw)):
            raise Unavailable("there is not enough memory")
        if _FAULTS[raw.fault]:
            raise fault_of(self.machine.program, raw.fault, raw.site)
        return raw

    def _read(self, raw: Any, matches: bool) -> Totals:
        totals = Totals(
            raw.rounds, raw.blocked, raw.truncated, raw.games * matches, raw.truncated_matches
        )
        for name, counts in zip((*_HISTOGRAMS, *_WINS), (*raw.histograms, *raw.wins), strict=True):
            setattr(totals, name, Counter({key: n for key, n in enumerate(counts[:]) if n}))
        for histogram, value in raw.spills[: raw.spilled]:
            getattr(totals, _HISTOGRAMS[histogram])[value] += 1
        totals.fired, totals.fired_squares = (
            +Counter(dict(zip(self._counters, counts, strict=False))) for counts in raw.fired
        )
        rows, width = memoryview(raw.groups).cast("B").cast("q"), len(self._figures)
        totals.groups = Groups.of(
            {figure: rows[at::width].tolist() for at, figure in enumerate(self._figures)}
        )
        return totals
