"""What every request passes first: the checks of `Host` and `Origin`, and the safety headers."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Gate:
    """`listening` is the address that the server is bound to, and `url` its public address."""

    def __init__(self, app: ASGIApp, listening: str, url: str | None) -> None:
        self._app, public = app, urlsplit((url or "").lower())
        self._is_local = is_loopback(listening)
        machine = socket.gethostname().lower()
        own = () if self._is_local else (machine, f"{machine.partition('.')[0]}.local")
        self._names = {"localhost", listening.lower(), public.hostname, *own}
        usual_port = ":443" if public.scheme == "https" else ":80"
        self._origin = url and f"{public.scheme}://{public.netloc.removesuffix(usual_port)}"
        self._prefix = urlsplit(url or "").path.rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        # A proxy may pass the prefix on, or take it off.
        if self._prefix and scope["path"].startswith(f"{self._prefix}/"):
            scope = {**scope, "root_path": self._prefix}
        if scope["type"] == "http":
            app = JSONResponse({"error": refusal}, 403) if refusal else self._app
            await app(scope, receive, send_with_headers)
        elif refusal:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        found = _HOST.fullmatch(host)
        if not found or not self._is_own(found[1] or found[2]):
            return "this server is not known by that name; its owner can give it one with --url"
        if origin not in (None, f"http://{host}", f"https://{host}", self._origin):
            return "a page from another site may not use this server"
        return None

    def _is_own(self, name: str) -> bool:
        """Another site can point its own name at this machine, but not an address in figures."""
        try:
            return (
                ipaddress.ip_address(name).is_loopback or name in self._names or not self._is_local
            )
        except ValueError:
            return name in self._names


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
