"""Where a room's dealer runs: in the server, or for rules sent as text in a process of its own."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from unodsl.diagnostics import UnoError
from unodsl.i18n import later
from unodsl.web import limits
from unodsl.web.dealer import Dealer
from unodsl.web.offer import Offer
from unodsl.web.refusals import Denied

P = ParamSpec("P")
T = TypeVar("T")

# These never compile or go through a whole match.
_QUICK: set[object] = {Dealer.act, Dealer.go_on, Dealer.states, Dealer.stop_clocks}
# On a busy machine a second of processor time takes several on the clock.
_CLOCK_PER_CPU_SECOND = 10
_LONGEST_ANSWER = 64 * 1024 * 1024


class Stopped(Denied):
    """The dealer is gone, and must be opened again from what is stored."""


class Runner:
    """Takes one call at a time."""

    is_open = False

    def __init__(self, offer: Offer) -> None:
        self._dealer = Dealer(offer)

    async def call(
        self, method: Callable[Concatenate[Dealer, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if method in _QUICK:
            return method(self._dealer, *args, **kwargs)
        return await asyncio.to_thread(method, self._dealer, *args, **kwargs)

    async def close(self) -> None:
        self.is_open = False


class Sandboxes:
    """The processes that are running. The one that has been idle longest makes way for another."""

    def __init__(self) -> None:
        self._running: dict[Sandbox, None] = {}

    async def admit(self, sandbox: "Sandbox") -> None:
        self._running.pop(sandbox, None)
        idle = None
        if len(self._running) >= limits.SANDBOXES:
            idle = next((other for other in self._running if not other.in_use()), None)
            if not idle:
                raise Stopped(429, later("The server is busy. Try again in a moment."))
        self._running[sandbox] = None
        if idle:
            await idle.close()

    def forget(self, sandbox: "Sandbox") -> None:
        self._running.pop(sandbox, None)


class Sandbox(Runner):
    """`in_use` says whether its room is in the middle of something."""

    def __init__(self, offer: Offer, all: Sandboxes, in_use: Callable[[], bool]) -> None:
        self._offer, self._all, self.in_use = offer, all, in_use
        self._process: asyncio.subprocess.Process | None = None

    async def call(
        self, method: Callable[Concatenate[Dealer, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self._all.admit(self)
        seconds = limits.STEP_CPU_SECONDS if method in _QUICK else limits.LOAD_CPU_SECONDS
        try:
            async with asyncio.timeout(seconds * _CLOCK_PER_CPU_SECOND):
                answer: T | UnoError = await self._ask((seconds, method, args, kwargs))
        except (OSError, EOFError):
            await self.close()
            text = later("These rules went past the limit of {seconds} seconds or {megabytes} MB.")
            values = {"seconds": seconds, "megabytes": limits.SANDBOX_BYTES >> 20}
            raise Stopped(400, text, values) from None
        if isinstance(answer, UnoError):
            raise answer
        return answer

    async def close(self) -> None:
        process, self._process, self.is_open = self._process, None, False
        self._all.forget(self)
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _ask(self, request: object) -> Any:
        requests = [request]
        if not self._process:
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "unodsl.web.sandbox", stdin=pipe, stdout=pipe
            )
            requests.insert(0, self._offer)
        asking, answering = self._process.stdin, self._process.stdout
        assert asking and answering
        asking.write(b"".join(map(pickle.dumps, requests)))
        await asking.drain()
        size = int.from_bytes(await answering.readexactly(8))
        if size > _LONGEST_ANSWER:
            raise EOFError
        # A rule file runs no Python, so what comes back was made by this package.
        return pickle.loads(await answering.readexactly(size))
