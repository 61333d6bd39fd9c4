"""What follows a dot: the attributes of cards and seats, and variables and zones."""

from typing import TYPE_CHECKING

from unodsl.compiler.symbols import Value
from unodsl.diagnostics import RulesError, Span, rules_error, suggest
from unodsl.program.code import Const, Each, Expr, Load, Lookup, op
from unodsl.program.model import CARD, NUMBER, SEAT
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker


def dotted_name(checker: "Checker", term: Term) -> str | None:
    """The name of the variable that a term such as `debt.card` spells, if it spells one."""
    name = term.name
    if term.form == "attribute" and term.parts[0].name:
        name = f"{term.parts[0].name}.{term.word}"
    known = name in checker.symbols.variable_ids
    return name if name and known and name.partition(".")[0] not in checker.names else None


def table_variable(checker: "Checker", name: str, span: Span) -> Value:
    index = checker.symbols.variable_ids[name]
    variable = checker.symbols.variables[index]
    if variable.per != "table":
        whose = "player" if variable.per == "seat" else "card"
        message = f"each {variable.per} has its own `{name}`"
        raise rules_error("wrong-type", message, span, f"say whose, as in `{whose}.{name}`")
    return Value(Load(index), variable.type)


def attribute(checker: "Checker", term: Term) -> Value:
    if name := dotted_name(checker, term):
        return table_variable(checker, name, term.span)
    _refuse_unknown_field(checker, term)
    owner = checker.value(term.parts[0])
    if not owner.type.is_list:
        return _member(checker, owner, term)
    item = checker.symbols.local(owner.type.item)
    body = _member(checker, Value(item, owner.type.item), term)
    each = Each(
        "flat" if body.type.is_list else "map", item, owner.expr, body.expr, checker.site(term.span)
    )
    return Value(each, body.type.list)


def card_attribute(checker: "Checker", card: Expr, name: str) -> Expr:
    return Lookup(checker.symbols.deck.attributes[name][1], op("face", card))


def owned_variable(checker: "Checker", owner: Value, term: Term) -> int:
    """The variable per seat or card that `term` names after its dot."""
    symbols, name = checker.symbols, term.word
    index = symbols.variable_ids.get(name)
    if index is not None and symbols.variables[index].per == owner.type.name:
        return index
    own = [variable.name for variable in symbols.variables if variable.per == owner.type.name]
    if name in symbols.broken:
        raise RulesError([])
    fixed = {CARD: list(symbols.deck.attributes), SEAT: ["number"]}.get(owner.type.item, [])
    if name in fixed:
        raise rules_error(
            "wrong-type", f"the `{name}` of {owner.type.item} cannot be set", _tail(term)
        )
    known = [known for known in (*own, *fixed) if not known.startswith("<")]
    raise rules_error(
        "unknown-name", f"{owner.type.item} has no `{name}`", _tail(term), suggest(name, known)
    )


def _member(checker: "Checker", owner: Value, term: Term) -> Value:
    attributes = checker.symbols.deck.attributes
    if owner.type == CARD and term.word in attributes:
        return Value(card_attribute(checker, owner.expr, term.word), attributes[term.word][0])
    if owner.type == SEAT and term.word == "number":
        return Value(op("add", owner.expr, Const(1)), NUMBER)
    index = owned_variable(checker, owner, term)
    return Value(Load(index, owner.expr), checker.symbols.variables[index].type)


def _refuse_unknown_field(checker: "Checker", term: Term) -> None:
    record = term.parts[0].name
    if not record or record in checker.names or record in checker.symbols.routines:
        return
    if f"{record}.{term.word}" in checker.symbols.broken:
        raise RulesError([])
    names = checker.symbols.variable_ids
    if fields := [name.partition(".")[2] for name in names if name.startswith(f"{record}.")]:
        message = f"`{record}` has no `{term.word}`"
        raise rules_error("unknown-name", message, _tail(term), suggest(term.word, fields))


def _tail(term: Term) -> Span:
    return Span(term.span.source, term.span.end - len(term.word), term.span.end)
