"""Results in plain words, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from unodsl.simulation.cards import strengths, usual_share
from unodsl.simulation.comparison import FEWEST_GAMES, Column, Comparison, Difference
from unodsl.simulation.estimates import Estimate, critical_value, difference
from unodsl.simulation.figures import Figures
from unodsl.simulation.measures import SKILLED_BOT, UNSKILLED_BOT, Measure, skill_share
from unodsl.simulation.summary import Result, Summary, games_in, unit_of
from unodsl.simulation.sweeps import Sweep, sweep_of

_LONG_SWEEP = 3
# With more columns than this, a sentence for each would bury what matters.
_MOST_LISTED = 4
METHOD = "A difference is called real only if it stands out"
_ADVICE = "People would choose better. `uno train` makes a bot that learns to, for --bots."


class Finding(NamedTuple):
    heading: str
    sentences: list[str]


def played(summary: Summary, named: Callable[[str], str] = str, counted: bool = True) -> str:
    count, unit = games_in(summary), unit_of(summary)
    unit = {"rounds": "round", "matches": "match"}[unit] if count == 1 else unit
    *others, last = (
        f"{n} {name}" if counted else name
        for name, n in Counter(map(named, summary["bots"])).items()
    )
    bots = f"{', '.join(others)} and {last}" if others else last
    return f"{count:,} {unit} among {bots} bots, seed {summary['seed']}"


def setting_of(comparison: Comparison) -> str:
    first, *others = comparison.columns
    fewer = [
        f" {column.label} was stopped after {games_in(column.summary):,}."
        for column in others
        if column.summary["interrupted"]
    ]
    games = played(first.summary, first.bot_name, comparison.is_one_size)
    return f"Each played {games}.{''.join(fewer)}"


def with_margin(measure: Measure, estimate: Estimate) -> tuple[str, str]:
    """The figure, and the longer arm of its 95% interval."""
    low, high = estimate.interval(critical_value())
    margin = max(high - estimate.value, estimate.value - low)
    return measure.shown(estimate.value), f"±{measure.shown(margin).removesuffix('%')}"


def findings(comparison: Comparison) -> list[Finding]:
    first, *others = comparison.columns
    columns, sweep = comparison.columns, sweep_of(comparison.columns)
    found = list(_trends(sweep, comparison)) if sweep else []
    # Along a long sweep, the trend says what each column's list would.
    swept = sweep.columns if sweep and found and len(others) >= _LONG_SWEEP else []
    found += [
        Finding(f"{column.label} against {first.label}", _against_first(comparison, column))
        for column in others
        if not (first in swept and column in swept) or comparison.is_identical(column)
    ]
    found.append(Finding("How strong the cards are", _cards(comparison)))
    found.append(Finding("How fair the seats are", _seats(comparison)))
    skilled = {c.skill.figures.bots[0] for c in columns if c.skill}
    who = SKILLED_BOT if skilled == {SKILLED_BOT} else "skilled bot"
    heading = f"How much skill matters, by one {who} among {UNSKILLED_BOT} bots"
    found.append(Finding(heading, _skills(columns, who)))
    found.append(Finding("Answers given at random", _guesses(comparison)))
    return [finding for finding in found if finding.sentences]


def guessing(result: Result) -> list[str]:
    """A sentence for each choice that the bots tossed a coin for, and then what to do about it."""
    found = [
        f"Bots answered at random, {times:,} time{'s' * (times > 1)}: {question}."
        for question, times in result.summary["guessed"].items()
    ]
    trained = "A trained bot goes by what it has learnt, but the bundled ones learn nothing."
    return found and [*found, trained if result.figures.trained else _ADVICE]


def standing_out(
    figures: Figures, named: Callable[[str], str] = str, new: Collection[str] = ()
) -> list[str]:
    """The `new` kinds are what the reader asks about, so they are told of in any case."""
    verdicts = {
        1: "is far stronger than the rest",
        -1: "is far weaker than the rest",
        0: "does not stand out",
    }
    found = [
        f"{named(card.kind)} {verdicts[card.standing]}: a player who is dealt one wins "
        f"{card.dealt.value:.1%} of rounds, against {usual:.1%} for the middle card."
        for card in strengths(figures)
        if card.standing or (card.kind in new and card.dealt.trials)
        if (usual := usual_share(figures, card.kind)) is not None
    ]
    return found or ["No card was found to be far stronger or weaker than the rest."]


def method(comparison: Comparison) -> str:
    return (
        f"{METHOD} among all {comparison.tests} that were "
        "tested: between rules that are in truth alike, at most 1 comparison in 20 finds any. What "
        "is within the noise may still differ a little, and four times the games halve the noise."
    )


def _trends(sweep: Sweep, comparison: Comparison) -> Iterator[Finding]:
    for rest, points in (series for series in sweep.series if len(series.points) > 2):
        (least, _), (most, _) = points[0], points[-1]
        if min(games_in(column.summary) for _, column in points) < FEWEST_GAMES:
            continue
        sentences, flat = [], []
        errors = critical_value(len(comparison.measures) * len(points) * (len(points) - 1) // 2)
        for measure in comparison.measures:
            line = [(at, e) for at, column in points if (e := column.estimate(measure))]
            if len(line) < len(points):
                continue
            if trend := _trend(measure, line, errors):
                sentences.append(trend)
            else:
                flat.append(measure.topic)
        heading = f"As {sweep.name} goes from {least:,} to {most:,}" + (rest and f" ({rest})")
        noise = [f"Within the noise: {', '.join(flat)}."] if flat else []
        yield Finding(heading, sentences + noise)


def _trend(measure: Measure, line: list[tuple[int, Estimate]], errors: float) -> str:
    """The real change from end to end, and any real peak or dip between."""

    def differ(one: Estimate, other: Estimate) -> bool:
        low, high = difference(one, other, errors)
        return low > 0 or high < 0

    (_, start), (_, end) = line[0], line[-1]
    unit, parts = "" if measure.unit == "%" else f" {measure.unit}", []
    if differ(start, end):
        words = measure.more if end.value > start.value else measure.less
        parts.append(
            f"{words}: from {measure.shown(start.value)} to {measure.shown(end.value)}{unit}"
        )
    for extreme, word in ((max, "highest"), (min, "lowest")):
        at, estimate = extreme(line, key=lambda point: point[1].value)
        if differ(estimate, start) and differ(estimate, end):
            parts.append(
                f"{measure.topic} is {word} at {at:,}, with {measure.shown(estimate.value)}{unit}"
            )
    return f"Real: {'; '.join(parts)}." if parts else ""


def _cards(comparison: Comparison) -> list[str]:
    first, columns = comparison.columns[0], comparison.columns
    if known := first.result.figures.kinds:
        return [
            f"{column.label}: {sentence}"
            for column in columns
            for figures in [column.result.figures]
            for sentence in standing_out(figures, column.card_name, {*figures.kinds} - {*known})
        ]
    kinds = [{card.kind for card in c.program.faces} for c in columns if c.program]
    if not first.is_titled and any(own - kinds[0] for own in kinds):
        return ["There are new cards. Add --cards to see how often each wins its holder the round."]
    return []


def _guesses(comparison: Comparison) -> list[str]:
    labels: dict[tuple[str, str], list[str]] = {}
    for column in comparison.columns:
        own = column.summary["guessed"]
        for question in {**own, **(column.skill.summary["guessed"] if column.skill else {})}:
            what = "figures rest" if question in own else "skill figure rests"
            labels.setdefault((what, column.question_name(question)), []).append(column.label)
    found = [
        f"{_which(named, comparison)}: the {what} on answers given at random to {question}."
        for (what, question), named in labels.items()
    ]
    return found + ([_ADVICE] if found and not comparison.columns[0].is_titled else [])


def _which(labels: Sequence[str], comparison: Comparison) -> str:
    rest = [column.label for column in comparison.columns if column.label not in labels]
    if len(rest) >= len(labels):
        return "; ".join(labels)
    return f"Every column but {'; '.join(rest)}" if rest else "Every column"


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
    real = [_real(each) for each in differences if each.real]
    noise = [d.measure.topic for d in differences if not d.real]
    if not real:
        return ["No real difference was found: every gap is within the noise."]
    return real + ([f"Within the noise: {', '.join(noise)}."] if noise else [])


def _real(found: Difference) -> str:
    measure, before, after = found.measure, found.before, found.after
    words = measure.more if after > before else measure.less
    unit = "" if measure.unit == "%" else f" {measure.unit}"
    by = f" ({after / before - 1:+.1%})" if unit and before > 0 else ""
    return f"Real: {words}: {measure.shown(after)}{unit} against {measure.shown(before)}{by}."


def _seats(comparison: Comparison) -> list[str]:
    told = [_fairness(column, comparison) for column in comparison.columns]
    uneven = [sentence for sentence, even in told if not even]
    if len(told) <= _MOST_LISTED or len(uneven) == len(told):
        return [sentence for sentence, _ in told]
    where = "every other column" if uneven else "every column"
    return [*uneven, f"In {where}, the gaps between the seats are within the noise."]


def _fairness(column: Column, comparison: Comparison) -> tuple[str, bool]:
    """A sentence, and whether the seats may well be even."""
    wins = column.summary["wins_by_seat"]
    if not sum(wins):
        return f"{column.label}: nobody won.", False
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
    ), even


def _skills(columns: Sequence[Column], who: str) -> list[str]:
    runs = [(column, column.skill) for column in columns if column.skill]
    won = [(column, run) for column, run in runs if skill_share(run.figures).trials]
    if len(won) <= _MOST_LISTED:
        return [_skill(column, run, who) for column, run in runs]
    won.sort(key=lambda each: skill_share(each[1].figures).value * each[1].summary["players"])
    return [f"Least at {_skill(*won[0], who)}", f"Most at {_skill(*won[-1], who)}"]


def _skill(column: Column, result: Result, who: str) -> str:
    label, bot = column.label, column.bot_name(result.figures.bots[0])
    share, fair = skill_share(result.figures), 1 / result.summary["players"]
    if not share.trials:
        return f"{label}: nobody won."
    low, high = share.interval(critical_value())
    wins = f"{label}: {'it' if bot == who else f'the {bot} bot'} has {share.value:.1%} of the wins"
    if low <= fair <= high:
        return f"{wins}, which cannot be told from the {fair:.1%} of pure luck."
    return f"{wins}, {share.value / fair:.2f} times the {fair:.1%} of pure luck."
