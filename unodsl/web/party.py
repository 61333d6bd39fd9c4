"""A room while it is in memory: it stores each change, then tells everyone, and keeps the time."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Concatenate, ParamSpec, TypeVar

from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import limits, store
from unodsl.web.dealer import Dealer, Opening, Progress, Viewer
from unodsl.web.offer import Offer
from unodsl.web.outbox import SENT_AWAY
from unodsl.web.presence import Client, Presence
from unodsl.web.refusals import Denied, Unsaved, reason
from unodsl.web.roster import Roster, digest
from unodsl.web.runners import Runner, Sandbox, Sandboxes, Stopped
from unodsl.web.states import to_json
from unodsl.web.store import Store, Stored, Write

P = ParamSpec("P")
T = TypeVar("T")

_log = logging.getLogger(__name__)
_TOUCH_SECONDS = 60 * 60


@dataclass
class Vote:
    """The seat wants its move back, and waits for those people to agree."""

    seat: int
    waiting: set[str]
    until: float


class Party:
    """Whoever reads or changes it holds the `lock`. So nobody is told what is not yet on disk.

    `roster` and `progress` are always as stored. If a change fails half-way, the dealer is
    dropped, and opened again from the store.
    """

    def __init__(
        self, code: str, stored: Stored, offer: Offer, disk: Store, sandboxes: Sandboxes
    ) -> None:
        self.code, self.offer, self._store = code, offer, disk
        self.roster, self.answers = Roster.from_json(stored.roster), stored.answers
        self._rules = digest(stored.rules)
        self._refused = [request for request, a in self.answers.items() if isinstance(a, str)]
        self.progress = Progress([], self.roster.base + len(stored.entries), 0)
        self.lock, self.presence = asyncio.Lock(), Presence(time.monotonic())
        is_sent = self.roster.choice.text is not None
        self.runner = Sandbox(offer, sandboxes, self.lock.locked) if is_sent else Runner(offer)
        self.vote: Vote | None = None
        # Those who have read the scores of the round, and want to go on.
        self.ready: set[str] = set()
        # Why the room could not go on by itself, how often in a row, and when it last tried.
        self.trouble: UnoError | None = None
        self.failures, self.failed_at = 0, 0.0
        self.timer: asyncio.TimerHandle | None = None
        self._touched = -float(_TOUCH_SECONDS)

    def host(self, now: float) -> str | None:
        """Of those who have not been away too long, the first to have sat down."""
        people, hold = self.roster.people, self.roster.hold
        away = {person for person, since in self.presence.absent(people) if now >= since + hold}
        return next((person for person in people if person not in away), None)

    async def deal(
        self, method: Callable[Concatenate[Dealer, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if not self.runner.is_open:
            await self._reopen()
        try:
            return await self.runner.call(method, *args, **kwargs)
        except UnoError:
            raise
        except Exception:
            _log.exception("a room failed, and will be opened again from the disk")
            await self.runner.close()
            raise Stopped(409, later("The server failed at that. Nothing was changed.")) from None

    async def begin(self, roster: Roster, rules: str, request: bytes | None = None) -> None:
        """Puts a lobby or a new match in place of whatever there was."""
        opening = _opening(roster, rules)
        progress = await self.deal(Dealer.open, opening, [], time.monotonic())
        writes = [store.drop_entries(self.code), store.put_rules(digest(rules), rules)]
        await self.keep(progress, roster, request, writes, digest(rules))

    async def arrange(self, roster: Roster, request: bytes | None = None) -> None:
        progress = await self.deal(Dealer.arrange, roster.holders, roster.options, time.monotonic())
        await self.keep(progress, roster, request)

    async def stored_rules(self) -> str:
        return (await self._store.read(self.code)).rules

    async def keep(
        self,
        progress: Progress,
        roster: Roster | None = None,
        request: bytes | None = None,
        first: Sequence[Write] = (),
        rules: str | None = None,
    ) -> None:
        """Stores what the dealer has done, with the request that led to it. Raises `Unsaved`."""
        code, now, writes = self.code, time.monotonic(), list(first)
        touches = roster is not None or now > self._touched + _TOUCH_SECONDS
        roster, rules = roster or self.roster, rules or self._rules
        if touches:
            writes.append(store.put_room(code, roster.as_json(), rules, roster.has_begun))
        count = progress.version - roster.base
        for number, entry in enumerate(progress.entries, count - len(progress.entries)):
            writes.append(store.put_entry(code, number, entry))
        if request:
            writes.append(store.put_answer(code, request, progress.version))
        try:
            if count > limits.MATCH_ENTRIES:
                text = later("This match has reached the limit of {n} actions.")
                raise Denied(429, text, {"n": limits.MATCH_ENTRIES})
            if writes:
                await self._store.write(writes)
        except Denied:
            await self.runner.close()
            raise
        if progress.version != self.progress.version:
            self.vote, self.trouble, self.failures = None, None, 0
        if not progress.between_rounds:
            self.ready.clear()
        self.roster, self.progress, self._rules = roster, progress, rules
        self._touched = now if touches else self._touched
        if request:
            self.answers[request] = progress.version

    async def keep_refusal(self, request: bytes, why: str) -> None:
        forgotten = self._refused[: max(len(self._refused) + 1 - limits.REFUSALS_KEPT, 0)]
        writes = [store.drop_answer(self.code, old) for old in forgotten]
        self.answers[request] = why
        self._refused = [*self._refused[len(forgotten) :], request]
        for old in forgotten:
            del self.answers[old]
        try:
            await self._store.write([*writes, store.put_answer(self.code, request, why)])
        except Unsaved:
            _log.warning("a refusal could not be stored")

    async def tell(self, *, pages: bool = False) -> None:
        """Brings each client up to date. With `pages`, those get a state in any case."""
        now, clients = time.monotonic(), self.presence.clients
        seats = {seat.person: n for n, seat in enumerate(self.roster.seats) if seat.person}
        for client in [each for each in clients if each.person and each.person not in seats]:
            refuse(client, None, Denied(403, later("You no longer have a seat in this room.")))
            client.close(SENT_AWAY)
            self.presence.remove(client, now)
        if not clients:
            return
        if not self.runner.is_open:
            await self._reopen()
        if all_pages := [client for client in clients if client.language]:
            await self._tell_pages(all_pages, now)
        version = self.progress.version
        behind = [
            (client, Viewer(seat, client.language, client.version))
            for client in clients
            for seat in [seats.get(client.person or "")]
            if (client.version, client.seat) != (version, seat) or (pages and client.language)
        ]
        viewers = [viewer for _, viewer in behind]
        states = await self.deal(Dealer.states, viewers, bool(all_pages), now)
        for (client, viewer), state in zip(behind, states, strict=True):
            client.send(state)
            client.version, client.seat = version, viewer.seat

    async def _tell_pages(self, pages: list[Client], now: float) -> None:
        rules = self.progress.rules, self.roster.choice
        for client in pages:
            if client.rules != rules:
                described = await self.deal(Dealer.describe, client.language or "")
                choice = asdict(self.roster.choice)
                choice["text"] = choice["text"] is not None
                client.send(to_json({"type": "rules", "choice": choice, **described}))
                client.rules = rules
        vote, host = self.vote, self.host(now)
        people, ready = frozenset(self.presence.people), frozenset(self.ready)
        waiting = vote and (vote.seat, frozenset(vote.waiting))
        facts = self.roster, host, people, ready, waiting, self.trouble, len(self.presence.clients)
        for client in pages:
            if client.room != facts:
                client.send(to_json(self._room(host, client.language)))
                client.room = facts

    def _room(self, host: str | None, language: str | None) -> dict[str, object]:
        roster, vote = self.roster, self.vote
        return {
            "type": "room",
            "begun": roster.has_begun,
            "host": roster.seat_of(host),
            "seats": [
                {
                    "name": seat.name,
                    "bot": seat.bot,
                    "person": seat.person is not None,
                    "present": seat.person in self.presence.people,
                    "ready": seat.person in self.ready,
                }
                for seat in roster.seats
            ],
            "size": roster.size_at_start,
            "capacity": roster.capacity,
            "onlookers": len(self.presence.of(None)),
            "rounds": roster.rounds,
            **asdict(roster.options),
            "vote": vote
            and {"seat": vote.seat, "waiting": list(map(roster.seat_of, vote.waiting))},
            "trouble": self.trouble and reason(self.trouble, language),
        }

    async def _reopen(self) -> None:
        stored = await self._store.read(self.code)
        opening = _opening(self.roster, stored.rules)
        progress = await self.runner.call(Dealer.open, opening, stored.entries, time.monotonic())
        await self.keep(progress)
        self.runner.is_open = True


def _opening(roster: Roster, rules: str) -> Opening:
    return Opening(rules, roster.holders, roster.options, roster.rounds, roster.seed, roster.base)


def refuse(client: Client, id: object, why: UnoError | str) -> None:
    text = why if isinstance(why, str) else reason(why, client.language)
    client.send(to_json({"type": "refused", "id": id, "reason": text}))
