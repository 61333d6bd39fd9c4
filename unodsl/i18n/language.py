"""Puts cards, actions, events and refusals into words."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from unodsl.engine.actions import Action
from unodsl.engine.events import Event, Hidden
from unodsl.engine.refusals import Ruling
from unodsl.engine.values import spell
from unodsl.i18n.catalogues import ENGLISH, catalogue, own_translations
from unodsl.i18n.input_words import Vocabulary
from unodsl.i18n.reasons import translate_reason
from unodsl.names import seat_name
from unodsl.program.model import Card, Program, Type

Names = Sequence[str]

# The gettext contexts: a list of cards as the object of a verb, and other ways to type a word.
OBJECT, INPUT = "object", "typed"

_SLOT = re.compile(r"\{([^{}]*)\}")


class Language:
    """A text with no translation stays as it is. `names` are the players', by seat."""

    def __init__(self, code: str = ENGLISH, program: Program | None = None) -> None:
        self.code, self.program = code, program
        self._catalogue = catalogue(code)
        self._own = own_translations(program, code) if program else {}
        self.translates = code != ENGLISH or bool(self._own)

    def text(self, msgid: str, /, **values: object) -> str:
        """One of the program's own texts, with its `{slots}` filled."""
        return _filled(self.about(msgid), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form of a text that goes with the number `n`, which also fills `{n}`."""
        own = self._own.get(one if n == 1 else many)
        return _filled(own or self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def about(self, text: str) -> str:
        """Any text from a rule file: an `about`, a `name`, a `label`, a word."""
        if not self.translates or not text:
            return text
        return self._own.get(text) or self._catalogue.gettext(text)

    def color(self, name: str) -> str:
        return self.about(name)

    def kind(self, name: str) -> str:
        """A card without its colour."""
        title = self._titles.get(name, name)
        if own := self._own.get(name) or self._own.get(title):
            return own
        translated = self.about(title)
        return name if translated == title else translated

    def card(self, card: Card) -> str:
        if not self.translates:
            return card.name
        color = card.color or ""
        rest = card.name.removeprefix(color).strip().removeprefix(card.kind).split()
        words = [self.color(color), self.kind(card.kind), *map(self.about, rest)]
        return self._own.get(card.name) or " ".join(filter(None, words))

    def action(self, action: Action, names: Names = ()) -> str:
        if action.card:
            rest = self.card(action.card)
        elif action.seat is not None:
            rest = seat_called(action.seat, names)
        else:
            rest = self.word(action.text.removeprefix(action.word).strip())
        return f"{self.about(action.word)} {rest}".strip()

    def word(self, word: str) -> str:
        """An answer to a question, which may be a kind of card."""
        return self.kind(word) if word in self._titles else self.about(word)

    def event(self, event: Event, seat: int | None = None, names: Names = ()) -> str:
        """What this seat may know of it. None stands for an onlooker."""
        slots = event.slots(seat)

        def words(slot: re.Match[str]) -> str:
            name = slot[1] if slot[1] in slots else slot[1].removesuffix(f":{OBJECT}")
            if name not in slots:
                return slot[0]
            return self._value(*slots[name], names, as_object=name != slot[1])

        return _SLOT.sub(words, self.about(event.template))

    def ruling(self, ruling: Ruling, names: Names = ()) -> str:
        """Why an action is refused; nothing if it is legal."""
        return self.reason(ruling.reason, names)

    def reason(self, refusal: object, names: Names = ()) -> str:
        """The same for an `IllegalAction`, or its text."""
        return translate_reason(self, str(refusal), names)

    def listed(self, words: Sequence[str]) -> str:
        """`a, b and c`."""
        if len(words) < 2:
            return "".join(words)
        return self.text("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])

    def to_english(self, line: str, legal: Sequence[Action] = ()) -> str:
        """A typed line as the game reads it. Words that are not of this language are kept.

        The seat's `legal` actions settle words that could be read in two ways.
        """
        return self._vocabulary.to_english(line, legal) if self.translates else line

    def synonyms(self, word: str) -> list[str]:
        """The other ways to type an English word in this language."""
        listed = self._catalogue.pgettext(INPUT, word)
        return [] if listed == word else listed.split(",")

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self)

    @cached_property
    def _titles(self) -> dict[str, str]:
        faces = self.program.faces if self.program else ()
        return {card.kind: card.title or card.kind for card in faces}

    def _value(self, type: Type, value: Any, names: Names, as_object: bool) -> str:
        items = value if isinstance(value, tuple) else (value,)
        if type.name in ("card", "face"):
            return self._cards([item for item in items if item], as_object)
        if not items:
            return self.text("nobody") if type.name == "seat" else self.text("nothing")
        if type.name == "seat":
            return self.listed(
                [self.text("nobody") if i is None else seat_called(i, names) for i in items]
            )
        translate = self.kind if type.name == "kind" else self.about
        return self.listed([translate(spell(type, item)) for item in items])

    def _cards(self, cards: Sequence[Card | Hidden], as_object: bool) -> str:
        seen = [self.card(card) for card in cards if isinstance(card, Card)]
        hidden, messages = len(cards) - len(seen), self._catalogue
        if not cards:
            return messages.pgettext("object", "nothing") if as_object else self.text("nothing")
        if not as_object:
            unseen = [self.plural("a card", "{n} cards", hidden)] if hidden else []
            return self.listed([*seen, *unseen])
        named = messages.npgettext("object", "{cards}", "{cards}", len(seen))
        counted = messages.npgettext("object", "a card", "{n} cards", hidden)
        parts = [_filled(named, {"cards": self.listed(seen)})] if seen else []
        return self.listed([*parts, _filled(counted, {"n": hidden})] if hidden else parts)


def seat_called(seat: int, names: Names) -> str:
    return names[seat] if 0 <= seat < len(names) else seat_name(seat)


def _filled(template: str, values: dict[str, object]) -> str:
    # Not `str.format`, which would let a rule file's translation reach into the values.
    return (
        _SLOT.sub(lambda slot: str(values.get(slot[1], slot[0])), template) if values else template
    )
