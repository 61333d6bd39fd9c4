"""The names that code can mention, and the tables that a Program is gathered into."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from unodsl import limits
from unodsl.compiler.deck import Deck
from unodsl.compiler.definitions import Definition
from unodsl.compiler.scopes import Scopes
from unodsl.compiler.settings import Settings
from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.names import identifier
from unodsl.plugin.offers import Offer
from unodsl.program.code import Const, Expr, Load, Local, Lookup, Run, constants, op
from unodsl.program.model import (
    CARD,
    COLOR,
    KIND,
    NUMBER,
    SEAT,
    TEXT,
    TRUTH,
    Chance,
    ForeignCall,
    Message,
    Prompt,
    Setting,
    Site,
    Type,
    Variable,
)
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.signature import Signature, parse_signature
from unodsl.syntax.tree import Term

T = TypeVar("T")

BASIC_TYPES = {type.name: type for type in (NUMBER, TRUTH, SEAT, CARD, COLOR, KIND, TEXT)}
# The types of `none` and `[]`, which fit wherever something may be missing.
NO_TYPE = Type("none")


class Value(NamedTuple):
    expr: Expr
    type: Type


@dataclass(eq=False)
class Routine:
    """Something that code can call, by its `section`: one of a rule file's functions, gates,
    verbs or actions, a `builtin`, or a plugin's `foreign`."""

    section: str
    name: str
    signature: Signature
    is_verb: bool
    span: Span
    definition: Definition | None = None
    parameters: dict[str, Value] = field(default_factory=dict)
    lower: Callable[..., Value | None] | None = None
    offer: Offer | None = None
    also: Sequence[Scalar] = ()
    yields: bool = False

    def wordings(self) -> list[Signature]:
        """The other ways to write it. Raises `RulesError` for one that is faulty."""
        names = {parameter.name for parameter in self.signature.parameters}
        found = [parse_signature(wording.text, wording.span) for wording in self.also]
        for wording, signature in zip(self.also, found, strict=True):
            for name in (each.name for each in signature.parameters if each.name not in names):
                message = f"the phrase `{self.signature.text}` has no parameter `{name}`"
                raise rules_error("unknown-name", message, wording.span, suggest(name, names))
        return found


class Mention(NamedTuple):
    """A term in a user's code with what it was found to mean, which for a step is the call."""

    entry: Definition
    key: str
    term: Term
    code: Expr | Run
    type: Type | None


class Use(NamedTuple):
    """Words in code with what they stand for. A value is a parameter or a name from `let` or `for`,
    whose first use is where it is bound. `arguments` are a routine's, by position."""

    span: Span
    target: Routine | Definition | Value
    arguments: Mapping[int, Term]


@dataclass
class Symbols:
    deck: Deck
    settings: Settings
    scopes: Scopes
    words: dict[str, list[str]] = field(default_factory=dict)
    variables: list[Variable] = field(default_factory=list)
    variable_ids: dict[str, int] = field(default_factory=dict)
    routines: dict[str, Routine] = field(default_factory=dict)
    # Names whose definitions were faulty; using one is no new fault.
    broken: set[str] = field(default_factory=set)
    texts: dict[str, int] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    prompts: list[Prompt] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    foreigns: list[ForeignCall] = field(default_factory=list)
    local_count: int = 0
    # The actions that code has a player take, by name, in the order of their numbers in the queue.
    queued: list[str] = field(default_factory=list)
    reads_names: bool = False
    # For each variant that is switched in play, the variables of which one must be true.
    switched: dict[str, list[Load]] = field(default_factory=dict)

    def local(
        self, type: Type, name: str = "", *, never_none: bool = False, mutable: bool = False
    ) -> Local:
        self.local_count += 1
        return Local(
            self.local_count, type.is_list, never_none and type in (SEAT, CARD), mutable, name
        )

    def attribute_of(self, card: Expr, name: str) -> Expr:
        return Lookup(self.deck.attributes[name][1], op("face", card))

    def text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def add_variable(self, variable: Variable) -> int:
        self.variable_ids[variable.name] = appended(self.variables, variable)
        return self.variable_ids[variable.name]

    def read(self, variable: int, index: Expr | None = None) -> Value:
        declared, place = self.variables[variable], Load(variable, index)
        return Value(op("stored", place) if declared.holds_list else place, declared.type)

    def type_named(self, text: str, span: Span) -> Type:
        name = identifier(text)
        for item in (name, name.removesuffix("s")):
            if item in BASIC_TYPES or item in self.words:
                return Type(item, is_list=item != name)
        known = [*BASIC_TYPES, *self.words]
        raise rules_error("unknown-name", f"there is no type `{text}`", span, suggest(name, known))

    def members(self, type: Type) -> dict[str, int]:
        """The names that are values of a type."""
        return self._members.get(type.name, {})

    @cached_property
    def _members(self) -> dict[str, dict[str, int]]:
        """Like `member_types`, this is first needed once all words are declared."""
        listed = {"color": self.deck.colors, "kind": [], **self.words}
        found = {type: {name: i for i, name in enumerate(names)} for type, names in listed.items()}
        return found | {"kind": self.deck.kind_ids}

    @cached_property
    def member_types(self) -> dict[str, Type]:
        """The type of a name where nothing tells which is meant: the first that has it."""
        return {
            name: Type(type) for type, names in reversed(self._members.items()) for name in names
        }

    def setting_value(self, setting: Setting) -> Value:
        if setting.by_players:
            numbers = tuple(map(setting.number_at, range(limits.SEATS + 2)))
            return Value(Lookup(numbers, op("seat_count")), NUMBER)
        type = Type(setting.name) if setting.type == "choice" else BASIC_TYPES.get(setting.type)
        if type:
            return Value(Const(self.encoded(setting.value, type)), type)
        type = BASIC_TYPES.get(setting.type[:-1], Type(setting.name))
        items = setting.value if isinstance(setting.value, tuple) else ()
        return Value(constants([self.encoded(item, type) for item in items]), type.list)

    def encoded(self, value: object, type: Type) -> int:
        if isinstance(value, int):
            return int(value)
        return self.text(str(value)) if type == TEXT else self.members(type)[str(value)]


def appended(table: list[T], entry: T) -> int:
    table.append(entry)
    return len(table) - 1
