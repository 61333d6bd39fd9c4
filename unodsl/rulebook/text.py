"""A rulebook as plain text."""

import textwrap
from collections.abc import Iterator

from unodsl.diagnostics import printable
from unodsl.rulebook.book import Book, in_runs


def as_text(book: Book, width: int | None = None) -> str:
    """Without a `width` each entry is one line, which suits grep and diff."""
    lines = []
    for indent, line in _lines(book):
        if width and line:
            hanging = indent + "    " * bool(indent)
            lines += textwrap.wrap(
                printable(line),
                max(width, 20),
                initial_indent=indent,
                subsequent_indent=hanging,
                break_on_hyphens=False,
            )
        else:
            lines.append(indent + printable(line))
    return "\n".join(lines) + "\n"


def _lines(book: Book) -> Iterator[tuple[str, str]]:
    yield from (("", line) for line in (book.title, "=" * min(len(book.title), 60), *book.lead))
    for section in book.sections:
        yield from (("", line) for line in ("", section.title, "-" * min(len(section.title), 60)))
        if section.note:
            yield "", section.note
        for entry in in_runs(section.entries):
            facts = entry.stated_facts
            words = (f"{entry.label}:", facts, entry.prose, entry.source and f"[{entry.source}]")
            yield "  ", " ".join(filter(None, words))
            yield from (("      ", item) for item in entry.items)
