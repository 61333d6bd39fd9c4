"""Follows `extends`, `use` and `drop` to the files that are in force."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from unodsl import limits
from unodsl.compiler.boundary import is_inside
from unodsl.compiler.library import SUFFIXES, Library, Sort, name_of
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import (
    CURLY_QUOTES,
    Report,
    RulesError,
    Source,
    Span,
    closest,
    rules_error,
    suggest,
)
from unodsl.names import identifier
from unodsl.plugin.offers import PluginError
from unodsl.syntax.nodes import Scalar

# As a reference, this stands for the file in which its span lies. No YAML scalar can hold it.
ITSELF = "\ud800"
# Looked up from here, a name means the bundled file whatever lies in the working folder.
_BUNDLED = Source("<bundled>", "", "bundled:")
_DEFINING = {"extends", "use", "drop", "slot", "slots", "colors", "words", *SECTIONS}


@dataclass(frozen=True, eq=False)
class Layer:
    """One file. Variants have rank 0; rulesets count up from the base, and flags come last."""

    name: str
    fields: Fields
    rank: int

    @property
    def source(self) -> Source:
        return self.fields.span.source

    @property
    def is_variant(self) -> bool:
        return self.rank == 0

    @property
    def own_slots(self) -> list[Scalar]:
        """The slots that its rules and settings say they fill."""
        entries = (node for key in ("rules", "settings") for _, node in self.fields.pairs(key))
        return [slot for node in entries if (slot := Fields.of(node).scalar("slot"))]

    def reserves(self, name: str) -> bool:
        """Whether the name is this file's alone, so that no other may define it."""
        return "reserves" not in self.fields or identifier(name) in self._reserved

    @cached_property
    def _reserved(self) -> set[str]:
        return {identifier(item.text) for item in self.fields.scalars("reserves")}


@dataclass
class Layers:
    """`in_force[i]` holds the variants in force once `chain[i]` has had its say.

    `offered` names the variants that could be used. Unless `whole`, a part could not be read.
    `own_slots` has the rulesets that fill a slot themselves, and `members` what each variant uses.
    `switched` has each variant that is in force only while one of some others is switched on.
    """

    chain: list[Layer]
    offered: Sequence[str] = ()
    whole: bool = True
    in_force: list[dict[str, Layer]] = field(default_factory=list)
    used_at: dict[str, Span] = field(default_factory=dict)
    other_drops: list[tuple[Layer, Scalar]] = field(default_factory=list)
    own_slots: dict[str, Layer] = field(default_factory=dict)
    members: dict[str, list[str]] = field(default_factory=dict)
    switched: dict[str, list[str]] = field(default_factory=dict)

    @property
    def variants(self) -> list[Layer]:
        return [layer for _, layer in sorted(self.in_force[-1].items())]

    @property
    def ever_used(self) -> list[Layer]:
        return [variant for in_force in self.in_force for variant in in_force.values()]

    @property
    def all(self) -> list[Layer]:
        return self.chain + self.variants


def find(library: Library, sort: Sort, reference: Scalar, report: Report) -> Fields:
    """The file that a name in another file stands for, or `RulesError`."""
    text = reference.text.strip()
    if text == ITSELF:
        return library.document(reference.span.source, report)
    try:
        source = library.find(sort, text, reference.span.source)
    except PluginError as error:
        raise rules_error("plugin", str(error), reference.span) from None
    if source is None and name_of(text) == name_of(reference.span.source.name):
        raise rules_error(
            "cycle", f"`{text}` is this very file, which cannot build on itself", reference.span
        )
    if source is None:
        missing = not_found(library, sort, text, reference.span)
        # Going on with what was meant lets the rest of the file be checked in the same run.
        meant = None if "," in text else closest(name_of(text), library.names(sort))
        if not meant or "/" in text or not (source := library.find(sort, meant, _BUNDLED)):
            raise missing
        report.add(*missing.diagnostics)
    return library.document(source, report)


def not_found(library: Library, sort: Sort, reference: str, span: Span) -> RulesError:
    name = name_of(reference)
    known = library.names(sort)
    is_path = reference.lower().endswith(SUFFIXES) or "/" in reference
    is_other_sort = name in library.names("variants" if sort == "rulesets" else "rulesets")
    is_name = not is_path and (is_other_sort or closest(name, known))
    beside = {} if is_name or not library.lists_folders else _files_beside(reference, span)
    hint = "give the path of a file, or a name that `uno list` shows"
    if closest(name, known) or CURLY_QUOTES.search(name):
        hint = suggest(name, known)
    if close := closest(name, beside):
        hint = f"did you mean `{beside[close]}`?"
    elif "," in reference and sort == "variants":
        hint = f"a list goes in brackets: `[{reference}]`"
    elif sort == "variants" and name in library.names("rulesets"):
        hint = f"`{name}` is a ruleset, so it goes after `extends:` or `--rules`"
    elif sort == "rulesets" and name in library.names("variants"):
        hint = f"`{name}` is a variant, so it goes after `use:` or `--with`"
    elif library.offers.failures:
        hint += f" ({library.offers.failures[0]})"
    return rules_error(
        f"unknown-{sort[:-1]}", f"there is no {sort[:-1]} or file `{reference}`", span, hint
    )


def _files_beside(reference: str, span: Span) -> dict[str, str]:
    folder, inner = span.source.folder, Path(reference).parent
    with suppress(OSError, ValueError):
        if span.source.key and not is_inside(folder / inner, folder):
            return {}
        found = (
            path
            for path in (folder / inner).iterdir()
            if path.name.removesuffix(".txt").endswith(SUFFIXES)
        )
        others = (path for path in found if str(path.resolve()) != span.source.key)
        return {name_of(path.name.removesuffix(".txt")): str(inner / path.name) for path in others}
    return {}


def resolve(library: Library, root: Fields, above: Sequence[Fields], report: Report) -> Layers:
    """`above` holds further layers, such as the flags."""
    files = [*reversed(_ancestry(library, root, report)), *above]
    chain = [Layer(name_of(f.span.source.name), f, rank) for rank, f in enumerate(files, 1)]
    resolver = _Resolver(library, Layers(chain, library.names("variants")), report)
    for layer in chain:
        resolver.apply(layer)
    layers = resolver.layers
    layers.whole &= not any(layer.fields.lost & _DEFINING for layer in layers.all)
    resolver.check_slots()
    resolver.check_conflicts()
    layers.other_drops += [(v, item) for v in layers.variants for item in v.fields.scalars("drop")]
    return layers


def _ancestry(library: Library, root: Fields, report: Report) -> list[Fields]:
    files = [root]
    while (parent := files[-1].scalar("extends")) and identifier(parent.text) != "none":
        found = find(library, "rulesets", parent, report)
        if any(found.span.source.key == file.span.source.key for file in files):
            circle = " extends ".join(file.span.source.name for file in (*files, found))
            raise rules_error("cycle", f"these files extend each other: {circle}", parent.span)
        if len(files) >= limits.NESTING:
            raise rules_error(
                "limit", f"`extends` is over the limit of {limits.NESTING} deep", parent.span
            )
        if "extends" not in found:
            message = f"`{parent.text}` has no `extends` of its own, so it is a variant"
            raise rules_error("unknown-ruleset", message, parent.span, "list it under `use:`")
        files.append(found)
    return files


class _Resolver:
    def __init__(self, library: Library, layers: Layers, report: Report) -> None:
        self.library, self.layers, self.report = library, layers, report
        self.known: dict[str, Layer] = {}
        self.members = layers.members
        self.named: set[str] = set()
        self.dropped: set[str] = set()

    def closure(self, names: set[str], without: set[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in found and name not in without:
                found.add(name)
                waiting += self.members[name]
        return found

    def active(self) -> set[str]:
        return self.closure(self.named, self.dropped)

    def load(self, reference: Scalar, inside: tuple[str, ...] = ()) -> str:
        fields = find(self.library, "variants", reference, self.report)
        source, name = fields.span.source, name_of(fields.span.source.name)
        if "extends" in fields:
            message = f"`{reference.text}` has `extends`, so it is a ruleset and not a variant"
            raise rules_error("unknown-variant", message, reference.span, "put it after `extends:`")
        if name in inside:
            circle = " uses ".join((*inside, name))
            raise rules_error("cycle", f"these variants use each other: {circle}", reference.span)
        if len(inside) >= limits.NESTING:
            raise rules_error(
                "limit", f"`use` is over the limit of {limits.NESTING} deep", reference.span
            )
        self.layers.used_at[name] = reference.span
        if (earlier := self.known.get(name)) and not _replaces(source, earlier.source, reference):
            return name
        self.known[name], self.members[name] = Layer(name, fields, 0), []
        items = fields.scalars("use")
        if reference.text == ITSELF:
            # A variant that is tried by itself brings what it requires, and ousts its rivals.
            needs = fields.scalars("requires")
            items += [i for i in needs if self.library.find("variants", i.text.strip(), source)]
            rivals = {name_of(item.text) for item in fields.scalars("conflicts")}
            self.dropped |= rivals & self.active()
        self.members[name] += self.load_all(items, (*inside, name))
        return name

    def load_all(self, references: Sequence[Scalar], inside: tuple[str, ...] = ()) -> list[str]:
        names = []
        for item in references:
            try:
                names.append(self.load(item, inside))
            except RulesError as error:
                self.layers.whole = False
                self.report.add(*error.diagnostics)
        return names

    def apply(self, layer: Layer) -> None:
        before = self.active()
        used = set(self.load_all(layer.fields.scalars("use")))
        self.dropped -= self.closure(used - before, set())
        self.named |= used
        present = self.active()
        for item in layer.fields.scalars("drop"):
            name = name_of(item.text)
            if name in used:
                message = f"`{name}` is both used and dropped here"
                self.report.error("conflict", message, item.span, "keep one of the two")
            elif name in present:
                self.dropped.add(name)
            else:
                self.layers.other_drops.append((layer, item))
        self.fill_slots(self.closure(used, self.dropped))
        for slot in (identifier(item.text) for item in layer.own_slots):
            self.layers.own_slots[slot] = layer
            self.dropped |= {name for name in self.active() if self.slot_of(name) == slot}
        self.layers.in_force.append({name: self.known[name] for name in self.active()})

    def slot_of(self, name: str) -> str:
        return identifier(self.known[name].fields.text("slot"))

    def fill_slots(self, used: set[str]) -> None:
        filled: dict[str, str] = {}
        for name in sorted(filter(self.slot_of, used)):
            first = filled.setdefault(self.slot_of(name), name)
            if first != name:
                self.report.error(
                    "conflict",
                    f"`{first}` and `{name}` both fill the slot `{self.slot_of(name)}`",
                    self.layers.used_at[name],
                    f"keep one of them, or add `drop: [{first}]` if it comes in a bundle",
                    (self.layers.used_at[first], f"`{first}` is used here"),
                )
        for slot in filled:
            self.layers.own_slots.pop(slot, None)
        self.dropped |= {n for n in self.active() if filled.get(self.slot_of(n), n) != n}

    def check_slots(self) -> None:
        slots = {
            identifier(key.text): key
            for layer in self.layers.all
            for key, _ in layer.fields.pairs("slots")
        }
        for layer in self.layers.all:
            whole = [slot] if (slot := layer.fields.scalar("slot")) else []
            for slot in layer.own_slots if layer.is_variant else whole:
                message = "only a variant can fill a slot as a whole, and only a ruleset in part"
                hint = "put `slot:` at the top of a variant, or on each of a ruleset's rules for it"
                self.report.error("bad-value", message, slot.span, hint)
            for slot in whole if layer.is_variant else layer.own_slots:
                if identifier(slot.text) not in slots:
                    message, hint = f"there is no slot `{slot.text}`", suggest(slot.text, slots)
                    self.report.error("unknown-name", message, slot.span, hint)
        empty = slots.keys() - map(self.slot_of, self.layers.in_force[-1])
        empty -= self.layers.own_slots.keys()
        for name in sorted(empty) if self.layers.whole else ():
            gone = [
                item.span
                for layer in self.layers.chain
                for item in layer.fields.scalars("drop")
                if name_of(item.text) in self.known and self.slot_of(name_of(item.text)) == name
            ]
            self.report.error(
                "empty-slot",
                f"no variant fills the slot `{name}`, and a game needs exactly one",
                gone[-1] if gone else own_span(self.layers),
                f"add one that says `slot: {name}` to `use:`",
            )

    def check_conflicts(self) -> None:
        active, used_at = self.layers.in_force[-1], self.layers.used_at
        for layer in self.layers.all:
            for item in layer.fields.scalars("conflicts"):
                ousted = layer.is_variant and layer.name not in active
                if (other := name_of(item.text)) not in active or ousted:
                    continue
                places = [used_at[other], *([used_at[layer.name]] if layer.is_variant else [])]
                places.sort(key=lambda span: span.source.bundled)
                self.report.error(
                    "conflict",
                    f"`{layer.name}` cannot be used with `{other}`",
                    places[0],
                    f"leave `{other}` out, or add `drop: [{other}]` if it is inherited",
                    *((span, "the other is used here") for span in places[1:]),
                    (item.span, f"`{layer.name}` says so here"),
                )
                # What else the two disagree on is no news.
                del active[other]
                self.layers.whole = False


def own_span(layers: Layers) -> Span:
    """Where to report a fault of the whole ruleset: the head of the user's own file."""
    return next(layer.fields.span for layer in reversed(layers.chain) if "extends" in layer.fields)


def _replaces(new: Source, old: Source, reference: Scalar) -> bool:
    """A user's file stands in for the offered variant of the same name."""
    if new.key == old.key or new.is_installed:
        return False
    if old.is_installed:
        return True
    message = f"{new.name} and {old.name} are two variants of one name"
    raise rules_error("conflict", message, reference.span, "rename one of the files")
