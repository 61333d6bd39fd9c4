"""What a room does by itself: bots act, absent people's seats are lent, and votes run out.

With nobody connected, a room stands still.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from typing import Any

from unodsl.bots.catalog import DEFAULT_OPPONENT
from unodsl.diagnostics import UnoError
from unodsl.web import limits
from unodsl.web.dealer import Dealer
from unodsl.web.outbox import TRY_AGAIN
from unodsl.web.party import Party
from unodsl.web.refusals import Unsaved

_log = logging.getLogger(__name__)
_ATTEMPTS = 8
_RETRY_SECONDS = 2.0
# The loop keeps only a weak hold on a task.
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    _tasks.add(task := asyncio.create_task(work))
    task.add_done_callback(_tasks.discard)


async def settle(party: Party, *, pages: bool = False) -> None:
    """To be called, with the lock held, after anything that may have changed the room."""
    try:
        await party.tell(pages=pages)
        if not party.presence.clients and party.runner.is_open:
            await party.deal(Dealer.stop_clocks, time.monotonic())
    except UnoError as error:
        _log.warning("a room cannot be shown: %s", error)
        for client in party.presence.clients:
            client.close(TRY_AGAIN)
    if party.timer:
        party.timer.cancel()
    party.timer, roster, vote = None, party.roster, party.vote
    is_whole = len(party.presence.people) == len(roster.people)
    if is_whole and not vote and not party.failures and party.progress.wake_at is None:
        return
    now = time.monotonic()
    holds = (since + roster.hold for _, since in party.presence.absent(roster.people))
    times = [*(end for end in holds if end > now), _wake_at(party), vote.until if vote else None]
    if _to_lend(party, now):
        times.append(party.failed_at + _RETRY_SECONDS)
    soonest = min((each for each in times if each is not None), default=None)
    if soonest is not None and party.presence.clients:
        loop = asyncio.get_running_loop()
        party.timer = loop.call_later(soonest - now, lambda: spawn(_wake(party)))


def _wake_at(party: Party) -> float | None:
    wake_at = party.progress.wake_at
    if party.vote or party.failures > _ATTEMPTS:
        return None
    if party.failures:
        return party.failed_at + party.roster.options.pace
    if wake_at is not None and party.progress.between_rounds:
        readers = {c.person for c in party.presence.clients if c.person and c.language}
        if readers:
            wake_at = wake_at + limits.SCORES_SECONDS if readers - party.ready else 0
    if wake_at is not None and isinstance(party.trouble, Unsaved):
        return max(wake_at, party.failed_at + _RETRY_SECONDS)
    return wake_at


def _to_lend(party: Party, now: float) -> list[int]:
    roster = party.roster
    if not roster.has_begun or party.progress.over:
        return []
    away = [p for p, since in party.presence.absent(roster.people) if now >= since + roster.hold]
    return [n for n, seat in enumerate(roster.seats) if seat.person in away and not seat.bot]


async def _wake(party: Party) -> None:
    async with party.lock:
        if not party.presence.clients:
            return
        now, roster, wake_at = time.monotonic(), party.roster, _wake_at(party)
        if party.vote and now >= party.vote.until:
            party.vote = None
        try:
            if lent := _to_lend(party, now):
                for seat in lent:
                    roster = roster.with_seat(
                        seat, roster.seats[seat]._replace(bot=DEFAULT_OPPONENT)
                    )
                await party.arrange(roster)
            elif wake_at is not None and now >= wake_at:
                version, failures = party.progress.version, party.failures
                await party.keep(await party.deal(Dealer.go_on, failures, now))
                # No bot is awaited, so it is for the people to go on.
                if failures and party.progress.version == version:
                    party.failures = _ATTEMPTS + 1
        except UnoError as error:
            party.trouble, party.failed_at = error, now
            party.failures += not isinstance(error, Unsaved)
        await settle(party, pages=True)
