"""A name that means something narrower or other than people take it for."""

import re
from collections.abc import Iterator

from unodsl.compiler.fixes.edits import key_of
from unodsl.compiler.kernel import BEFORE_THE_START, FIRST_CARD, OPEN_ROUND, TOP
from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, Edit, Fix
from unodsl.program.code import Const, Load, Store
from unodsl.program.model import KIND, TRUTH
from unodsl.program.walk import statements
from unodsl.syntax.tree import Term

_WILDS = re.compile(r"\b(wilds|(an?|any|either|every|no) wild\b(?! (draw|\+))|wild cards?)")
_ONE_KIND = re.compile(r"\b(plain|ordinary|normal|regular|simple|but not|except)\b", re.IGNORECASE)
_NO_COLOR_OF_ITS_OWN = "a wild on top has no colour of its own, whatever colour was named for it"


def check(subject: Subject) -> Iterator[Diagnostic]:
    for rule in subject.own_rules:
        if (rule.role, rule.target) == ("instead", TOP):
            message = (
                "the rules then use this card, but screens, views and tests show the last discard"
            )
            hint = "to change what a card must match, write a rule with `allow: match`"
            yield warning("misread-name", message, rule.span, hint)
    for code in subject.code:
        yield from _one_wild(subject, code)
        yield from _no_start_card(subject, code)
        if code.is_condition:
            yield from _color_of_a_wild(subject, code)
            yield from _wild_on_top(subject, code)
            yield from _hand_size(code)


def _one_wild(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    """`card is wild` asks for the kind of that name, though the rule speaks of wilds at large."""
    program, about = subject.program, code.entry.about
    others = sorted({card.kind for card in program.faces if card.wild} - {"wild"})
    named = [m for m in code.mentions if m.type == KIND and isinstance(m.code, Const)]
    kinds = {program.kinds[m.code.value].name for m in named if isinstance(m.code, Const)}
    if not others or not _WILDS.search(about) or _ONE_KIND.search(about) or kinds & set(others):
        return
    wilds = [m.term.span for m in named if m.term.name == "wild" and m.term.span.text.isalpha()]
    if wilds:
        message = f"`wild` is the one card of that name, and leaves out {', '.join(others[:3])}"
        fix = code.fix(*(Edit(span, "a wild") for span in dict.fromkeys(wilds)))
        found = warning("misread-name", message, wilds[0]).fixed_by(fix)
        yield found


def _no_start_card(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    if code.rule.target not in BEFORE_THE_START:
        return
    about_it = (subject.call(TOP), subject.call(FIRST_CARD), Load(subject.program.kernel.color))
    assigned = {s.variable for s in statements(code.rule.body) if isinstance(s, Store)}
    if subject.program.kernel.color in assigned or code.rule.role == "instead":
        return
    for mention in code.where(lambda expr: expr in about_it)[:1]:
        message = f"at `{code.rule.target}` no card has been turned up yet"
        later = f"before: {OPEN_ROUND}"
        found = warning("misread-name", message, mention.term.span, f"write `{later}`")
        items = code.entry.fields.scalars(code.rule.role)
        if len(items) == 1 and (key := key_of(items[0])):
            found = found.fixed_by(Fix(later, (Edit(key.to(items[0].span), later),)))
        yield found


def _color_of_a_wild(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    top = subject.call(TOP)
    colors = code.where(lambda expr: top is not None and subject.is_attribute(expr, "color", top))
    tops = code.where(lambda expr: expr == top)
    minds_it = len(tops) > len(colors) or any(m.term.name == "color" for m in code.mentions)
    has_wilds = any(card.wild for card in subject.program.faces)
    asks_for_none = any(mention.term.name == "none" for mention in code.mentions)
    if colors and has_wilds and not (minds_it or asks_for_none or code.follows_play):
        fix = code.fix(*(Edit(mention.term.span, "color") for mention in colors))
        yield warning("misread-name", _NO_COLOR_OF_ITS_OWN, colors[0].term.span).fixed_by(fix)


def _wild_on_top(subject: Subject, code: Code) -> Iterator[Diagnostic]:
    """The same, in the words `top is red`."""
    program, top = subject.program, subject.call(TOP)
    tops = code.where(lambda expr: expr == top)
    if not top or code.follows_play or not any(card.wild for card in program.faces):
        return
    tests = [
        mention.term.span
        for mention in code.mentions
        if mention.type == TRUTH
        and (said := re.fullmatch(r".+ is (?:not )?(\w+)", mention.term.span.text))
        and said[1].lower() in program.colors
    ]
    spans = [m.term.span for m in tops if any(m.term.span.start == test.start for test in tests)]
    if spans and len(spans) == len(tops):
        fix = code.fix(*(Edit(span, "the color") for span in spans))
        yield warning("misread-name", _NO_COLOR_OF_ITS_OWN, spans[0]).fixed_by(fix)


def _hand_size(code: Code) -> Iterator[Diagnostic]:
    """`hand_size > 10` is about the deal, and the same for the whole game."""
    for mention in code.mentions if code.parameter("player") else ():
        sides: tuple[Term, ...] = mention.term.parts
        is_test = mention.type == TRUTH and {side.form for side in sides} == {"name", "number"}
        for side in sides if is_test and not re.search(r"\bdeal", code.entry.about) else ():
            if side.name == "hand_size" and side.span.is_within(code.scalar.span):
                message = "`hand_size` is how many cards are dealt, and not how many a player holds"
                fix = code.fix(Edit(side.span, "count(player.hand)"))
                yield warning("misread-name", message, side.span).fixed_by(fix)
