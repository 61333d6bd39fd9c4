"""The rooms on disk, in SQLite. One thread does the work, and commits many writes at once."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import limits
from unodsl.web.refusals import Unsaved

Write = tuple[str, tuple[Any, ...]]

_FORMAT = 1
_DAY = 24 * 60 * 60
_PUT_ENTRY = "REPLACE INTO entries VALUES (?, ?, ?)"
_PUT_ANSWER = "REPLACE INTO answers VALUES (?, ?, ?)"
_VALUES_OF_A_STATEMENT = 900
_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rules (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, roster TEXT NOT NULL, rules TEXT NOT NULL, expires REAL NOT NULL);
CREATE TABLE entries (
    code TEXT, number INTEGER, entry TEXT NOT NULL, PRIMARY KEY (code, number)) WITHOUT ROWID;
CREATE TABLE answers (
    code TEXT, request BLOB, answer NOT NULL, PRIMARY KEY (code, request)) WITHOUT ROWID;
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


class Stored(NamedTuple):
    """An answer is the version that a request led to, or else the reason for refusing it."""

    roster: str
    rules: str
    entries: list[str]
    answers: dict[bytes, int | str]


def put_room(code: str, roster: str, rules: str, has_begun: bool) -> Write:
    expires = time.time() + _DAY * (limits.MATCH_DAYS if has_begun else limits.LOBBY_DAYS)
    return "REPLACE INTO rooms VALUES (?, ?, ?, ?)", (code, roster, rules, expires)


def put_rules(digest: str, text: str) -> Write:
    return "INSERT OR IGNORE INTO rules VALUES (?, ?)", (digest, text)


def put_entry(code: str, number: int, entry: str) -> Write:
    return _PUT_ENTRY, (code, number, entry)


def drop_entries(code: str) -> Write:
    return "DELETE FROM entries WHERE code = ?", (code,)


def put_answer(code: str, request: bytes, answer: int | str) -> Write:
    return _PUT_ANSWER, (code, request, answer)


def drop_answer(code: str, request: bytes) -> Write:
    return "DELETE FROM answers WHERE code = ? AND request = ?", (code, request)


def put_fact(name: str, value: str) -> Write:
    return "REPLACE INTO facts VALUES (?, ?)", (name, value)


class Store:
    """Holds its folder against other servers. `key` is the owner's."""

    def __init__(self, folder: Path) -> None:
        path = folder / "rooms.sqlite"
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            # It holds the key and the secret of every shuffle.
            path.touch(0o600)
            self._db = sqlite3.connect(
                path, timeout=0.5, isolation_level=None, check_same_thread=False
            )
            self._set_up(path)
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise UnoError(
                    f"another server is using {folder}; stop it, or give this one its own --data"
                ) from None
            cause = getattr(error, "strerror", None) or error
            raise UnoError(f"cannot keep the rooms in {path}: {cause}") from None
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def _set_up(self, path: Path) -> None:
        db = self._db
        for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL"):
            db.execute(f"PRAGMA {pragma}")
        [[format]] = db.execute("PRAGMA user_version")
        if format > _FORMAT:
            raise UnoError(f"{path} is from a newer version of unodsl; upgrade this one to use it")
        if not format:
            db.executescript(_SCHEMA)
        db.execute("INSERT OR IGNORE INTO facts VALUES ('key', ?)", [secrets.token_urlsafe(24)])
        self.facts: dict[str, str] = dict(db.execute("SELECT name, value FROM facts"))
        self.key = self.facts["key"]
        self.codes: set[str] = {code for [code] in db.execute("SELECT code FROM rooms")}

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    def write(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        """Done once all of them are on disk. Raises `Unsaved` if none is."""
        loop = asyncio.get_running_loop()
        self._waiting.append((writes, done := loop.create_future()))
        self._writer = self._writer or loop.create_task(self._write_all())
        return done

    async def read(self, code: str) -> Stored:
        found: Stored = await self._run(self._read, code)
        return found

    async def remove_old(self, in_use: Container[str]) -> None:
        rows = await self._run(self._select, "code FROM rooms WHERE expires < ?", time.time())
        old = {code for [code] in rows if code not in in_use}
        self.codes -= old
        tables = ("rooms", "entries", "answers")
        writes = [(f"DELETE FROM {t} WHERE code = ?", (code,)) for code in old for t in tables]
        unused = "DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM rooms)"
        await self.write([*writes, (unused, ())])

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting, failure = self._waiting, [], None
            try:
                await self._run(self._commit, [write for writes, _ in batch for write in writes])
            except Exception as error:
                failure = error
            for _, done in batch:
                if not done.done():
                    done.set_exception(failure) if failure else done.set_result(None)
        self._writer = None

    async def _run(self, work: Any, *args: object) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
        except sqlite3.Error as error:
            text = later("That was not done: the server's disk is full or failing ({cause}).")
            raise Unsaved(409, text, {"cause": str(error)}) from None

    def _commit(self, writes: list[Write]) -> None:
        """Each statement hands Python's lock to and fro, so the commonest go last and as one. A
        room has one change on its way at a time, and none removes what it has just put."""
        joined: dict[str, list[object]] = {_PUT_ENTRY: [], _PUT_ANSWER: []}
        with self._db:
            self._db.execute("BEGIN")
            for statement, values in writes:
                if statement in joined:
                    joined[statement] += values
                else:
                    self._db.execute(statement, values)
            for statement, all in joined.items():
                for start in range(0, len(all), _VALUES_OF_A_STATEMENT):
                    some = all[start : start + _VALUES_OF_A_STATEMENT]
                    self._db.execute(statement + ", (?, ?, ?)" * (len(some) // 3 - 1), some)

    def _select(self, query: str, value: object) -> list[Any]:
        return self._db.execute(f"SELECT {query}", [value]).fetchall()

    def _read(self, code: str) -> Stored:
        room = "roster, text FROM rooms JOIN rules ON rules = digest WHERE code = ?"
        [[roster, rules]] = self._select(room, code)
        entries = self._select("entry FROM entries WHERE code = ? ORDER BY number", code)
        answers = self._select("request, answer FROM answers WHERE code = ?", code)
        return Stored(roster, rules, [entry for [entry] in entries], dict(answers))
