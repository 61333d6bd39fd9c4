"""Which definition a name stands for in one file, when several files have that name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from unodsl.compiler.definitions import Definition
from unodsl.diagnostics import Source
from unodsl.names import is_private

VALUES = ("settings", "zones", "variables")
ROUTINES = ("functions", "gates", "verbs", "actions")

OWN, SHARED, YIELDING, PRIVATE = range(4)


@dataclass(frozen=True)
class Scope:
    """`names` holds every definition by the name that it was given.

    A `guarded` scope keeps out users' files: all of them for a bundled file, and for a user's file
    just the names that they took over.
    """

    names: Mapping[str, Sequence[Definition]]
    source: Source
    guarded: bool = False

    def distance(self, entry: Definition) -> int | None:
        """How far from home a definition is, or None if this file cannot see it."""
        source = entry.span.source
        if source == self.source:
            return OWN
        if self.guarded and not source.bundled and (self.source.bundled or self._takes(entry)):
            return None
        if is_private(entry.written):
            # Release 1 let a file reach into another, so the names that it had stay in reach.
            return None if entry.yields else PRIVATE
        return YIELDING if entry.yields else SHARED

    def find(self, name: str, sections: Collection[str]) -> Definition | None:
        best: tuple[tuple[int, int], Definition] | None = None
        for entry in self.names.get(name, ()):
            if entry.section in sections and (distance := self.distance(entry)) is not None:
                order = distance, -entry.layer.rank
                best = (order, entry) if best is None or order < best[0] else best
        return best[1] if best else None

    def key(self, name: str, sections: Collection[str]) -> str:
        """The name under which the program holds it; nothing if there is none."""
        entry = self.find(name, sections)
        return entry.name if entry else ""

    def _takes(self, entry: Definition) -> bool:
        return any(other.yields for other in self.names[entry.written])


class Scopes:
    def __init__(self, names: Mapping[str, Sequence[Definition]]) -> None:
        self.names = names
        self._users_define = False
        self._takers: set[Source] = set()
        for entries in names.values():
            sources = [e.span.source for e in entries if e.section != "rules" and not e.yields]
            users = [source for source in sources if not source.bundled]
            self._users_define |= bool(users)
            self._takers.update(users if any(entry.yields for entry in entries) else ())

    def of(self, source: Source) -> Scope:
        return Scope(self.names, source)

    def to_try(self, source: Source) -> list[Scope]:
        """Code is read in the first of these in which it makes sense.

        A bundled file looks to users' files only for what it cannot do without. A user's file
        sees another's name first, as it did in release 1, and else the base's of that name.
        """
        plain, guarded = self.of(source), Scope(self.names, source, guarded=True)
        if source.bundled:
            return [guarded, plain] if self._users_define else [plain]
        return [plain, guarded] if self._takers - {source} else [plain]
