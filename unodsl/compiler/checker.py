"""Checks the types of expressions, and lowers them to code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from unodsl import limits
from unodsl.compiler import calls, members, operators
from unodsl.compiler.phrases import Phrases
from unodsl.compiler.symbols import NO_TYPE, Routine, Symbols, Value, appended
from unodsl.diagnostics import Report, RulesError, Span, rules_error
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
    Stmt,
    op,
)
from unodsl.program.fold import EMPTY, is_never_none
from unodsl.program.model import KIND, NUMBER, SEAT, TEXT, TRUTH, Site, Type
from unodsl.syntax.tree import Term

T = TypeVar("T")

_CONSTANTS = {
    "true": Value(TRUE, TRUTH),
    "false": Value(FALSE, TRUTH),
    "yes": Value(TRUE, TRUTH),
    "no": Value(FALSE, TRUTH),
    "none": Value(NOTHING, NO_TYPE),
}
_SEVERAL = ("everyone", "everybody", "all", "others")


class Links(Protocol):
    """What the checker needs of the linker, which in turn uses checkers."""

    symbols: Symbols
    phrases: Phrases
    report: Report

    def function(self, routine: Routine, span: Span) -> tuple[int, Type]: ...
    def procedure(self, name: str, *, bare: bool = False) -> int: ...


class Checker:
    """Reads the code of one rule or routine.

    Statements gather in `block`. An expression that asks or rolls adds its statement there and
    becomes a local; a condition has no block, and so cannot.
    """

    def __init__(self, links: Links, owner: str, names: dict[str, Value]) -> None:
        self.links, self.symbols, self.owner = links, links.symbols, owner
        self.names = dict(names)
        self.broken: set[str] = set()
        self.block: list[Stmt] | None = None
        self.replacing: Routine | None = None
        self.loops = 0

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

    def for_it(self, item: Type, term: Term, wanted: Type | None) -> tuple[Local, Value]:
        """Reads a term in which `it` is each item of a list."""
        local = self.symbols.local(item, "it")
        outer_block, outer_names = self.block, self.names
        self.block, self.names = None, {**outer_names, "it": Value(local, item)}
        try:
            with self.looping(term.span):
                value = Value(self.expect(term, wanted), wanted) if wanted else self.value(term)
        finally:
            self.block, self.names = outer_block, outer_names
        return local, value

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

    def expect(self, term: Term, wanted: Type) -> Expr:
        return self.convert(self.value(term, wanted), wanted, term.span)

    def condition(self, term: Term) -> Expr:
        """A faulty condition is noted, so that what stands beside and under it is still checked."""
        with self.links.report.recovering():
            return self.expect(term, TRUTH)
        return FALSE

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
        raise rules_error("wrong-type", f"expected {_spelt(wanted)}, but this is {got}", span, hint)

    def listed(self, term: Term, item: Type | None = None) -> Value:
        value = self.value(term, item and item.list)
        if not value.type.is_list:
            raise rules_error("wrong-type", f"expected a list, but this is {value.type}", term.span)
        return value

    def value(self, term: Term, wanted: Type | None = None) -> Value:
        """`wanted` only tells apart names that several things share; `expect` enforces it."""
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
        local = self.names.get(name)
        choices = symbols.members(wanted) if wanted else {}
        if wanted and name in choices and not (local and local.type.item == wanted.item):
            return Value(Const(choices[name]), wanted.item)
        if local:
            return local
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if name in symbols.variable_ids:
            return members.table_variable(self, name, term.span)
        if setting := symbols.settings.values.get(name):
            if setting.type == "odds":
                raise rules_error(
                    "wrong-type", "odds can only be rolled", term.span, f"write `roll({name})`"
                )
            return symbols.setting_value(setting)
        if self.links.phrases.match(term, verb=False):
            return calls.function(self, term)
        type = symbols.member_types.get(name)
        if type and wanted not in (TRUTH, NUMBER):
            return Value(Const(symbols.members(type)[name]), type)
        if fields := [f"`{v}`" for v in symbols.variable_ids if v.startswith(f"{name}.")]:
            message = f"`{name}` has several parts, so say which"
            raise rules_error(
                "wrong-type", message, term.span, f"use one of {', '.join(fields[:8])}"
            )
        if type:
            return Value(Const(symbols.members(type)[name]), type)
        if wanted == SEAT and name in _SEVERAL:
            hint = "for several seats, write `for other in opponents do …`, or `in players`"
            raise rules_error("unknown-name", f"there is no name `{name}`", term.span, hint)
        raise self.unknown(term, verb=False, also=list(choices))

    def means_more(self, term: Term) -> bool:
        """Whether a card's name is also that of a value, which then comes first."""
        tables = self.names, _CONSTANTS, self.symbols.variable_ids, self.symbols.settings.values
        return any(term.word in table for table in tables) or bool(
            self.links.phrases.match(term, verb=False)
        )

    def unknown(self, term: Term, *, verb: bool, also: list[str] | None = None) -> RulesError:
        words = {term.word, *(part.word for part in term.parts)}
        if words & self.broken or words & self.symbols.broken:
            return RulesError([])
        symbols = self.symbols
        if term.name in ("player", "card", "target", "amount", "it") and not verb:
            hint = f"the names at hand are {', '.join(self.names)}" if self.names else ""
            return rules_error("unknown-name", f"there is no `{term.name}` here", term.span, hint)
        known = [*self.names, *symbols.variable_ids, *symbols.settings.values, *(also or [])]
        known += [*symbols.deck.colors, *symbols.deck.kind_ids, *_CONSTANTS]
        known += [word for listed in symbols.words.values() for word in listed]
        known += [name.partition(".")[0] for name in symbols.variable_ids if "." in name]
        return self.links.phrases.unknown(term, verb, [n for n in known if not n.startswith("<")])


def _spelt(type: Type) -> str:
    return "something true or false" if type == TRUTH else str(type)


def _conversion_hint(found: Type, wanted: Type) -> str:
    if found.is_list and wanted == NUMBER:
        return "`count(…)` gives the size of a list"
    if found.is_list and wanted == TRUTH:
        return "`any(…)` says whether a list has anything in it"
    if found.is_list and wanted == found.item:
        return "to do it for each, write `for other in LIST do …`; `first(…)` gives one item"
    if wanted == TRUTH and found != NO_TYPE:
        return "compare it with something"
    return ""
