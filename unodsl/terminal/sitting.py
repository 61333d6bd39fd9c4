"""A sitting at a terminal: the room that is being played, its keyboard and its file."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from unodsl import saves
from unodsl.compiler.library import Library
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game, Rules
from unodsl.i18n import Language, language_from, languages
from unodsl.loading import restore
from unodsl.match import Match
from unodsl.record import Holder
from unodsl.room.keyboard import Keyboard
from unodsl.room.options import Options
from unodsl.room.room import Room
from unodsl.room.seating import seat_players
from unodsl.terminal.autosave import Autosaver

Reseating = Callable[[Rules, list[Holder]], list[Holder]]


class Sitting:
    """`chosen` are the options that flags gave, which win over a saved game's.

    With `terminal`, people are typing: they hide their hands, and each game saves itself. `seed`
    is the present match's if the players gave it, and no other is ever shown.
    """

    def __init__(
        self, library: Library, chosen: Mapping[str, Any], *, terminal: bool, trace: bool = False
    ) -> None:
        self.library, self.terminal, self._chosen, self._trace = library, terminal, chosen, trace
        self.saver = Autosaver(None)

    @property
    def table(self) -> object:
        """It differs whenever a table needs other words."""
        return self.room, self.room.game.rules, self.room.holders

    @property
    def language(self) -> str:
        # A language that came with a rule file may go with it.
        liked = self.room.options.language
        return liked if liked in languages(self.room.game.rules.program) else language_from(None)

    def begin(self, game: Game, holders: list[Holder], seed: int | None) -> None:
        self.sit(self._room(Match(game), holders, Options()), Autosaver(None), seed)

    def resume(self, path: Path, reseat: Reseating | None = None, *, in_place: bool = True) -> None:
        """`in_place` goes on saving to that file. After an error the sitting is as it was."""
        with ExitStack() as on_error:
            on_error.callback((saver := Autosaver(path if in_place else None)).close)
            save = saves.read(path)
            match = restore(save, self.library.offers, trace=self._trace, watched=True)
            # A game that was saved from Python names nobody, and gets the usual table.
            usual = seat_players(match.game.rules, save.players, 1)
            holders = [match.holders.get(seat, holder) for seat, holder in enumerate(usual)]
            try:
                options = Options().changed(save.table)
            except UnoError as error:
                raise saves.damaged(path, str(error)) from None
            holders = reseat(match.game.rules, holders) if reseat else holders
            self.sit(self._room(match, holders, options), saver)
            on_error.pop_all()

    def go_over_to(self, path: Path) -> None:
        """Leaves this game for a saved one."""
        saving_to = self.saver.path
        if self.room.game.history and (self.saver.failure or not (saving_to or self.terminal)):
            text = Language(self.language).text
            raise UnoError(text("this game is not being saved, so it would be lost; stop it first"))
        if not saving_to or saving_to.resolve() != path.resolve():
            self.resume(path)

    def again(self) -> None:
        """The finished game keeps its file, and the new one saves itself."""
        seed = None if self.seed is None else self.seed + 1
        self.sit(self.room.again(time.monotonic(), seed), Autosaver(None), seed)

    def sit(self, room: Room, saver: Autosaver, seed: int | None = None) -> None:
        self.close()
        self.room, self.saver, self.seed = room, saver, seed
        self.keyboard, self._kept = (
            Keyboard(room, hides=self.terminal),
            (room.version, room.options),
        )

    def save_to(self, path: Path) -> None:
        self.saver = Autosaver(path)
        self.saver.refuse_to_overwrite()
        self.saver.save(self.room)

    def keep(self) -> str | None:
        """Saves the game if it has changed, before that is shown. Returns any warning."""
        kept, self._kept = self._kept, (self.room.version, self.room.options)
        is_wanted = kept != self._kept and (self.terminal or self.saver.path)
        return self.saver.save(self.room) if is_wanted else None

    def close(self) -> None:
        self.saver.close()

    def _room(self, match: Match, holders: list[Holder], options: Options) -> Room:
        flag = self._chosen.get("language")
        language = language_from(flag, match.game.rules.program) if flag else None
        options = options.changed({**self._chosen, "language": language})
        return Room(match, holders, self.library.offers, options, time.monotonic())
