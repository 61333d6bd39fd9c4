"""Specialises each action for all that is known as it begins.

Its gate holds then, and so does whatever the deal and every action leave the same: `settled`. An
action on a card also gets a second, shorter body for the most common sort of card.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from unodsl.program.code import Block, Const, Expr, If, Load, Local, Lookup, Procedure, op
from unodsl.program.model import ActionRule
from unodsl.program.plan.facts import Facts
from unodsl.program.plan.optimizer import Optimizer
from unodsl.program.plan.pruning import pruned
from unodsl.program.walk import expressions, statements, subexpressions

# A second body is for at least this share of the deck, and at most that share of the length.
_COMMON, _SHORTER = 0.4, 0.8


def specialised(
    optimizer: Optimizer, procedures: Mapping[int, Procedure]
) -> tuple[dict[int, Procedure], dict[int, int]]:
    """The actions' procedures, and the variables that are settled, each with its value."""
    program, reasoner = optimizer.program, optimizer.reasoner
    dealt = reasoner.block(procedures[program.steps.open_round].body, {})[1] or {}
    settled = {
        place: fact
        for place, fact in dealt.items()
        if isinstance(place, Load) and place.index is None and isinstance(fact[0], Const)
        if program.variables[place.variable].lasts != "match"
    }
    while True:
        found: dict[int, Procedure] = {}
        for action in program.actions:
            entry = procedures[action.run]
            body, after = _specialised(optimizer, action, entry, dict(settled.items()))
            found[action.run] = replace(entry, body=body)
            kept = {p: f for p, f in settled.items() if all(a.get(p) == f for a in after)}
            if len(kept) < len(settled):
                settled = kept
                break
        else:
            values = {p.variable: v.value for p, (v, _) in settled.items() if isinstance(v, Const)}
            return found, values


def _specialised(
    optimizer: Optimizer, action: ActionRule, entry: Procedure, facts: Facts
) -> tuple[Block, list[Facts]]:
    """The body, and what is known at each of its ends."""
    reasoner, gate = optimizer.reasoner, optimizer.function(action.gate).value
    ends: list[Facts] = []

    def under(known: Facts) -> Block:
        known = reasoner.assuming(known, reasoner.expr(gate, known), True)
        body, after = reasoner.block(entry.body, known)
        ends.extend([] if after is None else [after])
        return pruned(body, optimizer.reads)

    general = under(facts)
    if action.takes != "card":
        return general, ends
    card = entry.parameters[1]
    faces, tests = _common(optimizer, card, [*expressions(general), *subexpressions(gate)])
    for test, truth in tests.items():
        facts = reasoner.assuming(facts, test, truth)
    common = under(facts) if tests else general
    if _length(common) > _SHORTER * _length(general):
        return general, ends
    is_common = (int(face in faces) for face in range(len(optimizer.program.faces) + 1))
    return (If(Lookup(tuple(is_common), op("face", card)), common, general),), ends


def _common(
    optimizer: Optimizer, card: Local, parts: list[Expr]
) -> tuple[set[int], dict[Expr, bool]]:
    """Many faces, and the tests of the card on which they all agree."""
    pieces = optimizer.program.pieces
    copies = Counter(face for piece in pieces for face in piece.faces)
    faces, tests = set(copies), dict[Expr, bool]()
    for part in parts:
        if not (isinstance(part, Lookup) and not part.of_faces and {*part.table} <= {0, 1}):
            continue
        for truth in (False, True) if part.index == op("face", card) else ():
            rest = {face for face in faces if part.table[face] == truth}
            if part not in tests and sum(copies[face] for face in rest) >= _COMMON * copies.total():
                faces, tests[part] = rest, truth
    return faces, tests


def _length(body: Block) -> int:
    return sum(1 for _ in statements(body)) + sum(1 for _ in expressions(body))
