"""Reads a file as people save it, and writes one without risk to what it held."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from unodsl import limits
from unodsl.diagnostics import Edit, Source, Span, rules_error

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
STANDARD_INPUT = ("-", "/dev/stdin")
LINE_END = re.compile(r"\r\n|\r|\n")


def read_source(path: Path, name: str, key: str = "", *, bundled: bool = False) -> Source:
    """Raises `RulesError` for a file that is missing, too large or not Unicode."""
    nowhere = Span(Source(name, ""))
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise rules_error(
            "unreadable-file", f"cannot read {name}: {error.strerror}", nowhere
        ) from None
    return source_of(data, name, key or str(path.resolve()), bundled=bundled)


def source_of(data: bytes, name: str, key: str, *, bundled: bool = False) -> Source:
    if len(data) > limits.FILE_BYTES:
        raise rules_error("limit", "this file is over the limit of 1 MB", Span(Source(name, "")))
    return Source(name, _decode(data, name), key, bundled)


def is_stream(reference: str) -> bool:
    """Whether a path is standard input or a pipe, which can be read only once."""
    if reference in STANDARD_INPUT:
        return True
    is_file_or_folder = os.path.isfile(reference) or os.path.isdir(reference)  # noqa: PTH112, PTH113
    return os.path.exists(reference) and not is_file_or_folder  # noqa: PTH110 (these never raise)


def read_stream(reference: str) -> Source:
    name, key = "<stdin>" if reference == "-" else reference, f"stream:{reference}"
    if reference not in STANDARD_INPUT:
        return read_source(Path(reference), name, key)
    return source_of(sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b"", name, key)


def edited(data: bytes, source: Source, edits: Iterable[Edit]) -> bytes | None:
    """The file with these edits, which must not overlap, and with all else as it was saved.

    It is None if the file no longer holds the source's text.
    """
    encoding = _encoding(data)
    raw = data.decode(encoding, "replace")
    if even_lines(raw) != source.text:
        return None
    ends = list(LINE_END.finditer(raw))
    starts = [len(raw) - len(raw.lstrip("\ufeff")), *(end.end() for end in ends)]

    def in_raw(at: int) -> int:
        place = Span(source, at)
        return starts[place.line - 1] + place.column - 1

    for span, text in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end))[::-1]:
        line_end = ends[min(span.line, len(ends)) - 1][0] if ends else "\n"
        raw = raw[: in_raw(span.start)] + text.replace("\n", line_end) + raw[in_raw(span.end) :]
    return raw.encode(encoding)


def _encoding(data: bytes) -> str:
    return next((codec for mark, codec in _MARKS if data.startswith(mark)), None) or _unmarked(data)


def _decode(data: bytes, name: str) -> str:
    encoding = _encoding(data)
    try:
        return even_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        at = len(even_lines(data[: error.start].decode(encoding, "replace")))
        shown = Source(name, even_lines(data.decode(encoding, "replace")))
        raise rules_error(
            "encoding",
            f"this file's encoding is not {encoding.upper()[:6]}: "
            f"the byte 0x{data[error.start]:02X} cannot be read",
            Span(shown, at, at + 1),
            "it may be Windows-1252 or Latin-1: save it again with the encoding UTF-8",
        ) from None


def _unmarked(data: bytes) -> str:
    """A rule file starts with an ASCII character, beside which UTF-16 has a zero byte."""
    if len(data) % 2 == 0 and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def even_lines(text: str) -> str:
    # Text pasted from a web page is often indented with no-break spaces.
    text = text.lstrip("\ufeff").replace("\u00a0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Writes beside the file and renames, so that a kill or a full disk leaves the old one."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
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
