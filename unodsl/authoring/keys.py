"""What goes where in a rule file: the shape under each path of keys, and the names that fit it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from unodsl.compiler.attachments import ROLES
from unodsl.compiler.schema import FILE, SECTIONS
from unodsl.compiler.shapes import Key, Leaf, ListOf, MapOf, Record, Shape
from unodsl.names import identifier
from unodsl.scenarios.schema import SCENARIO, STEP
from unodsl.syntax.nodes import Items, Node, Pairs, Scalar

# The keys that lead to a place. The items of a list have the list's own path.
Path = tuple[str, ...]

CODE = ("condition", "value", "effect")
_TEST = Record(
    SCENARIO.what, {**SCENARIO.keys, "steps": SCENARIO.keys["steps"]._replace(shape=ListOf(STEP))}
)
_FILE = Record(FILE.what, {**FILE.keys, "tests": FILE.keys["tests"]._replace(shape=ListOf(_TEST))})

# The sorts of name that a value may be, by its path with `*` for a name of the author's own.
_VALUES = {
    "extends": "ruleset",
    "ruleset": "ruleset",
    "use": "variant",
    "conflicts": "variant",
    "requires": "variant card setting",
    "drop": "variant rule card",
    "slot": "slot",
    "deck": "face",
    "cards * pile": "zone",
    "variables * type": "type",
    "rules * stage": "stage",
    "rules * runs_after": "rule",
    "rules * wins_over": "rule",
    **{
        f"rules * {role}": " ".join(section[:-1] for section in sections)
        for role, (sections, _) in ROLES.items()
    },
    **dict.fromkeys(("hands *", "top", "draw", "discard", "piles *"), "face"),
    **dict.fromkeys(("steps expect top", "steps expect hands *", "steps expect zones *"), "face"),
    **dict.fromkeys(("color", "steps expect color"), "color"),
}
# Likewise for the keys of a mapping.
_KEYS = {"set": "setting", "symbols": "color", "cards * attributes": "attribute", "piles": "zone"}

_SECTION = "|".join(SECTIONS)
_SIGNS = (
    re.compile(r"^extends *: *[\"']?[\w ./\\:-]*[\"']? *(#.*)?$", re.MULTILINE | re.IGNORECASE),
    re.compile(r"^(ruleset|slot|use|drop) *:", re.MULTILINE),
    re.compile(rf"^({_SECTION}|set|tests) *:", re.MULTILINE),
)
_INNER_SIGN = re.compile(
    rf"[ {{,]({'|'.join(ROLES)}|per_color|wilds|effect|phrase|about|hands|do|lasts) *:"
)
_TOP_KEY = re.compile(r"^[\"']?([^\s#:\"'-][^:\n\"']*)[\"']? *:(?: |$)", re.MULTILINE)
# Other tools' files have `extends` and `rules` too, but build on things with such names.
_FOREIGN_PARENT = re.compile(
    r"^extends *: *(\[|\n +-|[\"']?(default|relaxed|recommended)\b|[\"']?[\w-]{2,}:\w)",
    re.MULTILINE,
)


def is_rule_file(name: str, text: str) -> bool:
    """Tells a rule file from other YAML by its keys, even half written. `.uno.yaml` settles it."""
    if name.lower().endswith((".uno.yaml", ".uno.yml")):
        return True
    keys = [identifier(key) for key in _TOP_KEY.findall(text)]
    known = sum(key in _FILE.keys for key in keys)
    if _FOREIGN_PARENT.search(text) or 2 * known < len(keys):
        return False
    extends, changes, defines = (sign.search(text) for sign in _SIGNS)
    if extends:
        return True
    has_entries = defines and (defines[1] == "set" or _INNER_SIGN.search(text))
    return bool((changes or has_entries) and 2 * known > len(keys))


def inner(shape: Shape | None, key: str) -> Shape | None:
    if isinstance(shape, Record):
        found = shape.keys.get(identifier(key))
        return _unlisted(found.shape) if found else None
    return _unlisted(shape.value) if isinstance(shape, MapOf) else None


def _unlisted(shape: Shape) -> Shape:
    return shape.item if isinstance(shape, ListOf) else shape


def shape_at(path: Path) -> Shape | None:
    shape: Shape | None = _FILE
    for key in path:
        shape = inner(shape, key)
    return shape


def key_at(path: Path) -> Key | None:
    """The declaration of a path's last key, unless that is a name of the author's own."""
    parent = shape_at(path[:-1])
    return parent.keys.get(identifier(path[-1])) if isinstance(parent, Record) else None


def code_kind(path: Path) -> str:
    shape = shape_at(path)
    return shape.kind if isinstance(shape, Leaf) and shape.kind in CODE else ""


def outside_tests(path: Path) -> Path:
    """A test may set and define things just as its file does."""
    return path[1:] if path[:1] == ("tests",) and len(path) > 1 else path


def sorts_at(path: Path, *, as_key: bool = False) -> list[str]:
    general = [identifier(key) if key_at(path[: at + 1]) else "*" for at, key in enumerate(path)]
    table = _KEYS if as_key else _VALUES
    return table.get(" ".join(outside_tests(tuple(general))), "").split()


class Placed(NamedTuple):
    """A key with the path of its mapping, or a value with its own path."""

    path: Path
    scalar: Scalar
    is_key: bool


def scalars_of(node: Node, path: Path = ()) -> Iterator[Placed]:
    if isinstance(node, Pairs):
        for key, value in node.pairs:
            yield Placed(path, key, True)
            yield from scalars_of(value, (*path, key.text))
    elif isinstance(node, Items):
        for item in node.items:
            yield from scalars_of(item, path)
    elif not node.empty and not node.is_hole:
        yield Placed(path, node, False)
