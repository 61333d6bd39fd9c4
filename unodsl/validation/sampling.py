"""Many more matches among `random` bots, which are the same games natively and in Python."""

from collections.abc import Callable

from unodsl.bots.batch import Batch
from unodsl.compiler.lints.subject import Subject
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.scenarios.bot_games import play_match
from unodsl.simulation.runners import make_runner

# Fewer rounds than this take less time in Python than building the C does.
_WORTH_BUILDING = 4_000
_BATCHES_PER_TABLE = 8
# Longer rounds than this count as several.
_PLAYS_PER_ROUND = 80


def first_failure(
    subject: Subject, rules: Rules, rounds: int, check_time: Callable[[], None]
) -> tuple[int, tuple[int, int, UnoError] | None]:
    """The rounds played, which are about that many if all went well; and else the table size,
    the seed and the error of a match that did not."""
    runner = make_runner(
        rules,
        subject.library.offers,
        ("random",),
        "auto" if rounds >= _WORTH_BUILDING else "python",
    )
    played, share = 0, -(-rounds // len(rules.table_sizes))
    for players in rules.table_sizes:
        first, count, done = 0, 1, 0
        while done < share:
            batch = Batch(("random",) * players, players, first, count, matches=True)
            totals = runner.play(batch).outcome
            if isinstance(totals, UnoError) or totals.truncated or totals.truncated_matches:
                for seed in map(batch.seed_of, range(first, first + count)):
                    try:
                        played += sum(1 for _ in play_match(rules, players, seed))
                    except UnoError as error:
                        return played, (players, seed, error)
                break
            check_time()
            plays = sum(length * times for length, times in totals.plays.items())
            done += max(totals.rounds, plays // _PLAYS_PER_ROUND)
            first, played = first + count, played + totals.rounds
            count = max(1, first * share // (done * _BATCHES_PER_TABLE))
    return played, None
