"""YAML as nodes with positions. Scalars stay text, since only the schema knows their types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import yaml

from unodsl import limits
from unodsl.diagnostics import RulesError, Source, Span, rules_error
from unodsl.syntax.portable import PortableLoader
from unodsl.syntax.yaml_errors import explained, refuse_control_characters

_LOADER = getattr(yaml, "CSafeLoader", PortableLoader)
_ANCHOR = re.compile(r"&[\w-]+\s*")
# What `salvage` puts in place of a key or a value that cannot be read.
HOLE = "\ue000"
_ESCAPE_WIDTHS = {"x": 4, "u": 6, "U": 10}


@dataclass(frozen=True, slots=True)
class Scalar:
    """`in_flow` says that it stands between brackets or braces, where a comma would end it."""

    text: str
    span: Span
    style: str = ""
    in_flow: bool = False

    @property
    def empty(self) -> bool:
        return not self.style and self.text in ("", "~", "null", "Null", "NULL")

    @property
    def is_hole(self) -> bool:
        return self.text.startswith(HOLE) and HOLE not in self.span.text

    def offsets(self) -> Sequence[int]:
        """Where in the file each character of `text` stands, and then where the text ends."""
        raw, at, end = self.span.source.text, self.span.start, self.span.end
        if raw[at:end] == self.text:
            return range(at, end + 1)
        if self.style in ("|", ">"):
            at = raw.find("\n", at, end) + 1 or end
        elif self.style:
            at = raw.find(self.style, at, end) + 1
        found: list[int] = []
        if self.style == "|" and (lines := _literal_offsets(self.text, raw[at:end], at)):
            return [*lines, end]
        for char in self.text:
            # Folding and indentation change only white space, so the rest lines up in order.
            while not char.isspace() and at < end:
                if raw[at].isspace():
                    at += 1
                elif self.style == '"' and raw.startswith("\\\n", at):
                    at += 2
                else:
                    break
            found.append(min(at, end))
            if at >= end:
                continue
            if self.style == '"' and raw[at] == "\\":
                at += _ESCAPE_WIDTHS.get(raw[at + 1], 2)
            elif self.style == "'" and char == "'":
                at += 2
            elif not char.isspace() or raw[at].isspace():
                at += 1
        return [*found, min(at, end)]


def _literal_offsets(text: str, raw: str, at: int) -> list[int] | None:
    """The quick way, for a block in which each line is the end of its line in the file."""
    found: list[int] = []
    for line, whole in zip(text.split("\n"), raw.split("\n"), strict=False):
        if not whole.endswith(line):
            return None
        at += len(whole) + 1
        found += range(at - len(line) - 1, at)
    return found[: len(text)] if len(found) > len(text) else None


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple["Node", ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Pairs:
    """A mapping, in the file's order and with any repeated key still there to report.

    Once it has been checked, `lost` holds the keys that were left out for their faults.
    """

    pairs: tuple[tuple[Scalar, "Node"], ...]
    span: Span
    lost: frozenset[str] = frozenset()


Node = Scalar | Items | Pairs


@dataclass
class _Open:
    """A list or mapping whose end has not been read yet."""

    span: Span
    anchor: str | None
    count_before: int
    characters_before: int
    is_flow: bool = False
    children: list[Node] = field(default_factory=list)
    height: int = 0


def read_yaml(source: Source, text: str | None = None) -> Node:
    """The file's one document, or that of a `text` that stands in for it place by place.

    Raises `RulesError` for bad YAML and for the limits.
    """
    refuse_control_characters(source)
    composer = _Composer(source)
    try:
        return composer.compose(source.text if text is None else text)
    except yaml.YAMLError as error:
        raise explained(error, source) from None
    except UnicodeDecodeError:
        # Only the escapes of a tag can spell what is no text.
        at = source.text.find("!", composer.reached)
        raise _no_tags(Span(source, max(at, 0), at + 1)) from None


def _no_tags(span: Span) -> RulesError:
    hint = "put text that starts with ! in quotes"
    return rules_error("yaml", "a rule file takes no YAML tags", span, hint)


class _Composer:
    """Builds nodes from events without recursion, counting what aliases would expand to."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.stack = [_Open(Span(source), None, 0, 0)]
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.count = self.reached = 0
        # The characters of the scalars, with aliases expanded, and those that each anchor marks.
        self.characters = 0
        self.lengths: dict[str | None, int] = {}

    def compose(self, text: str) -> Node:
        for event in yaml.parse(text, Loader=_LOADER):
            assert event.start_mark and event.end_mark
            self.take(event, Span(self.source, event.start_mark.index, event.end_mark.index))
        documents = [
            node for node in self.stack[0].children if not (isinstance(node, Scalar) and node.empty)
        ]
        if len(documents) > 1:
            raise rules_error(
                "yaml",
                "a second document starts here, but a rule file holds only one",
                documents[1].span,
                "remove the `---` above, or move the rest to a file of its own",
            )
        return documents[0] if documents else Scalar("", Span(self.source))

    def take(self, event: yaml.Event, span: Span) -> None:
        if getattr(event, "tag", None):
            raise _no_tags(span)
        self.reached = span.end
        if isinstance(event, yaml.ScalarEvent):
            self.count += 1
            self.characters += len(event.value)
            self.lengths[event.anchor] = len(event.value)
            if event.anchor and (anchor := _ANCHOR.match(self.source.text, span.start, span.end)):
                span = Span(self.source, anchor.end(), span.end)
            scalar = Scalar(event.value, span, event.style or "", self.stack[-1].is_flow)
            self.finish(scalar, event.anchor, 1, 0)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = (
                    f"`*{event.anchor}` repeats what `&{event.anchor}` marks, but nothing above is"
                )
                raise rules_error(
                    "yaml", f"{message} marked so", span, "put text that starts with * in quotes"
                )
            node, size, height = self.anchors[event.anchor]
            self.count += size
            self.characters += self.lengths[event.anchor]
            self.finish(node, None, size, height)
        elif isinstance(event, yaml.CollectionStartEvent):
            before = self.count, self.characters
            self.stack.append(_Open(span, event.anchor, *before, bool(event.flow_style)))
            self.count += 1
            self.check_depth(0, span)
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self.stack.pop()
            self.lengths[done.anchor] = self.characters - done.characters_before
            whole = done.span.to(span)
            node = (
                _mapping(done.children, whole)
                if isinstance(event, yaml.MappingEndEvent)
                else Items(tuple(done.children), whole)
            )
            self.finish(node, done.anchor, self.count - done.count_before, done.height + 1)
        if self.characters > limits.FILE_BYTES:
            raise rules_error("limit", "over the limit of 1 MB, with aliases expanded", span)
        if self.count > limits.YAML_NODES:
            message = f"over the limit of {limits.YAML_NODES:,} YAML nodes, with aliases expanded"
            raise rules_error("limit", message, span)

    def finish(self, node: Node, anchor: str | None, size: int, height: int) -> None:
        self.check_depth(height, node.span)
        parent = self.stack[-1]
        parent.children.append(node)
        parent.height = max(parent.height, height)
        if anchor:
            self.anchors[anchor] = (node, size, height)

    def check_depth(self, height: int, span: Span) -> None:
        if len(self.stack) - 1 + height > limits.NESTING:
            raise rules_error("limit", f"nesting is over the limit of {limits.NESTING} deep", span)


def _mapping(children: list[Node], span: Span) -> Pairs:
    own: list[tuple[Scalar, Node]] = []
    merged: dict[str, tuple[Scalar, Node]] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Scalar):
            raise rules_error("yaml", "a key must be a name, not a list or a mapping", key.span)
        if key.text != "<<" or key.style:
            own.append((key, value))
            continue
        for other in value.items if isinstance(value, Items) else (value,):
            if not isinstance(other, Pairs):
                raise rules_error("yaml", "`<<` merges mappings only", other.span)
            for pair in other.pairs:
                merged.setdefault(pair[0].text, pair)
    for key, _ in own:
        merged.pop(key.text, None)
    return Pairs((*merged.values(), *own), span)
