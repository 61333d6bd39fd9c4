"""Where a table keeps its game, and how it takes one up again."""

from copy import copy
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from unodsl import saves
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game
from unodsl.names import slug
from unodsl.plugin.offers import Offers
from unodsl.terminal.driver import TableDriver
from unodsl.terminal.seating import Seating, from_record, seat_players

LAST = "last"


class Autosaver:
    """Saves a table's game after every action.

    With no path, the game gets a file of its own in the user's data folder once a person has
    acted. Nobody asked for that file, so a failure there does not stop the game.
    """

    def __init__(self, driver: TableDriver, path: Path | None) -> None:
        self.driver, self.path, self._asked_for = driver, path, path is not None
        self.failure = ""
        driver.after_action = self.save

    def save(self) -> str | None:
        """Returns the reason, the first time that it fails."""
        game, people = self.driver.game, self.driver.seating.people
        try:
            if people and not self.path and any(seat in people for seat, _ in game.history):
                self.path = _claim_a_file(game.rules.name)
            if self.path:
                saves.write(game, self.path, self.driver.seating.record())
            self.failure = ""
        except (saves.SaveError, OSError) as error:
            if self._asked_for:
                raise
            known, self.failure = self.failure, str(error)
            if isinstance(error, OSError):
                self.failure = f"cannot save the game in {_folder()}: {error.strerror}"
            return None if known else self.failure
        return None


def refuse_to_overwrite(path: Path) -> None:
    """Only a finished game or an empty file may be replaced by a new game."""
    if saves.holds_unfinished_game(path):
        raise UnoError(
            f"{path} holds an unfinished game; go on with it by --resume {path}, "
            "or give --save another file"
        )
    if path.is_file() and path.stat().st_size and not saves.holds_finished_game(path):
        raise UnoError(f"{path} exists and is not a finished game, so it will not be overwritten")


def find_save(path: Path) -> Path:
    """`last`, unless a file has that name, is the newest unfinished game that saved itself."""
    if str(path) != LAST or path.exists():
        return path
    newest_first = sorted(_folder().glob("*.json"), key=lambda file: -file.stat().st_mtime_ns)
    if found := next(filter(saves.holds_unfinished_game, newest_first), None):
        return found
    raise UnoError(f"there is no unfinished game in {_folder()}")


def saved_seating(save: saves.Save, game: Game) -> Seating:
    """A game that was saved from Python has no record of its table, and gets the usual one."""
    if save.table is None:
        return seat_players(game.rules, save.players, 1, ())
    try:
        return from_record(save.table, save.players)
    except UnoError as error:
        raise saves.damaged(save.path, str(error)) from None


def take_up(
    save: saves.Save, restored: Game, seating: Seating, offers: Offers, trace: bool
) -> TableDriver:
    """Goes through the game again at a table, which brings back the bots and the log."""
    rules = copy(restored.rules)
    rules.observers = ()
    game = rules.new_game(save.players, save.seed, rounds=save.rounds, trace=trace)
    driver = TableDriver(game, seating, offers, save.actions)
    rules.observers = restored.rules.observers
    return driver


def _folder() -> Path:
    return user_data_path("unodsl", appauthor=False) / "games"


def _claim_a_file(ruleset: str) -> Path:
    _folder().mkdir(parents=True, exist_ok=True)
    title = "".join(char for char in slug(ruleset) if char.isalnum() or char == "-")[:24]
    for number in count(1):
        path = _folder() / f"{datetime.now():%Y-%m-%d}-{title}-{number}.json"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path
