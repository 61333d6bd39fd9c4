"""Faults of the rules that only show in play."""

from collections.abc import Sequence

from unodsl import limits
from unodsl.diagnostics import Diagnostic, RulesError, Span
from unodsl.program.model import Program

_MEANINGS = {
    "none": "a seat or card that is needed here is none",
    "division": "this divides by 0",
    "overflow": f"a number went past the limit of ±{limits.NUMBER:,}",
    "long-list": f"a list went past the limit of {limits.LIST_ITEMS:,} items",
    "steps": f"one action went past the limit of {limits.STEPS:,} steps",
    "depth": f"rules set each other off past the limit of {limits.RULE_DEPTH} deep",
}


class RuleFault(RulesError):
    """The rules broke down in play. The game is as it was before the action."""


def rule_fault(
    program: Program, code: str, site: int, chain: Sequence[int] = (), action: Span | None = None
) -> RuleFault:
    """`chain` holds the rules that were in progress, outermost first, and `action` is where the
    action that began it all is declared. The fault is put at the user's own place, if any."""
    place = program.sites[site]
    rules = [program.rules[index] for index in dict.fromkeys(chain)]
    message, span = f"in `{place.owner}`, {_MEANINGS[code]}", place.span
    if rules and [rule.name for rule in rules] != [place.owner]:
        message += f", by way of {' → '.join(rule.name for rule in rules)}"
    if span.source.bundled:
        places = [*(rule.span for rule in reversed(rules)), *([action] if action else [])]
        span = next((place for place in places if not place.source.bundled), span)
    related = [(rule.span, f"`{rule.name}` was running") for rule in rules if rule.span != span]
    related += [(place.span, "it stopped here")] if span != place.span else []
    stable = "endless-rules" if code in ("steps", "depth") else "run-time-fault"
    return RuleFault([Diagnostic(stable, message, span, "", tuple(related))])


def stuck(program: Program, seat: int) -> RuleFault:
    own = [part for part in program.parts if not part.is_variant][-1]
    return RuleFault([Diagnostic("no-legal-move", f"p{seat + 1} has no legal move", own.span)])
