"""The line-by-line table, for pipes and screen readers. An opportunity out of turn has no clock
here, and waits for a line."""

import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from unodsl.diagnostics import UnoError, printable
from unodsl.engine.refusals import IllegalAction
from unodsl.i18n import Language
from unodsl.names import fold, seat_name
from unodsl.room.keyboard import UNNAMED_CARD
from unodsl.room.words import Words
from unodsl.terminal import changes
from unodsl.terminal.plain_text import PlainText
from unodsl.terminal.sitting import Sitting

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_RECAP = 12
_RULEBOOK_WIDTH = 80


class _Changed(Exception):
    """A command or a clock has changed the table, so the prompt no longer stands."""


def _is_typed_before(end: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        # The console tells only of a first key, so a line that has been begun may be finished.
        while time.monotonic() < end and not msvcrt.kbhit():
            time.sleep(0.05)
        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], max(end - time.monotonic(), 0))[0])


class PlainTable:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.terminal = sitting, sitting.terminal
        self._unused_line: str | None = None
        self._shows_a_hand = False
        self._sit_down()

    def play(self) -> None:
        """Returns when the match or the input ends, or somebody quits."""
        try:
            while True:
                with suppress(_Changed):
                    if not self.room.game.over:
                        self._advance()
                    elif not self._offer_another():
                        return
                self._catch_up()
        except EOFError:
            if not (snapshot := self.keyboard.snapshot()).over:
                view = snapshot.view
                self._say(self.language.text("The game was stopped in round {n}.", n=view.round))
                self._say(self.text.scores(view.scores))

    def _sit_down(self) -> None:
        self.room, self.keyboard = self.sitting.room, self.sitting.keyboard
        self._lay_table()
        text, seed = self.language.text, self.sitting.seed
        self._say(self._heading())
        if self.room.people:
            seeded = text("Seed {n}. Type help for the commands.", n=seed)
            self._say(text("Type help for the commands.") if seed is None else seeded)
        elif seed is not None:
            self._say(text("Seed {n}.", n=seed))
        self._tell(-1, _RECAP if self.room.game.history else 0)

    def _lay_table(self) -> None:
        program, self._table = self.room.game.rules.program, self.sitting.table
        names = [holder.name or seat_name(n) for n, holder in enumerate(self.room.holders)]
        self.language = Language(self.sitting.language, program)
        self.words = Words(self.language, program, names, self.room.options.symbols)
        self.text = PlainText(self.words)

    def _heading(self) -> str:
        holders = zip(self.words.names, self.room.holders, strict=True)
        seats = (f"{name} ({holder.bot})" if holder.bot else name for name, holder in holders)
        return f"{self.words.own_text(self.words.program.name)}: {', '.join(seats)}"

    def _catch_up(self) -> None:
        warning = self.sitting.keep()
        if self.room is not self.sitting.room:
            self._sit_down()
        elif self._table != self.sitting.table:
            self._lay_table()
            self._tell(self._told)
            self._say(self._heading())
        else:
            self._tell(self._told)
        if warning:
            self._say(warning)

    def _advance(self) -> None:
        room = self.room
        if room.between_rounds:
            if self.terminal and room.people:
                pause = self.language.text("(Enter goes on, or change the rules first)")
                line = self._wait(pause + ">")
                # A move that is typed early keeps, unless it would stand in for a hand-over.
                self._unused_line = line if line and not self.keyboard.is_shared else None
            room.hurry(time.monotonic())
        elif self.keyboard.interrupts:
            self._offer_opportunities()
        elif room.bot_is_next:
            if self.terminal:
                time.sleep(max((room.pause_ends or 0) - time.monotonic(), 0))
            room.hurry(time.monotonic())
        elif (due := room.person_due) is not None:
            self._take_turn(due)

    def _offer_opportunities(self) -> None:
        language, words, snapshot = self.language, self.words, self.keyboard.snapshot(self._told)
        if question := snapshot.view.question:
            self._say(words.question(question, snapshot.view.seat))
        unnamed = language.text("play out of turn")
        for seat in self.room.people:
            open_to = (a for s, a, _ in snapshot.buttons if s == seat and a.kind != "move")
            options = dict.fromkeys(
                unnamed if a is UNNAMED_CARD else words.action(a) for a in open_to
            )
            name, listed = words.names[seat], ", ".join(options)
            if listed:
                self._say(language.text("Chance for {name}: {actions}", name=name, actions=listed))
        must = self.room.racing and not self.room.bot_is_next
        while True:
            line = self._read(language.text("(Enter lets it go)") + "> ")
            if self._command(line):
                continue
            if not must and fold(line) in ("", "no", "n", "pass", language.text("no")):
                break
            try:
                self._enter(line, in_turn=False)
                return
            except IllegalAction as error:
                if not (self.terminal or must):
                    # A script cannot know when one will come, so its line keeps for its turn.
                    self._unused_line = line
                    break
                self._say(words.refusal(error))
        self.room.hurry(time.monotonic())

    def _take_turn(self, seat: int) -> None:
        if seat != self.keyboard.viewer:
            self._hand_over(seat)
        self._show(seat)
        while True:
            line = self._read(f"{self.words.names[seat]}> ")
            try:
                if line and not self._command(line):
                    self._enter(line, in_turn=True)
                    return
            except IllegalAction as error:
                self._say(self.words.refusal(error))

    def _enter(self, line: str, in_turn: bool) -> None:
        first, _, rest = line.partition(" ")
        named = self.words.seat_of(first) if rest else None
        named, typed = (named, rest) if named in self.room.people else (None, line)

        def read(seat: int) -> str:
            return self.words.to_engine(typed, self.room.game.legal(seat))

        self.keyboard.enter(read, time.monotonic(), named, in_turn)

    def _hand_over(self, seat: int) -> None:
        if self.terminal:
            text, name = self.language.text, self.words.names[seat]
            self.room.stop_clocks(time.monotonic())
            if self._shows_a_hand:
                self._wait(text("Press Enter to hide your hand."))
                print(_CLEAR_SCREEN_AND_SCROLLBACK, end="")
            self.keyboard.viewer, self._shows_a_hand = None, False
            self._wait(text("Pass the keyboard to {name}, and press Enter.", name=name))
            self.room.wait_again(time.monotonic())
        self.keyboard.viewer = seat
        if self.terminal:
            self._tell(-1, _RECAP)

    def _wait(self, prompt: str) -> str:
        """The first line that is no command."""
        while self._command(line := self._read(f"{prompt} ")):
            pass
        return line

    def _offer_another(self) -> bool:
        """Whether there is more to do, now that the match is over."""
        self._say(*self.words.match_verdict(self.keyboard.snapshot(self._told)))
        if not (self.terminal and self.room.people):
            return False
        text = self.language.text
        while line := self._read(text("Type again to play again, or press Enter to finish.") + " "):
            if fold(line) in ("again", text("again")):
                self._attempt(self.sitting.again)
            else:
                self._command(line)
        return False

    def _show(self, seat: int) -> None:
        snapshot = self.room.snapshot(seat, self._told)
        self._say("", *self.text.table(snapshot.view), *self.text.hand(snapshot, seat))
        if question := snapshot.view.question:
            self._say(self.words.question(question, seat))
        if self.terminal:
            self._say(*(self.words.clock(clock, time.monotonic()) for clock in snapshot.clocks))
        if snapshot.buttons:
            listed = ", ".join(self.words.action(button.action) for button in snapshot.buttons)
            self._say(self.language.text("You can: {actions}", actions=listed))

    def _command(self, line: str) -> bool:
        """Whether the line was for the table itself. The rules' own words come first."""
        text, words, game, seat = (
            self.language.text,
            self.words,
            self.room.game,
            self.keyboard.viewer,
        )
        word, _, rest = line.partition(" ")
        word, legal = fold(word), [] if seat is None else game.legal(seat)
        if word in [a.word for a in words.program.actions] + [a.word for a in legal]:
            return False
        if word in ("quit", "exit", "q", text("quit")):
            raise EOFError
        if word in ("help", "?", text("help")):
            self._say(*self.text.help([] if seat is None else game.judged(seat)))
        elif word in ("why", text("why")) and rest and seat is not None:
            asked = words.to_engine(rest.removeprefix("not "), legal)
            self._say(*words.why(game.why(seat, asked)))
        elif word in ("why", text("why")):
            self._say(text("why CARD   which rules allow or forbid it"))
        elif word in ("scores", "score", text("scores")):
            self._say(self.text.scores(tuple(game.scores)))
        elif word in ("save", text("save")):
            self._say(self._saving())
        elif word in ("rules", text("rules")):
            self._say(*words.rulebook(_RULEBOOK_WIDTH).splitlines())
        elif word in ("hint", text("hint")) and seat is not None:
            if hint := self.room.hint(seat):
                self._say(text("Hint: {action}", action=words.action(hint)))
        elif word in ("table", "hand", text("table")) and seat is not None:
            self._show(seat)
        elif seat is not None and game.why(seat, words.to_engine(line, legal)):
            # A card or an answer may begin like one of the commands below.
            return False
        else:
            return self._change(word, rest)
        return True

    def _change(self, word: str, rest: str) -> bool:
        text, sitting = self.language.text, self.sitting
        if word in ("undo", text("undo")):
            self._attempt(lambda: self.keyboard.undo(time.monotonic()))
        elif word in ("change", text("change")):
            self._attempt(lambda: changes.change_rules(sitting, rest, self.language))
        elif word in ("seat", text("seat")):
            self._attempt(lambda: changes.change_seat(sitting, rest, self.words))
        elif word in ("games", text("games")):
            games = changes.list_games(self.language, changes.RECENT_GAMES)
            paths = {str(n): Path(game.path) for n, game in enumerate(games, 1)}
            if rest in paths:
                self._attempt(lambda: sitting.go_over_to(paths[rest]))
            else:
                lines = [f"{n:>2}  {game.line}" for n, game in enumerate(games, 1)]
                self._say(*lines or [text("No game has saved itself yet.")])
        else:
            return False
        return True

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except UnoError as error:
            self._say(*self.words.error(error))
        else:
            raise _Changed

    def _saving(self) -> str:
        saver, language = self.sitting.saver, self.language
        if not (saver.path or self.terminal):
            return language.text("This game is not being saved. Start one with --save FILE.")
        if saver.failure:
            return saver.failure
        if saver.path is None:
            return language.text("The game will save itself after every move, from your first on.")
        return language.text(
            "The game is saved after every move, in {path}. Type quit to see how to go on later.",
            path=saver.path,
        )

    def _read(self, prompt: str) -> str:
        """Raises `EOFError` at the end of the input."""
        if self._unused_line is not None:
            line, self._unused_line = self._unused_line, None
            return line
        print(printable(prompt), end="", flush=True)
        self._stop_at_clock()
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not self.terminal:
            self._say(line.strip()[:200])
        if not line:
            raise EOFError
        return " ".join(line.lstrip("\ufeff").split())

    def _stop_at_clock(self) -> None:
        """Waits for a line, unless a clock runs out first. A script takes no time."""
        if not self.terminal:
            self.room.stop_clocks(time.monotonic())
        elif (end := self.room.time_runs_out) is not None and not _is_typed_before(end):
            self._say("")
            self.room.hurry(max(time.monotonic(), end))
            raise _Changed

    def _tell(self, since: int, last: int = 0) -> None:
        """What has happened since that version, or only the `last` so many events of it."""
        snapshot = self.keyboard.snapshot(since)
        self._told, seat = snapshot.version, snapshot.view.seat
        self._shows_a_hand |= seat is not None
        told = filter(None, (self.text.event(event, seat) for event in snapshot.log))
        for lines in list(told)[-last:]:
            self._say(*lines)

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(printable(line))
