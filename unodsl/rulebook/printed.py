"""A rulebook for the fridge: all that is the table's own comes first, and no id shows."""

from dataclasses import replace

from unodsl.i18n import Language
from unodsl.rulebook.book import Book, Entry, Section, in_runs


def for_print(book: Book, language: Language) -> Book:
    """Each label is then a plain heading, or empty where the text needs none."""
    title = language.text("Our own rules")
    own = [entry for section in book.sections for entry in section.entries if entry.is_own]
    own.sort(key=lambda entry: {"cards": 1, "settings": 2}.get(entry.key[0], 0))
    first = [Section(title, tuple(own))] if own else []
    sections = (*first, *(section for section in book.sections if section.title != title))
    return replace(book, sections=tuple(replace(s, entries=_headed(s)) for s in sections))


def _headed(section: Section) -> tuple[Entry, ...]:
    """The rules of one variant share its heading."""
    entries, last = list[Entry](), ""
    for entry in in_runs(section.entries):
        heading = entry.label if entry.heading is None else entry.heading
        label = "" if heading == last else heading
        entries.append(replace(entry, label=label, but=entry.plain_but or entry.but, numbers=None))
        last = heading
    return tuple(entries)
