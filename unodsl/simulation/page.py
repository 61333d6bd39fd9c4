"""A comparison as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable, Sequence

from unodsl.simulation import findings
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.firings import grouped
from unodsl.simulation.plots import as_text, intervals_plot, lengths_plot, swatch

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2026; --faint: #59626d;
        --rule: #dde1e6; --mark: #fff3cd }
@media (prefers-color-scheme: dark) {
  :root { --paper: #15181c; --ink: #e6e8eb; --faint: #a2aab4; --rule: #343a42; --mark: #463a12 } }
body { font: 16px/1.5 system-ui, sans-serif; background: var(--paper); color: var(--ink);
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: 0 } h2 { font-size: 1.25rem; margin: 2.2rem 0 .5rem }
h3, figcaption { font-size: 1rem; font-weight: 600; margin: 1rem 0 .2rem } ul { margin: 0 }
small, .note { color: var(--faint) } .wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--rule); text-align: right;
         white-space: nowrap }
th[scope=col] { white-space: normal; vertical-align: bottom }
th[scope=row] { text-align: left; font-weight: 400 } td.real { background: var(--mark) }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr));
         gap: 0 2rem }
figure { margin: 0 } svg text { font-size: 12px; fill: var(--faint) }
.grid { stroke: var(--rule) } .hollow { fill: var(--paper) }
.swatch { width: 26px; margin-right: .4rem } .key { display: inline-block; margin-right: 1.2rem }
"""


def comparison_page(comparison: Comparison) -> str:
    columns = comparison.columns
    title, first = as_text(" · ".join(c.label for c in columns)), as_text(columns[0].label)
    keys = (
        f'<span class="key">{swatch(place)}{as_text(column.label)}</span>'
        for place, column in enumerate(columns)
    )
    plots = (
        f"<figure><figcaption>{as_text(measure.title)}</figcaption>"
        f"{intervals_plot(comparison, measure)}</figure>"
        for measure in comparison.measures
        if any((estimate := column.estimate(measure)) and estimate.value for column in columns)
    )
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Rules compared: {title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{title}</h1>",
        f'<p class="note">{as_text(findings.setting_of(comparison))}</p>',
        "<h2>What changes</h2>",
        *(_finding(finding) for finding in findings.findings(comparison)),
        "<h2>Side by side</h2>",
        f'<p class="note">± is the 95% interval. A starred cell really differs from {first}.</p>',
        _figures(comparison),
        "<h2>How long a round lasts</h2>",
        f"<p>{' '.join(keys)}</p>",
        lengths_plot(columns),
        "<h2>Each figure with its 95% interval</h2>",
        f'<p class="note">A filled dot really differs from {first}. Each plot has its own scale, '
        "which need not start at 0.</p>",
        f'<div class="plots">{"".join(plots)}</div>',
        "<h2>How often each rule fires in a round</h2>",
        _firings(columns),
        f'<p class="note">{as_text(findings.method(comparison))}</p>',
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _finding(finding: findings.Finding) -> str:
    items = "".join(f"<li>{as_text(sentence)}</li>" for sentence in finding.sentences)
    return f"<h3>{as_text(finding.heading)}</h3>\n<ul>{items}</ul>"


def _figures(comparison: Comparison) -> str:
    rows: dict[str, list[str]] = {measure.title: [] for measure in comparison.measures}
    for column in comparison.columns:
        real = comparison.really_different(column)
        for measure in comparison.measures:
            estimate = column.estimate(measure)
            value, margin = findings.with_margin(measure, estimate) if estimate else ("", "")
            opening = '<td class="real">* ' if measure.key in real else "<td>"
            rows[measure.title].append(f"{opening}{value} <small>{margin}</small></td>")
    return _table(comparison.columns, rows.items())


def _firings(columns: Sequence[Column]) -> str:
    fired = [column.summary["fired"] for column in columns]
    bookkeeping = {name for column in columns for name in column.bookkeeping}
    groups = grouped(sorted({name for each in fired for name in each}), bookkeeping)
    rows = (
        (name, [f"<td>{f[name]['mean']:,.3f}</td>" if name in f else "<td>–</td>" for f in fired])
        for group in groups.values()
        for name in group
    )
    return _table(columns, rows)


def _table(columns: Sequence[Column], rows: Iterable[tuple[str, list[str]]]) -> str:
    labels = (as_text(column.label).replace("+", "<wbr>+") for column in columns)
    head = "".join(f'<th scope="col">{label}</th>' for label in labels)
    body = "\n".join(
        f'<tr><th scope="row">{as_text(title)}</th>{"".join(cells)}</tr>' for title, cells in rows
    )
    return f'<div class="wide"><table>\n<tr><td></td>{head}</tr>\n{body}\n</table></div>'
