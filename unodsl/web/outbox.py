"""What is on its way out of one socket. Nobody waits for a client that is slow to read."""

import asyncio
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from starlette.types import Message, Send

from unodsl.web import limits

# Close codes. A page connects again after any but the first two.
SENT_AWAY, REPLACED = 4403, 4409
TRY_AGAIN = 1013

# What sending to a socket that has closed raises.
_GONE = (OSError, RuntimeError)


class Outbox:
    def __init__(self, send: Send) -> None:
        self._send = send
        self.is_closed = False
        self._unsent: deque[Message] = deque()
        self._held_up: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        if len(self._unsent) >= limits.UNSENT_MESSAGES:
            # A state is whole, so a client that has fallen behind loses nothing by starting again.
            self._unsent.clear()
            self.close(TRY_AGAIN)
        else:
            self._post({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        self._post({"type": "websocket.close", "code": code})
        self.is_closed = True

    def abandon(self) -> None:
        self.is_closed = True
        if self._held_up:
            self._held_up.cancel()

    def _post(self, message: Message) -> None:
        """A send seldom has to wait, and a task for each would cost more than the rules do. So it
        is begun here, as Python 3.12's eager tasks are."""
        if self.is_closed:
            return
        if self._held_up:
            self._unsent.append(message)
            return
        sending = self._send(message).__await__()
        try:
            awaited = next(sending)
        except (StopIteration, *_GONE):
            return
        self._held_up = asyncio.create_task(self._catch_up(_Begun(sending, awaited)))

    async def _catch_up(self, first: "_Begun") -> None:
        with suppress(*_GONE):
            await first
            while self._unsent:
                await self._send(self._unsent.popleft())
        self._held_up = None


class _Begun:
    """The rest of a coroutine that has stopped to wait for something."""

    def __init__(self, steps: Generator[Any, Any, None], awaited: object) -> None:
        self._steps, self._awaited = steps, awaited

    def __await__(self) -> Generator[Any, Any, None]:
        yield self._awaited
        yield from self._steps
