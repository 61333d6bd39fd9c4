"""All the checks of one file, in order: compiling, lints, its tests, and play-testing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from unodsl.compiler.build import Analysis
from unodsl.compiler.insight import Insight
from unodsl.compiler.library import BUNDLED, DEFAULT_RULESET, Library, Sort, name_of
from unodsl.compiler.lints import lint
from unodsl.compiler.lints.subject import Subject
from unodsl.compiler.roots import compile_file
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, Report, Source, Span, UnoError
from unodsl.names import identifier
from unodsl.scenarios.suites import Suite, companion_of, inherited
from unodsl.validation.codes import WARNINGS
from unodsl.validation.silencing import check_comments, is_silenced

PLAYOUTS = 150
EFFORT = 300_000


@dataclass
class Verdict:
    """What was found in one file, and how much was run to find it."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    tests: int = 0
    rounds: int = 0
    tables: Sequence[int] = ()
    searched: int = 0
    unreached: Sequence[tuple[Span, str]] = ()
    notes: Sequence[tuple[Span, str]] = ()


def check_file(
    library: Library,
    source: Source,
    above: Sequence[Fields] = (),
    playouts: int = PLAYOUTS,
    *,
    effort: int = 0,
    tests: bool = True,
    inherited: bool = False,
    insight: Insight | None = None,
) -> Verdict:
    report, verdict = Report(), Verdict()
    try:
        with report.recovering():
            subject = _compiled_and_linted(library, source, above, report, insight)
            with report.recovering():
                for suite in _suites(subject, inherited) if tests else ():
                    _run_tests(library, suite, above, report, verdict)
            if playouts or effort:
                _play(subject, above, playouts, effort, report, verdict)
    except RecursionError:
        report.error("limit", "calls and nesting together go too deep", Span(source))
    except UnoError as error:
        report.error("plugin", str(error), Span(source))
    verdict.diagnostics = [found for found in report.diagnostics if not is_silenced(found)]
    return verdict


def static_findings(library: Library, source: Source, above: Sequence[Fields]) -> list[Diagnostic]:
    """What compiling and the lints find, with no test run and no game played."""
    return check_file(library, source, above, playouts=0, tests=False).diagnostics


def _compiled_and_linted(
    library: Library,
    source: Source,
    above: Sequence[Fields],
    report: Report,
    insight: Insight | None,
) -> Subject:
    document = library.document(source, report)
    subject = Subject(library, source, *_compiled(library, document, above, report, insight))
    report.add(*lint(subject))
    warnings = [*WARNINGS, *(offer.name for offer in library.offers.all("lints"))]
    report.add(*check_comments((own.span.source for own in subject.documents), warnings))
    return subject


def _play(
    subject: Subject,
    above: Sequence[Fields],
    playouts: int,
    effort: int,
    report: Report,
    verdict: Verdict,
) -> None:
    from unodsl.validation.playtest import PlayTest

    test = PlayTest(subject, above, playouts, effort)
    report.add(*test.run())
    verdict.rounds, verdict.tables, verdict.searched = test.rounds, test.table.sizes, test.searched
    verdict.unreached, verdict.notes = test.unreached(), test.notes


def _suites(subject: Subject, with_parents: bool) -> Iterator[Suite]:
    if "tests" in subject.documents[0]:
        yield Suite(subject.source)
    # A bundled file is not the user's to test, whether it goes by its name or by its path.
    is_bundled = subject.source.is_installed or BUNDLED in Path(subject.source.key).parents
    if not is_bundled and (companion := companion_of(subject.library, subject.source)):
        yield Suite(companion)
    yield from inherited(subject.library, subject.source) if with_parents else ()


def _run_tests(
    library: Library, suite: Suite, above: Sequence[Fields], report: Report, verdict: Verdict
) -> None:
    from unodsl.scenarios.runner import run_file

    under = f" under {suite.heir.name}" if suite.heir else ""
    for outcome in run_file(library, suite, above):
        verdict.tests += 1
        for found in outcome.errors:
            message = f"the test `{outcome.name}` fails{under}: {found.message}"
            is_named = found.code == "test-failed" or suite.heir
            report.add(replace(found, message=message) if is_named else found)


def _compiled(
    library: Library,
    document: Fields,
    above: Sequence[Fields],
    report: Report,
    insight: Insight | None,
) -> Analysis:
    source = document.span.source
    is_base = identifier(document.text("extends")) == "none"
    if is_base and not any(key in document for key in ("cards", "deck")):
        library = _WithBase(library, source)
        source = library.named("rulesets", DEFAULT_RULESET) or source
    return compile_file(library, source, above, report, insight=insight)


class _WithBase(Library):
    """A base has no cards to play with, so it is tried in place of the bundled one."""

    def __init__(self, library: Library, base: Source) -> None:
        super().__init__(library.offers)
        self.base, self.behind, self.confined = base, library, library.confined
        self.lists_folders = library.lists_folders

    def find(self, sort: Sort, reference: str, beside: Source | None = None) -> Source | None:
        """Which files a user's text can reach is for the library behind to say."""
        if beside and beside.is_installed:
            return self.named(sort, reference)
        return self.behind.find(sort, reference, beside)

    def document(self, source: Source, report: Report) -> Fields:
        return self.behind.document(source, report)

    def named(self, sort: Sort, reference: str) -> Source | None:
        if sort == "rulesets" and name_of(reference) == "base":
            return self.base
        return super().named(sort, reference)
