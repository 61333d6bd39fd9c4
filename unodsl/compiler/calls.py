"""Calls of functions, gates and verbs, whether built in, from a rule file or from a plugin."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from unodsl.compiler import spreading
from unodsl.compiler.sentences.descriptions import description, measure
from unodsl.compiler.symbols import Routine, Value, appended
from unodsl.compiler.terms import OWNER, Applied, Arguments, Known, known
from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.program.code import NOTHING, Assign, Call, Expr, Foreign, Load, Run, negate, op
from unodsl.program.model import CARD, NUMBER, SEAT, TEXT, TRUTH, ForeignCall, Type
from unodsl.program.walk import mentions
from unodsl.syntax.signature import Parameter
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker


class Template(NamedTuple):
    text: str
    slots: dict[str, Value]


def function(checker: "Checker", term: Term) -> Value:
    found = checker.match(term, verb=False)
    if not found and term.form == "phrase" and len(term.parts) > 2 and term.parts[1].name == "can":
        return _can(checker, term)
    if not found:
        raise checker.unknown(term, verb=False)
    routine, given = found

    def asked(position: int | None = None, seat: Value | None = None) -> Value:
        about = (
            {position: known(seat, given[position].span)} if seat and position is not None else {}
        )
        value = _call(checker, routine, {**given, **about}, term.span)
        assert value is not None
        return value

    for position, how in term.spread.items() if isinstance(term, Applied) else ():
        seats = checker.expect(given[position], SEAT.list)
        return spreading.holds_for(checker, how, seats, partial(asked, position), term.span)
    return asked()


def verb(checker: "Checker", term: Term) -> None:
    if not (found := checker.match(term, verb=True)):
        raise checker.unknown(term, verb=True)
    routine, given = found
    if isinstance(term, Applied):
        _act(checker, term, given)
        return
    seats = [p for p in given if routine.signature.parameters[p].type == "seat"]
    for position in seats if not checker.is_trying else ():
        # This line has failed already, and a list of seats is not why.
        if checker.accepts(given[position], SEAT.list):
            anyone = Value(checker.kernel_variable("turn"), SEAT)
            given = {**given, position: known(anyone, given[position].span)}
    _call(checker, routine, given, term.span)


def _act(checker: "Checker", term: Applied, given: Arguments) -> None:
    """Does a sentence's step for each seat or card that it names, the subject's first."""
    parameters = term.routine.signature.parameters
    waiting = [
        position
        for position in sorted(given, key=lambda position: given[position].span.start)
        if position in term.spread or parameters[position].type == "seat"
        if given[position] is term.given[position]
    ]
    if not waiting:
        _call(checker, term.routine, given, term.span)
        return
    position, span = waiting[0], given[waiting[0]].span

    def act(item: Value) -> None:
        if span.start == term.span.start and item.type == SEAT:
            checker.names[OWNER] = item
        _act(checker, term, {**given, position: known(item, span)})

    outer, checker.names = checker.names, dict(checker.names)
    if position in term.spread:
        type = (SEAT if parameters[position].type == "seat" else CARD).list
        items = Value(checker.expect(given[position], type), type)
        given = _fixed_beforehand(checker, term, given, position)
        spreading.for_each(checker, items, act, term.span)
    else:
        spreading.for_somebody(checker, checker.expect(given[position], SEAT), act, term.span)
    checker.names = outer


def _fixed_beforehand(
    checker: "Checker", term: Applied, given: Arguments, spread: int
) -> Arguments:
    """Works out once the arguments that are the same for all, since each step may change them."""
    fixed, owner = dict(given), checker.symbols.local(SEAT)
    types = [value.type for value in term.routine.parameters.values()]
    for position in (p for p in given if p != spread and p not in term.spread and p < len(types)):

        def work(position: int = position) -> Expr:
            checker.names[OWNER] = Value(owner, SEAT)
            return checker.expect(given[position], types[position])

        asking, expr = checker.trying(partial(checker.apart, work), keep=False)
        if not asking and not mentions(expr, owner) and not isinstance(given[position], Known):
            value = Value(checker.expect(given[position], types[position]), types[position])
            held = Value(checker.hold(value, term.span), value.type)
            fixed[position] = known(held, given[position].span)
    return fixed


def _call(checker: "Checker", routine: Routine, given: Arguments, span: Span) -> Value | None:
    outer = checker.names
    checker.link(span, routine, given)
    try:
        given = _with_subject(checker, routine, given, span)
        if not routine.definition:
            return _outside(checker, routine, given, span)
        args = _arguments(checker, routine, given, span)
    finally:
        checker.names = outer
    is_plain = routine is checker.context.replacing
    if not routine.is_verb:
        index, type = checker.links.function(routine, span, bare=is_plain)
        return Value(Call(index, args), type)
    run = Run(checker.links.procedure(routine.name, bare=is_plain), args)
    checker.emit(span, run)
    for term in given.values():
        checker.mention(term, run)
    return None


def _with_subject(checker: "Checker", routine: Routine, given: Arguments, span: Span) -> Arguments:
    """Works out the seats, and makes the one that begins the sentence the owner of `hand`."""
    for position, term in given.items():
        if routine.signature.parameters[position].type != "seat":
            continue
        # For a step, a seat that is itself a sentence has `_act` look whether there is one.
        read: Callable[[Term, Type], Expr] = (
            checker.word_for_word if routine.is_verb else checker.expect
        )
        if term.span.start == span.start:
            seat = Value(read(term, SEAT), SEAT)
            checker.names = {**checker.names, OWNER: seat}
            return {**given, position: known(seat, term.span)}
    return given


def action_called(checker: "Checker", name: Term) -> Routine:
    actions = {n: r for n, r in checker.symbols.routines.items() if r.section == "actions"}
    if (key := checker.scope.key(name.word, ("actions",))) not in actions:
        message = f"there is no action `{name.word}`"
        raise rules_error("unknown-name", message, name.span, suggest(name.word, actions))
    checker.link(name.span, actions[key])
    return actions[key]


def _can(checker: "Checker", term: Term) -> Value:
    seat, _, name, *rest = term.parts
    action = action_called(checker, name)
    if len(rest) != len(action.parameters) - 1:
        way = " ".join(("player can", name.word, *list(action.parameters)[1:]))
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
            read = checker.word_for_word if routine.is_verb and type == SEAT else checker.expect
            args.append(read(given[position], type))
        elif position < len(written) and not _is_left_to_context(routine, position):
            args.append(_default(checker, written[position], type, routine.span))
        else:
            args.append(checker.in_context(name, type))
    return tuple(args)


def _is_left_to_context(routine: Routine, position: int) -> bool:
    """A wording may leave out a `player` or `card` that the phrase itself needs."""
    parameter = routine.signature.parameters[position]
    is_needed = all(position in form for form in routine.signature.forms)
    return is_needed and parameter.name in ("player", "card")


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
    a formula over the `it` of their first argument, the name of some odds, a quantity, which is
    any value, a description of a card, a measure of a seat, and a clause as it was written."""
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
        case "quantity":
            return checker.value(term)
        case "description":
            return description(checker, term)
        case "measure":
            return measure(checker, term)
        case "odds" | "word" | "clause":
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
