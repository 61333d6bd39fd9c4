"""People arriving, sitting down and leaving, and the start of a match."""

import secrets
import time
import unicodedata
from contextlib import suppress
from dataclasses import replace

from unodsl.i18n import later
from unodsl.names import fold
from unodsl.program.rng import secret_seed
from unodsl.room.seating import LONGEST_NAME, admitted
from unodsl.web import limits
from unodsl.web.clock import settle
from unodsl.web.dealer import Dealer
from unodsl.web.outbox import REPLACED
from unodsl.web.party import Party, refuse
from unodsl.web.presence import Client
from unodsl.web.refusals import Denied, Unsaved, not_host
from unodsl.web.roster import Roster, Seat, digest


async def sit(party: Party, name: str, wanted: int | None) -> tuple[int, str]:
    """Gives a seat and its token. With no seat empty, the person takes over a bot's."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Denied(400, later("A name takes 1 to {n} letters."), {"n": LONGEST_NAME})
    token = secrets.token_urlsafe(24)
    async with party.lock:
        roster = party.roster
        free = [number for number, seat in enumerate(roster.seats) if not seat.person]
        if not roster.has_begun and len(roster.seats) < roster.capacity:
            free.insert(0, len(roster.seats))
        free = [number for number in free if wanted in (None, number)]
        if not free or party.progress.over:
            raise Denied(409, later("There is no free seat. You can still watch."))
        roster = roster.with_seat(free[0], Seat(name, digest(token)))
        for number, seat in enumerate(roster.seats):
            if number != free[0] and fold(seat.name) == fold(name):
                if seat.person:
                    raise Denied(409, later("Somebody is called {name} already."), {"name": name})
                # In two steps, so that the two never have one name.
                renamed = party.roster.with_seat(number, party.roster.new_bot(seat.bot or ""))
                await party.arrange(renamed)
                roster = renamed.with_seat(free[0], roster.seats[free[0]])
        party.presence.seen(digest(token), time.monotonic())
        await rearrange(party, roster)
        await settle(party, pages=True)
    return free[0], token


async def rearrange(party: Party, roster: Roster, request: bytes | None = None) -> None:
    admitted(roster.holders, party.offer.offers)
    await party.arrange(roster, request)


async def start(party: Party, person: str) -> None:
    async with party.lock:
        now = time.monotonic()
        party.presence.seen(person, now)
        if person != party.host(now):
            raise not_host()
        if party.roster.has_begun:
            raise Denied(409, later("The match has begun already."))
        await begin_match(party, party.roster, await party.stored_rules())
        await settle(party)


async def begin_match(
    party: Party, roster: Roster, rules: str, request: bytes | None = None
) -> None:
    base = party.progress.version
    roster = replace(roster.filled(), seed=secret_seed(), base=base, rule_changes=0)
    await party.deal(Dealer.check_size, rules, len(roster.seats))
    await party.begin(roster, rules, request)


async def arrive(party: Party, client: Client) -> None:
    async with party.lock:
        presence, roster, now = party.presence, party.roster, time.monotonic()
        others, seat = presence.of(client.person), roster.seat_of(client.person)
        if not client.person and len(others) >= limits.ONLOOKERS:
            text = later("This room has its limit of {n} onlookers.")
            raise Denied(429, text, {"n": limits.ONLOOKERS})
        if seat is not None and roster.seats[seat].bot:
            # With a full disk the bot goes on for now, and the person can still look.
            with suppress(Unsaved):
                await party.arrange(roster.with_seat(seat, roster.seats[seat]._replace(bot=None)))
        elif not presence.clients:
            await party.keep(await party.deal(Dealer.arrange, roster.holders, roster.options, now))
        if client.person and len(others) >= limits.SOCKETS_OF_A_SEAT:
            refuse(others[0], None, Denied(429, later("This seat was opened on another device.")))
            others[0].close(REPLACED)
            presence.remove(others[0], now)
        presence.add(client, now)
        await settle(party)


async def depart(party: Party, client: Client) -> None:
    async with party.lock:
        party.presence.remove(client, time.monotonic())
        await settle(party)
