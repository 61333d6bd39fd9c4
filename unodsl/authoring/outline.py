"""The sections of a file with their entries and tests."""

from collections.abc import Iterator
from typing import NamedTuple

from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, RulesError, Source, Span
from unodsl.names import identifier
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar
from unodsl.syntax.salvage import salvaged


class Heading(NamedTuple):
    """`sort` is `key`, `test`, or the singular of the section that it stands in."""

    name: str
    sort: str
    detail: str
    head: Span
    whole: Span
    children: tuple["Heading", ...] = ()


def outline(source: Source) -> list[Heading]:
    try:
        node = salvaged(source, Report())
    except RulesError:
        return []
    return [
        Heading(key.text, "key", _line(value), key.span, extent(key, value), _under(key, value))
        for key, value in _pairs(node)
    ]


def tests_of(source: Source) -> list[Heading]:
    return [each for top in outline(source) for each in top.children if each.sort == "test"]


def extent(first: Node, last: Node) -> Span:
    """From one node to the end of another's last value, without the comments that follow."""
    while not isinstance(last, Scalar) and not is_flow(last):
        last = last.items[-1] if isinstance(last, Items) else last.pairs[-1][1]
    start, end = first.span.start, max(last.span.end, first.span.start)
    if isinstance(first, Scalar):
        end = max(end, first.span.end)
    source = first.span.source
    return Span(source, start, start + len(source.text[start:end].rstrip()))


def is_flow(node: Items | Pairs) -> bool:
    is_empty = not (node.items if isinstance(node, Items) else node.pairs)
    return is_empty or node.span.source.text[node.span.start] in "[{"


def _pairs(node: Node) -> list[tuple[Scalar, Node]]:
    pairs = node.pairs if isinstance(node, Pairs) else ()
    return [(key, value) for key, value in pairs if key.text.strip() and not key.is_hole]


def _line(node: Node | None) -> str:
    is_text = isinstance(node, Scalar) and not node.is_hole
    return " ".join(node.text.split()) if isinstance(node, Scalar) and is_text else ""


def _under(key: Scalar, node: Node) -> tuple[Heading, ...]:
    section = identifier(key.text)
    if section == "tests":
        return tuple(_tests(node))
    sort = "setting" if section == "set" else section.removesuffix("s")
    return tuple(
        Heading(
            name.text, sort, _line(Fields.of(value).nodes.get("about", value)), name.span, whole
        )
        for name, value in _pairs(node)
        if (whole := extent(name, value))
    )


def _tests(node: Node) -> Iterator[Heading]:
    listed = node.items if isinstance(node, Items) else (node,) if _pairs(node) else ()
    for number, test in enumerate(listed, 1):
        name, whole = _line(Fields.of(test).nodes.get("name")), extent(test, test)
        head = Span(whole.source, whole.start, whole.start + len(whole.text.partition("\n")[0]))
        yield Heading(name or f"test {number}", "test", "", head, whole)
