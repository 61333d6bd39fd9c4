"""The passes of the compiler, in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from unodsl.compiler import kernel
from unodsl.compiler.attachments import attach, stages_of
from unodsl.compiler.builtins import TOPICS
from unodsl.compiler.call_graph import checked_procedures
from unodsl.compiler.causes import first_causes
from unodsl.compiler.checker import Context
from unodsl.compiler.deck import Deck, name_cards
from unodsl.compiler.declare import declare
from unodsl.compiler.definitions import Definitions, merge
from unodsl.compiler.insight import Insight
from unodsl.compiler.layers import Layer, Layers, own_span
from unodsl.compiler.library import Library
from unodsl.compiler.linker import Linker
from unodsl.compiler.phrases import Phrases
from unodsl.compiler.pieces import count_cards
from unodsl.compiler.requirements import check_requires, check_table
from unodsl.compiler.scopes import Scopes
from unodsl.compiler.settings import Settings, resolve_settings
from unodsl.compiler.shapes import Fields, read_scalar
from unodsl.compiler.slots import rekeyed
from unodsl.compiler.switching import resolve_with_switches
from unodsl.compiler.symbols import Mention, Routine, Symbols
from unodsl.compiler.trimming import put_away, without_unread_notes
from unodsl.diagnostics import Report, RulesError, Source, Span, rules_error, suggest
from unodsl.names import identifier, is_private, slug
from unodsl.plugin.offers import Offers, PluginError
from unodsl.program.code import Const
from unodsl.program.fold import EMPTY, fold_all
from unodsl.program.model import ActionRule, Declaration, Part, Piece, Program, Steps
from unodsl.syntax.nodes import Pairs, Scalar
from unodsl.syntax.signature import is_word, parse_signature

_CREDITS = ("author", "version", "license")


class Analysis(NamedTuple):
    """A program, with what lints need to point at the words behind it."""

    program: Program
    definitions: Definitions
    deck: Deck
    mentions: Sequence[Mention]


def build(
    library: Library,
    root: Fields,
    above: Sequence[Fields],
    report: Report,
    insight: Insight | None = None,
) -> Analysis:
    """Raises `RulesError` with every fault that is in `report` by the end. Even then, `insight`
    holds what was understood."""
    own, layers = Report(), Layers([])
    own.add(*report.diagnostics)
    with own.bounded(root.span), own.recovering():
        layers = resolve_with_switches(library, root, above, own)
        try:
            symbols, merged = _gather(library, layers, own)
            if insight:
                insight.layers, insight.definitions = layers, merged
            analysis = _link(library, layers, symbols, merged, own, insight)
        except RecursionError:
            raise rules_error(
                "limit", "calls and nesting together go too deep", root.span
            ) from None
    report.add(*first_causes(own.diagnostics, layers))
    report.raise_errors()
    if insight:
        insight.program = analysis.program
    return analysis


def _gather(library: Library, layers: Layers, report: Report) -> tuple[Symbols, Definitions]:
    merged = merge(layers, report)
    deck = name_cards(layers, merged, report)
    settings, quiet = Settings({}, {}), Report()
    with quiet.bounded(own_span(layers)):
        settings = resolve_settings(layers, merged, deck, quiet)
    values = {name: setting.value for name, setting in settings.values.items()}
    for variant in layers.variants:
        try:
            source = library.computed(variant.source, values)
        except PluginError as error:
            raise rules_error("plugin", str(error), layers.used_at[variant.name]) from None
        if source:
            computed = Layer(variant.name, library.document(source, report), 0)
            layers.in_force[-1][f"{variant.name} computed"] = computed
            merged = merge(layers, report)
            deck = name_cards(layers, merged, report)
    settings = resolve_settings(layers, merged, deck, report)
    count_cards(deck, layers, merged, settings, report)
    return Symbols(deck, settings, Scopes(merged.by_name)), merged


def _link(
    library: Library,
    layers: Layers,
    symbols: Symbols,
    merged: Definitions,
    report: Report,
    insight: Insight | None,
) -> Analysis:
    offers = library.offers
    declare(symbols, layers, merged, report)
    deck, base = symbols.deck, layers.chain[0].fields.span
    if not kernel.check_kernel(symbols, base, report):
        raise RulesError([])
    least, most = check_table(layers, deck, symbols.settings, report)
    if not check_requires(layers, deck, symbols.settings, report):
        raise RulesError([])
    phrases = Phrases([*_builtins(base), *symbols.routines.values(), *_foreigns(offers)], report)
    attachments = attach(symbols, merged, report)
    linker = Linker(symbols, phrases, attachments, report, library.links_everything)
    if insight:
        insight.links, linker.uses = linker, insight.uses
    _set_starts(linker, merged)
    linker.link(merged["cards"], base)
    pieces = tuple(
        Piece(faces, _home(symbols, pile, report), absent)
        for (faces, pile), absent in zip(deck.pieces, deck.absent, strict=True)
    )
    translations = tuple(_translations(layers, report))
    words = {name: _word(routine, symbols, report) for name, routine in symbols.routines.items()}
    if any(found.code in ("unknown-name", "unknown-phrase") for found in report.diagnostics):
        # The missing word may be one that a broken plugin was to bring.
        for failure in offers.failures:
            report.error("plugin", str(failure), own_span(layers))
    report.raise_errors()
    put_away(linker.procedures, linker.procedure("set_up"), pieces, symbols)
    procedures = [procedure for _, procedure in sorted(linker.procedures.items())]
    if not symbols.foreigns:
        procedures = without_unread_notes(procedures, linker.functions, _notes(symbols, merged))
    own = next(layer for layer in reversed(layers.chain) if layer.fields.span == own_span(layers))
    program = Program(
        name=own.fields.prose("name", own.name),
        about=own.fields.prose("about"),
        parts=tuple(_parts(layers)),
        settings=tuple(symbols.settings.values.values()),
        colors=tuple(deck.colors),
        symbols=tuple(deck.symbols.items()),
        kinds=tuple(deck.kinds),
        faces=tuple(deck.faces),
        pieces=pieces,
        words=tuple(_words(symbols)),
        texts=tuple(symbols.texts),
        translations=tuple(rekeyed(translations, symbols.messages)),
        variables=tuple(symbols.variables),
        kernel=kernel.locate(symbols),
        steps=Steps(*map(linker.procedure, kernel.STEPS)),
        seating=linker.function(symbols.routines["seating"], base)[0],
        teammate=linker.function(gate, base)[0] if (gate := kernel.teammate(symbols)) else None,
        actions=tuple(_actions(linker, words)),
        rules=tuple(linker.rules),
        declarations=tuple(_declarations(symbols)),
        functions=tuple(linker.functions),
        procedures=checked_procedures(
            procedures, linker.functions, linker.own_calls, symbols.sites, report
        ),
        messages=tuple(symbols.messages),
        prompts=tuple(symbols.prompts),
        chances=tuple(symbols.chances),
        foreigns=tuple(symbols.foreigns),
        sites=tuple(symbols.sites),
        min_players=least,
        max_players=most,
        paints=tuple(deck.paints.items()),
        color_word=_color_word(layers),
    )
    return Analysis(program, merged, deck, linker.mentions)


def _notes(symbols: Symbols, merged: Definitions) -> set[int]:
    """The variables that a bundled file keeps only for the words that it has gained."""
    entries = merged["variables"].values()
    gained = (e for e in entries if e.yields and e.span.source.bundled and is_private(e.written))
    return {symbols.variable_ids[entry.name] for entry in gained}


def _builtins(span: Span) -> Iterator[Routine]:
    for builtin in (builtin for topic in TOPICS.values() for builtin in topic):
        signature = parse_signature(builtin.phrase, span)
        routine = Routine("builtin", builtin.phrase, signature, not builtin.gives, span)
        routine.also = [Scalar(wording, span) for wording in builtin.also]
        routine.lower, routine.yields = builtin.lower, builtin.yields
        yield routine


def _foreigns(offers: Offers) -> Iterator[Routine]:
    for sort in ("functions", "verbs"):
        for offer in offers.all(sort):
            span = Span(Source(offer.plugin, offer.name))
            try:
                signature = parse_signature(offer.name, span)
            except RulesError as error:
                # One plugin's fault must not stop rules that make no use of it.
                cause = error.diagnostics[0].message
                failure = PluginError(f"the plugin {offer.plugin} failed: `{offer.name}`: {cause}")
                if str(failure) not in map(str, offers.failures):
                    offers.failures.append(failure)
                continue
            yield Routine("foreign", offer.name, signature, sort == "verbs", span, offer=offer)


def _set_starts(linker: Linker, merged: Definitions) -> None:
    symbols = linker.symbols
    for name, entry in merged["variables"].items():
        if (scalar := entry.fields.scalar("start")) and name in symbols.variable_ids:
            variable = symbols.variables[index := symbols.variable_ids[name]]
            value = fold_all(linker.expression(Context(entry, "start", {}), variable.type))
            if isinstance(value, Const):
                symbols.variables[index] = replace(variable, start=value.value)
            elif value != EMPTY:
                message = "`start` must be known before the deal"
                message = "a list starts empty" if variable.holds_list else message
                hint = "set it in a rule `after: set_up`"
                linker.report.error("bad-value", message, scalar.span, hint)


def _home(symbols: Symbols, pile: Scalar | None, report: Report) -> int:
    zones = {v.name: i for i, v in enumerate(symbols.variables) if v.is_zone and v.per == "table"}
    if pile and identifier(pile.text) not in zones:
        message = f"there is no zone `{pile.text}` that belongs to the table"
        report.error("unknown-name", message, pile.span, suggest(pile.text, zones))
    return zones.get(identifier(pile.text) if pile else "draw_pile", 0)


def _translations(layers: Layers, report: Report) -> Iterator[tuple[str, str, str]]:
    for layer in (*layers.variants, *layers.chain):
        for language, texts in layer.fields.pairs("translations"):
            with report.recovering():
                if not isinstance(texts, Pairs):
                    raise rules_error(
                        "wrong-shape", "expected lines of `text: translation`", texts.span
                    )
                for original, translated in texts.pairs:
                    both = (
                        " ".join(text.text.split()) for text in (original, read_scalar(translated))
                    )
                    yield identifier(language.text), next(both), next(both)


def _parts(layers: Layers) -> Iterator[Part]:
    files = [layer for layer in layers.chain if "extends" in layer.fields]
    for layer in (
        *files,
        *(v for name, v in sorted(layers.in_force[-1].items()) if name == v.name),
    ):
        fields = layer.fields
        yield Part(
            name=layer.name,
            title=fields.prose("name"),
            about=fields.prose("about"),
            is_variant=layer.is_variant,
            span=fields.span,
            is_switched=layer.is_variant and layer.name in layers.switched,
            credits=tuple((key, fields.prose(key)) for key in _CREDITS if key in fields),
        )


def _words(symbols: Symbols) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Code spells a variant `jump_in`, and people `jump-in`."""
    for name, listed in symbols.words.items():
        setting = symbols.settings.values.get(name)
        yield name, tuple(map(slug, listed) if setting and setting.type == "variants" else listed)


def _color_word(layers: Layers) -> str:
    given = (layer.fields.prose("color_word") for layer in (*layers.variants, *layers.chain))
    return ["", *filter(None, given)][-1]


def _word(routine: Routine, symbols: Symbols, report: Report) -> str:
    word = routine.definition and routine.definition.fields.scalar("word")
    if word and (braced := re.fullmatch(r"\{(.+)\}", word.text.strip())):
        name = symbols.scopes.of(word.span.source).key(identifier(braced[1]), ("settings",))
        setting = symbols.settings.values.get(name)
        word = Scalar(str(setting.value), setting.span) if setting else word
    if word and not is_word(identifier(word.text)):
        report.error("bad-name", "an action needs one word for players to type", word.span)
    return identifier(word.text) if word else routine.signature.text


def _actions(linker: Linker, words: dict[str, str]) -> Iterator[ActionRule]:
    for name, routine in linker.symbols.routines.items():
        if routine.section == "actions" and (entry := routine.definition):
            yield ActionRule(
                name=name,
                word=words[name],
                kind="judged"
                if linker.clocks[name]
                else cast(Any, entry.fields.text("kind", "move")),
                takes=cast(Any, entry.fields.text("takes") or None),
                about=entry.about,
                gate=linker.function(routine, routine.span)[0],
                run=linker.procedure(name),
                span=entry.span,
                clock=linker.clocks[name],
            )


def _declarations(symbols: Symbols) -> Iterator[Declaration]:
    for name, routine in symbols.routines.items():
        if entry := routine.definition:
            parameters = tuple((name, value.type) for name, value in routine.parameters.items())
            stages = tuple(stages_of(routine))
            phrase = routine.signature.text
            yield Declaration(
                routine.section, name, phrase, entry.about, parameters, stages, entry.span
            )
