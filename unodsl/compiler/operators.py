"""Arithmetic, logic and comparisons."""

from functools import partial
from typing import TYPE_CHECKING

from unodsl.compiler.fixes.proposals import proposing
from unodsl.compiler.members import card_attribute
from unodsl.compiler.symbols import NO_TYPE, Value
from unodsl.diagnostics import Fix, Span, rules_error
from unodsl.names import fold, identifier
from unodsl.program.code import (
    NOTHING,
    Assign,
    Const,
    Each,
    Expr,
    If,
    OpName,
    negate,
    op,
)
from unodsl.program.model import CARD, COLOR, KIND, NUMBER, TRUTH, Type
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker

OPERATORS = {
    "a + b, a - b, a * b": "Arithmetic on whole numbers. `+` also joins lists.",
    "a / b, a % b": "Division, rounding down, and its remainder: `-1 % 4` is 3.",
    "a..b": "The numbers from a to b, both included.",
    "a == b, a != b": "Whether they are the very same. Two copies of a card are not.",
    "a < b, a <= b, a > b, a >= b": "Compare numbers.",
    "a is b, a is not b": "For a card, whether it is of that kind (`skip`, `7`), colour (`red`) "
    "or both (`red 7`), or looks like another card. For anything else, the same as `==`.",
    "a in list, a not in list": "Whether the list holds it. `card in [skip, 7]` and "
    "`green 0 in player.hand` compare as `is` does.",
    "a and b, a or b, not a": "Logic.",
    "list where condition": "The items for which the condition holds; each is called `it`.",
    "if condition then a else b": "One value or the other.",
    "[a, b, c]": "A list. A single value also serves where a list is expected.",
    "list.name": "That attribute of every item: `opponents.hand.points`.",
}

_ARITHMETIC: dict[str, OpName] = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod"}
_ORDERS: dict[str, tuple[OpName, bool]] = {
    "<": ("lt", False),
    "<=": ("le", False),
    ">": ("le", True),
    ">=": ("lt", True),
}


def lower(checker: "Checker", term: Term, wanted: Type | None) -> Value:
    word, parts = term.word, term.parts
    if word in ("and", "or"):
        return Value(_junction(checker, term), TRUTH)
    if word == "not":
        return Value(negate(checker.expect(parts[0], TRUTH)), TRUTH)
    if word == "if":
        return _conditional(checker, term, wanted)
    if word == "where":
        source = checker.listed(parts[0], wanted and wanted.item)
        item, test = checker.for_it(source.type.item, parts[1], TRUTH)
        each = Each("filter", item, source.expr, test.expr, checker.site(term.span))
        return Value(each, source.type)
    if word in _ARITHMETIC or word == "..":
        return _arithmetic(checker, term, wanted)
    if word in _ORDERS:
        name, negated = _ORDERS[word]
        test_expr: Expr = op(name, *(checker.expect(part, NUMBER) for part in parts))
    else:
        negated = word in ("!=", "is not", "not in")
        compare = {"==": _equal, "!=": _equal, "is": _is, "is not": _is}.get(word, _in)
        test_expr = compare(checker, *parts)
    return Value(negate(test_expr) if negated else test_expr, TRUTH)


def _arithmetic(checker: "Checker", term: Term, wanted: Type | None) -> Value:
    site = checker.site(term.span)
    if len(term.parts) == 1:
        return Value(op("sub", Const(0), checker.expect(term.parts[0], NUMBER), site=site), NUMBER)
    first, second = term.parts
    left = checker.value(first, wanted if term.word == "+" else None)
    if term.word == "+" and left.type.is_list and left.type.item != NO_TYPE:
        if left.type.item != NUMBER and second.form == "number":
            checker.convert(left, NUMBER, first.span)
        return Value(
            op("concat", left.expr, checker.expect(second, left.type), site=site), left.type
        )
    operands = checker.convert(left, NUMBER, first.span), checker.expect(second, NUMBER)
    if term.word == "..":
        return Value(op("range", *operands, site=site), NUMBER.list)
    return Value(op(_ARITHMETIC[term.word], *operands, site=site), NUMBER)


def _junction(checker: "Checker", term: Term) -> Expr:
    name: OpName = "and" if term.word == "and" else "or"
    tests = [checker.condition(term.parts[0])]
    for part in term.parts[1:]:
        block, test = checker.apart(partial(checker.condition, part))
        if block:
            # A question on the right is asked only if the left leaves the matter open.
            result = checker.symbols.local(TRUTH, mutable=True)
            undecided = result if name == "and" else negate(result)
            decide = If(undecided, (*block, Assign(result, test)))
            checker.emit(part.span, Assign(result, op(name, *tests)), decide)
            tests, test = [], result
        tests.append(test)
    return op(name, *tests)


def _conditional(checker: "Checker", term: Term, wanted: Type | None) -> Value:
    test = checker.expect(term.parts[0], TRUTH)
    then_block, then = checker.apart(lambda: checker.value(term.parts[1], wanted))
    else_block, otherwise = checker.apart(lambda: checker.value(term.parts[2], wanted or then.type))
    type = otherwise.type if then.type.item == NO_TYPE else then.type
    type = type.list if otherwise.type.is_list else type
    first = checker.convert(then, type, term.parts[1].span)
    second = checker.convert(otherwise, type, term.parts[2].span)
    if not then_block and not else_block:
        return Value(op("if", test, first, second, site=checker.site(term.span)), type)
    result = checker.symbols.local(type, mutable=True)
    branches = (*then_block, Assign(result, first)), (*else_block, Assign(result, second))
    checker.emit(term.span, If(test, *branches, checker.site(term.span)))
    return Value(result, type)


def _equal(checker: "Checker", first: Term, second: Term) -> Expr:
    return _same(checker, checker.value(first), first, second)


def _same(checker: "Checker", left: Value, first: Term, second: Term) -> Expr:
    if left.type.is_list:
        hint = "compare their sizes with `count(…)`, or use `in`"
        error = rules_error("wrong-type", "lists cannot be compared", first.span, hint)
        raise proposing(error, Fix.replacing(first.span, f"count({first.span.text})"))
    right = checker.value(second, left.type)
    if left.type == CARD and right.type in (KIND, COLOR, NUMBER):
        message = f"a card is never equal to {right.type}"
        error = rules_error("wrong-type", message, second.span, "write `is`, as in `card is 7`")
        sign = Span(first.span.source, first.span.end, second.span.start)
        raise proposing(error, Fix.replacing(sign, " is not " if "!" in sign.text else " is "))
    if left.type == NO_TYPE:
        return op("eq", right.expr, checker.convert(left, right.type.item, first.span))
    return op("eq", left.expr, checker.convert(right, left.type, second.span))


def _is(checker: "Checker", first: Term, second: Term) -> Expr:
    left = checker.value(first)
    if left.type != CARD:
        return _same(checker, left, first, second)
    return _fits(checker, left.expr, _description(checker, second), second)


def _description(checker: "Checker", term: Term) -> list[Value]:
    """What a card is compared with: one value, or a colour and a kind."""
    deck = checker.symbols.deck
    colors = deck.colors
    if term.form == "phrase" or term.word == "+":
        # A card may go by a name of several words, as in `Red +2` or `wild draw four`.
        words = fold(term.span.source.text[term.span.start : term.span.end]).split()
        color = [Value(Const(colors.index(words.pop(0))), COLOR)] if words[0] in colors else []
        if (name := identifier(" ".join(words))) in deck.kind_ids and name not in checker.names:
            return [*color, Value(Const(deck.kind_ids[name]), KIND)]
    if term.form == "phrase" and len(term.parts) == 2 and term.parts[0].name in colors:
        hue, kind = term.parts
        return [Value(checker.expect(hue, COLOR), COLOR), Value(checker.expect(kind, KIND), KIND)]
    return [checker.value(term, KIND)]


def _fits(checker: "Checker", card: Expr, description: list[Value], term: Term) -> Expr:
    tests: list[Expr] = []
    for expr, type in description:
        if type == CARD:
            tests.append(op("eq", op("face", card), op("face", expr)))
        elif type == NO_TYPE:
            tests.append(op("eq", card, NOTHING))
        elif type in (KIND, COLOR, NUMBER):
            if type == NUMBER:
                tests.append(card_attribute(checker, card, "numbered"))
            tests.append(op("eq", card_attribute(checker, card, type.name), expr))
        else:
            message = f"a card can be compared with a kind, a colour or a card, not with {type}"
            raise rules_error("wrong-type", message, term.span)
    return op("and", *tests)


def _in(checker: "Checker", first: Term, second: Term) -> Expr:
    if first.form in ("number", "phrase") or first.name in checker.symbols.deck.kind_ids:
        source = checker.listed(second)
        if source.type.item != CARD:
            return op("contains", source.expr, checker.expect(first, source.type.item))
        description = _description(checker, first)
    else:
        description = [checker.value(first)]
        sought = description[0].type
        source = checker.listed(second, KIND if sought == CARD else sought)
    (expr, sought), item = description[0], source.type.item
    if sought == CARD and item in (KIND, COLOR):
        return op("contains", source.expr, card_attribute(checker, expr, item.name))
    if item == CARD and sought != CARD:
        card = checker.symbols.local(CARD)
        test = _fits(checker, card, description, first)
        return Each("any", card, source.expr, test, checker.site(second.span))
    return op("contains", source.expr, checker.convert(description[0], item, first.span))
