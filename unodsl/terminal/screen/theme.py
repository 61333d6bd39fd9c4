"""The table's colours. Under `NO_COLOR` each style keeps only its weight."""

from contextlib import suppress

from rich.style import Style
from rich.text import Text
from textual.color import Color, ColorParseError

from unodsl.i18n.marked import Marked
from unodsl.room.words import Words

FELT, PANEL, WHITE, BLACK, GOLD = "#10261f", "#0a1814", "#ffffff", "#15151a", "#ffd75f"
_MUTED = "#93ada3"
# Richer than the web's colours of the same names, which serve for any other.
_TUNED = {
    "red": "#d7263d", "yellow": "#f5c518", "green": "#1f9143", "blue": "#1c6fe0",
    "pink": "#e0479e", "teal": "#0f9199", "orange": "#f78c1f", "purple": "#7d3fc9",
}  # fmt: skip
_SPARE = ("#a5673f", "#5f87af", "#afd75f", "#af5f87", "#5fd7d7", "#8a8a8a")
_LIGHT = 0.6


class Theme:
    def __init__(self, words: Words, colored: bool) -> None:
        self.words, self.colored = words, colored
        self._colors = {name: _color(name, n) for n, name in enumerate(words.program.colors)}
        self.ground = self._style("#e8efe9", FELT)
        self.panel = self._style("#e8efe9", PANEL)
        self.text = Style()
        self.strong = self._style(WHITE, bold=True)
        self.muted = self._style(_MUTED)
        self.faint = self._style("#3d5a50")
        self.accent = self._style(GOLD, bold=True)
        self.alarm = self._style(WHITE, "#b3132b", bold=True) + Style(reverse=not colored)
        self.button = self._style(WHITE, "#2c4a40")
        self.chosen = self._style(BLACK, GOLD, bold=True) + Style(reverse=not colored)

    def face(self, color: str | None, dimmed: bool = False) -> Style:
        """A card's, whose ground is its colour."""
        ground = self._colors[color] if color else Color.parse(BLACK)
        if dimmed:
            ground = ground.blend(Color.parse("#141414"), 0.58)
            return self._style("#b4b4b4", ground.hex) + Style(dim=not self.colored)
        return self._style(BLACK if ground.brightness > _LIGHT else WHITE, ground.hex, bold=True)

    def paint(self, color: str) -> Style:
        return self._style(self._colors[color].hex)

    def colorful(self, line: str) -> Text:
        """The line, with each card and colour that it names in that colour."""
        text = Text()
        for fragment in Marked(line).fragments:
            ink = fragment.color and self._colors.get(fragment.color)
            lighter = ink.blend(Color.parse(WHITE), 0.35).hex if ink else None
            text.append(fragment.text, self._style(lighter, bold=True) if lighter else None)
        return text

    def _style(self, ink: str, ground: str | None = None, bold: bool = False) -> Style:
        return Style(color=ink, bgcolor=ground, bold=bold) if self.colored else Style(bold=bold)


def _color(name: str, place: int) -> Color:
    with suppress(ColorParseError):
        if name.isalpha() and (known := Color.parse(_TUNED.get(name, name))).a == 1:
            return known
    return Color.parse(_SPARE[place % len(_SPARE)])
