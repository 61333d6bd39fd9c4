"""A rule whose condition cannot hold, or whose verb or gate nothing uses."""

import re
from collections.abc import Iterator
from dataclasses import fields

from unodsl import limits
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic
from unodsl.names import fold, identifier
from unodsl.program.code import Const, Expr, Op
from unodsl.program.fold import fold_all, terms_of
from unodsl.program.model import Program
from unodsl.program.walk import (
    expressions,
    functions_called,
    post_order,
    procedures_run,
    subexpressions,
)


def check(subject: Subject) -> Iterator[Diagnostic]:
    program = subject.program
    rules = [rule for rule in subject.own_rules if rule.role != "effect"]
    if not rules:
        return
    # What is installed offers steps and gates that only some other variant may use.
    idle = {declared.name for declared in program.declarations if subject.owns(declared.span)}
    idle, tunable = idle and idle - _in_use(program), _tunable(subject)
    for rule in rules:
        when = subject.entries[rule.span].scalar("when") if rule.span in subject.entries else None
        if rule.target in idle and not rule.in_base:
            message = f"the rule `{rule.name}` can never fire: nothing uses `{rule.target}`"
            yield warning("never-fires", message, rule.span, "use it, or remove the rule")
        elif when and rule.test is not None and tunable.isdisjoint(_words(when.text)):
            test = fold_all(rule.test)
            if _out_of_bounds(test) or not subject.can_hold(test):
                message = f"the rule `{rule.name}` can never fire: its condition cannot hold"
                hint = "look for an `and` that should be `or`, or a card that is not in the deck"
                yield warning("never-fires", message, when.span, hint)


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


def _in_use(program: Program) -> set[str]:
    """The verbs, actions, functions and gates that play can reach."""
    if program.foreigns:
        return {rule.target for rule in program.rules}
    starts = [getattr(program.steps, step.name) for step in fields(program.steps)]
    starts += [action.run for action in program.actions]
    run = post_order(starts, lambda index: procedures_run(program.procedures[index].body))
    asked = [program.seating, *(action.gate for action in program.actions)]
    asked += functions_called(expressions(s for i in run for s in program.procedures[i].body))
    called = post_order(
        asked, lambda i: functions_called(subexpressions(program.functions[i].value))
    )
    return {program.procedures[i].name for i in run} | {program.functions[i].name for i in called}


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
