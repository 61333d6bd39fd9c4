"""Reads what can be read of YAML with bad lines, so that they hide no other line's faults."""

import re
from collections.abc import Iterator

from unodsl.diagnostics import Diagnostic, Report, RulesError, Source
from unodsl.syntax.nodes import HOLE, Items, Node, Scalar, read_yaml

_MOST_HOLES = 10
_KEY = re.compile(r" *(?:- +)?\w[\w .+-]*: (?=.)")


def salvaged(source: Source, report: Report) -> Node:
    """The document, with a hole in place of each key or value that is reported as bad.

    Raises `RulesError` if leaving out a line does not help.
    """
    text = source.text
    found, errors = _read(source, text), list[Diagnostic]()
    while isinstance(found, Diagnostic):
        errors.append(found)
        if found.code != "yaml" or len(errors) > _MOST_HOLES:
            raise RulesError(errors[:1])
        line = found.line
        for patched in _patches(text, line):
            found = _read(source, patched)
            # An error in the very next line is more likely the same mistake.
            if found.line > line + 1 if isinstance(found, Diagnostic) else not _runs_on(found):
                text = patched
                break
        else:
            raise RulesError(errors)
    report.add(*errors)
    return found


def _read(source: Source, text: str) -> Node | Diagnostic:
    try:
        return read_yaml(source, text)
    except RulesError as error:
        return error.diagnostics[0]


def _runs_on(node: Node) -> bool:
    """Whether a hole has become part of a value that began on an earlier line."""
    if isinstance(node, Scalar):
        return HOLE in node.text[1:] and HOLE not in node.span.text
    parts = node.items if isinstance(node, Items) else (n for pair in node.pairs for n in pair)
    return any(map(_runs_on, parts))


def _patches(text: str, number: int) -> Iterator[str]:
    """Texts of the same length without that line's value, or else without all of it."""
    lines = text.split("\n")
    at, line = number - 1, lines[number - 1]
    if line.startswith(("---", "```")):
        return
    end, own = number, _indent(line.replace("\t", " " * 8))
    while end < len(lines) and (not lines[end].strip() or _indent(lines[end]) > own):
        end += 1
    blanks = [" " * len(each) for each in lines[number:end]]
    above = next((each for each in reversed(lines[:at]) if each.strip()), "")
    below = next((each for each in lines[end:] if each.strip()), "")
    heads = [key[0] + HOLE] if (key := _KEY.match(line)) else []
    heads += [f"{' ' * _indent(each)}{HOLE}:" for each in (line, above, below) if each[:1] != "\t"]
    for head in dict.fromkeys(head for head in heads if len(head) <= len(line)):
        yield "\n".join([*lines[:at], head.ljust(len(line)), *blanks, *lines[end:]])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
