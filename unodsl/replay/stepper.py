"""Turns each typed command of `uno replay` into the lines to show."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from unodsl.compiler.library import Library
from unodsl.diagnostics import UnoError
from unodsl.engine.events import Event, Hidden
from unodsl.engine.unseen import is_known_whole
from unodsl.engine.view import is_counted
from unodsl.i18n import Language, later
from unodsl.i18n.language import seat_called
from unodsl.names import seat_name
from unodsl.record import Holder
from unodsl.replay.moments import Replay

HELP = (
    ("next [N]", later("one action forward, or N; Enter does the same")),
    ("back [N]", later("one action back, or N")),
    ("go N", later("to the moment after N actions")),
    ("start, end", later("to the first or the last moment")),
    ("round N", later("to the deal of that round")),
    ("write FILE", later("this moment as a scenario for `uno test`")),
    ("quit", later("leave the replay")),
)
_COMMANDS = ("next", "back", "go", "start", "end", "round", "write", "help", "quit")
_ALIASES = {
    "": "next",
    "?": "help",
    "previous": "back",
    "prev": "back",
    "p": "back",
    "exit": "quit",
}


class Stepper:
    """With a `seat`, it shows only what that seat knew; otherwise every hand."""

    def __init__(self, replay: Replay, library: Library, language: str, seat: int | None) -> None:
        self.replay, self.library, self.seat = replay, library, seat
        self._language = cache(lambda rules: Language(language, rules.program))
        holders, seats = replay.save.holders, range(replay.save.players)
        self.names = [holders.get(seat, Holder()).name or seat_name(seat) for seat in seats]
        self.at, self.done = 0, False

    @property
    def language(self) -> Language:
        """With the words of the rules in force at this moment."""
        return self._language(self.replay.moments[self.at].game.rules)

    def obey(self, line: str) -> list[str]:
        """Raises `UnoError` for a line that cannot be obeyed, and stays where it was."""
        word, _, rest = " ".join(line.split(None, 1)).partition(" ")
        word, rest = ("go", word) if word.isdecimal() else (word.lower(), rest.strip())
        command = _ALIASES.get(word) or next((c for c in _COMMANDS if c.startswith(word)), None)
        text = self.language.text
        match command:
            case "next" | "back":
                count = self._number(rest or "1") * (1 if command == "next" else -1)
                self.at = min(max(self.at + count, 0), self.replay.last)
            case "start" | "end":
                self.at = 0 if command == "start" else self.replay.last
            case "go":
                self.go(self._number(rest))
            case "round":
                if (start := self.replay.start_of(self._number(rest))) is None:
                    raise UnoError(text("this game has no round {round}", round=rest))
                self.at = start
            case "write" if rest:
                return [self.write(Path(rest.strip("\"'")))]
            case "help" | "write":
                return [f"{usage:<12}{text(meaning)}" for usage, meaning in HELP]
            case "quit":
                self.done = True
                return []
            case _:
                raise UnoError(text("`{typed}` is no command; try `help`", typed=word[:40]))
        return self.shown()

    def go(self, at: int) -> None:
        if not 0 <= at <= self.replay.last:
            raise UnoError(
                self.language.text("this game's moments are 0 to {last}", last=self.replay.last)
            )
        self.at = at

    def write(self, path: Path) -> str:
        from unodsl.replay.scenario import write_scenario

        if path.name and path.name != ".." and not path.suffix:
            path = path.with_suffix(".yaml")
        written = write_scenario(self.replay, self.at, path, self.library)
        files = self.language.listed([str(each) for each in written])
        return self.language.text("Wrote {files}", files=files)

    def shown(self) -> list[str]:
        language, (_, events, move) = self.language, self.replay.moments[self.at]
        title = language.text("The deal")
        if move:
            seat, action = move
            is_whole = self.seat in (None, seat) or is_known_whole(action, events, self.seat)
            done = language.action(action, self.names) if is_whole else language.about(action.word)
            title = f"{seat_called(seat, self.names)}: {done}"
        told = [e for e in events if self.seat is None or e.seen_by(self.seat)]
        return [
            f"[{self.at}/{self.replay.last}] {title}",
            *(f"  {language.event(e, self._witness(e), self.names)}" for e in told),
            *self._table(),
            "",
        ]

    def _table(self) -> Iterator[str]:
        game, language = self.replay.moments[self.at].game, self.language
        view, text = game.view(self.seat), language.text
        counted = view.owed and is_counted(view, game.rules.program)
        facts = [
            text("round {round}", round=view.round),
            *([text("top card {card}", card=language.card(view.top))] if view.top else []),
            *([text("colour {color}", color=language.color(view.color))] if view.color else []),
            *([text("{n} owed", n=view.owed)] if counted else []),
            text("clockwise") if view.clockwise else text("counterclockwise"),
            text("{n} to draw", n=view.draw_size),
        ]
        yield ", ".join(facts)
        for seat, size in enumerate(view.hand_sizes):
            hand = language.plural("{n} card", "{n} cards", size)
            if size and self.seat in (None, seat):
                hand = ", ".join(map(language.card, game.view(seat).hand))
            mark = ">" if seat == game.waiting_on and not game.over else " "
            points = language.plural("{n} point", "{n} points", view.scores[seat])
            yield f"{mark} {seat_called(seat, self.names)} ({points}): {hand}"
        if view.question:
            prompt = game.view(self.seat if self.seat is not None else game.waiting_on).question
            assert prompt is not None
            yield f"? {language.event(prompt.prompt, self.seat, self.names)}"
        if game.winners:
            winners = language.listed([seat_called(seat, self.names) for seat in game.winners])
            yield text("The match was won by {winners}.", winners=winners)
        elif self.at == self.replay.last:
            yield text("The game ended here.") if game.over else text("The game was saved here.")

    def _witness(self, event: Event) -> int | None:
        """The seat whose knowledge of the event is shown."""
        if self.seat is not None:
            return self.seat

        def missed(seat: int) -> int:
            values = [value for _, value in event.slots(seat).values()]
            items = [
                i for value in values for i in (value if isinstance(value, tuple) else [value])
            ]
            return sum(isinstance(item, Hidden) for item in items)

        return min(range(self.replay.save.players), key=missed)

    def _number(self, text: str) -> int:
        if not text.isdecimal() or len(text) > 12:
            raise UnoError(self.language.text("a whole number must follow; try `help`"))
        return int(text)
