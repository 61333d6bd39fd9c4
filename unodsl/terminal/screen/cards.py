"""Paints a card at any size, from one line of a few characters up."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from unodsl.diagnostics import printable
from unodsl.names import identifier
from unodsl.program.model import Card
from unodsl.terminal.screen.canvas import DOUBLE, HEAVY, THIN, Canvas, clipped, flowed
from unodsl.terminal.screen.theme import Theme

_BIG = {
    "0": ("┏━┓", "┃ ┃", "┗━┛"), "1": ("╺┓ ", " ┃ ", "╺┻╸"), "2": ("╺━┓", "┏━┛", "┗━╸"),
    "3": ("╺━┓", " ━┫", "╺━┛"), "4": ("╻ ╻", "┗━┫", "  ╹"), "5": ("┏━╸", "┗━┓", "╺━┛"),
    "6": ("┏━╸", "┣━┓", "┗━┛"), "7": ("╺━┓", "  ┃", "  ╹"), "8": ("┏━┓", "┣━┫", "┗━┛"),
    "9": ("┏━┓", "┗━┫", "╺━┛"), "+": (" ", "+", " "), "W": ("╻   ╻", "┃ ╻ ┃", "┗━┻━┛"),
}  # fmt: skip
_SUIT = 4
_SMALL = 5


class CardPainter:
    def __init__(self, theme: Theme) -> None:
        self.theme, self.words = theme, theme.words
        language, self.colors = self.words.language, self.words.program.colors
        self._names = {color: printable(language.color(color)) for color in self.colors}
        self._initials = {
            color: _shortest_start(name, list(self._names.values())).capitalize()
            for color, name in self._names.items()
        }

    def chip(self, card: Card) -> str:
        """The shortest text that tells a card from the others."""
        color = card.color and (self.words.shapes.get(card.color) or self._initials[card.color])
        mark = f"/{self._initials[card.second_color]}" if card.second_color else ""
        return f"{color or ''}{self._icon(card)}{mark or '*' * bool(self._mark(card))}"

    def spread(self, canvas: Canvas, area: Region, cards: Sequence[Card], more: str = "") -> None:
        """As small cards if they fit, or else as chips, with a count of any that are left over."""
        if area.height >= 3 and not more and _SMALL * len(cards) <= area.width:
            step = min(area.width // max(len(cards), 1), _SMALL + 3)
            width = _SMALL + 2 if step >= _SMALL + 2 else _SMALL
            x = area.x + (area.width - step * len(cards) + step - width) // 2
            beside = next((card.color for card in cards if card.color), None)
            for place, card in enumerate(cards):
                spot = Region(x + place * step, area.y, width, 3)
                self.paint(canvas, spot, card, beside=beside)
            return
        texts = [(self.chip(card), self.theme.face(card.color)) for card in cards]
        texts += [(more, self.theme.muted)] if more else []
        # Shapes and icons with no gap between them cannot be told apart.
        padded = [(f" {text} ", style) for text, style in texts]
        for chips, gap in ((padded, 1), (texts, 1), (texts, int(bool(self.words.shapes)))):
            if len(lines := flowed(chips, area.width, gap)) <= area.height:
                break
        while len(lines) > area.height and texts:
            texts.pop()
            rest = f"…{max(len(cards) - len(texts), 1)}"
            lines = flowed([*texts, (rest, self.theme.muted)], area.width, gap)
        for y, line in enumerate(lines[: area.height], area.y + (area.height - len(lines)) // 2):
            x = area.x + (area.width - sum(cell_len(text) + gap for text, _ in line) + gap) // 2
            for text, style in line:
                x = canvas.write(x, y, text, style) + gap

    def paint(
        self,
        canvas: Canvas,
        area: Region,
        card: Card,
        lines: str = THIN,
        dimmed: bool = False,
        beside: str | None = None,
    ) -> None:
        """A wild is striped in the colours that go with the colour `beside` it."""
        style, (x, y, width, height) = self.theme.face(card.color, dimmed), area
        canvas.fill(area, style)
        if height < 3:
            ends = {THIN: "  ", HEAVY: "* "}.get(lines, "[]")
            canvas.write(x, y, ends[0] + " " * (width - 2) + ends[1], style)
            canvas.centre(x + 1, y, width - 2, self.chip(card), style)
            return
        canvas.frame(area, lines, self.theme.chosen if lines == DOUBLE and height == 3 else style)
        inside, rows = width - 2, self._picture(card, width - 2, height - 2)
        for row, text in enumerate(rows, y + (height - len(rows)) // 2):
            canvas.centre(x + 1, row, inside, text, style)
        corner = ("" if card.second_color else self._mark(card)) or self._icon(card) * (height > 3)
        after = canvas.write(x + 1, y, clipped(corner, inside), style)
        if card.second_color:
            second = self.words.shapes.get(card.second_color) or self._initials[card.second_color]
            patch = f" {second} "[: max(x + 1 + inside - after, 0)]
            canvas.write(after, y, patch, self.theme.face(card.second_color, dimmed))
        if card.color:
            canvas.centre(x + 1, area.bottom - 1, inside, self._label(card.color, inside), style)
        elif self.theme.colored and self.colors:
            start = self.colors.index(beside) // _SUIT * _SUIT if beside else 0
            stripes = self.colors[start : start + _SUIT]
            for place in range(inside):
                stripe = self.theme.paint(stripes[place * len(stripes) // inside])
                canvas.write(x + 1 + place, area.bottom - 1, "■", stripe)

    def face_down(self, canvas: Canvas, area: Region, lines: str = THIN) -> None:
        style = self.theme.face(None)
        canvas.fill(area, style)
        canvas.frame(area, lines, style)
        for y in range(area.y + 1, area.bottom - 1):
            canvas.write(area.x + 1, y, "░" * (area.width - 2), self.theme.muted)
        canvas.centre(area.x, area.y + area.height // 2, area.width, " UNO ", self.theme.accent)

    def _picture(self, card: Card, width: int, height: int) -> list[str]:
        icon = self._icon(card)
        if height < 3:
            return [icon]
        if all(char in _BIG for char in icon):
            big = ["".join(_BIG[char][row] for char in icon) for row in range(3)]
            if len(big[0]) <= width:
                return big
        title = self.words.own_text(card.title) or printable(self.words.language.kind(card.kind))
        lines = textwrap.wrap(title, width, break_long_words=False)
        fits = len(lines) < height and all(cell_len(line) <= width for line in lines)
        if identifier(title) == identifier(icon) or not fits:
            return ["", icon, ""]
        return [icon, *lines] if len(lines) > 1 else ["", icon, *lines]

    def _label(self, color: str, width: int) -> str:
        name, shape = self._names[color], self.words.shapes.get(color, "")
        choices = (f"{shape} {name}", shape + name, shape) if shape else (name, name[:3])
        fitting = (text for text in choices if cell_len(text) <= width)
        text = next(fitting, shape or self._initials[color])
        return text if shape or len(text) >= len(self._initials[color]) else self._initials[color]

    def _icon(self, card: Card) -> str:
        number = "" if card.number is None or not card.kind.isdigit() else card.kind
        return printable(card.icon or number or (card.title or card.kind)[:3].capitalize())

    def _mark(self, card: Card) -> str:
        """What a card's name adds to its colour and kind."""
        rest = card.name.removeprefix(card.color or "").strip().removeprefix(card.kind)
        return self.words.own_text(rest.strip())


def _shortest_start(name: str, among: list[str]) -> str:
    starts = (name[:length] for length in range(1, len(name)))
    return next((s for s in starts if sum(other.startswith(s) for other in among) == 1), name)
