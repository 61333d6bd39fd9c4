"""Writes and reads the file, of this format and of earlier ones."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from unodsl import limits
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program import rng
from unodsl.record import Acted, Entry, Holder, RulesChanged, Seated, Sources
from unodsl.saves.entries import entry_as_json, entry_from_json
from unodsl.saves.sources import sources_as_json, sources_from_json
from unodsl.saves.values import canonical, checksum, expect, utf8
from unodsl.syntax.files import replace_file

FilePath = str | os.PathLike[str]

FORMAT = 2
_KIND = "unodsl saved game"
_MOST_BYTES = 64 * limits.FILE_BYTES


class SaveError(UnoError):
    """A game could not be saved or restored. The file is as it was."""


@dataclass(frozen=True)
class Save:
    """What a file of any format holds. `sources` are the rules that the match began under, and
    `title` names those in force. `table` is whatever was given to `write`."""

    path: str
    title: str
    sources: Sources
    players: int
    seed: int
    rounds: int | None
    entries: tuple[Entry, ...]
    standing: dict[str, Any]
    table: dict[str, Any]

    @property
    def holders(self) -> dict[int, Holder]:
        """Who has each seat at the end. A game that was saved from Python names nobody."""
        return {entry.seat: entry.holder for entry in self.entries if isinstance(entry, Seated)}

    @property
    def scores(self) -> list[Any]:
        return list(self.standing["scores"])

    @property
    def over(self) -> bool:
        return bool(self.standing.get("over"))


def standing(game: Game) -> dict[str, Any]:
    """Where the actions must lead. It shows up a plugin whose Python has changed since."""
    view = game.view(None)
    return {
        "over": game.over,
        "round": game.round,
        "scores": game.scores,
        "hand_sizes": list(view.hand_sizes),
        "top": view.top and view.top.name,
    }


def write(
    game: Game,
    path: FilePath,
    entries: Sequence[Entry] | None = None,
    table: Mapping[str, Any] | None = None,
) -> None:
    """Replaces the file whole or not at all. Raises `SaveError`."""
    try:
        replace_file(path, encoded(game, entries, table))
    except OSError as error:
        raise SaveError(f"cannot save the game to {path}: {error.strerror or error}") from None


def encoded(
    game: Game, entries: Sequence[Entry] | None = None, table: Mapping[str, Any] | None = None
) -> bytes:
    """`entries` led to the game, if a room kept them. `table` is any JSON data."""
    stages = [game]
    while former := Referee(stages[0]).former:
        stages.insert(0, former)
    if game.seed is None:
        raise SaveError("this game was not dealt from a seed, so it cannot be saved")
    generator = rng.generator_of(game.seed)
    values = {
        "kind": _KIND,
        "format": FORMAT,
        "title": game.rules.name,
        "players": game.players,
        "generator": generator,
        # As text, since many readers of JSON round a number of that size.
        **({"seed": game.seed} if generator == rng.LINEAR else {"secret": f"{game.seed:x}"}),
        "rounds": Referee(game).round_limit,
        "standing": standing(game),
        # Through JSON and back, so that its keys are sorted as they will be when it is read.
        "table": json.loads(json.dumps(dict(table or {}))),
        "entries": list(map(entry_as_json, _entries_of(stages) if entries is None else entries)),
        "rules": sources_as_json(_sources_of(stages[0])),
    }
    parts = {key: canonical(value) for key, value in values.items()}
    parts["checksum"] = canonical(checksum(parts))
    lines = ",\n".join(f'"{key}": {text}' for key, text in parts.items())
    return utf8(f"{{\n{lines}\n}}\n")


def _entries_of(stages: list[Game]) -> Iterator[Entry]:
    """Of a game that no room kept, given as it was left under each of its rules."""
    done = 0
    for stage in stages:
        if stage is not stages[0]:
            yield RulesChanged(_sources_of(stage))
        yield from (Acted(*action) for action in stage.history[done:])
        done = len(stage.history)


def _sources_of(game: Game) -> Sources:
    if not isinstance(game.rules.origin, Sources):
        raise SaveError("these rules were not loaded from files, so their game cannot be saved")
    return game.rules.origin


def read(path: FilePath) -> Save:
    """Raises `SaveError` for a file that is missing, foreign, newer, damaged or edited."""
    record = _record(path)
    version = record.get("format")
    if type(version) is int and version > FORMAT:
        raise SaveError(
            f"{path} is a save of format {version}, from a newer version of unodsl; this one "
            f"reads up to format {FORMAT}, so upgrade it to open the game"
        )
    parts = {key: canonical(value) for key, value in record.items() if key != "checksum"}
    if version not in range(1, FORMAT + 1) or record.get("checksum") != checksum(parts):
        raise damaged(path, "it has been changed since it was saved")
    try:
        return _save(os.fspath(path), record)
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(path, f"a part is missing or of the wrong type ({error})") from None


def readable(path: FilePath) -> Save | None:
    """None for no file, and for one that cannot be read as a save."""
    with suppress(SaveError):
        return read(path)
    return None


def damaged(path: FilePath, cause: str) -> SaveError:
    return SaveError(f"the saved game {path} is damaged: {cause}")


def _record(path: FilePath) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise SaveError(f"cannot read the saved game {path}: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise SaveError(f"{path} is not a saved game: it is over the limit of 64 MB")
    try:
        record = json.loads(data)
        # What cannot be written again, such as very deep nesting, has no checksum either.
        canonical(record)
    except (ValueError, RecursionError):
        if _KIND.encode() in data[:200]:
            raise damaged(path, "it is cut short, or is not valid JSON") from None
        record = None
    if not isinstance(record, dict) or record.get("kind") != _KIND:
        raise SaveError(f"{path} is not a saved game{'' if data.strip() else ': it is empty'}")
    return record


def _save(path: str, record: dict[str, Any]) -> Save:
    if record["format"] == 1:
        record = _from_format_1(record)
    is_secret = "secret" in record
    seed = int(expect(str, record["secret"]), 16) if is_secret else expect(int, record["seed"])
    if record["generator"] != rng.generator_of(seed):
        raise damaged(path, f"its seed is not one of the generator {record['generator']!r}")
    expect(list, record["standing"]["scores"])
    return Save(
        path,
        expect(str, record["title"]),
        sources_from_json(record["rules"]),
        players=expect(int, record["players"]),
        seed=seed,
        rounds=None if record["rounds"] is None else expect(int, record["rounds"]),
        entries=tuple(map(entry_from_json, expect(list, record["entries"]))),
        standing=expect(dict, record["standing"]),
        table=expect(dict, record["table"]),
    )


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """It had only actions. Its `table` gave the first seats to people and the rest to bots."""
    table = dict(expect(dict, record["table"] or {}))
    people = range(min(expect(int, table.pop("humans", 0)), limits.SEATS))
    bots = [*("" for _ in people), *expect(list, table.pop("bots", []))]
    names = dict(enumerate(expect(list, table.pop("names", []))))
    seats = [
        {"seat": seat_name(seat), "name": names.get(seat, ""), **({"bot": bot} if bot else {})}
        for seat, bot in enumerate(bots)
    ]
    return record | {
        "title": PureWindowsPath(record["rules"]["sources"][0]["name"]).stem,
        "generator": rng.generator_of(expect(int, record["seed"])),
        "entries": seats + [expect(str, action) for action in expect(list, record["actions"])],
        "table": table,
    }
