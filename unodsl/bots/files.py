"""Trained bots that are named by their files. Only a path that the user gave is ever opened."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from unodsl.bots.catalog import bot_names
from unodsl.bots.learnt import Learnt
from unodsl.diagnostics import RulesError, UnoError
from unodsl.names import slug
from unodsl.plugin.offers import Offers
from unodsl.syntax.files import read_source


def read_bots(names: Iterable[str], offers: Offers) -> dict[str, str]:
    """The data of those names that are files. A bot's name wins over a file's."""
    known = bot_names(offers)
    return {name: read_bot(name) for name in names if slug(name) not in known and _is_path(name)}


def offer_bots(names: Sequence[str], offers: Offers) -> tuple[str, ...]:
    """Puts the files among the names on offer at a table, and gives the names that they have there,
    which tell of no folder."""
    called = {}
    for path, data in read_bots(names, offers).items():
        name = slug(Path(path).name)
        while offers.trained.get(name, data) != data or (
            name in bot_names(offers) and name not in offers.trained
        ):
            name += "+"
        called[path], offers.trained[name] = name, data
    return tuple(called.get(name, name) for name in names)


def read_bot(path: str) -> str:
    """Raises `UnoError` unless the file is one that `uno train` wrote."""
    try:
        text = read_source(Path(path), path).text
        if not Learnt.parse(text).knows:
            raise ValueError("it does not say which rules it was trained for")
    except RulesError as error:
        raise UnoError(f"cannot use the bot {path}: {error.diagnostics[0].message}") from None
    except ValueError as error:
        raise UnoError(f"cannot use the bot {path}: {error}; `uno train` makes one") from None
    return json.dumps(json.loads(text), ensure_ascii=False, separators=(",", ":"))


def _is_path(name: str) -> bool:
    try:
        return bool(Path(name).suffix) or Path(name).name != name or Path(name).is_file()
    except OSError:
        return False
