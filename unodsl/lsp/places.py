"""Positions and addresses as the editor counts and spells them."""

import re
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from unodsl.authoring.workspace import path_of, resolved
from unodsl.diagnostics import Source, Span
from unodsl.plugin.offers import Offers
from unodsl.syntax.files import LINE_END

# The protocol ends a line at these alone, where `str.splitlines`, and so pygls, has more.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Places:
    """`texts` holds the open files as the editor has them. The compiler's sources differ from
    those in their line ends, in no-break spaces and in a byte order mark."""

    def __init__(self, offers: Offers) -> None:
        self.offers, self.encoding = offers, "utf-16"
        self.texts: dict[Path, str] = {}
        self.uris: dict[Path, str] = {}
        self._lines: dict[Path, tuple[str, list[str]]] = {}

    def path(self, uri: str) -> Path:
        """A text that was never saved is taken to lie in the working folder."""
        on_disk = to_fs_path(uri) if uri.startswith("file:") else None
        return resolved(Path(on_disk or re.sub(r"[^\w.-]", "_", uri)))

    def uri(self, source: Source) -> str | None:
        path = path_of(source, self.offers)
        return (self.uris.get(path) or path.as_uri()) if path else None

    def location(self, span: Span) -> types.Location | None:
        uri = self.uri(span.source)
        return types.Location(uri, self.range(span)) if uri else None

    def range(self, span: Span) -> types.Range:
        end = max(span.start, min(span.end, len(span.source.text)))
        return types.Range(self.position(span.source, span.start), self.position(span.source, end))

    def position(self, source: Source, offset: int) -> types.Position:
        place = Span(source, offset)
        line, mark = self._line(source, place.line - 1)
        return types.Position(place.line - 1, self._units(line[: mark + place.column - 1]))

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        line, mark = self._line(source, position.line)
        column = max(self._column(line, position.character) - mark, 0)
        return source.line_starts[position.line] + column

    def changed(self, text: str, change: types.TextDocumentContentChangeEvent) -> str:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return change.text
        ends = [found.span() for found in LINE_END.finditer(text)]
        starts, stops = [0, *(end for _, end in ends)], [*(start for start, _ in ends), len(text)]

        def index(at: types.Position) -> int:
            if at.line >= len(starts):
                return len(text)
            line = text[starts[at.line] : stops[at.line]]
            return starts[at.line] + self._column(line, at.character)

        return text[: index(change.range.start)] + change.text + text[index(change.range.end) :]

    def line_end(self, path: Path) -> str:
        found = LINE_END.search(self.texts.get(path, ""))
        return found[0] if found else "\n"

    def _line(self, source: Source, index: int) -> tuple[str, int]:
        """The editor's line, and the length of a byte order mark at its start."""
        path = Path(source.key)
        if (text := self.texts.get(path)) is not None:
            if self._lines.get(path, ("", []))[0] is not text:
                self._lines = {path: (text, LINE_END.split(text))}
            lines = self._lines.get(path, ("", [""]))[1]
            if index < len(lines):
                line = lines[index]
                return line, 0 if index else len(line) - len(line.lstrip("\ufeff"))
        return source.line_text(index + 1), 0

    def _units(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // width

    def _column(self, line: str, units: int) -> int:
        for column, char in enumerate(line):
            if (units := units - self._units(char)) < 0:
                return column
        return len(line)
