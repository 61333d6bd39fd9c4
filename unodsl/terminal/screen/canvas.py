"""A grid of characters to paint on, which remembers what a click on each part means."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from rich import get_console
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

T = TypeVar("T")

# Corners and sides: top left, top right, bottom left, bottom right, across, down.
THIN, HEAVY, DOUBLE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║"


def clipped(text: str, width: int) -> str:
    line = Text(text)
    line.truncate(max(width, 1), overflow="ellipsis")
    return line.plain if width > 0 else ""


def wrapped(text: Text, width: int) -> list[Text]:
    lines = list(text.wrap(get_console(), max(width, 1)))
    for line in lines:
        line.rstrip()
    return lines


def flowed(items: Iterable[tuple[str, T]], width: int, gap: int) -> list[list[tuple[str, T]]]:
    """Texts, each with whatever goes with it, in rows that are filled one after another."""
    rows: list[list[tuple[str, T]]] = []
    room = 0
    for text, other in items:
        if cell_len(text) > room:
            rows.append([])
            room = width
        rows[-1].append((clipped(text, width), other))
        room -= cell_len(text) + gap
    return rows


class Canvas:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int, ground: Style) -> None:
        self.width, self.height = width, height
        self._chars = [[" "] * width for _ in range(height)]
        self._styles = [[ground] * width for _ in range(height)]
        self.spots: list[tuple[Region, Hashable]] = []

    def write(self, x: int, y: int, text: str, style: Style) -> int:
        """Lays the style over what is there, and returns the column after the text."""
        if not 0 <= y < self.height:
            return x + cell_len(text)
        chars, styles = self._chars[y], self._styles[y]
        for char in text:
            size = cell_len(char)
            if not size and 0 < x <= self.width:
                chars[x - 1] += char
            elif x >= 0 and x + size <= self.width and size:
                self._break_wide(chars, x)
                self._break_wide(chars, x + size)
                chars[x : x + size] = [char, ""][:size]
                styles[x : x + size] = [styles[x] + style] * size
            x += size
        return x

    def centre(self, x: int, y: int, width: int, text: str, style: Style) -> None:
        text = clipped(text, width)
        self.write(x + (width - cell_len(text)) // 2, y, text, style)

    def rich(self, x: int, y: int, text: Text, style: Style) -> None:
        self.write(x, y, text.plain, style)
        for span in text.spans:
            assert isinstance(span.style, Style)
            start = x + cell_len(text.plain[: span.start])
            self.write(start, y, text.plain[span.start : span.end], span.style)

    def fill(self, area: Region, style: Style) -> None:
        for y in area.line_range:
            self.write(area.x, y, " " * area.width, style)

    def frame(self, area: Region, lines: str, style: Style) -> None:
        across = lines[4] * (area.width - 2)
        self.write(area.x, area.y, lines[0] + across + lines[1], style)
        for y in range(area.y + 1, area.bottom - 1):
            self.write(area.x, y, lines[5], style)
            self.write(area.right - 1, y, lines[5], style)
        self.write(area.x, area.bottom - 1, lines[2] + across + lines[3], style)

    def mark(self, area: Region, meaning: Hashable) -> None:
        self.spots.append((area, meaning))

    def meaning_at(self, x: int, y: int) -> Hashable:
        return next((what for area, what in reversed(self.spots) if area.contains(x, y)), None)

    def segments(self, y: int) -> list[Segment]:
        return list(Segment.simplify(map(Segment, self._chars[y], self._styles[y])))

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self._chars)

    @staticmethod
    def _break_wide(chars: list[str], x: int) -> None:
        """A wide character cannot be half overwritten."""
        if 0 < x < len(chars) and not chars[x]:
            chars[x - 1 : x + 1] = "  "
