"""`uno validate`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

import unodsl
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import takes_color
from unodsl.cli.paths import rule_files
from unodsl.compiler.lints.subject import warning
from unodsl.diagnostics import (
    OPTIONS,
    Diagnostic,
    Report,
    Source,
    Span,
    inert,
    printable,
    rules_error,
)
from unodsl.plugin.offers import PluginError
from unodsl.validation.check import PLAYOUTS, Verdict, check_file


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"
    sarif = "sarif"


def command(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, or bundled names.")
    ],
    format: Annotated[Format, typer.Option(help="How to report.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    playouts: Annotated[
        int, typer.Option(min=0, metavar="N", help="The least rounds for bots to play; 0 for none.")
    ] = PLAYOUTS,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
) -> None:
    """Check rule files, run their tests, and have bots play them."""
    flags, report, files = RuleFlags(use, drop, assignments, plugins), Report(), 0
    nowhere = Span(Source(OPTIONS, ""))
    with report.recovering():
        try:
            failures = flags.library.offers.failures
        except PluginError as error:
            raise rules_error("plugin", str(error), nowhere) from None
        hint = "its lints were not run: mend it, or uninstall it"
        report.add(*(warning("broken-plugin", str(each), nowhere, hint) for each in failures))
        above = [flags.layer(report)]
        for source in rule_files(paths, flags.library, report):
            verdict = check_file(flags.library, source, above, playouts)
            report.add(*verdict.diagnostics)
            files += 1
            if format is Format.text and not verdict.diagnostics:
                print(inert(f"{printable(source.name)}: ok{_work(verdict)}"))
    found = report.diagnostics
    if output := _text(found, files) if format is Format.text else _for_programs(found, format):
        print(output)
    raise typer.Exit(int(any(strict or each.severity == "error" for each in found)))


def _text(diagnostics: Sequence[Diagnostic], files: int) -> str:
    if not diagnostics:
        return f"{files} files are ok" if files > 1 else ""
    from unodsl.validation.excerpts import render

    errors = sum(found.severity == "error" for found in diagnostics)
    total = f"{_count(errors, 'error')}, {_count(len(diagnostics) - errors, 'warning')}"
    color = takes_color(sys.stdout)
    return "\n\n".join([*(render(found, color=color) for found in diagnostics), total])


def _for_programs(diagnostics: Sequence[Diagnostic], format: Format) -> str:
    from unodsl.validation import formats

    if format is Format.sarif:
        return formats.as_sarif(diagnostics, unodsl.__version__)
    return (formats.as_json if format is Format.json else formats.as_github)(diagnostics)


def _work(verdict: Verdict) -> str:
    done = [f"{_count(verdict.tests, 'test')} passed"] if verdict.tests else []
    if verdict.rounds:
        tables = ", ".join(map(str, verdict.tables))
        done.append(f"{_count(verdict.rounds, 'round')} played at tables of {tables}")
    return f" ({'; '.join(done)})" if done else ""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
