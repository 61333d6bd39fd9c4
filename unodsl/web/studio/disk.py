"""The one file that the studio may write."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from unodsl.compiler.library import Library, Recording
from unodsl.compiler.roots import compile_file
from unodsl.diagnostics import OPTIONS, Edit, Report, RulesError, Source, Span
from unodsl.i18n import later
from unodsl.record import Sources
from unodsl.syntax.files import edited, even_lines, read_source, replace_file
from unodsl.web.describing import Json
from unodsl.web.refusals import Denied


class StudioFile:
    """It need not exist yet. A `stamp` stands for its bytes, and is empty while there are none."""

    def __init__(self, path: Path) -> None:
        self.path, self._writing = path, threading.Lock()

    def read(self) -> Json:
        """Raises `UnoError` for a file that is no text."""
        stamp = _stamp(self._bytes())
        # Tells this file's draft in a browser from another's, and shows no folder.
        key = _stamp(os.fsencode(self.path.resolve()))
        text = self._source().text if stamp else None
        return {"name": self.path.name, "key": key, "text": text, "stamp": stamp}

    def neighbours(self, library: Library) -> Sources | None:
        """The files that it builds on as it now is, whatever faults they have."""
        if self._bytes() is None:
            return None
        source, recording = self._source(), Recording(library.offers, library, {})
        with suppress(RulesError):
            compile_file(recording, source, [], Report())
        return Sources(source, Source(OPTIONS, ""), recording.answers, ())

    def write(self, text: str, stamp: str) -> str:
        """Keeps the file's encoding and line ends, and gives its new stamp."""
        with self._writing:
            old, text = self._bytes(), even_lines(text)
            # A file that has gone since holds nothing that could be lost.
            data = text.encode() if old is None else None
            if old is not None and _stamp(old) == stamp:
                source = self._source()
                data = edited(old, source, [_difference(source, text)])
            if data is None:
                raise Denied(
                    409, later("The file has been changed elsewhere, so it was not saved.")
                )
            try:
                replace_file(self.path, data)
            except OSError as error:
                cause = {"cause": error.strerror or str(error)}
                raise Denied(403, later("The file cannot be written: {cause}"), cause) from None
            return _stamp(data)

    def _source(self) -> Source:
        return read_source(self.path, str(self.path))

    def _bytes(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            cause = {"cause": error.strerror}
            raise Denied(403, later("The file cannot be read: {cause}"), cause) from None


def _stamp(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()[:32]


def _shared(one: str, other: str) -> int:
    """How many characters the two begin with alike."""
    unlike = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(one), len(other)))


def _difference(source: Source, new: str) -> Edit:
    old = source.text
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    return Edit(Span(source, start, len(old) - kept), new[start : len(new) - kept])
