"""The shapes that YAML values can be declared to have, and the check of a node against one."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from unodsl import limits
from unodsl.diagnostics import (
    CURLY_QUOTES,
    Diagnostic,
    Report,
    RulesError,
    Span,
    closest,
    did_you_mean,
    rules_error,
    suggest,
)
from unodsl.names import identifier
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Keys that other formats have taught people.
_OTHER_WORDS = {
    "then": "do",
    "effect": "do",
    "do": "effect",
    "if": "when",
    "condition": "when",
    "description": "about",
    "count": "per_color",
    "with": "use",
    "without": "drop",
    "else": "otherwise",
    "except": "unless",
    "only_if": "when",
    "action": "do",
    "on": "after",
    "trigger": "after",
    "event": "after",
    "ban": "forbid",
    "prevent": "forbid",
    "disallow": "forbid",
    "cannot": "forbid",
    "permit": "allow",
}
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
        raise rules_error(
            "bad-value", f"expected a whole number, not `{text}`", node.span, _slip(text)
        )
    value = int(text.replace("_", "")) if len(text) < 30 else most + 1
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}, its limit"
        raise rules_error("bad-value", f"this number must be {bound}", node.span)
    return value


def read_truth(node: Node) -> bool:
    text = read_scalar(node, "true or false").text
    if text.strip().lower() not in _TRUTHS:
        raise rules_error(
            "bad-value", f"expected true or false, not `{text}`", node.span, _slip(text)
        )
    return _TRUTHS[text.strip().lower()]


def _slip(text: str) -> str:
    if CURLY_QUOTES.search(text):
        return "remove the curly quotes"
    if re.fullmatch(r"[0-9]+([ ,.'][0-9]+)+", text):
        return "write digits alone, with no separator or fraction"
    return f"did you mean `{close}`?" if (close := closest(text, ("true", "false"))) else ""


def read_scalar(node: Node, expected: str = "a single value") -> Scalar:
    if not isinstance(node, Scalar):
        raise _wrong_shape(node, expected)
    return node


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.empty


def _wrong_shape(node: Node, expected: str) -> RulesError:
    found = {Items: "a list", Pairs: "a mapping"}.get(type(node), "a single value")
    span, hint = node.span, ""
    if isinstance(node, Scalar):
        hint = "a colon needs a space after it" if re.search(r"\w:\S", node.text) else ""
    elif isinstance(node, Items):
        hint = "remove the `- ` or the brackets; if they are part of the value, put it in quotes"
    elif node.pairs:
        span = span if span.source.text[span.start] == "{" else node.pairs[0][0].span
        hint = "`: ` and `{` start a mapping: if they are part of the value, put it in quotes"
    return rules_error("wrong-shape", f"expected {expected}, but this is {found}", span, hint)


def named(key: str, error: RulesError) -> RulesError:
    """Says in a fault of a value whose value it is, for those who do not see the line."""
    prefix = f"`{key}`: " if key else ""
    return RulesError(replace(found, message=prefix + found.message) for found in error.diagnostics)


def conform(node: Node, shape: Shape, report: Report, key: str = "") -> Node | None:
    """The node with keys in their one spelling and faulty parts reported and left out."""
    if isinstance(node, Scalar) and node.is_hole:
        return None
    try:
        if isinstance(shape, Leaf):
            return _conform_leaf(node, shape)
        if isinstance(shape, ListOf):
            if isinstance(node, Pairs) and isinstance(shape.item, Leaf):
                raise _wrong_shape(node, "a list")
            items = node.items if isinstance(node, Items) else (node,)
            kept = (conform(item, shape.item, report, key) for item in items if not is_empty(item))
            return Items(tuple(item for item in kept if item is not None), node.span)
        if is_empty(node):
            return Pairs((), node.span)
        if not isinstance(node, Pairs):
            raise _wrong_shape(node, "lines of `key: value`")
        return _conform_pairs(node, shape, report)
    except RulesError as error:
        report.add(*named(key, error).diagnostics)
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
        raise rules_error("bad-value", message, node.span, suggest(word, shape.choices))
    return Scalar(word, scalar.span)


def _conform_pairs(node: Pairs, shape: MapOf | Record, report: Report) -> Pairs:
    first_seen: dict[str, Span] = {}
    kept: list[tuple[Scalar, Node]] = []
    lost: set[str] = set()
    names = [identifier(key.text) for key, _ in node.pairs]
    given = set(names)
    for name, (key, value) in zip(names, node.pairs, strict=True):
        if key.is_hole:
            lost |= shape.keys.keys() if isinstance(shape, Record) else {name}
            continue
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
            found = Diagnostic("unknown-key", message, key.span, _key_hint(key, value, shape))
            # Renaming it to a key that is there already would only make another error.
            report.add(replace(found, fixes=tuple(f for f in found.fixes if f.text not in given)))
            # Going on with the key that was meant spares the faults that its absence would cause.
            meant = _meant(name, [known for known in shape.keys if known not in given])
            if not meant or meant in first_seen or not _fits(value, shape.keys[meant].shape):
                lost |= shape.keys.keys() if not meant else {meant}
                continue
            first_seen[meant] = key.span
            key, inner = Scalar(meant, key.span), shape.keys[meant].shape
        if isinstance(shape, MapOf) and not isinstance(inner, Record) and _lacks_colon(key, value):
            message = f"`{key.text}` is read as a name with no value"
            hint = "write `name: value`, with a space after the colon"
            report.error("wrong-shape", message, key.span, hint)
            continue
        if is_empty(value) and not (isinstance(shape, MapOf) and isinstance(inner, Record)):
            continue
        if (conformed := conform(value, inner, report, key.text)) is not None:
            kept.append((key, conformed))
        elif isinstance(shape, MapOf) and isinstance(inner, Record):
            kept.append((key, Pairs((), value.span, frozenset(inner.keys))))
        else:
            lost.add(key.text)
    return Pairs(tuple(kept), node.span, frozenset(lost.difference(key.text for key, _ in kept)))


def _meant(name: str, keys: Collection[str]) -> str | None:
    return _OTHER_WORDS[name] if _OTHER_WORDS.get(name) in keys else closest(name, keys)


def _fits(node: Node, shape: Shape) -> bool:
    if isinstance(shape, (MapOf, Record)):
        return isinstance(node, Pairs)
    return not is_empty(node) and conform(node, shape, Report()) is not None


def _lacks_colon(key: Scalar, value: Node) -> bool:
    """Between `{` and `}`, YAML takes whatever has no `: ` for a key by itself."""
    return is_empty(value) and ":" not in key.span.source.text[key.span.end : value.span.end]


def _key_hint(key: Scalar, value: Node, shape: Record) -> str:
    name = identifier(key.text)
    if re.search(r"\w:\S", key.text):
        return "a colon needs a space after it"
    if _OTHER_WORDS.get(name) in shape.keys:
        return did_you_mean(name, _OTHER_WORDS[name])
    if _lacks_colon(key, value) and not closest(name, shape.keys):
        return "between `{` and `}` a comma ends a value: put the value in quotes"
    if "set" in shape.keys and isinstance(value, Scalar) and not closest(name, shape.keys):
        return "if it is a setting, it goes under `set:`"
    return suggest(name, shape.keys)


@dataclass(frozen=True)
class Fields:
    """A record that has been conformed, so its accessors cannot fail."""

    nodes: Mapping[str, Node]
    span: Span
    lost: frozenset[str] = frozenset()

    @classmethod
    def of(cls, node: Node) -> "Fields":
        if not isinstance(node, Pairs):
            return cls({}, node.span)
        return cls({key.text: value for key, value in node.pairs}, node.span, node.lost)

    def doubt(self, *keys: str) -> None:
        """Gives up in silence if one of these keys was lost to a fault, which is reported."""
        if not self.lost.isdisjoint(keys):
            raise RulesError([])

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
