"""`top` or `color` after a play, when they no longer tell what the card went on."""

import re
from collections.abc import Iterator

from unodsl.compiler.kernel import CARD_PLAYED_ON, PLAYED_ON, PREVIOUS_COLOR, TOP
from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.compiler.symbols import Mention
from unodsl.diagnostics import Diagnostic, Edit
from unodsl.program.code import Do, Expr, Load, Op, Run
from unodsl.program.model import TRUTH
from unodsl.program.walk import statements, subexpressions

_ABOUT_THE_PILE = re.compile(
    r"\b(on (top of )?(an?|any|the same)\b|onto|cover|under|beneath|below|previous|before it|pile)",
    re.IGNORECASE,
)


def check(subject: Subject) -> Iterator[Diagnostic]:
    if PLAYED_ON not in subject.definitions.by_name:
        return
    for code in subject.code:
        if code.follows_play and (code.is_condition or not _changes_the_pile(subject, code)):
            yield from _top(subject, code)
            yield from _color(subject, code)


def _top(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    top, card = subject.call(TOP), code.parameter("card")
    tops = [m for m in code.where(lambda expr: expr == top) if not _is_in_text(code, m)]
    if code.entry.fields.text("stage"):
        # At a later stage, `card == top` asks whether an effect has covered the card.
        checks = code.where(lambda e: isinstance(e, Op) and set(e.args) == {top, card})
        tops = [m for m in tops if not any(m.term.span.is_within(c.term.span) for c in checks)]
    if not top or not tops:
        return
    uses_card = code.rule.role == "effect" or any(
        mention.code == card
        for other in subject.code
        if other.entry is code.entry
        for mention in other.mentions
    )
    is_plain = uses_card or _ABOUT_THE_PILE.search(code.entry.about)
    if not is_plain and code.entry.about:
        return
    colors = code.where(lambda expr: subject.is_attribute(expr, "color", top))
    rest = [m for m in tops if not any(m.term.span.is_within(c.term.span) for c in colors)]
    played_on = subject.base_name(PLAYED_ON, CARD_PLAYED_ON)
    previous_color = subject.base_name(PREVIOUS_COLOR, "the old color")
    edits = [Edit(mention.term.span, played_on) for mention in rest]
    edits += [Edit(mention.term.span, previous_color) for mention in colors]
    fixes = [code.fix(*edits)]
    fixes += [] if is_plain else [code.fix(*(Edit(m.term.span, "card") for m in tops))]
    message = "by now `top` is the card that was just played, and not the one that it went on"
    yield warning("already-played", message, tops[0].term.span).fixed_by(*fixes)


def _color(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    color, card = Load(subject.program.kernel.color), code.parameter("card")

    def compares(expr: Expr | Run) -> bool:
        if not isinstance(expr, Op) or expr.name not in ("eq", "not"):
            return False
        sides = (
            expr.args[0].args if expr.name == "not" and isinstance(expr.args[0], Op) else expr.args
        )
        return color in sides and any(subject.is_attribute(side, "color", card) for side in sides)

    tests = [mention for mention in code.where(compares) if mention.type == TRUTH]
    spans = [
        mention.term.span
        for mention in code.where(lambda expr: expr == color)
        if any(mention.term.span.is_within(test.term.span) for test in tests)
    ]
    if spans:
        previous_color = subject.base_name(PREVIOUS_COLOR, "the old color")
        message = "by now the colour in force is that of the card that was just played"
        fix = code.fix(*(Edit(span, previous_color) for span in spans))
        yield warning("already-played", message, spans[0]).fixed_by(fix)


def _is_in_text(code: Code, mention: Mention) -> bool:
    span = mention.term.span
    line = span.source.text[
        max(span.start - span.column + 1, code.scalar.span.start + 1) : span.start
    ]
    return line.rfind("{") > line.rfind("}")


def _changes_the_pile(subject: Subject, code: Code) -> bool:
    """Whether the effect may itself bring another card to the top. A refill does not."""
    program = subject.program
    discard, draw_pile = Load(program.kernel.discard), Load(program.kernel.draw_pile)
    own = (stmt for stmt in statements(code.rule.body) if isinstance(stmt, Do))
    return any(discard in subexpressions(*stmt.args) for stmt in own) or any(
        isinstance(stmt, Do)
        and stmt.name != "tuck"
        and discard in stmt.args
        and draw_pile not in stmt.args
        for stmt in subject.steps_run_by(code.rule)
    )
