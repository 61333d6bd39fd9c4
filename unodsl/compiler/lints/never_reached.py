"""A rule that play never comes to: nothing uses its step, the round is over by then, or its gate
is asked only where the rule cannot hold."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache

from unodsl.compiler.fixes.edits import adding_key, key_of
from unodsl.compiler.kernel import GO_OUT, WIN
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, Edit, Fix
from unodsl.program.code import TRUE, Block, Do, Fire, If, Run, Stmt, op
from unodsl.program.model import Program, Rule
from unodsl.program.walk import (
    expressions,
    functions_called,
    post_order,
    procedures_run,
    statements,
    subexpressions,
    substitute,
)


def check(subject: Subject) -> Iterator[Diagnostic]:
    program = subject.program
    rules = [rule for rule in subject.own_rules if rule.role != "effect" and not rule.in_base]
    if not rules:
        return
    in_use, too_late = _in_use(program), set(_after_the_close(program))
    declared = {entry.name: entry for entry in program.declarations}
    # What is installed offers steps that a variant's user may bring another variant to use.
    is_whole_game = "extends" in subject.documents[0]
    for rule in rules:
        never = f"the rule `{rule.name}` can never fire"
        if rule.target not in in_use:
            if subject.owns(declared[rule.target].span) or (
                is_whole_game and rule.span.source == subject.source
            ):
                message = f"{never}: nothing uses `{rule.target}`"
                yield warning("never-fires", message, rule.span, "use it, or remove the rule")
        elif rule in too_late:
            yield _too_late(subject, rule, f"{never}: the round is over before its turn comes")
        elif declared[rule.target].section == "gates":
            yield from _never_asked(subject, rule, never)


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


def _after_the_close(program: Program) -> Iterator[Rule]:
    @cache
    def steps(index: int) -> Block:
        """A verb's own `when` only keeps it from happening twice or too early, so it is passed."""
        body = program.procedures[index].body
        is_guard = index % 2 == 0 and len(body) == 1
        return body[0].then if is_guard and isinstance(body[0], If) else body

    closing: set[int] = set()

    def closes(stmt: Stmt) -> bool:
        if isinstance(stmt, If):
            return stmt.test == TRUE and any(map(closes, stmt.then))
        if isinstance(stmt, Fire):
            return any(map(closes, stmt.body))
        return stmt == Do("close") or (isinstance(stmt, Run) and stmt.procedure in closing)

    everything = range(len(program.procedures))
    for index in post_order(everything, lambda i: procedures_run(program.procedures[i].body)):
        end = next((at for at, stmt in enumerate(steps(index)) if closes(stmt)), None)
        if end is not None:
            closing.add(index)
            rest = statements(steps(index)[end + 1 :])
            yield from (program.rules[stmt.rule] for stmt in rest if isinstance(stmt, Fire))


def _too_late(subject: Subject, rule: Rule, message: str) -> Diagnostic:
    entry = subject.definitions["rules"][rule.name]
    items, win = entry.fields.scalars("after"), subject.definitions["verbs"].get(WIN)
    found = warning(
        "never-fires", message, rule.span, "give it an earlier `stage`, or use `before`"
    )
    if rule.target == GO_OUT and len(items) == 1 and win and win.yields:
        return found.fixed_by(Fix("after: win", (Edit(items[0].span, WIN),)))
    return found


def _never_asked(subject: Subject, rule: Rule, never: str) -> Iterator[Diagnostic]:
    program, test = subject.program, rule.test or TRUE
    askings = subject.askings.get(rule.target, [])
    for call, beside in askings:
        given = {local.id: arg for (_, local), arg in zip(rule.parameters, call.args, strict=True)}
        if subject.can_hold(op("and", *beside, substitute(test, given))):
            return
    if not askings or not subject.can_hold(test):
        return
    message = f"{never}: `{rule.target}` is asked only where its condition cannot hold"
    found = warning("never-fires", message, rule.span)
    askers = [
        r for r in program.rules if r.test and any(c in subexpressions(r.test) for c, _ in askings)
    ]
    for asker in askers[:1]:
        yield _like(subject, rule, asker, found)
        return
    yield found


def _like(subject: Subject, rule: Rule, asker: Rule, found: Diagnostic) -> Diagnostic:
    """Points at the rule that asks the gate, and offers to do what that one does."""
    theirs, own = (subject.definitions["rules"][each.name].fields for each in (asker, rule))
    hint = f"`{asker.name}` asks it as part of `{theirs.prose('when')}`"
    found = warning(found.code, found.message, found.span, hint, (asker.span, "it is asked here"))
    work, items = theirs.text("do"), own.scalars("allow")
    if len(items) != 1 or not work or "\n" in work:
        return found
    if not (key := key_of(item := items[0])):
        return found
    edits = Edit(key.to(item.span), f"{asker.role}: {asker.target}"), adding_key(item, "do", work)
    return found.fixed_by(Fix(f"{edits[0].text}, do: {work}", edits))
