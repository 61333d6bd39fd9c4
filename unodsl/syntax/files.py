"""Reads a file as people save it."""

import codecs
from pathlib import Path

from unodsl import limits
from unodsl.diagnostics import Source, Span, fault

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_source(path: Path, name: str, key: str = "", *, bundled: bool = False) -> Source:
    """Raises `RulesError` for a file that is missing, too large or not Unicode."""
    nowhere = Span(Source(name, ""))
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise fault("unreadable-file", f"cannot read {name}: {error.strerror}", nowhere) from None
    if len(data) > limits.FILE_BYTES:
        raise fault("limit", "this file is over the limit of 1 MB", nowhere)
    return Source(name, _decode(data, name), key or str(path.resolve()), bundled)


def _decode(data: bytes, name: str) -> str:
    encoding = next((codec for mark, codec in _MARKS if data.startswith(mark)), "utf-8")
    try:
        return _even_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        at = len(_even_lines(data[: error.start].decode(encoding, "replace")))
        shown = Source(name, _even_lines(data.decode(encoding, "replace")))
        raise fault(
            "encoding",
            f"this file's encoding is not {encoding.upper()}: "
            f"the byte 0x{data[error.start]:02X} cannot be read",
            Span(shown, at, at + 1),
            "save the file again with the encoding UTF-8",
        ) from None


def _even_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
