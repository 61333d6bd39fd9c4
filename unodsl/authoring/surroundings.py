"""The names at hand in one piece of code, and the checker's verdict on words put there."""

from collections.abc import Callable
from typing import TypeVar

from unodsl.authoring.catalog import Catalog
from unodsl.compiler.attachments import ROLES
from unodsl.compiler.checker import Checker, Context
from unodsl.compiler.definitions import Definition, card_names
from unodsl.compiler.kernel import PLAY
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.shapes import Fields
from unodsl.compiler.statements import lower_effect
from unodsl.compiler.symbols import Routine, Use, Value
from unodsl.compiler.terms import OWNER
from unodsl.diagnostics import RulesError, Source, Span
from unodsl.names import identifier, slug
from unodsl.program.model import CARD, NUMBER, SEAT, Type
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import parse_expression

T = TypeVar("T")


class Surroundings:
    """`names` may be added to, as `let` and `where` do."""

    def __init__(self, catalog: Catalog, names: dict[str, Type], *, is_effect: bool) -> None:
        self.catalog, self.symbols, self.is_effect = catalog, catalog.symbols, is_effect
        self.names: dict[str, Value] = {}
        self._types: dict[tuple[str, Type | None], Type | None] = {}
        for name, type in names.items():
            self.bind(name, type)

    def bind(self, name: str, type: Type) -> None:
        self.names[name] = Value(self.symbols.local(type, name, mutable=True), type)
        if (name, type) == ("it", SEAT):
            self.names[OWNER] = self.names[name]
        self._types.clear()

    def type_of(self, text: str, wanted: Type | None = None) -> Type | None:
        """None if the words mean nothing, or nothing of the type that is wanted."""
        if (text, wanted) not in self._types:
            found = self.reading(text, wanted)
            self._types[text, wanted] = found[0] if found else None
        return self._types[text, wanted]

    def reading(self, text: str, wanted: Type | None) -> tuple[Type, list[Use], object] | None:
        """The type, the uses and the code of some words, with spans in a source of their own."""
        code = Scalar(text, Span(Source("", text), 0, len(text)), "|")

        def work(checker: Checker) -> tuple[Type, list[Use], object]:
            if wanted == STEP:
                return STEP, checker.uses, lower_effect(checker, code)
            term = parse_expression(code)
            value = Value(checker.expect(term, wanted), wanted) if wanted else checker.value(term)
            return value.type, checker.uses, value.expr

        self.catalog.draft.links.effort.allow(100 + len(text))
        return self._quietly(work) if text.strip() else None

    def _quietly(self, work: Callable[[Checker], T]) -> T | None:
        draft = self.catalog.draft
        nowhere = Span(draft.home)
        entry = Definition("rules", "", nowhere, Fields({}, nowhere), draft.layers.chain[-1])
        context = Context(entry, "do" if self.is_effect else "when", self.names)
        checker = Checker(draft.links, context, self.catalog.scope)
        checker.block = [] if self.is_effect else None
        try:
            return checker.trying(lambda: work(checker), keep=True)
        except (RulesError, RecursionError):
            return None


def parameters_of(routine: Routine, role: str = "") -> dict[str, Type]:
    names = {name: value.type for name, value in routine.parameters.items()}
    return {"amount": NUMBER, **names} if role == "adjust" else names


def entry_called(catalog: Catalog, section: str, name: str) -> Definition | None:
    if section == "cards":
        return catalog.draft.definitions[section].get(next(iter(card_names(name)), ""))
    return catalog.scope.find(slug(name) if section == "rules" else identifier(name), (section,))


def step_of(catalog: Catalog, rule: Fields) -> tuple[Routine, str] | None:
    """The first step that a rule names, with its role."""
    for role in ROLES:
        for item in rule.scalars(role):
            if routine := catalog.step(role, item.text):
                return routine, role
    return None


def names_in(catalog: Catalog, section: str, name: str) -> dict[str, Type]:
    """The names at hand in an entry's code. A rule that names no step yet is taken to be on a
    play."""
    entry, routines = entry_called(catalog, section, name), catalog.symbols.routines
    if section == "rules":
        found = entry and step_of(catalog, entry.fields)
        return parameters_of(*found) if found else parameters_of(routines[PLAY])
    if section == "cards":
        return {"player": SEAT, "card": CARD}
    routine = entry and routines.get(entry.name)
    return parameters_of(routine) if routine else {}
