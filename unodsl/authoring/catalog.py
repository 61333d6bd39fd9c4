"""Everything that a file can name, each with what it is and where it is defined."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from unodsl.authoring.draft import Draft
from unodsl.compiler.attachments import ROLES, stages_of
from unodsl.compiler.builtins import TOPICS
from unodsl.compiler.builtins.declaration import Builtin
from unodsl.compiler.deck import CARD_ATTRIBUTES
from unodsl.compiler.definitions import Definition
from unodsl.compiler.library import Sort, name_of
from unodsl.compiler.moments import step_called
from unodsl.compiler.schema import SECTIONS
from unodsl.compiler.shapes import read_scalar
from unodsl.compiler.symbols import BASIC_TYPES, Routine
from unodsl.diagnostics import Report, Source, Span, UnoError
from unodsl.names import identifier, is_private, slug
from unodsl.syntax.nodes import Items

_FILES: dict[str, Sort] = {"ruleset": "rulesets", "variant": "variants"}
_SECTIONS_OF_ROLES = {role: sections for role, (sections, _) in ROLES.items()}


@dataclass(frozen=True)
class Symbol:
    """`sort` is a section's name in the singular, or such as `variant`, `color` and `local`.

    `detail` is a line of code or facts. What is built in has no `span`.
    """

    sort: str
    name: str
    span: Span | None = None
    about: str = field(default="", compare=False)
    detail: str = field(default="", compare=False)


@cache
def builtins() -> dict[str, Builtin]:
    return {builtin.phrase: builtin for topic in TOPICS.values() for builtin in topic}


class Catalog:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.symbols = draft, draft.links.symbols
        self.scope = self.symbols.scopes.of(draft.home)

    def of_entry(self, entry: Definition) -> Symbol:
        symbols, detail = self.symbols, ""
        if (routine := symbols.routines.get(entry.name)) and routine.definition is entry:
            detail = routine.signature.text
        elif entry.section == "settings" and (setting := symbols.settings.values.get(entry.name)):
            written = " ".join(setting.span.text.split())
            detail = f"{entry.written}: {written if len(written) < 200 else '…'}"
        elif entry.section in ("variables", "zones") and entry.name in symbols.variable_ids:
            variable = symbols.variables[symbols.variable_ids[entry.name]]
            each = "" if variable.per == "table" else f" for each {variable.per}"
            detail = f"{entry.written}: {variable.type}{each}"
        elif entry.section == "cards":
            detail = entry.fields.prose("title")
        return Symbol(entry.section[:-1], entry.written, entry.span, entry.about, detail)

    def of_routine(self, routine: Routine) -> Symbol:
        if routine.definition:
            return self.of_entry(routine.definition)
        if routine.offer:
            about = " ".join((routine.offer.value.__doc__ or "").split())
            about = f"{about} From the plugin {routine.offer.plugin}.".strip()
        else:
            about = builtins()[routine.name].help
        sort = "verb" if routine.is_verb else "function"
        return Symbol(sort, routine.name, None, about, routine.signature.text)

    def of_file(self, sort: str, source: Source) -> Symbol:
        about = title = ""
        with suppress(UnoError):
            document = self.draft.library.document(source, Report())
            about, title = document.prose("about"), document.prose("name")
        return Symbol(sort, name_of(source.name), Span(source), about, title)

    def step(self, role: str, text: str) -> Routine | None:
        """What a rule of that role is attached to by these words."""
        if routine := self.symbols.routines.get(self.scope.key(identifier(text), ROLES[role][0])):
            return routine
        found = step_called(text, role, _SECTIONS_OF_ROLES, self.symbols, self.scope)
        return found[0] if found else None

    def find(self, sort: str, text: str) -> Symbol | None:
        deck, name = self.symbols.deck, identifier(text)
        if sort in _FILES:
            with suppress(UnoError):
                source = self.draft.library.find(_FILES[sort], text.strip(), self.draft.source)
                return self.of_file(sort, source) if source else None
        elif sort == "card":
            kind = deck.kind_called(text)
            entry = kind is not None and self.draft.definitions["cards"].get(deck.kinds[kind].name)
            return self.of_entry(entry) if entry else None
        elif sort == "face":
            words = [word for word in text.split("/")[0].split() if word not in deck.colors]
            return self.find("card", " ".join(words))
        elif sort != "attribute" and f"{sort}s" in SECTIONS:
            found = self.scope.find(slug(text) if sort == "rule" else name, (f"{sort}s",))
            return self.of_entry(found) if found else None
        else:
            return next((each for each in self.all(sort) if each.name == name), None)
        return None

    def all(self, sort: str) -> Iterator[Symbol]:
        """Those that this file may name, without other files' private ones."""
        if sort in _FILES:
            yield from self._files(sort)
        elif f"{sort}s" in SECTIONS:
            entries = self.draft.definitions[f"{sort}s"].values()
            yield from map(self.of_entry, filter(self.is_offered, entries))
        if sort == "attribute":
            for name, (type, about) in CARD_ATTRIBUTES.items():
                yield Symbol(sort, name, None, about, f"{name}: {type}")
        elif sort == "face":
            kinds = {kind.name: kind for kind in self.symbols.deck.kinds}
            for face in self.symbols.deck.faces:
                yield Symbol(sort, face.name, None, kinds[face.kind].about, face.title)
        elif sort == "type":
            yield from (Symbol(sort, name) for name in (*BASIC_TYPES, *self.symbols.words))
        elif sort == "stage":
            staged = ((r, stage) for r in self.symbols.routines.values() for stage in stages_of(r))
            yield from (Symbol(sort, s, r.span, f"A stage of `{r.name}`.") for r, s in staged)
        else:
            yield from self._listed(sort)

    def is_offered(self, entry: Definition) -> bool:
        if entry.section in ("cards", "attributes") or entry.span.source == self.draft.home:
            return True
        nearest = self.scope.find(entry.written, (entry.section,))
        return nearest is entry and not is_private(entry.written)

    def _files(self, sort: str) -> Iterator[Symbol]:
        library = self.draft.library
        for name in library.names(_FILES[sort]):
            with suppress(UnoError):
                if source := library.named(_FILES[sort], name):
                    yield self.of_file(sort, source)

    def _listed(self, sort: str) -> Iterator[Symbol]:
        for fields in (layer.fields for layer in reversed(self.draft.layers.all)):
            for item in fields.scalars("colors") if sort == "color" else ():
                if identifier(item.text) in self.symbols.deck.colors:
                    yield Symbol(sort, identifier(item.text), item.span, "A colour of the deck.")
            for key, node in fields.pairs("slots") if sort == "slot" else ():
                yield Symbol(sort, identifier(key.text), key.span, read_scalar(node).text)
            for key, node in fields.pairs("words") if sort == "word" else ():
                for word in map(read_scalar, node.items if isinstance(node, Items) else ()):
                    about = f"One of the words of `{key.text}`."
                    yield Symbol(sort, identifier(word.text), word.span, about)
        for name, words in self.symbols.settings.words.items() if sort == "word" else ():
            span = self.draft.definitions["settings"][name].span
            yield from (Symbol(sort, word, span, f"A value of `{name}`.") for word in words)
