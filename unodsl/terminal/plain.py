"""The line-by-line table, for pipes and screen readers. It has no clock: a chance out of turn
waits for a line."""

import sys
import time
from collections.abc import Iterable

from unodsl.diagnostics import printable
from unodsl.engine.refusals import IllegalAction
from unodsl.i18n import Language
from unodsl.names import fold
from unodsl.terminal.autosave import Autosaver
from unodsl.terminal.driver import Entry, RoundEnd, TableDriver
from unodsl.terminal.plain_text import PlainText
from unodsl.terminal.words import Words

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_RECAP = 12
_RULEBOOK_WIDTH = 80


def play_plain(
    driver: TableDriver, language: Language, terminal: bool, autosaver: Autosaver | None = None
) -> None:
    seating = driver.seating
    words = Words(language, driver.game.rules.program, seating.all_names(), seating.symbols)
    PlainTable(driver, words, terminal, autosaver).play()


class PlainTable:
    """With `terminal`, somebody is typing: bots pause, and hands are hidden between people."""

    def __init__(
        self, driver: TableDriver, words: Words, terminal: bool, autosaver: Autosaver | None
    ) -> None:
        self.driver, self.game, self.words = driver, driver.game, words
        self.language, self.text, self.terminal = words.language, PlainText(words), terminal
        self.people, self.autosaver = driver.seating.people, autosaver
        self._viewer = 0 if len(self.people) == 1 else None
        self._unused_line: str | None = None

    def play(self) -> None:
        """Returns when the match or the input ends, or somebody quits."""
        driver, language = self.driver, self.language
        seats = list(self.words.names[: len(self.people)]) + [
            f"{self.words.names[seat]} ({bot})"
            for seat, bot in enumerate(driver.seating.bots, len(self.people))
        ]
        self._say(f"{self.words.own_text(self.game.rules.name)}: {', '.join(seats)}")
        if self.people:
            self._say(language.text("Seed {n}. Type help for the commands.", n=self.game.seed))
        else:
            self._say(language.text("Seed {n}.", n=self.game.seed))
        self._tell(list(driver.log)[-_RECAP:] if self.game.history else driver.log)
        try:
            while not self.game.over:
                self._advance()
        except EOFError:
            self._say(language.text("The game was stopped in round {n}.", n=self.game.round))
            self._say(self.text.scores(tuple(self.game.scores)))
        else:
            self._say(*self.words.match_verdict(self.game))

    def _advance(self) -> None:
        driver, due = self.driver, self.driver.person_due
        own_turn = due is not None and driver.intent is None
        offered = driver.opportunities if driver.racing and not driver.intent else driver.fresh
        if (
            any(not own_turn or opportunity.seat != due for opportunity in offered)
            and self._offer_opportunities()
        ):
            return
        if driver.intent:
            if self.terminal and driver.intent.action.kind != "call":
                time.sleep(driver.seating.pace)
            self._tell(driver.let_bot_act())
        elif due is not None:
            self._take_turn(due)

    def _offer_opportunities(self) -> bool:
        """Whether somebody took one."""
        driver, language, words = self.driver, self.language, self.words
        first = driver.opportunities[0].seat
        if driver.question:
            self._say(words.event(driver.question.prompt, self._viewer))
        for seat in dict.fromkeys(opportunity.seat for opportunity in driver.opportunities):
            # Naming the card would show part of a hand to the others at the keyboard.
            options = dict.fromkeys(
                language.text("play out of turn")
                if action.card and seat != self._viewer
                else words.action(action)
                for taker, action in driver.opportunities
                if taker == seat
            )
            name, listed = words.names[seat], ", ".join(options)
            self._say(language.text("Chance for {name}: {actions}", name=name, actions=listed))
        refusals = ("", "no", "n", "pass", language.text("no"))
        while True:
            line = self._read(language.text("(Enter lets it go)") + "> ")
            if self._command(line, first if self._viewer is None else self._viewer):
                continue
            if fold(line) in refusals and (driver.intent or not driver.racing):
                return False
            try:
                self._act(
                    line, [opportunity.seat for opportunity in driver.opportunities], due_too=False
                )
            except IllegalAction as error:
                if self.terminal or (driver.racing and not driver.intent):
                    self._say(words.refusal(error))
                    continue
                # A script cannot know when a chance will come, so its line keeps for its turn.
                self._unused_line = line
                return False
            return True

    def _take_turn(self, seat: int) -> None:
        self._hand_over(seat)
        self._show(seat)
        while True:
            line = self._read(f"{self.words.names[seat]}> ")
            if not line or self._command(line, seat):
                continue
            try:
                self._act(
                    line,
                    [opportunity.seat for opportunity in self.driver.opportunities],
                    due_too=True,
                )
            except IllegalAction as error:
                self._say(self.words.refusal(error))
            else:
                return

    def _act(self, line: str, seats: list[int], due_too: bool) -> None:
        """The line goes to the person that it names, or else to the first who can do it."""
        driver, due = self.driver, self.driver.person_due
        first, _, rest = line.partition(" ")
        named = self.words.seat_of(first) if rest else None
        if named is not None and named in self.people:
            seats, line = [named], rest
        elif due is not None and (due_too or not self.terminal):
            seats = [due, *seats]
        refusal = None
        for seat in dict.fromkeys(seats):
            entered = self.words.to_engine(line, self.game.legal(seat))
            try:
                actions = driver.meaning(seat, entered)
            except IllegalAction as error:
                refusal = refusal or error
                continue
            # A slip on one's own turn must not play a card from somebody else's hand.
            if not (refusal and due_too and actions[0].card):
                self._tell(driver.act(seat, entered))
                return
        assert refusal
        raise refusal

    def _hand_over(self, seat: int) -> None:
        if seat == self._viewer or not self.terminal:
            self._viewer = seat
            return
        name = self.words.names[seat]
        if self._viewer is not None:
            self._wait(self.language.text("Press Enter to hide your hand."))
            print(_CLEAR_SCREEN_AND_SCROLLBACK, end="")
        self._wait(self.language.text("Pass the keyboard to {name}, and press Enter.", name=name))
        self._viewer = seat
        self._tell(list(self.driver.log)[-_RECAP:])

    def _wait(self, prompt: str) -> None:
        if fold(self._read(f"{prompt} ")) in ("quit", self.language.text("quit")):
            raise EOFError

    def _show(self, seat: int) -> None:
        self._say("", *self.text.table(self.game.view(seat)), *self.text.hand(self.game, seat))
        if question := self.game.view(seat).question:
            self._say(self.words.event(question.prompt, seat))
        if legal := self.game.legal(seat):
            listed = ", ".join(map(self.words.action, legal))
            self._say(self.language.text("You can: {actions}", actions=listed))

    def _command(self, line: str, seat: int) -> bool:
        """Whether the line was for the table itself. The rules' own words come first."""
        language, words, game = self.language, self.words, self.game
        word, _, rest = line.partition(" ")
        word = fold(word)
        if word in [a.word for a in words.program.actions] + [a.word for a in game.legal(seat)]:
            return False
        if word in ("quit", "exit", "q", language.text("quit")):
            raise EOFError
        if word in ("help", "?", language.text("help")):
            self._say(*self.text.help(game, seat))
        elif word in ("why", language.text("why")) and rest:
            asked = words.to_engine(rest.removeprefix("not "), game.legal(seat))
            self._say(*words.why(game.why(seat, asked)))
        elif word in ("why", language.text("why")):
            self._say(language.text("why CARD   which rules allow or forbid it"))
        elif word in ("scores", "score", language.text("scores")):
            self._say(self.text.scores(tuple(game.scores)))
        elif word in ("save", language.text("save")):
            self._say(self._saving())
        elif word in ("rules", language.text("rules")):
            self._say(*words.rulebook(_RULEBOOK_WIDTH).splitlines())
        elif word in ("hint", language.text("hint")) and seat == self._viewer:
            if hint := self.driver.hint(seat):
                self._say(language.text("Hint: {action}", action=words.action(hint)))
        elif word in ("table", "hand", language.text("table")) and seat == self._viewer:
            self._show(seat)
        else:
            return False
        return True

    def _saving(self) -> str:
        autosaver, language = self.autosaver, self.language
        if autosaver is None:
            return language.text("This game is not being saved. Start one with --save FILE.")
        if autosaver.failure:
            return autosaver.failure
        if autosaver.path is None:
            return language.text("The game will save itself after every move, from your first on.")
        return language.text(
            "The game is saved after every move, in {path}. Type quit to see how to go on later.",
            path=autosaver.path,
        )

    def _read(self, prompt: str) -> str:
        """Raises `EOFError` at the end of the input."""
        if self._unused_line is not None:
            line, self._unused_line = self._unused_line, None
            return line
        print(printable(prompt), end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not self.terminal:
            self._say(line.strip()[:200])
        if not line:
            raise EOFError
        return " ".join(line.lstrip("\ufeff").split())

    def _tell(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, RoundEnd):
                self._say(*self.text.round_end(entry.result))
            elif entry.seen_by(self._viewer):
                indent = "    " * (entry.kind == "trace")
                self._say(indent + self.words.event(entry, self._viewer))

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(printable(line))
