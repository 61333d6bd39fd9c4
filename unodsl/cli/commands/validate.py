"""`uno validate`."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, TextIO

import typer

import unodsl
from unodsl.cli.options import (
    ConfineFlag,
    InheritedFlag,
    PluginFlag,
    RuleFlags,
    SetFlag,
    WithFlag,
    WithoutFlag,
)
from unodsl.cli.output import print_file, takes_color
from unodsl.cli.paths import rule_files
from unodsl.compiler.library import Library
from unodsl.compiler.lints.subject import warning
from unodsl.compiler.shapes import Fields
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
from unodsl.names import runs
from unodsl.plugin.offers import PluginError
from unodsl.validation.check import EFFORT, PLAYOUTS, Verdict, check_file

_MOST_NOTES = 10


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
    fix: Annotated[
        bool, typer.Option("--fix", help="First apply each fix that is the only candidate.")
    ] = False,
    playouts: Annotated[
        int, typer.Option(min=0, metavar="N", help="The least rounds for bots to play; 0 for none.")
    ] = PLAYOUTS,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Also search for faults that play seldom meets.")
    ] = False,
    effort: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=f"The actions for that search; {EFFORT:,} unless told."
        ),
    ] = None,
    inherited: InheritedFlag = False,
    confine: ConfineFlag = False,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
) -> None:
    """Check rule files, run their tests, and have bots play them."""
    flags, report = RuleFlags(use, drop, assignments, plugins, confine), Report()
    sources: list[Source] = []
    effort = effort or EFFORT * thorough
    notes: list[tuple[Span, str]] = []
    nowhere = Span(Source(OPTIONS, ""))
    with report.recovering():
        try:
            failures = flags.library.offers.failures
        except PluginError as error:
            raise rules_error("plugin", str(error), nowhere) from None
        hint = "its lints were not run: mend it, or uninstall it"
        report.add(*(warning("broken-plugin", str(each), nowhere, hint) for each in failures))
        above = [flags.layer(report)]
        sources = list(rule_files(paths, flags.library, report))
        if fix:
            # Standard output is for the report alone when a program reads it.
            log = sys.stdout if format is Format.text else sys.stderr
            sources = _fixed(sources, flags.library, above, report, log)
        for source in sources:
            verdict = check_file(
                flags.library, source, above, playouts, effort=effort, inherited=inherited
            )
            report.add(*verdict.diagnostics)
            is_ok = not any(found.severity == "error" for found in verdict.diagnostics)
            own = list(_notes(verdict)) if is_ok else []
            notes += own
            if format is Format.text:
                for line in _summary(source, verdict, own):
                    print(inert(printable(line)), flush=True)
    found = report.diagnostics
    if format is Format.github:
        _annotate(found, notes)
    elif format is not Format.text:
        print_file(_for_programs(found, format, sources))
    elif output := _text(found, len(sources)):
        print(output)
    raise typer.Exit(int(any(strict or each.severity == "error" for each in found)))


def _fixed(
    sources: list[Source], library: Library, above: Sequence[Fields], report: Report, log: TextIO
) -> list[Source]:
    """Goes round again after a change, since one file's fix may uncover an error in another."""
    from unodsl.validation.excerpts import changes
    from unodsl.validation.fixing import fix_file

    fixed = list(sources)
    own = [at for at, source in enumerate(sources) if not source.is_installed]
    for _ in own:
        before = list(fixed)
        for at in own:
            with report.recovering():
                fixed[at] = fix_file(library, fixed[at], above)
        if fixed == before:
            break
    for old, new in zip(sources, fixed, strict=True):
        if old != new:
            print(changes(old, new, color=takes_color(log)), end="\n\n", file=log)
    return fixed


def _text(diagnostics: Sequence[Diagnostic], files: int) -> str:
    if not diagnostics:
        return f"{files} files are ok" if files > 1 else ""
    from unodsl.validation.excerpts import render

    errors = sum(found.severity == "error" for found in diagnostics)
    total = f"{_count(errors, 'error')}, {_count(len(diagnostics) - errors, 'warning')}"
    if fixable := sum(len(found.fixes) == 1 for found in diagnostics):
        total += f"; `--fix` would mend {fixable}"
    color = takes_color(sys.stdout)
    return "\n\n".join([*(render(found, color=color) for found in diagnostics), total])


def _annotate(diagnostics: Sequence[Diagnostic], notes: Sequence[tuple[Span, str]]) -> None:
    """These commands are meant for the runner, and the text stream would disarm them."""
    from unodsl.validation.formats import as_github

    if commands := as_github(diagnostics, notes):
        sys.stdout.flush()
        sys.stdout.buffer.write(f"{commands}\n".encode("utf-8", "backslashreplace"))
        sys.stdout.buffer.flush()


def _for_programs(
    diagnostics: Sequence[Diagnostic], format: Format, checked: Sequence[Source]
) -> str:
    from unodsl.validation import formats

    if format is Format.sarif:
        return formats.as_sarif(diagnostics, unodsl.__version__, checked)
    return formats.as_json(diagnostics)


def _summary(source: Source, verdict: Verdict, notes: Sequence[tuple[Span, str]]) -> Iterator[str]:
    if notes or not verdict.diagnostics:
        yield f"{source.name}: {'no errors' if verdict.diagnostics else 'ok'}{_work(verdict)}"
    yield from (f"  {span}: note: {text}" for span, text in notes[:_MOST_NOTES])
    if len(notes) > _MOST_NOTES:
        yield f"  and {_count(len(notes) - _MOST_NOTES, 'more note')}"


def _work(verdict: Verdict) -> str:
    done = [f"{_count(verdict.tests, 'test')} passed"] if verdict.tests else []
    if verdict.rounds:
        tables = ", ".join(runs(verdict.tables, " to "))
        done.append(f"{_count(verdict.rounds, 'round')} played at tables of {tables}")
    done += [f"{_count(verdict.searched, 'action')} searched"] if verdict.searched else []
    return f" ({'; '.join(done)})" if done else ""


def _notes(verdict: Verdict) -> Iterator[tuple[Span, str]]:
    yield from verdict.notes
    yield from ((span, f"play never reached {what}") for span, what in verdict.unreached)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
