"""Listening, saying where, and stopping."""

import asyncio
import errno
import gc
import math
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from unodsl.diagnostics import UnoError
from unodsl.web import limits
from unodsl.web.app import make_app
from unodsl.web.gate import Gate, is_loopback
from unodsl.web.hall import Hall
from unodsl.web.offer import Offer
from unodsl.web.sharing import lan_addresses
from unodsl.web.store import Store
from unodsl.web.studio.disk import StudioFile
from unodsl.web.studio.routes import Studio

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_USUAL_PORTS = range(8108, 8128)


class Links(NamedTuple):
    """`shared` are the addresses for other devices, and `room` is a room to send them to."""

    owner: str
    shared: list[str]
    room: str | None


def serve(
    offer: Offer,
    folder: Path,
    host: str,
    port: int | None,
    url: str | None,
    *,
    public: bool,
    announce: Callable[[Links], None],
    at_studio: bool = False,
    file: StudioFile | None = None,
) -> None:
    """Until it is interrupted. `announce` is called once connections are being taken."""
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(folder)))
        listener = stack.enter_context(listen(host, port))
        port = listener.getsockname()[1]
        is_everywhere = host in (EVERY_ADDRESS, "::")
        hosts = lan_addresses() if is_everywhere else [] if is_loopback(host) else [host]
        shared = [url.rstrip("/") + "/"] if url else [_link(each, port) for each in hosts]
        owner = f"{_link(LOOPBACK if is_everywhere else host, port)}#key={store.key}"
        hall = Hall(offer, store, public=public)

        async def run() -> None:
            tidying = asyncio.create_task(hall.keep_tidy())
            announce(
                Links(owner, shared, await hall.front_room() if shared and not public else None)
            )
            studio = Studio(hall, file, comes_first=at_studio)
            app = Gate(make_app(hall, next(iter(shared), None), studio), host, url)
            try:
                await web_server(app).serve([listener])
            finally:
                tidying.cancel()
                await studio.close()
                await hall.put_away(math.inf)

        # Rooms make many objects that last, and few cycles.
        gc.freeze()
        gc.set_threshold(50_000, 20, 20)
        asyncio.run(run())


def web_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        # Compression would take more memory for each socket than a whole room does.
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, the first of the usual ones that is free."""
    _allow_many_sockets()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    cause = ""
    for number in _USUAL_PORTS if port is None else [port]:
        try:
            both = host == "::" and socket.has_dualstack_ipv6()
            listener = socket.create_server((host, number), family=family, dualstack_ipv6=both)
        except (OSError, TypeError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            cause = "it is in use; choose another with --port" if is_taken else str(error)
            cause = f"cannot listen on port {number} of {host}: {cause}"
        else:
            # asyncio sets this only on sockets that it has made. Without it, a state that
            # follows an `ok` waits 40 ms for the client's acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UnoError(cause)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.SOCKETS + 200
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
