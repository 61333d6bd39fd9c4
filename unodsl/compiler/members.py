"""What follows a dot: the attributes of cards and seats, and variables and zones."""

from typing import TYPE_CHECKING, Literal

from unodsl.compiler.fixes.proposals import no_member
from unodsl.compiler.scopes import ROUTINES, VALUES
from unodsl.compiler.symbols import Value
from unodsl.diagnostics import RulesError, Span, rules_error
from unodsl.program.code import Const, Each, Expr, op
from unodsl.program.model import CARD, NUMBER, SEAT
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker


def table_place(checker: "Checker", term: Term) -> int | None:
    """The variable that a term such as `color` or `debt.card` spells, if it spells one."""
    name = term.name
    if term.form == "attribute" and term.parts[0].name:
        name = f"{term.parts[0].name}.{term.word}"
    if not name or name.partition(".")[0] in checker.names:
        return None
    return checker.symbols.variable_ids.get(checker.scope.key(name, VALUES))


def fields_of(checker: "Checker", record: str) -> list[str]:
    names = checker.symbols.variable_ids
    return [name.partition(".")[2] for name in names if name.startswith(f"{record}.")]


def table_variable(checker: "Checker", index: int, span: Span) -> Value:
    variable = checker.symbols.variables[index]
    if variable.per != "table":
        name, whose = (
            variable.name.rpartition(":")[2],
            "player" if variable.per == "seat" else "card",
        )
        message = f"each {variable.per} has its own `{name}`"
        raise rules_error("wrong-type", message, span, f"say whose, as in `{whose}.{name}`")
    _link(checker, variable.name, span)
    return checker.symbols.read(index)


def _link(checker: "Checker", name: str, span: Span) -> None:
    if entry := checker.scope.find(name, VALUES):
        checker.link(span, entry)


def attribute(checker: "Checker", term: Term) -> Value:
    if (index := table_place(checker, term)) is not None:
        return table_variable(checker, index, term.span)
    _refuse_unknown_field(checker, term)
    owner = checker.value(term.parts[0])
    if not owner.type.is_list:
        return _member(checker, owner, term)
    item = checker.symbols.local(owner.type.item)
    body = _member(checker, Value(item, owner.type.item), term)
    name: Literal["flat", "map"] = "flat" if body.type.is_list else "map"
    return Value(Each(name, item, owner.expr, body.expr, checker.site(term.span)), body.type.list)


def card_attribute(checker: "Checker", card: Expr, name: str) -> Expr:
    return checker.symbols.attribute_of(card, name)


def owned_variable(checker: "Checker", owner: Value, term: Term) -> int:
    """The variable per seat or card that `term` names after its dot."""
    symbols, name = checker.symbols, term.word
    index = symbols.variable_ids.get(checker.scope.key(name, VALUES))
    if index is not None and symbols.variables[index].per == owner.type.name:
        _link(checker, name, _tail(term))
        return index
    own = [variable.name for variable in symbols.variables if variable.per == owner.type.name]
    if name in symbols.broken:
        raise RulesError([])
    fixed = {CARD: list(symbols.deck.attributes), SEAT: ["number"]}.get(owner.type.item, [])
    if name in fixed:
        raise rules_error(
            "wrong-type", f"the `{name}` of {owner.type.item} cannot be set", _tail(term)
        )
    raise no_member(str(owner.type.item), term, _tail(term), [*own, *fixed])


def _member(checker: "Checker", owner: Value, term: Term) -> Value:
    attributes = checker.symbols.deck.attributes
    if owner.type == CARD and term.word in attributes:
        return Value(card_attribute(checker, owner.expr, term.word), attributes[term.word][0])
    if owner.type == SEAT and term.word == "number":
        return Value(op("add", owner.expr, Const(1)), NUMBER)
    return checker.symbols.read(owned_variable(checker, owner, term), owner.expr)


def _refuse_unknown_field(checker: "Checker", term: Term) -> None:
    record = term.parts[0].name
    routine = checker.scope.find(record, ROUTINES) if record else None
    if not record or record in checker.names or (routine and not routine.yields):
        return
    if f"{record}.{term.word}" in checker.symbols.broken:
        raise RulesError([])
    if fields := fields_of(checker, record):
        raise no_member(f"`{record}`", term, _tail(term), fields)


def _tail(term: Term) -> Span:
    return Span(term.span.source, term.span.end - len(term.word), term.span.end)
