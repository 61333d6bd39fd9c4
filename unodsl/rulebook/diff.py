"""A rulebook of only what differs between two others."""

from dataclasses import replace

from unodsl.i18n import Language
from unodsl.rulebook.book import Book, Entry, Section


def difference(book: Book, other: Book, names: tuple[str, str], language: Language) -> Book:
    own, theirs = _entries(book), _entries(other)
    changed = [
        _changed(entry, theirs[key], names[1], language)
        for key, entry in own.items()
        if key in theirs and _substance(entry) != _substance(theirs[key])
    ]
    added = [entry for key, entry in own.items() if key not in theirs]
    removed = [entry for key, entry in theirs.items() if key not in own]
    sections = (
        Section(language.text("Only in {name}", name=names[0]), tuple(added)),
        Section(language.text("Different"), tuple(changed)),
        Section(language.text("Only in {name}", name=names[1]), tuple(removed)),
    )
    kept = tuple(section for section in sections if section.entries)
    title = language.text("{name}, compared with {other}", name=names[0], other=names[1])
    lead = () if kept else (language.text("There are no differences."),)
    return Book(title, book.language, lead, kept)


def _entries(book: Book) -> dict[tuple[str, ...], Entry]:
    entries = (book.colors, *(entry for section in book.sections for entry in section.entries))
    return {
        e.key: replace(e, but="", plain_but="", for_screens=False, is_own=False)
        for e in entries
        if e and e.key[0] != "parts"
    }


def _substance(entry: Entry) -> object:
    """What matters to play. Wording does not, where there is code or a value to compare."""
    has_only_text = entry.key[0] in ("backs", "dice")
    return entry.label, entry.facts, entry.items, entry.exact, has_only_text and entry.text


def _changed(entry: Entry, old: Entry, name: str, language: Language) -> Entry:
    if entry.text == old.text and entry.exact != old.exact:
        entry, old = replace(entry, text=entry.exact), replace(old, text=old.exact)
    pairs = (
        (entry.label, old.label),
        (entry.facts, old.facts),
        (entry.text, old.text or (entry.text and language.text("no effect"))),
    )
    before = "; ".join(there for here, there in pairs if there and here != there)

    def formerly(text: str) -> str:
        return language.text("(In {name}: {before})", name=name, before=text)

    own = set(entry.items)
    items = (*entry.items, *(formerly(item) for item in old.items if item not in own))
    return replace(entry, items=items, but=before and formerly(before))
