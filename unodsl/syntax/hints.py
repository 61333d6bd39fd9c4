"""Plain words for what the parser could not read."""

from collections.abc import Collection

from lark import Token

from unodsl.syntax.nodes import Scalar


def character_hint(text: str, at: int) -> tuple[str, str]:
    char = text[at]
    if char in "“”„‘’":
        return f"`{char}` is a curly quote", 'type a straight one: "'
    if char == '"':
        return "this text has no closing quote", 'end it with " on the same line'
    return f"`{char}` has no meaning here", ""


def token_hint(
    text: str, token: Token, expected: Collection[str], scalar: Scalar
) -> tuple[str, str]:
    if token.type == "$END":
        closer = ")" if "CLOSE" in expected else "]" if "CLOSE_LIST" in expected else ""
        return "this stops before it is complete", f"is a `{closer}` missing?" if closer else ""
    if token.type == "ASSIGN":
        return "`=` cannot stand here", "to compare, write `==`"
    return f"`{token}` cannot stand here", ""
