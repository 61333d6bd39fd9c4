"""Diagnostics and their quick fixes, in the protocol's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsprotocol import types

from unodsl.diagnostics import Diagnostic, Fix, Source, Span
from unodsl.lsp.places import Places

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def as_diagnostic(found: Diagnostic, places: Places) -> types.Diagnostic:
    span = found.span
    if span.end <= span.start:
        # An editor underlines nothing of an empty range.
        span = replace(
            span, end=span.start + len(span.source.text[span.start :].partition("\n")[0])
        )
    related = ((places.location(other), label) for other, label in found.related)
    return types.Diagnostic(
        places.range(span),
        found.message + (f"\nhint: {found.hint}" if found.hint else ""),
        severity=_SEVERITIES[found.severity],
        code=found.code,
        source="uno",
        related_information=[
            types.DiagnosticRelatedInformation(place, label) for place, label in related if place
        ]
        or None,
    )


def quick_fixes(
    diagnostics: Sequence[Diagnostic], asked: Span, places: Places
) -> Iterator[types.CodeAction]:
    """Those on the lines that are asked about."""
    first, last = asked.line, Span(asked.source, asked.end).line
    for found in diagnostics:
        ends = Span(found.span.source, found.span.end).line
        if found.span.source == asked.source and found.line <= last and ends >= first:
            for fix in found.fixes:
                yield types.CodeAction(
                    f"Write `{fix.text}`",
                    types.CodeActionKind.QuickFix,
                    [as_diagnostic(found, places)],
                    is_preferred=len(found.fixes) == 1,
                    edit=_edit(fix, places),
                )


def _edit(fix: Fix, places: Places) -> types.WorkspaceEdit:
    changes: dict[str, list[types.TextEdit]] = {}
    for span, text in fix.edits:
        if uri := places.uri(span.source):
            new = text.replace("\n", places.line_end(places.path(uri)))
            changes.setdefault(uri, []).append(types.TextEdit(places.range(span), new))
    return types.WorkspaceEdit(changes)


def shown_in(found: Diagnostic, source: Source, homes: Sequence[str]) -> Diagnostic:
    """A fault stays in its own file if that is among the `homes`, the keys of the user's files.
    Any other is moved to the head of the file that was checked."""
    if found.span.source.key in homes:
        return found
    related = ((found.span, "it shows here"), *found.related)
    return replace(found, span=Span(source), related=related, fixes=())
