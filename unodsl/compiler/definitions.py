"""Merges the named entries of all layers: each is defined once, then changed or dropped."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from unodsl import limits
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Span, rules_error, suggest
from unodsl.names import identifier, is_private, slug
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar
from unodsl.syntax.signature import is_word

_RANGE = re.compile(r"([0-9]{1,9})\s*(?:\.\.|-)\s*([0-9]{1,9})")


# The sections whose names code can mention.
_IN_CODE = ("settings", "zones", "variables", "functions", "gates", "verbs", "actions")


@dataclass(frozen=True, eq=False)
class Definition:
    """Where two files each have their own of a name, all but one get a `name` like `base:winner`.

    One that `yields` is no name that its file `reserves`, so it gives way to another file's.
    """

    section: str
    name: str
    span: Span
    fields: Fields
    layer: Layer
    yields: bool = False
    is_renamed: bool = False

    @property
    def written(self) -> str:
        return self.name.partition(":")[2] if self.is_renamed else self.name

    @property
    def about(self) -> str:
        return self.fields.prose("about")

    @property
    def is_change(self) -> bool:
        return self.fields.truth("change")


Versions = dict[str, list[Definition]]


@dataclass
class Definitions:
    sections: dict[str, dict[str, Definition]] = field(default_factory=dict)
    dropped: dict[str, set[str]] = field(default_factory=dict)

    def __getitem__(self, section: str) -> dict[str, Definition]:
        return self.sections[section]

    @cached_property
    def by_name(self) -> Versions:
        """Each rule, and all that code can mention, by the name that it was given."""
        found: Versions = {}
        for section in (*_IN_CODE, "rules"):
            for entry in self.sections[section].values():
                found.setdefault(entry.written, []).append(entry)
        return found


def merge(layers: Layers, report: Report) -> Definitions:
    merged = Definitions()
    unmatched = dict.fromkeys(layers.other_drops)
    written = {section: _gathered(section, layers, report) for section in SECTIONS}
    for section in ("cards", "rules"):
        for drop in layers.other_drops:
            if _drop(section, written[section], *drop):
                unmatched.pop(drop, None)
    _keep_apart([written[section] for section in _IN_CODE])
    _keep_apart([written["rules"]])
    for section, entries in written.items():
        merged.sections[section] = {}
        for name, versions in entries.items():
            with report.recovering():
                if versions:
                    merged[section][name] = _combine(section, versions, entries.keys(), report)
        merged.dropped[section] = entries.keys() - merged[section].keys()
    for layer, item in unmatched:
        _report_unmatched(layer, item, layers, merged, report)
    return merged


def _gathered(section: str, layers: Layers, report: Report) -> Versions:
    entries: Versions = {}
    for layer in layers.all:
        for key, node in layer.fields.pairs(section):
            slot = identifier(Fields.of(node).text("slot"))
            if slot and layers.own_slots.get(slot) is not layer:
                continue
            with report.recovering():
                for name in _names(section, key):
                    yields = section in (*_IN_CODE, "rules") and not layer.reserves(name)
                    entry = Definition(section, name, key.span, Fields.of(node), layer, yields)
                    entries.setdefault(name, []).append(entry)
            if section == "cards" and len(entries) > limits.CARDS:
                raise too_many_cards(key.span)
    return entries


def _keep_apart(sections: Sequence[Versions]) -> None:
    """Renames the definitions that are private or that yield, where another file has the name."""
    by_name: Versions = {}
    for entry in (e for entries in sections for versions in entries.values() for e in versions):
        by_name.setdefault(entry.name, []).append(entry)
    for name, versions in by_name.items():
        owners = {e.layer: e.yields for e in versions if len(versions) > 1 and not e.is_change}
        if len(owners) < 2:
            continue
        keeper = max(owners, key=lambda o: (not owners[o], not o.source.bundled, o.rank, o.name))
        keys = {
            layer: f"{identifier(layer.name)}{layer.rank if layer.rank > 1 else ''}:{name}"
            for layer in owners
            if layer is not keeper and (owners[layer] or is_private(name))
        }
        for entries in (entries for entries in sections if name in entries):
            kept = [entry for entry in entries[name] if entry.layer not in keys]
            is_anothers = not any(not entry.is_change for entry in kept)
            moved = [entry for entry in entries[name] if entry.layer in keys]
            for entry in moved:
                key = keys[entry.layer]
                entries.setdefault(key, []).append(replace(entry, name=key, is_renamed=True))
            if moved and is_anothers:
                # With no definition left in this section, the changes are to the one that moved.
                key = keys[moved[0].layer]
                entries[key] += [replace(entry, name=key, is_renamed=True) for entry in kept]
                del entries[name]
            else:
                entries[name] = kept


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


def _drop(section: str, entries: Versions, layer: Layer, item: Scalar) -> bool:
    """Takes away what came before `layer`, which leaves it free to define the name anew."""
    names = card_names(item.text) if section == "cards" else [slug(item.text)]
    if section == "cards" and not entries.keys() >= set(names):
        names = [name for name, versions in entries.items() if _is_called(versions, item.text)]
    if not names or not entries.keys() >= set(names):
        return False
    for name in names:
        is_taken = any(not entry.yields and not entry.is_change for entry in entries[name])
        entries[name] = [
            entry
            for entry in entries[name]
            if entry.layer is layer
            or (not layer.is_variant and entry.layer.rank > layer.rank)
            or (entry.yields and is_taken)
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
    section: str, versions: list[Definition], present: Set[str], report: Report
) -> Definition:
    what = section[:-1]
    originals = [entry for entry in versions if not entry.is_change]
    changes = [entry for entry in versions if entry.is_change]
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
    if not changes:
        return first
    nodes = dict(first.fields.nodes)
    for key in dict.fromkeys(key for entry in changes for key in entry.fields.nodes):
        given = [(entry.layer, entry.fields.nodes[key]) for entry in changes if key in entry.fields]
        settle = f"{section}: {{{first.name}: {{change: true, {key}: …}}}}"
        nodes[key] = prevailing(given, f"`{key}` of `{first.name}`", settle, report)
    return replace(first, fields=replace(first.fields, nodes=nodes))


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
