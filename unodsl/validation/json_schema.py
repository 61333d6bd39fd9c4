"""The JSON Schema of a rule file, made from the declarations that the checker reads."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from unodsl.compiler.library import Library
from unodsl.compiler.schema import FILE
from unodsl.compiler.shapes import Fields, Key, Leaf, ListOf, MapOf, Record, Shape
from unodsl.diagnostics import Report
from unodsl.names import identifier
from unodsl.scenarios.schema import SCENARIO, STEP

Json = dict[str, Any]

# An editor's YAML reader makes numbers and booleans of what unodsl keeps as text.
_SCALAR = ["string", "number", "boolean", "null"]
_STEP = r"^\s*([Pp][1-9][0-9]?\s+\S|[Ww][Aa][Ii][Tt] +[0-9])"


def json_schema(library: Library) -> Json:
    """`library` gives the names that an editor offers after `extends` and `use`."""
    writer = _Writer(library)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An unodsl rule file",
        **writer.record(FILE),
        "definitions": writer.definitions,
    }


class _Writer:
    def __init__(self, library: Library) -> None:
        self.definitions: Json = {
            sort[:-1]: {"anyOf": [{"enum": library.names(sort)}, {"type": _SCALAR}]}
            for sort in ("rulesets", "variants")
        }
        self.definitions["settings"] = _settings(library)

    def shape(self, shape: Shape) -> Json:
        if isinstance(shape, Leaf):
            return _leaf(shape)
        if isinstance(shape, ListOf):
            return _one_or_many(self.shape(shape.item))
        if isinstance(shape, MapOf):
            return {"type": ["object", "null"], "additionalProperties": self.shape(shape.value)}
        name = shape.what.split()[-1].strip("`")
        if name not in self.definitions:
            self.definitions[name] = self.record(shape)
        return _reference(name)

    def record(self, record: Record) -> Json:
        properties = {name: self.key(record, name, key) for name, key in record.keys.items()}
        return _mapping(properties) | {"additionalProperties": False}

    def key(self, record: Record, name: str, key: Key) -> Json:
        if record is FILE and name in ("extends", "ruleset"):
            schema = _reference("ruleset")
        elif name in ("use", "drop", "conflicts") and isinstance(key.shape, ListOf):
            schema = _one_or_many(_reference("variant"))
        elif name == "set":
            schema = _reference("settings")
        elif record is FILE and name == "tests":
            schema = _one_or_many(self.shape(SCENARIO))
        elif record is SCENARIO and name == "steps":
            examples = ["p1 play red 5", "p2 cannot draw", "wait 30"]
            line = {"type": "string", "pattern": _STEP, "examples": examples}
            schema = _one_or_many({"anyOf": [line, self.shape(STEP)]})
        else:
            schema = self.shape(key.shape)
        # In draft 7, whatever stands beside a `$ref` is passed over.
        return {"description": key.help, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _settings(library: Library) -> Json:
    """Those of the files at hand. A user's own files may have others."""
    known: dict[str, Json] = {}
    for sort in ("rulesets", "variants"):
        for source in filter(None, (library.named(sort, name) for name in library.names(sort))):
            for key, node in library.document(source, Report()).pairs("settings"):
                if not (fields := Fields.of(node)).truth("change"):
                    schema, name = _setting(fields), identifier(key.text)
                    # Where two files mean different things by a name, either will do.
                    is_alike = known.get(name, schema).get("anyOf") == schema.get("anyOf")
                    known[name] = schema if is_alike else {"description": schema["description"]}
    return _mapping(known)


def _setting(fields: Fields) -> Json:
    default = getattr(fields.nodes.get("default"), "text", "")
    forms: list[Json] = []
    if "choices" in fields:
        forms = [_leaf(Leaf("text", tuple(identifier(c.text) for c in fields.scalars("choices"))))]
    elif fields.text("type", "truth") == "truth" and default in ("true", "false"):
        forms = [_leaf(Leaf("truth"))]
    elif fields.text("type", "number") == "number" and default.lstrip("-").isdecimal():
        # A mapping gives a number for each size of table.
        forms = [_leaf(Leaf("number")), {"type": "object"}]
    return {"description": fields.prose("about"), **({"anyOf": forms} if forms else {})}


def _mapping(properties: dict[str, Json]) -> Json:
    """Editors offer the `properties`. The patterns allow for the other spellings of each."""
    checks = {
        _any_spelling([name]): {key: each for key, each in schema.items() if key != "description"}
        for name, schema in properties.items()
    }
    return {"type": ["object", "null"], "properties": properties, "patternProperties": checks}


def _any_spelling(names: Iterable[str]) -> str:
    """What `identifier` reads as one of these. JSON Schema has no flag for letter case."""

    def spelt(char: str) -> str:
        special = {"_": r"[\s_-]+", "?": "?"}
        return f"[{char}{char.upper()}]" if char.isalpha() else special.get(char, re.escape(char))

    words = ("".join(map(spelt, name.replace("color", "colou?r"))) for name in names)
    return rf"^\s*({'|'.join(words)})\s*$"


def _one_of(words: Sequence[str], *others: Json) -> Json:
    spellings = {"type": "string", "pattern": _any_spelling(words)}
    return {"anyOf": [{"enum": [*words, None]}, spellings, *others]}


def _reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_many(item: Json) -> Json:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _leaf(leaf: Leaf) -> Json:
    if leaf.choices:
        return _one_of(leaf.choices)
    if leaf.kind == "number":
        bounds = {"minimum": leaf.least, "maximum": leaf.most}
        return {
            "type": ["integer", "string", "null"],
            **bounds,
            "pattern": r"^\s*[-+]?[0-9][0-9_]*\s*$",
        }
    if leaf.kind == "truth":
        return _one_of(["true", "false", "yes", "no", "on", "off"], {"type": "boolean"})
    return {} if leaf.kind == "any" else {"type": _SCALAR}
