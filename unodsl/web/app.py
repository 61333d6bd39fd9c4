"""The server's routes."""

import mimetypes
from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from unodsl.diagnostics import UnoError
from unodsl.i18n import languages, later
from unodsl.i18n.catalogues import script_texts
from unodsl.web import seating
from unodsl.web.asking import address_of, bearer_of, body_of
from unodsl.web.dealer import Dealer
from unodsl.web.hall import Hall
from unodsl.web.party import Party
from unodsl.web.refusals import Denied, field, language_of, reason
from unodsl.web.sockets import serve_socket
from unodsl.web.studio.routes import Studio

_STATIC = Path(__file__).with_name("static")


def make_app(hall: Hall, link: str | None, studio: Studio) -> ASGIApp:
    """`link` is the address that other devices can reach, if there is one."""
    known = languages()

    async def page(request: Request) -> Response:
        return FileResponse(_STATIC / "index.html")

    async def studio_page(request: Request) -> Response:
        return FileResponse(_STATIC / "studio.html")

    async def about(request: Request) -> Response:
        wanted = request.query_params.get("language", "").split(",")
        language = language_of(next((code for code in wanted if code in known), None))
        texts = _page_texts() if language.translates else ()
        is_owner = hall.is_owner(bearer_of(request))
        return JSONResponse(
            {
                "public": hall.public,
                "owner": is_owner,
                "link": link,
                "studio": studio.comes_first and is_owner,
                "room": hall.front if is_owner else None,
                "language": language.code,
                "languages": known,
                "texts": {text: language.about(text) for text in texts},
            }
        )

    async def make_room(request: Request) -> Response:
        hall.check_key(bearer_of(request), address_of(request))
        return JSONResponse({"room": await hall.make_room(await body_of(request))}, 201)

    async def sit(request: Request) -> Response:
        body = await body_of(request)
        party, _ = await hall.find(request.path_params["code"], None, address_of(request))
        name, wanted = field(body, "name", str), field(body, "seat", int, None)
        seat, token = await seating.sit(party, name, wanted)
        return JSONResponse({"seat": seat, "token": token}, 201)

    async def seated(request: Request) -> tuple[Party, str]:
        code = request.path_params["code"]
        party, person = await hall.find(code, bearer_of(request), address_of(request))
        if not person:
            raise Denied(401, "this needs a seat's token, as `Authorization: Bearer TOKEN`")
        return party, person

    async def start(request: Request) -> Response:
        await seating.start(*await seated(request))
        return JSONResponse({})

    async def save(request: Request) -> Response:
        party, _ = await seated(request)
        async with party.lock:
            data = await party.deal(Dealer.save)
        if data is None:
            raise Denied(409, later("This match is not over yet."))
        headers = {"content-disposition": 'attachment; filename="match.json"'}
        return Response(data, headers=headers, media_type="application/json")

    # The registry of Windows may say otherwise, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    routes = [
        Route("/", page),
        Route("/studio", studio_page),
        *studio.routes(),
        Route("/api/server", about),
        Route("/api/rooms", make_room, methods=["POST"]),
        Route("/api/rooms/{code}/seats", sit, methods=["POST"]),
        Route("/api/rooms/{code}/start", start, methods=["POST"]),
        Route("/api/rooms/{code}/save", save),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    handlers = dict.fromkeys((UnoError, HTTPException, ClientDisconnect), _refusal)
    site = Starlette(routes=routes, exception_handlers=handlers)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await serve_socket(hall, scope, receive, send)
        else:
            await site(scope, receive, send)

    return app


@cache
def _page_texts() -> list[str]:
    return [text for path in _STATIC.rglob("*.js") for text in script_texts(path)]


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    language = request.headers.get("accept-language", "")[:2]
    text = reason(error, language) if isinstance(error, UnoError) else "the body is cut short"
    return JSONResponse(
        {"error": text.encode(errors="replace").decode()}, getattr(error, "status", 400)
    )
