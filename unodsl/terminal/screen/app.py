"""Runs the full-screen table: keys, clicks and the clock."""

import os
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.refusals import IllegalAction
from unodsl.i18n import Language
from unodsl.terminal.driver import Entry, RoundEnd, TableDriver
from unodsl.terminal.plain_text import PlainText
from unodsl.terminal.screen import pages
from unodsl.terminal.screen.board import Painter
from unodsl.terminal.screen.controls import (
    DETAILS,
    SEAT_KEYS,
    TOOLS,
    Button,
    HandCard,
    SeatSpot,
    Tool,
)
from unodsl.terminal.screen.dialogs import Dialog, LineDialog, Menu, Page
from unodsl.terminal.screen.felt import Felt
from unodsl.terminal.screen.scene import Scene
from unodsl.terminal.screen.theme import Theme
from unodsl.terminal.screen.titles import TitledLanguage
from unodsl.terminal.words import Words

_BOT_NAMES = ("Ada", "Bruno", "Cleo", "Dino", "Elsa", "Finn", "Gus", "Hugo", "Iris", "Juno")
_TICK = 0.1
_PACES = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0)
_PAGE_WIDTH = 72


def play_full_screen(driver: TableDriver, language: Language) -> None:
    """Raises whatever `UnoError` stopped the game, once the terminal is itself again."""
    app = TableApp(driver, language)
    if stopped_by := app.run():
        raise stopped_by
    if app.return_code:
        raise UnoError("the full-screen table failed; --plain plays line by line")
    print(PlainText(app.words).scores(tuple(driver.game.scores)))
    if driver.game.over:
        print(*app.words.match_verdict(driver.game), sep="\n")


class TableApp(App[BaseException]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, driver: TableDriver, language: Language) -> None:
        colored = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not colored)
        seating, program = driver.seating, driver.game.rules.program
        language = TitledLanguage(language.code, program)
        people = [language.text("Player {n}", n=seat + 1) for seat in seating.people]
        names = seating.all_names(people, _BOT_NAMES)
        self.driver, self.language = driver, language
        self.words = Words(language, program, names, seating.symbols or not colored)
        self.scene = Scene(driver, self.words)
        self.painter = Painter(self.scene, Theme(self.words, colored))
        self.felt = Felt(self.painter, self._pressed, self._clicked, self._hovered)
        self._clock: list[Timer] = []

    def compose(self) -> ComposeResult:
        yield self.felt

    def on_mount(self) -> None:
        self.felt.focus()
        self._go_on()

    # The clock

    def _go_on(self) -> None:
        """Shows the table as it now is, and starts the wait for whatever comes by itself."""
        self._stop_clock()
        self.felt.repaint()
        if self.driver.game.over:
            verdict = " ".join(self.words.match_verdict(self.driver.game))
            page = Page(
                verdict, pages.match_page(self.painter), self.language.text("Enter: finish")
            )
            self.push_screen(page, lambda _: self.exit())
        elif (pause := self.scene.pause()) is not None:
            started = time.monotonic()

            def count_down() -> None:
                self.scene.time_left = max(1 - (time.monotonic() - started) / pause, 0)
                self.felt.repaint()

            def time_is_up() -> None:
                # A timer that was stopped may have fired already.
                if timer in self._clock:
                    self._use("go_on")

            # Textual skips a tick that is late already, and a one-off timer would have no other.
            timer = self.set_interval(max(pause, 0.001), lambda: self.call_next(time_is_up))
            self._clock.append(timer)
            if self.scene.pressing and pause:
                self._clock.append(self.set_interval(_TICK, count_down))
                count_down()

    def _stop_clock(self) -> None:
        while self._clock:
            self._clock.pop().stop()
        self.scene.time_left = None

    def action_go_on(self) -> None:
        if self.driver.intent:
            self._show(self.driver.let_bot_act())
        elif self.scene.handing_over and self.scene.viewer is not None:
            self._show_hand(None)

    def _show_hand(self, seat: int | None) -> None:
        self.scene.viewer = seat
        self.scene.update()
        self._go_on()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """A refusal is shown, and any other error ends the game with its message."""
        try:
            yield
        except IllegalAction as refusal:
            self._notice(self.words.refusal(refusal))
        except UnoError as error:
            self._stop_clock()
            self.exit(error)

    def _show(self, news: list[Entry]) -> None:
        end = next((entry for entry in news if isinstance(entry, RoundEnd)), None)
        if end and self.scene.shared:
            self.scene.viewer = None
        self.scene.update(news)
        if not end:
            self._go_on()
            return
        closing = [entry for entry in news[: news.index(end)] if isinstance(entry, Event)]
        summary = pages.round_page(self.painter, end, closing)
        page = Page(
            self.words.round_verdict(end.result), summary, self.language.text("Enter: go on")
        )
        self._open(page)
        if not self.scene.people:
            self.set_timer(max(self.driver.seating.grace, _TICK), page.action_close)

    def _take(self, seat: int, action: Action | str) -> None:
        with self._reporting():
            self._show(self.driver.act(seat, str(action)))

    # Keys and clicks

    def _pressed(self, event: events.Key) -> None:
        scene, key = self.scene, (event.character or "").lower()
        steps = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        others = {" ": "go_on", "/": "type", "+": "faster", "=": "faster", "-": "slower"}
        others |= {tool.key: tool.name for tool in (*TOOLS, DETAILS)} | {"f1": "rules"}
        if event.key in steps:
            scene.move_cursor(steps[event.key])
        elif event.key in ("up", "down"):
            scene.switch_row()
        elif event.key == "enter":
            self._clicked(scene.cursor, False)
        elif key and (button := next((b for b in scene.buttons if b.key == key), None)):
            self._clicked(button, False)
        elif key and key in SEAT_KEYS:
            mine = [
                opportunity
                for opportunity in self.driver.opportunities
                if opportunity.seat == SEAT_KEYS.find(key)
            ]
            if mine:
                self._take(*min(mine, key=lambda opportunity: opportunity.action.kind != "call"))
        elif name := others.get(key or event.key):
            self._use(name)
        self.felt.repaint()

    def _use(self, name: str) -> None:
        with self._reporting():
            getattr(self, f"action_{name}")()

    def _hovered(self, spot: Hashable) -> None:
        if isinstance(spot, HandCard | Button) and spot != self.scene.cursor:
            self.scene.cursor = spot
            self.felt.repaint()

    def _clicked(self, spot: Hashable, asking_why: bool) -> None:
        scene, seat = self.scene, self.scene.viewer
        if isinstance(spot, Tool):
            self._use(spot.name)
        elif isinstance(spot, HandCard | Button) and asking_why:
            scene.cursor = spot
            self._use("why")
        elif isinstance(spot, Button):
            self._take(spot.seat, spot.action) if spot.action else self._show_hand(spot.seat)
        elif isinstance(spot, HandCard) and seat is not None:
            scene.cursor = spot
            card = scene.hand[spot.place]
            self._pick(seat, scene.actions_on(spot.place) or [card.name], self.words.card(card))
        elif isinstance(spot, SeatSpot):
            aimed = [action for action in scene.legal if action.seat == spot.seat]
            if aimed and seat is not None:
                self._pick(seat, aimed, self.words.names[spot.seat])
            else:
                self.action_details()

    def _pick(self, seat: int, actions: list[Any], title: str, ask: bool = False) -> None:
        """One action is taken at once, unless `ask`. Several are offered in a menu."""
        if len(actions) == 1 and not ask:
            self._take(seat, actions[0])
            return
        options = [self.painter.theme.colorful(self.words.action(action)) for action in actions]
        menu = Menu(title, options, self.language.text("Esc: back"))
        self._open(menu, lambda place: self._take(seat, actions[place]))

    def _open(self, dialog: Dialog[Any], then: Callable[[Any], None] | None = None) -> None:
        def closed(result: object) -> None:
            self._go_on()
            if then and result is not None:
                then(result)

        self._stop_clock()
        self.felt.repaint()
        self.push_screen(dialog, closed)

    def _read(self, title: str, content: RenderableType, from_end: bool = False) -> None:
        self._open(Page(title, content, self.language.text("Esc: back"), from_end))

    def _notice(self, text: str) -> None:
        self.scene.notice = text
        self.felt.repaint()

    # The tools

    def action_draw_pile(self) -> None:
        """The pile stands for the first move that the rules declare with no card or seat."""
        moves = (rule for rule in self.words.program.actions if rule.kind == "move")
        word = next((rule.word for rule in moves if not rule.takes), None)
        if word and self.scene.viewer is not None:
            self._take(self.scene.viewer, word)

    def action_hint(self) -> None:
        hint = None if self.scene.viewer is None else self.driver.hint(self.scene.viewer)
        if hint:
            self.scene.point_at(hint)
            self._notice(self.language.text("Hint: {action}", action=self.words.action(hint)))
        else:
            self._notice(self.language.text("There is nothing for you to do now."))

    def action_why(self) -> None:
        scene, cursor = self.scene, self.scene.cursor
        if isinstance(cursor, HandCard) and scene.viewer is not None:
            card = scene.hand[cursor.place]
            ruling = self.driver.game.why(scene.viewer, card.name)
            title, about = self.words.titled(card), self.words.about(card)
        elif isinstance(cursor, Button) and cursor.action:
            ruling = self.driver.game.why(cursor.seat, cursor.action)
            title, about = cursor.label, ""
        else:
            self._notice(self.language.text("Pick a card first."))
            return
        lines = self.words.why(ruling) + (["", about] if about else [])
        self._read(title, pages.lines_page(self.painter, lines))

    def action_rules(self) -> None:
        lines = self.words.rulebook(min(_PAGE_WIDTH, self.size.width - 6)).splitlines()
        self._read(self.language.text("Rules"), pages.lines_page(self.painter, lines))

    def action_log(self) -> None:
        content = pages.log_page(self.painter, list(self.driver.log))
        self._read(self.language.text("Log"), content, from_end=True)

    def action_details(self) -> None:
        self._read(self.language.text("The table"), pages.details_page(self.painter))

    def action_help(self) -> None:
        title = self.language.text("Keys (the seed of this game is {n})", n=self.driver.game.seed)
        self._read(title, pages.help_page(self.painter))

    def action_judge(self) -> None:
        seat = self.scene.viewer
        if seat is not None and (judged := self.driver.game.judged(seat)):
            self._pick(seat, judged, self.language.text("For people to judge"), ask=True)
        else:
            self._notice(self.language.text("There is nothing to judge now."))

    def action_type(self) -> None:
        if (seat := self.scene.viewer) is not None:
            dialog = LineDialog(
                self.language.text("Type an action."), self.language.text("Esc: back")
            )
            legal = self.scene.legal
            self._open(dialog, lambda line: self._take(seat, self.words.to_engine(line, legal)))

    def action_faster(self) -> None:
        self._change_pace(-1)

    def action_slower(self) -> None:
        self._change_pace(1)

    def _change_pace(self, step: int) -> None:
        seating = self.driver.seating
        beyond = [pace for pace in _PACES[::step] if (pace - seating.pace) * step > 0]
        self.driver.seating = seating.changed(pace=beyond[0] if beyond else None)
        pace = f"{self.driver.seating.pace:g}"
        self._notice(self.language.text("The bots pause for {seconds} s.", seconds=pace))

    def action_stop(self) -> None:
        self.exit()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())
