"""A sitting at a terminal: the room that is being played, its file, and the players' likings."""

import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from unodsl import saves
from unodsl.compiler.library import Library
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.i18n import language_from, languages
from unodsl.loading import restore
from unodsl.match import Match
from unodsl.record import Holder
from unodsl.room.keyboard import Keyboard
from unodsl.room.options import Options
from unodsl.room.room import Room
from unodsl.room.seating import seat_players
from unodsl.terminal.autosave import Autosaver, refuse_to_overwrite

Reseating = Callable[[Rules, list[Holder]], list[Holder]]


@dataclass(frozen=True)
class Likings(Options):
    """A saved game keeps these as its `table`. With no `language`, it is the locale's."""

    symbols: bool = False
    language: str = ""


class Sitting:
    """`chosen` are the likings that flags gave, which win over a saved game's.

    With `terminal`, people are typing: they hide their hands, and each game saves itself. `seed`
    is the present match's if the players gave it, and no other is ever shown.
    """

    keyboard: Keyboard
    likings: Likings
    _kept: tuple[int, Likings]

    def __init__(
        self, library: Library, chosen: Mapping[str, Any], *, terminal: bool, trace: bool = False
    ) -> None:
        self.library, self.terminal, self._trace = library, terminal, trace
        self._chosen = {name: value for name, value in chosen.items() if value is not None}
        self.seed: int | None = None
        self.saver: Autosaver | None = None

    @property
    def room(self) -> Room:
        return self.keyboard.room

    @property
    def table(self) -> object:
        """It differs whenever a table needs other words: in a new room, under new rules, or when a
        seat has changed hands."""
        return self.room, self.room.game.rules, self.room.holders

    @property
    def language(self) -> str:
        program, liked = self.room.game.rules.program, self.likings.language
        # A language that came with a rule file may go with it.
        return liked if liked in languages(program) else language_from(None)

    def begin(
        self, rules: Rules, holders: list[Holder], seed: int | None, rounds: int | None
    ) -> None:
        game = rules.new_game(len(holders), seed, rounds=rounds, trace=self._trace)
        self.sit(self._room(Match(game), holders, {}), None, seed)

    def resume(self, path: Path, reseat: Reseating | None = None, *, in_place: bool = True) -> None:
        """`in_place` goes on saving to that file. After an error the sitting is as it was."""
        saver = Autosaver(path) if in_place else None
        try:
            save = saves.read(path)
            match = restore(save, self.library.offers, trace=self._trace, watched=True)
            # A game that was saved from Python names nobody, and gets the usual table.
            usual = seat_players(match.game.rules, save.players, 1)
            holders = [match.holders.get(seat, holder) for seat, holder in enumerate(usual)]
            holders = reseat(match.game.rules, holders) if reseat else holders
            room = self._room(match, holders, _saved_likings(save))
        except BaseException:
            if saver:
                saver.close()
            raise
        self.sit(room, saver)

    def go_over_to(self, path: Path) -> None:
        """Leaves this game for a saved one."""
        saving_to = self.saver and self.saver.path
        if self.room.game.history and (not self.saver or self.saver.failure):
            raise UnoError("this game is not being saved, so it would be lost; stop it first")
        if not saving_to or saving_to.resolve() != path.resolve():
            self.resume(path)

    def again(self) -> None:
        """The finished game keeps its file, and the new one saves itself."""
        seed = None if self.seed is None else self.seed + 1
        self.sit(self.room.again(time.monotonic(), seed), None, seed)

    def save_to(self, path: Path) -> None:
        self.close()
        self.saver = Autosaver(path)
        refuse_to_overwrite(path)
        self.saver.save(self.room, asdict(self.likings))

    def like(self, **changes: Any) -> None:
        self.room.options = self.likings = replace(self.likings, **changes)

    def keep(self) -> str | None:
        """Saves the game if it has changed, before that is shown. Returns any warning."""
        state = self.room.version, self.likings
        if state == self._kept or not self.saver:
            return None
        self._kept = state
        return self.saver.save(self.room, asdict(self.likings))

    def close(self) -> None:
        if self.saver:
            self.saver.close()

    def _room(self, match: Match, holders: list[Holder], saved: dict[str, Any]) -> Room:
        likings = Likings(**saved | self._chosen)
        if flag := self._chosen.get("language"):
            likings = replace(likings, language=language_from(flag, match.game.rules.program))
        return Room(match, holders, self.library.offers, likings, time.monotonic())

    def sit(self, room: Room, saver: Autosaver | None = None, seed: int | None = None) -> None:
        assert isinstance(room.options, Likings)
        self.close()
        self.keyboard, self.likings = Keyboard(room, hides=self.terminal), room.options
        self.saver, self.seed = saver or (Autosaver(None) if self.terminal else None), seed
        self._kept = room.version, self.likings


def _saved_likings(save: saves.Save) -> dict[str, Any]:
    liked = {f.name: save.table.get(f.name, f.default) for f in fields(Likings)}
    for name, usual in asdict(Likings()).items():
        if type(liked[name]) not in ((int, float) if type(usual) is float else (type(usual),)):
            raise saves.damaged(save.path, f"its table's `{name}` is of the wrong type")
    return liked
