"""What every table says about a game, in the players' language and with their names."""

from collections.abc import Sequence
from math import ceil

from unodsl.diagnostics import UnoError, printable
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.reading import color_shapes, with_color_names
from unodsl.engine.refusals import IllegalAction, Ruling
from unodsl.engine.view import Fact, Pile, Question, View, is_counted
from unodsl.i18n import Language
from unodsl.i18n.marked import Fragment, Marked, joined
from unodsl.names import fold, identifier, seat_name
from unodsl.program.model import Card, Program, Type
from unodsl.room.snapshot import Countdown, Snapshot


class Words:
    """Everything that it returns is safe to print."""

    def __init__(
        self, language: Language, program: Program, names: Sequence[str], symbols: bool
    ) -> None:
        self.language, self.program, self.names = language, program, tuple(names)
        self.shapes = color_shapes(program) if symbols or program.kernel.show_symbols else {}

    def card(self, card: Card) -> str:
        return self._marked(self.language.card(card))

    def titled(self, card: Card) -> str:
        """The card with its title, where that says more than its name."""
        name, title = self.card(card), self.own_text(card.title)
        return name if identifier(title) in identifier(name) else Marked(name, f" ({title})")

    def about(self, card: Card) -> str:
        return self.own_text(next(k.about for k in self.program.kinds if k.name == card.kind))

    def color(self, color: str) -> str:
        return self._marked(self.language.color(color))

    def action(self, action: Action) -> str:
        return self._marked(self.language.action(action, self.names))

    def event(self, event: Event, seat: int | None) -> str:
        return self._marked(self.language.event(event, seat, self.names))

    def question(self, question: Question, seat: int | None) -> str:
        prompt = self.event(question.prompt, seat)
        if question.left == 1:
            return prompt
        return Marked(prompt, " ", self.language.text("({n} to go)", n=question.left))

    def own_text(self, text: str) -> str:
        """A label or a description from a rule file."""
        return printable(self.language.about(text).strip()) if text else ""

    def refusal(self, reason: IllegalAction | Ruling) -> str:
        fragments = Marked(self.language.refusal(reason, self.names)).fragments
        return Marked(*(f._replace(text=printable(f.text.replace("\n", " "))) for f in fragments))

    def error(self, error: UnoError) -> list[str]:
        if isinstance(error, IllegalAction):
            return [self.refusal(error)]
        return list(map(printable, str(error).splitlines()))

    def why(self, ruling: Ruling) -> list[str]:
        """The verdict, and then each rule that spoke with its file and line."""
        language = self.language
        verdict = language.text("That is allowed now.") if ruling.legal else self.refusal(ruling)
        lines = [
            language.text("Allowed by {rule} ({place})", rule=rule.name, place=rule.span)
            + (f": {self.own_text(rule.about)}" if rule.about else "")
            for rule in ruling.allowed_by
        ]
        lines += [
            language.text("Forbidden by {rule} ({place})", rule=rule.name, place=rule.span)
            for rule in ruling.forbidden_by
        ]
        return [verdict, *map(printable, lines)]

    def direction(self, view: View) -> str:
        language = self.language
        return language.text("clockwise") if view.clockwise else language.text("counterclockwise")

    def clock(self, clock: Countdown, now: float) -> str:
        minutes, seconds = divmod(ceil(clock.left_at(now)), 60)
        return f"{self.own_text(clock.label) or self.language.text('Time')} {minutes}:{seconds:02}"

    def debt(self, view: View) -> str:
        if view.debtor is None or not view.owed:
            return ""
        name = self.names[view.debtor]
        if not is_counted(view, self.program):
            return self.language.text("{name} has a debt", name=name)
        return self.language.text("{name} owes {n}", name=name, n=view.owed)

    def facts(self, view: View, owner: int | None) -> list[str]:
        """The labelled variables of the table, or of one seat, that have something to say."""
        return [
            self.labelled(fact.label, None if fact.value is True else self._value(fact))
            for fact in view.facts
            if fact.label and fact.owner == owner
            if fact.value is not None and fact.value is not False and fact.value != ()
        ]

    def labelled(self, label: str, value: str | None) -> str:
        return Marked(self.own_text(label), *(() if value is None else (": ", value)))

    def pile(self, pile: Pile) -> str:
        """Its label and its cards."""
        seen = [
            self.card(card) if card.color else self.own_text(card.title) or self.card(card)
            for card in pile.cards
            if card
        ]
        hidden = len(pile.cards) - len(seen)
        parts = [self.language.text("{n} face down", n=hidden)] if hidden else []
        return self.labelled(pile.label, joined(", ", [*parts, *seen]) or "0")

    def round_verdict(self, round: int, winner: int | None) -> str:
        if winner is None:
            return self.language.text("Nobody wins round {n}", n=round)
        return self.language.text("{name} wins round {n}", name=self.names[winner], n=round)

    def match_verdict(self, snapshot: Snapshot) -> list[str]:
        language = self.language
        winners = language.listed([self.names[seat] for seat in snapshot.winners])
        losers = language.listed([self.names[seat] for seat in snapshot.losers])
        if len(snapshot.winners) > 1:
            lines = [language.text("{names} win the match!", names=winners)]
        elif snapshot.winners:
            lines = [language.text("{name} wins the match!", name=winners)]
        else:
            lines = [language.text("The match ends after round {n}.", n=snapshot.view.round)]
        return lines + ([language.text("Last place: {names}", names=losers)] if losers else [])

    def rulebook(self, width: int) -> str:
        from unodsl.rulebook import rulebook_text

        return rulebook_text(self.program, self.language, width)

    def seat_of(self, word: str) -> int | None:
        """The seat that a name or a word such as `p2` stands for."""
        word = fold(word.rstrip(":,"))
        return next(
            (seat for seat, name in enumerate(self.names) if word in (fold(name), seat_name(seat))),
            None,
        )

    def to_engine(self, line: str, legal: Sequence[Action]) -> str:
        """A typed line in English, with colours for shapes, and a seat for a name that ends it."""
        shapes = {self.language.color(color): shape for color, shape in self.shapes.items()}
        line = with_color_names(line, shapes)
        for seat, name in enumerate(self.names):
            start = len(line) - len(name)
            if start >= 0 and fold(line[start:]) == fold(name) and not line[:start][-1:].strip():
                line = line[:start] + seat_name(seat)
                break
        return self.language.to_english(line, legal)

    def _value(self, fact: Fact) -> str:
        return self._marked(self.language.value(Type(fact.type), fact.value, self.names))

    def _marked(self, text: str) -> str:
        """Each colour and card gets its shape, if shapes are on."""

        def shaped(fragment: Fragment) -> Fragment:
            shape = self.shapes.get(fragment.color or "")
            return fragment._replace(text=f"{shape} " * bool(shape) + printable(fragment.text))

        return Marked(*map(shaped, Marked(text).fragments))
