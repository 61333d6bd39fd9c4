"""The table as lines of text, in an order that reads well aloud."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.view import View
from unodsl.i18n.marked import Marked, joined
from unodsl.room.places import Places
from unodsl.room.snapshot import Snapshot
from unodsl.room.words import Words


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
        yield Marked(joined(". ", parts), ".")
        if back := places.draw_pile_back(view):
            yield language.text("The draw pile shows {card}", card=words.card(back))
        yield from self._extras(view, None)
        out = language.text("out")
        sizes = (
            f"{words.names[seat]} {out if seat in view.out else view.hand_sizes[seat]}"
            for seat in view.order
        )
        yield language.text("Hands: {sizes}", sizes=", ".join(sizes))
        for seat, name in enumerate(words.names):
            if seat != view.seat and (cards := places.face_up(view, seat)):
                listed = joined(", ", map(words.card, cards))
                yield Marked("  ", language.text("{name} shows {cards}", name=name, cards=listed))
            if cards := places.backs(view, seat):
                listed = joined(", ", map(words.card, cards))
                backs = language.text("Backs of {name}: {cards}", name=name, cards=listed)
                yield Marked("  ", backs)
            yield from (Marked(f"  {name}: ", line) for line in self._extras(view, seat))
        if debt := words.debt(view):
            yield f"{debt}."

    def hand(self, snapshot: Snapshot, seat: int) -> Iterator[str]:
        playable = {button.action.card for button in snapshot.buttons}
        yield self.language.text("Hand of {name} (* can be played):", name=self.words.names[seat])
        cards = self.places.face_up(snapshot.view, seat)
        for _, group in groupby(cards, lambda card: card.color):
            marked = ("*" * (card in playable) + self.words.titled(card) for card in group)
            yield "  " + ", ".join(marked)
        if hidden := snapshot.view.hand_sizes[seat] - len(cards):
            yield "  " + self.language.text("{n} face down", n=hidden)

    def scores(self, scores: tuple[int, ...]) -> str:
        totals = (f"{name} {score}" for name, score in zip(self.words.names, scores, strict=True))
        return self.language.text("Scores: {scores}", scores=", ".join(totals))

    def event(self, event: Event, seat: int | None) -> list[str]:
        """Cards that move need no line, since the rules say what they mean."""
        if event.kind == "round":
            values = event.values()
            over = self.language.text("Round {n} is over.", n=values["round"])
            return [f"{over} {self.scores(values['scores'])}", ""]
        indent = "    " * (event.kind == "trace")
        return [] if event.kind == "move" else [indent + self.words.event(event, seat)]

    def help(self, judged: Sequence[Action]) -> Iterator[str]:
        language, words = self.language, self.words
        yield language.text("Type one action a line. A card's name alone plays it, even shortened.")
        yield language.text("To act for another person, start the line with their name or seat.")
        yield "  " + language.text("why CARD   which rules allow or forbid it")
        yield "  " + language.text("hint       what a strong player would do")
        yield "  " + language.text("table      the table and your hand again")
        yield "  " + language.text("scores     the totals so far")
        yield "  " + language.text("rules      the rulebook in force")
        yield "  " + language.text("save       how this game is saved")
        yield "  " + language.text("undo       take back a slip")
        yield "  " + language.text("change     the rules, from the next deal: change with jump-in")
        yield "  " + language.text("seat       who plays a seat: seat 2 person Ben, seat 1 bot")
        yield "  " + language.text("games      the saved games; games 2 goes over to that one")
        yield "  " + language.text("quit       stop playing")
        if judged:
            listed = ", ".join(map(words.action, judged))
            yield language.text("For people to judge: {actions}", actions=listed)

    def _extras(self, view: View, owner: int | None) -> Iterator[str]:
        yield from map(self.words.pile, self.places.labelled(view, owner))
        yield from self.words.facts(view, owner)
