"""A rulebook as Markdown."""

import re
from collections.abc import Iterator

from unodsl.diagnostics import printable
from unodsl.rulebook.book import Book, in_runs

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Inline markup anywhere, what GitHub would link or turn to emoji, and what opens a block.
_MARKUP = re.compile(r"[\\`*\[\]|~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+=]")


def as_markdown(book: Book) -> str:
    return "\n\n".join(_blocks(book)) + "\n"


def _blocks(book: Book) -> Iterator[str]:
    yield f"# {escaped(book.title)}"
    yield from map(opening, book.lead)
    for section in book.sections:
        yield f"## {escaped(section.title)}"
        if section.note:
            yield opening(section.note)
        lines = []
        for entry in in_runs(section.entries):
            words = (
                f"- **{escaped(entry.label)}**:",
                escaped(entry.stated_facts),
                escaped(entry.prose),
                entry.source and f"*({escaped(entry.source)})*",
            )
            lines += [" ".join(filter(None, words)), *(f"  - {opening(i)}" for i in entry.items)]
        yield "\n".join(lines)


def opening(text: str) -> str:
    """At the start of a line, a number and a dot would open a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped(text))


def escaped(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip())
    return re.sub("[<>&]", lambda found: _ENTITIES[found[0]], escaped)
