"""Which cards of a view go where on a table."""

from unodsl.engine.view import Pile, View
from unodsl.program.model import Card, Program


class Places:
    def __init__(self, program: Program) -> None:
        kernel, variables = program.kernel, program.variables
        self._hand = variables[kernel.hand].name
        self._draw_pile = variables[kernel.draw_pile].name
        self._colors = {color: place for place, color in enumerate(program.colors)}
        self._faces = {card: place for place, card in enumerate(program.faces)}
        self._discards_laid_out = bool(variables[kernel.discard].label)

    def in_order(self, cards: tuple[Card, ...]) -> list[Card]:
        """Grouped by colour, with the cards that have none last."""
        last = len(self._colors)
        return sorted(
            cards, key=lambda card: (self._colors.get(card.color or "", last), self._faces[card])
        )

    def face_up(self, view: View, seat: int) -> list[Card]:
        """The cards of a seat's hand that this view sees."""
        return self.in_order(tuple(card for card in view.pile(self._hand, seat).cards if card))

    def backs(self, view: View, seat: int) -> list[Card]:
        return self.in_order(tuple(card for card in view.pile(self._hand, seat).backs if card))

    def shows_draw_pile(self, view: View) -> bool:
        """Where the discards are laid out, an empty draw pile is no part of the game."""
        return bool(view.draw_size) or not self._discards_laid_out

    def draw_pile_back(self, view: View) -> Card | None:
        return next(reversed(view.pile(self._draw_pile).backs), None)

    def labelled(self, view: View, owner: int | None) -> list[Pile]:
        """The zones that the rules ask to have shown, of the table or of one seat."""
        return [
            pile
            for pile in view.piles
            if pile.label and pile.owner == owner and pile.name != self._hand
            if pile.cards or owner is None
        ]
