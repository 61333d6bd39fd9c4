"""Compiles the file that a user names, whether it is a ruleset, a variant or tests."""

from collections.abc import Sequence

from unodsl.compiler.build import Analysis, build
from unodsl.compiler.insight import Insight
from unodsl.compiler.layers import ITSELF, not_found
from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.compiler.schema import CHANGES
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source, Span
from unodsl.syntax.nodes import Items, Scalar


def find_ruleset(library: Library, reference: str) -> Source:
    source = library.find("rulesets", reference)
    if source is None:
        raise not_found(library, "rulesets", reference, Span(Source(reference, "")))
    return source


def compile_file(
    library: Library,
    source: Source,
    above: Sequence[Fields],
    report: Report,
    ruleset: Source | None = None,
    insight: Insight | None = None,
) -> Analysis:
    """A file with no `extends` is a variant, or a file of tests, and goes on top of `ruleset`, or
    else of the one that it names under that key. Raises `RulesError`."""
    document = library.document(source, report)
    if "extends" in document:
        return build(library, document, above, report, insight)
    if ruleset and "extends" not in library.document(ruleset, report):
        return compile_file(library, ruleset, [_using(document), *above], report, None, insight)
    named = document.scalar("ruleset")
    reference = named.text.strip() if named else DEFAULT_RULESET
    base = ruleset or library.find("rulesets", reference, source if named else _NO_FOLDER)
    if base is None:
        report.add(*not_found(library, "rulesets", reference, (named or document).span).diagnostics)
        report.raise_errors()
    assert base is not None
    return build(
        library, library.document(base, report), [_using(document), *above], report, insight
    )


# Looked up from here, a name means the bundled file whatever lies in the working folder.
_NO_FOLDER = Source("<bundled>", "", "bundled:")


def _using(document: Fields) -> Fields:
    """The layer that puts a file with no `extends` in force."""
    only_changes = document.nodes.keys() <= {
        "$schema",
        "format",
        "name",
        "about",
        "ruleset",
        "tests",
        *CHANGES,
    }
    if only_changes and not document.span.source.is_installed:
        return document
    return Fields({"use": Items((Scalar(ITSELF, document.span),), document.span)}, document.span)
