"""Runs the full-screen table: keys, clicks and the clock."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from unodsl.diagnostics import UnoError, printable
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.refusals import IllegalAction
from unodsl.i18n import Language
from unodsl.names import fold, seat_name
from unodsl.room.room import Room
from unodsl.room.seating import BOT_NAMES
from unodsl.room.words import Words
from unodsl.terminal.plain_text import PlainText
from unodsl.terminal.screen import controls, pages
from unodsl.terminal.screen.board import Painter
from unodsl.terminal.screen.controls import SEAT_KEYS, Button, HandCard, SeatSpot, Tool
from unodsl.terminal.screen.dialogs import Dialog, LineDialog, Menu, Page
from unodsl.terminal.screen.felt import Felt
from unodsl.terminal.screen.menus import Choice, Menus
from unodsl.terminal.screen.scene import Scene
from unodsl.terminal.screen.theme import Theme
from unodsl.terminal.sitting import Sitting

_TICK = 0.04
_PACES = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0)
_PAGE_WIDTH = 72
_KEYS = {
    **{" ": "go_on", "/": "type", "+": "faster", "=": "faster", "-": "slower"},
    **{"f1": "rules", "f2": "menu", "backspace": "undo"},
    **{tool.key: tool.name for tool in (*controls.TOOLS, controls.DETAILS, controls.UNDO)},
}


def play_full_screen(sitting: Sitting) -> None:
    """Raises whatever `UnoError` stopped the game, once the terminal is itself again."""
    app = TableApp(sitting)
    if stopped_by := app.run():
        raise stopped_by
    if app.return_code:
        raise UnoError("the full-screen table failed; --plain plays line by line")
    snapshot = sitting.room.snapshot(None)
    print(PlainText(app.words).scores(snapshot.view.scores))
    if snapshot.over:
        print(*app.words.match_verdict(snapshot), sep="\n")


class TableApp(App[BaseException]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, sitting: Sitting) -> None:
        self._colored = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not self._colored)
        self.sitting, self._first_bot = sitting, len(sitting.room.people)
        self.felt = Felt(
            lambda *size: self.painter.paint(*size), self._pressed, self._clicked, self._hovered
        )
        self._dialogs = 0
        self._lay_table()

    def compose(self) -> ComposeResult:
        yield self.felt

    def on_mount(self) -> None:
        self.felt.focus()
        self.set_interval(_TICK, self._tick)
        self._go_on()

    def _lay_table(self) -> None:
        self.room, self.keyboard = self.sitting.room, self.sitting.keyboard
        room, program = self.room, self.room.game.rules.program
        self.language = Language(self.sitting.language, program, titles=True)
        names = _names(room, self.language, self._first_bot)
        symbols = room.options.symbols or not self._colored
        self.words = Words(self.language, program, names, symbols)
        self.scene = Scene(self.keyboard, self.words)
        self.painter = Painter(self.scene, Theme(self.words, self._colored))
        self._menus = Menus(self, self.sitting, self.words)

    # Changes, and the clock

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Then saves and shows. A refusal is shown, and any other error ends the game."""
        room, version, table = self.room, self.room.version, self.sitting.table
        try:
            yield
            if warning := self.sitting.keep():
                self.notify(printable(warning), severity="warning", timeout=20, markup=False)
            self.keyboard.catch_up(version)
            self.scene.update() if table == self.sitting.table else self._lay_table()
            news = self.keyboard.snapshot(version).log if room is self.room else ()
            if end := next((event for event in news if event.kind == "round"), None):
                self._sum_up(end, news[: news.index(end)])
            self._go_on()
        except IllegalAction as refusal:
            self._notice(self.words.refusal(refusal))
        except UnoError as error:
            self.exit(error)

    def _go_on(self) -> None:
        self.felt.repaint()
        if self.scene.snapshot.over and not self._dialogs:
            self._finish()

    def _tick(self) -> None:
        """The table's time stands still while a dialog is open."""
        if self._dialogs or self.return_value:
            return
        self._keep_clocks()
        if (wake_at := self.keyboard.wake_at) is None:
            return
        if monotonic() >= wake_at:
            self.action_go_on()
        elif self.scene.snapshot.deadline and (deadline := self.room.deadline):
            left = round((deadline.end - monotonic()) / (deadline.end - deadline.start), 2)
            if left != self.scene.time_left:
                self.scene.time_left = left
                self.felt.repaint()

    def _keep_clocks(self) -> None:
        now, room, scene = monotonic(), self.room, self.scene
        if self.keyboard.goes_to is not None:
            room.stop_clocks(now)
        elif (end := room.time_runs_out) is None:
            room.start_clocks(now)
        elif now >= end:
            with self._changing():
                room.hurry(now)
        if scene.clocks != (clocks := scene.clocks_at(now)):
            scene.clocks = clocks
            self.felt.repaint()

    def action_go_on(self) -> None:
        with self._changing():
            self.keyboard.hurry(monotonic())

    def _take(self, seat: int, action: Action | str) -> None:
        with self._changing():
            self.room.act(seat, str(action), monotonic())

    def _sum_up(self, end: Event, closing: Sequence[Event]) -> None:
        def closed(key: str | None) -> None:
            if not self.scene.snapshot.over:
                self.action_go_on()
            if key:
                self._menus.rules()

        text, result = self.language.text, end.values()
        title = self.words.round_verdict(result["round"], result["winner"])
        others = [] if self.scene.snapshot.over else [("m", text("Change the rules"))]
        summary = pages.round_page(self.painter, end, closing)
        page = Page(title, summary, text("Enter: go on"), others=others)
        self._open(page, closed)
        if not self.room.people:
            self.set_timer(max(self.room.options.grace, _TICK), page.action_close)

    def _finish(self) -> None:
        text, verdict = self.language.text, " ".join(self.words.match_verdict(self.scene.snapshot))
        others = [("a", text("Play again")), ("m", text("Menu"))]
        again = partial(self.attempt, self.sitting.again)
        then: dict[str, Callable[[], None]] = {"a": again, "m": self._menus.main}
        page = Page(verdict, pages.match_page(self.painter), text("Enter: finish"), others=others)
        self._open(page, lambda key: then.get(key, self.exit)())

    # Keys and clicks

    def _pressed(self, event: events.Key) -> None:
        scene, key = self.scene, (event.character or "").lower()
        steps = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if event.key in steps:
            scene.move_cursor(steps[event.key])
        elif event.key in ("up", "down"):
            scene.switch_row()
        elif event.key == "enter":
            self._clicked(scene.cursor, False)
        elif key and (button := next((b for b in scene.buttons if b.key == key), None)):
            self._clicked(button, False)
        elif key and key in SEAT_KEYS:
            with self._changing():
                self.keyboard.cut_in(SEAT_KEYS.find(key), monotonic())
        elif name := _KEYS.get(key) or _KEYS.get(event.key):
            self._use(name)
        self.felt.repaint()

    def _use(self, name: str) -> None:
        try:
            getattr(self, f"action_{name}")()
        except UnoError as error:
            self.exit(error)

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
        elif isinstance(spot, Button) and spot.action:
            self._take(spot.seat, spot.action)
        elif isinstance(spot, Button):
            with self._changing():
                self.keyboard.viewer = spot.seat
        elif isinstance(spot, HandCard) and seat is not None:
            scene.cursor = spot
            title = self.words.card(scene.picked) if scene.picked else ""
            self._pick(seat, scene.actions_on(spot.place) or [scene.name_of(spot.place)], title)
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
        else:
            choices = [(self.words.action(a), partial(self._take, seat, a)) for a in actions]
            self.offer(title, choices)

    # What opens over the table

    def offer(self, title: str, choices: Sequence[Choice]) -> None:
        options = [self.painter.theme.colorful(label) for label, _ in choices]
        menu = Menu(title, options, self.language.text("Esc: back"))
        self._open(menu, lambda place: place is None or choices[place][1]())

    def ask(self, title: str, then: Callable[[str], object]) -> None:
        dialog = LineDialog(title, self.language.text("Esc: back"))
        self._open(dialog, lambda line: line is None or then(line))

    def attempt(self, change: Callable[[], object], then: Callable[[], None] | None = None) -> None:
        """If it fails, a page says why and the game goes on. `then` follows either way."""
        text = self.language.text
        with self._changing():
            try:
                change()
            except UnoError as error:
                lines = pages.lines_page(self.painter, self.words.error(error))
                page = Page(text("Nothing was changed"), lines, text("Esc: back"))
                self._open(page, lambda _: then and then())
                return
        if then:
            then()

    def _open(self, dialog: Dialog[Any], then: Callable[[Any], object] | None = None) -> None:
        def closed(result: object) -> None:
            self._dialogs -= 1
            self.room.wait_again(monotonic())
            if then:
                then(result)
            self._go_on()

        self._dialogs += 1
        self.room.stop_clocks(monotonic())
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
        hint = None if self.scene.viewer is None else self.room.hint(self.scene.viewer)
        if hint:
            self.scene.point_at(hint)
            self._notice(self.language.text("Hint: {action}", action=self.words.action(hint)))
        else:
            self._notice(self.language.text("There is nothing for you to do now."))

    def action_why(self) -> None:
        scene, cursor, words = self.scene, self.scene.cursor, self.words
        if isinstance(cursor, HandCard) and scene.viewer is not None:
            ruling = self.room.game.why(scene.viewer, scene.name_of(cursor.place))
            title, about = (words.titled(c), words.about(c)) if (c := scene.picked) else ("", "")
        elif isinstance(cursor, Button) and cursor.action:
            ruling = self.room.game.why(cursor.seat, cursor.action)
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
        content = pages.log_page(self.painter, self.keyboard.snapshot().log)
        self._read(self.language.text("Log"), content, from_end=True)

    def action_details(self) -> None:
        self._read(self.language.text("The table"), pages.details_page(self.painter))

    def action_help(self) -> None:
        text, seed = self.language.text, self.sitting.seed
        seeded = text("Keys (the seed of this game is {n})", n=seed)
        self._read(text("Keys") if seed is None else seeded, pages.help_page(self.painter))

    def action_judge(self) -> None:
        seat = self.scene.viewer
        if seat is not None and (judged := self.room.game.judged(seat)):
            self._pick(seat, judged, self.language.text("For people to judge"), ask=True)
        else:
            self._notice(self.language.text("There is nothing to judge now."))

    def action_type(self) -> None:
        if (seat := self.scene.viewer) is not None:
            title, legal = self.language.text("Type an action."), self.scene.legal
            self.ask(title, lambda line: self._take(seat, self.words.to_engine(line, legal)))

    def action_undo(self) -> None:
        with self._changing():
            self.keyboard.undo(monotonic())

    def action_menu(self) -> None:
        self._menus.main()

    def action_faster(self) -> None:
        self._change_pace(-1)

    def action_slower(self) -> None:
        self._change_pace(1)

    def _change_pace(self, step: int) -> None:
        now = self.room.options.pace
        pace = next((pace for pace in _PACES[::step] if (pace - now) * step > 0), now)
        with self._changing():
            self.room.options = self.room.options.changed({"pace": pace})
        self._notice(self.language.text("The bots pause for {seconds} s.", seconds=f"{pace:g}"))

    def action_stop(self) -> None:
        self.exit()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())


def _names(room: Room, language: Language, first_bot: int) -> list[str]:
    """A seat with no name gets one that stays the same when other seats change hands."""
    names = [holder.name for holder in room.holders]
    for seat, (name, bot, _) in enumerate(room.holders):
        spare = language.text("Player {n}", n=seat + 1)
        spare = BOT_NAMES[(seat - first_bot) % len(BOT_NAMES)] if bot else spare
        names[seat] = name or (seat_name(seat) if fold(spare) in map(fold, names) else spare)
    return names
