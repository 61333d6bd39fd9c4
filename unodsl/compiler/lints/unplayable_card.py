"""A card that can never be played: it has no copies, it is always forbidden, or nothing lets it."""

from collections.abc import Iterator

from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic
from unodsl.program.code import FALSE, TRUE, Const, Expr, Load, Local, Op, op
from unodsl.program.fold import fold_all, terms_of
from unodsl.program.model import Program, Rule
from unodsl.program.walk import replace_all, subexpressions

_MOST_NAMED = 4


def check(subject: Subject) -> Iterator[Diagnostic]:
    yield from _always_forbidden(subject)
    program = subject.program
    faces = {card.kind: face for face, card in enumerate(program.faces)}
    allowing = [rule for rule in program.rules if rule.role == "allow" and not rule.in_base]
    dealt = _dealt(program)
    for kind in program.kinds:
        entry, face = subject.entries.get(kind.span), faces.get(kind.name)
        if entry is None:
            continue
        never = f"the card `{kind.name}` can never be played"
        if face is None:
            hint = "give it `per_color` or `wilds`"
            yield warning(
                "unplayable-card", f"{never}: the deck has no copy of it", kind.span, hint
            )
        elif (
            "copies" in entry
            and face in dealt
            and all(_given(rule, face) == FALSE for rule in allowing if _card_of(rule))
        ):
            message = f"{never}: it has no colour and is no wild, so it matches no other card"
            hint = "give it `wilds` or `per_color` in place of `copies`, or add `allow: match`"
            yield warning("unplayable-card", message, kind.span, hint)


def _always_forbidden(subject: Subject) -> Iterator[Diagnostic]:
    program = subject.program
    takers = [a.name for a in program.actions if a.takes == "card" and a.kind == "move"]
    # With several such actions, one may be the way to play what a rule keeps from another.
    if len(takers) != 1:
        return
    dealt = sorted(_dealt(program))
    for rule in subject.own_rules:
        if rule.role != "forbid" or rule.target not in takers:
            continue
        if not _only_about_the_card(rule):
            continue
        names = [str(program.faces[face]) for face in dealt if _given(rule, face) == TRUE]
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            message = (
                f"{', '.join(names[:_MOST_NAMED])}{more} can never be played: "
                f"the rule `{rule.name}` always forbids it"
            )
            yield warning(
                "unplayable-card", message, rule.span, "narrow its `when`, or drop the card"
            )


def _only_about_the_card(rule: Rule) -> bool:
    """Whether no part that must hold is about the table. It saves trying every face."""
    return not any(
        isinstance(part, Load)
        for term in terms_of("and", fold_all(rule.test or TRUE))
        if not (isinstance(term, Op) and term.name == "or")
        for part in subexpressions(term)
    )


def _dealt(program: Program) -> set[int]:
    main = (piece for piece in program.pieces if piece.home == program.kernel.draw_pile)
    return {face for piece in main for face in piece.faces}


def _card_of(rule: Rule) -> Local | None:
    return dict(rule.parameters).get("card")


def _given(rule: Rule, face: int) -> Expr:
    """What is left of the rule's condition once its card is known to show this face."""
    card, test = _card_of(rule), rule.test or TRUE
    return fold_all(replace_all(test, op("face", card), Const(face)) if card else test)
