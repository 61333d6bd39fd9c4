"""Writes plain data as YAML that people can read. Every scalar is text, as in a rule file."""

import json
import re
from collections.abc import Iterator

from unodsl.syntax.nodes import Items, Node, Pairs

Data = str | None | list["Data"] | dict[str, "Data"]

_WIDTH = 100
_PLAIN = re.compile(r"(?!null$)(\w|[-+]\d)[\w .+=<>()*/'-]*(?<! )", re.IGNORECASE)


def data_of(node: Node) -> Data:
    if isinstance(node, Pairs):
        return {key.text: data_of(value) for key, value in node.pairs}
    if isinstance(node, Items):
        return [data_of(item) for item in node.items]
    return None if node.empty else node.text


def yaml_text(data: dict[str, Data]) -> str:
    return "".join(f"{line}\n" for line in _block(data, _WIDTH))


def _block(data: list[Data] | dict[str, Data], width: int) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _entry(f"{scalar_text(key)}:", value, width)
        return
    for item in data:
        if isinstance(item, dict) and item:
            first, *others = _block(item, width - 2)
            yield from (f"- {first}", *(f"  {line}" for line in others))
        else:
            yield from _entry("-", item, width)


def _entry(head: str, value: Data, width: int) -> Iterator[str]:
    if isinstance(value, str) and _fits_a_block(value):
        yield f"{head} {'|' if value.endswith(chr(10)) else '|-'}"
        yield from (f"  {line}" for line in value.splitlines())
    elif isinstance(value, (str, type(None))) or not value or _fits_a_line(head, value, width):
        yield f"{head} {flow_text(value)}"
    else:
        yield head
        yield from (f"  {line}" for line in _block(value, width - 2))


def _fits_a_block(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    return (
        len(lines) > 1 and text[0] != " " and all(ln.strip() and ln.isprintable() for ln in lines)
    )


def _fits_a_line(head: str, value: Data, width: int) -> bool:
    flow = flow_text(value)
    return len(head) + len(flow) < width and "\\n" not in flow


def flow_text(value: Data) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar_text(k)}: {flow_text(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    return "null" if value is None else scalar_text(value)


def scalar_text(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)
