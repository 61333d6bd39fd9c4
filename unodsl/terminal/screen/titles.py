"""Cards by their titles. Nobody has to type their names at the full-screen table."""

from unodsl.i18n import Language
from unodsl.program.model import Card


class TitledLanguage(Language):
    def _card_name(self, card: Card) -> str:
        name = super()._card_name(card)
        if card.kind.isdigit() or not card.title or self.kind(card.kind) != card.kind:
            return name
        before, found, after = name.rpartition(card.kind)
        return before + card.title + after if found else name
