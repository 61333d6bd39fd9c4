"""A ` #` that looks like part of a value, but that YAML takes for the start of a comment."""

import re
from collections.abc import Iterator

from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, Span
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar

# `#1` or `#; next owes 2`, but not a comment that starts with a word.
_CUT = re.compile(r" (#[0-9;].*)")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for document in subject.documents:
        source = document.span.source
        if not _CUT.search(source.text):
            continue
        for scalar in _scalars(list(document.nodes.values())):
            found = None if scalar.style else _CUT.match(source.text, scalar.span.end)
            if found and not scalar.text.isdecimal():
                message = f"` #` starts a comment, so this value ends at `{scalar.text[-30:]}`"
                hint = "put the whole value in quotes, or else put a space after the `#`"
                yield warning("cut-short", message, Span(source, *found.span(1)), hint)


def _scalars(waiting: list[Node]) -> Iterator[Scalar]:
    while waiting:
        node = waiting.pop()
        if isinstance(node, Items):
            waiting += node.items
        elif isinstance(node, Pairs):
            waiting += (value for _, value in node.pairs)
        else:
            yield node
