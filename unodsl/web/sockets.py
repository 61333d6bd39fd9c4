"""One WebSocket, from its `hello` to its end."""

import asyncio
import re
from typing import Any

from starlette.types import Message, Receive, Scope, Send

from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import limits, requests, seating
from unodsl.web.clock import spawn
from unodsl.web.hall import Hall
from unodsl.web.outbox import SENT_AWAY, TRY_AGAIN, Outbox
from unodsl.web.party import Party, refuse
from unodsl.web.presence import Client
from unodsl.web.rates import Allowance
from unodsl.web.refusals import Denied, field, json_object

# In messages, for those that compile rules or go through a match.
_COSTS = {
    "rules": 15,
    "preview": 15,
    "again": 15,
    "rulebook": 15,
    "menu": 10,
    "undo": 10,
    "log": 10,
}
_BREATHER_SECONDS = 0.01
_PATH = re.compile(r"/api/rooms/([^/]+)/socket")


class _Gone(Exception):
    pass


async def serve_socket(hall: Hall, scope: Scope, receive: Receive, send: Send) -> None:
    """Plain ASGI, since each message would otherwise pass through every layer of the routing."""
    await receive()
    path = _PATH.fullmatch(scope["path"].removeprefix(scope["root_path"]))
    await send({"type": "websocket.accept" if path else "websocket.close"})
    if not path:
        return
    client = Client(outbox := Outbox(send))
    hall.sockets += 1
    try:
        address = scope["client"][0] if scope["client"] else ""
        party = await _greet(hall, path[1], address, receive, client)
        try:
            await _listen(party, receive, client, outbox)
        finally:
            spawn(seating.depart(party, client))
    except UnoError as error:
        refuse(client, None, error)
        client.close(SENT_AWAY if getattr(error, "status", 0) in (403, 404) else TRY_AGAIN)
    except _Gone:
        pass
    finally:
        hall.sockets -= 1
        outbox.abandon()


def _data(message: Message) -> str | bytes:
    if message["type"] != "websocket.receive":
        raise _Gone
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _greet(hall: Hall, code: str, address: str, receive: Receive, client: Client) -> Party:
    if hall.sockets > limits.SOCKETS:
        raise Denied(429, later("The server is busy. Try again in a moment."))
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = json_object(_data(await receive()))
    except TimeoutError:
        hello = {}
    if hello.get("type") != "hello":
        raise Denied(400, "the first message must be `hello`")
    language = field(hello, "language", str, None)
    if language is not None:
        client.language = language if re.fullmatch("[a-z]{2,3}", language) else "en"
    token = field(hello, "token", str, None)
    party, client.person = await hall.find(code, token, address)
    await seating.arrive(party, client)
    return party


async def _listen(party: Party, receive: Receive, client: Client, outbox: Outbox) -> None:
    allowance = Allowance(*limits.MESSAGES)
    while True:
        data = _data(await receive())
        message: dict[str, Any] = {}
        is_free, type = False, ""
        try:
            message = json_object(data)
            type = field(message, "type", str)
            if allowance.left < _COSTS.get(type, 1):
                raise Denied(429, later("That is too many messages at once. Slow down."))
            if type == "ping":
                client.send('{"type":"pong"}')
            elif type not in requests.CHANGES and type not in requests.QUESTIONS:
                raise Denied(400, "there is no such type of message")
            elif not outbox.is_closed:
                # The game itself sets the pace of the actions that count.
                is_free = await requests.handle(party, client, message) and type == "act"
        except UnoError as error:
            id = message.get("id")
            refuse(client, id if isinstance(id, str | int) else None, error)
        if not is_free:
            # Messages that have arrived are read without a pause, which would shut others out.
            await asyncio.sleep(0 if allowance.spend(_COSTS.get(type, 1)) else _BREATHER_SECONDS)
