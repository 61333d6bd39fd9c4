"""Summaries as CSV: one row each, with a column for every figure but the histograms."""

import csv
import io
from collections.abc import Iterator, Sequence

from unodsl.diagnostics import printable
from unodsl.names import seat_name
from unodsl.simulation.summary import Summary

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(summaries: Sequence[Summary]) -> str:
    rows = [dict(_cells("", summary)) for summary in summaries]
    out = io.StringIO()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.DictWriter(out, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _cells(column: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    elif isinstance(value, list):
        value = {seat_name(seat): item for seat, item in enumerate(value)}
    if isinstance(value, dict):
        for key, item in value.items():
            if key != "histogram" or column.endswith(("fired", "by_bot")):
                yield from _cells(f"{column}.{key}" if column else key, item)
    else:
        yield _as_text(column), _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    """Escapes what a spreadsheet would run as a formula, even if it splits cells at semicolons."""
    parts = printable(text).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
