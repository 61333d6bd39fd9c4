"""Two rules of one stage that touch the same state, and that only their names put in order."""

from collections.abc import Iterator
from typing import NamedTuple

from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic
from unodsl.program.code import TRUE, Do, Expr, Load, Op, Run, Say, Store, op
from unodsl.program.model import Program, Rule
from unodsl.program.walk import expressions_of, post_order, statements, subexpressions

# Each rule is compared with this many before it, so that the time grows in step with the file.
_NEIGHBOURS = 8


class _Touch(NamedTuple):
    """The variables that a rule's own lines read, set, or only add to."""

    reads: set[int]
    sets: set[int]
    adds: set[int]


def check(subject: Subject) -> Iterator[Diagnostic]:
    stages: dict[tuple[str, str, str], list[Rule]] = {}
    for rule in subject.program.rules:
        if rule.role in ("before", "after") and not rule.in_base:
            stages.setdefault((rule.target, rule.role, rule.stage), []).append(rule)
    for rules in stages.values():
        if len(rules) > 1 and any(subject.owns(rule.span) for rule in rules):
            yield from _check_stage(subject, rules)


def _check_stage(subject: Subject, rules: list[Rule]) -> Iterator[Diagnostic]:
    """`rules` are in running order."""
    program = subject.program
    variants = {part.name for part in program.parts if part.is_variant}
    touches = [_touch(rule, program) for rule in rules]
    places = {rule.name: place for place, rule in enumerate(rules)}
    for place, second in enumerate(rules):
        near = range(max(0, place - _NEIGHBOURS), place)
        follows = post_order(
            [place],
            lambda i, near=near: [places[n] for n in rules[i].runs_after if places.get(n) in near],  # type: ignore[misc]
        )
        for other in near:
            first, shared = rules[other], _shared(touches[other], touches[place])
            own = [rule for rule in (second, first) if subject.owns(rule.span)]
            if not shared or not own or other in follows or not _meet(subject, first, second):
                continue
            rival = first if own[0] is second else second
            message = (
                f"`{first.name}` and `{second.name}` both touch "
                f"`{program.variables[min(shared)].name}`, and neither says which runs first"
            )
            hint = (
                f"add `runs_after: {rival.name}`, or give the other one `runs_after: {own[0].name}`"
            )
            if rival.origin != own[0].origin and own[0].origin in variants:
                settle = f"{{{own[0].name}: {{change: true, runs_after: {rival.name}}}}}"
                hint = f"order them in the ruleset that uses both: `rules: {settle}`"
            yield warning("unordered-rules", message, own[0].span, hint, (rival.span, "the other"))
            break


def _meet(subject: Subject, first: Rule, second: Rule) -> bool:
    both = op("and", first.test or TRUE, second.test or TRUE)
    return subject.can_hold(both)


def _shared(first: _Touch, second: _Touch) -> set[int]:
    return {
        variable
        for one, other in ((first, second), (second, first))
        for variable in (one.sets & (other.reads | other.sets | other.adds))
        | (one.adds & other.reads)
    }


def _touch(rule: Rule, program: Program) -> _Touch:
    touch = _Touch(_loads(rule.test or TRUE), set(), set())
    for stmt in statements(rule.body):
        parts = expressions_of(stmt)
        if isinstance(stmt, Store):
            value = stmt.value
            is_sum = isinstance(value, Op) and value.name in ("add", "sub")
            if (
                isinstance(value, Op)
                and is_sum
                and value.args[0] == Load(stmt.variable, stmt.index)
            ):
                touch.adds.add(stmt.variable)
                parts = value.args[1:]
            else:
                touch.sets.add(stmt.variable)
        elif isinstance(stmt, Do):
            touch.sets.update(arg.variable for arg in stmt.args[-2:] if isinstance(arg, Load))
        elif isinstance(stmt, Run):
            # A verb whose own work is a swap, as trading hands is, counts as that swap.
            own = statements(program.procedures[stmt.procedure | 1].body)
            swaps = (each.args for each in own if isinstance(each, Do) and each.name == "swap")
            touch.sets.update(_loads(*(zone for zones in swaps for zone in zones)))
        if not isinstance(stmt, Say):
            touch.reads.update(_loads(*parts))
    return touch


def _loads(*roots: Expr) -> set[int]:
    return {part.variable for part in subexpressions(*roots) if isinstance(part, Load)}
