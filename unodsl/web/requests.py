"""What a client can ask of its room over the socket. docs/serving.md lists the messages."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, NamedTuple

from unodsl.bots.catalog import ABOUT, DEFAULT_OPPONENT, bot_names
from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import describing, limits
from unodsl.web.clock import settle
from unodsl.web.dealer import Dealer
from unodsl.web.offer import Choice
from unodsl.web.party import Party, Vote, refuse
from unodsl.web.presence import Client
from unodsl.web.refusals import Denied, Unsaved, field, not_host, reason
from unodsl.web.roster import Roster
from unodsl.web.seating import begin_match, rearrange
from unodsl.web.sharing import qr_rows
from unodsl.web.states import to_json


class Request(NamedTuple):
    """`key` stands for its sender and its id, in the store."""

    party: Party
    client: Client
    message: dict[str, Any]
    key: bytes

    @property
    def seat(self) -> int:
        seat = self.party.roster.seat_of(self.client.person)
        if seat is None:
            raise Denied(403, later("You are watching, and have no seat."))
        return seat

    def as_host(self) -> Roster:
        if self.seat != self.party.roster.seat_of(self.party.host(time.monotonic())):
            raise not_host()
        return self.party.roster

    def seat_named(self) -> int:
        seat = field(self.message, "seat", int)
        if seat not in range(len(self.party.roster.seats)):
            raise Denied(400, f"there is no seat {seat}")
        return seat

    def choice(self) -> Choice:
        """Text comes only with a new room, and stays with it."""
        choice = self.party.offer.choice(self.message | {"text": None})
        return replace(choice, text=self.party.roster.choice.text)


class _Wait(Exception):
    def __init__(self, until: float) -> None:
        self.until = until


async def handle(party: Party, client: Client, message: dict[str, Any]) -> bool:
    """Answers the message, and says whether it changed the room. Raises `UnoError`."""
    id = field(message, "id", str)
    key = hashlib.blake2b(f"{client.person} {id}".encode(), digest_size=12).digest()
    request, type = Request(party, client, message, key), message["type"]
    if type in QUESTIONS:
        async with party.lock:
            value = await QUESTIONS[type](request, client.language or "en")
        client.send(to_json({"type": "answer", "id": id, "value": value}))
        return False
    while True:
        try:
            async with party.lock:
                return await _change(request, id)
        except _Wait as wait:
            await asyncio.sleep(wait.until - time.monotonic())


async def _change(request: Request, id: str) -> bool:
    party, client, message, key = request
    is_new, before = key not in party.answers, party.progress
    try:
        if is_new:
            await CHANGES[message["type"]](request)
    except UnoError as error:
        is_passing = isinstance(error, Unsaved) or getattr(error, "status", 0) == 429
        if is_passing or not client.person:
            raise
        await party.keep_refusal(key, reason(error, client.language))
    answer = party.answers.get(key, party.progress.version)
    if isinstance(answer, str):
        refuse(client, id, answer)
    else:
        client.send(f'{{"type":"ok","id":{to_json(id)},"version":{answer}}}')
    if is_new:
        await settle(party, pages=party.progress is not before)
    return party.progress.version != before.version


async def _act(request: Request) -> None:
    party, client, message, key = request
    seat, line, seen = request.seat, field(message, "action", str), field(message, "version", int)
    call = field(message, "call", bool, False)
    done = await party.deal(Dealer.act, seat, line, seen, call, client.language, time.monotonic())
    if isinstance(done, float):
        raise _Wait(done)
    await party.keep(done, request=key)


async def _undo(request: Request) -> None:
    party, client, _, key = request
    others, now = party.presence.people - {client.person}, time.monotonic()
    done = await party.deal(Dealer.undo, request.seat, bool(others), client.language, now)
    await party.keep(done, request=key)
    if others and not party.vote:
        party.vote = Vote(request.seat, others, now + limits.CONSENT_SECONDS)


async def _consent(request: Request) -> None:
    party, client, message, key = request
    vote, agrees = party.vote, field(message, "agree", bool)
    if not vote or client.person not in vote.waiting:
        raise Denied(409, later("Nobody is waiting for your consent."))
    if not agrees:
        party.vote = None
    elif len(vote.waiting) > 1:
        vote.waiting.remove(client.person)
    else:
        now, party.vote = time.monotonic(), None
        done = await party.deal(Dealer.undo, vote.seat, False, client.language, now)
        await party.keep(done, request=key)


async def _ready(request: Request) -> None:
    party = request.party
    if party.progress.between_rounds:
        party.ready.add(party.roster.seats[request.seat].person or "")


async def _bot(request: Request) -> None:
    """Seats a bot, or with `seat` changes which bot it is."""
    roster, message = request.as_host(), request.message
    bot = field(message, "bot", str, DEFAULT_OPPONENT)
    if message.get("seat") is None:
        if roster.has_begun or len(roster.seats) >= roster.capacity:
            raise Denied(409, later("There is no free seat."))
        roster = roster.with_seat(len(roster.seats), roster.new_bot(bot))
    elif roster.seats[seat := request.seat_named()].person:
        raise Denied(409, later("That seat is a person's."))
    else:
        roster = roster.with_seat(seat, roster.seats[seat]._replace(bot=bot))
    await rearrange(request.party, roster, request.key)


async def _remove(request: Request) -> None:
    """Anyone may leave. Once the match has begun, a bot takes the seat."""
    seat = request.seat_named()
    roster = request.party.roster if seat == request.seat else request.as_host()
    if roster.has_begun:
        roster = roster.with_seat(seat, roster.new_bot())
    else:
        roster = roster.with_seats(roster.seats[:seat] + roster.seats[seat + 1 :])
    await rearrange(request.party, roster, request.key)


async def _move(request: Request) -> None:
    roster, seat, to = request.as_host(), request.seat_named(), field(request.message, "to", int)
    if roster.has_begun:
        raise Denied(409, later("The match has begun already."))
    seats = list(roster.seats)
    seats.insert(min(max(to, 0), len(seats)), seats.pop(seat))
    await rearrange(request.party, roster.with_seats(seats), request.key)


async def _options(request: Request) -> None:
    roster = with_options(request.as_host(), request.message)
    await request.party.arrange(roster, request.key)


def with_options(roster: Roster, given: dict[str, Any]) -> Roster:
    """The time to act out of turn follows the pace, unless it is given."""
    options = roster.options
    pace = field(given, "pace", float, options.pace)
    usual = options.grace if pace == options.pace else max(min(4 * pace, 4), 1)
    strict, grace = (
        field(given, "strict", bool, options.strict),
        field(given, "grace", float, usual),
    )
    roster = replace(roster, options=replace(options, pace=pace, grace=grace, strict=strict))
    if "rounds" in given and not roster.has_begun:
        roster = replace(roster, rounds=field(given, "rounds", int, None))
    if roster.rounds is not None and roster.rounds < 1:
        raise Denied(400, "`rounds` must be 1 or more")
    return roster


async def _rules(request: Request) -> None:
    party, roster, choice = request.party, request.as_host(), request.choice()
    rules, sizes = await party.deal(Dealer.prepare, choice)
    roster = replace(roster, choice=choice, sizes=list(sizes))
    if not roster.has_begun:
        await party.begin(roster, rules, request.key)
    elif roster.rule_changes >= limits.RULE_CHANGES:
        raise Denied(409, f"a match may change its rules {limits.RULE_CHANGES} times")
    else:
        done = await party.deal(Dealer.change_rules, rules, time.monotonic())
        await party.keep(done, replace(roster, rule_changes=roster.rule_changes + 1), request.key)


async def _again(request: Request) -> None:
    """Another match under the latest rules, or with `lobby` a return to the lobby."""
    party, roster = request.party, request.as_host()
    to_lobby = field(request.message, "lobby", bool, False)
    if not (to_lobby or party.progress.over):
        raise Denied(409, later("This match is not over yet."))
    rules, _ = await party.deal(Dealer.prepare, roster.choice)
    roster = roster.with_seats([s._replace(bot=None) if s.person else s for s in roster.seats])
    if to_lobby:
        base = party.progress.version + 1
        await party.begin(replace(roster, seed=None, base=base), rules, request.key)
    else:
        await begin_match(party, roster, rules, request.key)


async def _menu(request: Request, code: str) -> object:
    request.as_host()
    offer = request.party.offer
    bots = [{"name": name, "about": ABOUT.get(name, "")} for name in bot_names(offer.offers)]
    return await asyncio.to_thread(describing.menu, offer.library(), code) | {"bots": bots}


async def _preview(request: Request, code: str) -> object:
    request.as_host()
    return await request.party.deal(Dealer.preview, request.choice(), code)


async def _log(request: Request, code: str) -> object:
    party = request.party
    return await party.deal(Dealer.log, party.roster.seat_of(request.client.person), code)


CHANGES: dict[str, Callable[[Request], Awaitable[None]]] = {
    "act": _act,
    "undo": _undo,
    "consent": _consent,
    "ready": _ready,
    "bot": _bot,
    "remove": _remove,
    "move": _move,
    "options": _options,
    "rules": _rules,
    "again": _again,
}
QUESTIONS: dict[str, Callable[[Request, str], Awaitable[object]]] = {
    "menu": _menu,
    "preview": _preview,
    "log": _log,
    "rulebook": lambda r, code: r.party.deal(Dealer.rulebook, code),
    "results": lambda r, code: r.party.deal(Dealer.results, code),
    "hint": lambda r, code: r.party.deal(Dealer.hint, r.seat, code),
    "judged": lambda r, code: r.party.deal(Dealer.judged, r.seat, code),
    "why": lambda r, code: r.party.deal(Dealer.why, r.seat, field(r.message, "action", str), code),
    "qr": lambda r, _: asyncio.to_thread(qr_rows, field(r.message, "link", str)),
}
