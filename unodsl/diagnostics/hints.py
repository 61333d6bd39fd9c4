"""The did-you-mean for a name that is not known."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import takewhile

from unodsl.names import is_private

CURLY_QUOTES = re.compile("[“”„‘’]")


class Slip(str):
    """A hint for a plain slip of the keys. A diagnostic at that very word makes a fix of it."""

    written: str
    meant: str


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this is most likely a slip for."""
    from difflib import get_close_matches

    name, choices = unicodedata.normalize("NFKC", name[:80]).lower(), _offered(known)
    if slips := slips_for(name, choices):
        return slips[0]
    if len(choices) > 300:
        choices = [choice for choice in choices if choice[:1] == name[:1]][:300]
    close = get_close_matches(name, choices, n=1, cutoff=0.75)
    # People seldom slip on the first letter, so a looser likeness counts only if that is right.
    close += get_close_matches(name, [c for c in choices if c[:1] == name[:1]], n=1, cutoff=0.65)
    return next(iter(close), None)


def slips_for(word: str, known: Iterable[str]) -> list[str]:
    """The known words that one wrong, missing, extra or swapped letter would turn into this one.

    A word of one or two letters, or one that differs in a digit, is too often another word.
    """

    def is_slip(other: str) -> bool:
        same = sum(
            1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(word, other, strict=False))
        )
        rest, meant = word[same:], other[same:]
        if not same or any(map(str.isdecimal, rest[:1] + meant[:1])):
            return False
        swapped = rest[1:2] + rest[:1] + rest[2:]
        return meant in (rest[1:], swapped) or meant[1:] in (rest, rest[1:])

    near = (other for other in _offered(known) if abs(len(other) - len(word)) <= 1)
    return [other for other in near if other != word and len(word) > 2 and is_slip(other)]


def _offered(known: Iterable[str]) -> list[str]:
    return sorted({name for name in known if not is_private(name)})


def suggest(name: str, known: Iterable[str]) -> str:
    """A did-you-mean, or else the valid choices when they are few."""
    choices = _offered(known)
    if CURLY_QUOTES.search(name):
        return "curly quotes are part of the name: remove them, or type straight ones"
    if close := closest(name, choices):
        return did_you_mean(name, close) if slips_for(name, choices) == [close] else _ask(close)
    return f"choose from {', '.join(choices)}" if 0 < len(choices) <= 30 else ""


def did_you_mean(written: str, meant: str) -> str:
    """A hint for when there is no doubt, which also gives its diagnostic the fix."""
    slip = Slip(_ask(meant))
    slip.written, slip.meant = written, meant
    return slip


def _ask(meant: str) -> str:
    return f"did you mean `{meant}`?"
