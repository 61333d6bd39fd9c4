"""The room's snapshot as things on a screen: cards, buttons, a cursor and a prompt."""

from time import monotonic

from unodsl.engine.actions import Action
from unodsl.engine.unseen import HIDDEN
from unodsl.i18n.marked import joined
from unodsl.program.model import Card
from unodsl.room.keyboard import UNNAMED_CARD, Keyboard
from unodsl.room.places import Places
from unodsl.room.words import Words
from unodsl.terminal.screen.controls import SEAT_KEYS, Button, HandCard, buttons_for

# Enough actions to fill the log of the tallest screen.
_RECENT = 60


class Scene:
    """In `hand`, None is a card that its holder may not see."""

    def __init__(self, keyboard: Keyboard, words: Words) -> None:
        self.keyboard, self.words, self.language = keyboard, words, words.language
        self.places, self.people = Places(words.program), keyboard.room.people
        self.shared = keyboard.is_shared
        self.cursor: Button | HandCard | None = None
        self._moment: object = None
        self.update()

    def update(self) -> None:
        """To be called after every change to the room or to the keyboard."""
        self.snapshot = snapshot = self.keyboard.snapshot(self.keyboard.room.version - _RECENT)
        self.view, self.viewer = snapshot.view, (seat := snapshot.view.seat)
        self.hand: list[Card | None] = []
        if seat is not None:
            self.hand += self.places.face_up(self.view, seat)
            self.hand += [None] * (self.view.hand_sizes[seat] - len(self.hand))
        self.legal = [button.action for button in snapshot.buttons if button.seat == seat]
        self.buttons, self.notice = self._buttons(), ""
        # The share of the deadline's time that is left, while it runs.
        self.time_left = 1.0 if snapshot.deadline else None
        self.clocks = self.clocks_at(monotonic())
        urgent = [b.action for b in snapshot.buttons if b.urgent and snapshot.deadline]
        own = [b for b in self.buttons if b.seat == seat or not b.action]
        best: list[Button | HandCard] = [
            *(b for b in own if not b.action or b.action.kind == "call"),
            *(b for b in own if b.action in urgent),
            *(HandCard(n) for n in range(len(self.hand)) if self.actions_on(n)),
            *(b for b in own if seat in snapshot.prompt.seats),
        ]
        if self._moment != (moment := (snapshot.version, seat, self.buttons)):
            self._moment, self.cursor = moment, best[0] if best else None

    def clocks_at(self, now: float) -> str:
        return " · ".join(self.words.clock(clock, now) for clock in self.keyboard.room.countdowns)

    def actions_on(self, place: int) -> list[Action]:
        card, unseen = self.hand[place], self.hand[: place + 1].count(None)
        return [
            action
            for action in self.legal
            if (action.card == card if card else action.unseen and action.value == unseen)
        ]

    def name_of(self, place: int) -> str:
        """The card as it would be typed."""
        return str(self.hand[place] or f"{HIDDEN} {self.hand[: place + 1].count(None)}")

    def move_cursor(self, step: int) -> None:
        """Along the buttons and the hand, as one ring."""
        ring: list[Button | HandCard] = [*map(HandCard, range(len(self.hand))), *self.buttons]
        if ring:
            place = ring.index(self.cursor) + step if self.cursor in ring else min(step, 0)
            self.cursor, self.notice = ring[place % len(ring)], ""

    def switch_row(self) -> None:
        if isinstance(self.cursor, HandCard) and self.buttons:
            self.cursor = self.buttons[0]
        elif self.hand:
            self.cursor = HandCard(
                max(range(len(self.hand)), key=lambda n: bool(self.actions_on(n)))
            )
        self.notice = ""

    def point_at(self, action: Action) -> None:
        cards = (HandCard(n) for n in range(len(self.hand)) if action in self.actions_on(n))
        buttons = (button for button in self.buttons if button.action == action)
        self.cursor = next(cards, None) or next(buttons, self.cursor)

    @property
    def picked(self) -> Card | None:
        return self.hand[self.cursor.place] if isinstance(self.cursor, HandCard) else None

    def prompt(self) -> str:
        language, words, view = self.language, self.words, self.view
        code, seats = self.snapshot.prompt
        name = words.names[seats[0]] if seats else ""
        match code:
            case "over":
                return " ".join(words.match_verdict(self.snapshot))
            case "hand-over":
                return language.text("Pass the keyboard to {name}.", name=name)
            case "hiding":
                return language.text("Your cards will be hidden in a moment.")
            case "question" if view.question:
                return words.question(view.question, self.viewer)
            case "shared-opportunity":
                return language.text("Quick! To act out of turn, press the number of your seat.")
            case "opportunity":
                listed = language.listed([words.action(a) for a in self.legal if a.kind != "move"])
                return language.text("Quick! You can: {actions}", actions=listed)
            case "turn" if view.debtor == self.viewer and view.owed > 1:
                return language.text("Your turn, {name}. You owe {n}.", name=name, n=view.owed)
            case "turn":
                return language.text("Your turn, {name}.", name=name)
        return language.text("Waiting for {name}…", name=name)

    def caption(self) -> str:
        """A line on what the cursor is at."""
        card, words = self.picked, self.words
        return joined(": ", filter(None, (words.titled(card), words.about(card)))) if card else ""

    def _buttons(self) -> list[Button]:
        words, (code, seats), buttons = self.words, self.snapshot.prompt, []
        if code == "hand-over":
            label = self.language.text("I am {name}: show my cards", name=words.names[seats[0]])
            buttons.append(Button("", label, seats[0], None))
        if self.viewer is not None:
            in_hand = {action for n in range(len(self.hand)) for action in self.actions_on(n)}
            offered = [action for action in self.legal if action not in in_hand]
            buttons += buttons_for(words, self.viewer, offered, self.shared)
        keyed = set()
        for seat, action, _ in self.snapshot.buttons:
            # The seat's key plays a card that has no button.
            if seat != self.viewer and action is not UNNAMED_CARD:
                key = "" if seat in keyed else SEAT_KEYS[seat : seat + 1]
                label = f"{words.names[seat]}: {words.action(action)}"
                buttons.append(Button(key, label, seat, action))
                keyed.add(seat)
        return buttons
