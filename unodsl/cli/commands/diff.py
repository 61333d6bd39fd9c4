"""`uno diff`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from unodsl.cli.options import ConfineFlag, PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import note, print_file, show_error
from unodsl.compiler.roots import compile_file
from unodsl.diagnostics import Report, UnoError
from unodsl.difference.finding import EFFORT, compare
from unodsl.difference.pairing import Pair
from unodsl.difference.report import Report as DiffReport
from unodsl.difference.revisions import locate
from unodsl.program.model import Program
from unodsl.syntax.files import replace_file

_TROUBLE = 2


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A name, a path or REVISION:PATH.")],
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Likewise; by default OLD with the flags.")
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "json"], typer.Option("--format", help="How to report.")
    ] = "text",
    write: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write tests that pass under NEW and fail under OLD."),
    ] = None,
    effort: Annotated[
        int, typer.Option(min=1, metavar="N", help="The actions to search for.")
    ] = EFFORT,
    confine: ConfineFlag = False,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
) -> None:
    """Show positions in which two rulesets play differently.

    --with, --without and --set change NEW alone. The status is 0 if no difference is found, 1 if
    one is, and 2 for trouble.
    """
    if new is None and not (use or drop or assignments):
        raise typer.BadParameter("name the new rules, or change OLD with a flag", param_hint="NEW")
    try:
        flags = RuleFlags(use, drop, assignments, plugins, confine)
        report = _compared(old, new or old, flags, effort, write)
    except UnoError as error:
        show_error(error)
        raise typer.Exit(_TROUBLE) from None
    if format == "text":
        print(report.as_text())
    else:
        print_file(report.as_markdown() if format == "markdown" else report.as_json())
    raise typer.Exit(int(bool(report.comparison.differences)))


def _compared(old: str, new: str, flags: RuleFlags, effort: int, write: Path | None) -> DiffReport:
    errors = Report()
    above = [flags.layer(errors)]
    errors.raise_errors()
    before = compile_file(*locate(flags.library, old), (), Report())
    after = compile_file(*locate(flags.library, new), above, Report())
    if write:
        _refuse_rules(write, flags)
    changes = [f"--with {name}" for name in flags.use or ()]
    changes += [f"--without {name}" for name in flags.drop or ()]
    changes += [f"--set {each}" for each in flags.assignments or ()]
    comparison = compare(Pair(after, before), effort)
    settings = list(_settings(before.program, after.program))
    report = DiffReport(old, " ".join([new, *changes]), comparison, settings)
    if write:
        try:
            replace_file(write, report.as_tests().encode("utf-8", "backslashreplace"))
        except OSError as error:
            raise UnoError(f"cannot write {write}: {error.strerror or error}") from None
        for number, found in enumerate(comparison.differences, 1):
            if not found.test:
                note(f"note: no test that passes under the new rules shows difference {number}")
    return report


def _refuse_rules(path: Path, flags: RuleFlags) -> None:
    """Only tests that were written earlier may be replaced."""
    if path.is_file() and path.stat().st_size:
        source = flags.library.open(path, str(path))
        errors = Report()
        if flags.library.document(source, errors).nodes.keys() != {"tests"} or errors:
            raise UnoError(f"{path} holds more than tests, so it is not replaced")


def _settings(old: Program, new: Program) -> Iterator[str]:
    before = {setting.name: setting.value for setting in old.settings}
    for setting in new.settings:
        was, now = before.get(setting.name, setting.value), setting.value
        if was != now:
            is_short = not isinstance(was, tuple) and not isinstance(now, tuple)
            change = f"from {was} to {now}".lower() if is_short else "changed"
            yield f"{setting.name} {change}"
