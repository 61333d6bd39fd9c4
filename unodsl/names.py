"""The one spelling of names that people type in many ways."""

import re
import unicodedata

_GAPS = re.compile(r"[\s_-]+")


def fold(text: str) -> str:
    """Evens out letter case, composed accents and the spelling of colour."""
    return unicodedata.normalize("NFC", text).lower().replace("colour", "color")


def identifier(text: str) -> str:
    """The name of something that code mentions: a card, a setting, a verb."""
    return _GAPS.sub("_", fold(text.strip()))


def slug(text: str) -> str:
    """The name of a ruleset, a variant or a rule."""
    return _GAPS.sub("-", fold(text.strip()))


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"
