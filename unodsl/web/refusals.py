"""What the server says no with, and how it reads what a client sends."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from unodsl.diagnostics import OPTIONS, RulesError, UnoError
from unodsl.i18n import Language, languages, later

T = TypeVar("T")

_REQUIRED: Any = object()
_TYPE_NAMES: dict[type, str] = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Denied(UnoError):
    """Nothing was changed. The text is a key of the catalogues, and `status` is HTTP's."""

    def __init__(self, status: int, text: str, values: Mapping[str, object] | None = None) -> None:
        super().__init__(status, text, values)
        self.status, self.text, self.values = status, text, values or {}

    def __str__(self) -> str:
        return reason(self, None)


class Unsaved(Denied):
    """The disk failed, so the same request may succeed later."""


def reason(error: UnoError, code: str | None) -> str:
    if isinstance(error, Denied):
        return str(language_of(code).text(error.text, **error.values))
    if isinstance(error, RulesError) and code:
        # Whoever ticks boxes on a page has no file in which to look up a place.
        faults = [each for each in error.diagnostics if each.severity == "error"]
        if all(
            each.span.source.is_installed or each.span.source.name == OPTIONS for each in faults
        ):
            return "\n".join(dict.fromkeys(each.message for each in faults))
    return str(error)


def language_of(code: str | None) -> Language:
    return _languages().get(code or "") or _languages()["en"]


@cache
def _languages() -> dict[str, Language]:
    return {code: Language(code) for code in languages()}


def not_host() -> Denied:
    return Denied(403, later("Only the host can do that."))


def json_object(data: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Denied(400, "expected one JSON object")
    return value


def field(message: Mapping[str, Any], key: str, wanted: type[T], default: Any = _REQUIRED) -> T:
    """A key that is null counts as missing."""
    value: Any = message.get(key)
    if value is None and default is not _REQUIRED:
        value = default
    elif type(value) is not wanted and (type(value), wanted) != (int, float):
        raise Denied(400, f"`{key}` must be {_TYPE_NAMES[wanted]}")
    elif isinstance(value, str) and not value.isascii() and not is_unicode(value):
        raise Denied(400, f"`{key}` holds half of a character")
    found: T = value
    return found


def is_unicode(text: str) -> bool:
    """JSON can carry half of a surrogate pair, which cannot be stored or shown."""
    return text.encode(errors="replace").decode() == text
