"""Which rules, actions and card effects the scenarios reached."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unodsl.compiler.definitions import card_names
from unodsl.compiler.library import Library
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source, Span
from unodsl.names import slug

_SORTS = {"rules": "rule", "actions": "action", "cards": "card effect"}


class Entry(NamedTuple):
    """An entry under `rules`, `actions` or `cards`."""

    section: str
    name: str
    span: Span

    def __str__(self) -> str:
        return f"{self.span}: the {_SORTS[self.section]} `{self.name}`"


class Coverage:
    """Files are told apart by their text, since one may be read both by path and by name."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._own: dict[str, Source] = {}
        self._in_force: dict[str, Source] = {}
        self._places: set[tuple[str, int]] = set()
        self._names: set[tuple[str, str, str]] = set()

    def watch(self, source: Source) -> None:
        self._own[source.text] = source

    def note(self, files: Iterable[Source], reached: Iterable[Entry]) -> None:
        """What one scenario reached, with the files that were in force for it."""
        reached = list(reached)
        self._places |= {(entry.span.source.text, entry.span.start) for entry in reached}
        for source in files:
            (self._in_force if source.bundled else self._own).setdefault(source.text, source)
            self._names |= {(source.text, entry.section, slug(entry.name)) for entry in reached}

    def results(self) -> list[tuple[Entry, bool]]:
        """Each entry of the files under test and of the user's files that they bring in, and
        whether it was reached. If those define nothing, the bundled files in force stand in."""
        return self._results(self._own) or self._results(self._in_force)

    def _results(self, files: dict[str, Source]) -> list[tuple[Entry, bool]]:
        return [
            found
            for source in sorted(files.values(), key=lambda source: source.name)
            for found in sorted(self._of_file(source), key=lambda found: found[0].span.start)
        ]

    def _of_file(self, source: Source) -> Iterator[tuple[Entry, bool]]:
        document = self.library.document(source, Report())
        for section in _SORTS:
            for key, node in document.pairs(section):
                fields = Fields.of(node)
                if section == "cards" and "effect" not in fields:
                    continue
                # A changed entry keeps the place of its first definition.
                if fields.truth("change"):
                    names = card_names(key.text) if section == "cards" else [key.text]
                    reached = any((source.text, section, slug(n)) in self._names for n in names)
                else:
                    reached = (source.text, key.span.start) in self._places
                yield Entry(section, key.text, key.span), reached
