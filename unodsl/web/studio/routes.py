"""The studio's requests, under `/api/studio`. The page holds the text, and sends it with each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from typing import Any, Concatenate, ParamSpec, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from unodsl.authoring.effects import ROUNDS, Played
from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import describing, limits
from unodsl.web.asking import address_of, bearer_of, body_of
from unodsl.web.dealer import Dealer
from unodsl.web.hall import Hall
from unodsl.web.rates import Allowances
from unodsl.web.refusals import Denied, field, language_of, reason
from unodsl.web.runners import Sandbox, Sandboxes
from unodsl.web.states import to_json
from unodsl.web.studio import work
from unodsl.web.studio.disk import StudioFile

P = ParamSpec("P")
T = TypeVar("T")

# What each costs of an address's allowance.
_COSTS = {"check": 10, "deal": 10, "effects": 50}


class _Line:
    """Requests that take turns at one sandbox, which is started when first needed."""

    def __init__(self, hall: Hall) -> None:
        self.sandbox, self._turn = Sandbox(hall.offer, Sandboxes(), lambda: True), asyncio.Lock()
        self._waiting = 0

    async def call(
        self, method: Callable[Concatenate[Dealer, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if self._waiting >= limits.STUDIO_WAITING:
            raise Denied(429, later("The server is busy. Try again in a moment."))

        async def in_turn() -> T:
            self._waiting += 1
            try:
                async with self._turn:
                    return await self.sandbox.call(method, *args, **kwargs)
            finally:
                self._waiting -= 1

        # A page that goes away must not leave its answer in the pipe for the next request.
        task = asyncio.ensure_future(in_turn())
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)


class Studio:
    """If it `comes_first`, the owner's link opens it."""

    def __init__(self, hall: Hall, file: StudioFile | None, *, comes_first: bool) -> None:
        self._hall, self._file, self.comes_first = hall, file, comes_first
        # Checks and comparisons play many games, and must not hold up the typing.
        self._quick, self._slow = _Line(hall), _Line(hall)
        self._allowances = Allowances(*limits.PUBLIC_STUDIO)

    def routes(self) -> list[Route]:
        return [
            Route("/api/studio", self._opening),
            Route("/api/studio/file", self._save, methods=["PUT"]),
            Route("/api/studio/effects", self._effects, methods=["POST"]),
            Route("/api/studio/{question}", self._answer, methods=["POST"]),
        ]

    async def close(self) -> None:
        for line in (self._quick, self._slow):
            await line.sandbox.close()

    def _admit(self, request: Request, cost: int = 1) -> bool:
        """Says whether it is the owner, who alone may read and write the file."""
        if self._hall.is_owner(bearer_of(request)):
            return True
        if not self._hall.public:
            text = later("The studio needs the owner's link.")
            raise self._hall.wrong_guess(address_of(request), 401, text)
        self._allowances.tidy()
        if not self._allowances.of(address_of(request)).spend(cost):
            raise Denied(429, later("The server is busy. Try again in a moment."))
        return False

    async def _opening(self, request: Request) -> Response:
        file, offer = self._file if self._admit(request) else None, self._hall.offer
        menu = await asyncio.to_thread(describing.menu, offer.library(), _language(request))
        on_disk = await asyncio.to_thread(file.read) if file else None
        return JSONResponse({"menu": menu, "choice": asdict(offer.default), "file": on_disk})

    async def _save(self, request: Request) -> Response:
        if not self._admit(request) or not self._file:
            raise Denied(403, "only the owner of `uno studio FILE` can save, and only to that file")
        body = await body_of(request)
        given = field(body, "text", str), field(body, "stamp", str)
        return JSONResponse({"stamp": await asyncio.to_thread(self._file.write, *given)})

    async def _answer(self, request: Request) -> Response:
        question, code = request.path_params["question"], _language(request)
        self._admit(request, _COSTS.get(question, 1))
        if question != "change" and question not in work.QUESTIONS:
            raise Denied(404, "the studio has no such request")
        body, line = await body_of(request), self._slow if question == "check" else self._quick
        if question == "change":
            return JSONResponse(await line.call(work.change, body, code))
        return JSONResponse(await line.call(work.answer, question, body, code))

    async def _effects(self, request: Request) -> Response:
        """A line of JSON for each batch, and then one with the `findings` or an `error`."""
        self._admit(request, _COSTS["effects"])
        text, code = field(await body_of(request), "text", str), _language(request)

        async def news() -> AsyncIterator[dict[str, Any]]:
            played: Played | None = None
            try:
                while not played or played.rounds < ROUNDS:
                    played = await self._slow.call(work.play_on, text, played)
                    yield {"done": played.rounds / ROUNDS}
                yield {"findings": await self._slow.call(work.findings, text, played, code)}
            except UnoError as error:
                yield {"error": reason(error, code)}

        lines = (f"{to_json(each)}\n" async for each in news())
        # nginx would hold the lines back until the end.
        return StreamingResponse(lines, 200, {"x-accel-buffering": "no"}, "application/x-ndjson")


def _language(request: Request) -> str:
    return language_of(request.headers.get("accept-language", "")[:2]).code
