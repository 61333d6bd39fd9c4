"""Diagnostics for people: each with its source line, underlined."""

import unicodedata
from collections.abc import Iterator

from unodsl.diagnostics import Diagnostic, Source, Span, inert, printable

# The most characters of a long line that are shown before a fault, and in all.
_LEAD, _WIDTH = 70, 140
_STYLES = {
    "error": "1;31",
    "warning": "1;33",
    "margin": "1;34",
    "message": "1",
    "-": "31",
    "+": "32",
}


def render(found: Diagnostic, *, color: bool = False) -> str:
    def paint(text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if color else text

    shown = [(span, label) for span, label in found.related if span.source.is_file]
    width = max(len(str(span.line)) for span in (found.span, *(span for span, _ in shown)))
    margin = " " * width

    def excerpt(span: Span, mark: str, label: str, style: str) -> Iterator[str]:
        text, lead, length = _window(span)
        yield f"{paint(f'{span.line:>{width}} |', 'margin')} {text}".rstrip()
        underline = f"{mark * length} {printable(label)}".rstrip()
        yield f"{margin} {paint('|', 'margin')} {' ' * lead}{paint(underline, style)}"

    heading = paint(f"{found.severity}[{found.code}]", found.severity)
    message = paint(printable(found.message), "message")
    place = f"{printable(found.place)}: " if found.place else ""
    lines = [f"{place}{heading}: {message}"]
    if found.span.source.is_file and found.span.source.text.strip():
        lines += excerpt(found.span, "^", "", found.severity)
    for span, label in shown:
        arrow = paint("-->", "margin")
        lines.append(f"{margin}{arrow} {printable(span.source.name)}:{span.line}:{span.column}")
        lines += excerpt(span, "-", label, "margin")
    equals = f"{margin} {paint('=', 'margin')}"
    lines += [f"{equals} hint: {printable(found.hint)}"] if found.hint else []
    if found.scenario:
        lines.append(f"{equals} to reproduce it, add this test to the file and run `uno test`:")
        lines += ["", *map(printable, found.scenario.splitlines())]
    return inert("\n".join(lines))


def changes(old: Source, new: Source, *, color: bool = False) -> str:
    """The lines that differ, each with its number."""
    from difflib import SequenceMatcher

    before, after = old.text.split("\n"), new.text.split("\n")
    lines = [f"{printable(old.name)}: fixed"]
    width = len(str(max(len(before), len(after))))
    for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        sides = (("-", before, range(i, j)), ("+", after, range(k, m)))
        for sign, text, numbers in sides if tag != "equal" else ():
            for number in numbers:
                line = f"{number + 1:>{width}} {sign} {_visible(text[number])}".rstrip()
                lines.append(f"\x1b[{_STYLES[sign]}m{line}\x1b[0m" if color else line)
    return inert("\n".join(lines))


def _window(span: Span) -> tuple[str, int, int]:
    """The part of the line to show, the cells before the underline, and the cells under it."""
    line, start = span.source.line_text(span.line), span.column - 1
    first = max(0, start - _LEAD) if len(line) > _WIDTH else 0
    last = first + _WIDTH
    end = min(start + span.end - span.start, last, len(line.rstrip()))
    before = ("..." if first else "") + _visible(line[first:start])
    text = before + _visible(line[start:last]) + ("..." if len(line) > last else "")
    return text, _cells(before), max(1, _cells(_visible(line[start:end])))


def _visible(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _cells(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )
