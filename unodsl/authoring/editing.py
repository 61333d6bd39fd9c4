"""Changes one value in a rule file's text, and leaves its comments and layout as they are."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from unodsl.authoring.keys import Path, shape_at
from unodsl.authoring.outline import extent, is_flow
from unodsl.compiler.fixes.edits import rewriting
from unodsl.compiler.shapes import Record, is_empty
from unodsl.diagnostics import RulesError, Source, UnoError
from unodsl.i18n import later
from unodsl.names import identifier
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar, read_yaml
from unodsl.syntax.writing import Data, data_of, flow_text, scalar_text, yaml_text

_NO_YAML = later("Mend the marked line of the file first.")
_TOO_INTRICATE = later("The menus cannot change this part of the file. Change it in the text.")


class Uneditable(UnoError):
    """The text is as it was. The message is a key of the catalogues."""


def read(text: str) -> Node:
    try:
        return read_yaml(Source("", text))
    except RulesError:
        raise Uneditable(_NO_YAML) from None


def pair_in(node: Node | None, key: str) -> tuple[Scalar, Node] | None:
    pairs = node.pairs if isinstance(node, Pairs) else ()
    return next((pair for pair in pairs if identifier(pair[0].text) == identifier(key)), None)


def node_at(text: str, path: Path) -> Node | None:
    node: Node | None = read(text)
    for key in path:
        node = found[1] if (found := pair_in(node, key)) else None
    return None if node is None or is_empty(node) else node


def put(text: str, path: Path, value: Data) -> str:
    """With None, the key goes. Raises `Uneditable` unless just that comes of it, as where an
    alias shares the value."""
    root, old = read(text), node_at(text, path)
    if (old and data_of(old)) == value and (value is not None or not _parent_has(text, path)):
        return text
    changed = _put(text, root, None, path, 0, value)
    with suppress(RulesError):
        if _plain(data_of(read_yaml(Source("", changed)))) == _plain(
            _with(data_of(root), path, value)
        ):
            return changed
    raise Uneditable(_TOO_INTRICATE)


def rename(text: str, path: Path, name: str) -> str:
    found = pair_in(node_at(text, path[:-1]), path[-1])
    return (
        _spliced(text, found[0].span.start, found[0].span.end, scalar_text(name)) if found else text
    )


def _parent_has(text: str, path: Path) -> bool:
    return bool(pair_in(node_at(text, path[:-1]), path[-1]))


def _with(data: Data, path: Path, value: Data) -> Data:
    if not path:
        return value
    mapping = deepcopy(data) if isinstance(data, dict) else {}
    key = next((key for key in mapping if identifier(key) == identifier(path[0])), path[0])
    return mapping | {key: _with(mapping.get(key), path[1:], value)}


def _plain(data: Any) -> Any:
    """Without what is empty, and without the spacing that a style of scalar brings."""
    if isinstance(data, dict):
        return {key: kept for key, value in data.items() if (kept := _plain(value))}
    return list(map(_plain, data)) if isinstance(data, list) else data and data.split()


def _put(text: str, node: Node, key: Scalar | None, path: Path, depth: int, value: Data) -> str:
    """`node` is what stands under `key`, which is the last of `path[:depth]`."""
    if found := pair_in(node, path[depth]):
        assert isinstance(node, Pairs)
        if depth + 1 < len(path):
            is_last = isinstance(found[1], Pairs) and len(found[1].pairs) == 1
            if not (value is None and is_last and depth == 0 and len(path) == 2):
                return _put(text, found[1], found[0], path, depth + 1, value)
        if value is None:
            return _cut(text, node, extent(*found).start, extent(*found).end)
        return _replaced(text, *found, value)
    for name in reversed(path[depth + 1 :]):
        value = {name: value}
    if isinstance(node, Pairs) and node.pairs:
        return _added(text, node, path[:depth], path[depth], value)
    if key:
        return _replaced(text, key, node, {path[depth]: value})
    return (
        text.rstrip("\n") + "\n" * bool(text.strip()) + "\n".join(_lines(path[depth], value)) + "\n"
    )


def _replaced(text: str, key: Scalar, old: Node, value: Data) -> str:
    if isinstance(old, Items) and old.items and isinstance(value, list) and value:
        return _relisted(text, old, value)
    if isinstance(old, Scalar) and isinstance(value, str) and old.style in ("|", ">"):
        return _in_block(text, old, value)
    colon = text.index(":", key.span.end) + 1
    end = max(extent(old, old).end, colon)
    if key.in_flow:
        return _spliced(text, colon, end, f" {flow_text(value)}")
    head, *under = _lines("x", value)
    # What follows on the last line is a comment, which stays on the key's.
    rest = _line_end(text, end)
    return _spliced(
        text, colon, rest, head[2:] + text[end:rest] + _indented(under, key.span.column - 1)
    )


def _in_block(text: str, old: Scalar, value: str) -> str:
    if old.style == ">":
        for span, new in sorted(rewriting(old, value).edits, key=lambda edit: -edit.span.start):
            text = _spliced(text, span.start, span.end, new)
        return text
    start, end = _line_end(text, old.span.start), extent(old, old).end
    indent = re.search(r"\n( *)\S", text[start:end])
    lines = value.strip("\n").split("\n")
    return _spliced(
        text, start, end, _indented(lines, len(indent[1]) if indent else old.span.column)
    )


def _relisted(text: str, old: Items, wanted: list[Data]) -> str:
    """The items that stay are not touched. New ones go last."""
    present, last = [data_of(item) for item in old.items], extent(old.items[-1], old.items[-1])
    added = [item for item in wanted if item not in present]
    added = wanted[len(present) :] if wanted[: len(present)] == present else added
    if is_flow(old):
        text = _spliced(text, last.end, last.end, "".join(f", {flow_text(item)}" for item in added))
    else:
        lines = [line[2:] for line in _lines("x", added, as_block=True)][1:] if added else []
        end = _line_end(text, last.end)
        text = _spliced(text, end, end, _indented(lines, old.span.column - 1))
    for item in (item for item in reversed(old.items) if data_of(item) not in wanted):
        text = _cut(text, old, item.span.start, extent(item, item).end)
    return text


def _added(text: str, node: Pairs, path: Path, key: str, value: Data) -> str:
    """A known key goes where the reference lists it, and a name of the author's own goes last."""
    shape = shape_at(path)
    order = list(shape.keys) if isinstance(shape, Record) else []
    earlier = order[: order.index(key)] if key in order else None
    before = [p for p in node.pairs if earlier is None or identifier(p[0].text) in earlier]
    end, first = extent(*(before or node.pairs)[-1]).end, node.pairs[0][0].span
    if is_flow(node):
        return _spliced(text, end, end, f", {scalar_text(key)}: {flow_text(value)}")
    lines = _lines(key, value)
    if not before:
        return _spliced(
            text,
            first.start,
            first.start,
            _indented([*lines, ""], first.column - 1).lstrip() + " " * (first.column - 1),
        )
    gap = [""] * (not path and len(lines) > 2)
    end = _line_end(text, end)
    return _spliced(text, end, end, _indented([*gap, *lines], first.column - 1))


def _cut(text: str, parent: Items | Pairs, start: int, end: int) -> str:
    if not is_flow(parent):
        return _spliced(text, text.rfind("\n", 0, start) + 1, _line_end(text, end) + 1, "")
    if comma := re.compile(r"\s*, *").match(text, end):
        return _spliced(text, start, comma.end(), "")
    return _spliced(text, len(re.sub(r", *\Z", "", text[:start])), end, "")


def _lines(key: str, value: Data, *, as_block: bool = False) -> list[str]:
    return list(_entry(f"{scalar_text(key)}:", value, as_block))


def _entry(head: str, value: Data, as_block: bool) -> Iterator[str]:
    if isinstance(value, dict) and value:
        yield head
        yield from (f"  {line}" for key, inner in value.items() for line in _lines(key, inner))
    elif isinstance(value, list) and (as_block or any(isinstance(item, dict) for item in value)):
        yield head
        for item in value:
            first, *others = (
                yaml_text(item).splitlines() if isinstance(item, dict) else [flow_text(item)]
            )
            yield from (f"  - {first}", *(f"    {line}" for line in others))
    elif isinstance(value, str) and "\n" in value.strip():
        yield from (f"{head} |", *(f"  {line}" for line in value.strip().split("\n")))
    else:
        is_plain = isinstance(value, str) and _reads_back(value)
        yield f"{head} {value if is_plain else flow_text(value)}"


def _reads_back(text: str) -> bool:
    with suppress(RulesError):
        return text.isprintable() and data_of(read_yaml(Source("", f"x: {text}"))) == {"x": text}
    return False


def _indented(lines: list[str], indent: int) -> str:
    return "".join(f"\n{' ' * indent}{line}".rstrip(" ") for line in lines)


def _line_end(text: str, at: int) -> int:
    return len(text) if (end := text.find("\n", at)) < 0 else end


def _spliced(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]
