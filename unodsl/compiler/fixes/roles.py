"""Fixes for a rule that names no step, or a step that cannot do what it wants."""

import re
from collections.abc import Callable, Iterator

from unodsl.compiler.definitions import Definition
from unodsl.compiler.fixes.edits import adding_key, key_of, rewriting
from unodsl.compiler.kernel import ANSWER, FOLLOW_UP, MATCH, OUT_OF_TURN, PLAY
from unodsl.compiler.symbols import Symbols
from unodsl.diagnostics import Edit, Fix, rules_error
from unodsl.names import fold
from unodsl.syntax.english import ARTICLES, root, stem
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import code_of

# The gates of the base that let a card be played, each with what it opens and the words that a
# rule which means it is apt to use.
PLAY_GATES = {
    ANSWER: ("on a debt", r"\b(debt|ow(e|es|ed|ing)\b|answer|stack|block|cancel|defend|deflect)"),
    OUT_OF_TURN: ("out of turn", r"(out of|not|n't) (\w+ )?turn|(jump|cut)\w* in\b|interrupt"),
    FOLLOW_UP: ("as a second card", r"(same|one) (turn|go)\b|together|(second|both) cards?"),
    MATCH: ("on the top card", ""),
}
_GOING_OUT = ({"go", "out"}, {"win"}, {"finish"}, {"last"})


def gates_meant(rule: Definition, item: Scalar, symbols: Symbols) -> list[Fix]:
    """For `allow: play`, by what the rule says of itself."""
    said = fold(f"{item.text} {rule.about} {rule.fields.text('when')}")
    gates = [gate for gate, (_, signs) in PLAY_GATES.items() if signs and re.search(signs, said)]
    if not gates and _is_on_a_draw_card(rule, symbols):
        gates = [ANSWER, MATCH]
    return [Fix.replacing(item.span, gate) for gate in gates or [MATCH] if gate in symbols.routines]


def step_meant(rule: Definition, role: str, item: Scalar, symbols: Symbols) -> Iterator[Fix]:
    """For `forbid: play wild4`, `after: 7` and `forbid: going out`, which say when as well."""
    words = fold(item.text).replace("_", " ").replace("-", " ").split()
    if PLAY not in symbols.routines or not words:
        return
    plays = root(words[0]) == "play"
    if plays and role == "allow" and not _describes(words[1:], symbols):
        yield from gates_meant(rule, item, symbols)
        return
    rest = [word for word in words[plays:] if root(word) != "play" and word != "is"]
    if role == "forbid" and {root(w) for w in rest if stem(w) != "card"} in _GOING_OUT:
        condition = "card is their last card"
    elif _describes(rest, symbols):
        condition = f"card is {' '.join(rest)}"
    else:
        return
    steps = [fix.text for fix in gates_meant(rule, item, symbols)] if role == "allow" else [PLAY]
    if narrowing := _narrowed(rule, item, condition):
        for step in steps:
            yield Fix(
                f"{role}: {step}, when: {narrowing.text}", (Edit(item.span, step), *narrowing.edits)
            )


def role_meant(
    rule: Definition, symbols: Symbols, is_step: Callable[[Scalar], bool]
) -> Iterator[Fix]:
    """For a rule with no role: its `when` names a step, or else is about a card that is played."""
    when, work = rule.fields.scalar("when"), rule.fields.scalar("do")
    if when and work and is_step(when) and (key := key_of(when)):
        yield Fix(f"after: {when.text}", (Edit(key, "after"),))
    elif when and work and PLAY in symbols.routines and re.search(r"\bcard\b|\bplay", when.text):
        is_permission = re.search(r"\b(can|cannot|may|allow|forbid)\b|can't", fold(work.text))
        if not is_permission and (key := key_of(when)):
            gap = ", " if when.in_flow else "\n" + " " * (key.column - 1)
            yield Fix(f"after: {PLAY}", (Edit(key, f"after: {PLAY}{gap}{key.text}"),))


def refuse_fraction(rule: Definition) -> None:
    """`multiply: 0.5` is `divide: 2`."""
    factor = rule.fields.scalar("multiply")
    if not factor or not re.fullmatch(
        r"\d{0,6}[.,]\d{1,6}|1 ?/ ?[1-9]\d{0,5}", factor.text.strip()
    ):
        return
    from fractions import Fraction

    error = rules_error(
        "bad-value", "numbers are whole, so this factor cannot be used", factor.span
    )
    top, bottom = Fraction(factor.text.replace(",", ".").replace(" ", "")).as_integer_ratio()
    if "divide" in rule.fields or not (key := key_of(factor)):
        raise error
    if top == 1:
        raise error.fixed_by(Fix.replacing(key.to(factor.span), f"divide: {bottom}"))
    edits = Edit(factor.span, str(top)), adding_key(factor, "divide", str(bottom))
    raise error.fixed_by(Fix(f"multiply: {top}, divide: {bottom}", edits))


def _narrowed(rule: Definition, item: Scalar, condition: str) -> Fix | None:
    if when := rule.fields.scalar("when"):
        code = code_of(when).strip()
        is_loose = re.search(r"\b(or|where|if)\b|\|", code)
        is_here = when.span.source == item.span.source and "#" not in code
        return (
            rewriting(when, f"{condition} and {f'({code})' if is_loose else code}")
            if is_here
            else None
        )
    is_alone = item.span.source.text[: item.span.start].rstrip().endswith(":")
    return Fix(condition, (adding_key(item, "when", condition),)) if is_alone else None


def _describes(words: list[str], symbols: Symbols) -> bool:
    rest = [w for w in words if w not in (*ARTICLES, *symbols.deck.colors) and stem(w) != "card"]
    is_colored = any(word in symbols.deck.colors for word in words)
    return symbols.deck.kind_called(" ".join(rest)) is not None if rest else is_colored


def _is_on_a_draw_card(rule: Definition, symbols: Symbols) -> bool:
    """Such a rule may be meant to answer the card, or only to follow it once it is paid for."""
    for named in re.findall(
        r"\btop (?:card )?is (?:an? )?([\w +]+?)(?= and | or |\)|$)", fold(rule.fields.text("when"))
    ):
        kind = symbols.deck.kind_called(named)
        faces = [
            face
            for face in symbols.deck.faces
            if kind is not None and face.kind == symbols.deck.kinds[kind].name
        ]
        if any("+" in face.icon for face in faces):
            return True
    return False
