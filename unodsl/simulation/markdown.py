"""A comparison as Markdown, with its plots in characters."""

from collections.abc import Iterator

from unodsl.diagnostics import printable
from unodsl.rulebook.markdown import escaped, opening
from unodsl.simulation.comparison import Comparison
from unodsl.simulation.report import Block, Bullets, Cell, Heading, Note, Plots, Table, report_of


def comparison_markdown(comparison: Comparison) -> str:
    report = report_of(comparison)
    parts = [f"# {escaped(report.title)}", opening(report.lead)]
    for heading, blocks in report.sections:
        if laid_out := [part for block in blocks for part in _parts(block)]:
            parts += [f"## {escaped(heading)}", *laid_out]
    return "\n\n".join([*parts, opening(report.closing)]) + "\n"


def _parts(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * level} {escaped(text)}"
        case Note(text):
            yield opening(text)
        case Bullets(items):
            yield "\n".join(f"- {opening(item)}" for item in items)
        case Table(heads, rows):
            lines = [
                ["", *map(escaped, heads)],
                ["---", *["---:"] * len(heads)],
                *([escaped(title), *map(_cell, cells)] for title, cells in rows),
            ]
            yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case Plots(plots):
            for plot in filter(lambda plot: plot.lines, plots):
                yield f"### {escaped(plot.caption)}"
                # Indented, since a name could close a fence.
                yield "\n".join(f"    {printable(line)}" for line in plot.lines)


def _cell(cell: Cell) -> str:
    shown = f"**{cell.text}** \\*" if cell.real else cell.text
    return f"{shown} {cell.margin}".strip()
