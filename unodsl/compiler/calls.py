"""Calls of functions, gates and verbs, whether built in, from a rule file or from a plugin."""

from typing import TYPE_CHECKING, Any, NamedTuple

from unodsl.compiler.phrases import Arguments
from unodsl.compiler.symbols import Routine, Value, appended
from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.program.code import NOTHING, Assign, Call, Expr, Foreign, Load, Run, negate, op
from unodsl.program.model import NUMBER, SEAT, TEXT, TRUTH, ForeignCall, Type
from unodsl.syntax.signature import Parameter
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker


class Template(NamedTuple):
    text: str
    slots: dict[str, Value]


def function(checker: "Checker", term: Term) -> Value:
    asks_gate = term.form == "phrase" and len(term.parts) > 2 and term.parts[1].name == "can"
    if asks_gate and not checker.links.phrases.match(term, verb=False):
        return _can(checker, term)
    routine, given = _matched(checker, term, verb=False)
    if routine.definition:
        args = _arguments(checker, routine, given, term.span)
        index, type = checker.links.function(routine, term.span)
        return Value(Call(index, args), type)
    value = _outside(checker, routine, given, term.span)
    assert value is not None
    return value


def verb(checker: "Checker", term: Term) -> None:
    routine, given = _matched(checker, term, verb=True)
    if not routine.definition:
        _outside(checker, routine, given, term.span)
        return
    args = _arguments(checker, routine, given, term.span)
    index = checker.links.procedure(routine.name, bare=routine is checker.replacing)
    checker.emit(term.span, Run(index, args))


def _matched(checker: "Checker", term: Term, *, verb: bool) -> tuple[Routine, Arguments]:
    found = checker.links.phrases.match(term, verb)
    if not found:
        raise checker.unknown(term, verb=verb)
    return found


def _can(checker: "Checker", term: Term) -> Value:
    seat, _, name, *rest = term.parts
    actions = {n: r for n, r in checker.symbols.routines.items() if r.section == "actions"}
    if name.word not in actions:
        message = f"there is no action `{name.word}`"
        raise rules_error("unknown-name", message, name.span, suggest(name.word, actions))
    action = actions[name.word]
    if len(rest) != len(action.parameters) - 1:
        way = " ".join(("player can", action.name, *list(action.parameters)[1:]))
        raise rules_error(
            "unknown-phrase", "these words fit no phrase", term.span, f"write `{way}`"
        )
    args = _arguments(checker, action, dict(enumerate([seat, *rest])), term.span)
    gate = Call(checker.links.function(action, term.span)[0], args)
    # An action's own code takes for granted that its seat and card are there.
    return Value(op("and", *(negate(op("eq", arg, NOTHING)) for arg in args), gate), TRUTH)


def _arguments(
    checker: "Checker", routine: Routine, given: Arguments, span: Span
) -> tuple[Expr, ...]:
    written = routine.signature.parameters
    args = []
    for position, (name, (_, type)) in enumerate(routine.parameters.items()):
        if position in given:
            args.append(checker.expect(given[position], type))
        elif position < len(written):
            args.append(_default(checker, written[position], type, routine.span))
        elif name in checker.names and checker.names[name].type == type:
            args.append(checker.names[name].expr)
        else:
            args.append(checker.kernel_variable("turn") if type == SEAT else NOTHING)
    return tuple(args)


def _default(checker: "Checker", parameter: Parameter, type: Type, span: Span) -> Expr:
    word = parameter.default or {NUMBER: "0", TRUTH: "false"}.get(type, "none")
    return checker.expect(Term("number" if word.isdecimal() else "name", word, (), span), type)


def _outside(checker: "Checker", routine: Routine, given: Arguments, span: Span) -> Value | None:
    if routine.lower:
        args: list[Any] = []
        for position, parameter in enumerate(routine.signature.parameters):
            term = given.get(position)
            args.append(term and _builtin_argument(checker, parameter, term, args))
        return routine.lower(checker, span, *args)
    return _foreign(checker, routine, given, span)


def _builtin_argument(
    checker: "Checker", parameter: Parameter, term: Term, earlier: list[Any]
) -> Any:
    """Besides the types of rule files, built-ins take a list of anything, a zone, a message,
    a formula over the `it` of their first argument, and the name of some odds."""
    match parameter.type:
        case "list":
            return checker.listed(term)
        case "zone":
            return zone(checker, term)
        case "message":
            return _template(checker, term)
        case "formula":
            wanted = NUMBER if parameter.name == "amount" else None
            return checker.for_it(earlier[0].type.item, term, wanted)
        case "odds" | "word":
            return term
    return checker.expect(term, checker.symbols.type_named(parameter.type, term.span))


def zone(checker: "Checker", term: Term) -> Load:
    place = checker.value(term).expr
    if not isinstance(place, Load) or not checker.symbols.variables[place.variable].is_zone:
        hint = "name one, such as `player.hand` or `discard`"
        raise rules_error("wrong-type", "expected a zone", term.span, hint)
    return held_zone(checker, place, term.span)


def held_zone(checker: "Checker", place: Load, span: Span) -> Load:
    """The zone with its owner worked out once, and known to be somebody."""
    if place.index is None:
        return place
    owner = Value(checker.needed(place.index, span), SEAT)
    return Load(place.variable, checker.hold(owner, span))


def _template(checker: "Checker", term: Term) -> Template:
    if term.form != "text":
        return Template("{text}", {"text": Value(checker.expect(term, TEXT), TEXT)})
    slots = {slot.word: checker.value(slot.parts[0]) for slot in term.parts}
    for slot in term.parts:
        if slots[slot.word].type.name == "none":
            raise rules_error("wrong-type", "there is nothing here to show", slot.span)
    return Template(term.word, slots)


def _foreign(checker: "Checker", routine: Routine, given: Arguments, span: Span) -> Value | None:
    symbols, offer = checker.symbols, routine.offer
    assert offer is not None
    written = routine.signature.parameters
    types = tuple(symbols.type_named(parameter.type, span) for parameter in written)
    args = tuple(
        checker.expect(given[i], type) if i in given else _default(checker, written[i], type, span)
        for i, type in enumerate(types)
    )
    returns = None if routine.is_verb else symbols.type_named(offer.options["returns"], span)
    acts = routine.is_verb or bool(offer.options.get("acts"))
    entry = ForeignCall(routine.name, offer.plugin, types, returns, acts, offer.value)
    call = Foreign(appended(symbols.foreigns, entry), args, checker.site(span))
    if not acts and returns:
        return Value(call, returns)
    result = symbols.local(returns or NUMBER)
    checker.emit(span, Assign(result, call))
    return Value(result, returns) if returns else None
