"""`uno test`"""

import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from unodsl.cli.naming import plugin_flags
from unodsl.cli.options import (
    ConfineFlag,
    InheritedFlag,
    PluginFlag,
    RuleFlags,
    SetFlag,
    WithFlag,
    WithoutFlag,
)
from unodsl.cli.output import note, print_file
from unodsl.cli.paths import rule_files
from unodsl.compiler.library import Library
from unodsl.compiler.roots import compile_file
from unodsl.diagnostics import Diagnostic, Report, Source, UnoError, inert, printable

if TYPE_CHECKING:
    from unodsl.scenarios.coverage import Coverage
    from unodsl.scenarios.runner import Outcome
    from unodsl.scenarios.suites import Suite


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
    inherited: InheritedFlag = False,
    confine: ConfineFlag = False,
    format: Annotated[
        Literal["text", "junit"], typer.Option("--format", help="junit is XML, for CI.")
    ] = "text",
) -> None:
    """Run the scenarios in files or folders."""
    from unodsl.difference.revisions import locate
    from unodsl.scenarios.coverage import Coverage
    from unodsl.scenarios.runner import run_file

    if not paths and rules is None:
        raise typer.BadParameter("name a file or a folder to test", param_hint="PATH")
    flags, unreadable = RuleFlags(use, drop, assignments, plugins, confine), Report()
    # Standard output is for the report alone when a program reads it.
    tally = _Tally(trace, sys.stdout if format == "text" else sys.stderr)
    library, above = flags.library, [flags.layer(unreadable)]
    unreadable.raise_errors()
    ruleset = None
    if paths and rules is not None:
        library, ruleset = locate(library, rules)
    reach = Coverage(library)
    sources = list(rule_files(paths or [rules or ""], flags.library, unreadable))
    for suite in _suites(sources, flags.library, unreadable, inherited):
        with unreadable.recovering():
            source, traced = suite.heir or suite.source, trace or coverage
            outcomes = list(run_file(library, suite, above, ruleset=ruleset, trace=traced))
            if ruleset and outcomes and "extends" in library.document(source, Report()):
                note(f"note: {source.name} is a ruleset of its own, so --rules leaves it alone")
            tally.add_suite(str(suite), outcomes)
            if any(found.code == "test-failed" for each in outcomes for found in each.errors):
                tally.add_warnings(flags.warnings(source))
            reach.watch(source)
            for outcome in outcomes:
                reach.note(outcome.files, outcome.reached)
    tally.add_unreadable(unreadable.diagnostics)
    if coverage:
        tally.show_coverage(reach)
    if not tally.passed + tally.failed:
        advice = "write some under `tests:`"
        if used := list(dict.fromkeys(_used_files_with_tests(sources, library))):
            again = shlex.join(["uno", "test", *used, *plugin_flags(plugins or ())])
            advice = f"to run those of the files that it uses: {again}"
        note(f"error: there are no tests here; {advice}")
    tally.write([f"{tally.passed} passed, {tally.failed} failed"])
    if format == "junit":
        from unodsl.validation.junit import as_junit

        print_file(as_junit(tally.suites))
    raise typer.Exit(0 if tally.passed and not tally.failed else 1)


def _suites(
    sources: Sequence[Source], library: Library, report: Report, with_parents: bool
) -> list["Suite"]:
    from unodsl.scenarios.suites import Suite, companion_of, inherited

    own, parents = {source.key: Suite(source) for source in sources}, list[Suite]()
    for source in sources:
        with report.recovering():
            if companion := companion_of(library, source):
                own.setdefault(companion.key, Suite(companion))
            parents += inherited(library, source) if with_parents else ()
    return [*own.values(), *parents]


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

    def __init__(self, trace: bool, stream: TextIO) -> None:
        self.trace, self.stream, self.passed, self.failed = trace, stream, 0, 0
        self.suites: list[tuple[str, list[Outcome]]] = []
        self.shown: set[Diagnostic] = set()

    def add_suite(self, name: str, outcomes: list["Outcome"]) -> None:
        self.suites += [(name, outcomes)] if outcomes else []
        for outcome in outcomes:
            if outcome.errors or self.trace:
                self._show(outcome, name.removeprefix(outcome.span.source.name))
        failed = sum(bool(outcome.errors) for outcome in outcomes)
        self.passed += len(outcomes) - failed
        self.failed += failed
        if outcomes and not failed and not self.trace:
            self.write([f"ok    {name} ({len(outcomes)} test{'s' * (len(outcomes) > 1)})"])

    def add_warnings(self, warnings: list[Diagnostic]) -> None:
        if fresh := [found for found in warnings if found not in self.shown]:
            self.write(["This may be why:"])
            self._show_errors(fresh)

    def add_unreadable(self, diagnostics: list[Diagnostic]) -> None:
        """Such a file counts as one failure, since its tests cannot be counted."""
        from unodsl.scenarios.runner import Outcome

        for file in dict.fromkeys(found.file for found in diagnostics):
            errors = [found for found in diagnostics if found.file == file]
            self.failed += 1
            self.suites.append((file, [Outcome("The file can be read", errors[0].span, errors)]))
            self.write([f"FAIL  {file}"])
            self._show_errors(errors)

    def _show(self, outcome: "Outcome", under: str) -> None:
        verdict = "FAIL" if outcome.errors else "ok"
        self.write([f"{verdict:<4}  {outcome.name} ({outcome.span}){under}"])
        self.write(outcome.log if self.trace else (), "  ")
        if outcome.errors and not outcome.table and self.shown.issuperset(outcome.errors):
            self.write(["for the same reason as above"], "  ")
            return
        self._show_errors(outcome.errors)
        if outcome.table:
            self.write(["the table:", *(f"  {line}" for line in outcome.table)], "  ")

    def _show_errors(self, errors: list[Diagnostic]) -> None:
        self.shown.update(errors)
        self.write((line for found in errors for line in str(found).split("\n")), "  ")

    def show_coverage(self, reach: "Coverage") -> None:
        results = reach.results()
        missed = [entry for entry, reached in results if not reached]
        self.write(f"{entry} was never reached" for entry in missed)
        share = f"{len(results) - len(missed)} of {len(results)}"
        self.write([f"reached {share} rules, actions and card effects"])

    def write(self, lines: Iterable[str], indent: str = "") -> None:
        for line in lines:
            print(inert(indent + printable(line)), file=self.stream)
