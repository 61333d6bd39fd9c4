"""Works out what each rule is attached to, and the order in which rules run."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import cast

from unodsl.compiler.definitions import Definition, Definitions
from unodsl.compiler.fixes.roles import (
    PLAY_GATES,
    gates_meant,
    refuse_fraction,
    role_meant,
    step_meant,
)
from unodsl.compiler.kernel import PLAY
from unodsl.compiler.moments import step_called
from unodsl.compiler.symbols import Routine, Symbols
from unodsl.diagnostics import Diagnostic, Report, RulesError, rules_error, slips_for, suggest
from unodsl.names import identifier, is_private, slug
from unodsl.program.model import Role
from unodsl.syntax.nodes import Scalar

ADJUSTMENTS = ("add", "multiply", "divide", "at_least", "at_most")

# For each role: the sections that it can be attached to, and the keys that go with it.
ROLES = {
    "allow": (("gates", "actions"), ()),
    "forbid": (("gates", "actions"), ()),
    "before": (("verbs", "actions"), ("do", "otherwise", "runs_after")),
    "after": (("verbs", "actions"), ("do", "otherwise", "stage", "runs_after")),
    "instead": (("verbs", "actions", "functions"), ("do", "value", "wins_over")),
    "adjust": (("verbs", "functions"), ADJUSTMENTS),
}
_SECTIONS = {role: sections for role, (sections, _) in ROLES.items()}

_USUAL_ROLES = "the usual ones are `after: play`, `forbid: play` and `allow: match`"
_USUAL_STEPS = dict.fromkeys(
    ("before", "after"),
    "the usual ones are `play`, `draw`, `turn starts`, `turn ends`, `round starts`, "
    "`round ends` and `win`",
) | {"forbid": "the usual ones are `play` and `draw`", "allow": "the usual one is `match`"}


@dataclass(frozen=True)
class Attachment:
    """A rule on one routine. `follows` names the rules that come first or, for `instead`, last."""

    rule: Definition
    role: Role
    stage: str
    follows: tuple[str, ...]


Attachments = dict[tuple[str, str], list[Attachment]]


def stages_of(routine: Routine) -> list[str]:
    fields = routine.definition.fields if routine.definition else None
    return [identifier(stage.text) for stage in fields.scalars("stages")] if fields else []


def attach(symbols: Symbols, merged: Definitions, report: Report) -> Attachments:
    """The rules by routine and role, each list in running order."""
    found: Attachments = {}
    for rule in merged["rules"].values():
        with report.recovering():
            for target, attachment in _attachments(rule, symbols, merged, report):
                found.setdefault((target, attachment.role), []).append(attachment)
    for (target, role), attached in found.items():
        if role in ("allow", "forbid"):
            # The base's reason comes first when several rules refuse a move.
            attached.sort(key=lambda a: (a.rule.layer.rank != 1, a.rule.name))
            continue
        with report.recovering():
            attached[:] = _ordered(attached, stages_of(symbols.routines[target]))
    return found


def _attachments(
    rule: Definition, symbols: Symbols, merged: Definitions, report: Report
) -> Iterator[tuple[str, Attachment]]:
    fields = rule.fields
    roles = [role for role in ROLES if fields.items(role)]
    if not roles:
        fields.doubt(*ROLES)
    if len(roles) != 1:
        message = f"the rule `{rule.name}` needs exactly one of {', '.join(ROLES)}"
        if roles:
            raise rules_error(
                "bad-rule", message, fields.nodes[roles[1]].span, "write one rule for each"
            )
        error = rules_error("bad-rule", message, rule.span, _USUAL_ROLES)
        raise error.fixed_by(*role_meant(rule, symbols, partial(_names_a_step, symbols)))
    role = roles[0]
    _, keys = ROLES[role]
    for key in (
        key
        for key in fields.nodes
        if key not in {"about", "when", "unless", "change", "slot", *keys, *ROLES}
    ):
        owners = " or ".join(f"`{name}`" for name, (_, own) in ROLES.items() if key in own)
        message = f"`{key}` does not go with `{role}`"
        hint = f"it goes with {owners}"
        hint += ": put it in a second rule, `after: play`" if (role, key) == ("allow", "do") else ""
        raise rules_error("bad-rule", message, fields.nodes[key].span, hint)
    follows = []
    for item in (*fields.scalars("runs_after"), *fields.scalars("wins_over")):
        name = symbols.scopes.of(item.span.source).key(slug(item.text), ("rules",))
        if not name and slug(item.text) not in merged.dropped["rules"]:
            message = f"there is no rule `{item.text}`"
            raise rules_error(
                "unknown-name", message, item.span, suggest(item.text, merged["rules"])
            )
        follows.append(name or slug(item.text))
    for item in fields.scalars(role):
        routine, meant = _target(rule, _respelt(rule, item, role, symbols, report), role, symbols)
        _check_work(rule, role, routine, symbols)
        stage = _stage(rule, routine) if meant == "after" else ""
        yield routine.name, Attachment(rule, cast(Role, meant), stage, tuple(follows))


def _respelt(rule: Definition, item: Scalar, role: str, symbols: Symbols, report: Report) -> Scalar:
    """Reports a plain slip, and goes on with what was meant, so that the rule's code is checked."""
    try:
        _target(rule, item, role, symbols)
    except RulesError as error:
        fixes = [fix.text for found in error.diagnostics for fix in found.fixes]
        if len(fixes) != 1 or not slips_for(identifier(item.text), fixes):
            raise
        report.add(*error.diagnostics)
        return Scalar(fixes[0], item.span)
    return item


def _names_a_step(symbols: Symbols, item: Scalar) -> bool:
    scope = symbols.scopes.of(item.span.source)
    return step_called(item.text, "after", _SECTIONS, symbols, scope) is not None


def _target(rule: Definition, item: Scalar, role: str, symbols: Symbols) -> tuple[Routine, str]:
    """The step that a rule names, and the role that it has there."""
    name, scope = identifier(item.text), symbols.scopes.of(item.span.source)
    sections = ROLES[role][0]
    if name in symbols.broken:
        raise RulesError([])
    routine = symbols.routines.get(scope.key(name, sections))
    found = (routine, role) if routine else step_called(item.text, role, _SECTIONS, symbols, scope)
    if not found:
        raise _no_step(rule, item, role, symbols)
    routine = found[0]
    assert routine.definition is not None
    if role == "allow" and routine.section == "actions" and "when" not in routine.definition.fields:
        routine.definition.fields.doubt("when")
        message = (
            f"`{routine.name}` is allowed unless a rule forbids it, so this would change nothing"
        )
        if routine.name != PLAY:
            raise rules_error("bad-rule", message, item.span, "drop the rule that forbids it")
        fixes = tuple(gates_meant(rule, item, symbols))
        meant = [fix.text for fix in fixes] or PLAY_GATES
        hint = ", or ".join(f"`allow: {gate}` to let it go {PLAY_GATES[gate][0]}" for gate in meant)
        raise RulesError([Diagnostic("bad-rule", message, item.span, f"write {hint}", fixes=fixes)])
    return found


def _no_step(rule: Definition, item: Scalar, role: str, symbols: Symbols) -> RulesError:
    name, sections = identifier(item.text), ROLES[role][0]
    wanted = " or ".join(section[:-1] for section in sections)
    if routine := symbols.routines.get(name):
        roles = [f"`{r}`" for r, (takes, _) in ROLES.items() if routine.section in takes]
        message = f"`{role}` needs a {wanted}, but `{name}` is among the {routine.section}"
        hint = f"it takes {' or '.join(roles)}"
        if role == "forbid" and routine.is_verb:
            hint = f"to cancel a verb, write `instead: {name}` with no `do`"
            if "when" not in rule.fields:
                # Nobody means that a card may never be played at all.
                return rules_error("bad-rule", message, item.span, hint)
        error = rules_error("bad-rule", message, item.span, hint)
    else:
        fitting = [other.name for other in symbols.routines.values() if other.section in sections]
        message = f"`{role}` needs a {wanted}, and there is none called `{item.text}`"
        slips = slips_for(name, fitting)
        if len(slips) > 1:
            hint = f"did you mean {' or '.join(f'`{slip}`' for slip in slips)}?"
        else:
            hint = suggest(name, fitting) if slips else _USUAL_STEPS.get(role, "")
        error = rules_error("unknown-name", message, item.span, hint or suggest(name, fitting))
    fixes = list(step_meant(rule, role, item, symbols))
    return error.fixed_by(*fixes) if fixes else error


def _check_work(rule: Definition, role: str, routine: Routine, symbols: Symbols) -> None:
    needed: tuple[str, ...] = ()
    if role in ("before", "after"):
        needed = ("do",)
    elif role == "adjust":
        needed = ADJUSTMENTS
        refuse_fraction(rule)
        if routine.is_verb and "amount" not in routine.parameters:
            verbs = [
                n
                for n, r in symbols.routines.items()
                if "amount" in r.parameters and not is_private(n)
            ]
            hint = f"adjust a function that gives a number, or one of {', '.join(verbs[:12])}"
            raise rules_error(
                "bad-rule", f"`{routine.name}` has no `amount` to adjust", rule.span, hint
            )
    elif role == "instead":
        needed, wrong = ((), "value") if routine.is_verb else (("value",), "do")
        if wrong in rule.fields:
            message = f"`{wrong}` cannot replace the {routine.section[:-1]} `{routine.name}`"
            raise rules_error("bad-rule", message, rule.fields.nodes[wrong].span)
    if needed and not any(key in rule.fields for key in needed):
        rule.fields.doubt(*needed)
        keys = " or ".join(f"`{key}`" for key in needed)
        raise rules_error("missing-key", f"the rule `{rule.name}` needs {keys}", rule.span)


def _stage(rule: Definition, routine: Routine) -> str:
    assert routine.definition is not None
    stages = stages_of(routine)
    named = rule.fields.scalar("stage") or routine.definition.fields.scalar("usual_stage")
    if named is None:
        return stages[0] if stages else ""
    if identifier(named.text) not in stages:
        routine.definition.fields.doubt("stages")
        message = f"`{routine.name}` has no stage `{named.text}`"
        raise rules_error("unknown-name", message, named.span, suggest(named.text, stages))
    return identifier(named.text)


def _ordered(attached: list[Attachment], stages: list[str]) -> list[Attachment]:
    """By stage, then as the rules declare, then by name."""
    by_name = {attachment.rule.name: attachment for attachment in attached}
    key = {name: (stages.index(a.stage) if a.stage else 0, name) for name, a in by_name.items()}
    waits_for: dict[str, set[str]] = {name: set() for name in by_name}
    frees: dict[str, list[str]] = {name: [] for name in by_name}
    for name, attachment in by_name.items():
        for other in filter(by_name.__contains__, dict.fromkeys(attachment.follows)):
            if key[other][0] > key[name][0]:
                message = f"`{name}` cannot run after `{other}`, whose stage is later"
                hint = f"give it `stage: {by_name[other].stage}`"
                raise rules_error("conflict", message, attachment.rule.span, hint)
            first, second = (name, other) if attachment.role == "instead" else (other, name)
            waits_for[second].add(first)
            frees[first].append(second)
    ready = sorted(key[name] for name, others in waits_for.items() if not others)
    order = []
    while ready:
        name = heapq.heappop(ready)[1]
        order.append(by_name[name])
        for freed in frees[name]:
            waits_for[freed].discard(name)
            if not waits_for[freed]:
                heapq.heappush(ready, key[freed])
    if stuck := [by_name[name].rule for name, others in waits_for.items() if others]:
        names = ", ".join(f"`{rule.name}`" for rule in stuck)
        places = [(rule.span, f"`{rule.name}` is here") for rule in stuck[1:]]
        raise rules_error(
            "cycle", f"the order of {names} goes in a circle", stuck[0].span, "", *places
        )
    return order
