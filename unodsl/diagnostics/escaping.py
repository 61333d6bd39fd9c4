"""Users' text, made so that it steers no terminal and no CI runner."""

import re
import unicodedata

_COMMAND = re.compile(r"^[^\S\n]*::|##(?:vso)?\[", re.MULTILINE)
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line of a user's text, with whatever could steer a terminal made visible."""
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING
        else char
        for char in text
    )


def inert(output: str) -> str:
    """Output with no command for a CI runner, which `::` starts on a line and `##[` anywhere."""
    return _COMMAND.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", output)
