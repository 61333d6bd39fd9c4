"""What opens over the table. The bots wait while any of these is open."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from unodsl.terminal.screen.theme import GOLD, PANEL

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Escape closes it, and so does a click on its last line or outside it."""

    DEFAULT_CSS = f"""
    Dialog {{ align: center middle; }}
    Dialog > Vertical {{
        width: 78; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: {PANEL}; color: #e8efe9; border: round {GOLD};
    }}
    Dialog #title {{ text-align: center; text-style: bold; color: {GOLD}; margin-bottom: 1; }}
    Dialog #close {{ text-align: center; text-style: bold; color: {GOLD}; margin-top: 1; }}
    Dialog .other {{ text-align: center; color: {GOLD}; }}
    Dialog VerticalScroll {{ height: auto; max-height: 70vh; scrollbar-size-vertical: 1; }}
    Dialog OptionList, Dialog OptionList:focus {{ max-height: 70vh; border: none; }}
    Dialog OptionList:focus > .option-list--option-highlighted {{ text-style: bold underline; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str, closing: str) -> None:
        super().__init__()
        self._heading, self._closing_line = title, closing

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(self._heading), id="title")
            yield from self.body()
            yield Static(Text(self._closing_line), id="close")

    def body(self) -> ComposeResult:
        yield from ()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self or (event.widget and event.widget.id == "close"):
            self.action_close()


class Page(Dialog[str]):
    """Something to read, which scrolls. `others` are keys with labels, and it gives the key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q", "close")]

    def __init__(
        self,
        title: str,
        content: RenderableType,
        closing: str,
        from_end: bool = False,
        others: Sequence[tuple[str, str]] = (),
    ) -> None:
        super().__init__(title, closing)
        self._content, self._from_end, self._others = content, from_end, dict(others)

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._content)
        for key, label in self._others.items():
            yield Static(Text(f"{key.upper()}: {label}"), name=key, classes="other")

    def on_key(self, event: events.Key) -> None:
        self._choose(event.key.lower())

    def on_click(self, event: events.Click) -> None:
        self._choose(event.widget and event.widget.name)

    def _choose(self, key: object) -> None:
        if self.is_active and isinstance(key, str) and key in self._others:
            self.dismiss(key)

    def on_mount(self) -> None:
        if self._from_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)


class Menu(Dialog[int]):
    """Gives the place of the option that is picked."""

    def __init__(self, title: str, options: Sequence[Text], closing: str) -> None:
        super().__init__(title, closing)
        self._options = options

    def body(self) -> ComposeResult:
        yield OptionList(*self._options)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(event.option_index)


class LineDialog(Dialog[str]):
    def body(self) -> ComposeResult:
        yield Input(max_length=200)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            self.dismiss(event.value)
