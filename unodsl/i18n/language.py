"""Puts cards, actions, events and refusals into words."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from unodsl.engine.actions import Action
from unodsl.engine.events import ZONE, Event, Hidden
from unodsl.engine.refusals import IllegalAction, Refusal, Ruling
from unodsl.engine.unseen import HIDDEN
from unodsl.engine.values import spell
from unodsl.i18n.catalogues import ENGLISH, catalogue, own_translations
from unodsl.i18n.input_words import Vocabulary
from unodsl.i18n.marked import Fragment, Marked, filled, joined
from unodsl.names import seat_name, with_color_word
from unodsl.program.model import Card, Program, Type

Names = Sequence[str]

# The gettext contexts: a list of cards as the object of a verb, and other ways to type a word.
OBJECT, INPUT = "object", "typed"


class Language:
    """A text with no translation stays as it is. `names` are the players', by seat.

    For any text that it gives, `Marked(text).fragments` says which parts name a colour, a card or
    a seat. With `titles`, a card goes by its title, for a table where nobody has to type it.
    """

    def __init__(
        self, code: str = ENGLISH, program: Program | None = None, titles: bool = False
    ) -> None:
        self.code, self.program, self._by_title = code, program, titles
        self._catalogue = catalogue(code)
        self._own = own_translations(program, code) if program else {}
        self.translates = code != ENGLISH or bool(self._own)

    def text(self, msgid: str, /, **values: object) -> str:
        """One of the program's own texts, with its `{slots}` filled."""
        return filled(self.about(msgid), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form of a text that goes with the number `n`, which also fills `{n}`."""
        own = self._own.get(one if n == 1 else many)
        return filled(own or self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def about(self, text: str) -> str:
        """Any text from a rule file: an `about`, a `name`, a `label`, a word."""
        if self.translates and text:
            text = self._own.get(text) or self._catalogue.gettext(text)
        return with_color_word(text, self.program.color_word) if self.program else text

    def color(self, name: str) -> str:
        return Marked(Fragment(self.about(name), color=name))

    def kind(self, name: str) -> str:
        """A card without its colour."""
        title = self._titles.get(name, name)
        if own := self._own.get(name) or self._own.get(title):
            return own
        translated = self.about(title)
        return name if translated == title else translated

    def card(self, card: Card) -> str:
        name, kind = self._card_name(card), card.kind
        if self._by_title and card.title and not kind.isdigit() and self.kind(kind) == kind:
            name = card.title.join(name.rsplit(kind, 1))
        return Marked(Fragment(name, card.color, card))

    def _card_name(self, card: Card) -> str:
        if not self.translates:
            return card.name
        color = card.color or ""
        rest = card.name.removeprefix(color).strip().removeprefix(card.kind).split()
        words = [self.about(color), self.kind(card.kind), *map(self.about, rest)]
        return self._own.get(card.name) or " ".join(filter(None, words))

    def action(self, action: Action, names: Names = ()) -> str:
        rest: str
        if action.card:
            rest = self.card(action.card)
        elif action.unseen:
            rest = f"{self.about(HIDDEN)} {action.value}"
        elif action.seat is not None:
            rest = seat_called(action.seat, names)
        else:
            rest = self.word(action.text.removeprefix(action.word).strip())
        return joined(" ", filter(None, (self.about(action.word), rest)))

    def word(self, word: str) -> str:
        """An answer to a question, which may be a kind of card."""
        return self.kind(word) if word in self._titles else self._word(word)

    def event(self, event: Event, seat: int | None = None, names: Names = ()) -> str:
        """What this seat may know of it. None stands for an onlooker."""
        template = self.about(event.template)
        values = {
            name + form: self.value(type, value, names, as_object=bool(form))
            for name, (type, value) in event.slots(seat).items()
            for form in ("", f":{OBJECT}")
            if f"{{{name}{form}}}" in template
        }
        return filled(template, values)

    def refusal(self, refused: Refusal | Ruling | IllegalAction, names: Names = ()) -> str:
        """Why an action is refused; nothing for a ruling that it is legal."""
        refusal = refused if isinstance(refused, Refusal) else refused.refusal
        if refusal is None:
            return Marked()
        values = refusal.values.items()
        parts = {name: self._part_of_refusal(name, value, names) for name, value in values}
        if "rules" in parts:
            parts["rules"] = refusal.rules_told(self.about)
        return self.text(refusal.template, **parts)

    def listed(self, words: Sequence[str]) -> str:
        """`a, b and c`."""
        if len(words) < 2:
            return Marked(*words)
        return self.text("{others} and {last}", others=joined(", ", words[:-1]), last=words[-1])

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
        return Vocabulary(self, self.program)

    @cached_property
    def _titles(self) -> dict[str, str]:
        faces = self.program.faces if self.program else ()
        return {card.kind: card.title or card.kind for card in faces}

    def value(self, type: Type, value: Any, names: Names, as_object: bool = False) -> str:
        if type == ZONE:
            zone = self.about(value.label or value.name)
            owned = value.owner is not None
            return Marked(zone, " (", seat_called(value.owner, names), ")") if owned else zone
        items = value if isinstance(value, tuple) else (value,)
        if type.name in ("card", "face"):
            return self._cards([item for item in items if item], as_object)
        if not items:
            return self.text("nobody") if type.name == "seat" else self.text("nothing")
        if type.name == "seat":
            return self.listed(
                [self.text("nobody") if i is None else seat_called(i, names) for i in items]
            )
        words = (spell(type, item) for item in items)
        return self.listed([self.kind(w) if type.name == "kind" else self._word(w) for w in words])

    def _word(self, word: str) -> str:
        return (
            self.color(word) if self.program and word in self.program.colors else self.about(word)
        )

    def _part_of_refusal(self, name: str, value: Any, names: Names) -> object:
        match name:
            case "seat":
                return joined(", ", (seat_called(seat, names) for seat in value))
            case "card":
                return self.card(value)
            case "action":
                return self.action(value, names)
            case "actions" | "choices":
                separator = ", " if name == "actions" else f" {self.text('or')} "
                return joined(separator, (self.action(action, names) for action in value))
            case "prompt":
                return self.event(value, None, names)
            case "typed":
                # The engine was given the line in English.
                return " ".join(map(self.word, value.split(" ")))
        return value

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
        parts = [filled(named, {"cards": self.listed(seen)})] if seen else []
        return self.listed([*parts, filled(counted, {"n": hidden})] if hidden else parts)


def seat_called(seat: int, names: Names) -> str:
    return Marked(Fragment(names[seat] if 0 <= seat < len(names) else seat_name(seat), seat=seat))
