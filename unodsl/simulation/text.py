"""Summaries and comparisons as text for a terminal."""

import textwrap
from collections.abc import Collection, Sequence

from rich.cells import cell_len

from unodsl.diagnostics import printable
from unodsl.names import seat_name
from unodsl.simulation import findings
from unodsl.simulation.bins import binned, round_step
from unodsl.simulation.cards import Strength, strengths
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.firings import grouped
from unodsl.simulation.measures import SKILL, Measure
from unodsl.simulation.summary import Result, Summary, histogram_of, share_data, unit_of
from unodsl.simulation.sweeps import Sweep, sweep_of

Row = Sequence[str]

BAR = "█"
_BARS, _BAR_CELLS, _LABEL_CELLS = 16, 44, 16
_DISTRIBUTIONS = {
    "plays": "Cards played",
    "points": "Points left",
    "largest_hand": "Largest hand",
    "largest_debt": "Largest debt",
    "match_rounds": "Rounds in a match",
}


def summary_text(result: Result, bookkeeping: Collection[str], changes: Sequence[str]) -> str:
    """`changes` are the terms that flags put on top of the ruleset."""
    summary, figures, guessed = result.summary, result.figures, findings.guessing(result)
    told = findings.standing_out(figures) if figures.kinds else []
    heading = [f"{summary['ruleset']}: {findings.played(summary)}"]
    heading += [f"Changed by {', '.join(changes)}"] if changes else []
    sections = [
        [printable(line) for line in heading],
        _distributions(summary),
        ["Rounds by the cards played in them", *_histogram(summary["plays"])],
        _wins(summary),
        _firings(summary["fired"], bookkeeping),
        _card_section("", strengths(figures)),
        [line for sentence in told for line in _wrapped(sentence, 80)],
        [line for said in guessed for line in _wrapped(said, 80)],
        [f"Played in {summary['seconds']:.2f} s on the {summary['backend']} back end."],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def comparison_text(comparison: Comparison, width: int) -> str:
    sections = [_wrapped(findings.setting_of(comparison), width)]
    sections += _side_by_side(comparison, width)
    first = comparison.columns[0].label
    sections.append(
        _wrapped(f"± is the 95% interval, and * a real difference from {first}.", width)
    )
    if sweep := sweep_of(comparison.columns):
        sections += [
            [printable(f"{measure.title}, against {sweep.name}"), *sweep_lines(sweep, measure)]
            for measure in comparison.measures
            if measure.key in ("plays", "match_rounds", SKILL)
        ]
    for column in (column for column in comparison.columns if column.result.figures.kinds):
        sections.append(_card_section(f"{column.label}: ", strengths(column.result.figures)))
    for heading, sentences in findings.findings(comparison):
        lines = [line for sentence in sentences for line in _wrapped(sentence, width, "  ")]
        sections.append([*_wrapped(heading, width), *lines])
    sections.append(_wrapped(findings.method(comparison), width))
    return "\n\n".join("\n".join(lines) for lines in sections)


def card_lines(cards: Sequence[Strength]) -> list[str]:
    """A table, with a bar for the share of rounds won by a seat that was dealt each card."""
    rows: list[Row] = [["", "dealt", "95% interval", "played", "95% interval"]]
    for card in cards:
        cells = (
            (f"{share.value:.1%}", _interval(share_data(share), ".1%"))
            if share.trials
            else ("never", "")
            for share in (card.dealt, card.played)
        )
        rows.append([card.kind, *(cell for pair in cells for cell in pair)])
    return _with_bars(rows, [0, *(card.dealt.value for card in cards)], _BAR_CELLS // 2)


def sweep_lines(sweep: Sweep, measure: Measure) -> list[str]:
    rows, values = [], []
    for rest, points in sweep.series:
        for at, column in points:
            if estimate := column.estimate(measure):
                name = f"{rest}, {at:,}" if len(sweep.series) > 1 else f"{at:,}"
                rows.append([f"  {name}", *findings.with_margin(measure, estimate)])
                values.append(estimate.value)
    return _with_bars(rows, values, _BAR_CELLS)


def _card_section(lead: str, cards: Sequence[Strength]) -> list[str]:
    heading = printable(f"{lead}Rounds won by a seat that was dealt, or played, a card")
    return [heading, *card_lines(cards)] if cards else []


def _with_bars(rows: Sequence[Row], values: Sequence[float], cells: int) -> list[str]:
    lines, most = _table(rows), max(values, default=0)
    width = max(map(cell_len, lines), default=0)
    bars = (BAR * round(cells * value / most) if most > 0 else "" for value in values)
    return [
        f"{line}{' ' * (width - cell_len(line))}  {bar}".rstrip()
        for line, bar in zip(lines, bars, strict=True)
    ]


def _distributions(summary: Summary) -> list[str]:
    rows = [["In a round", "mean", "95% interval", "sd", "min", "median", "90%", "99%", "max"]]
    for key, title in _DISTRIBUTIONS.items():
        if figures := summary.get(key):
            ranks = (f"{figures[rank]:,}" for rank in ("min", "median", "p90", "p99", "max"))
            mean, interval = f"{figures['mean']:,.2f}", _interval(figures, ",.2f")
            rows.append([title, mean, interval, f"{figures['sd']:,.1f}", *ranks])
    return _table(rows)


def _histogram(plays: Summary) -> list[str]:
    width = max(1, int(round_step((plays["p99"] + 1) / _BARS)))
    bars = plays["p99"] // width + 1
    counts = binned(histogram_of(plays), width, bars)
    rows = []
    for place in range(plays["min"] // width, bars + bool(counts[-1])):
        low, count = place * width, counts[place]
        span = f"{low}+" if place == bars else f"{low}-{low + width - 1}" if width > 1 else str(low)
        bar = BAR * round(_BAR_CELLS * count / max(counts))
        rows.append(f"{span:>11} {count / sum(counts):>6.1%} {bar}".rstrip())
    return rows


def _wins(summary: Summary) -> list[str]:
    shares, unit = summary["shares"], unit_of(summary)

    def row(title: str, count: int, share: Summary, fair: float | None = None) -> Row:
        style = ".2%" if 0 < share["high"] < 0.01 else ".1%"
        even = "" if fair is None else f"{fair:.1%}"
        return [title, f"{count:,}", f"{share['share']:{style}}", _interval(share, style), even]

    rows: list[Row] = [[unit.capitalize(), "count", "share", "95% interval", "if even"]]
    for seat, (wins, share) in enumerate(
        zip(summary["wins_by_seat"], shares["by_seat"], strict=True)
    ):
        rows.append(row(f"Won by {seat_name(seat)}", wins, share, 1 / summary["players"]))
    for name, wins in summary["wins_by_bot"].items():
        fair = summary["bots"].count(name) / summary["players"]
        rows += [row(f"Won by {name}", wins, shares["by_bot"][name], fair)] if fair < 1 else []
    rows.append(row("Cut off", summary["truncated"], shares["truncated"]))
    rows.append(row("Blocked rounds", summary["blocked"], shares["blocked"]))
    return _table(rows)


def _firings(fired: Summary, bookkeeping: Collection[str]) -> list[str]:
    names = sorted(fired, key=lambda name: -fired[name]["times"])
    rows: list[Row] = []
    for heading, group in grouped((n for n in names if fired[n]["times"]), bookkeeping).items():
        rows.append(
            [heading, "", "", ""] if rows else [heading, "times", "a round", "95% interval"]
        )
        for name in group:
            times, mean = fired[name]["times"], fired[name]["mean"]
            rows.append([f"  {name}", f"{times:,}", f"{mean:,.3f}", _interval(fired[name], ",.3f")])
    never = ", ".join(name for name in names if not fired[name]["times"])
    return _table(rows) + (_wrapped(f"Never fired: {never}", 80) if never else [])


def _side_by_side(comparison: Comparison, width: int) -> list[list[str]]:
    """As many tables as the width calls for, each with the first contender."""
    heads = [_head(column.label) for column in comparison.columns]
    depth = max(map(len, heads))
    titles = [*[""] * depth, *(measure.title for measure in comparison.measures)]
    first, *others = (
        [*[""] * (depth - len(head)), *head, *_cells(comparison, column)]
        for head, column in zip(heads, comparison.columns, strict=True)
    )

    def table(group: list[list[str]]) -> list[str]:
        return _table([row for row in zip(titles, first, *group, strict=True) if any(row)])

    groups: list[list[list[str]]] = [[]]
    for cells in others:
        if groups[-1] and max(map(cell_len, table([*groups[-1], cells]))) > width:
            groups.append([])
        groups[-1].append(cells)
    return [table(group) for group in groups]


def _head(label: str) -> list[str]:
    """A label as lines of a column head: broken before each `+`, and aligned with the figures."""
    lines = label.replace("+", "\n+").split("\n") if len(label) > _LABEL_CELLS else [label]
    return [f"{line}  " for line in lines]


def _cells(comparison: Comparison, column: Column) -> list[str]:
    real = comparison.really_different(column)
    pairs = [
        findings.with_margin(measure, estimate) if estimate else ("", "")
        for measure in comparison.measures
        for estimate in [column.estimate(measure)]
    ]
    widest = max(len(margin) for _, margin in pairs)
    return [
        f"{value} {margin:<{widest}} {'*' if measure.key in real else ' '}"
        for measure, (value, margin) in zip(comparison.measures, pairs, strict=True)
    ]


def _interval(figures: Summary, style: str) -> str:
    low, high = figures["low"], figures["high"]
    return "" if low is None else f"{low:{style}} to {high:{style}}"


def _table(rows: Sequence[Row]) -> list[str]:
    """Aligns the first column to the left, and the rest to the right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + gaps[0], *rest]).rstrip())
    return lines


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=indent,
        subsequent_indent=indent * 2,
        break_long_words=False,
        break_on_hyphens=False,
    )
