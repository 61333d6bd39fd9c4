"""Words for a player that, at this moment of the game, pick another than the one who is meant."""

import re
from collections.abc import Iterator

from unodsl.compiler.fixes.edits import rewriting
from unodsl.compiler.kernel import BEFORE_THE_START, NEXT, OPEN_ROUND, PREVIOUS
from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Diagnostic, Edit
from unodsl.program.code import Each, Load, Lookup, Store, op
from unodsl.program.model import SEAT
from unodsl.program.walk import subexpressions

_PLAYED_BEFORE = re.compile(
    r"\b((played|went|was) (just )?(before|last)|before (you|them|the player))\b", re.IGNORECASE
)


def check(subject: Subject) -> Iterator[Diagnostic]:
    for code in subject.code:
        yield from _out_of_turn(subject, code)
        yield from _after_turning_round(subject, code)
        yield from _leader_before_any_score(subject, code)


def _mentions_of(subject: Subject, code: Code, name: str) -> list[Mention]:
    call = subject.call(name)
    is_of_base = len(subject.definitions.by_name.get(name, ())) == 1
    return code.where(lambda expr: expr == call) if call and is_of_base else []


def _out_of_turn(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    """A call mostly comes once the turn has moved on from whoever makes it."""
    calls = {action.name for action in subject.program.actions if action.kind == "call"}
    if code.rule.target not in calls:
        return
    edits = [
        Edit(mention.term.span, meant)
        for name, meant in ((NEXT, "after(player)"), (PREVIOUS, "before(player)"))
        for mention in _mentions_of(subject, code, name)
    ]
    if edits:
        message = "this counts from whoever's turn it is, and a call can come after the turn"
        yield warning("misread-name", message, edits[0].span).fixed_by(code.fix(*edits))


def _after_turning_round(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    """Only the rule's `about` can tell who played before from who would have been next."""
    rule, card = code.rule, code.parameter("card")
    mentions = _mentions_of(subject, code, PREVIOUS)
    if not (mentions and card and rule.test and _PLAYED_BEFORE.search(code.entry.about)):
        return
    if not code.follows_play or code.entry.fields.text("stage"):
        return
    turning = _kinds_that_turn_round(subject)
    others = tuple(int(face.kind not in turning) for face in subject.program.faces)
    if not subject.can_hold(op("and", rule.test, Lookup((*others, 0), op("face", card)))):
        message = "by now play has changed direction, so whoever played before is the next player"
        fix = code.fix(*(Edit(mention.term.span, "the next player") for mention in mentions))
        yield warning("misread-name", message, mentions[0].term.span).fixed_by(fix)


def _kinds_that_turn_round(subject: Subject) -> set[str]:
    program, kinds = subject.program, set[str]()
    for rule in (rule for rule in program.rules if rule.role == "effect"):
        steps = subject.steps_run_by(rule)
        if any(isinstance(s, Store) and s.variable == program.kernel.clockwise for s in steps):
            kinds.add(rule.name)
    return kinds


def _leader_before_any_score(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    is_early = code.rule.target in (*BEFORE_THE_START, OPEN_ROUND)
    is_guarded = code.entry.fields.text("when") or code.entry.fields.text("unless")
    text, score = code.scalar.text.strip(), subject.program.kernel.score
    if not is_early or is_guarded or re.search(r"\n|\bif\b", text):
        return
    for mention in code.mentions:
        best = mention.code
        if mention.type != SEAT or not (isinstance(best, Each) and best.name == "best"):
            continue
        if any(isinstance(p, Load) and p.variable == score for p in subexpressions(best.body)):
            message = "in the first round nobody has points, and this picks one player all the same"
            fix = rewriting(code.scalar, f"if any(seats where it.score != 0) then {text}")
            yield warning("misread-name", message, mention.term.span).fixed_by(fix)
            return
