"""Merges the named entries of all layers: each is defined once, then changed or dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from unodsl import limits
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Span, rules_error, suggest
from unodsl.names import identifier, slug
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar
from unodsl.syntax.signature import is_word

_RANGE = re.compile(r"([0-9]{1,9})\s*(?:\.\.|-)\s*([0-9]{1,9})")


@dataclass(frozen=True)
class Definition:
    name: str
    span: Span
    fields: Fields
    layer: Layer

    @property
    def about(self) -> str:
        return self.fields.prose("about")


@dataclass
class Definitions:
    sections: dict[str, dict[str, Definition]] = field(default_factory=dict)
    dropped: dict[str, set[str]] = field(default_factory=dict)

    def __getitem__(self, section: str) -> dict[str, Definition]:
        return self.sections[section]


def merge(layers: Layers, report: Report) -> Definitions:
    merged = Definitions()
    unmatched = dict.fromkeys(layers.other_drops)
    for section in SECTIONS:
        entries: dict[str, list[Definition]] = {}
        for layer in layers.all:
            for key, node in layer.fields.pairs(section):
                with report.recovering():
                    for name in _names(section, key):
                        entry = Definition(name, key.span, Fields.of(node), layer)
                        entries.setdefault(name, []).append(entry)
                if section == "cards" and len(entries) > limits.CARDS:
                    raise too_many_cards(key.span)
        present = set(entries)
        if section in ("cards", "rules"):
            for drop in layers.other_drops:
                if _drop(section, entries, present, *drop):
                    unmatched.pop(drop, None)
        merged.sections[section] = {}
        for name, versions in entries.items():
            with report.recovering():
                if versions:
                    merged[section][name] = _combine(section, versions, present, report)
        merged.dropped[section] = present - merged[section].keys()
    for layer, item in unmatched:
        _report_unmatched(layer, item, layers, merged, report)
    return merged


def too_many_cards(span: Span) -> Exception:
    return rules_error("limit", f"the deck is over the limit of {limits.CARDS:,} cards", span)


def card_names(text: str) -> list[str]:
    if found := _RANGE.fullmatch(text.strip()):
        low, high = int(found[1]), int(found[2])
        return [str(number) for number in range(low, min(high, low + limits.CARDS) + 1)]
    name = identifier(text)
    return [str(int(name)) if re.fullmatch("[0-9]{1,9}", name) else name]


def _names(section: str, key: Scalar) -> Iterator[str]:
    if section == "rules":
        yield slug(key.text)
        return
    names = card_names(key.text) if section == "cards" else [identifier(key.text)]
    if not names:
        raise rules_error(
            "bad-value", "this range is empty", key.span, "write the lower number first"
        )
    for name in names:
        parts = name.split(".", 1) if section == "variables" else [name]
        if not all(map(is_word, parts)) and not (
            section == "cards" and re.fullmatch("[0-9]{1,9}", name)
        ):
            hint = "use letters, digits and _, start with a letter, and avoid words like `if`"
            raise rules_error("bad-name", f"`{key.text}` cannot be a name", key.span, hint)
        yield name


def _drop(
    section: str,
    entries: dict[str, list[Definition]],
    present: set[str],
    layer: Layer,
    item: Scalar,
) -> bool:
    """Takes away what came before `layer`, which leaves it free to define the name anew."""
    names = card_names(item.text) if section == "cards" else [slug(item.text)]
    if section == "cards" and not present.issuperset(names):
        names = [name for name, versions in entries.items() if _is_called(versions, item.text)]
    if not names or not present.issuperset(names):
        return False
    for name in names:
        entries[name] = [
            entry
            for entry in entries[name]
            if entry.layer is layer or (not layer.is_variant and entry.layer.rank > layer.rank)
        ]
    return True


def _is_called(versions: list[Definition], text: str) -> bool:
    return any(
        identifier(text) == identifier(alias)
        for card in versions
        for alias in (card.fields.text("title"), *(a.text for a in card.fields.scalars("aliases")))
        if alias
    )


def _report_unmatched(
    layer: Layer, item: Scalar, layers: Layers, merged: Definitions, report: Report
) -> None:
    name = slug(item.text)
    if layer.is_variant and name in layers.in_force[-1]:
        message = "a variant cannot drop another variant"
        report.error("bad-value", message, item.span, f"write `conflicts: [{name}]`")
    elif not any(
        slug(key.text) == name
        for variant in layers.ever_used
        for key, _ in (*variant.fields.pairs("rules"), *variant.fields.pairs("cards"))
    ):
        known = [*layers.in_force[-1], *merged["rules"], *merged["cards"]]
        message = f"there is no variant, rule or card `{item.text}` in force to drop"
        report.error("nothing-to-drop", message, item.span, suggest(name, known))


def _combine(
    section: str, versions: list[Definition], present: set[str], report: Report
) -> Definition:
    what = section[:-1]
    originals = [entry for entry in versions if not entry.fields.truth("change")]
    changes = [entry for entry in versions if entry.fields.truth("change")]
    if not originals:
        name = changes[0].name
        hint = suggest(name, present - {name}) or "remove `change` to define it"
        raise rules_error(
            "unknown-name", f"there is no {what} `{name}` to change", changes[0].span, hint
        )
    first, *again = sorted(originals, key=lambda entry: not entry.span.source.bundled)
    for entry in (entry for entry in again if "change" not in entry.fields.lost):
        report.error(
            "defined-twice",
            f"the {what} `{entry.name}` is defined twice",
            entry.span,
            "add `change: true` to change the first, or choose another name",
            (first.span, f"`{first.layer.name}` defines it here"),
        )
    nodes = dict(first.fields.nodes)
    for key in dict.fromkeys(key for entry in changes for key in entry.fields.nodes):
        given = [(entry.layer, entry.fields.nodes[key]) for entry in changes if key in entry.fields]
        settle = f"{section}: {{{first.name}: {{change: true, {key}: …}}}}"
        nodes[key] = prevailing(given, f"`{key}` of `{first.name}`", settle, report)
    return Definition(first.name, first.span, replace(first.fields, nodes=nodes), first.layer)


def prevailing(given: list[tuple[Layer, Node]], what: str, settle: str, report: Report) -> Node:
    """The value from the highest layer. Variants are equals, so they must agree."""
    top = max(layer.rank for layer, _ in given)
    (first_layer, first), *others = [pair for pair in given if pair[0].rank == top]
    for layer, node in others:
        if _plain(node) != _plain(first):
            report.error(
                "conflict",
                f"`{first_layer.name}` and `{layer.name}` give {what} different values",
                node.span,
                f"settle it in your own file with `{settle}`",
                (first.span, f"`{first_layer.name}` gives it here"),
            )
    return first


def _plain(node: Node) -> object:
    if isinstance(node, Items):
        return [_plain(item) for item in node.items]
    if isinstance(node, Pairs):
        return {key.text: _plain(value) for key, value in node.pairs}
    return node.text.strip()
