"""JSON as a save holds it: one spelling for each value, so that it has a checksum."""

import hashlib
import json
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def expect(wanted: type[T], value: object) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"expected {wanted.__name__}, found {type(value).__name__}")
    return value


def canonical(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def utf8(text: str) -> bytes:
    # Half a surrogate pair, as from a badly encoded name, becomes JSON's own escape for it.
    return text.encode("utf-8", "backslashreplace")


def checksum(parts: Mapping[str, str]) -> str:
    """Of the values and not the bytes, so that an editor may lay the file out afresh."""
    text = "\n".join(f"{key}={parts[key]}" for key in sorted(parts))
    return hashlib.sha256(utf8(text)).hexdigest()
