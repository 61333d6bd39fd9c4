"""A rule whose condition can never hold, or can never fail."""

import re
from collections.abc import Iterator

from unodsl import limits
from unodsl.compiler.kernel import PLAY
from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, Edit
from unodsl.names import fold, identifier
from unodsl.program.code import Const, Expr, Load, Mark, Op, Run, negate, op
from unodsl.program.fold import fold_all, terms_of
from unodsl.program.walk import subexpressions

_NEVER = "look for an `and` that should be `or`, or a card that is not in the deck"
_ALWAYS = "look for an `or` that should be `and`, or else remove the `when`"


def check(subject: Subject) -> Iterator[Diagnostic]:
    conditions = [code for code in subject.code if code.key == "when"]
    tunable = _tunable(subject) if conditions else set()
    for code in conditions:
        when, rule = code.scalar, code.rule
        whole = code.mentions[-1].code
        # `when: false` is how a later file switches a rule off, and `when: true` fools nobody.
        is_switch = when.span.source != rule.span.source or identifier(when.text) in ("true", "yes")
        if isinstance(whole, Run) or not tunable.isdisjoint(_words(when.text)):
            continue
        if is_switch and isinstance(whole, Const):
            continue
        test, given = fold_all(whole), _given(subject, code)
        if _is_impossible(subject, test, ()):
            message = f"the rule `{rule.name}` can never fire: its condition cannot hold"
            yield warning("never-fires", message, when.span, _NEVER)
        elif _is_impossible(subject, test, given):
            yield _too_soon_or_late(subject, code)
        elif _is_impossible(subject, fold_all(_denied(test)), given):
            message = f"the rule `{rule.name}` fires whatever is played: its condition cannot fail"
            yield warning("always-fires", message, when.span, _ALWAYS)


def _is_impossible(subject: Subject, test: Expr, given: tuple[Expr, ...]) -> bool:
    both = fold_all(op("and", test, *given))
    return _out_of_bounds(both) or not subject.can_hold(both)


def _denied(test: Expr) -> Expr:
    return op("and", *map(negate, terms_of("or", test)))


def _given(subject: Subject, code: Code) -> tuple[Expr, ...]:
    """What is so whenever the rule is asked."""
    program, rule = subject.program, code.rule
    if len([each for each in program.rules if each.span == rule.span]) > 1:
        return ()
    player, card = code.parameter("player"), code.parameter("card")
    hand = Load(program.kernel.hand, player)
    if (rule.role, rule.target) == ("after", PLAY) and card:
        return (negate(op("contains", hand, card)),)
    action = next((action for action in program.actions if action.name == rule.target), None)
    if not action or rule.role not in ("forbid", "before"):
        return ()
    needs = terms_of("and", program.functions[action.gate].value)
    given = [need for need in needs if not any(isinstance(p, Mark) for p in subexpressions(need))]
    holds = (
        (op("contains", hand, card), negate(op("le", op("length", hand), Const(0)))) if card else ()
    )
    return *given, *holds


def _too_soon_or_late(subject: Subject, code: Code) -> Diagnostic:
    rule = code.rule
    message = f"the rule `{rule.name}` can never fire: its condition cannot hold at `{rule.target}`"
    size = op("length", Load(subject.program.kernel.hand, code.parameter("player")))
    empty = code.where(lambda e: e in (op("eq", size, Const(0)), op("lt", size, Const(1))))
    if not empty or not code.parameter("card"):
        hint = "a card leaves the hand as it is played, and an action has a `when` of its own"
        return warning("never-fires", message, code.scalar.span, hint)
    fix = code.fix(*(Edit(mention.term.span, "card is their last card") for mention in empty))
    message += ", when the card is still in the hand"
    return warning("never-fires", message, code.scalar.span).fixed_by(fix)


def _words(code: str) -> list[str]:
    return re.findall(r"\w+", fold(code))


def _tunable(subject: Subject) -> set[str]:
    """The names whose value `--set` can change, so that a rule is only switched off for now."""
    names = {setting.name for setting in subject.program.settings}
    for document in subject.documents:
        for key, _ in (*document.pairs("functions"), *document.pairs("gates")):
            entry = subject.entries[key.span]
            if not names.isdisjoint(_words(f"{entry.text('value')} {entry.text('when')}")):
                names |= {
                    identifier(key.text),
                    *_words(re.sub(r"\(.*?\)", "", entry.text("phrase"))),
                }
    return names


def _out_of_bounds(test: Expr) -> bool:
    """Whether its comparisons with numbers leave some quantity no value."""
    bounds: dict[Expr, tuple[int, int]] = {}
    for term in terms_of("and", test):
        negated = isinstance(term, Op) and term.name == "not"
        inner = term.args[0] if isinstance(term, Op) and negated else term
        if not isinstance(inner, Op) or inner.name not in ("eq", "lt", "le"):
            continue
        quantity, bound = inner.args
        if not isinstance(bound, Const) or (inner.name == "eq" and negated):
            continue
        is_size = isinstance(quantity, Op) and quantity.name in ("length", "seat_count")
        whole = (0, limits.LIST_ITEMS) if is_size else (-limits.NUMBER, limits.NUMBER)
        low, high = bounds.get(quantity, whole)
        most = bound.value - (inner.name == "lt")
        if negated or inner.name == "eq":
            low = max(low, most + negated)
        bounds[quantity] = low, high if negated else min(high, most)
    return any(low > high for low, high in bounds.values())
