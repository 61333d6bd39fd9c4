"""A comparison as one HTML page, which loads nothing and runs nothing."""

from unodsl.simulation.comparison import Comparison
from unodsl.simulation.plots import as_text, swatch
from unodsl.simulation.report import Block, Bullets, Cell, Heading, Note, Plots, Table, report_of

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2026; --faint: #59626d;
        --rule: #dde1e6; --mark: #fff3cd }
@media (prefers-color-scheme: dark) {
  :root { --paper: #15181c; --ink: #e6e8eb; --faint: #a2aab4; --rule: #343a42; --mark: #463a12 } }
body { font: 16px/1.5 system-ui, sans-serif; background: var(--paper); color: var(--ink);
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: 0 } h2 { font-size: 1.25rem; margin: 2.2rem 0 .5rem }
h3, figcaption { font-size: 1rem; font-weight: 600; margin: 1rem 0 .2rem } ul { margin: 0 }
small, .note { color: var(--faint) } .wide { overflow-x: auto; margin-bottom: 1rem }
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
@media print { figure, tr, li { break-inside: avoid } h2, h3 { break-after: avoid } }
"""


def comparison_page(comparison: Comparison) -> str:
    report = report_of(comparison)
    title = as_text(report.title)
    blocks: list[Block] = [Note(report.lead)]
    for section in report.sections:
        blocks += [Heading(section.heading), *section.blocks]
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Rules compared: {title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{title}</h1>",
        *map(_html, [*blocks, Note(report.closing)]),
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{as_text(text)}</h{level}>"
        case Note(text):
            return text and f'<p class="note">{as_text(text)}</p>'
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{as_text(item)}</li>' for item in items)}</ul>"
        case Table(heads, rows):
            head = "".join(f'<th scope="col">{as_text(label)}</th>' for label in heads)
            body = "\n".join(
                f'<tr><th scope="row">{as_text(title)}</th>{"".join(map(_cell, cells))}</tr>'
                for title, cells in rows
            )
            return f'<div class="wide"><table>\n<tr><td></td>{head}</tr>\n{body}\n</table></div>'
    return _plots(block)


def _plots(block: Plots) -> str:
    keys = " ".join(
        f'<span class="key">{swatch(place)}{as_text(key)}</span>'
        for place, key in enumerate(block.keys)
    )
    figures = "".join(
        f"<figure><figcaption>{as_text(plot.caption)}</figcaption>{plot.svg}</figure>"
        for plot in block.plots
    )
    if len(block.plots) == 1 and not block.plots[0].caption:
        return f"<p>{keys}</p>\n{block.plots[0].svg}"
    return f'{_html(Note(block.note))}{keys and f"<p>{keys}</p>"}<div class="plots">{figures}</div>'


def _cell(cell: Cell) -> str:
    opening = '<td class="real">* ' if cell.real else "<td>"
    return f"{opening}{cell.text}{cell.margin and f' <small>{cell.margin}</small>'}</td>"
