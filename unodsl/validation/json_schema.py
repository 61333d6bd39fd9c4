"""The JSON Schema of a rule file, made from the declarations that the checker reads."""

from typing import Any

from unodsl.compiler.library import Library
from unodsl.compiler.schema import FILE
from unodsl.compiler.shapes import Key, Leaf, ListOf, MapOf, Record, Shape
from unodsl.scenarios.schema import SCENARIO, STEP

Json = dict[str, Any]

# An editor's YAML reader makes numbers and booleans of what unodsl keeps as text.
_SCALAR = ["string", "number", "boolean", "null"]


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
        for name in [name for name in properties if "color" in name]:
            properties[name.replace("color", "colour")] = {**properties[name], "doNotSuggest": True}
        return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}

    def key(self, record: Record, name: str, key: Key) -> Json:
        if record is FILE and name in ("extends", "ruleset"):
            schema = _reference("ruleset")
        elif name in ("use", "drop", "conflicts") and isinstance(key.shape, ListOf):
            schema = _one_or_many(_reference("variant"))
        elif record is FILE and name == "tests":
            schema = _one_or_many(self.shape(SCENARIO))
        elif record is SCENARIO and name == "steps":
            schema = _one_or_many({"anyOf": [{"type": "string"}, self.shape(STEP)]})
        else:
            schema = self.shape(key.shape)
        # In draft 7, whatever stands beside a `$ref` is passed over.
        return {"description": key.help, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_many(item: Json) -> Json:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _leaf(leaf: Leaf) -> Json:
    if leaf.choices:
        return {"enum": [*leaf.choices, None]}
    if leaf.kind == "number":
        bounds = {"minimum": leaf.least, "maximum": leaf.most}
        return {"type": ["integer", "string", "null"], **bounds, "pattern": "^[-+]?[0-9][0-9_]*$"}
    if leaf.kind == "truth":
        words = ["true", "false", "yes", "no", "on", "off"]
        return {"anyOf": [{"type": ["boolean", "null"]}, {"enum": words}]}
    return {} if leaf.kind == "any" else {"type": _SCALAR}
