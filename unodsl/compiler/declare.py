"""Declares the words, variables, zones and routines, before any code is read."""

import re

from unodsl.compiler.definitions import Definition, Definitions
from unodsl.compiler.layers import Layers
from unodsl.compiler.shapes import Fields
from unodsl.compiler.switching import declare_switches
from unodsl.compiler.symbols import BASIC_TYPES, Routine, Symbols, Value
from unodsl.diagnostics import Report, Span, rules_error
from unodsl.names import fold, identifier
from unodsl.program.code import NONE
from unodsl.program.model import CARD, FACE, NUMBER, SEAT, Variable
from unodsl.syntax.signature import Parameter, Signature, is_word, parse_signature

SEEN, FACE_SHOWN, ORDER, TURNS = "<seen>", "<face>", "<order>", "<turns>"


def declare(symbols: Symbols, layers: Layers, merged: Definitions, report: Report) -> None:
    _declare_words(symbols, layers, report)
    values: dict[str, Span] = {name: entry.span for name, entry in merged["settings"].items()}
    symbols.broken |= merged["settings"].keys() - symbols.settings.values.keys()
    for section in ("zones", "variables"):
        for name, entry in merged[section].items():
            with report.recovering():
                _claim(values, entry)
                symbols.add_variable(_variable(symbols, section, entry))
            if name not in symbols.variable_ids:
                symbols.broken.add(name)
    symbols.add_variable(Variable(SEEN, NUMBER, per="card"))
    symbols.add_variable(Variable(ORDER, SEAT.list, lasts="match"))
    declare_switches(symbols, layers)
    if any(action.fields.text("kind") == "clock" for action in merged["actions"].values()):
        symbols.add_variable(Variable(TURNS, NUMBER))
    if symbols.deck.many_faced or symbols.deck.face_down is not None:
        symbols.add_variable(Variable(FACE_SHOWN, FACE, per="card", start=NONE))
    routines: dict[str, Span] = {}
    for section in ("functions", "gates", "verbs", "actions"):
        for name, entry in merged[section].items():
            with report.recovering():
                _claim(routines, entry)
                if section in ("functions", "gates") and "phrase" not in entry.fields:
                    _claim(values, entry)
                symbols.routines[name] = _routine(symbols, section, entry)
            if name not in symbols.routines:
                phrase = re.sub(r"\(.*?\)", " ", fold(entry.fields.text("phrase")[:200]))
                symbols.broken |= {name, *re.findall(r"\w+", phrase)}


def _claim(taken: dict[str, Span], entry: Definition) -> None:
    if entry.name in taken:
        first, second = sorted((taken[entry.name], entry.span), key=lambda s: not s.source.bundled)
        message = f"the name `{entry.name}` is taken"
        raise rules_error("defined-twice", message, second, "choose another", (first, "by this"))
    taken[entry.name] = entry.span


def _declare_words(symbols: Symbols, layers: Layers, report: Report) -> None:
    symbols.words |= {name: list(words) for name, words in symbols.settings.words.items()}
    for layer in layers.all:
        sets = Fields.of(layer.fields.nodes["words"]) if "words" in layer.fields else layer.fields
        for key, _ in layer.fields.pairs("words"):
            name = identifier(key.text)
            if name in (*BASIC_TYPES, "face", "none") or not is_word(name):
                report.error("bad-name", f"`{key.text}` cannot name a set of words", key.span)
                continue
            words = symbols.words.setdefault(name, [])
            listed = set(words)
            for item in sets.scalars(key.text):
                if not is_word(word := identifier(item.text)):
                    report.error("bad-name", f"`{item.text}` cannot be a word", item.span)
                elif word not in listed:
                    listed.add(word)
                    words.append(word)


def _variable(symbols: Symbols, section: str, entry: Definition) -> Variable:
    fields = entry.fields
    fields.doubt("type", "per")
    type = CARD.list if section == "zones" else NUMBER
    if named := fields.scalar("type"):
        type = symbols.type_named(named.text, named.span)
    per, seen_by = fields.text("per", "table"), fields.text("seen_by", "nobody")
    if named and type.is_list and per == "card":
        raise rules_error("bad-value", "a variable `per: card` cannot hold a list", named.span)
    if named and type == CARD.list and seen_by != "nobody":
        hint = "to lay cards where they are seen, use a zone"
        raise rules_error("bad-value", "a list of cards is private", named.span, hint)
    if seen_by == "owner" and per != "seat":
        message = "only something `per: seat` has an owner"
        raise rules_error("bad-value", message, fields.nodes["seen_by"].span)
    if per == "card" and (seen_by != "nobody" or entry.written in symbols.deck.attributes):
        message = "a variable `per: card` is private, and needs a name that no attribute has"
        raise rules_error("bad-value", message, entry.span)
    return Variable(
        name=entry.name,
        type=type,
        per=per,
        lasts=fields.text("lasts", "round"),
        start=type.blank,
        seen_by=seen_by,
        backs_seen_by=fields.text("backs_seen_by", "nobody"),
        label=fields.prose("label"),
        about=entry.about,
        span=entry.span,
        is_zone=section == "zones",
    )


def _routine(symbols: Symbols, section: str, entry: Definition) -> Routine:
    fields = entry.fields
    fields.doubt("phrase", "takes", "context")
    phrase = fields.scalar("phrase")
    span = phrase.span if phrase else entry.span
    if section == "actions":
        taken = {"card": [Parameter("card", "card")], "seat": [Parameter("target", "seat")]}
        listed = (Parameter("player", "seat"), *taken.get(fields.text("takes"), []))
        signature = Signature(entry.written, listed, ())
    else:
        signature = parse_signature(phrase.text if phrase else entry.written, span)
    routine = Routine(section, entry.name, signature, section in ("verbs", "actions"), span, entry)
    routine.also, routine.yields = fields.scalars("also"), entry.yields
    if any(not wording.span.source.bundled for wording in routine.also):
        routine.wordings()
    for parameter in signature.parameters:
        type = symbols.type_named(parameter.type, span)
        if parameter.name in routine.parameters:
            raise rules_error("defined-twice", f"this phrase names `{parameter.name}` twice", span)
        local = symbols.local(type, parameter.name, never_none=section == "actions")
        routine.parameters[parameter.name] = Value(local, type)
    for item in fields.scalars("context"):
        type = SEAT if item.text == "player" else CARD
        routine.parameters.setdefault(item.text, Value(symbols.local(type, item.text), type))
    return routine
