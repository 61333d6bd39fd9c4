"""The widget that shows the painted table, and passes on what is pressed and clicked."""

from collections.abc import Callable, Hashable

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from unodsl.terminal.screen.canvas import Canvas

_LEFT_BUTTON = 1


class Felt(Widget, can_focus=True):
    DEFAULT_CSS = "Felt { width: 100%; height: 100%; }"

    def __init__(
        self,
        paint: Callable[[int, int], Canvas],
        pressed: Callable[[events.Key], None],
        clicked: Callable[[Hashable, bool], None],
        hovered: Callable[[Hashable], None],
    ) -> None:
        super().__init__()
        self._paint, self._pressed, self._clicked, self._hovered = paint, pressed, clicked, hovered
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if not self._canvas or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self._paint(*self.size)
        return self._canvas

    def repaint(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return Strip(canvas.segments(y)) if y < canvas.height else Strip.blank(canvas.width)

    def on_key(self, event: events.Key) -> None:
        if self.screen.is_active and not event.key.startswith("ctrl+"):
            event.stop()
            self._pressed(event)

    def on_click(self, event: events.Click) -> None:
        if self.screen.is_active:
            self._clicked(self.canvas.meaning_at(event.x, event.y), event.button > _LEFT_BUTTON)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hovered(self.canvas.meaning_at(event.x, event.y))
