"""The table's colours. Under `NO_COLOR` each style keeps only its weight."""

from rich.style import Style
from rich.text import Text
from textual.color import Color

from unodsl.i18n.marked import Marked
from unodsl.room.words import Words
from unodsl.rulebook.paints import BLACK, WHITE, ink_on, paints

FELT, PANEL, GOLD = "#10261f", "#0a1814", "#ffd75f"
_MUTED = "#93ada3"


class Theme:
    def __init__(self, words: Words, colored: bool) -> None:
        self.words, self.colored = words, colored
        self._colors = paints(words.program)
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
        return self._style(ink_on(ground), ground.hex, bold=True)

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
