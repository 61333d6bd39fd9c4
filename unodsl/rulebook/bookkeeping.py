"""Tells the rules that people care about from those that only serve other rules."""

from unodsl.program.code import Assign, If, Store
from unodsl.program.model import Program, Rule
from unodsl.program.walk import statements


def bookkeeping_rules(program: Program) -> frozenset[str]:
    """The bundled rules that just set variables of their own file, which no screen shows."""
    acting = {rule.name for rule in program.rules if not _only_takes_notes(rule, program)}
    return frozenset(rule.name for rule in program.rules) - acting


def _only_takes_notes(rule: Rule, program: Program) -> bool:
    source = rule.span.source
    variables = (
        program.variables[step.variable] if isinstance(step, Store) else None
        for step in statements(rule.body)
        if not isinstance(step, (Assign, If))
    )
    return (
        source.bundled
        and rule.role in ("before", "after")
        and all(v and v.span and v.span.source == source and not v.label for v in variables)
    )
