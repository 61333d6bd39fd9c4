"""Finds the step that a rule names in its own words, such as `after: the round ends`."""

import re
from collections.abc import Collection, Iterator, Mapping

from unodsl.compiler.scopes import Scope
from unodsl.compiler.shapes import Fields
from unodsl.compiler.symbols import Routine, Symbols
from unodsl.names import fold, is_private
from unodsl.syntax.english import ARTICLES, root

_IDLE = {*ARTICLES, "of", "is", "are", "has", "been", "was", "s", "each", "every", "you", "your"}
_IDLE |= {"card", "cards", "player", "players", "someone", "anyone"}
_TIMES = {"before", "after"}


def step_called(
    text: str, role: str, roles: Mapping[str, Collection[str]], symbols: Symbols, scope: Scope
) -> tuple[Routine, str] | None:
    """The one step that has these words as an alias or else in its name, in any order and any
    tense, with the role that the rule then has. `roles` gives the sections that each can name."""
    words = _telling(text)
    steps = [
        (routine, entry)
        for routine in symbols.routines.values()
        if (entry := routine.definition) and not is_private(entry.written)
        if scope.distance(entry) is not None and entry.section in roles[role]
    ]
    by_alias = {
        (routine, meant)
        for routine, entry in steps
        for meant, alias in _aliases(entry.fields)
        if entry.section in roles.get(meant, ())
        if _telling(alias) == words | {root(role)}
        or (_telling(alias) == words and (meant == role or {meant, role} == _TIMES))
    }
    by_name = {(routine, role) for routine, entry in steps if _telling(entry.written) == words}
    found = by_alias or by_name
    return found.pop() if len(found) == 1 and words else None


def _aliases(fields: Fields) -> Iterator[tuple[str, str]]:
    if "aliases" in fields:
        by_role = Fields.of(fields.nodes["aliases"])
        yield from ((role, alias.text) for role in by_role.nodes for alias in by_role.scalars(role))


def _telling(text: str) -> set[str]:
    return {root(word) for word in re.findall(r"[^\W_]+", fold(text)) if word not in _IDLE}
