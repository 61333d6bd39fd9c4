"""The rules that a browser may choose among. It names them, and never reaches a file."""

import json
import threading
from collections.abc import Mapping
from copy import copy
from dataclasses import asdict, dataclass, replace
from dataclasses import field as with_default
from functools import lru_cache
from pathlib import Path
from typing import Any

from unodsl import saves
from unodsl.compiler.library import SUFFIXES, Library, Recording, Sort, name_of
from unodsl.compiler.options import options_source
from unodsl.compiler.roots import find_ruleset
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import OPTIONS, Report, Source, Span, rules_error, suggest
from unodsl.engine.game import Rules
from unodsl.loading import Recipe, rules_from
from unodsl.plugin.discovery import discover
from unodsl.record import RulesChanged, Sources
from unodsl.syntax.files import even_lines
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import data_of
from unodsl.web.refusals import Denied, field, is_unicode

SENT = "house-rules.yaml"
_OFFERED = ("bundled:", "plugin:")
_KEPT_RULES = 64
_MOST_NAMES = 200


@dataclass(frozen=True)
class Choice:
    """As in `POST /api/rooms`. A `text` with no `extends` is a variant on top of `rules`."""

    rules: str
    use: list[str] = with_default(default_factory=list)
    drop: list[str] = with_default(default_factory=list)
    set: dict[str, Any] = with_default(default_factory=dict)
    text: str | None = None


class Offer:
    """What is bundled, what the owner's plugins offer, and the owner's own rules as they were
    when the server started. Pickled, it finds its plugins again.

    `edited` is the studio's file. Text that is sent may name the files that it then built on.
    """

    def __init__(
        self,
        own: Sources,
        plugins: list[Path],
        library: Library | None = None,
        edited: Sources | None = None,
    ) -> None:
        self._edited = edited and unstored(stored(edited))
        # Stored and read back, the sources no longer name the owner's folders.
        self._own, self._plugins = unstored(stored(own)), plugins
        self._library = library or Library(discover(plugins))
        self.offers = self._library.offers
        self._compiling = threading.Lock()
        self._stored = lru_cache(_KEPT_RULES)(self._load)
        self._rules = lru_cache(_KEPT_RULES)(self._rebuild)
        flags: Any = data_of(read_yaml(self._own.options))
        self.default = Choice(
            name_of(self._own.root.name),
            [name_of(reference) for reference in flags["use"] or ()],
            [name_of(r) if r.lower().endswith(SUFFIXES) else r for r in flags["drop"] or ()],
            dict(flags["set"] or {}),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        given = self._own, self._plugins, None, self._edited
        return Offer, given, {"trained": self.offers.trained}

    def __setstate__(self, state: dict[str, dict[str, str]]) -> None:
        self.offers.trained.update(state["trained"])

    def library(self, text: str | None = None) -> Library:
        return _Confined(self._library, self._own, text, self._edited)

    def choice(self, request: Mapping[str, Any]) -> Choice:
        """With neither `rules` nor `text`, the request adds to the server's own flags."""
        use, drop = (_names(request, key) for key in ("use", "drop"))
        settings, text = field(request, "set", dict, {}), field(request, "text", str, None)
        if not is_unicode(json.dumps(settings, ensure_ascii=False)):
            raise Denied(400, "`set` holds half of a character")
        own = self.default
        if (rules := field(request, "rules", str, None)) is not None or text is not None:
            return Choice(own.rules if rules is None else rules, use, drop, settings, text)
        return replace(
            own,
            use=[name for name in own.use if name not in drop] + use,
            drop=[n for n in own.drop if n not in use] + [n for n in drop if n not in own.use],
            set=own.set | settings,
        )

    def stored(self, choice: Choice) -> str:
        """The text of all the chosen rules, which `rules` compiles. Raises `RulesError`."""
        with self._compiling:
            return self._stored(json.dumps(asdict(choice)))

    def rules(self, sources: Sources) -> Rules:
        """Rooms share what is compiled, but not the list of observers, which restoring alters."""
        with self._compiling:
            return copy(self._rules(sources))

    def _load(self, key: str) -> str:
        choice = Choice(**json.loads(key))
        library, use = self.library(choice.text), choice.use
        sent = library.find("variants", SENT) if choice.text is not None else None
        if sent and "extends" in library.document(sent, Report()):
            root = sent
        else:
            root, use = find_ruleset(library, choice.rules), [*use, *([SENT] if sent else [])]
        options = options_source(use, choice.drop, choice.set)
        origin = rules_from(Recording(self.offers, library, {}), root, options).origin
        assert isinstance(origin, Sources)
        return stored(origin)

    def _rebuild(self, sources: Sources) -> Rules:
        recipe = Recipe(sources.root, sources.options, sources.files, sources.plugins)
        return recipe.rebuild(self.offers)


def stored(sources: Sources) -> str:
    return json.dumps(saves.entry_as_json(RulesChanged(sources)))


@lru_cache(_KEPT_RULES)
def unstored(text: str) -> Sources:
    entry = saves.entry_from_json(json.loads(text))
    assert isinstance(entry, RulesChanged)
    return entry.sources


def _names(request: Mapping[str, Any], key: str) -> list[str]:
    names = field(request, key, list, [])
    if len(names) > _MOST_NAMES or not all(isinstance(n, str) and is_unicode(n) for n in names):
        raise Denied(400, f"`{key}` must be a list of up to {_MOST_NAMES} names")
    return names


class _Confined(Library):
    lists_folders = False

    def __init__(
        self, shared: Library, own: Sources, text: str | None, edited: Sources | None
    ) -> None:
        super().__init__(shared.offers)
        self._edited = edited
        self._shared, self._recorded = shared, Recording(shared.offers, None, dict(own.files))
        self._own_files = {s for s in (own.root, *own.files.values()) if not _is_offered(s)}
        flagged = (s for request, s in own.files.items() if request.endswith(f" from {OPTIONS}"))
        self._own = {
            sort: {name_of(source.name): source for source in sources if not _is_offered(source)}
            for sort, sources in (("rulesets", [own.root]), ("variants", flagged))
        }
        self._sent = None if text is None else Source(SENT, even_lines(text), "sent")

    def names(self, sort: Sort) -> list[str]:
        return sorted({*super().names(sort), *self._own[sort]})

    def find(self, sort: Sort, reference: str, beside: Source | None = None) -> Source | None:
        if found := self._neighbour(sort, reference, beside):
            return found
        if beside in self._own_files:
            return self._recorded.find(sort, reference, beside)
        if beside and _is_offered(beside):
            return self.named(sort, reference)
        if reference == SENT and self._sent and beside != self._sent:
            return self._sent
        is_path = "/" in reference or "\\" in reference or "\0" in reference
        name = name_of(reference)
        found = None if is_path else self._own[sort].get(name) or self.named(sort, name)
        if not found and (is_path or reference.lower().endswith(SUFFIXES)):
            # The usual error would look in that folder for what was meant.
            message = f"this server offers no {sort[:-1]} `{reference}`, and opens no files"
            place = Span(beside or Source(OPTIONS, ""))
            hint = suggest(name, self.names(sort))
            raise rules_error(f"unknown-{sort[:-1]}", message, place, hint)
        return found

    def _neighbour(self, sort: Sort, reference: str, beside: Source | None) -> Source | None:
        edited = self._edited
        if (
            not edited
            or not beside
            or (beside != self._sent and beside not in edited.files.values())
        ):
            return None
        recorded = Recording(self.offers, None, dict(edited.files))
        found = recorded.find(sort, reference, edited.root if beside == self._sent else beside)
        return found if found and not _is_offered(found) else None

    def document(self, source: Source, report: Report) -> Fields:
        """What browsers send is not remembered."""
        return Library.document(self._shared if _is_offered(source) else self, source, report)


def _is_offered(source: Source) -> bool:
    return source.key.startswith(_OFFERED)
