"""The file of a saved game: the text of its rules, the seed, and the entries of its record.

The format number also pins the generators, the shuffle and the kernel's meaning, since a game is
restored by going through its entries again. Reading a save runs nothing and compiles nothing.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from unodsl import limits
from unodsl.diagnostics import OPTIONS, Source, UnoError, printable
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program import rng
from unodsl.record import Acted, Entry, Holder, RulesChanged, Seated, Sources, Undone

T = TypeVar("T")
FilePath = str | os.PathLike[str]

FORMAT = 2
_KIND = "unodsl saved game"
_MOST_BYTES = 64 * limits.FILE_BYTES
_SEAT = re.compile(r"p([1-9]\d?)")
_LISTED = re.compile(r'^- ("(?:[^"\\]|\\.)*")', re.MULTILINE)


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
        "rules": _portable(_sources_of(stages[0])),
    }
    parts = {key: _json(value) for key, value in values.items()}
    parts["checksum"] = _json(_checksum(parts))
    lines = ",\n".join(f'"{key}": {text}' for key, text in parts.items())
    return _encoded(f"{{\n{lines}\n}}\n")


def entry_as_json(entry: Entry) -> str | dict[str, Any]:
    """Each stands by itself, so that a store can append them one at a time."""
    match entry:
        case Acted(seat, action):
            return f"{seat_name(seat)} {action}"
        case Seated(seat, holder):
            given = {key: value for key, value in holder._asdict().items() if value}
            return {"seat": seat_name(seat), **given}
        case Undone(seat, actions):
            return {"seat": seat_name(seat), "undo": actions}
        case RulesChanged(sources):
            return {"rules": _portable(sources)}


def entry_from_json(data: Any) -> Entry:
    """Raises `LookupError` or `TypeError`."""
    if isinstance(data, str):
        seat, _, action = data.partition(" ")
        return Acted(_seat(seat), action)
    if "rules" in _a(dict, data):
        return RulesChanged(_sources(data["rules"]))
    if "undo" in data:
        return Undone(_seat(data["seat"]), _a(int, data["undo"]))
    holder = Holder(**{key: _a(str, value) for key, value in data.items() if key != "seat"})
    return Seated(_seat(data["seat"]), holder)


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


def replace_file(path: FilePath, data: bytes) -> None:
    """Writes beside the file and renames, so that a kill or a full disk leaves the old one."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def read(path: FilePath) -> Save:
    """Raises `SaveError` for a file that is missing, foreign, newer, damaged or edited."""
    record = _record(path)
    version = record.get("format")
    if type(version) is int and version > FORMAT:
        raise SaveError(
            f"{path} is a save of format {version}, from a newer version of unodsl; this one "
            f"reads up to format {FORMAT}, so upgrade it to open the game"
        )
    parts = {key: _json(value) for key, value in record.items() if key != "checksum"}
    if version not in range(1, FORMAT + 1) or record.get("checksum") != _checksum(parts):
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
        _json(record)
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
    seed = int(_a(str, record["secret"]), 16) if is_secret else _a(int, record["seed"])
    if record["generator"] != rng.generator_of(seed):
        raise damaged(path, f"its seed is not one of the generator {record['generator']!r}")
    _a(list, record["standing"]["scores"])
    return Save(
        path,
        _a(str, record["title"]),
        _sources(record["rules"]),
        players=_a(int, record["players"]),
        seed=seed,
        rounds=None if record["rounds"] is None else _a(int, record["rounds"]),
        entries=tuple(map(entry_from_json, _a(list, record["entries"]))),
        standing=_a(dict, record["standing"]),
        table=_a(dict, record["table"]),
    )


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """It had only actions. Its `table` gave the first seats to people and the rest to bots."""
    table = dict(_a(dict, record["table"] or {}))
    people = range(min(_a(int, table.pop("humans", 0)), limits.SEATS))
    bots = [*("" for _ in people), *_a(list, table.pop("bots", []))]
    names = dict(enumerate(_a(list, table.pop("names", []))))
    seats = [
        {"seat": seat_name(seat), "name": names.get(seat, ""), **({"bot": bot} if bot else {})}
        for seat, bot in enumerate(bots)
    ]
    return record | {
        "title": PureWindowsPath(record["rules"]["sources"][0]["name"]).stem,
        "generator": rng.generator_of(_a(int, record["seed"])),
        "entries": seats + [_a(str, action) for action in _a(list, record["actions"])],
        "table": table,
    }


def _sources(data: object) -> Sources:
    rules = _a(dict, data)
    listed = [
        Source(_a(str, s["name"]), _a(str, s["text"]), _a(str, s["key"]), _a(bool, s["bundled"]))
        for s in _a(list, rules["sources"])
    ]
    return Sources(
        listed[0],
        Source(OPTIONS, _a(str, rules["options"])),
        {request: listed[_a(int, index)] for request, index in _a(dict, rules["found"]).items()},
        tuple(_a(str, name) for name in _a(list, rules["plugins"])),
    )


def _seat(name: object) -> int:
    return int(_a(re.Match, _SEAT.fullmatch(_a(str, name)))[1]) - 1


def _a(wanted: type[T], value: object) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"expected {wanted.__name__}, found {type(value).__name__}")
    return value


# A table saves after every move.
@lru_cache(maxsize=16)
def _portable(sources: Sources) -> dict[str, Any]:
    """The sources as data, without the folders of the machine that they were read on."""
    others = sorted(sources.files.values(), key=lambda s: (PureWindowsPath(s.name).name, s.text))
    listed = list(dict.fromkeys([sources.root, *others]))
    own = [source for source in listed if not source.is_installed]
    keys = {key: f"file:{n}" for n, key in enumerate(dict.fromkeys(s.key for s in own), 1)}
    names = _short_names([source.name for source in own])
    options, found = sources.options.text, {}
    asked = f" from {sources.options.name}"
    references = _short_names([json.loads(name) for name in _LISTED.findall(options)])
    for long in sorted(references, key=len, reverse=True):
        # Each stands once as a value, and once in a comment.
        options = options.replace(_json(long), _json(references[long]))
        options = options.replace(f" {printable(long)}\n", f" {printable(references[long])}\n")
    for request, source in sources.files.items():
        sort, _, rest = request.partition(" ")
        if request.endswith(asked):
            reference = rest.removesuffix(asked)
            request = f"{sort} {references.get(reference, reference)}{asked}"
        elif askers := [name for name in names if request.endswith(f" from {name}")]:
            asker = max(askers, key=len)
            request = request.removesuffix(asker) + names[asker]
        found[request] = listed.index(source)
    return {
        "sources": [
            {
                "name": names.get(source.name, source.name),
                "key": keys.get(source.key, source.key),
                "bundled": source.bundled,
                "text": source.text,
            }
            for source in listed
        ],
        "options": options,
        "found": found,
        "plugins": list(sources.plugins),
    }


def _short_names(paths: list[str]) -> dict[str, str]:
    """An absolute path keeps its last part, under a numbered folder if that name is taken."""
    # A Windows path understands both kinds of slash.
    short = {path: path for path in paths if not PureWindowsPath(path).root}
    for path in paths:
        if path not in short:
            last = PureWindowsPath(path).name
            choices = (f"{n}/{last}" if n > 1 else last for n in range(1, len(paths) + 2))
            short[path] = next(name for name in choices if name not in short.values())
    return short


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _encoded(text: str) -> bytes:
    # Half a surrogate pair, as from a badly encoded name, becomes JSON's own escape for it.
    return text.encode("utf-8", "backslashreplace")


def _checksum(parts: Mapping[str, str]) -> str:
    """Of the values and not the bytes, so that an editor may lay the file out afresh."""
    text = "\n".join(f"{key}={parts[key]}" for key in sorted(parts))
    return hashlib.sha256(_encoded(text)).hexdigest()
