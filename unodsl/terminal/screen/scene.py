"""What the screen shows and offers at this moment, and for how long."""

from collections.abc import Iterable

from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.terminal.driver import Entry, TableDriver
from unodsl.terminal.places import Places
from unodsl.terminal.screen.controls import SEAT_KEYS, Button, HandCard, buttons_for
from unodsl.terminal.words import Words

_LETTERS_A_PAUSE = 30
_MOST_PAUSES = 5


class Scene:
    """`viewer` is the person whose hand is showing. Between two people it is nobody."""

    def __init__(self, driver: TableDriver, words: Words) -> None:
        self.driver, self.words, self.language = driver, words, words.language
        self.places, self.people = Places(words.program), driver.seating.people
        self.shared = len(self.people) > 1
        self.viewer = 0 if len(self.people) == 1 else None
        self.cursor: Button | HandCard | None = None
        self.notice = ""
        # The share of a chance's time that is left, while it runs.
        self.time_left: float | None = None
        self._reading = 0.0
        self.update(driver.game.opening)

    def update(self, news: Iterable[Entry] = ()) -> None:
        """To be called after every action, with its entries, and after a change of viewer."""
        driver, game, seat = self.driver, self.driver.game, self.viewer
        self.view = game.view(seat)
        self.hand = self.places.in_order(self.view.hand)
        self.legal = [] if seat is None else game.legal(seat)
        self.buttons = self._buttons()
        self.notice, self.time_left = "", None
        told = [e for e in news if isinstance(e, Event) and e.kind in ("announce", "show")]
        self._reading = sum(len(event.text(seat)) for event in told) / _LETTERS_A_PAUSE
        playable = [HandCard(n) for n in range(len(self.hand)) if self.actions_on(n)]
        calls = [b for b in self.buttons if b.action and b.action.kind == "call"]
        opportunities = [b for b in self.buttons if (b.seat, b.action) in driver.fresh]
        own = [b for b in self.buttons if b.seat == seat or not b.action]
        best: list[Button | HandCard] = [
            *(b for b in own if not b.action or b in calls),
            *(b for b in own if b in opportunities and self.pressing),
            *playable,
            *(b for b in own if seat == driver.person_due),
        ]
        self.cursor = best[0] if best else None

    @property
    def handing_over(self) -> bool:
        return self.driver.person_due not in (None, self.viewer) and not self.driver.intent

    @property
    def pressing(self) -> bool:
        """Whether a person has a chance that the next step could close."""
        driver = self.driver
        waiting_for_people = not driver.intent and not (
            self.handing_over and self.viewer is not None
        )
        return not waiting_for_people and bool(driver.fresh)

    def pause(self) -> float | None:
        """The seconds until the table goes on by itself, or None if it waits for people."""
        intent, seating = self.driver.intent, self.driver.seating
        usual = seating.pace * min(1 + self._reading, _MOST_PAUSES)
        if self.pressing:
            return max(seating.grace, usual)
        if intent:
            # A call is part of its move, and people have had their time to start a race.
            return usual / 3 if intent.action.kind == "call" or self.driver.racing else usual
        return 2 * usual if self.handing_over and self.viewer is not None else None

    def actions_on(self, place: int) -> list[Action]:
        return [action for action in self.legal if action.card == self.hand[place]]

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
        if action.card in self.hand:
            self.cursor = HandCard(self.hand.index(action.card))
        else:
            self.cursor = next((b for b in self.buttons if b.action == action), self.cursor)

    def prompt(self) -> str:
        driver, language, words, view = self.driver, self.language, self.words, self.view
        due = driver.person_due
        if driver.game.over:
            return " ".join(words.match_verdict(driver.game))
        if self.handing_over and due is not None and not self.pressing:
            return language.text("Pass the keyboard to {name}.", name=words.names[due])
        if view.question and (driver.racing or due is not None):
            return words.event(view.question.prompt, self.viewer)
        if self.pressing and self.shared:
            return language.text("Quick! To act out of turn, press the number of your seat.")
        if self.pressing or (due == self.viewer and any(a.kind == "call" for a in self.legal)):
            listed = language.listed([words.action(action) for _, action in driver.opportunities])
            return language.text("Quick! You can: {actions}", actions=listed)
        name = words.names[driver.game.waiting_on]
        if due is None or due != self.viewer:
            return language.text("Waiting for {name}…", name=name)
        if view.debtor == due and view.owed > 1:
            return language.text("Your turn, {name}. You owe {n}.", name=name, n=view.owed)
        return language.text("Your turn, {name}.", name=name)

    def caption(self) -> str:
        """A line on what the cursor is at."""
        if isinstance(self.cursor, HandCard):
            card = self.hand[self.cursor.place]
            return ": ".join(filter(None, (self.words.titled(card), self.words.about(card))))
        return ""

    def _buttons(self) -> list[Button]:
        driver, words, due = self.driver, self.words, self.driver.person_due
        buttons = []
        if self.handing_over and due is not None and self.viewer is None:
            label = self.language.text("I am {name}: show my cards", name=words.names[due])
            buttons.append(Button("", label, due, None))
        if self.viewer is not None:
            offered = [action for action in self.legal if action.card not in self.hand]
            # People answer for the table in turn of seat, so only one of them is offered it.
            if self.view.question and not driver.racing and due != self.viewer:
                offered = []
            buttons += buttons_for(words, self.viewer, offered, self.shared)
        keyed = set()
        for seat, action in driver.opportunities:
            # A button for a card would show it to the others. The seat's key plays it all the same.
            if seat != self.viewer and not action.card:
                key = "" if seat in keyed else SEAT_KEYS[seat : seat + 1]
                buttons.append(
                    Button(key, f"{words.names[seat]}: {words.action(action)}", seat, action)
                )
                keyed.add(seat)
        return buttons
