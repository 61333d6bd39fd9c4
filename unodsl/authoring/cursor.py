"""Finds where a place in a text lies among its keys, by indents alone, since half-typed text is
seldom YAML."""

import re
from typing import NamedTuple

from unodsl.authoring.keys import Path, shape_at
from unodsl.compiler.shapes import Leaf

_DASH = re.compile(r"-( +|$)")
_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'#\[{|>][^:#]*?) *:( +|$)""")
_IN_FLOW = re.compile(r"""(?<![\w'])("[^"]*"?|'[^']*'?)|(?<!\S)#.*|[][{},]|:(?=\s|$)""")
_OPENING = re.compile(r"""\s*([|>][-+0-9]*[^\n]*\n|["']?)""")
_COMMENT = re.compile(r"(^|\s)#[^\n]*\Z")


class Cursor(NamedTuple):
    """`typed` is the key or value so far. A key may stand here only if `may_be_key`."""

    path: Path
    typed: str
    may_be_key: bool
    in_flow: bool = False
    is_quoted: bool = False


def cursor_at(text: str, offset: int) -> Cursor | None:
    """None in a comment."""
    keys: list[tuple[int, str]] = []
    # Where the value that is being read starts, and the indent that ends it.
    value: tuple[int, int] | None = None
    at, has_key = 0, False
    lines = text[:offset].split("\n")
    for number, line in enumerate(lines, 1):
        start, at = at, at + len(line) + 1
        indent = len(line) - len(line.lstrip(" "))
        is_idle = number < len(lines) and line.lstrip()[:1] in ("", "#")
        if is_idle or (value and indent > value[1]):
            continue
        dash = _DASH.match(line, indent)
        while keys and keys[-1][0] >= indent + bool(dash):
            keys.pop()
        outer = indent if dash else keys[-1][0] if keys else -1
        indent = dash.end() if dash else indent
        if has_key := bool(key := _KEY.match(line, indent)):
            assert key is not None
            keys.append((indent, key[1].strip("\"'")))
            outer, indent = indent, key.end()
        rest = line[indent:]
        is_half_key = not has_key and not isinstance(shape_at(_path(keys)), Leaf)
        if number < len(lines) and (rest[:1] in ("", "#") or (is_half_key and rest[0] != "{")):
            value = None
        else:
            value = start + indent, outer
    assert value is not None
    return _within(_path(keys), text[value[0] : offset], may_be_key=not has_key)


def _path(keys: list[tuple[int, str]]) -> Path:
    return tuple(key for _, key in keys)


def _within(path: Path, value: str, *, may_be_key: bool, in_flow: bool = False) -> Cursor | None:
    if value.lstrip()[:1] in ("[", "{") and not in_flow:
        return _in_flow(path, value)
    opening = _OPENING.match(value)
    assert opening is not None
    typed, is_quoted = value[opening.end() :], bool(opening[1])
    if _COMMENT.search(typed) and typed.rpartition("#")[0].count('"') % 2 == 0:
        return None
    return Cursor(path, typed, may_be_key, in_flow, is_quoted)


def _in_flow(path: Path, value: str) -> Cursor | None:
    # For each open bracket: itself, and the key whose value is being read.
    opened: list[tuple[str, str | None]] = []
    start = 0
    for found in _IN_FLOW.finditer(value):
        mark = found[0]
        if mark[0] in "\"'" or (mark[0] == "#" and found.end() == len(value)):
            continue
        if mark in ("[", "{"):
            opened.append((mark, None))
        elif not opened:
            return None
        elif mark in ("]", "}"):
            opened.pop()
        elif mark in (",", ":"):
            key = value[start : found.start()].strip().strip("\"'") if mark == ":" else None
            opened[-1] = opened[-1][0], key
        start = found.end()
    if not opened:
        return None
    path = (*path, *(key for _, key in opened if key is not None))
    return _within(path, value[start:], may_be_key=opened[-1] == ("{", None), in_flow=True)
