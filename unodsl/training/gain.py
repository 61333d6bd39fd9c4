"""Measures a trained bot against its rival, on deals that it has never seen."""

from unodsl.simulation.estimates import critical_value
from unodsl.simulation.run import Games
from unodsl.simulation.summary import Result, games_in, unit_of
from unodsl.training.course import RIVAL, Course

# Measuring plays as many rounds as this share of the steps did, or less after Ctrl-C.
_SHARE, _BRIEF_SHARE = 1 / 3, 1 / 20
_FEWEST, _MOST, _ROUNDS_IN_MATCH = 200, 100_000, 10


def trial_games(course: Course, name: str, data: str, rounds_a_step: float, brief: bool) -> Games:
    rounds = rounds_a_step * course.steps * (_BRIEF_SHARE if brief else _SHARE)
    count = int(min(rounds, _MOST) / (_ROUNDS_IN_MATCH if course.matches else 1))
    count, name = max(round(count, 1 - len(str(count))), _FEWEST), _apart(name)
    bots = course.line_up(name, course.players)
    return Games(count, course.matches, course.players, bots, course.unused_seed, {name: data})


def gain_of(result: Result, name: str) -> list[str]:
    """In words. In its place, the rival would have an even share, since the seats rotate."""
    summary, name = result.summary, _apart(name)
    share, even = result.figures.of_bot(name), summary["bots"].count(name) / summary["players"]
    games = f"{games_in(summary):,} {unit_of(summary)} that training never used"
    if not share.trials:
        return [f"Nobody won any of {games}, so there is no gain to measure."]
    low, high = (100 * (bound - even) for bound in share.interval(critical_value()))
    verdict = "" if low > 0 else ", so it is weaker" if high < 0 else ", which is within the noise"
    return [
        f"Against {RIVAL}, over {games}, it has {share.value:.1%} of the wins, "
        f"where {RIVAL} would have {even:.1%}.",
        f"Gain over {RIVAL}: {100 * (share.value - even):+.1f} points "
        f"(95% interval {low:+.1f} to {high:+.1f}){verdict}.",
        *(
            f"Bear in mind that {RIVAL} answers this at random: {question}."
            for question in summary["guessed"]
        ),
    ]


def _apart(name: str) -> str:
    return f"./{name}" if name == RIVAL else name
