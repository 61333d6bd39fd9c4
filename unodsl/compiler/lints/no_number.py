"""A test of `card.number` that a card with no number passes too, since its number is 0."""

from collections.abc import Iterator

from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Diagnostic, Edit
from unodsl.program.code import FALSE, Const, Expr, Lookup, Op, Run, negate, op
from unodsl.program.model import CARD, TRUTH
from unodsl.program.walk import free_locals, replace_all

_MOST_FACES_TRIED = 24


def check(subject: Subject) -> Iterator[Diagnostic]:
    for code in subject.code:
        numbers = code.where(lambda expr: subject.is_attribute(expr, "number"))
        for number in numbers if code.key == "when" else ():
            if found := _unguarded(subject, code, number):
                yield found
                break


def _unguarded(subject: Subject, code: Code, number: Mention) -> Diagnostic | None:
    span, whole = number.term.span, code.rule.test
    tests = [m for m in code.mentions if m.type == TRUTH and span.is_within(m.term.span)]
    cards = [m for m in code.mentions if m.type == CARD and m.term.span.is_within(span)]
    if not tests or not cards or whole is None:
        return None
    test = min(tests, key=lambda mention: len(mention.term.span.text))
    card = max(cards, key=lambda mention: len(mention.term.span.text))
    assert isinstance(number.code, Lookup) and not isinstance(test.code, Run)
    face, at_hand = number.code.index, {local for _, local in code.rule.parameters}
    if _is_inequality(test.code) or not at_hand.issuperset(free_locals(face)):
        return None
    # It matters only if the rule would not apply without this test.
    decides = op("and", whole, negate(replace_all(whole, test.code, FALSE)))
    faces = [(at, each) for at, each in enumerate(subject.program.faces) if each.number is None]
    for index, shown in faces[:_MOST_FACES_TRIED]:
        if subject.surely_can_hold(op("and", op("eq", face, Const(index)), decides)):
            message = f"this holds for {shown} too, since a card with no number counts as 0"
            guard = f"{card.term.span.text}.numbered and {test.term.span.text}"
            return warning("no-number", message, test.term.span).fixed_by(
                code.fix(Edit(test.term.span, guard))
            )
    return None


def _is_inequality(test: Expr) -> bool:
    inner = test.args[0] if isinstance(test, Op) and test.name == "not" else None
    return isinstance(inner, Op) and inner.name in ("eq", "contains")
