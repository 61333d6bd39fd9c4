"""Which entries of the rules a search studies."""

from collections.abc import Iterator

from unodsl.compiler.definitions import Definition, Definitions
from unodsl.search.probes import Unit
from unodsl.syntax.nodes import Node

_SECTIONS = {
    "rules": "rules",
    "cards": "cards",
    **dict.fromkeys(("functions", "gates", "verbs", "actions"), "routines"),
}
# These keys change how an entry is shown or written, and nothing in play.
_WORDING = {"about", "also", "aliases", "phrase", "title", "icon", "word", "change"}


def units_of(definitions: Definitions) -> Iterator[tuple[Unit, Definition, dict[str, Node]]]:
    """Each entry that has code, with those of its keys that bear on play."""
    for section, sort in _SECTIONS.items():
        for name, entry in definitions[section].items():
            keys = {key: node for key, node in entry.fields.nodes.items() if key not in _WORDING}
            yield (sort, name), entry, keys
