"""`uno test`"""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from unodsl.cli.naming import plugin_flags
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.cli.output import note
from unodsl.cli.paths import rule_files, with_companions
from unodsl.compiler.library import Library
from unodsl.diagnostics import Diagnostic, Report, Source, UnoError, printable
from unodsl.loading import compile_file, find_ruleset

if TYPE_CHECKING:
    from unodsl.scenarios.coverage import Coverage
    from unodsl.scenarios.runner import Outcome


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH...", help="Files, folders, or names from `uno list`."),
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="FILE_OR_NAME",
            help="Try variants and files of tests under this ruleset. Alone, run its own tests.",
        ),
    ] = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show which rules allowed, forbade or fired.")
    ] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="List the rules that no scenario reached.")
    ] = False,
) -> None:
    """Run the scenarios in files or folders."""
    from unodsl.scenarios.coverage import Coverage
    from unodsl.scenarios.runner import run_file

    if not paths and rules is None:
        raise typer.BadParameter("name a file or a folder to test", param_hint="PATH")
    flags, unreadable, tally = RuleFlags(use, drop, assignments, plugins), Report(), _Tally(trace)
    library, above = flags.library, [flags.layer(unreadable)]
    unreadable.raise_errors()
    ruleset = find_ruleset(library, rules) if paths and rules is not None else None
    reach = Coverage(library)
    named = rule_files(paths or [rules or ""], library, unreadable)
    sources = with_companions(list(named), unreadable)
    for source in sources:
        with unreadable.recovering():
            traced = trace or coverage
            outcomes = list(run_file(library, source, above, ruleset=ruleset, trace=traced))
            if ruleset and outcomes and "extends" in library.document(source, Report()):
                note(f"note: {source.name} is a ruleset of its own, so --rules leaves it alone")
            tally.add_file(source, outcomes)
            if any(found.code == "test-failed" for each in outcomes for found in each.errors):
                tally.add_warnings(flags.warnings(source))
            reach.watch(source)
            for outcome in outcomes:
                reach.note(outcome.files, outcome.reached)
    tally.add_unreadable(unreadable.diagnostics)
    if coverage:
        _show_coverage(reach)
    if not tally.passed + tally.failed:
        advice = "write some under `tests:`"
        if used := list(dict.fromkeys(_used_files_with_tests(sources, library))):
            again = shlex.join(["uno", "test", *used, *plugin_flags(plugins or ())])
            advice = f"to run those of the files that it uses: {again}"
        note(f"error: there are no tests here; {advice}")
    print(f"{tally.passed} passed, {tally.failed} failed")
    raise typer.Exit(0 if tally.passed and not tally.failed else 1)


def _used_files_with_tests(sources: Sequence[Source], library: Library) -> Iterator[str]:
    for source in sources:
        try:
            parts = compile_file(library, source, [], Report()).program.parts
        except UnoError:
            continue  # Its faults are for `uno validate` to tell.
        for used in (part.span.source for part in parts):
            is_own = not used.is_installed
            if is_own and library.document(used, Report()).items("tests"):
                yield used.name


class _Tally:
    """Prints results as they come, and counts them."""

    def __init__(self, trace: bool) -> None:
        self.trace, self.passed, self.failed = trace, 0, 0
        self.shown: set[Diagnostic] = set()

    def add_file(self, source: Source, outcomes: list["Outcome"]) -> None:
        for outcome in outcomes:
            if outcome.errors or self.trace:
                self._show(outcome)
        failed = sum(bool(outcome.errors) for outcome in outcomes)
        self.passed += len(outcomes) - failed
        self.failed += failed
        if outcomes and not failed and not self.trace:
            _write([f"ok    {source.name} ({len(outcomes)} test{'s' * (len(outcomes) > 1)})"])

    def add_warnings(self, warnings: list[Diagnostic]) -> None:
        if fresh := [found for found in warnings if found not in self.shown]:
            _write(["This may be why:"])
            self._show_errors(fresh)

    def add_unreadable(self, diagnostics: list[Diagnostic]) -> None:
        """Such a file counts as one failure, since its tests cannot be counted."""
        for file in dict.fromkeys(found.file for found in diagnostics):
            self.failed += 1
            _write([f"FAIL  {file}"])
            self._show_errors([found for found in diagnostics if found.file == file])

    def _show(self, outcome: "Outcome") -> None:
        _write([f"{'FAIL' if outcome.errors else 'ok':<4}  {outcome.name} ({outcome.span})"])
        _write(outcome.log if self.trace else (), "  ")
        if outcome.errors and not outcome.table and self.shown.issuperset(outcome.errors):
            _write(["for the same reason as above"], "  ")
            return
        self._show_errors(outcome.errors)
        if outcome.table:
            _write(["the table:", *(f"  {line}" for line in outcome.table)], "  ")

    def _show_errors(self, errors: list[Diagnostic]) -> None:
        self.shown.update(errors)
        _write((line for found in errors for line in str(found).split("\n")), "  ")


def _show_coverage(reach: "Coverage") -> None:
    results = reach.results()
    missed = [entry for entry, reached in results if not reached]
    _write(f"{entry} was never reached" for entry in missed)
    print(f"reached {len(results) - len(missed)} of {len(results)} rules, actions and card effects")


def _write(lines: Iterable[str], indent: str = "") -> None:
    for line in lines:
        print(indent + printable(line))
