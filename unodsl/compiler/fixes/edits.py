"""Turns a change to a value into edits of its file, which leave all else as it is."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from unodsl.diagnostics import Edit, Fix, Span
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import code_of

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_NOT_PLAIN = re.compile(r"^[^\w(+]|: | #|:$")


def rewriting(scalar: Scalar, text: str) -> Fix:
    """The fix that gives a scalar this text in place of its code. It shows the changed lines."""
    old = code_of(scalar)
    changed = [line for line in text.split("\n") if line not in old.split("\n") and line.strip()]
    shown = " ⏎ ".join(" ".join(line.split()) for line in changed or [text])
    if _needs_quotes(scalar, text):
        return Fix(shown, (Edit(scalar.span, _quoted(text)),))
    return Fix(shown, tuple(_edits(scalar, old, text)))


def replacing(scalar: Scalar, edits: Iterable[Edit]) -> Fix:
    """The same, for new texts in place of some stretches of the scalar."""
    offsets, text = scalar.offsets(), code_of(scalar)
    for span, new in sorted(edits, key=lambda edit: -edit.span.start):
        start, end = (
            bisect_left(offsets, edge, hi=len(offsets) - 1) for edge in (span.start, span.end)
        )
        text = text[:start] + new + text[end:]
    return rewriting(scalar, text)


def adding_key(after: Scalar, key: str, value: str) -> Edit:
    """Adds a key to the mapping in which `after` is a value."""
    source, end = after.span.source, after.span.end
    if after.in_flow:
        return Edit(Span(source, end, end), f", {key}: {_as_value(value, in_flow=True)}")
    line = source.line_text(after.span.line)
    end = source.line_starts[after.span.line - 1] + len(line)
    indent = " " * (len(line) - len(line.lstrip(" -")))
    return Edit(Span(source, end, end), f"\n{indent}{key}: {_as_value(value, in_flow=False)}")


def key_of(value: Scalar) -> Span | None:
    """The key of a value, if that stands just before it."""
    source, start = value.span.source, max(value.span.start - 40, 0)
    found = re.search(r"(\w+) *: *$", source.text[start : value.span.start])
    return Span(source, start + found.start(1), start + found.end(1)) if found else None


def _as_value(text: str, *, in_flow: bool) -> str:
    is_plain = not _NOT_PLAIN.search(text) and not (in_flow and re.search(r"[][{},]", text))
    return text if is_plain else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _needs_quotes(scalar: Scalar, text: str) -> bool:
    if scalar.style in ("|", ">"):
        return False
    if scalar.style:
        return any(mark in scalar.text + text for mark in (scalar.style, "\\"))
    return _as_value(text, in_flow=scalar.in_flow) != text


def _edits(scalar: Scalar, old: str, new: str) -> Iterator[Edit]:
    from difflib import SequenceMatcher

    offsets, source = scalar.offsets(), scalar.span.source
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag != "equal":
            first, last = (len("".join(before[:place])) for place in (i, j))
            end = offsets[last - 1] + 1 if last else offsets[0]
            start = offsets[first] if last > first else end
            # In a literal block, the place after a line's end is before the next one's indent.
            if first == last and old[:first].endswith("\n"):
                start = end = offsets[first]
            yield Edit(Span(source, start, end), "".join(after[k:m]))
