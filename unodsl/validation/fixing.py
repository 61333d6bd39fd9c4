"""Applies the fixes that leave no choice, for `uno validate --fix`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from unodsl.compiler.library import Library
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, Edit, Source, Span, rules_error
from unodsl.syntax.files import edited, replace_file
from unodsl.validation.check import static_findings

# A fix may bring the next error to light, and one of two on a line waits for the other.
_MOST_PASSES = 50


def fix_file(library: Library, source: Source, above: Sequence[Fields]) -> Source:
    """Rewrites the file if it has something to fix, and returns it as it then is.

    Raises `RulesError` if it cannot be written, and then the file is as it was.
    """
    current, seen = source, {source.text}
    passes: list[tuple[Source, list[Edit]]] = []
    while len(passes) < _MOST_PASSES:
        edits = list(_sole_fixes(static_findings(library, current, above), current))
        text = current.text
        for span, new in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end))[::-1]:
            text = text[: span.start] + new + text[span.end :]
        if text in seen:
            break
        seen.add(text)
        passes.append((current, edits))
        current = replace(source, text=text)
    if passes:
        _write(source, passes)
    return current


def _sole_fixes(diagnostics: Sequence[Diagnostic], source: Source) -> Iterator[Edit]:
    """At most one fix for each line, since each was checked with the rest of it unchanged."""
    taken: set[int] = set()
    for found in diagnostics:
        edits = found.fixes[0].edits if len(found.fixes) == 1 else ()
        ends = [(span.line, Span(span.source, span.end).line) for span, _ in edits]
        lines = {line for first, last in ends for line in range(first, last + 1)}
        if all(span.source == source for span, _ in edits) and taken.isdisjoint(lines):
            taken |= lines
            yield from edits


def _write(source: Source, passes: Sequence[tuple[Source, Sequence[Edit]]]) -> None:
    path, nowhere = Path(source.name).resolve(), Span(Source(source.name, ""))
    if source.is_stream:
        raise rules_error("unreadable-file", "`--fix` cannot write to a pipe", nowhere)
    try:
        data: bytes | None = path.read_bytes()
        for before, edits in passes:
            data = data and edited(data, before, edits)
        if data is None:
            message = "this file changed while it was being checked, so it was not fixed"
            raise rules_error("unreadable-file", message, nowhere)
        replace_file(path, data)
    except OSError as error:
        message = f"cannot write the fixes to {source.name}: {error.strerror or error}"
        raise rules_error("unreadable-file", message, nowhere) from None
