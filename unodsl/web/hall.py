"""All the rooms of one server: making them, finding them by code, and clearing them away."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

from unodsl.i18n import later
from unodsl.room.options import Options
from unodsl.web import limits, store
from unodsl.web.dealer import Dealer
from unodsl.web.offer import Offer
from unodsl.web.party import Party
from unodsl.web.rates import Allowances
from unodsl.web.refusals import Denied, Unsaved, field
from unodsl.web.requests import with_options
from unodsl.web.roster import Roster, digest
from unodsl.web.runners import Runner, Sandbox, Sandboxes
from unodsl.web.sharing import new_code, plain_code
from unodsl.web.states import to_json
from unodsl.web.store import Store

_TIDY_SECONDS = 30
_REMOVE_SECONDS = 60 * 60
_LONGEST_HOLD = 24 * 60 * 60
_FRONT_ROOM = "front room"


class Hall:
    def __init__(self, offer: Offer, disk: Store, *, public: bool) -> None:
        self.offer, self.store, self.public = offer, disk, public
        self.parties: dict[str, Party] = {}
        self.sockets = 0
        self.front: str | None = None
        self._sandboxes = Sandboxes()
        self._guesses = Allowances(*limits.WRONG_GUESSES)
        self._new_rooms = Allowances(*limits.PUBLIC_ROOMS)
        self._being_made = 0

    def is_owner(self, key: str | None) -> bool:
        return secrets.compare_digest(digest(key or ""), digest(self.store.key))

    def check_key(self, key: str | None, address: str) -> None:
        """Whether that client may make a room."""
        if self.is_owner(key):
            return
        if not self.public:
            raise self.wrong_guess(address, 401, later("Making a room needs the owner's link."))
        if not self._new_rooms.of(address).spend():
            raise Denied(429, later("You have made too many rooms. Try again in a moment."))

    async def make_room(self, request: dict[str, Any]) -> str:
        choice, grows = self.offer.choice(request), field(request, "grow", bool, False)
        players = None if grows else field(request, "players", int)
        hold = field(request, "hold", float, limits.HOLD_SECONDS)
        if not 0 <= hold <= _LONGEST_HOLD:
            raise Denied(400, f"`hold` must be from 0 to {_LONGEST_HOLD} seconds")
        roster = with_options(Roster(choice, [], players, None, Options(), hold), request)
        runner = Runner(self.offer)
        if choice.text is not None:
            runner = Sandbox(self.offer, self._sandboxes, lambda: True)
        with self._place_kept():
            try:
                rules, sizes = await runner.call(Dealer.prepare, choice)
                trial = min(sizes, default=2) if players is None else players
                await runner.call(Dealer.check_size, rules, trial)
            finally:
                await runner.close()
            roster.sizes.extend(sizes)
            while (code := new_code()) in self.store.codes:
                pass
            room = store.put_room(code, roster.as_json(), digest(rules), has_begun=False)
            await self.store.write([store.put_rules(digest(rules), rules), room])
            self.store.codes.add(code)
        return code

    async def front_room(self) -> str:
        """The room whose link is printed. A restart with the same rules keeps it for the day."""
        default = self.offer.default
        rules = await asyncio.to_thread(self.offer.stored, default)
        mark = digest(to_json([rules, asdict(default), time.strftime("%F")]))
        was, _, code = self.store.facts.get(_FRONT_ROOM, "").partition(" ")
        if was != mark or code not in self.store.codes:
            code = await self.make_room({"grow": True})
            await self.store.write([store.put_fact(_FRONT_ROOM, f"{mark} {code}")])
        self.front = code
        return code

    async def find(self, code: str, token: str | None, address: str) -> tuple[Party, str | None]:
        """The room, and the person whose token it is.

        Once a client has guessed too often, right and wrong codes get the same answer. A right
        token always passes, so that nobody can lock a household out of its own game.
        """
        code = plain_code(code)
        is_known = code in self.store.codes
        if not is_known or (token is None and self._guesses.of(address).left < 1):
            raise self.wrong_guess(address, 404, later("There is no room with that code."))
        party = self.parties.get(code) or await self._load(code)
        party.presence.empty_since = time.monotonic()
        person = None if token is None else digest(token)
        if person and person not in party.roster.people:
            raise self.wrong_guess(address, 403, later("You have no seat in this room."))
        return party, person

    async def keep_tidy(self) -> None:
        removed_at = -float(_REMOVE_SECONDS)
        while True:
            now = time.monotonic()
            await self.put_away(now - limits.IDLE_SECONDS)
            self._guesses.tidy()
            self._new_rooms.tidy()
            if now >= removed_at + _REMOVE_SECONDS:
                with suppress(Unsaved):
                    await self.store.remove_old(self.parties.keys())
                removed_at = now
            await asyncio.sleep(_TIDY_SECONDS)

    async def put_away(self, before: float) -> None:
        """Rooms that nobody has been in since then leave memory."""
        idle = [
            party
            for party in self.parties.values()
            if party.presence.empty_since < before
            if not (party.presence.clients or party.lock.locked())
        ]
        for party in idle:
            del self.parties[party.code]
        for party in idle:
            await party.runner.close()

    async def _load(self, code: str) -> Party:
        if len(self.parties) >= limits.ROOMS_IN_MEMORY:
            await self.put_away(time.monotonic() - 1)
        stored = await self.store.read(code)
        if code not in self.parties:
            if len(self.parties) >= limits.ROOMS_IN_MEMORY:
                raise Denied(429, later("The server is busy. Try again in a moment."))
            self.parties[code] = Party(code, stored, self.offer, self.store, self._sandboxes)
        return self.parties[code]

    @contextmanager
    def _place_kept(self) -> Iterator[None]:
        if len(self.store.codes) + self._being_made >= limits.ROOMS:
            raise Denied(429, later("This server has its limit of {n} rooms."), {"n": limits.ROOMS})
        self._being_made += 1
        try:
            yield
        finally:
            self._being_made -= 1

    def wrong_guess(self, address: str, status: int, text: str) -> Denied:
        if self._guesses.of(address).spend():
            return Denied(status, text)
        return Denied(429, later("Too many wrong guesses. Try again in a moment."))
