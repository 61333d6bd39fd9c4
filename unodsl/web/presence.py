"""Who is connected to a room, and for how long the others have been away."""

from collections.abc import Iterator

from unodsl.web.outbox import Outbox


class Client:
    """One socket, and what it has been told. Only a page has a `language`."""

    def __init__(self, outbox: Outbox) -> None:
        self.send, self.close = outbox.send, outbox.close
        self.person: str | None = None
        self.language: str | None = None
        self.version: int | None = None
        self.seat: int | None = None
        self.rules: object = None
        self.room: object = None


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
