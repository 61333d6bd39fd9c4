"""`# uno: ignore[CODE]`, which silences a warning on its own line or, standing alone, the next."""

import re
from collections.abc import Collection, Iterable, Iterator

from unodsl.diagnostics import Diagnostic, Source, Span, suggest

_IGNORE = re.compile(r"(?<!\S)#\s*uno:\s*ignore\b(?:\s*\[([^\]\n]{0,200})\])?")


def is_silenced(found: Diagnostic) -> bool:
    if found.severity != "warning":
        return False
    source, line = found.span.source, found.line
    above = source.line_text(line - 1).strip() if line > 1 else ""
    comments = (*_IGNORE.finditer(source.line_text(line)), _IGNORE.match(above))
    return any(comment and found.code in _codes(comment) for comment in comments)


def check_comments(sources: Iterable[Source], warnings: Collection[str]) -> Iterator[Diagnostic]:
    for source in sources:
        for comment in _IGNORE.finditer(source.text):
            for code in _codes(comment):
                if code not in warnings:
                    message = f"`{code}` is no warning's code" if code else "this names no warning"
                    hint = suggest(code, warnings) if code else "write `# uno: ignore[CODE]`"
                    span = Span(source, *comment.span())
                    yield Diagnostic("bad-ignore", message, span, hint, severity="warning")


def _codes(comment: re.Match[str]) -> list[str]:
    return [code.strip().lower() for code in (comment[1] or "").split(",")]
