"""The rules in force with variants, drops and settings changed, for a table between rounds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from unodsl.compiler.library import Library, Recording, Sort, name_of
from unodsl.compiler.options import options_source
from unodsl.diagnostics import Report, Source
from unodsl.engine.game import Rules
from unodsl.loading import rules_from
from unodsl.names import identifier, seat_name
from unodsl.plugin.offers import Offers
from unodsl.record import Sources
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import data_of


def amended(
    rules: Rules,
    library: Library,
    use: Iterable[str] = (),
    drop: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
) -> Rules:
    """As if those flags had been given as well; where they contradict the earlier ones, they win.

    The user's own files stay as they were when the game read them. Raises `RulesError`.
    """
    sources = rules.origin
    assert isinstance(sources, Sources)
    kept, earlier = _Kept(sources, library), _flags(sources.options)
    using, dropping = _by_name(use), _by_name(drop)
    used, dropped = _by_name(earlier["use"] or ()), _by_name(earlier["drop"] or ())
    slots = {kept.slot_of(reference) for reference in using.values()} - {""}
    uses = {n: r for n, r in used.items() if n not in dropping and kept.slot_of(r) not in slots}
    # What was dropped may be a rule or a card, and comes back by no longer being dropped.
    uses |= {n: r for n, r in using.items() if n not in dropped or kept.find("variants", r)}
    drops = [r for n, r in (dropped | dropping).items() if n not in using and n not in used]
    values = {
        identifier(k): v for k, v in [*(earlier["set"] or {}).items(), *(settings or {}).items()]
    }
    root = (sources.root.bundled and library.named("rulesets", sources.root.name)) or sources.root

    def loaded(*more_drops: str) -> Rules:
        options = options_source(uses.values(), [*drops, *more_drops], values)
        return rules_from(Recording(library.offers, kept, {}), root, options)

    result = loaded()
    # A variant that a flag turned on may come with the ruleset as well.
    stay = [part.name for part in result.program.parts if part.is_variant and part.name in dropping]
    return loaded(*stay) if stay else result


def with_names(rules: Rules, offers: Offers, names: Sequence[str]) -> Rules:
    """The same rules, told who sits where if they ask and do not know. It reads no file."""
    setting, sources = rules.program.kernel.names, rules.origin
    if setting is None or not isinstance(sources, Sources):
        return rules
    known = rules.program.setting(setting)
    known = known if isinstance(known, tuple) else ()
    # A seat with no name, such as one that is lent to a bot, keeps the one that the rules have.
    named = tuple(
        name or (known[seat] if seat < len(known) else seat_name(seat))
        for seat, name in enumerate(names)
    )
    if not any(names) or named == known:
        return rules
    flags = _flags(sources.options)
    values = {**(flags["set"] or {}), setting: list(named)}
    options = options_source(flags["use"] or (), flags["drop"] or (), values)
    return rules_from(Recording(offers, None, dict(sources.files)), sources.root, options)


class _Kept(Library):
    """Bundled files are today's, which go with today's variants. Others are the game's own."""

    def __init__(self, sources: Sources, library: Library) -> None:
        super().__init__(library.offers)
        self._recorded = Recording(library.offers, None, dict(sources.files))

    def find(self, sort: Sort, reference: str, beside: Source | None = None) -> Source | None:
        recorded = self._recorded.find(sort, reference, beside or _FLAGS)
        if recorded and not recorded.bundled:
            return recorded
        return (recorded and self.named(sort, reference)) or super().find(sort, reference, beside)

    def computed(self, source: Source, settings: Mapping[str, Any]) -> Source | None:
        return super().computed(source, settings) or self._recorded.computed(source, settings)

    def slot_of(self, reference: str) -> str:
        found = self.find("variants", reference)
        return identifier(self.document(found, Report()).text("slot")) if found else ""


_FLAGS = options_source((), (), {})


def _flags(options: Source) -> Any:
    return data_of(read_yaml(options))


def _by_name(references: Iterable[str]) -> dict[str, str]:
    return {name_of(reference): reference for reference in references}
