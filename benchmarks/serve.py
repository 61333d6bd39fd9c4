"""Loads `uno serve` on loopback, beside a bare relay on the same stack.

    python benchmarks/serve.py [ROOMS]

Every room has four people playing classic, each as fast as their socket allows. The relay only
passes each message on to its room's four sockets. The server is met twice: by clients of the
protocol, and by pages, which are also sent the table in words. The three take turns, and the rates
are in each server's own CPU time, since the clients share the machine. It needs Linux.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.asyncio.client import connect

from unodsl.web.server import LOOPBACK, listen, web_server

ROOMS, SEATS = 500, 4
SPELLS, ACTIONS_OF_A_SPELL = 4, 12
PATIENCE = 900
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def relay() -> None:
    rooms = defaultdict(list)

    async def serve_socket(socket):
        await socket.accept()
        (room := rooms[socket.path_params["code"]]).append(socket)
        async for text in socket.iter_text():
            for each in room:
                await each.send_text(text)

    listener = listen(LOOPBACK, 0)
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/#key=", flush=True)
    routes = [WebSocketRoute("/api/rooms/{code}/socket", serve_socket)]
    web_server(Starlette(routes=routes)).run([listener])


class Server:
    def __init__(self, stack: AsyncExitStack, *arguments: str) -> None:
        self.stack = stack
        self.process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)
        self.url, self.key = self.process.stdout.readline().decode().strip().split("#key=")

    def post(self, path: str, body: dict, bearer: str = "") -> dict:
        headers = {"Authorization": f"Bearer {bearer}"}
        request = urllib.request.Request(
            f"{self.url}api/{path}", json.dumps(body).encode(), headers
        )
        with _DIRECT.open(request) as answer:
            return json.load(answer)

    async def socket(self, code: str):
        address = f"ws{self.url.removeprefix('http')}api/rooms/{code}/socket"
        socket = await connect(address, proxy=None, ping_interval=None, open_timeout=PATIENCE)
        self.stack.callback(socket.transport.abort)
        return socket

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


async def relayed_room(server: Server, number: int):
    sockets = [await server.socket(str(number)) for _ in range(SEATS)]

    async def act(turn: int) -> None:
        message = {"type": "act", "id": str(turn), "version": turn, "action": "play red 5"}
        await sockets[turn % SEATS].send(json.dumps(message))
        for socket in sockets:
            await socket.recv()

    return act


def begun(server: Server) -> tuple[str, list[str]]:
    code = server.post("rooms", {"players": SEATS, "set": {"target": 10**6}}, server.key)["room"]
    tokens = [server.post(f"rooms/{code}/seats", {"name": name})["token"] for name in "ABCD"]
    server.post(f"rooms/{code}/start", {}, tokens[0])
    return code, tokens


async def played_room(server: Server, language: str | None):
    code, tokens = await asyncio.to_thread(begun, server)
    sockets = [await server.socket(code) for _ in tokens]

    async def hear(socket, type: str, version: int = 0) -> dict:
        while True:
            message = json.loads(await socket.recv())
            assert message["type"] != "refused", message
            if message["type"] == type and message["version"] >= version:
                return message

    for socket, token in zip(sockets, tokens, strict=True):
        await socket.send(json.dumps({"type": "hello", "token": token, "language": language}))
    states = [await hear(socket, "state") for socket in sockets]

    async def act(turn: int) -> None:
        state = states[seat := states[0]["waiting_on"]]
        message = {"type": "act", "id": str(turn), "version": state["version"], "call": True}
        await sockets[seat].send(json.dumps(message | {"action": state["legal"][0]}))
        version = (await hear(sockets[seat], "ok"))["version"]
        states[:] = [await hear(socket, "state", version) for socket in sockets]

    return act


async def spell(server: Server, rooms: list, number: int) -> tuple[float, float]:
    """The CPU seconds and the elapsed seconds that it took."""

    async def play(act) -> None:
        for turn in range(ACTIONS_OF_A_SPELL):
            await act(number * ACTIONS_OF_A_SPELL + turn)

    cpu, began = server.cpu_seconds(), time.perf_counter()
    await asyncio.gather(*map(play, rooms))
    return server.cpu_seconds() - cpu, time.perf_counter() - began


async def measure(count: int, folder: str) -> None:
    # The clients need as many sockets as the servers do.
    listen(LOOPBACK, 0).close()
    async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
        bare = Server(stack, __file__, "relay")
        loads = {"bare relay": (bare, [await relayed_room(bare, n) for n in range(count)])}
        for name, language in (("uno serve", None), ("uno serve, to pages", "en")):
            flags = ("--port", "0", "--data", f"{folder}/{language}")
            server = Server(stack, "-m", "unodsl", "serve", *flags)
            rooms = (played_room(server, language) for _ in range(count))
            loads[name] = server, await asyncio.gather(*rooms)
        spells = [[await spell(*load, n) for load in loads.values()] for n in range(SPELLS)]
        actions = count * SPELLS * ACTIONS_OF_A_SPELL
        print(f"{count} rooms, {count * SEATS} sockets and {actions} actions each")
        print(f"{'':<22}{'a CPU second':>14}{'ratio':>8}{'a second':>10}{'ratio':>8}{'peak MB':>9}")
        totals = [list(map(sum, zip(*own, strict=True))) for own in zip(*spells, strict=True)]
        for (name, (server, _)), (cpu, elapsed) in zip(loads.items(), totals, strict=True):
            print(
                f"{name:<22}{actions / cpu:14.0f}{totals[0][0] / cpu:8.2f}"
                f"{actions / elapsed:10.0f}{totals[0][1] / elapsed:8.2f}"
                f"{server.peak_megabytes():9.0f}"
            )


if __name__ == "__main__":
    if sys.argv[1:] == ["relay"]:
        relay()
    else:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else ROOMS, scratch))
