"""The phrase of a routine, such as `(player) takes (amount) [for (cause = effect)]`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from unodsl.diagnostics import Span, rules_error
from unodsl.names import fold

_WORD = r"[^\W\d]\w*"
_CALL = re.compile(rf"({_WORD})\((.*)\)")
_PIECE = re.compile(rf"\s*(?:({_WORD}(?:\|{_WORD})*|'s)|\(([^()]*)\)|([][]))")
_PARAMETER = re.compile(rf"\s*(?:({_WORD})\s+)?({_WORD})\s*(?:=\s*(\w+)\s*)?")
_USUAL_TYPES = {"player": "seat", "target": "seat", "amount": "number"}
# No name can be one of these, and a phrase can use only those of the second set.
_RESERVED = frozenset(("do", "if", "let", "repeat", "stop", "then", "where", "while"))
_JOINING = frozenset(("and", "else", "for", "in", "is", "not", "or", "times"))
_MOST_OPTIONAL_PARTS = 4


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: str
    default: str | None = None


@dataclass(frozen=True, slots=True)
class Signature:
    """`forms` holds each way to write it: words, and the positions of parameters.

    A word may list alternatives, as in `takes|draws`.
    """

    text: str
    parameters: tuple[Parameter, ...]
    forms: tuple[tuple[str | int, ...], ...]
    is_call: bool = False


def is_word(text: str) -> bool:
    """Whether code could mention this as a name."""
    return bool(re.fullmatch(_WORD, text)) and text not in _RESERVED | _JOINING


# Each load reads the base's hundreds of wordings again.
@lru_cache(maxsize=2048)
def parse_signature(text: str, span: Span) -> Signature:
    text = fold(text.strip())
    if call := _CALL.fullmatch(text):
        listed = tuple(_parameter(part, span) for part in call[2].split(",") if call[2].strip())
        return Signature(text, listed, ((call[1], *range(len(listed))),), is_call=True)
    parameters: list[Parameter] = []
    forms: list[tuple[str | int, ...]] = [()]
    without: list[tuple[str | int, ...]] | None = None
    at = 0
    while at < len(text) and (piece := _PIECE.match(text, at)):
        at = piece.end()
        word, parameter, bracket = piece.groups()
        if bracket == "[" and without is None and len(forms) < 2**_MOST_OPTIONAL_PARTS:
            without = forms
        elif bracket == "]" and without is not None:
            forms, without = forms + without, None
        elif bracket:
            raise _malformed(f"the `{bracket}` in this phrase is out of place", span)
        elif word in _RESERVED:
            raise _malformed(
                f"a phrase cannot use the word `{word}`, which the language keeps", span
            )
        else:
            forms = [(*form, word or len(parameters)) for form in forms]
            parameters += [] if word else [_parameter(parameter, span)]
    if at < len(text) or without is not None:
        raise _malformed("this phrase cannot be read", span)
    if not all(any(isinstance(piece, str) for piece in form) for form in forms):
        raise _malformed("a phrase needs at least one word", span)
    return Signature(text, tuple(parameters), tuple(forms))


def _parameter(text: str, span: Span) -> Parameter:
    found = _PARAMETER.fullmatch(text)
    if not found:
        raise _malformed(f"`({text})` is not a type followed by a name", span)
    return Parameter(found[2], found[1] or _USUAL_TYPES.get(found[2], found[2]), found[3])


def _malformed(message: str, span: Span) -> Exception:
    return rules_error(
        "syntax", message, span, "a phrase looks like `(seat giver) hands (card) over`"
    )
