"""Results in plain words, for the terminal and the page alike."""

from collections import Counter
from typing import NamedTuple

from unodsl.simulation.comparison import FEWEST_GAMES, Column, Comparison, Difference
from unodsl.simulation.estimates import Estimate, critical_value
from unodsl.simulation.measures import SKILLED_BOT, UNSKILLED_BOT, Measure, skill_share
from unodsl.simulation.summary import Result, Summary, games_in, unit_of


class Finding(NamedTuple):
    heading: str
    sentences: list[str]


def played(summary: Summary) -> str:
    count, unit = games_in(summary), unit_of(summary)
    unit = {"rounds": "round", "matches": "match"}[unit] if count == 1 else unit
    *others, last = (f"{n} {name}" for name, n in Counter[str](summary["bots"]).items())
    bots = f"{', '.join(others)} and {last}" if others else last
    return f"{count:,} {unit} among {bots} bots, seed {summary['seed']}"


def setting_of(comparison: Comparison) -> str:
    first, *others = comparison.columns
    fewer = [
        f" {column.label} was stopped after {games_in(column.summary):,}."
        for column in others
        if column.summary["interrupted"]
    ]
    return f"Each played {played(first.summary)}.{''.join(fewer)}"


def with_margin(measure: Measure, estimate: Estimate) -> tuple[str, str]:
    """The figure, and the longer arm of its 95% interval."""
    low, high = estimate.interval(critical_value())
    margin = max(high - estimate.value, estimate.value - low)
    return measure.shown(estimate.value), f"±{measure.shown(margin).removesuffix('%')}"


def findings(comparison: Comparison) -> list[Finding]:
    first, *others = comparison.columns
    found = [
        Finding(f"{column.label} against {first.label}", _against_first(comparison, column))
        for column in others
    ]
    found += [
        Finding("How fair the seats are", [_fairness(c, comparison) for c in comparison.columns])
    ]
    if skills := [_skill(c.label, c.skill) for c in comparison.columns if c.skill]:
        heading = f"How much skill matters, by one {SKILLED_BOT} among {UNSKILLED_BOT} bots"
        found.append(Finding(heading, skills))
    return found


def method(comparison: Comparison) -> str:
    return (
        f"A difference is called real only if it stands out among all {comparison.tests} that were "
        "tested: between rules that are in truth alike, at most 1 comparison in 20 finds any. What "
        "is within the noise may still differ a little, and four times the games halve the noise."
    )


def _against_first(comparison: Comparison, column: Column) -> list[str]:
    if comparison.is_identical(column):
        same = "No real difference, and not even noise: the games were identical."
        advice = (
            "If the change bears on scores or on later rounds, play whole games with --matches."
        )
        return [same] if unit_of(column.summary) == "matches" else [same, advice]
    if min(games_in(c.summary) for c in (comparison.columns[0], column)) < FEWEST_GAMES:
        unit = unit_of(column.summary)
        return [
            f"Too few {unit} to tell a real difference from noise: play {FEWEST_GAMES} or more."
        ]
    differences = comparison.differences(column)
    real = [_real(difference) for difference in differences if difference.real]
    noise = [d.measure.topic for d in differences if not d.real]
    if not real:
        return ["No real difference was found: every gap is within the noise."]
    return real + ([f"Within the noise: {', '.join(noise)}."] if noise else [])


def _real(difference: Difference) -> str:
    measure, before, after = difference.measure, difference.before, difference.after
    words = measure.more if after > before else measure.less
    unit = "" if measure.unit == "%" else f" {measure.unit}"
    by = f" ({after / before - 1:+.1%})" if unit and before > 0 else ""
    return f"Real: {words}: {measure.shown(after)}{unit} against {measure.shown(before)}{by}."


def _fairness(column: Column, comparison: Comparison) -> str:
    wins = column.summary["wins_by_seat"]
    if not sum(wins):
        return f"{column.label}: nobody won."
    errors, fair = critical_value(len(wins) * len(comparison.columns)), 1 / len(wins)
    shares = [count / sum(wins) for count in wins]
    intervals = [column.result.figures.of_seat(seat).interval(errors) for seat in range(len(wins))]
    even = all(low <= fair <= high for low, high in intervals)
    ranked = sorted(range(len(shares)), key=shares.__getitem__)
    worst, best = ranked[0], ranked[-1]
    verdict = "a gap within the noise" if even else "so the seat really matters"
    return (
        f"{column.label}: p{best + 1} has {shares[best]:.1%} of the wins and p{worst + 1} has "
        f"{shares[worst]:.1%}, {verdict}."
    )


def _skill(label: str, result: Result) -> str:
    share, fair = skill_share(result.figures), 1 / result.summary["players"]
    if not share.trials:
        return f"{label}: nobody won."
    low, high = share.interval(critical_value())
    wins = f"{label}: it has {share.value:.1%} of the wins"
    if low <= fair <= high:
        return f"{wins}, which cannot be told from the {fair:.1%} of pure luck."
    return f"{wins}, {share.value / fair:.2f} times the {fair:.1%} of pure luck."
