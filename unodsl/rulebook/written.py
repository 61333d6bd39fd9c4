"""The entries of a Program as their authors wrote them, with every later change applied."""

from functools import cached_property

from unodsl.compiler.attachments import ADJUSTMENTS
from unodsl.compiler.definitions import Definition, merge
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.library import name_of
from unodsl.compiler.schema import read_document
from unodsl.diagnostics import Report, Source
from unodsl.i18n import Language
from unodsl.names import identifier, slug
from unodsl.program.model import Part, Program

ROLES = ("allow", "forbid", "before", "after", "instead", "adjust")

# A change to one of these leaves an older `about` describing something else.
_CODE = ("when", "unless", "do", "otherwise", "effect", "value", "out_of_turn", "start")
_BEHAVIOR = (*ROLES, *ADJUSTMENTS, *_CODE, "seen_by")


class Written:
    """Reads the sources that the Program's spans hold, and so never the disk."""

    def __init__(self, program: Program, language: Language) -> None:
        self.language = language
        layers = _layers(program)
        self._layers = {layer.source: layer for layer in layers.all}
        self.sections = merge(layers, Report()).sections
        self._variants = layers.in_force[-1].keys()
        self.switched = {part.name for part in program.parts if part.is_switched}
        self._linked = {rule.name for rule in program.rules} | {f.kind for f in program.faces}

    def is_whole(self, part: Part) -> bool:
        """Whether all that a file brings is in force as written, so that its `about` holds."""
        source = part.span.source
        fields = self._layers[source].fields
        if any(name_of(item.text) not in self._variants for item in fields.scalars("use")):
            return False
        own = [
            (section, entry)
            for section in ("rules", "cards", "actions")
            for entry in self.sections[section].values()
            if entry.span.source == source
        ]
        written = {slug(key.text) for key, _ in fields.pairs("rules")}
        return written <= self._linked and not any(
            self._is_outdated(entry, -1) or (section == "cards" and entry.name not in self._linked)
            for section, entry in own
            if part.is_variant
        )

    def added(self) -> list[str]:
        """The variants that no file asks for, which must have been asked for on top."""
        layers = self._layers.values()
        used = {name_of(item.text) for layer in layers for item in layer.fields.scalars("use")}
        return sorted({layer.name for layer in layers if layer.is_variant} - used - self.switched)

    def about(self, entry: Definition) -> str:
        """The author's words, unless a later file has changed what they describe."""
        return "" if self._is_outdated(entry, self._lateness(entry, "about")) else entry.about

    def changers(self, entry: Definition) -> list[Layer]:
        sources = {node.span.source for node in entry.fields.nodes.values()} - {entry.span.source}
        return [layer for source, layer in self._layers.items() if source in sources]

    def is_base(self, entry: Definition) -> bool:
        return entry.layer.rank == 1

    def is_own(self, entry: Definition) -> bool:
        """Whether the table wrote it, changed it, or turned on the variant that brings it."""
        return any(self.is_own_file(each.name) for each in (entry.layer, *self.changers(entry)))

    def is_own_file(self, name: str) -> bool:
        return name in self._own_files

    @cached_property
    def _own_files(self) -> set[str]:
        by_name = {layer.name: layer for layer in self._layers.values()}
        waiting = [name for name, layer in by_name.items() if not layer.source.is_installed]
        waiting += self.added()
        found = set[str]()
        while waiting:
            if (name := waiting.pop()) in by_name and name not in found:
                found.add(name)
                waiting += (name_of(item.text) for item in by_name[name].fields.scalars("use"))
        return found

    def origin(self, entry: Definition) -> str:
        own = entry.layer.name if entry.span.source.bundled else str(entry.span)
        if changers := ", ".join(layer.name for layer in self.changers(entry)):
            return self.language.text("{origin}, changed by {others}", origin=own, others=changers)
        return own

    def file_name(self, source: Source) -> str:
        layer = self._layers.get(source)
        return layer.name if layer else self.language.text("an option")

    def _is_outdated(self, entry: Definition, lateness: int) -> bool:
        return any(self._lateness(entry, key) > lateness for key in _BEHAVIOR)

    def _lateness(self, entry: Definition, key: str) -> int:
        source = entry.fields.nodes[key].span.source if key in entry.fields else entry.span.source
        return -1 if source == entry.span.source else self._layers[source].rank


def _layers(program: Program) -> Layers:
    chain: list[Layer] = []
    variants: dict[str, Layer] = {}
    for part in program.parts:
        fields = read_document(part.span.source, Report())
        if part.is_variant:
            variants[part.name] = Layer(part.name, fields, 0)
        else:
            chain.append(Layer(part.name, fields, len(chain) + 1))
    # What a plugin's variant computes is in force too, though it is no part of its own.
    spans = [
        *(rule.span for rule in program.rules),
        *(kind.span for kind in program.kinds),
        *(declared.span for declared in program.declarations),
        *(setting.span for setting in program.settings),
        *(variable.span for variable in program.variables if variable.span),
    ]
    computed = {span.source for span in spans if span.source.key.startswith("plugin:")}
    for source in computed - {part.span.source for part in program.parts}:
        name = name_of(source.key).removesuffix("-computed")
        variants[f"{name} computed"] = Layer(name, read_document(source, Report()), 0)
    layers = Layers(chain, in_force=[variants])
    filled = {identifier(variant.fields.text("slot")) for variant in variants.values()}
    own = ((identifier(slot.text), layer) for layer in chain for slot in layer.own_slots)
    layers.own_slots = {slot: layer for slot, layer in own if slot not in filled}
    layers.other_drops = [
        (layer, item)
        for layer in layers.all
        for item in layer.fields.scalars("drop")
        if name_of(item.text) not in variants
    ]
    return layers
