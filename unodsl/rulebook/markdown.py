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
    yield f"# {_escaped(book.title)}"
    yield from map(_opening, book.lead)
    for section in book.sections:
        yield f"## {_escaped(section.title)}"
        if section.note:
            yield _opening(section.note)
        lines = []
        for entry in in_runs(section.entries):
            words = (
                f"- **{_escaped(entry.label)}**:",
                _escaped(entry.stated_facts),
                _escaped(entry.prose),
                entry.source and f"*({_escaped(entry.source)})*",
            )
            lines += [" ".join(filter(None, words)), *(f"  - {_opening(i)}" for i in entry.items)]
        yield "\n".join(lines)


def _opening(text: str) -> str:
    """At the start of a line, a number and a dot would open a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _escaped(text))


def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip())
    return re.sub("[<>&]", lambda found: _ENTITIES[found[0]], escaped)
