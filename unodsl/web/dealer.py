"""All that runs a room's rules. Plain data goes in and out, so it can live in another process."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from unodsl import saves
from unodsl.diagnostics import UnoError
from unodsl.engine.faults import RuleFault
from unodsl.engine.game import Rules
from unodsl.engine.refusals import IllegalAction
from unodsl.i18n import later
from unodsl.loading import restore
from unodsl.record import Holder
from unodsl.room.options import Options
from unodsl.room.room import Room
from unodsl.room.snapshot import Snapshot
from unodsl.room.undo import slip_length
from unodsl.web import describing, limits
from unodsl.web.describing import Json
from unodsl.web.offer import Choice, Offer, unstored
from unodsl.web.refusals import Denied
from unodsl.web.states import Painter, States, state_in_lobby, to_json

_ENTRIES_OF_A_FIRST_LOG = 60


class Opening(NamedTuple):
    """A room as it is stored. It has no `seed` before its match begins, and `base` is the version
    at which that match began."""

    rules: str
    holders: list[Holder]
    options: Options
    rounds: int | None
    seed: int | None
    base: int


class Progress(NamedTuple):
    """The `entries` that are new, and how the room stands after them. `rules` differs whenever
    pages must be told of the rules again."""

    entries: list[str]
    version: int
    rules: int
    wake_at: float | None = None
    between_rounds: bool = False
    over: bool = False


class Viewer(NamedTuple):
    """Only a page has a `language`. It has had the log up to the version `since`."""

    seat: int | None
    language: str | None
    since: int | None


class Dealer:
    """A method that raises `UnoError` has changed nothing."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self._room: Room | None = None
        self._reported = 0
        self._painters: dict[str, Painter] = {}
        self._painted: object = None
        self._marked: tuple[object, int] = None, 0
        # When each person's call became due.
        self._calls_due: dict[int, float] = {}

    def prepare(self, choice: Choice) -> tuple[str, tuple[int, ...]]:
        """The rules as they are stored, and the numbers of players that they allow."""
        text = self.offer.stored(choice)
        return text, self.offer.rules(unstored(text)).table_sizes

    def check_size(self, text: str, players: int) -> None:
        """A trial deal, whose error names the rule or the limit that is in the way."""
        self.offer.rules(unstored(text)).new_game(players)

    def open(self, opening: Opening, entries: Sequence[str], now: float) -> Progress:
        sources, room = unstored(opening.rules), None
        rules = self.offer.rules(sources)
        if opening.seed is not None:
            players, offers = len(opening.holders), self.offer.offers
            record = tuple(saves.entry_from_json(json.loads(entry)) for entry in entries)
            save = saves.Save(
                "of this room", "", sources, players, opening.seed, opening.rounds, record, {}, {}
            )
            match = restore(save, offers, watched=True, compiled=self.offer.rules)
            # A trained bot keeps its data, even if this server is no longer given its file.
            holders = [
                known if known and known[:2] == holder[:2] else holder
                for seat, holder in enumerate(opening.holders)
                for known in [match.holders.get(seat)]
            ]
            room = Room(match, holders, offers, opening.options, now)
        self._opening, self._rules, self._room = opening, rules, room
        self._reported, self._calls_due = len(entries), {}
        return self._progress(now)

    # Changes.

    def act(
        self, seat: int, line: str, seen: int, call: bool, language: str | None, now: float
    ) -> Progress | float:
        """Gives a time instead if the action must wait until then. With `call`, any call that the
        action makes due goes with it."""
        room = self._playing()
        try:
            if (held := self._held_until(room, seat, line)) > now:
                return held
            room.act(seat, line, now, seen - self._opening.base)
        except IllegalAction as refusal:
            raise self._refused(refusal, language) from None
        calls = (b.action for b in room.opportunities if (b.seat, b.action.kind) == (seat, "call"))
        if call and (due := next(calls, None)):
            # The move stands whatever becomes of the call.
            with suppress(UnoError):
                room.act(seat, due.text, now)
        return self._progress(now)

    def go_on(self, failures: int, now: float) -> Progress:
        """Ends the room's wait. After `failures` of that, a bot tries something else."""
        room = self._playing()
        if failures:
            room.improvise(now, failures - 1)
        else:
            room.hurry(now)
        return self._progress(now)

    def arrange(self, holders: list[Holder], options: Options, now: float) -> Progress:
        """Who holds the seats and how they like to play. The present wait begins again."""
        if room := self._room:
            for seat, holder in enumerate(holders):
                if holder[:2] != room.holders[seat][:2]:
                    room.seat(seat, holder, now)
            room.options = options
            room.wait_again(now)
        self._opening = self._opening._replace(holders=holders, options=options)
        return self._progress(now)

    def stop_clocks(self, now: float) -> None:
        """Until the next `arrange` or action."""
        if self._room:
            self._room.stop_clocks(now)

    def change_rules(self, text: str, now: float) -> Progress:
        self._playing().change_rules(self.offer.rules(unstored(text)), now)
        return self._progress(now)

    def undo(self, seat: int, trial: bool, language: str | None, now: float) -> Progress:
        room = self._playing()
        try:
            if trial and not room.options.strict:
                slip_length(room.match, seat, room.people)
            else:
                room.undo(seat, now)
        except IllegalAction as refusal:
            raise self._refused(refusal, language) from None
        return self._progress(now)

    # What people are told.

    def states(self, viewers: Sequence[Viewer], has_pages: bool, now: float) -> list[str]:
        """Until a room `has_pages`, it saves the time that it takes to see how the cards move."""
        room, base = self._room, self._opening.base
        if not room:
            seats = len(self._opening.holders)
            return [to_json(state_in_lobby(viewer.seat, seats, base)) for viewer in viewers]
        room.match.watched = has_pages
        states = States(room, base + room.version)
        return [
            states.of(seat, self._table(seat, code, since, now) if code else None)
            for seat, code, since in viewers
        ]

    def describe(self, code: str) -> Json:
        """The cards of the rules in force, and a summary of the latest, which may be waiting."""
        program = (self._room.game.rules if self._room else self._rules).program
        latest = self._latest
        summary = latest.compiled.remembered(
            ("summary", code), lambda: describing.summary(latest, code)
        )
        return {"deck": describing.deck(program, code), "summary": summary}

    def preview(self, choice: Choice, code: str) -> Json:
        return describing.summary(self.offer.rules(unstored(self.offer.stored(choice))), code)

    def rulebook(self, code: str) -> Json:
        rules = self._room.game.rules if self._room else self._rules
        return describing.rulebook(rules.program, code)

    def hint(self, seat: int, code: str) -> Json | None:
        action = self._playing().hint(seat)
        return self._painter(code).button(action) if action else None

    def why(self, seat: int, line: str, code: str) -> list[str]:
        return list(map(str, self._painter(code).words.why(self._playing().game.why(seat, line))))

    def judged(self, seat: int, code: str) -> list[Json]:
        painter, game = self._painter(code), self._playing().game
        abouts = {r.word: r.about for r in game.rules.program.actions if r.kind == "judged"}
        return [
            painter.button(action) | {"about": painter.words.own_text(abouts[action.word])}
            for action in game.judged(seat)
        ]

    def log(self, seat: int | None, code: str) -> list[Json]:
        events = self._snapshot(seat, -1).log
        painter = self._painter(code)
        return [painter.event(e, seat) for e in events if e.kind not in ("move", "round")]

    def results(self, code: str) -> Json:
        return self._painter(code).results(self._snapshot(None, self._playing().version))

    def save(self) -> bytes | None:
        """None until the match is over, since a save holds the secret of the shuffle."""
        room = self._room
        return saves.encoded(room.game, room.match.entries) if room and room.game.over else None

    def _refused(self, refused: IllegalAction, language: str | None) -> UnoError:
        text = str(self._painter(language or "en").words.refusal(refused))
        # A page gives the rules' names only to whoever asks why.
        for rule in refused.refusal.values.get("rules", ()) if language and refused.refusal else ():
            text = text.replace(f" [{rule.name}]", "")
        return UnoError(text)

    def _playing(self) -> Room:
        if not self._room:
            raise Denied(409, later("The match has not begun."))
        return self._room

    @property
    def _latest(self) -> Rules:
        room = self._room
        return (room.match.next_rules or room.game.rules) if room else self._rules

    def _progress(self, now: float) -> Progress:
        room, base = self._room, self._opening.base
        if not room:
            return Progress([], base, hash(self._rules.origin))
        new = [to_json(saves.entry_as_json(e)) for e in room.match.entries[self._reported :]]
        self._reported = room.version
        callers = (button.seat for button in room.opportunities if button.action.kind == "call")
        self._calls_due = {seat: self._calls_due.get(seat, now) for seat in callers}
        if self._marked[0] != (both := (room.game.rules, self._latest)):
            self._marked = both, hash(tuple(each.origin for each in both))
        rules = self._marked[1]
        return Progress(
            new, base + room.version, rules, room.wake_at, room.between_rounds, room.game.over
        )

    def _held_until(self, room: Room, seat: int, line: str) -> float:
        """Whoever owes a call has a moment for it, however fast the others' connections are."""
        if not self._calls_due:
            return 0
        action = room.meaning(seat, line)[0]
        if action.kind != "reaction" or action.seat not in self._calls_due:
            return 0
        return self._calls_due[action.seat] + limits.CALL_GRACE_SECONDS

    def _painter(self, code: str) -> Painter:
        room = self._playing()
        program = room.game.rules.program
        if self._painted != (painted := (room.game.rules, room.holders)):
            self._painted, self._painters = painted, {}
        if code not in self._painters:
            self._painters[code] = Painter(program, code, [h.name for h in room.holders])
        return self._painters[code]

    def _table(self, seat: int | None, code: str, since: int | None, now: float) -> Json:
        version, base = self._playing().version, self._opening.base
        first = version - _ENTRIES_OF_A_FIRST_LOG if since is None else since - base
        # The deal is logged before the first entry.
        return self._painter(code).table(self._snapshot(seat, first or -1), now)

    def _snapshot(self, seat: int | None, since: int) -> Snapshot:
        room = self._playing()
        try:
            return room.snapshot(seat, since)
        except RuleFault:
            return replace(room.snapshot(None, room.version), view=room.game.view(seat))
