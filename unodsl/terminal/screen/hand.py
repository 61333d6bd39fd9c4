"""Paints the viewer's hand, with cards as large as their number allows."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from unodsl.terminal.screen.canvas import DOUBLE, HEAVY, THIN, Canvas
from unodsl.terminal.screen.cards import CardPainter
from unodsl.terminal.screen.controls import HandCard
from unodsl.terminal.screen.scene import Scene


class _Size(NamedTuple):
    width: int
    height: int
    gap: int
    # The rows by which a playable card stands out.
    lift: int


_SIZES = (
    _Size(11, 7, 1, 1), _Size(9, 5, 1, 1), _Size(9, 5, 0, 1), _Size(7, 5, 1, 1), _Size(7, 5, 0, 1),
    _Size(5, 5, 1, 1), _Size(5, 5, 0, 1), _Size(7, 3, 0, 0), _Size(5, 3, 0, 0),
)  # fmt: skip


def paint_hand(canvas: Canvas, area: Region, scene: Scene, cards: CardPainter) -> None:
    count = len(scene.hand)
    if not count:
        return
    line = _Size(max(cell_len(cards.chip(card)) if card else 1 for card in scene.hand) + 2, 1, 0, 0)
    size = next((size for size in _SIZES if _room(area, size) >= count), line)
    room = max(_room(area, size), 1)
    # A hand that not even the smallest size can hold is shown a page at a time.
    first = scene.cursor.place // room * room if isinstance(scene.cursor, HandCard) else 0
    shown = range(first, min(first + room, count))
    rows = -(-len(shown) // max(_across(area, size), 1))
    across = -(-len(shown) // rows)
    left = area.x + (area.width - across * (size.width + size.gap) + size.gap) // 2
    top = area.y + (area.height - rows * (size.height + size.lift)) // 2
    choosing = any(action.card or action.kind == "move" for action in scene.legal)
    for place in shown:
        row, column = divmod(place - first, across)
        playable = bool(scene.actions_on(place))
        x = left + column * (size.width + size.gap)
        y = top + row * (size.height + size.lift)
        lines = DOUBLE if scene.cursor == HandCard(place) else HEAVY if playable else THIN
        spot = Region(x, y + (0 if playable else size.lift), size.width, size.height)
        dimmed = choosing and not playable
        if card := scene.hand[place]:
            cards.paint(canvas, spot, card, lines, dimmed, scene.view.color)
        else:
            cards.face_down(canvas, spot, lines)
        canvas.mark(Region(x, y, size.width, size.height + size.lift), HandCard(place))
        if size.lift and lines == DOUBLE:
            arrow, at = ("▲", spot.bottom) if playable else ("▼", y)
            canvas.centre(x, at, size.width, arrow, cards.theme.accent)


def _across(area: Region, size: _Size) -> int:
    return (area.width + size.gap) // (size.width + size.gap)


def _room(area: Region, size: _Size) -> int:
    return _across(area, size) * (area.height // (size.height + size.lift))
