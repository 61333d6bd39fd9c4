"""Checks the types of expressions, and lowers them to code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from unodsl import limits
from unodsl.compiler import calls, members, operators
from unodsl.compiler.definitions import Definition
from unodsl.compiler.effort import Effort
from unodsl.compiler.fixes.proposals import proposing
from unodsl.compiler.fixes.unknown import unknown
from unodsl.compiler.phrases import Phrases
from unodsl.compiler.scopes import OWN, VALUES, Scope
from unodsl.compiler.sentences import junctions, reader
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.sentences.wordings import Wordings
from unodsl.compiler.symbols import NO_TYPE, Mention, Routine, Symbols, Use, Value, appended
from unodsl.compiler.terms import OWNER, Applied, Arguments, Known
from unodsl.diagnostics import Fix, Report, RulesError, Span, rules_error
from unodsl.program.code import (
    FALSE,
    NOTHING,
    TRUE,
    Assign,
    Block,
    Const,
    Expr,
    Load,
    Local,
    Run,
    Stmt,
    op,
)
from unodsl.program.fold import EMPTY, is_never_none
from unodsl.program.model import CARD, KIND, NUMBER, SEAT, TEXT, TRUTH, Site, Type
from unodsl.syntax.tree import Term

T = TypeVar("T")

_CONSTANTS = {
    "true": Value(TRUE, TRUTH),
    "false": Value(FALSE, TRUTH),
    "yes": Value(TRUE, TRUTH),
    "no": Value(FALSE, TRUTH),
    "none": Value(NOTHING, NO_TYPE),
}
_NO_MATTER_OF_READING = {"cycle", "limit", "plugin"}
_NEVER_SENTENCES = ("number", "text", "group", "items", "resolved")


class Links(Protocol):
    """What the checker needs of the linker, which in turn uses checkers."""

    symbols: Symbols
    phrases: Phrases
    report: Report
    effort: Effort
    mentions: list[Mention]
    uses: list[Use] | None

    @property
    def wordings(self) -> Wordings: ...
    def function(self, routine: Routine, span: Span, *, bare: bool = False) -> tuple[int, Type]: ...
    def procedure(self, name: str, *, bare: bool = False) -> int: ...
    def gate_at_any_turn(self, action: Routine, span: Span) -> int: ...


class Context(NamedTuple):
    """Where a piece of code stands: under which `key` of which entry, with which names at hand.

    `step` is what a rule is attached to. Inside it, `replacing` means the plain routine.
    """

    entry: Definition
    key: str
    names: dict[str, Value]
    step: str = ""
    replacing: Routine | None = None

    @property
    def is_effect(self) -> bool:
        return self.key in ("do", "otherwise", "effect")


class Checker:
    """Reads one piece of code.

    Statements gather in `block`. An expression that asks or rolls adds its statement there and
    becomes a local; a condition has no block, and so cannot.

    A term is first read word for word. Only if that fails is it read as a sentence, so whatever
    has had a meaning keeps it.
    """

    def __init__(self, links: Links, context: Context, scope: Scope) -> None:
        self.links, self.symbols, self.context, self.scope = links, links.symbols, context, scope
        self.owner, self.names = context.entry.name, dict(context.names)
        self.report = Report()
        self.mentions: list[Mention] = []
        self.uses: list[Use] = []
        self.broken: set[str] = set()
        self.block: list[Stmt] | None = None
        self.loops = 0
        # The lines that went unchecked, because of an error that is reported elsewhere.
        self.unchecked: set[int] = set()
        # While this is set, an error only rules out a reading, and is not worth explaining.
        self.is_trying = False
        self._meanings: dict[object, tuple[Term, Term | RulesError | None]] = {}

    @property
    def wordings(self) -> Wordings:
        return self.links.wordings

    @property
    def has_failed(self) -> bool:
        return bool(self.unchecked or len(self.report))

    def note(self, error: RulesError, span: Span) -> None:
        """Reports an error so that checking can go on, unless this is only a try."""
        if self.is_trying:
            raise error
        if not error.diagnostics:
            self.unchecked.update(range(span.line, Span(span.source, span.end).line + 1))
        self.report.add(*error.diagnostics)

    def mention(self, term: Term, code: Expr | Run, type: Type | None = None) -> None:
        if not self.scope.source.bundled:
            self.mentions.append(Mention(self.context.entry, self.context.key, term, code, type))

    def link(
        self, span: Span, target: Routine | Definition | Value, given: Arguments | None = None
    ) -> None:
        if self.links.uses is not None:
            self.uses.append(Use(span, target, given or {}))

    def sees(self, entry: Definition) -> bool:
        return self.scope.distance(entry) is not None

    def undoing(self) -> Callable[[], None]:
        """A function that takes back all that is gathered from now on."""
        symbols = self.symbols
        tables: tuple[list[Any], ...] = (
            symbols.messages,
            symbols.prompts,
            symbols.chances,
            self.mentions,
            self.uses,
        )
        tables += () if self.block is None else (self.block,)
        sizes = [len(table) for table in tables]

        def undo() -> None:
            for table, size in zip(tables, sizes, strict=True):
                del table[size:]

        return undo

    def trying(self, work: Callable[[], T], *, keep: bool) -> T:
        """Does `work` without a word, and leaves no trace unless it succeeds and is to be kept."""
        undo, before = self.undoing(), (self.is_trying, self.names)
        self.is_trying, self.names = True, dict(self.names)
        try:
            result = work()
        except RulesError:
            undo()
            raise
        finally:
            self.is_trying, self.names = before
        if not keep:
            undo()
        return result

    def trial(self, term: Term, wanted: Type | None, *, is_part: bool) -> tuple[Type, object]:
        """The type and the code of one reading. A part of a sentence may count on its subject."""
        self.links.effort.try_reading(term.span)

        def work() -> tuple[Block, Value]:
            if is_part:
                self.names.setdefault(OWNER, Value(self.kernel_variable("turn"), SEAT))
            return self.apart(lambda: self._exactly(term, wanted, strict=True))

        block, value = self.trying(work, keep=False)
        return value.type, (block, value.expr)

    def accepts(self, term: Term, wanted: Type | None) -> bool:
        return self._refusal(term, wanted) is None

    def _refusal(self, term: Term, wanted: Type | None) -> RulesError | None:
        outer, self.block = self.block, [] if wanted == STEP else self.block
        try:
            self.trying(lambda: self._read(term, wanted, strict=True), keep=False)
        except RulesError as error:
            return error
        finally:
            self.block = outer
        return None

    def site(self, span: Span) -> int:
        return appended(self.symbols.sites, Site(self.owner, span))

    def emit(self, span: Span, *statements: Stmt) -> None:
        if self.block is None:
            hint = "put it on a line of its own under `do:`, with `let`"
            raise rules_error(
                "impure", "a condition cannot ask, roll or change anything", span, hint
            )
        self.block += statements

    def apart(self, work: Callable[[], T]) -> tuple[Block, T]:
        """Does `work` in a scope of its own, and returns the statements that it emitted too."""
        outer_block, outer_names = self.block, self.names
        inner: list[Stmt] = []
        self.block, self.names = None if outer_block is None else inner, dict(outer_names)
        try:
            result = work()
        finally:
            self.block, self.names = outer_block, outer_names
        return tuple(inner), result

    @contextmanager
    def looping(self, span: Span) -> Iterator[None]:
        if self.loops >= limits.LOOP_NESTING:
            message = f"loops are nested over the limit of {limits.LOOP_NESTING} deep"
            raise rules_error("limit", message, span)
        self.loops += 1
        try:
            yield
        finally:
            self.loops -= 1

    @contextmanager
    def looking(self, span: Span, **bound: Value) -> Iterator[None]:
        """For what is worked out for each item of a list, which can neither ask nor roll."""
        outer = self.block, self.names
        self.block, self.names = None, self.names | bound
        try:
            with self.looping(span):
                yield
        finally:
            self.block, self.names = outer

    def for_it(self, item: Type, term: Term, wanted: Type | None) -> tuple[Local, Value]:
        """Reads a term in which `it` is each item of a list."""
        local = self.symbols.local(item, "it")
        with self.looking(term.span, it=Value(local, item)):
            self.names |= {OWNER: Value(local, item)} if item == SEAT else {}
            return local, self._read(term, wanted, strict=True)

    def hold(self, value: Value, span: Span) -> Expr:
        """An expression that keeps the present value, whatever runs next."""
        if isinstance(value.expr, (Const, Local)):
            return value.expr
        local = self.symbols.local(value.type, never_none=is_never_none(value.expr))
        self.emit(span, Assign(local, value.expr))
        return local

    def needed(self, expr: Expr, span: Span) -> Expr:
        return expr if is_never_none(expr) else op("need", expr, site=self.site(span))

    def kernel_variable(self, name: str) -> Load:
        return Load(self.symbols.variable_ids[name])

    def in_context(self, name: str, type: Type) -> Expr:
        """A name that a routine picks up from where it is used."""
        if name in self.names and self.names[name].type == type:
            return self.names[name].expr
        return self.kernel_variable("turn") if type == SEAT else NOTHING

    def expect(self, term: Term, wanted: Type) -> Expr:
        return self._read(term, wanted, strict=True).expr

    def value(self, term: Term, wanted: Type | None = None) -> Value:
        """`wanted` only tells apart names that several things share; `expect` enforces it."""
        return self._read(term, wanted, strict=False)

    def step(self, term: Term) -> None:
        self._read(term, STEP, strict=True)

    def condition(self, term: Term) -> Expr:
        """A faulty condition is noted, so that what stands beside and under it is still checked."""
        try:
            return self.expect(term, TRUTH)
        except RulesError as error:
            self.note(error, term.span)
        return FALSE

    def meaning(self, term: Term, wanted: Type | None = None) -> Term:
        """The term itself if it reads word for word, and otherwise its reading as a sentence."""
        self.trying(lambda: self.value(term, wanted), keep=False)
        _, found = self._meanings.get(self._key(term, wanted, False), (term, term))
        return found if isinstance(found, Term) else term

    def word_for_word(self, term: Term, wanted: Type) -> Expr:
        return self._exactly(term, wanted, strict=True).expr

    def _key(self, term: Term, wanted: Type | None, strict: bool) -> object:
        it = self.names.get("it")
        return id(term), wanted, strict, it and it.type, OWNER in self.names

    def _read(self, term: Term, wanted: Type | None, *, strict: bool) -> Value:
        if term.form in _NEVER_SENTENCES or (
            term.form == "operator" and term.word in ("not", "if")
        ):
            return self._exactly(term, wanted, strict=strict)
        if (key := self._key(term, wanted, strict)) not in self._meanings:
            try:
                return self.trying(lambda: self._exactly(term, wanted, strict=strict), keep=True)
            except RulesError as error:
                codes = {found.code for found in error.diagnostics}
                if (not codes and self.is_trying) or codes & _NO_MATTER_OF_READING:
                    raise
            # The term is kept too, so that no other can come to have its id.
            self._meanings[key] = term, self._as_sentence(term, wanted)
        _, meaning = self._meanings[key]
        if isinstance(meaning, RulesError):
            raise meaning
        if meaning is None and self.is_trying:
            raise rules_error("unknown-phrase", "these words have no reading", term.span)
        value = self._exactly(meaning or term, wanted, strict=strict)
        self.mention(term, *value)
        return value

    def _as_sentence(self, term: Term, wanted: Type | None) -> Term | RulesError | None:
        try:
            if junctions.is_junction(term):
                return junctions.regrouped(term, lambda clause: self._refusal(clause, TRUTH))
            return reader.read(self, term, wanted)
        except RulesError as error:
            return error

    def _exactly(self, term: Term, wanted: Type | None, *, strict: bool) -> Value:
        if wanted == STEP:
            calls.verb(self, term)
            return Value(NOTHING, STEP)
        value = self._by_form(term, wanted)
        self.mention(term, *value)
        return Value(self.convert(value, wanted, term.span), wanted) if wanted and strict else value

    def convert(self, value: Value, wanted: Type, span: Span) -> Expr:
        expr, found = value
        if found == wanted:
            return expr
        if found.name == NO_TYPE.name and wanted.is_list:
            return EMPTY
        if found == NO_TYPE and wanted.blank:
            return expr
        if wanted.is_list and found == wanted.item:
            return op("only" if found.blank else "list", expr)
        got = "none" if found == NO_TYPE else found
        hint = _conversion_hint(found, wanted)
        error = rules_error(
            "wrong-type", f"expected {_spelt(wanted)}, but this is {got}", span, hint
        )
        raise proposing(
            error, *(Fix.replacing(span, way) for way in _converted(found, wanted, span))
        )

    def listed(self, term: Term, item: Type | None = None) -> Value:
        value = self.value(term, item and item.list)
        if not value.type.is_list:
            raise rules_error("wrong-type", f"expected a list, but this is {value.type}", term.span)
        return value

    def _by_form(self, term: Term, wanted: Type | None) -> Value:
        if isinstance(term, Known):
            return term.value
        match term.form:
            case "name":
                return self.name(term, wanted)
            case "number":
                return self.number(term, wanted)
            case "text":
                if term.parts:
                    message = "only a message or a question can have `{…}` in its text"
                    raise rules_error("wrong-type", message, term.parts[0].span)
                return Value(Const(self.symbols.text(term.word)), TEXT)
            case "group":
                return self.value(term.parts[0], wanted)
            case "items":
                return self.items(term, wanted)
            case "attribute":
                return members.attribute(self, term)
            case "operator":
                return operators.lower(self, term, wanted)
        return calls.function(self, term)

    def number(self, term: Term, wanted: Type | None) -> Value:
        if wanted and wanted.item == KIND:
            return Value(Const(self.symbols.deck.kind(term.word, term.span)), KIND)
        if len(term.word) > 30 or int(term.word) > limits.NUMBER:
            raise rules_error("limit", f"the limit of a number is {limits.NUMBER:,}", term.span)
        return Value(Const(int(term.word)), NUMBER)

    def items(self, term: Term, wanted: Type | None) -> Value:
        if len(term.parts) > limits.LIST_ITEMS:
            raise rules_error("limit", f"a list's limit is {limits.LIST_ITEMS:,} items", term.span)
        if not term.parts:
            return Value(EMPTY, (wanted or NO_TYPE).list)
        first = self.value(term.parts[0], wanted and wanted.item)
        if first.type.is_list or first.type == NO_TYPE:
            raise rules_error("wrong-type", "a list cannot hold lists or none", term.parts[0].span)
        rest = [self.expect(part, first.type) for part in term.parts[1:]]
        return Value(op("list", first.expr, *rest), first.type.list)

    def name(self, term: Term, wanted: Type | None) -> Value:
        name, symbols = term.word, self.symbols
        local = self.names.get(name) or (self.names.get("player") if name == OWNER else None)
        choices = symbols.members(wanted) if wanted else {}
        if wanted and name in choices and not (local and local.type.item == wanted.item):
            return Value(Const(choices[name]), wanted.item)
        if local:
            self.link(term.span, local)
            return local
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        stored = self.scope.find(name, VALUES)
        if stored and (not stored.yields or self.scope.distance(stored) == OWN):
            return self._stored(stored, term.span)
        if self.match(term, verb=False):
            return calls.function(self, term)
        type = symbols.member_types.get(name)
        if type and wanted not in (TRUTH, NUMBER):
            return Value(Const(symbols.members(type)[name]), type)
        if fields := members.fields_of(self, name):
            message = f"`{name}` has several parts, so say which"
            hint = f"use one of {', '.join(f'`{name}.{field}`' for field in fields[:8])}"
            raise rules_error("wrong-type", message, term.span, hint)
        if type:
            return Value(Const(symbols.members(type)[name]), type)
        if stored:
            return self._stored(stored, term.span)
        raise self.unknown(term, verb=False)

    def _stored(self, entry: Definition, span: Span) -> Value:
        symbols = self.symbols
        if entry.name in symbols.variable_ids:
            return members.table_variable(self, symbols.variable_ids[entry.name], span)
        self.link(span, entry)
        if not (setting := symbols.settings.values.get(entry.name)):
            raise RulesError([])
        if setting.type == "odds":
            hint = f"write `roll({entry.written})`"
            raise rules_error("wrong-type", "odds can only be rolled", span, hint)
        return symbols.setting_value(setting)

    def match(self, term: Term, *, verb: bool) -> tuple[Routine, Arguments] | None:
        if isinstance(term, Applied):
            return (term.routine, term.given) if term.routine.is_verb == verb else None
        # Inside an `instead` rule, a special case would lead back to the verb and its rules.
        names = None if self.context.replacing else self.names
        return self.links.phrases.match(term, verb, self.scope, names)

    def unknown(self, term: Term, *, verb: bool) -> RulesError:
        if self.is_trying:
            return rules_error("unknown-phrase", "these words have no reading", term.span)
        return unknown(self, term, verb)


def _spelt(type: Type) -> str:
    return "something true or false" if type == TRUTH else str(type)


def _conversion_hint(found: Type, wanted: Type) -> str:
    if found.is_list and wanted == NUMBER:
        return "`count(…)` gives the size of a list"
    if found.is_list and wanted == TRUTH:
        return "`any(…)` says whether a list has anything in it"
    if found.is_list and wanted == found.item:
        return "`first(…)` gives one item, and `for other in LIST do …` goes through them all"
    if wanted == TRUTH and found != NO_TYPE:
        return "compare it with something"
    return ""


def _converted(found: Type, wanted: Type, span: Span) -> list[str]:
    if found.is_list and wanted == NUMBER and found != NUMBER.list:
        return [f"count({span.text})"]
    if found.is_list and wanted == TRUTH and found.item != TRUTH:
        return [f"any({span.text})"]
    return [f"{span.text}.number"] if (found, wanted) == (CARD, NUMBER) else []
