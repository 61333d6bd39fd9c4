"""Games among bots that must go on without a fault: a test's `playout`, and play-testing."""

from collections.abc import Iterator
from itertools import islice

from unodsl import limits
from unodsl.backends.python.layout import State
from unodsl.bots.driver import Driver, Step, bot_seed
from unodsl.bots.simple import ChaosBot, RandomBot
from unodsl.compiler.shapes import Fields, Key, Leaf, Record, read_number
from unodsl.diagnostics import Diagnostic, Span
from unodsl.engine.faults import RuleFault
from unodsl.engine.game import Game, Rules
from unodsl.engine.machine import Machine
from unodsl.engine.playout import Playout
from unodsl.engine.referee import Referee
from unodsl.program import rng
from unodsl.program.code import NONE

PLAYOUT = Record(
    "a playout",
    {
        "players": Key(Leaf("number", least=2, most=limits.SEATS), "By default, the fewest."),
        "seed": Key(Leaf("number", least=0, most=rng.MASK), "The seed of the match; by default 0."),
        "bot": Key(
            Leaf("text", ("random", "chaos")),
            "`random` (the default) must finish the match. `chaos` takes a few hundred actions.",
        ),
    },
)
CHAOS_ACTIONS = 300
_JUDGED_EVERY = 25


class Endless(RuleFault):
    """A round or a match was cut off, in `state`."""

    def __init__(self, code: str, message: str, span: Span, state: State) -> None:
        super().__init__([Diagnostic(code, message, span)])
        self.state = state


def run_playout(rules: Rules, playout: Fields) -> None:
    """Raises `RuleFault`, or another `UnoError` if that many cannot play."""
    players = playout.number("players") or next(iter(rules.table_sizes), 0)
    play = wander if playout.text("bot") == "chaos" else play_match
    for _ in play(rules, players, seed_of(playout)):
        pass


def seed_of(playout: Fields) -> int:
    return read_number(playout.nodes["seed"], 0, rng.MASK) if "seed" in playout else 0


def play_match(
    rules: Rules, players: int, seed: int, machine: Machine | None = None
) -> Iterator[State]:
    """Plays a match among `random` bots on the fast path, and yields after each round."""
    machine = machine or rules.compiled.machine("tallied")
    state, bots = rules.compiled.new_state(machine, players, seed), Playout(machine, players, seed)
    layout, kernel = machine.layout, machine.program.kernel
    blocked = 0
    for _ in range(limits.MATCH_ROUNDS):
        if not bots.play_round(state):
            raise endless_round(rules, state)
        blocked += layout.read(state, kernel.round_winner) == NONE
        yield state
        if layout.seats_with(state, kernel.won):
            return
    raise endless_match(rules, state, blocked)


def play_on(game: Game, seed: int) -> None:
    """Has `random` bots finish a match. Raises `RuleFault`."""
    referee = Referee(game)
    for _ in drive(game, seed):
        if referee.rounds_ended >= limits.MATCH_ROUNDS and not game.over:
            blocked = sum(result.winner is None for result in game.results)
            raise endless_match(game.rules, referee.state, blocked)
    if not game.over:
        raise endless_round(game.rules, referee.state)


def _head(rules: Rules) -> Span:
    return [part for part in rules.program.parts if not part.is_variant][-1].span


def endless_round(rules: Rules, state: State) -> Endless:
    message = f"a round has not ended after {limits.ROUND_ACTIONS:,} actions"
    return Endless("endless-round", message, _head(rules), state)


def endless_match(rules: Rules, state: State, blocked: int) -> Endless:
    layout = rules.compiled.machine("narrated").layout
    best = max(layout.by_seat(state, rules.program.kernel.score))
    message = (
        f"nobody has won the match after {limits.MATCH_ROUNDS:,} rounds, "
        f"and the highest total is {best:,}"
    )
    message += f" ({blocked:,} rounds were blocked)" if blocked else ""
    return Endless("endless-match", message, _head(rules), state)


def drive(game: Game, seed: int, bot: type[RandomBot] = RandomBot) -> Iterator[Step]:
    bots = [bot(game.rules, bot_seed(seed, seat)) for seat in range(game.players)]
    return Driver(game, bots, seed).steps()


def wander(rules: Rules, players: int, seed: int) -> Iterator[Game]:
    """Lets `chaos` act for a while, and yields the game before each action.

    No bot takes a judged action or lets a clock run out, so now and then each is tried on a copy.
    """
    game = rules.new_game(players, seed)
    yield game
    for number, _ in enumerate(islice(drive(game, seed, ChaosBot), CHAOS_ACTIONS)):
        yield game
        if number % _JUDGED_EVERY == 0:
            seat = number // _JUDGED_EVERY % players
            for action in {action.word: action for action in game.judged(seat)}.values():
                game.clone().apply(seat, action)
            for _, action, _ in () if Referee(game).question else Referee(game).clocks():
                game.clone().apply(game.waiting_on, action)
