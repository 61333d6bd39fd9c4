"""The result of a simulation as plain data: the JSON object, from which every format is made."""

from collections import Counter
from typing import Any, NamedTuple

from unodsl.bots.batch import Batch
from unodsl.engine.game import Rules
from unodsl.program.plan.card_tally import WAYS, card_kinds
from unodsl.simulation import estimates
from unodsl.simulation.cards import strengths
from unodsl.simulation.estimates import Estimate, Histogram, Mean, Share
from unodsl.simulation.figures import Figures
from unodsl.simulation.gather import Gathered

Summary = dict[str, Any]

_DIGITS = 6


class Result(NamedTuple):
    """`figures` has what a comparison needs beyond the summary."""

    summary: Summary
    figures: Figures


def summarise(
    rules: Rules, whole: Batch, seed: int, gathered: Gathered, cards: bool = False
) -> Result:
    """Wins and `truncated` count matches if the batch is of matches, and otherwise rounds."""
    totals, games, rounds = gathered.totals, gathered.games, gathered.totals.rounds
    seats, places = totals.wins_by_seat, totals.wins_by_place
    figures, of_matches = Figures(whole, totals, card_kinds(rules.program) if cards else ()), {}
    if whole.matches:
        of_matches = {
            "matches": totals.matches,
            "match_rounds": _distribution(totals.match_rounds, figures.match_rounds(), games),
            "round_wins_by_seat": _by_seat(seats, whole),
            "round_wins_by_bot": _by_bot(places, whole),
        }
        seats, places = totals.match_wins_by_seat, totals.match_wins_by_place
    by_seat, by_bot = _by_seat(seats, whole), _by_bot(places, whole)
    tally = rules.compiled.machine("tallied").plan.tally
    assert tally is not None
    summary = {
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
        "blocked": totals.blocked,
        "truncated": figures.truncated,
        **of_matches,
        "shares": {
            "by_seat": [share_data(figures.of_seat(s, unwon=True)) for s in range(len(by_seat))],
            "by_bot": {name: share_data(figures.of_bot(name, unwon=True)) for name in by_bot},
            "blocked": share_data(figures.blocked()),
            "truncated": share_data(figures.cut_off()),
        },
        **{
            name: _distribution(getattr(totals, name), figures.mean(name), games)
            for name in ("plays", "points", "largest_hand", "largest_debt")
        },
        "fired": {
            name: _firings(totals.fired[name], figures.firings(name), games)
            for name, _ in tally.fired
        },
        "guessed": dict(sorted(totals.guesses.items())),
        **({"cards": _cards(figures)} if cards else {}),
    }
    return Result(summary, figures)


def games_in(summary: Summary) -> int:
    return int(summary[unit_of(summary)])


def unit_of(summary: Summary) -> str:
    return "matches" if "matches" in summary else "rounds"


def histogram_of(distribution: Summary) -> dict[int, int]:
    return {int(value): count for value, count in distribution["histogram"].items()}


def bounds(estimate: Estimate) -> Summary:
    low, high = estimate.interval(estimates.critical_value())
    return {"low": round(low, _DIGITS), "high": round(high, _DIGITS)}


def share_data(share: Share) -> Summary:
    return {"share": round(share.value, _DIGITS), **bounds(share)}


def _cards(figures: Figures) -> Summary:
    standings = {card.kind: card.standing for card in strengths(figures)}
    return {
        kind: {
            way: share_data(figures.cards(way)[kind])
            | {"times": sum(figures.groups[f"{way} {kind}"])}
            for way in WAYS
        }
        | {"stands_out": {1: "stronger", -1: "weaker"}.get(standings[kind])}
        for kind in figures.kinds
    }


def _by_seat(wins: Counter[int], whole: Batch) -> list[int]:
    return [wins[seat] for seat in range(len(whole.bots))]


def _by_bot(wins: Counter[int], whole: Batch) -> dict[str, int]:
    found = dict.fromkeys(whole.bots, 0)
    for place, name in enumerate(whole.bots):
        found[name] += wins[place]
    return found


def _mean(mean: Mean, games: int) -> Summary:
    """The mean and its interval. With a single game there is no spread, and so no interval."""
    interval = bounds(mean) if games > 1 else {"low": None, "high": None}
    return {"mean": round(mean.value, _DIGITS), **interval}


def _firings(times: int, mean: Mean, games: int) -> Summary:
    firings = _mean(mean, games)
    return {"times": times, **firings, "low": firings["low"] and max(0.0, firings["low"])}


def _distribution(histogram: Histogram, mean: Mean, games: int) -> Summary:
    return {
        **_mean(mean, games),
        "sd": round(estimates.deviation_of(histogram).value, _DIGITS),
        "min": min(histogram),
        "median": estimates.percentile(histogram, 50),
        "p90": estimates.percentile(histogram, 90),
        "p99": estimates.percentile(histogram, 99),
        "max": max(histogram),
        "histogram": {str(value): histogram[value] for value in sorted(histogram)},
    }
