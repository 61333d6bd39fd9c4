"""Who is connected to a room, and for how long the others have been away."""

import asyncio
from collections import deque
from collections.abc import Iterator

from unodsl.web import limits

# Close codes. A page connects again after any but these.
SENT_AWAY, REPLACED = 4403, 4409
TRY_AGAIN = 1013


class Client:
    """One socket, and what it has been told. Only a page has a `language`."""

    def __init__(self, person: str | None, language: str | None) -> None:
        self.person, self.language = person, language
        self.version: int | None = None
        self.seat: int | None = None
        self.rules: object = None
        self.room: object = None
        self.is_closed = False
        self._unsent: deque[str | int] = deque()
        self._arrived = asyncio.Event()

    def send(self, text: str) -> None:
        if len(self._unsent) >= limits.UNSENT_MESSAGES:
            # A state is whole, so a client that has fallen behind loses nothing by starting again.
            self._unsent.clear()
            self.close(TRY_AGAIN)
        elif not self.is_closed:
            self._unsent.append(text)
            self._arrived.set()

    def close(self, code: int) -> None:
        self.is_closed = True
        self._unsent.append(code)
        self._arrived.set()

    async def next_to_send(self) -> str | int:
        """A message, or at last the code to close with."""
        if not self._unsent:
            self._arrived.clear()
            await self._arrived.wait()
        return self._unsent.popleft()


class Presence:
    def __init__(self, now: float) -> None:
        self.clients: list[Client] = []
        self.people: set[str] = set()
        self.empty_since = self._company_since = now
        self._left: dict[str, float] = {}

    def of(self, person: str | None) -> list[Client]:
        return [client for client in self.clients if client.person == person]

    def add(self, client: Client, now: float) -> None:
        if client.person and not self.people:
            # Time in which everybody was away counts against nobody.
            self._company_since = now
        self.clients.append(client)
        self._count()

    def remove(self, client: Client, now: float) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.empty_since = now
            self.seen(client.person, now)
            self._count()

    def seen(self, person: str | None, now: float) -> None:
        if person:
            self._left[person] = now

    def absent(self, people: list[str]) -> Iterator[tuple[str, float]]:
        """Each of them who is missed by somebody, and since when."""
        for person in people if self.people else ():
            if person not in self.people:
                yield person, max(self._left.get(person, 0), self._company_since)

    def _count(self) -> None:
        self.people = {client.person for client in self.clients if client.person}
