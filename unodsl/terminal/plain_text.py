"""The table as lines of text, in an order that reads well aloud."""

from collections.abc import Iterator
from itertools import groupby

from unodsl.engine.game import Game
from unodsl.engine.position import RoundResult
from unodsl.engine.view import View
from unodsl.terminal.places import Places
from unodsl.terminal.words import Words


class PlainText:
    def __init__(self, words: Words) -> None:
        self.words, self.language, self.places = words, words.language, Places(words.program)

    def table(self, view: View) -> Iterator[str]:
        words, language, places = self.words, self.language, self.places
        parts = [language.text("Top: {card}", card=words.titled(view.top))] if view.top else []
        if view.color:
            parts.append(language.text("Colour: {color}", color=words.color(view.color)))
        parts.append(language.text("Play goes {direction}", direction=words.direction(view)))
        if places.shows_draw_pile(view):
            parts.append(language.text("Draw pile: {n}", n=view.draw_size))
        yield ". ".join(parts) + "."
        if back := places.draw_pile_back(view):
            yield language.text("The draw pile shows {card}", card=words.card(back))
        yield from self._extras(view, None)
        sizes = (
            f"{name} {language.text('out') if seat in view.out else view.hand_sizes[seat]}"
            for seat, name in enumerate(words.names)
        )
        yield language.text("Hands: {sizes}", sizes=", ".join(sizes))
        for seat, name in enumerate(words.names):
            if seat != view.seat and (cards := places.face_up(view, seat)):
                listed = ", ".join(map(words.card, cards))
                yield "  " + language.text("{name} shows {cards}", name=name, cards=listed)
            if cards := places.backs(view, seat):
                listed = ", ".join(map(words.card, cards))
                yield "  " + language.text("Backs of {name}: {cards}", name=name, cards=listed)
            yield from (f"  {name}: {line}" for line in self._extras(view, seat))
        if debt := words.debt(view):
            yield f"{debt}."

    def hand(self, game: Game, seat: int) -> Iterator[str]:
        playable = {action.card for action in game.legal(seat)}
        yield self.language.text("Hand of {name} (* can be played):", name=self.words.names[seat])
        cards = self.places.in_order(game.view(seat).hand)
        for _, group in groupby(cards, lambda card: card.color):
            marked = ("*" * (card in playable) + self.words.titled(card) for card in group)
            yield "  " + ", ".join(marked)

    def scores(self, scores: tuple[int, ...]) -> str:
        totals = (f"{name} {score}" for name, score in zip(self.words.names, scores, strict=True))
        return self.language.text("Scores: {scores}", scores=", ".join(totals))

    def round_end(self, result: RoundResult) -> list[str]:
        over = self.language.text("Round {n} is over.", n=result.round)
        return [f"{over} {self.scores(result.scores)}", ""]

    def help(self, game: Game, seat: int) -> Iterator[str]:
        language, words = self.language, self.words
        yield language.text("Type one action a line. A card's name alone plays it, even shortened.")
        yield language.text("To act for another person, start the line with their name or seat.")
        yield "  " + language.text("why CARD   which rules allow or forbid it")
        yield "  " + language.text("hint       what a strong player would do")
        yield "  " + language.text("table      the table and your hand again")
        yield "  " + language.text("scores     the totals so far")
        yield "  " + language.text("rules      the rulebook in force")
        yield "  " + language.text("save       how this game is saved")
        yield "  " + language.text("quit       stop playing")
        if judged := game.judged(seat):
            listed = ", ".join(map(words.action, judged))
            yield language.text("For people to judge: {actions}", actions=listed)

    def _extras(self, view: View, owner: int | None) -> Iterator[str]:
        for pile in self.places.labelled(view, owner):
            yield f"{self.words.own_text(pile.label)}: {self.words.pile(pile)}"
        yield from self.words.facts(view, owner)
