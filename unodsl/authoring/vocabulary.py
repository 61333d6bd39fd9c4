"""The declared phrases and the values of each type, as completion and the menus offer them."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from unodsl.authoring.catalog import Symbol, builtins
from unodsl.authoring.surroundings import Surroundings
from unodsl.compiler.builtins import chance, questions
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.symbols import Routine
from unodsl.diagnostics import RulesError, Source, Span
from unodsl.names import is_private
from unodsl.program.model import CARD, COLOR, KIND, NUMBER, SEAT, TEXT, TRUTH, Type
from unodsl.syntax.signature import Signature, parse_signature

# What built-ins take and give besides the types of rule files.
DESCRIPTION, MEASURE, MESSAGE, ZONE, ODDS, LIST, ITEM = map(
    Type, ("description", "measure", "message", "zone", "odds", "list", "item")
)
ANY = Type("any")
_ALIKE = {"quantity": ANY, "formula": ANY, "clause": DESCRIPTION, "outcome": ITEM, "word": ANY}

# Linking a function just to learn its type takes long, and a bundled one's never changes.
_BUNDLED_TYPES: dict[Span, Type] = {}


class Blank(NamedTuple):
    """A parameter of a phrase, with its `position` among the routine's."""

    name: str
    type: Type
    position: int


# A word is a tuple of its alternatives.
Piece = tuple[str, ...] | Blank


class Phrase(NamedTuple):
    """`forms` holds each way to write it, the shortest of the declared phrase first."""

    routine: Routine
    gives: Type
    forms: tuple[tuple[Piece, ...], ...]

    @property
    def is_call(self) -> bool:
        return self.routine.signature.is_call

    @property
    def blanks(self) -> list[Blank]:
        return [piece for piece in self.forms[0] if isinstance(piece, Blank)]


class Option(NamedTuple):
    """Words that stand for a value."""

    text: str
    type: Type
    symbol: Symbol


def fits(found: Type, wanted: Type) -> bool:
    if wanted == ANY:
        return found != STEP
    if found == ITEM:
        return wanted in (SEAT, CARD)
    if LIST in (found, wanted):
        return found == wanted or found.is_list or wanted.is_list
    return found == wanted or (wanted.is_list and found == wanted.item)


def _acts(routine: Routine) -> bool:
    """Whether it asks or rolls, which no condition may."""
    if routine.offer:
        return bool(routine.offer.options.get("acts"))
    return bool(routine.lower) and routine.lower.__module__ in (chance.__name__, questions.__name__)


@lru_cache(maxsize=2048)
def _signature(text: str) -> Signature:
    return parse_signature(text, Span(Source("", text)))


class Vocabulary:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings, self.catalog = surroundings, surroundings.catalog
        self.symbols = self.catalog.symbols

    @cached_property
    def phrases(self) -> list[Phrase]:
        """The user's own come first, then the variants', the base's and the built-in ones."""

        def nearness(routine: Routine) -> tuple[bool, bool, bool, int]:
            entry = routine.definition
            is_base = not entry or entry.layer.rank == 1
            # The steps that people use most are those with the most wordings.
            use = len(routine.also) * routine.is_verb
            return routine.section == "builtin", is_base, routine.span.source.bundled, -use

        found = []
        for routine in sorted(self.catalog.draft.links.phrases.routines, key=nearness):
            is_offered = not routine.definition or self.catalog.is_offered(routine.definition)
            is_at_hand = self.surroundings.is_effect or not _acts(routine)
            if is_offered and is_at_hand and routine.section != "actions":
                try:
                    found.append(Phrase(routine, self._gives(routine), self._forms(routine)))
                except RulesError:
                    continue
        return found

    def _type(self, name: str) -> Type:
        if name in _ALIKE or Type(name) in (DESCRIPTION, MEASURE, MESSAGE, ZONE, ODDS, LIST, ITEM):
            return _ALIKE.get(name, Type(name))
        return self.symbols.type_named(name, Span(self.catalog.draft.home))

    def _gives(self, routine: Routine) -> Type:
        if routine.is_verb or routine.section == "gates":
            return STEP if routine.is_verb else TRUTH
        if routine.offer:
            return self._type(routine.offer.options["returns"])
        if not routine.definition:
            return self._type(builtins()[routine.name].gives or "")
        value = routine.definition.fields.nodes.get("value", routine).span
        type = _BUNDLED_TYPES.get(value) or self.catalog.draft.links.function(routine, value)[1]
        if value.source.bundled:
            _BUNDLED_TYPES[value] = type
        return type

    def _forms(self, routine: Routine) -> tuple[tuple[Piece, ...], ...]:
        own = routine.signature
        blanks = {
            p.name: Blank(p.name, self._type(p.type), at) for at, p in enumerate(own.parameters)
        }
        others = [] if own.is_call else [_signature(wording.text) for wording in routine.also]
        return tuple(
            tuple(
                tuple(piece.split("|"))
                if isinstance(piece, str)
                else blanks[each.parameters[piece].name]
                for piece in form
            )
            for each in (own, *others)
            if each.is_call == own.is_call
            for form in reversed(each.forms)
        )

    @cached_property
    def values(self) -> list[Option]:
        """What needs no argument, the nearest first."""
        catalog, symbols = self.catalog, self.symbols
        found = [
            Option(name, value.type, Symbol("local", name, detail=f"{name}: {value.type}"))
            for name, value in reversed(self.surroundings.names.items())
            if not is_private(name)
        ]
        found += [
            Option(spelt(phrase.forms[0]), phrase.gives, catalog.of_routine(phrase.routine))
            for phrase in self.phrases
            if not phrase.blanks and phrase.gives != STEP and not phrase.is_call
        ]
        owner = next((each.text for each in found if each.type == SEAT), "")
        for section in ("variables", "zones"):
            for entry in filter(catalog.is_offered, catalog.draft.definitions[section].values()):
                if entry.name in symbols.variable_ids:
                    variable = symbols.variables[symbols.variable_ids[entry.name]]
                    text = {"table": entry.written, "seat": f"{owner}.{entry.written}"}
                    if variable.per in text:
                        found.append(
                            Option(text[variable.per], variable.type, catalog.of_entry(entry))
                        )
        for entry in filter(catalog.is_offered, catalog.draft.definitions["settings"].values()):
            if setting := symbols.settings.values.get(entry.name):
                type = ODDS if setting.type == "odds" else symbols.setting_value(setting).type
                found.append(Option(entry.written, type, catalog.of_entry(entry)))
        return found

    def options(self, wanted: Type) -> list[Option]:
        if wanted in (DESCRIPTION, MEASURE):
            return list(self._measures() if wanted == MEASURE else self.descriptions())
        if wanted == ZONE:
            return [each for each in self.values if each.symbol.sort == "zone"]
        found = [*self._members(wanted.item), *(v for v in self.values if fits(v.type, wanted))]
        return sorted(found, key=lambda each: each.type != wanted)

    def _members(self, type: Type) -> Iterator[Option]:
        if type in (COLOR, KIND):
            sort = "color" if type == COLOR else "card"
            yield from (Option(each.name, type, each) for each in self.catalog.all(sort))
        for word in self.symbols.words.get(type.name, ()):
            yield Option(word, type, Symbol("word", word, detail=str(type)))

    def descriptions(self) -> Iterator[Option]:
        """Kinds, colours, and whatever else a card can be."""
        for each in (*self._members(KIND), *self._members(COLOR)):
            yield each._replace(type=DESCRIPTION)
        attributes = self.symbols.deck.attributes
        for symbol in self.catalog.all("attribute"):
            if symbol.name in attributes and attributes[symbol.name][0] == TRUTH:
                yield Option(symbol.name, DESCRIPTION, symbol)
        for phrase in self.phrases:
            first, *rest = phrase.forms[0]
            is_of_card = isinstance(first, Blank) and first.type == CARD
            if is_of_card and len(phrase.blanks) == 1 and rest[0] == ("is",) and rest[1:]:
                yield Option(spelt(rest[1:]), DESCRIPTION, self.catalog.of_routine(phrase.routine))

    def _measures(self) -> Iterator[Option]:
        for section in ("zones", "variables"):
            entries = filter(
                self.catalog.is_offered, self.catalog.draft.definitions[section].values()
            )
            for entry in (entry for entry in entries if entry.fields.text("per") == "seat"):
                if entry.fields.text("type", "number") == "number":
                    words = [each.text for each in entry.fields.scalars("also")] or [entry.written]
                    yield Option(words[0], MEASURE, self.catalog.of_entry(entry))
        for each in (*self._members(COLOR), *self._members(KIND)):
            if not each.text.isdecimal():
                yield Option(f"{each.text} cards", MEASURE, each.symbol)

    def example(self, blank: Blank) -> str:
        """Words that fit the blank, to start from."""
        names, type = self.surroundings.names, blank.type
        if blank.name in names and names[blank.name].type == type and type != NUMBER:
            return blank.name
        if type in (NUMBER, ANY):
            return "1" if type == NUMBER else blank.name
        if type in (MESSAGE, TEXT):
            return '"…"'
        if type not in self._examples:
            options = self.options(CARD.list if type == LIST else type)
            others = [each for each in options if each.symbol.sort != "local"] or options
            self._examples[type] = others[0].text if others else blank.name
        return self._examples[type]

    @cached_property
    def _examples(self) -> dict[Type, str]:
        return {}


def spelt(pieces: Sequence[Piece], arguments: Sequence[str] = (), *, is_call: bool = False) -> str:
    """The words, with these arguments in the blanks, in order."""
    filling = iter(arguments)
    words = [next(filling) if isinstance(piece, Blank) else piece[0] for piece in pieces]
    return (
        f"{words[0]}({', '.join(words[1:])})" if is_call else " ".join(words).replace(" 's", "'s")
    )
