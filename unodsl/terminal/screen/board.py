"""Paints the whole table, from the top down: seats, piles beside the log, prompt, hand and keys."""

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from unodsl.engine.events import Event
from unodsl.terminal.screen.canvas import THIN, Canvas, clipped, flowed, wrapped
from unodsl.terminal.screen.cards import CardPainter
from unodsl.terminal.screen.controls import GO_ON, TOOLS, Button, Tool
from unodsl.terminal.screen.hand import paint_hand
from unodsl.terminal.screen.piles import PilePainter
from unodsl.terminal.screen.scene import Scene
from unodsl.terminal.screen.seats import SeatPainter
from unodsl.terminal.screen.theme import Theme

_SMALLEST = (56, 18)
_WIDEST = 132
_PILES = 6
_LONGEST_PROMPT = 4
_FRAMED_LOG = 9
_ONE_ROW = 14


class Painter:
    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        self.words, self.language = scene.words, scene.language
        self.cards = CardPainter(theme)
        self._seats = SeatPainter(scene, self.cards)
        self._piles = PilePainter(scene, self.cards)

    def paint(self, width: int, height: int) -> Canvas:
        canvas, scene = Canvas(width, height, self.theme.ground), self.scene
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            small = self.language.text("Please make the window larger.")
            canvas.centre(0, height // 2, width, small, self.theme.accent)
            return canvas
        self._title(canvas)
        self._keys(canvas)
        rest = Region(max(width - _WIDEST, 0) // 2, 1, min(width, _WIDEST), height - 2)
        prompt = wrapped(self.theme.colorful(scene.notice or scene.prompt()), rest.width - 2)
        prompt = prompt[:_LONGEST_PROMPT]
        buttons = self._button_rows(rest.width - 2)
        hand = self._hand_height(height)
        talk = max(len(prompt) + len(buttons), 3 if scene.people and height >= 24 else 1)
        air = int(height >= 30)
        seats = self._seats.height(rest.width, rest.height - hand - talk - _PILES - 2 - 3 * air)
        rest = rest.shrink((air, 0, air, 0))
        top, rest = rest.split_horizontal(min(seats, rest.height))
        self._seats.paint(canvas, top)
        middle, rest = rest.split_horizontal(max(rest.height - hand - talk, 0))
        piles, log = middle.shrink((air, 0, air, 0)).split_vertical(max(rest.width // 2, 36))
        self._piles.paint(canvas, piles)
        self._log(canvas, log)
        strip, rest = rest.split_horizontal(talk)
        self._talk(canvas, strip, prompt, buttons)
        if scene.viewer is not None:
            paint_hand(canvas, rest, scene, self.cards)
        elif scene.people:
            for place in range(-2, 3):
                back = Region(width // 2 - 4 + place * 10, rest.bottom - 5, 9, 5)
                self.cards.face_down(canvas, back.intersection(rest))
        return canvas

    def log_line(self, event: Event) -> Text | None:
        """None for cards that move, since the rules say what that means."""
        if event.kind == "round":
            over = self.language.text("Round {n} is over.", n=event.values()["round"])
            return Text.assemble((f"── {over} ──", self.theme.muted))
        if event.kind == "move":
            return None
        line = self.theme.colorful(self.words.event(event, self.scene.viewer))
        if event.kind in ("announce", "trace"):
            line.stylize_before(self.theme.muted if event.kind == "trace" else self.theme.accent)
        return line

    def _hand_height(self, height: int) -> int:
        if not self.scene.people:
            return 0
        if height >= 40 and len(self.scene.hand) > _ONE_ROW:
            return 12
        return 8 if height >= 34 else 6 if height >= 22 else 3

    def _title(self, canvas: Canvas) -> None:
        theme, view = self.theme, self.scene.view
        canvas.fill(Region(0, 0, canvas.width, 1), theme.panel)
        x = canvas.write(0, 0, " UNO ", theme.alarm)
        direction = f"{'↻' if view.clockwise else '↺'} {self.words.direction(view)} "
        direction = f"{self.scene.clocks}  {direction}".lstrip()
        round = self.language.text("Round {n}", n=view.round)
        room = canvas.width - x - cell_len(direction + round) - 6
        name = clipped(self.words.own_text(self.words.program.name), room)
        x = canvas.write(x + 1, 0, name, theme.strong)
        canvas.write(x, 0, f" · {round}", theme.text)
        canvas.write(canvas.width - cell_len(direction), 0, direction, theme.accent)

    def _keys(self, canvas: Canvas) -> None:
        theme, scene, y = self.theme, self.scene, canvas.height - 1
        canvas.fill(Region(0, y, canvas.width, 1), theme.panel)
        borrowed = {button.key for button in scene.buttons}
        own = ("hint", "why", "judge")
        items: list[tuple[str, str, Tool | None]] = [
            ("" if tool.key in borrowed else tool.key.upper(), self.language.text(tool.label), tool)
            for tool in TOOLS
            if scene.people or tool.name not in own
        ]
        if scene.people:
            items[:0] = [("←→", self.language.text("Pick"), None)]
            items[1:1] = [("Enter", self.language.text("Play"), None)]
        while sum(cell_len(key + label) + 2 for key, label, _ in items) > canvas.width:
            del items[-4]
        spare = canvas.width - sum(cell_len(key + label) + 1 for key, label, _ in items)
        gap = min(spare // len(items), 3)
        x = (spare - gap * (len(items) - 1)) // 2
        for key, label, tool in items:
            end = canvas.write(canvas.write(x, y, key, theme.accent) + 1, y, label, theme.muted)
            canvas.mark(Region(x, y, end - x, 1), tool)
            x = end + gap

    def _log(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, self.theme.panel)
        canvas.mark(area, next(tool for tool in TOOLS if tool.name == "log"))
        if area.height >= _FRAMED_LOG:
            canvas.frame(area, THIN, self.theme.faint)
            area = area.shrink((1, 1, 1, 1))
        lines: list[Text] = []
        for event in reversed(self.scene.snapshot.log):
            if len(lines) >= area.height:
                break
            if text := self.log_line(event):
                first, *others = wrapped(text, area.width - 3)
                lines[:0] = [first, *(Text(" ") + line for line in others)]
        for y, line in enumerate(lines[max(len(lines) - area.height, 0) :], area.y):
            canvas.rich(area.x + 1, y, line, self.theme.text)

    def _button_rows(self, width: int) -> list[list[tuple[str, Button]]]:
        """At most two: those around the cursor."""

        def text(button: Button) -> str:
            key = "" if button.label.lower().startswith(button.key) else f"{button.key.upper()} "
            return f"[ {clipped(key + button.label, width - 4)} ]"

        rows = flowed(((text(button), button) for button in self.scene.buttons), width, 1)
        at = next((n for n, row in enumerate(rows) if self.scene.cursor in dict(row).values()), 0)
        first = max(min(at, len(rows) - 2), 0)
        return rows[first : first + 2]

    def _talk(
        self, canvas: Canvas, area: Region, prompt: list[Text], rows: list[list[tuple[str, Button]]]
    ) -> None:
        scene, theme, y = self.scene, self.theme, area.y
        style = theme.strong if scene.notice else theme.accent
        for line in prompt:
            waiting = not scene.notice and scene.snapshot.prompt.code == "waiting"
            x = area.x + (area.width - line.cell_len) // 2
            canvas.rich(x, y, line, theme.muted if waiting else style)
            y += 1
        for row in rows:
            x = area.x + (area.width - sum(cell_len(text) + 1 for text, _ in row) + 1) // 2
            for text, button in row:
                x = self._button(canvas, x, y, button, text) + 1
            y += 1
        if y < area.bottom and scene.time_left is not None:
            left = round(scene.time_left * 24)
            skip = self.language.text("Space lets it go")
            bar = f"{'━' * left}{'·' * (24 - left)}  {skip}"
            canvas.centre(area.x, area.bottom - 1, area.width, bar, theme.muted)
            canvas.mark(Region(area.x, area.bottom - 1, area.width, 1), GO_ON)
        elif y < area.bottom:
            canvas.centre(area.x, area.bottom - 1, area.width, scene.caption(), theme.muted)

    def _button(self, canvas: Canvas, x: int, y: int, button: Button, text: str) -> int:
        theme, value = self.theme, button.action and button.action.value
        chosen = button == self.scene.cursor
        style = theme.chosen if chosen else theme.button
        if isinstance(value, str) and value in self.words.program.colors and theme.colored:
            style = theme.face(value)
        if theme.colored or chosen:
            text = f"▶ {text[2:-2]} ◀" if chosen else f"  {text[2:-2]}  "
        end = canvas.write(x, y, text, style)
        if button.key:
            canvas.write(x + 2, y, text[2], Style(bold=True, underline=True))
        canvas.mark(Region(x, y, end - x, 1), button)
        return end
