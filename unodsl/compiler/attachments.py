"""Works out what each rule is attached to, and the order in which rules run."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from unodsl.compiler.definitions import Definition, Definitions
from unodsl.compiler.symbols import Routine, Symbols
from unodsl.diagnostics import Report, RulesError, rules_error, suggest
from unodsl.names import identifier, slug
from unodsl.program.model import Role
from unodsl.syntax.nodes import Scalar

ADJUSTMENTS = ("add", "multiply", "divide", "at_least", "at_most")

# For each role: the sections that it can be attached to, and the keys that go with it.
_ROLES = {
    "allow": (("gates", "actions"), ()),
    "forbid": (("gates", "actions"), ()),
    "before": (("verbs", "actions"), ("do", "runs_after")),
    "after": (("verbs", "actions"), ("do", "stage", "runs_after")),
    "instead": (("verbs", "actions", "functions"), ("do", "value", "wins_over")),
    "adjust": (("verbs", "functions"), ADJUSTMENTS),
}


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
            for target, attachment in _attachments(rule, symbols, merged):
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
    rule: Definition, symbols: Symbols, merged: Definitions
) -> Iterator[tuple[str, Attachment]]:
    fields = rule.fields
    roles = [role for role in _ROLES if fields.items(role)]
    if not roles:
        fields.doubt(*_ROLES)
    if len(roles) != 1:
        span = fields.nodes[roles[1]].span if roles else rule.span
        message = f"the rule `{rule.name}` needs exactly one of {', '.join(_ROLES)}"
        raise rules_error("bad-rule", message, span, "write one rule for each" if roles else "")
    role = roles[0]
    sections, keys = _ROLES[role]
    for key in (
        key for key in fields.nodes if key not in {"about", "when", "change", *keys, *_ROLES}
    ):
        owners = " or ".join(f"`{name}`" for name, (_, own) in _ROLES.items() if key in own)
        message = f"`{key}` does not go with `{role}`"
        raise rules_error("bad-rule", message, fields.nodes[key].span, f"it goes with {owners}")
    follows = (*fields.scalars("runs_after"), *fields.scalars("wins_over"))
    for item in follows:
        if (
            slug(item.text) not in merged["rules"]
            and slug(item.text) not in merged.dropped["rules"]
        ):
            message = f"there is no rule `{item.text}`"
            raise rules_error(
                "unknown-name", message, item.span, suggest(item.text, merged["rules"])
            )
    for item in fields.scalars(role):
        routine = _target(item, role, sections, symbols)
        _check_work(rule, role, routine, symbols)
        stage = _stage(rule, routine) if role == "after" else ""
        names = tuple(slug(item.text) for item in follows)
        yield routine.name, Attachment(rule, cast(Role, role), stage, names)


def _target(item: Scalar, role: str, sections: tuple[str, ...], symbols: Symbols) -> Routine:
    name = identifier(item.text)
    routine = symbols.routines.get(name)
    if name in symbols.broken:
        raise RulesError([])
    if routine is None or routine.section not in sections:
        fitting = [other.name for other in symbols.routines.values() if other.section in sections]
        wanted = " or ".join(section[:-1] for section in sections)
        message = f"`{role}` needs a {wanted}, and there is none called `{item.text}`"
        if routine:
            roles = [f"`{r}`" for r, (takes, _) in _ROLES.items() if routine.section in takes]
            message = f"`{role}` needs a {wanted}, but `{name}` is among the {routine.section}"
            hint = f"it takes {' or '.join(roles)}"
            if role == "forbid" and routine.is_verb:
                hint = f"to cancel a verb, write `instead: {name}` with no `do`"
            raise rules_error("bad-rule", message, item.span, hint)
        raise rules_error("unknown-name", message, item.span, suggest(name, fitting))
    assert routine.definition is not None
    if role == "allow" and routine.section == "actions" and "when" not in routine.definition.fields:
        routine.definition.fields.doubt("when")
        gates = [
            other.name
            for other in symbols.routines.values()
            if other.section == "gates" and other.parameters.keys() == routine.parameters.keys()
        ]
        message = f"`{name}` is allowed unless a rule forbids it, so this would change nothing"
        hint = (
            f"allow one of the gates {', '.join(gates)}"
            if gates
            else "drop the rule that forbids it"
        )
        raise rules_error("bad-rule", message, item.span, hint)
    return routine


def _check_work(rule: Definition, role: str, routine: Routine, symbols: Symbols) -> None:
    needed: tuple[str, ...] = ()
    if role in ("before", "after"):
        needed = ("do",)
    elif role == "adjust":
        needed = ADJUSTMENTS
        if routine.is_verb and "amount" not in routine.parameters:
            verbs = [r.name for r in symbols.routines.values() if "amount" in r.parameters]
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
