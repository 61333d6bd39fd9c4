"""Keeps the diagnostics up to date: the quick checks at once, and the games after a pause."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from unodsl.authoring.trials import all_diagnostics
from unodsl.authoring.workspace import Unsaved, Workspace
from unodsl.diagnostics import Diagnostic, RulesError, Source
from unodsl.lsp.faults import as_diagnostic, shown_in
from unodsl.lsp.places import Places

T = TypeVar("T")

# Lets keystrokes that are queued, and the completion that one asks for, go first.
_SETTLE_SECONDS = 0.02
_PAUSE_SECONDS = 0.7


class Reporter:
    """`found` holds what checking each file last gave, which may lie in other files."""

    def __init__(self, server: LanguageServer, workspace: Workspace, places: Places) -> None:
        self.server, self.workspace, self.places = server, workspace, places
        self.found: dict[Path, list[Diagnostic]] = {}
        self.versions: dict[Path, int] = {}
        self._tasks: dict[Path, asyncio.Task[None]] = {}
        self._playing = asyncio.Lock()

    def check(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._cancel(path)
            self._tasks[path] = asyncio.ensure_future(self._check(path))

    def withdraw(self, path: Path) -> None:
        self._cancel(path)
        if path in self.found:
            self._publish(path, None)

    def _cancel(self, path: Path) -> None:
        if task := self._tasks.pop(path, None):
            task.cancel()

    async def _check(self, path: Path) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        try:
            draft = self.workspace.draft(path)
        except RulesError as error:
            nowhere = Source(str(path), "", str(path))
            self._publish(path, [shown_in(found, nowhere, ()) for found in error.diagnostics])
            return
        quick = self._placed(draft.diagnostics, draft.source)
        self._publish(path, quick)
        if draft.insight.program and path in self.workspace.texts:
            await asyncio.sleep(_PAUSE_SECONDS)
            found = await self.playing(lambda library: all_diagnostics(library, draft.source))
            if (whole := self._placed(found, draft.source)) != quick:
                self._publish(path, whole)

    async def playing(self, work: Callable[[Unsaved], T]) -> T:
        """Does slow work on the texts as they are now. It runs in a thread that does not hold up
        the exit, and one at a time, even if nobody waits for it any more."""
        await self._playing.acquire()
        loop = asyncio.get_running_loop()
        library = Unsaved(self.workspace.library.offers, dict(self.workspace.texts))
        done: asyncio.Future[Callable[[], T]] = loop.create_future()

        def finish(outcome: Callable[[], T]) -> None:
            self._playing.release()
            if not done.cancelled():
                done.set_result(outcome)

        def run() -> None:
            outcome = _outcome(lambda: work(library))
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(finish, outcome)

        threading.Thread(target=run, daemon=True).start()
        return (await done)()

    def _placed(self, diagnostics: list[Diagnostic], source: Source) -> list[Diagnostic]:
        sources = (found.span.source for found in diagnostics)
        homes = [each.key for each in sources if each.key and not each.is_installed]
        return [shown_in(found, source, homes) for found in diagnostics]

    def _publish(self, path: Path, diagnostics: list[Diagnostic] | None) -> None:
        before = self.found.pop(path, [])
        self.found |= {} if diagnostics is None else {path: diagnostics}
        touched = (Path(found.span.source.key) for found in (*before, *(diagnostics or ())))
        for file in dict.fromkeys((path, *touched)):
            shown = [as_diagnostic(found, self.places) for found in self.lying_in(file)]
            uri = self.places.uris.get(file) or file.as_uri()
            self.server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, shown, self.versions.get(file))
            )

    def lying_in(self, file: Path) -> list[Diagnostic]:
        """What any check found in that file, but for what is about an older text of it."""
        text, distinct = self.workspace.texts.get(file), dict[object, Diagnostic]()
        for found in (found for each in self.found.values() for found in each):
            source = found.span.source
            if source.key == str(file) and (text is None or source.text in (text, "")):
                distinct.setdefault((found.code, found.message, found.span.start), found)
        return list(distinct.values())


def _outcome(work: Callable[[], T]) -> Callable[[], T]:
    """A function that gives what the work gave, or raises what it raised."""
    try:
        result = work()
    except Exception as error:
        failure = error

        def raising() -> T:
            raise failure

        return raising
    return lambda: result
