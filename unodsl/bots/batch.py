"""A run of games among bots and its totals, which every back end must give alike."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain
from operator import add, mul

from unodsl import limits
from unodsl.backends.python.layout import State
from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import Driver, bot_seed
from unodsl.bots.guesses import guess_room, named_guesses
from unodsl.bots.simple import RandomBot
from unodsl.bots.thinking import ThinkingBot, topic_of
from unodsl.engine.game import DEALT_BY_LAST_SEAT, Rules
from unodsl.engine.machine import Machine
from unodsl.engine.playout import Playout
from unodsl.engine.referee import Referee
from unodsl.plugin.offers import Offers
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.plan.card_tally import card_flags

# A prime, so that no group keeps one line-up of the bots at any size of table.
GROUPS = 509
_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Batch:
    """The games `first` to `first + count - 1`: matches, or rounds dealt by the last seat.

    `bots` has a name for each seat. Game n has the seed `derive(seed, n)`, and its seat s is played
    by `bots[(s + n) % players]`, so it depends on nothing else. `trained` has the data of the
    bots that come from files, by name.
    """

    bots: tuple[str, ...]
    seed: int
    first: int
    count: int
    matches: bool = False
    trained: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)

    def seed_of(self, number: int) -> int:
        # The native back end takes 64 bits, so no batch uses the keyed generator.
        return rng.derive(self.seed & rng.MASK, number)


@dataclass(frozen=True)
class Groups:
    """Each figure summed over each of `GROUPS` groups, where game n is in group `n % GROUPS`.

    A group holds whole games, and the same games under any rules. So the groups show how far a
    figure strays by chance, and how far two runs stray together, in memory that does not grow.

    The figures are those of `FIGURES`; the games won, as `seat N` and `place N`; and for matches,
    `fired NAME`. A program that notes cards has the seats that were `dealt KIND` or `played KIND`,
    and of those the ones that `won dealt KIND` or `won played KIND`. One that is 0 throughout is
    left out.
    """

    FIGURES = (
        "games", "rounds", "plays", "plays_squared", "points", "largest_hand", "largest_debt",
        "blocked", "cut_off",
    )  # fmt: skip

    sums: Mapping[str, Sequence[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, sums: Mapping[str, list[int]]) -> "Groups":
        return cls({figure: column for figure, column in sums.items() if any(column)})

    def __getitem__(self, figure: str) -> Sequence[int]:
        return self.sums.get(figure) or [0] * GROUPS

    def __add__(self, other: "Groups") -> "Groups":
        both = self.sums.keys() & other.sums.keys()
        added = {figure: list(map(add, self[figure], other[figure])) for figure in both}
        return Groups({**self.sums, **other.sums, **added})


@dataclass
class Totals:
    """Whole numbers only, so that batches add up to the same in any order.

    `plays`, `points`, `largest_hand` and `largest_debt` count rounds by that figure, and
    `match_rounds` counts matches by their length. Wins are by seat, and by place in `Batch.bots`.
    `fired` sums each rule's firings in a round, and `fired_squares` their squares. `guesses` counts
    the choices that were tossed for. A round that is cut off ends its match too.
    """

    rounds: int = 0
    blocked: int = 0
    truncated: int = 0
    matches: int = 0
    truncated_matches: int = 0
    plays: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)
    largest_hand: Counter[int] = field(default_factory=Counter)
    largest_debt: Counter[int] = field(default_factory=Counter)
    match_rounds: Counter[int] = field(default_factory=Counter)
    wins_by_seat: Counter[int] = field(default_factory=Counter)
    wins_by_place: Counter[int] = field(default_factory=Counter)
    match_wins_by_seat: Counter[int] = field(default_factory=Counter)
    match_wins_by_place: Counter[int] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    fired_squares: Counter[str] = field(default_factory=Counter)
    guesses: Counter[str] = field(default_factory=Counter)
    groups: Groups = field(default_factory=Groups)

    def add(self, other: "Totals") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))


def play_batch(rules: Rules, offers: Offers, batch: Batch) -> Totals:
    """The Python back end. Raises `UnoError`, which for broken rules is a `RuleFault`."""
    machine, totals = rules.compiled.machine("tallied"), Totals()
    play = _among_random if set(batch.bots) == {"random"} else _among_any
    scorer = _Scorer(machine, totals, batch)
    guesses = [0] * guess_room(rules.program)
    for number in range(batch.first, batch.first + batch.count):
        ended, cut_off = play(rules, offers, batch, number, guesses)
        for state in ended:
            scorer.round(state, number, finished=True)
        if cut_off is not None:
            scorer.round(cut_off, number, finished=False)
        if batch.matches:
            scorer.match(cut_off or ended[-1], number, finished=cut_off is None)
        scorer.sums["games"][number % GROUPS] += 1
    scorer.flush()
    totals.groups, totals.guesses = Groups.of(scorer.sums), named_guesses(rules.program, guesses)
    return totals


# The last states of a game's finished rounds, and of one that was cut off.
_Played = tuple[list[State], State | None]


class _Guessing(Playout):
    guesses: list[int]

    def asking(self, prompt: int, seat: int) -> None:
        self.guesses[prompt] += 1


def _among_random(
    rules: Rules, offers: Offers, batch: Batch, number: int, guesses: list[int]
) -> _Played:
    machine, seed, players = (
        rules.compiled.machine("tallied"),
        batch.seed_of(number),
        len(batch.bots),
    )
    state, bots = (
        rules.compiled.new_state(machine, players, seed),
        _Guessing(machine, players, seed),
    )
    bots.guesses = guesses
    if not batch.matches:
        return ([state], None) if bots.play_round(state, dealer=-1) else ([], state)
    ended: list[State] = []
    while len(ended) < limits.MATCH_ROUNDS and not machine.layout.seats_with(
        state, machine.program.kernel.won
    ):
        if not bots.play_round(state):
            return ended, state
        ended.append(state.copy())
    return ended, None


def _among_any(
    rules: Rules, offers: Offers, batch: Batch, number: int, guesses: list[int]
) -> _Played:
    seed, players = batch.seed_of(number), len(batch.bots)
    rounds, job = (limits.MATCH_ROUNDS, None) if batch.matches else (1, DEALT_BY_LAST_SEAT)
    game = rules.start("tallied", players, seed, rounds, job=job)
    names = (batch.bots[(seat + number) % players] for seat in range(players))
    bots = [
        bot_factory(name, offers, batch.trained.get(name))(rules, bot_seed(seed, seat))
        for seat, name in enumerate(names)
    ]
    referee = Referee(game)
    for _ in chain([None], Driver(game, bots, seed).steps()):
        question = referee.question
        if question and question.style != "race" and isinstance(bots[game.waiting_on], RandomBot):
            guesses[topic_of(rules, question)] += 1
    for bot in bots:
        if isinstance(bot, ThinkingBot) and bot.observation:
            guesses[:] = map(add, guesses, bot.observation.guesses)
    return referee.ended_states(), None if game.over else referee.state


class _Scorer:
    def __init__(self, machine: Machine, totals: Totals, batch: Batch) -> None:
        tally = machine.plan.tally
        assert tally is not None
        self.layout, self.kernel = machine.layout, machine.program.kernel
        self.totals, self.players, self.of_matches = totals, len(batch.bots), batch.matches
        self.points = [card.points for card in machine.program.faces]
        self.names = [name for name, _ in tally.fired]
        # The counters lie at the state's end, and are summed column by column, which is quicker.
        self.first_counter = self.layout.slot(tally.plays)
        self.winner = self.layout.slots[self.kernel.round_winner]
        self.flags = [
            (name, self.layout.slots[flag]) for name, flag in card_flags(machine.program).items()
        ]
        self.rows: list[list[int]] = []
        self.sums = defaultdict[str, list[int]](lambda: [0] * GROUPS)

    def round(self, state: State, number: int, *, finished: bool) -> None:
        layout, totals, points = self.layout, self.totals, self.points
        hands = state[layout.hand : layout.hand + self.players]
        shown = layout.first_faces if layout.face_slot is None else state[layout.face_slot :]
        totals.rounds += 1
        left = sum([points[shown[card]] for hand in hands for card in hand])
        self.rows.append(row := [left, *state[self.first_counter :]])
        sums, group, plays = self.sums, number % GROUPS, row[1]
        sums["rounds"][group] += 1
        sums["points"][group] += left
        sums["plays"][group] += plays
        sums["plays_squared"][group] += plays * plays
        sums["largest_hand"][group] += row[2]
        sums["largest_debt"][group] += row[3]
        if self.of_matches:
            for name, times in zip(self.names, row[4:], strict=False):
                sums[f"fired {name}"][group] += times
        if len(self.rows) >= _ROWS_AT_ONCE:
            self.flush()
        winner = NONE if self.winner is None else state[self.winner]
        for name, slot in self.flags:
            if slot is not None and (seats := state[slot]):
                sums[name][group] += seats.bit_count()
                sums[f"won {name}"][group] += finished and winner != NONE and seats >> winner & 1
        if not finished:
            totals.truncated += 1
            sums["cut_off"][group] += not self.of_matches
        elif winner == NONE:
            totals.blocked += 1
            sums["blocked"][group] += 1
        else:
            totals.wins_by_seat[winner] += 1
            totals.wins_by_place[(winner + number) % self.players] += 1
            if not self.of_matches:
                self._game_won(winner, number)

    def _game_won(self, seat: int, number: int) -> None:
        self.sums[f"seat {seat}"][number % GROUPS] += 1
        self.sums[f"place {(seat + number) % self.players}"][number % GROUPS] += 1

    def flush(self) -> None:
        totals, columns = self.totals, zip(*self.rows, strict=True)
        for histogram in (totals.points, totals.plays, totals.largest_hand, totals.largest_debt):
            histogram.update(next(columns, ()))
        for name, column in zip(self.names, columns, strict=False):
            if any(column):
                totals.fired[name] += sum(column)
                totals.fired_squares[name] += sum(map(mul, column, column))
        self.rows = []

    def match(self, state: State, number: int, *, finished: bool) -> None:
        totals = self.totals
        winners = self.layout.seats_with(state, self.kernel.won) if finished else ()
        totals.matches += 1
        totals.match_rounds[self.layout.read(state, self.kernel.round)] += 1
        totals.truncated_matches += not winners
        self.sums["cut_off"][number % GROUPS] += not winners
        totals.match_wins_by_seat.update(winners)
        totals.match_wins_by_place.update((seat + number) % self.players for seat in winners)
        for seat in winners:
            self._game_won(seat, number)
