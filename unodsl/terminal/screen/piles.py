"""Paints the middle of the table: the piles, the colour in force, the debt and labelled facts."""

from rich.text import Text
from textual.geometry import Region

from unodsl.engine.view import Pile
from unodsl.terminal.screen.canvas import Canvas, clipped, wrapped
from unodsl.terminal.screen.cards import CardPainter
from unodsl.terminal.screen.controls import DETAILS, DRAW_PILE
from unodsl.terminal.screen.scene import Scene

_SIDE = 14
_ROW = 3
_ROOMY = 40


class PilePainter:
    def __init__(self, scene: Scene, cards: CardPainter) -> None:
        self.scene, self.cards, self.theme, self.words = scene, cards, cards.theme, scene.words

    def paint(self, canvas: Canvas, area: Region) -> None:
        scene, words, view = self.scene, self.words, self.scene.view
        piles = scene.places.labelled(view, None)
        # Cards with no colour or icon, such as those of a side deck, are known by their titles.
        laid_out = [p for p in piles if any(card and (card.color or card.icon) for card in p.cards)]
        said = words.facts(view, None)
        said += [words.pile(pile) for pile in piles if pile.cards and pile not in laid_out]
        notes = [line for n in said for line in wrapped(self.theme.colorful(n), area.width - 2)]
        counted = scene.places.shows_draw_pile(view)
        extra = counted + len(notes) + _ROW * len(laid_out)
        least = counted + bool(notes or laid_out)
        roomy = area.height >= 8 + extra and area.width >= _ROOMY
        height = 7 if roomy else 5 if area.height >= 5 + least else 3
        y = area.y + max(area.height - height - extra, 0) // 2
        self._tops(canvas, Region(area.x, y, area.width, height))
        y += height + counted
        for pile in laid_out:
            rows = min((area.bottom - y) // len(laid_out), _ROW)
            self._laid_out(canvas, Region(area.x + 1, y, area.width - 2, max(rows, 0)), pile)
            y += rows
        for note in notes[: max(area.bottom - y, 0)]:
            canvas.rich(area.x + (area.width - note.cell_len) // 2, y, note, self.theme.text)
            canvas.mark(Region(area.x, y, area.width, 1), DETAILS)
            y += 1

    def _tops(self, canvas: Canvas, area: Region) -> None:
        scene, theme, words, view = self.scene, self.theme, self.words, self.scene.view
        counted, width = scene.places.shows_draw_pile(view), 11 if area.height > 5 else 9
        x = area.x + (area.width - (width + 2) * (1 + counted) - _SIDE) // 2 + 1
        if counted:
            spot = Region(x, area.y, width, area.height)
            if back := scene.places.draw_pile_back(view):
                self.cards.paint(canvas, spot, back, dimmed=True, beside=back.color)
            else:
                self.cards.face_down(canvas, spot)
            left = scene.language.text("{n} left", n=view.draw_size)
            canvas.centre(x - 1, spot.bottom, width + 2, left, theme.muted)
            canvas.mark(spot, DRAW_PILE)
            x += width + 2
        if view.top:
            spot = Region(x, area.y, width, area.height)
            self.cards.paint(canvas, spot, view.top, beside=view.color)
            canvas.mark(spot, DETAILS)
        x += width + 2
        middle = area.y + area.height // 2
        if view.color:
            canvas.write(x, middle - 1, scene.language.text("Colour"), theme.muted)
            name = clipped(words.color(view.color), _SIDE - 3)
            canvas.write(x, middle, f" {name} ", theme.face(view.color))
        if debt := words.debt(view):
            room = _SIDE - 3
            even = room if len(debt) <= room else min(len(debt) // 2 + 2, room)
            lines = wrapped(Text(debt), even)[-2:]
            for y, line in enumerate(lines, middle + 1 + (area.height > 3)):
                line.align("center", max(line.cell_len for line in lines))
                canvas.write(x, y, f" {line.plain} ", theme.alarm)

    def _laid_out(self, canvas: Canvas, area: Region, pile: Pile) -> None:
        if not area.height:
            return
        label = f"{clipped(self.words.own_text(pile.label), area.width // 3)}:"
        x = canvas.write(area.x, area.y + (area.height - 1) // 2, label, self.theme.muted) + 1
        seen = [card for card in pile.cards if card]
        hidden = len(pile.cards) - len(seen)
        spot = Region(x, area.y, area.right - x, area.height)
        self.cards.spread(canvas, spot, seen, f"▮{hidden}" if hidden else "")
        canvas.mark(area, DETAILS)
