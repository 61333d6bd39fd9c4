"""Where a table keeps its game."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict
from datetime import datetime
from hashlib import file_digest
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from unodsl import saves
from unodsl.diagnostics import UnoError
from unodsl.names import slug
from unodsl.record import Acted
from unodsl.room.room import Room
from unodsl.terminal.file_lock import locked

LAST = "last"


class Autosaver:
    """Saves one match, and holds its file against other tables until `close`.

    With no path, the game gets a file of its own in the user's data folder once a person has
    acted. Nobody asked for that file, so a failure there does not stop the game.
    """

    def __init__(self, path: Path | None) -> None:
        self.path, self.failure, self._asked_for = path, "", path is not None
        self._locks = ExitStack()
        self.close = self._locks.close
        if path:
            self._locks.enter_context(locked(path))
        self._on_disk = _digest(path)

    def save(self, room: Room) -> str | None:
        """Returns a warning for the players, if there is a new one."""
        entries, warning = room.match.entries, None
        movers = (entry.seat for entry in entries if isinstance(entry, Acted))
        try:
            # A program that takes no lock, such as `Game.save`, has written its own game there.
            if self.path and _digest(self.path) not in (self._on_disk, None):
                taken, self.path = self.path, self._claim_a_file(room.game.rules.name)
                warning = f"something else has written to {taken}, so this game is now {self.path}"
            elif not self.path and any(seat in room.people for seat in movers):
                self.path = self._claim_a_file(room.game.rules.name)
            if self.path:
                saves.write(room.game, self.path, entries, asdict(room.options))
                self._on_disk = _digest(self.path)
            self.failure = ""
        except (saves.SaveError, OSError) as error:
            if self._asked_for:
                raise
            known, self.failure = self.failure, str(error)
            if isinstance(error, OSError):
                self.failure = f"cannot save the game in {folder()}: {error.strerror}"
            return None if known else self.failure
        return warning

    def refuse_to_overwrite(self) -> None:
        """Only a finished game or an empty file may be replaced by a new game."""
        path = self.path
        save = saves.readable(path) if path else None
        if save and not save.over:
            raise UnoError(
                f"{path} holds an unfinished game; go on with it by --resume {path}, "
                "or give --save another file"
            )
        if path and path.is_file() and path.stat().st_size and not save:
            problem = "exists and is not a finished game, so it will not be overwritten"
            raise UnoError(f"{path} {problem}")

    def _claim_a_file(self, ruleset: str) -> Path:
        folder().mkdir(parents=True, exist_ok=True)
        title = "".join(char for char in slug(ruleset) if char.isalnum() or char == "-")[:24]
        for number in count(1):
            path = folder() / f"{datetime.now():%Y-%m-%d}-{title}-{number}.json"
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        self._locks.enter_context(locked(path))
        self._on_disk = _digest(path)
        return path


def find_save(path: Path) -> Path:
    """`last`, unless a file has that name, is the newest unfinished game that saved itself."""
    if str(path) != LAST or path.exists():
        return path
    if found := next((save for _, save in saved_games() if not save.over), None):
        return Path(found.path)
    raise UnoError(f"there is no unfinished game in {folder()}")


def saved_games() -> Iterator[tuple[datetime, saves.Save]]:
    """Those that saved themselves, each with when it was last played, the newest first."""
    played = {}
    for file in folder().glob("*.json"):
        with suppress(OSError):
            played[file] = file.stat().st_mtime
    for file in sorted(played, key=played.__getitem__, reverse=True):
        if save := saves.readable(file):
            yield datetime.fromtimestamp(played[file]), save


def folder() -> Path:
    return user_data_path("unodsl", appauthor=False) / "games"


def _digest(path: Path | None) -> bytes | None:
    with suppress(OSError):
        if path and path.is_file():
            with path.open("rb") as file:
                return file_digest(file, "sha256").digest()
    return None
