"""Translates a refusal, which the engine gives as finished English.

A refusal is one of the engine's own sentences, or quotes rules as `about [name]`, or both.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unodsl.i18n.language import Language

SENTENCES = (
    "{seat} does not hold {card}.",
    "{seat} is out of this round.",
    "It is {seat}'s turn.",
    "`{action}` is not possible now. {rules}",
    "No action was given.",
    "That is too long to be an action.",
    "The game is over.",
    "Play waits for an answer from {seat}: {prompt}",
    "`{typed}` does not answer the question ({prompt}). Try: {actions}.",
    "`{typed}` is no card or action of this game.",
    "`{typed}` is no card or action of this game; did you mean `{action}`?",
    "`{typed}` is no card or action of this game; choose from {actions}",
    "`{typed}` could mean {choices}.",
    "{n} players cannot play {name}. {rules}",
)


def translate_reason(language: "Language", reason: str, names: Sequence[str]) -> str:
    if not language.translates and not names:
        return reason
    for sentence in SENTENCES:
        if found := _unfilled(sentence, reason):
            values = {slot: _part(language, slot, text, names) for slot, text in found[0].items()}
            return language.text(sentence, **values)
    return _quoted_rules(language, reason)


def _unfilled(template: str, text: str) -> list[dict[str, str]]:
    """What stands in each slot, if the text is that template filled."""
    pieces = re.split(r"\{([^{}]*)\}", template)
    slots = pieces[1::2]
    pattern = re.escape(pieces[0]) + "".join(
        (r"(p\d+(?:, p\d+)*)" if slot == "seat" else "(.+?)") + re.escape(after)
        for slot, after in zip(slots, pieces[2::2], strict=True)
    )
    found = re.fullmatch(pattern, text)
    return [dict(zip(slots, found.groups(), strict=True))] if found else []


def _part(language: "Language", slot: str, text: str, names: Sequence[str]) -> str:
    match slot:
        case "seat" | "card" | "action" | "actions" | "typed":
            return ", ".join(_phrase(language, item, names) for item in text.split(", "))
        case "choices":
            choices = [_phrase(language, item, names) for item in text.split(" or ")]
            return f" {language.text('or')} ".join(choices)
        case "prompt":
            return _prompt(language, text, names)
        case "rules":
            return _quoted_rules(language, text)
        case "name":
            return language.about(text)
    return text


def _phrase(language: "Language", text: str, names: Sequence[str]) -> str:
    """A card, a seat or a word, or an action that ends in one."""
    faces = language.program.faces if language.program else ()
    if card := next((card for card in faces if card.name == text), None):
        return language.card(card)
    if re.fullmatch(r"p[1-9]\d?", text) and int(text[1:]) <= len(names):
        return names[int(text[1:]) - 1]
    word, _, rest = text.partition(" ")
    return (
        f"{language.about(word)} {_phrase(language, rest, names)}" if rest else language.word(word)
    )


def _prompt(language: "Language", text: str, names: Sequence[str]) -> str:
    program = language.program
    for template in (
        [program.messages[p.message].template for p in program.prompts] if program else []
    ):
        # A stranger's template with many slots would take too long to match.
        if template.count("{") <= 3 and (found := _unfilled(template, text)):
            values = {slot: _phrase(language, part, names) for slot, part in found[0].items()}
            forms = {f"{slot}:object": words for slot, words in values.items()}
            return language.text(template, **values, **forms)
    return language.about(text)


def _quoted_rules(language: "Language", text: str) -> str:
    program = language.program
    quoted = [(r.about, r.name) for r in program.rules] if program else []
    quoted += [(a.about, a.name) for a in program.actions] if program else []
    for about, name in quoted:
        text = text.replace(f"{about} [{name}]", f"{language.about(about)} [{name}]")
    return text
