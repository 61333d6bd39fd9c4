"""Gives each setting its value, by the rising precedence of the layers."""

import re
from dataclasses import dataclass

from unodsl import limits
from unodsl.compiler.deck import Deck
from unodsl.compiler.definitions import Definition, Definitions, prevailing
from unodsl.compiler.layers import Layer, Layers
from unodsl.compiler.library import name_of
from unodsl.compiler.scopes import Scope
from unodsl.compiler.shapes import is_empty, named, read_number, read_scalar, read_truth
from unodsl.diagnostics import Report, RulesError, rules_error, suggest
from unodsl.names import identifier
from unodsl.program.model import Setting, SettingValue
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar
from unodsl.syntax.signature import is_word

_FLAGS = {
    name: f"that is chosen for each game, as in `uno play --{name} {example}`"
    for name, example in (("rounds", 3), ("players", 4), ("humans", 2), ("seed", 1))
}


@dataclass(frozen=True)
class Settings:
    """`words` holds the outcomes or choices of the settings that are a type of their own."""

    values: dict[str, Setting]
    words: dict[str, list[str]]


def resolve_settings(layers: Layers, merged: Definitions, deck: Deck, report: Report) -> Settings:
    given = _given(layers, merged, report)
    settings = Settings({}, {})
    for name, definition in merged["settings"].items():
        with report.recovering():
            default = definition.fields.nodes.get("default")
            definition.fields.doubt("type", "choices")
            if default is None:
                definition.fields.doubt("default")
                raise rules_error("missing-key", "a setting needs a `default`", definition.span)
            reader = _Reader(definition, deck, default)
            node = default
            if name in given:
                node = prevailing(given[name], f"`{name}`", f"set: {{{name}: …}}", report)
            try:
                value = reader.read(node, is_default=node is default)
            except RulesError as error:
                report.add(*named(name, error).diagnostics)
                if node is default:
                    continue
                value = reader.read(default, is_default=True)
            if (words := reader.words(value)) or reader.type == "variants":
                settings.words[name] = words
            about, origin = definition.about, definition.layer.name
            settings.values[name] = Setting(
                name, reader.type, value, about, origin, node.span, reader.by_players
            )
    return settings


def _given(
    layers: Layers, merged: Definitions, report: Report
) -> dict[str, list[tuple[Layer, Node]]]:
    given: dict[str, list[tuple[Layer, Node]]] = {}
    for layer in layers.all:
        for key, node in layer.fields.pairs("set"):
            name = identifier(key.text)
            declared = Scope(merged.by_name, layer.source).find(name, ("settings",))
            owner = None if layer.is_variant else _owner_then(layers, layer, name)
            if owner and not all(owner in later for later in layers.in_force[layer.rank - 1 :]):
                continue  # The value belonged to a variant that has gone since.
            if declared:
                given.setdefault(declared.name, []).append((layer, node))
            else:
                message = f"there is no setting `{key.text}` in these rules"
                hint = _FLAGS.get(name) or suggest(name, merged["settings"])
                report.error("unknown-setting", message, key.span, hint)
    return given


def _owner_then(layers: Layers, layer: Layer, setting: str) -> str | None:
    for name, variant in sorted(layers.in_force[layer.rank - 1].items()):
        if any(identifier(key.text) == setting for key, _ in variant.fields.pairs("settings")):
            return name
    return None


class _Reader:
    def __init__(self, definition: Definition, deck: Deck, default: Node) -> None:
        self.fields, self.deck, self.default = definition.fields, deck, default
        self.choices = [identifier(item.text) for item in self.fields.scalars("choices")]
        self.type = "choice" if self.choices else self.fields.text("type") or _inferred(default)
        self.by_players: tuple[tuple[int, int], ...] = ()
        self.is_fixed = definition.name in ("min_players", "max_players")

    def read(self, node: Node, is_default: bool) -> SettingValue:
        if self.type == "odds":
            return _odds(node)
        if self.type == "number" and isinstance(node, Pairs) and node.pairs and not self.is_fixed:
            numbers = {_table_size(size): self.number(value) for size, value in node.pairs}
            self.by_players = tuple(sorted(numbers.items()))
            return self.by_players[0][1]
        if not self.type.endswith("s"):
            return self.single(self.type, node)
        items = [item for item in listed_in(node, self.type) if not is_empty(item)]
        if len(items) > limits.LIST_ITEMS:
            raise rules_error("limit", f"a list's limit is {limits.LIST_ITEMS:,} items", node.span)
        if is_default and self.type == "kinds" and node.span.source.bundled:
            # A bundled default may name a card that this edition lacks.
            items = [i for i in items if identifier(read_scalar(i).text) in self.deck.kind_ids]
        return tuple(self.single(self.type[:-1], item) for item in items)

    def number(self, node: Node) -> int:
        least = self.fields.number("min", -limits.NUMBER)
        return read_number(node, least, self.fields.number("max", limits.NUMBER))

    def single(self, type: str, node: Node) -> SettingValue:
        if type == "number":
            return self.number(node)
        if type == "truth":
            return read_truth(node)
        text = " ".join(read_scalar(node).text.split())
        if type == "variant":
            return identifier(name_of(text))
        if type == "kind":
            return self.deck.kinds[self.deck.kind(text, node.span)].name
        if type == "color":
            return self.deck.colors[self.deck.color(text, node.span)]
        if type == "choice" and identifier(text) not in self.choices:
            message = f"`{text}` is not one of this setting's choices"
            raise rules_error("bad-value", message, node.span, suggest(text, self.choices))
        return identifier(text) if type == "choice" else text

    def words(self, value: SettingValue) -> list[str]:
        if self.type == "variants" and isinstance(value, tuple):
            return list(dict.fromkeys(map(str, value)))
        if self.type != "odds" or not isinstance(value, tuple):
            return self.choices
        # The default's outcomes stay known, since the rules that handle them are still there.
        outcomes = [pair[0] for pair in (*_odds(self.default), *value) if isinstance(pair, tuple)]
        if len({isinstance(outcome, str) for outcome in outcomes}) > 1:
            message = "the outcomes of these odds must be all numbers or all words"
            raise rules_error("bad-value", message, self.default.span)
        return list(dict.fromkeys(outcome for outcome in outcomes if isinstance(outcome, str)))


def _table_size(key: Scalar) -> int:
    if not key.text.strip().isdecimal():
        message = "expected a whole number, or one for each size of table from which it holds"
        raise rules_error("wrong-shape", message, key.span, "as in `{2: 7, 6: 5}`")
    return read_number(key, 2, limits.SEATS)


def _inferred(default: Node) -> str:
    if isinstance(default, Pairs):
        return "odds"
    if isinstance(default, Items):
        hint = "add `type:` with numbers, texts, kinds or colors"
        raise rules_error(
            "missing-key", "a setting that is a list needs a `type`", default.span, hint
        )
    if re.fullmatch(r"[-+]?[0-9_.]+", default.text.strip()):
        return "number"
    return (
        "truth" if default.text.lower() in ("true", "false", "yes", "no", "on", "off") else "text"
    )


def listed_in(node: Node, type: str) -> tuple[Node, ...]:
    if isinstance(node, Items):
        return node.items
    if isinstance(node, Scalar) and type != "texts":
        return tuple(Scalar(part.strip(), node.span) for part in node.text.split(","))
    return (node,)


def _odds(node: Node) -> tuple[tuple[int | str, int], ...]:
    if not isinstance(node, Pairs):
        raise rules_error("wrong-shape", "odds are lines of `outcome: weight`", node.span)
    odds: dict[int | str, int] = {}
    for key, weight in node.pairs:
        is_number = key.text.strip().startswith("-") or not is_word(identifier(key.text))
        outcome = read_number(key) if is_number else identifier(key.text)
        if outcome in odds:
            raise rules_error("duplicate-key", f"the outcome `{key.text}` stands twice", key.span)
        odds[outcome] = read_number(weight, 0, limits.NUMBER // limits.LIST_ITEMS)
    if not any(odds.values()):
        raise rules_error("bad-value", "at least one outcome needs a weight above 0", node.span)
    if len(odds) > limits.LIST_ITEMS:
        raise rules_error("limit", f"a list's limit is {limits.LIST_ITEMS:,} items", node.span)
    return tuple(odds.items())
