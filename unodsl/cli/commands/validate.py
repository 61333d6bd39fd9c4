"""`uno validate`."""

import sys
from typing import Annotated

import typer

from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import takes_color
from unodsl.cli.paths import rule_files
from unodsl.diagnostics import Report
from unodsl.validation.check import check_file
from unodsl.validation.excerpts import render


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...")],
    strict: Annotated[bool, typer.Option("--strict")] = False,
    playouts: Annotated[int, typer.Option(min=0)] = 150,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
) -> None:
    """Check rule files, or folders of them."""
    flags, report = RuleFlags(use, drop, assignments, plugins), Report()
    above = [flags.layer(report)]
    for source in rule_files(paths, flags.library, report):
        report.add(*check_file(flags.library, source, above, playouts))
    for found in report.diagnostics:
        print(render(found, color=takes_color(sys.stdout)), end="\n\n")
    raise typer.Exit(any(strict or found.severity == "error" for found in report.diagnostics))
