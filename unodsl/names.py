"""The one spelling of names that people type in many ways."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

# A place for a value in a message, such as `{player}`.
SLOT = re.compile(r"\{([^{}]*)\}")

# In an `about`, such a name is taken for that of a setting.
CODE_NAME = re.compile(r"\b\w+_\w+\b")

_COLOR = re.compile(r"(?<![{\w])([Cc])olou?r(?=s?\b)")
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


def is_private(name: str) -> bool:
    """Whether a name is one file's own working, or one that the compiler made.

    A rule's name is a slug, in which the leading `_` has become `-`.
    """
    return name.startswith(("_", "-", "<")) or ":" in name


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"


def runs(numbers: Sequence[int], to: str) -> list[str]:
    """Rising numbers, with each unbroken run of them given by its ends."""
    grouped = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [to.join(map(str, sorted({run[0][1], run[-1][1]}))) for run in grouped]


def with_color_word(text: str, word: str) -> str:
    """An English text for a game with its own word for a colour. Slots stay as they are."""

    def replaced(found: re.Match[str]) -> str:
        return word[0].upper() + word[1:] if found[1] == "C" else word

    return _COLOR.sub(replaced, text) if word else text
