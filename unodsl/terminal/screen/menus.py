"""The menu of the full-screen table: undo, the rules, the seats and the saved games."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from unodsl.bots.catalog import bot_names
from unodsl.diagnostics import printable
from unodsl.room.words import Words
from unodsl.terminal.changes import RECENT_GAMES, change_rules, change_seat, list_games
from unodsl.terminal.sitting import Sitting

Choice = tuple[str, Callable[[], object]]


class Screen(Protocol):
    def offer(self, title: str, choices: Sequence[Choice]) -> None: ...
    def ask(self, title: str, then: Callable[[str], object]) -> None: ...
    def attempt(
        self, change: Callable[[], object], then: Callable[[], None] | None = None
    ) -> None: ...
    def action_undo(self) -> None: ...
    def action_judge(self) -> None: ...


class Menus:
    def __init__(self, screen: Screen, sitting: Sitting, words: Words) -> None:
        self._screen, self._sitting, self._words = screen, sitting, words
        self._language = words.language

    def main(self) -> None:
        text = self._language.text
        choices: list[Choice] = [
            (text("Take back a slip"), self._screen.action_undo),
            (text("Change the rules"), self.rules),
            (text("Change who plays a seat"), self._seats),
            (text("Saved games"), self._games),
            # A narrow key bar has no room for it.
            (text("For people to judge"), self._screen.action_judge),
        ]
        self._screen.offer(text("Menu"), choices)

    def rules(self) -> None:
        """Each variant is a switch, with those that are on first."""
        text, match = self._language.text, self._sitting.room.match
        parts = (match.next_rules or match.game.rules).program.parts
        on = [part.name for part in parts if part.is_variant]
        off = [name for name in self._sitting.library.names("variants") if name not in on]
        how = text("Name a ruleset, variants or settings: flip with jump-in hand_size=5")
        choices: list[Choice] = [
            (text("Type a change…"), partial(self._screen.ask, how, self._change_rules)),
            *((f"✓ {n}", partial(self._change_rules, f'without "{n}"')) for n in on),
            *((f"  {n}", partial(self._change_rules, f'with "{n}"')) for n in off),
        ]
        self._screen.offer(text("Change the rules"), [(printable(a), b) for a, b in choices])

    def _change_rules(self, line: str) -> None:
        # The menu comes back, so that no bot begins the round between two changes.
        self._screen.attempt(partial(change_rules, self._sitting, line, self._language), self.rules)

    def _seats(self) -> None:
        text, names = self._language.text, self._words.names
        choices: list[Choice] = [
            (f"{n + 1} {names[n]} ({printable(bot or text('person'))})", partial(self._holders, n))
            for n, (_, bot) in enumerate(self._sitting.room.snapshot(None).players)
        ]
        self._screen.offer(text("Change who plays a seat"), choices)

    def _holders(self, seat: int) -> None:
        def give(sort: str, name: str) -> None:
            line = f"{seat + 1} {sort} {name}"
            self._screen.attempt(partial(change_seat, self._sitting, line, self._words))

        text = self._language.text
        person = partial(self._screen.ask, text("Their name, if any"), partial(give, "person"))
        choices: list[Choice] = [(text("person"), person)]
        choices += [
            (printable(f"{text('bot')}: {name}"), partial(give, "bot", name))
            for name in bot_names(self._sitting.library.offers)
        ]
        self._screen.offer(text("Who plays seat {n}?", n=seat + 1), choices)

    def _games(self) -> None:
        text, screen = self._language.text, self._screen
        choices: list[Choice] = [
            (game.line, partial(screen.attempt, partial(self._sitting.go_over_to, Path(game.path))))
            for game in list_games(self._language, RECENT_GAMES)
        ]
        screen.offer(
            text("Saved games") if choices else text("No game has saved itself yet."), choices
        )
