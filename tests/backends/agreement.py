"""Compares the two back ends, move for move."""

from support import library

import unodsl
from unodsl.bots.batch import Batch, play_batch
from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import Driver, bot_seed
from unodsl.engine.game import DEALT_BY_LAST_SEAT
from unodsl.engine.referee import Referee, procedure_of
from unodsl.program import rng
from unodsl.simulation import native
from unodsl.simulation.native.runner import ANSWERED, ROUND_ENDED

UNOPTIMIZED = [("-O0",)]
SANITIZED = [("-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")]
_MOVES = 400


def outcome(play, *arguments):
    try:
        return play(*arguments)
    except unodsl.RuleFault as fault:
        return str(fault)


def python_moves(rules, bots, seed):
    """The first moves of game 0, in the numbers that the native watcher gets."""
    seed, moves = rng.derive(seed, 0), []
    players = [
        bot_factory(name, library().offers)(rules, bot_seed(seed, seat))
        for seat, name in enumerate(bots)
    ]
    game = rules.start("tallied", len(bots), seed, 1, job=DEALT_BY_LAST_SEAT)
    before = game.clone()
    for seat, action, _ in Driver(game, players, seed).steps():
        if not Referee(before).question:
            taken = Referee(before).machine.arguments(Referee(before).state, seat, action)
            moves.append((seat, procedure_of(action), (*taken, 0)[1]))
        elif Referee(before).question.style != "race":
            moves.append((seat, ANSWERED, before.legal(seat).index(action)))
        if len(moves) == _MOVES:
            break
        before = game.clone()
    return moves


def native_moves(runner, bots, seed):
    moves = []

    def watch(game, seat, what, argument):
        if what != ROUND_ENDED:
            moves.append((seat, what, argument))
        return len(moves) < _MOVES

    outcome(runner.play, Batch(bots, seed, 0, 1), watch)
    return moves


def check_agreement(rules, seed=1, flags=UNOPTIMIZED, rounds=12, chaos=True):
    """Returns what `random` came to: its totals, or the text of a fault."""
    runner = native.prepare(rules, [], flags)
    sizes = rules.table_sizes
    few, many = sizes[0], sizes[min(2 + seed % 3, len(sizes) - 1)]
    thinkers = (("expert", "traditional", "casual", "random") * 5)[:many]
    batches = [
        Batch(("random",) * many, seed, 5, rounds),
        Batch(("random",) * few, seed, 0, 1, matches=True),
        Batch(thinkers, seed, 0, 2),
    ]
    results = [outcome(play_batch, rules, library().offers, batch) for batch in batches]
    assert [outcome(runner.play, batch) for batch in batches] == results
    for bots in (thinkers, *[(("chaos", "expert") * 10)[:many]] * chaos):
        expected = outcome(python_moves, rules, bots, seed)
        if not isinstance(expected, str):
            assert expected or results[0].rounds
            assert native_moves(runner, bots, seed) == expected
    return results[0]
