"""The result of a simulation as plain data: the JSON object, from which every format is made."""

from collections import Counter
from typing import Any

from unodsl.bots.batch import Batch
from unodsl.engine.game import Rules
from unodsl.simulation import estimates
from unodsl.simulation.estimates import Estimate, Histogram, Share
from unodsl.simulation.gather import Gathered

Summary = dict[str, Any]

_DIGITS = 6


def summarise(rules: Rules, whole: Batch, seed: int, gathered: Gathered) -> Summary:
    """Wins and `truncated` count matches if the batch is of matches, and otherwise rounds."""
    totals, games, rounds = gathered.totals, gathered.games, gathered.totals.rounds
    seats, places = totals.wins_by_seat, totals.wins_by_place
    blocked, truncated, of_matches = totals.blocked, totals.truncated, {}
    unwon = blocked + truncated
    if whole.matches:
        of_matches = {
            "matches": totals.matches,
            "match_rounds": _distribution(totals.match_rounds),
            "round_wins_by_seat": _by_seat(seats, whole),
            "round_wins_by_bot": _by_bot(places, whole),
        }
        seats, places = totals.match_wins_by_seat, totals.match_wins_by_place
        unwon = truncated = totals.truncated_matches
    by_seat, by_bot = _by_seat(seats, whole), _by_bot(places, whole)
    # A match can have several winners, and then this is more than the number of games.
    outcomes = sum(by_seat) + unwon
    tally = rules.compiled.machine("tallied").plan.tally
    assert tally is not None
    return {
        "ruleset": rules.name,
        "variants": sorted(part.name for part in rules.program.parts if part.is_variant),
        "players": len(whole.bots),
        "bots": list(whole.bots),
        "seed": seed,
        "rounds": rounds,
        "backend": gathered.backend,
        "seconds": round(gathered.seconds, _DIGITS),
        "interrupted": games < whole.count,
        "mean_plays": estimates.mean_of(totals.plays).value,
        "mean_points": estimates.mean_of(totals.points).value,
        "wins_by_seat": by_seat,
        "wins_by_bot": by_bot,
        "blocked": blocked,
        "truncated": truncated,
        **of_matches,
        "shares": {
            "by_seat": [_share(wins / outcomes, games) for wins in by_seat],
            "by_bot": {name: _share(wins / outcomes, games) for name, wins in by_bot.items()},
            "blocked": _share(blocked / rounds, rounds),
            "truncated": _share(truncated / games, games),
        },
        "plays": _distribution(totals.plays),
        "points": _distribution(totals.points),
        "largest_hand": _distribution(totals.largest_hand),
        "largest_debt": _distribution(totals.largest_debt),
        "fired": {
            name: _firings(rounds, totals.fired[name], totals.fired_squares[name])
            for name, _ in tally.fired
        },
    }


def games_in(summary: Summary) -> int:
    return int(summary[unit_of(summary)])


def unit_of(summary: Summary) -> str:
    return "matches" if "matches" in summary else "rounds"


def histogram_of(distribution: Summary) -> dict[int, int]:
    return {int(value): count for value, count in distribution["histogram"].items()}


def bounds(estimate: Estimate) -> Summary:
    low, high = estimate.interval(estimates.critical_value())
    return {"low": round(low, _DIGITS), "high": round(high, _DIGITS)}


def _by_seat(wins: Counter[int], whole: Batch) -> list[int]:
    return [wins[seat] for seat in range(len(whole.bots))]


def _by_bot(wins: Counter[int], whole: Batch) -> dict[str, int]:
    found = dict.fromkeys(whole.bots, 0)
    for place, name in enumerate(whole.bots):
        found[name] += wins[place]
    return found


def _share(share: float, trials: int) -> Summary:
    return {"share": round(share, _DIGITS), **bounds(Share(share, trials))}


def _mean(mean: Estimate, count: int) -> Summary:
    """The mean and its interval. With a single case there is no spread, and so no interval."""
    interval = bounds(mean) if count > 1 else {"low": None, "high": None}
    return {"mean": round(mean.value, _DIGITS), **interval}


def _firings(rounds: int, times: int, squares: int) -> Summary:
    firings = _mean(estimates.mean_of_sums(rounds, times, squares), rounds)
    return {"times": times, **firings, "low": firings["low"] and max(0.0, firings["low"])}


def _distribution(histogram: Histogram) -> Summary:
    return {
        **_mean(estimates.mean_of(histogram), sum(histogram.values())),
        "sd": round(estimates.deviation_of(histogram).value, _DIGITS),
        "min": min(histogram),
        "median": estimates.percentile(histogram, 50),
        "p90": estimates.percentile(histogram, 90),
        "p99": estimates.percentile(histogram, 99),
        "max": max(histogram),
        "histogram": {str(value): histogram[value] for value in sorted(histogram)},
    }
