"""The file of a saved game: the text of its rules, the seed and the actions.

The format number also pins the generator, the shuffle and the kernel's meaning, since a game is
restored by playing its actions again. Reading a save runs nothing and compiles nothing.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from unodsl import limits
from unodsl.diagnostics import OPTIONS, Source, UnoError, printable
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.names import seat_name

T = TypeVar("T")
FilePath = str | os.PathLike[str]

FORMAT = 1
_KIND = "unodsl saved game"
_MOST_BYTES = 64 * limits.FILE_BYTES
_ACTION = re.compile(r"p([1-9]\d?) (.*)", re.DOTALL)
_LISTED = re.compile(r'^- ("(?:[^"\\]|\\.)*")', re.MULTILINE)
_OFFERED = ("bundled:", "plugin:")


class SaveError(UnoError):
    """A game could not be saved or restored. The file is as it was."""


@dataclass(frozen=True)
class Sources:
    """All that it takes to compile the same Program again, with no files at hand.

    `files` holds the library's answer to each request; `plugins` names those whose Python the
    rules call.
    """

    root: Source
    options: Source
    files: dict[str, Source]
    plugins: tuple[str, ...]

    def save(self, game: Game, path: FilePath) -> None:
        write(game, path)

    @cached_property
    def as_json(self) -> str:
        """Worked out once, since a table saves after every move."""
        return _json(_portable(self))


@dataclass(frozen=True)
class Save:
    """What a file holds. `table` is whatever record was given to `write`, or None."""

    path: str
    sources: Sources
    players: int
    seed: int
    rounds: int | None
    actions: tuple[tuple[int, str], ...]
    standing: dict[str, Any]
    table: dict[str, Any] | None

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


def write(game: Game, path: FilePath, table: Mapping[str, Any] | None = None) -> None:
    """Replaces the file whole or not at all. `table` is any JSON data. Raises `SaveError`."""
    sources = game.rules.origin
    if not isinstance(sources, Sources) or game.seed is None:
        raise SaveError("this game was not dealt from a seed, so it cannot be saved")
    values = {
        "kind": _KIND,
        "format": FORMAT,
        "players": game.players,
        "seed": int(game.seed),
        "rounds": Referee(game).round_limit,
        "standing": standing(game),
        # Through JSON and back, so that its keys are sorted as they will be when it is read.
        "table": None if table is None else json.loads(json.dumps(dict(table))),
        "actions": [f"{seat_name(seat)} {text}" for seat, text in game.history],
    }
    parts = {key: _json(value) for key, value in values.items()} | {"rules": sources.as_json}
    parts["checksum"] = _json(_checksum(parts))
    lines = ",\n".join(f'"{key}": {text}' for key, text in parts.items())
    try:
        replace_file(path, _encoded(f"{{\n{lines}\n}}\n"))
    except OSError as error:
        raise SaveError(f"cannot save the game to {path}: {error.strerror or error}") from None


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
            f"reads format {FORMAT}, so upgrade it to open the game"
        )
    parts = {key: _json(value) for key, value in record.items() if key != "checksum"}
    if version != FORMAT or record.get("checksum") != _checksum(parts):
        raise damaged(path, "it has been changed since it was saved")
    try:
        return _save(os.fspath(path), record)
    except (LookupError, TypeError) as error:
        raise damaged(path, f"a part is missing or of the wrong type ({error})") from None


def holds_finished_game(path: FilePath) -> bool:
    """Whether the file is the save of a match that has ended, and so is safe to replace."""
    with suppress(SaveError):
        return read(path).over
    return False


def holds_unfinished_game(path: FilePath) -> bool:
    """False for no file, and for one that cannot be read as a save."""
    with suppress(SaveError):
        return not read(path).over
    return False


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
    rules = _a(dict, record["rules"])
    listed = [
        Source(_a(str, s["name"]), _a(str, s["text"]), _a(str, s["key"]), _a(bool, s["bundled"]))
        for s in _a(list, rules["sources"])
    ]
    sources = Sources(
        listed[0],
        Source(OPTIONS, _a(str, rules["options"])),
        {request: listed[_a(int, index)] for request, index in _a(dict, rules["found"]).items()},
        tuple(_a(str, name) for name in _a(list, rules["plugins"])),
    )
    actions = [_a(re.Match, _ACTION.fullmatch(line)) for line in _a(list, record["actions"])]
    return Save(
        path,
        sources,
        players=_a(int, record["players"]),
        seed=_a(int, record["seed"]),
        rounds=None if record["rounds"] is None else _a(int, record["rounds"]),
        actions=tuple((int(action[1]) - 1, action[2]) for action in actions),
        standing=_a(dict, record["standing"]),
        table=None if record["table"] is None else _a(dict, record["table"]),
    )


def _a(wanted: type[T], value: object) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"expected {wanted.__name__}, found {type(value).__name__}")
    return value


def _portable(sources: Sources) -> dict[str, Any]:
    """The sources as data, without the folders of the machine that they were read on."""
    others = sorted(sources.files.values(), key=lambda s: (PureWindowsPath(s.name).name, s.text))
    listed = list(dict.fromkeys([sources.root, *others]))
    own = [source for source in listed if not source.key.startswith(_OFFERED)]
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
