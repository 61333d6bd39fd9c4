"""Plain words for what the parser could not read."""

import re
from collections.abc import Collection

from lark import Token

from unodsl.diagnostics import CURLY_QUOTES
from unodsl.syntax.nodes import Scalar

_INSTEAD = {
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`, or `!=`",
    "'": 'text goes in double quotes: "…"',
    ":": "a step has no colon",
    "{": "a list is written `[a, b]`",
}
_MISPLACED = {
    "ASSIGN": "to compare, write `==`",
    "COMPARE": "join two comparisons with `and`",
}


def character_hint(text: str, at: int, scalar: Scalar) -> tuple[str, str]:
    char = text[at]
    if CURLY_QUOTES.match(char):
        return f"`{char}` is a curly quote", 'type a straight one: "'
    if char == '"':
        if CURLY_QUOTES.search(text, at):
            return "a curly quote cannot close this text", 'type a straight one: "'
        unclosed = "this text has no closing quote", 'end it with " on the same line'
        return _cut_short(scalar) or unclosed
    if word := re.match(r"[0-9]\w*", text[at : at + 40]):
        return f"`{word[0]}` is neither a number nor a name", "is a space missing?"
    return f"`{char}` has no meaning here", _INSTEAD.get(char, "")


def token_hint(token: Token, expected: Collection[str], scalar: Scalar) -> tuple[str, str]:
    if token.type == "$END":
        closer = ")" if "CLOSE" in expected else "]" if "CLOSE_LIST" in expected else ""
        hint = f"is a `{closer}` missing?" if closer else ""
        return _cut_short(scalar) or ("this stops before it is complete", hint)
    if token.type in ("CLOSE", "CLOSE_LIST") and "NAME" not in expected:
        return f"this `{token}` closes nothing", ""
    if token.type == "NUMBER" and set(expected) == {"NAME"}:
        return "a number cannot have a fraction", "use whole numbers, and `/` to divide"
    return f"`{token}` cannot stand here", _MISPLACED.get(token.type, "")


def _cut_short(scalar: Scalar) -> tuple[str, str] | None:
    if scalar.style or not scalar.span.before_comment:
        return None
    hint = "put it on a line of its own under `|`, or remove the `#`"
    return "this is cut short, since ` #` starts a comment", hint
