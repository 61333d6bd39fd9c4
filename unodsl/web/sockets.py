"""One WebSocket, from its `hello` to its end."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import limits, requests, seating
from unodsl.web.clock import spawn
from unodsl.web.hall import Hall
from unodsl.web.party import Party, refuse
from unodsl.web.presence import SENT_AWAY, TRY_AGAIN, Client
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


async def serve_socket(hall: Hall, socket: WebSocket) -> None:
    await socket.accept()
    client = Client(None, None)
    sender = asyncio.create_task(_send_all(socket, client))
    hall.sockets += 1
    try:
        party = await _greet(hall, socket, client)
        try:
            await _listen(party, socket, client)
        finally:
            spawn(seating.depart(party, client))
    except UnoError as error:
        refuse(client, None, error)
        client.close(SENT_AWAY if getattr(error, "status", 0) in (403, 404) else TRY_AGAIN)
        await sender
    except WebSocketDisconnect:
        pass
    finally:
        hall.sockets -= 1
        sender.cancel()


async def _send_all(socket: WebSocket, client: Client) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(message := await client.next_to_send(), str):
            await socket.send({"type": "websocket.send", "text": message})
        await socket.close(message)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _greet(hall: Hall, socket: WebSocket, client: Client) -> Party:
    if hall.sockets > limits.SOCKETS:
        raise Denied(429, later("The server is busy. Try again in a moment."))
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = json_object(await _receive(socket))
    except TimeoutError:
        hello = {}
    if hello.get("type") != "hello":
        raise Denied(400, "the first message must be `hello`")
    language = field(hello, "language", str, None)
    if language is not None:
        client.language = language if re.fullmatch("[a-z]{2,3}", language) else "en"
    address = socket.client.host if socket.client else ""
    token = field(hello, "token", str, None)
    party, client.person = await hall.find(socket.path_params["code"], token, address)
    await seating.arrive(party, client)
    return party


async def _listen(party: Party, socket: WebSocket, client: Client) -> None:
    allowance = Allowance(*limits.MESSAGES)
    while True:
        data = await _receive(socket)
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
            elif not client.is_closed:
                # The game itself sets the pace of the actions that count.
                is_free = await requests.handle(party, client, message) and type == "act"
        except UnoError as error:
            id = message.get("id")
            refuse(client, id if isinstance(id, str | int) else None, error)
        if not is_free:
            # Messages that have arrived are read without a pause, which would shut others out.
            await asyncio.sleep(0 if allowance.spend(_COSTS.get(type, 1)) else _BREATHER_SECONDS)
