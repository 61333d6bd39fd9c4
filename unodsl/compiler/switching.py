"""Variants that a setting lists, and that rules switch on and off in play.

Each is linked like any other, but its rules and actions hold only while a variable is true.
"""

from collections.abc import Iterator, Sequence

from unodsl.compiler.layers import Layer, Layers, resolve
from unodsl.compiler.library import Library, name_of
from unodsl.compiler.settings import listed_in
from unodsl.compiler.shapes import Fields, is_empty
from unodsl.compiler.symbols import Symbols
from unodsl.diagnostics import Report
from unodsl.names import identifier, slug
from unodsl.program.code import Expr, Load, op
from unodsl.program.model import TRUTH, Variable
from unodsl.syntax.nodes import Items, Scalar

# What a variant does by these keys, or by `change`, is settled before the deal.
_FIXED = ("cards", "deck", "colors", "set", "drop", "slot")


def resolve_with_switches(
    library: Library, root: Fields, above: Sequence[Fields], report: Report
) -> Layers:
    always = resolve(library, root, above, report)
    if not (listed := [i for i in _listed(always) if name_of(i.text) not in always.in_force[-1]]):
        return always
    using = Fields({"use": Items(tuple(listed), listed[0].span)}, listed[0].span)
    layers = resolve(library, root, [*above, using], report)
    for switch in dict.fromkeys(name_of(item.text) for item in listed):
        waiting = [switch]
        for name in waiting:
            if name in layers.in_force[-1] and name not in always.in_force[-1]:
                layers.switched.setdefault(name, []).append(switch)
                waiting += [member for member in layers.members[name] if member not in waiting]
    for name in layers.switched:
        _refuse_fixed(layers.in_force[-1][name], layers, report)
    return layers


def _listed(layers: Layers) -> Iterator[Scalar]:
    """Settings are not resolved until all files are known, so these are read ahead."""
    for declaring in layers.all:
        for key, node in declaring.fields.pairs("settings"):
            if (fields := Fields.of(node)).text("type") == "variants" and "default" in fields:
                given = [
                    value
                    for layer in sorted(layers.all, key=lambda layer: layer.rank)
                    for name, value in layer.fields.pairs("set")
                    if identifier(name.text) == identifier(key.text)
                ]
                items = listed_in([fields.nodes["default"], *given][-1], "variants")
                yield from (i for i in items if isinstance(i, Scalar) and not is_empty(i))


def _refuse_fixed(variant: Layer, layers: Layers, report: Report) -> None:
    nodes = variant.fields.nodes
    fixed = {key: nodes[key] for key in _FIXED if key in nodes}
    for _, entry in (pair for section in nodes for pair in variant.fields.pairs(section)):
        fixed |= {"change": entry} if "change" in Fields.of(entry) else {}
    for key, node in list(fixed.items())[:1]:
        message = f"`{variant.name}` cannot be switched in play, since it has `{key}`"
        place = layers.used_at[layers.switched[variant.name][0]]
        hint = "turn it on for the whole match, with `use:`"
        report.error("conflict", message, place, hint, (node.span, "that is here"))


def declare_switches(symbols: Symbols, layers: Layers) -> None:
    """One that the rules use anyway is on from the start, and stays in force."""
    lists = (each.name for each in symbols.settings.values.values() if each.type == "variants")
    for name in dict.fromkeys(word for listed in lists for word in symbols.words[listed]):
        is_switched = slug(name) in layers.switched
        label, start = slug(name) * is_switched, int(not is_switched)
        symbols.add_variable(
            Variable(switch_of(name), TRUTH, "table", "match", start, "everyone", label=label)
        )
    symbols.switched = {
        variant: [Load(symbols.variable_ids[switch_of(name)]) for name in switches]
        for variant, switches in layers.switched.items()
        if all(switch_of(name) in symbols.variable_ids for name in switches)
    }


def switch_of(variant: str) -> str:
    return f"{identifier(variant)}.on"


def while_on(symbols: Symbols, layer: Layer, test: Expr) -> Expr:
    switches = symbols.switched.get(layer.name) if layer.is_variant else None
    return op("and", op("or", *switches), test) if switches else test
