"""Finds the columns of a comparison that differ only in one number."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from unodsl.simulation.comparison import Column
from unodsl.simulation.titles import Term


class Series(NamedTuple):
    """`rest` says what its columns share, and `points` has them by their rising values."""

    rest: str
    points: list[tuple[int, Column]]


class Sweep(NamedTuple):
    name: str
    series: list[Series]

    @property
    def columns(self) -> list[Column]:
        return [column for each in self.series for _, column in each.points]


def sweep_of(columns: Sequence[Column]) -> Sweep | None:
    """Along the number that takes the most values, if any takes two.

    At a tie it is not the number of players, so that each table gets a line.
    """
    names = dict.fromkeys(t.name for c in columns for t in c.terms if t.number is not None)
    sweeps = [sweep for name in names if (sweep := _along(name, columns)).series]
    return max(sweeps, key=_merit, default=None)


def _merit(sweep: Sweep) -> tuple[int, bool]:
    points = sweep.series[0].points
    return len(points), len({column.summary["players"] for _, column in points}) == 1


def _along(name: str, columns: Sequence[Column]) -> Sweep:
    groups = defaultdict[tuple[Term, ...], dict[int, Column]](dict)
    for column in columns:
        for term in column.terms:
            if term.name == name and term.number is not None:
                rest = tuple(other for other in column.terms if other != term)
                groups[rest].setdefault(term.number, column)
    series = (
        Series(", ".join(term.text for term in rest), sorted(points.items()))
        for rest, points in groups.items()
    )
    return Sweep(name, [each for each in series if len(each.points) > 1])
