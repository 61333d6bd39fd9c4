"""The shapes that YAML values can be declared to have, and the check of a node against one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from unodsl import limits
from unodsl.diagnostics import Report, RulesError, Span, fault, suggest
from unodsl.names import identifier
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(r"[-+]?[0-9][0-9_]*")


class Leaf(NamedTuple):
    """A single value; `any` is left for its reader to check."""

    kind: Literal["text", "number", "truth", "condition", "value", "effect", "any"]
    choices: tuple[str, ...] = ()
    least: int = -limits.NUMBER
    most: int = limits.NUMBER


class ListOf(NamedTuple):
    item: "Shape"


class MapOf(NamedTuple):
    """A mapping from names of the author's own."""

    value: "Shape"


class Key(NamedTuple):
    shape: "Shape"
    help: str


class Record(NamedTuple):
    what: str
    keys: Mapping[str, Key]


Shape = Leaf | ListOf | MapOf | Record


def read_number(node: Node, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    text = read_scalar(node, "a whole number").text.strip()
    if not _WHOLE.fullmatch(text):
        raise fault("bad-value", f"expected a whole number, not `{text}`", node.span)
    value = int(text.replace("_", "")) if len(text) < 30 else limits.NUMBER + 1
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}, its limit"
        raise fault("bad-value", f"this number must be {bound}", node.span)
    return value


def read_truth(node: Node) -> bool:
    text = read_scalar(node, "true or false").text
    if text.strip().lower() not in _TRUTHS:
        raise fault("bad-value", f"expected true or false, not `{text}`", node.span)
    return _TRUTHS[text.strip().lower()]


def read_scalar(node: Node, expected: str = "a single value") -> Scalar:
    if not isinstance(node, Scalar):
        raise _wrong_shape(node, expected)
    return node


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.empty


def _wrong_shape(node: Node, expected: str) -> RulesError:
    found = {Items: "a list", Pairs: "a mapping"}.get(type(node), "a single value")
    return fault("wrong-shape", f"expected {expected}, but this is {found}", node.span)


def conform(node: Node, shape: Shape, report: Report) -> Node | None:
    """The node with keys in their one spelling and faulty parts reported and left out."""
    with report.recovering():
        if isinstance(shape, Leaf):
            return _conform_leaf(node, shape)
        if isinstance(shape, ListOf):
            if isinstance(node, Pairs) and isinstance(shape.item, Leaf):
                raise _wrong_shape(node, "a list")
            items = node.items if isinstance(node, Items) else (node,)
            kept = (conform(item, shape.item, report) for item in items if not is_empty(item))
            return Items(tuple(item for item in kept if item is not None), node.span)
        if is_empty(node):
            return Pairs((), node.span)
        if not isinstance(node, Pairs):
            raise _wrong_shape(node, "lines of `key: value`")
        return _conform_pairs(node, shape, report)
    return None


def _conform_leaf(node: Node, shape: Leaf) -> Node:
    if shape.kind == "any":
        return node
    if shape.kind == "number":
        read_number(node, shape.least, shape.most)
    elif shape.kind == "truth":
        read_truth(node)
    scalar = read_scalar(node)
    if not shape.choices:
        return scalar
    word = identifier(scalar.text)
    if word not in shape.choices:
        message = f"`{scalar.text}` is not one of the choices here"
        raise fault("bad-value", message, node.span, suggest(word, shape.choices))
    return Scalar(word, scalar.span)


def _conform_pairs(node: Pairs, shape: MapOf | Record, report: Report) -> Pairs:
    first_seen: dict[str, Span] = {}
    kept: list[tuple[Scalar, Node]] = []
    for key, value in node.pairs:
        name = identifier(key.text)
        if name in first_seen:
            earlier = (first_seen[name], "it first stands here")
            message = f"the key `{key.text}` stands twice"
            report.error("duplicate-key", message, key.span, "merge the two", earlier)
            continue
        first_seen[name] = key.span
        if isinstance(shape, MapOf):
            inner = shape.value
        elif name in shape.keys:
            key, inner = Scalar(name, key.span), shape.keys[name].shape
        else:
            message = f"{shape.what} has no key `{key.text}`"
            report.error("unknown-key", message, key.span, suggest(name, shape.keys))
            continue
        if is_empty(value) and not (isinstance(shape, MapOf) and isinstance(inner, Record)):
            continue
        if (conformed := conform(value, inner, report)) is not None:
            kept.append((key, conformed))
    return Pairs(tuple(kept), node.span)


@dataclass(frozen=True)
class Fields:
    """A record that has been conformed, so its accessors cannot fail."""

    nodes: Mapping[str, Node]
    span: Span

    @classmethod
    def of(cls, node: Node) -> "Fields":
        pairs = node.pairs if isinstance(node, Pairs) else ()
        return cls({key.text: value for key, value in pairs}, node.span)

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def scalar(self, key: str) -> Scalar | None:
        return read_scalar(self.nodes[key]) if key in self.nodes else None

    def text(self, key: str, default: str = "") -> str:
        return read_scalar(self.nodes[key]).text.strip() if key in self.nodes else default

    def prose(self, key: str, default: str = "") -> str:
        return " ".join(self.text(key, default).split())

    def number(self, key: str, default: int = 0) -> int:
        return read_number(self.nodes[key]) if key in self.nodes else default

    def truth(self, key: str) -> bool:
        return key in self.nodes and read_truth(self.nodes[key])

    def items(self, key: str) -> tuple[Node, ...]:
        node = self.nodes.get(key)
        return node.items if isinstance(node, Items) else ()

    def scalars(self, key: str) -> list[Scalar]:
        return [read_scalar(item) for item in self.items(key)]

    def pairs(self, key: str) -> tuple[tuple[Scalar, Node], ...]:
        node = self.nodes.get(key)
        return node.pairs if isinstance(node, Pairs) else ()
