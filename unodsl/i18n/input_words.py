"""Reads what a player types in their own language, phrase by phrase."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Protocol

from unodsl.engine.actions import Action
from unodsl.engine.unseen import HIDDEN
from unodsl.program.model import Card, Program

# Words that the engine spells itself.
ENGINE_WORDS = ("yes", "no", "none", HIDDEN)

_LONGEST_PHRASE = 8
_SEAT = re.compile(r"p\d+")
_JOINED = re.compile(r"([^\W\d]+)(\+?\d+)")


def _plain(text: str) -> str:
    """Without case, accents or spacing, so that `Vedä kaksi` can be typed as `veda kaksi`."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not (unicodedata.combining(c) or c.isspace() or c == "_"))


def game_words(program: Program) -> list[str]:
    """Each word that can stand in an action of these rules, other than the kinds of card."""
    marks = [
        word
        for card in program.faces
        for word in card.name.removeprefix(card.color or "").strip().removeprefix(card.kind).split()
    ]
    answers = [
        name
        for prompt in program.prompts
        if prompt.type.name in ("text", *dict(program.words))
        for name in program.names_of(prompt.type)
    ]
    verbs = [*(a.word for a in program.actions), *(prompt.word for prompt in program.prompts)]
    return list(dict.fromkeys([*verbs, *program.colors, *marks, *answers, *ENGINE_WORDS]))


class Translator(Protocol):
    """What a vocabulary needs of a language."""

    def about(self, text: str) -> str: ...
    def kind(self, name: str) -> str: ...
    def card(self, card: Card) -> str: ...
    def synonyms(self, word: str) -> list[str]: ...


class Vocabulary:
    def __init__(self, language: Translator, program: Program | None) -> None:
        named = [(word, language.about(word)) for word in (game_words(program) if program else ())]
        named += (
            [(kind.name, language.kind(kind.name)) for kind in program.kinds] if program else []
        )
        self._english = {
            _plain(synonym): word for word, _ in named for synonym in language.synonyms(word)
        }
        faces = program.faces if program else ()
        named += [(card.name, language.card(card)) for card in faces]
        self._english |= {_plain(own): word for word, own in reversed(named)}
        self._colors = {_plain(language.about(c)): c for c in (program.colors if program else ())}
        actions = program.actions if program else ()
        self._card_verbs = {action.word for action in actions if action.takes == "card"}
        self._kinds = {
            name
            for kind in (program.kinds if program else ())
            for name in (kind.name, *kind.aliases)
        }

    def to_english(self, line: str, legal: Sequence[Action]) -> str:
        if any(action.text == line.strip() for action in legal):
            return line
        words, done = line.replace(",", " ").rstrip("!. \n").split(), list[str]()
        answering = any(action.kind == "answer" for action in legal)
        while words:
            phrase, length = self._phrase(
                words, {str(a.word) for a in legal} if answering else None
            )
            # `p5` is a seat, unless a card is what must come here.
            card_next = done[-1] in self._card_verbs if done else bool(legal) and not answering
            if phrase is None and (card_next or not _SEAT.fullmatch(words[0].lower())):
                phrase, length = self._short_card(words)
            if (
                phrase is None
                and len(words) == 1
                and (answering or done)
                and words[0] not in self._kinds
            ):
                phrase = self._color(words[0])
            done.append(phrase or words[0])
            del words[:length]
        return " ".join(done) if done else line

    def _phrase(self, words: list[str], verbs: set[str] | None = None) -> tuple[str | None, int]:
        """The longest start that is a phrase. One of `verbs` wins over a card that starts alike."""
        verb, color = self._english.get(_plain(words[0])), self._colors.get(_plain(words[-1]))
        if verbs and verb in verbs and color and len(words) == 3:
            return f"{verb} {color}", 3
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            if english := self._english.get(_plain("".join(words[:length]))):
                return english, length
        return None, 1

    def _short_card(self, words: list[str]) -> tuple[str | None, int]:
        """A card whose colour is cut short: `s5`, `pun 7`, `vih ohita vuoro`."""
        if joined := _JOINED.fullmatch(words[0]):
            start, kind, length = joined[1], joined[2], 1
        elif len(words) > 1:
            phrase, length = self._phrase(words[1:])
            start, kind, length = words[0], phrase or words[1].lower(), length + 1
        else:
            return None, 1
        color = self._color(start)
        return (f"{color} {kind}", length) if color and kind in self._kinds else (None, 1)

    def _color(self, start: str) -> str | None:
        colors = [color for own, color in self._colors.items() if own.startswith(_plain(start))]
        return colors[0] if len(colors) == 1 else None
