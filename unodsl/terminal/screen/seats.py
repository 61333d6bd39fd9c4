"""Paints the seats in the order of play: one row, or a ring of two or more."""

from rich.cells import cell_len
from textual.geometry import Region

from unodsl.terminal.screen.canvas import HEAVY, THIN, Canvas, clipped
from unodsl.terminal.screen.cards import CardPainter
from unodsl.terminal.screen.controls import SeatSpot
from unodsl.terminal.screen.scene import Scene

_NARROWEST, _WIDEST, _GAP = 13, 44, 1


class SeatPainter:
    def __init__(self, scene: Scene, cards: CardPainter) -> None:
        self.scene, self.cards, self.theme = scene, cards, cards.theme
        self.count = len(scene.words.names)

    def height(self, width: int, spare: int) -> int:
        """The rows that it wants, given how many are `spare` beyond the fewest."""
        rows, _ = self._grid(width)
        busy = any(self._visible(seat) or self._notes(seat) for seat in range(self.count))
        return rows * (3 + min(max(spare - 3 * rows, 0) // rows, 2 if busy else 0))

    def paint(self, canvas: Canvas, area: Region) -> None:
        rows, columns = self._grid(area.width)
        width = min((area.width + _GAP) // columns - _GAP, _WIDEST)
        height = area.height // rows
        left = area.x + (area.width - columns * (width + _GAP) + _GAP) // 2
        for place, seat in enumerate(self.scene.view.order):
            row, step = divmod(place, columns)
            column = columns - 1 - step if row % 2 else step
            tile = Region(left + column * (width + _GAP), area.y + row * height, width, height)
            self._tile(canvas, tile, seat)
            if place + 1 == self.count:
                continue
            onward = self.scene.view.clockwise
            if step + 1 < columns:
                x = tile.x - 1 if row % 2 else tile.right
                arrow = "→" if onward != bool(row % 2) else "←"
                canvas.write(x, tile.y + height // 2, arrow, self.theme.accent)
            else:
                x = tile.x if row % 2 else tile.right - 1
                canvas.write(x, tile.bottom - 1, "↓" if onward else "↑", self.theme.accent)

    def _grid(self, width: int) -> tuple[int, int]:
        most = max((width + _GAP) // (_NARROWEST + _GAP), 1)
        rows = -(-self.count // most)
        return rows, -(-self.count // rows)

    def _visible(self, seat: int) -> bool:
        places, view = self.scene.places, self.scene.view
        return seat != view.seat and bool(places.face_up(view, seat) or places.backs(view, seat))

    def _notes(self, seat: int) -> list[str]:
        scene = self.scene
        piles = scene.places.labelled(scene.view, seat)
        return [*scene.words.facts(scene.view, seat), *map(scene.words.pile, piles)]

    def _tile(self, canvas: Canvas, tile: Region, seat: int) -> None:
        scene, theme, language, view = self.scene, self.theme, self.scene.language, self.scene.view
        waited_on = seat in scene.snapshot.prompt.seats
        style = theme.accent if waited_on else theme.muted
        canvas.fill(tile, theme.panel)
        canvas.frame(tile, HEAVY if waited_on else THIN, style)
        canvas.mark(tile, SeatSpot(seat))
        name = scene.words.names[seat]
        if scene.shared and seat in scene.people and not name.endswith(str(seat + 1)):
            name = f"{seat + 1} {name}"
        name = clipped(f"{'▶ ' * waited_on}{name}", tile.width - 4)
        canvas.write(tile.x + 1, tile.y, f" {name} ", theme.accent if waited_on else theme.strong)

        size, inside = view.hand_sizes[seat], tile.shrink((1, 1, 1, 1))
        points = language.text("{n} pts", n=view.scores[seat])
        canvas.write(tile.right - 1 - cell_len(points), tile.bottom - 1, points, theme.muted)
        notes = self._notes(seat)
        if notes and inside.height > 1:
            inside, last = inside.split_horizontal(-1)
            canvas.centre(last.x, last.y, last.width, ", ".join(notes), theme.text)
        elif notes:
            canvas.write(tile.right - 2, tile.y, "…", theme.accent)
        middle = inside.y + (inside.height - 1) // 2
        if seat in view.out:
            canvas.centre(inside.x, middle, inside.width, language.text("out"), theme.muted)
        elif self._visible(seat):
            self._known_cards(canvas, tile, inside, seat)
        else:
            number = f" {size} "
            backs = "▮" * min(size, inside.width - len(number) - 1)
            x = inside.x + (inside.width - len(backs) - len(number) + 1) // 2
            x = canvas.write(x, middle, backs, theme.muted)
            canvas.write(x, middle, number, theme.alarm if size == 1 else theme.strong)

    def _known_cards(self, canvas: Canvas, tile: Region, inside: Region, seat: int) -> None:
        scene, view = self.scene, self.scene.view
        size, faces = view.hand_sizes[seat], scene.places.face_up(view, seat)
        cards = faces or scene.places.backs(view, seat)
        self.cards.spread(canvas, inside, cards, "▮" * min(size - len(cards), inside.width))
        count = str(size) if faces else scene.language.text("{n} backs", n=size)
        count = count if cell_len(count) + 11 <= tile.width else str(size)
        style = self.theme.alarm if size == 1 else self.theme.strong
        canvas.write(tile.x + 1, tile.bottom - 1, count, style)
