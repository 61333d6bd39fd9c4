"""Plots as inline SVG, styled by the page's classes."""

import math
from collections.abc import Callable, Sequence
from html import escape

from unodsl.diagnostics import printable
from unodsl.simulation.bins import binned, round_step
from unodsl.simulation.cards import Strength
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.estimates import critical_value
from unodsl.simulation.measures import Measure
from unodsl.simulation.summary import histogram_of
from unodsl.simulation.sweeps import Sweep

# Okabe and Ito's colours, which the colour-blind can tell apart; past them, dashes differ too.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888")
_DASHES = ("none", "7 4", "2 3")
_LABEL_CHARACTERS = 22


def as_text(text: str) -> str:
    return escape(printable(text))


def swatch(place: int) -> str:
    line = f'<line x1="0" x2="26" y1="5" y2="5" {_stroke(place)} stroke-width="3"/>'
    return f'<svg class="swatch" viewBox="0 0 26 10" aria-hidden="true">{line}</svg>'


def lengths_plot(columns: Sequence[Column]) -> str:
    """The share of rounds by their length, as a line for each contender."""
    longest = max(column.summary["plays"]["p99"] for column in columns) + 1
    width = max(1, int(round_step(longest / 50)))
    bars = math.ceil(longest / width)
    lines = [
        [count / column.summary["rounds"] for count in counts[:-1]]
        for column in columns
        for counts in [binned(histogram_of(column.summary["plays"]), width, bars)]
    ]
    heights = _ticks(0, max(map(max, lines)), 4)
    x, y = _scale(0, bars * width, 52, 740), _scale(0, heights[-1], 230, 12)
    parts = []
    for height in heights:
        parts.append(f'<path class="grid" d="M52 {y(height):.1f}H740"/>')
        parts.append(_label(46, y(height) + 4, f"{100 * height:g}%", "end"))
    for tick in _ticks(0, bars * width, 10):
        if tick <= bars * width and tick == int(tick):
            parts.append(_label(x(tick), 248, f"{tick:,g}"))
    parts.append(_label(396, 270, f"cards played in a round, in steps of {width:,}"))
    for place, shares in enumerate(lines):
        points = " ".join(
            f"{x((bar + 0.5) * width - 0.5 * (width > 1)):.1f},{y(share):.1f}"
            for bar, share in enumerate(shares)
        )
        parts.append(f'<polyline points="{points}" fill="none" {_stroke(place)} stroke-width="2"/>')
    return _svg(760, 278, "The share of rounds by the cards played in them", parts)


def intervals_plot(comparison: Comparison, measure: Measure) -> str:
    """A dot and its 95% interval for each contender; a real difference is a filled dot."""
    rows = [
        (place, column, estimate.value, *estimate.interval(critical_value()))
        for place, column in enumerate(comparison.columns)
        if (estimate := column.estimate(measure))
    ]
    ticks = _ticks(min(row[3] for row in rows), max(row[4] for row in rows), 3)
    x, bottom = _scale(ticks[0], ticks[-1], 160, 350), 8 + 24 * len(rows)
    parts = []
    for tick in ticks:
        parts.append(f'<path class="grid" d="M{x(tick):.1f} 4V{bottom}"/>')
        parts.append(_label(x(tick), bottom + 15, _tick(measure, tick)))
    for line, (place, column, value, low, high) in enumerate(rows):
        y, color = 18 + 24 * line, _COLORS[place % len(_COLORS)]
        real = measure.key in comparison.really_different(column)
        parts += [
            _label(150, y + 4, _short(column.label), "end"),
            f'<path d="M{x(low):.1f} {y}H{x(high):.1f}" stroke="{color}" stroke-width="2"/>',
            _dot(x(value), y, color, real, f"{column.label}: {measure.shown(value)}"),
        ]
    return _svg(376, bottom + 22, measure.title, parts)


def sweep_plot(sweep: Sweep, measure: Measure) -> str:
    """The figure against the value, as a line for each series, with 95% intervals."""
    lines = [
        [
            (at, estimate.value, *estimate.interval(critical_value()))
            for at, column in series.points
            if (estimate := column.estimate(measure))
        ]
        for series in sweep.series
    ]
    values = sorted({at for series in sweep.series for at, _ in series.points})
    bounds = [bound for line in lines for point in line for bound in point[2:]] or [0]
    heights = _ticks(min(bounds), max(bounds), 4)
    x, y = _scale(values[0], values[-1], 66, 352), _scale(heights[0], heights[-1], 150, 10)
    parts, last = [_label(209, 188, sweep.name)], -math.inf
    for height in heights:
        parts.append(f'<path class="grid" d="M56 {y(height):.1f}H362"/>')
        parts.append(_label(50, y(height) + 4, _tick(measure, height), "end"))
    for at in values:
        if x(at) - last > 10 + 7 * len(f"{at:,}"):
            parts.append(_label(last := x(at), 168, f"{at:,}"))
    for place, line in enumerate(lines):
        points = " ".join(f"{x(at):.1f},{y(value):.1f}" for at, value, _, _ in line)
        parts.append(f'<polyline points="{points}" fill="none" {_stroke(place)} stroke-width="2"/>')
        color = _COLORS[place % len(_COLORS)]
        for at, value, low, high in line:
            parts.append(f'<path d="M{x(at):.1f} {y(low):.1f}V{y(high):.1f}" stroke="{color}"/>')
            parts.append(_dot(x(at), y(value), color, True, f"{at:,}: {measure.shown(value)}"))
    return _svg(376, 196, f"{measure.title}, against {sweep.name}", parts)


def cards_plot(cards: Sequence[Strength], even: float, scaled_for: Sequence[Strength]) -> str:
    """A row for each card: a dot for being dealt it, and a ring for playing it."""
    shares = (share for card in scaled_for for share in (card.dealt, card.played) if share.trials)
    bounds = [even, *(bound for share in shares for bound in share.interval(critical_value()))]
    ticks = [tick for tick in _ticks(min(bounds), max(bounds), 4) if tick <= 1]
    x, bottom = _scale(ticks[0], max(ticks[-1], *bounds), 135, 355), 10 + 22 * len(cards)
    parts = []
    for tick in ticks:
        parts.append(f'<path class="grid" d="M{x(tick):.1f} 4V{bottom}"/>')
        parts.append(_label(x(tick), bottom + 15, f"{100 * tick:g}%"))
    parts.append(f'<path d="M{x(even):.1f} 4V{bottom}" stroke="#888" stroke-dasharray="4 3"/>')
    for line, card in enumerate(cards):
        y, color = 16 + 22 * line, _COLORS[bool(card.standing)]
        parts.append(_label(125, y + 4, _short(card.kind), "end"))
        for share, way, at in ((card.played, "played", y + 4), (card.dealt, "dealt", y - 3)):
            if share.trials:
                low, high = map(x, share.interval(critical_value()))
                parts.append(f'<path d="M{low:.1f} {at}H{high:.1f}" stroke="{color}"/>')
                told = f"{card.kind}, {way}: {share.value:.1%}"
                parts.append(_dot(x(share.value), at, color, way == "dealt", told))
    return _svg(376, bottom + 22, "The share of rounds won with each card", parts)


def _dot(x: float, y: float, color: str, filled: bool, title: str) -> str:
    fill = f'fill="{color}"' if filled else 'class="hollow"'
    shape = f'cx="{x:.1f}" cy="{y:.1f}" r="3.5" stroke="{color}" stroke-width="1.5" {fill}'
    return f"<circle {shape}><title>{as_text(title)}</title></circle>"


def _short(label: str) -> str:
    return label if len(label) <= _LABEL_CHARACTERS else "…" + label[1 - _LABEL_CHARACTERS :]


def _tick(measure: Measure, tick: float) -> str:
    return f"{100 * tick:g}%" if measure.unit == "%" else f"{tick:,g}"


def _ticks(low: float, high: float, about: int) -> list[float]:
    """Round values from at or below `low` to at or above `high`."""
    step = round_step((high - low or 1) / about)
    first = math.floor(low / step)
    return [round(n * step, 9) for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _stroke(place: int) -> str:
    dashes = _DASHES[place // len(_COLORS) % len(_DASHES)]
    return f'stroke="{_COLORS[place % len(_COLORS)]}" stroke-dasharray="{dashes}"'


def _label(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{as_text(text)}</text>'


def _svg(width: int, height: int, title: str, parts: Sequence[str]) -> str:
    opening = f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{as_text(title)}">'
    return "\n".join([opening, *parts, "</svg>"])
