"""Writes reference.md and variants.md from the declarations. Run `python docs/generate.py`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from unodsl.compiler.builtins import TOPICS
from unodsl.compiler.deck import CARD_ATTRIBUTES
from unodsl.compiler.library import Library, Sort
from unodsl.compiler.operators import OPERATORS
from unodsl.compiler.schema import FILE, SECTIONS
from unodsl.compiler.shapes import Fields, Leaf, ListOf, MapOf, Record, Shape
from unodsl.compiler.statements import STATEMENTS
from unodsl.diagnostics import Report
from unodsl.loading import load_from
from unodsl.plugin.discovery import discover
from unodsl.program.model import Declaration, Program, Type
from unodsl.scenarios.schema import EXPECT, LAYER_KEYS, SCENARIO
from unodsl.syntax.nodes import Node

NOTICE = "<!-- Written by docs/generate.py. Change the declarations, and run it again. -->"


def pages() -> dict[str, str]:
    library = Library(discover())
    library.links_everything = True
    blocks = {"reference.md": reference(library), "variants.md": variants(library)}
    return {name: "\n\n".join((NOTICE, *page)) + "\n" for name, page in blocks.items()}


def reference(library: Library) -> Iterator[str]:
    yield "# Reference"
    yield (
        "Every key, operator and public name of the rules language. "
        "[The language](language.md) explains how they fit together."
    )
    yield "[Keys](#keys) · [Tests](#tests) · [Code](#code) · [The base](#the-base)"
    yield "## Keys"
    yield "Where a list is expected, a single item will do."
    yield "### A rule file"
    yield keys(FILE)
    for section, key in SECTIONS.items():
        assert isinstance(key.shape, MapOf) and isinstance(key.shape.value, Record)
        yield f"### Under `{section}`"
        yield keys(key.shape.value)
    yield "## Tests"
    yield f"A test may also hold {names(LAYER_KEYS)}, which change the rules for it alone."
    yield keys(SCENARIO, without=LAYER_KEYS)
    yield "### Under `expect`"
    yield keys(EXPECT)
    yield from code()
    yield from base(load_from(library).program, document(library, "rulesets", "base"))


def code() -> Iterator[str]:
    yield "## Code"
    yield "### Operators"
    yield table(("Written", "Meaning"), ((f"`{way}`", text) for way, text in OPERATORS.items()))
    yield "### Statements"
    yield table(("Written", "Meaning"), ((f"`{way}`", text) for way, text in STATEMENTS.items()))
    yield "### What a card has"
    rows = ((f"`card.{n}`", type_name(type), text) for n, (type, text) in CARD_ATTRIBUTES.items())
    yield table(("Written", "Type", "Meaning"), rows)
    yield "A seat has a `number`, which is 1 for p1, and each variable and zone `per: seat`."
    yield (
        "In the phrases below, `(…)` stands for a value, `[…]` may be left out, and `a|b` is "
        "either word. The lines after the first are other wordings. Each also takes the forms "
        "that [any sentence](language.md#sentences) can."
    )
    for topic, builtins in TOPICS.items():
        yield f"### {topic}"
        rows = ((wordings(b.phrase, b.also), b.gives or "", b.help) for b in builtins)
        yield table(("Written", "Gives", "Meaning"), rows)


def base(program: Program, fields: Fields) -> Iterator[str]:
    def public(section: str) -> dict[str, Fields]:
        return {name: entry for name, entry in entries(fields, section) if name[0] != "_"}

    declared = {entry.name: entry for entry in program.declarations}
    yield "## The base"
    yield (
        "These are the public names of [base.yaml](../rulesets/base.yaml), on which every ruleset "
        "builds. Its names that start with `_` are private, and may change in any version."
    )
    yield "### Actions"
    yield "Any role but `adjust` can name one. Its rules have the names under “At hand”."
    rows = ((f"`{n}`", at_hand(declared[n]), meaning(e)) for n, e in public("actions").items())
    yield table(("Name", "At hand", "Meaning"), rows)
    for section, roles in (
        ("gates", "`allow` and `forbid` take the name; code asks it as written."),
        (
            "verbs",
            "`before`, `after`, `instead` and, if it has an `amount`, `adjust` take the name.",
        ),
        ("functions", "`instead` and, if it gives a number, `adjust` take the name."),
    ):
        yield f"### {section.capitalize()}"
        yield roles
        yield table(
            ("Name", "Written", "At hand", "Meaning"),
            (
                (
                    f"`{name}`",
                    wordings(declared[name].phrase, also(entry)),
                    at_hand(declared[name]),
                    meaning(entry),
                )
                for name, entry in public(section).items()
            ),
        )
    variables = {variable.name: variable for variable in program.variables}
    yield "### Variables"
    yield table(
        ("Name", "Type", "Per", "Lasts", "Meaning"),
        (
            (wordings(name, also(entry)), type_name(v.type), v.per, v.lasts, v.about)
            for name, entry in public("variables").items()
            for v in [variables[name]]
        ),
    )
    yield "### Zones"
    zones = ((variables[name], also(entry)) for name, entry in public("zones").items())
    piles = ((wordings(z.name, others), z.per, z.seen_by, z.about) for z, others in zones)
    yield table(("Name", "Per", "Seen by", "Meaning"), piles)
    yield "### Words"
    words = ((key.text, words_in(node)) for key, node in fields.pairs("words"))
    yield table(("Type", "Words"), ((f"`{name}`", names(listed)) for name, listed in words))
    yield "### Settings"
    rows = ((f"`{n}`", default(e), e.prose("about")) for n, e in public("settings").items())
    yield table(("Name", "Default", "Meaning"), rows)
    yield "### Rules"
    yield "A file can `drop` or change any of these, or name it under `runs_after`."
    rules = {rule.name: rule for rule in program.rules}
    yield table(
        ("Name", "Role", "Stage", "Meaning"),
        (
            (f"`{name}`", role(entry, rules[name].role), rules[name].stage, entry.prose("about"))
            for name, entry in public("rules").items()
        ),
    )


def variants(library: Library) -> Iterator[str]:
    in_classic = {part.name for part in load_from(library).program.parts}
    groups: dict[str, list[tuple[str, str, str]]] = {"House rules": [], "Scoring modes": []}
    for name in library.names("variants"):
        fields = document(library, "variants", name)
        key = fields.span.source.key
        path = f"rulesets/house/{name}.yaml"
        if not key.startswith("bundled:"):
            path = f"plugins/unodsl_plugins/{name}.yaml"
        if (Path(__file__).parent.parent / path).exists():
            notes = ["On in `classic`."] * (name in in_classic) + list(variant_notes(fields))
            row = (f"[`{name}`](../{path})", fields.prose("about"), " ".join(notes))
            groups["Scoring modes" if "slot" in fields else "House rules"].append(row)
    yield "# Variants"
    yield (
        "Turn one on with `use:` in a rule file, or with `--with NAME`. Turn one off with `drop:` "
        "or `--without NAME`, and change a setting with `set:` or `--set NAME=VALUE`. "
        "Each name links to the variant's file, which holds its rules and its tests."
    )
    for title, rows in groups.items():
        yield f"## {title}"
        if title == "Scoring modes":
            yield "A game has exactly one of these. Using one replaces the inherited one."
        yield table(("Variant", "What it does", "Notes"), rows)


def variant_notes(fields: Fields) -> Iterator[str]:
    for key, lead in (("use", "Turns on"), ("requires", "Needs"), ("conflicts", "Not with")):
        if listed := [item.text for item in fields.scalars(key)]:
            yield f"{lead} {names(listed)}."
    if actions := [entry.text("word", name) for name, entry in entries(fields, "actions")]:
        yield f"Players can type {names(dict.fromkeys(actions))}."
    if settings := [f"`{name}` ({default(entry)})" for name, entry in entries(fields, "settings")]:
        yield f"Settings: {', '.join(settings)}."


def document(library: Library, sort: Sort, name: str) -> Fields:
    source = library.named(sort, name)
    assert source is not None
    return library.document(source, Report())


def entries(fields: Fields, section: str) -> list[tuple[str, Fields]]:
    return [(key.text, Fields.of(node)) for key, node in fields.pairs(section)]


def words_in(node: Node) -> list[str]:
    return [item.text for item in Fields({"": node}, node.span).scalars("")]


def also(entry: Fields) -> list[str]:
    return [item.text for item in entry.scalars("also")]


def wordings(phrase: str, others: Iterable[str]) -> str:
    plain = (re.sub(r"\(clause (\w+)\)", r"(\1)", way) for way in (phrase, *others))
    return "<br>".join(f"`{way}`" for way in dict.fromkeys(plain))


def default(setting: Fields) -> str:
    span = setting.nodes["default"].span
    return " ".join(span.source.text[span.start : span.end].split())


def role(rule: Fields, name: str) -> str:
    return f"{name} {names(item.text for item in rule.scalars(name))}"


def at_hand(declared: Declaration) -> str:
    return names(name for name, _ in declared.parameters)


def meaning(entry: Fields) -> str:
    stages = [stage.text for stage in entry.scalars("stages")]
    if not stages:
        return entry.prose("about")
    usual = entry.text("usual_stage", stages[0])
    listed = ", ".join(f"`{stage}`" + " (the usual one)" * (stage == usual) for stage in stages)
    return f"{entry.prose('about')} Stages: {listed}."


def keys(record: Record, without: Iterable[str] = ()) -> str:
    shown = ((name, key) for name, key in record.keys.items() if name not in without)
    rows = ((f"`{name}`", shape_name(key.shape), key.help) for name, key in shown)
    return table(("Key", "Value", "Meaning"), rows)


def shape_name(shape: Shape) -> str:
    if isinstance(shape, Leaf):
        plain = {"truth": "true or false", "any": "varies"}.get(shape.kind, shape.kind)
        return names(shape.choices) or plain
    if isinstance(shape, ListOf):
        choices = shape.item.choices if isinstance(shape.item, Leaf) else ()
        return f"list of {names(choices)}" if choices else "list"
    return "mapping"


def type_name(type: Type) -> str:
    return type.name + "s" * type.is_list


def names(listed: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in listed)


def escaped(cell: str) -> str:
    return cell.replace("|", "\\|")


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(escaped(c) for c in line)} |" for line in lines)


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8", newline="\n")
