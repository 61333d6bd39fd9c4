"""Who plays the batches on this machine: this thread, several threads, or several processes."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, Protocol

from unodsl.bots.batch import Batch
from unodsl.diagnostics import UnoError
from unodsl.simulation.backends import Played, Ready


class WorkerPool(Protocol):
    # How long a batch should take: long enough to outweigh its handling, and no longer, since
    # progress and Ctrl-C go by whole batches.
    batch_seconds: float

    @property
    def room(self) -> int:
        """How many batches should be out at once."""

    def hand_out(self, batch: Batch) -> None: ...

    def collect(self) -> Played:
        """Waits for any batch that is out."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Alone:
    batch_seconds, room = 0.1, 1

    def __init__(self, ready: Ready) -> None:
        self.ready, self.waiting = ready, deque[Batch]()

    def hand_out(self, batch: Batch) -> None:
        self.waiting.append(batch)

    def collect(self) -> Played:
        return self.ready.play(self.waiting.popleft())


class _Threads:
    batch_seconds = 0.1

    def __init__(self, ready: Ready, pool: ThreadPoolExecutor, jobs: int) -> None:
        self.ready, self.pool, self.room = ready, pool, 2 * jobs
        self.finished = SimpleQueue[Future[Played]]()

    def hand_out(self, batch: Batch) -> None:
        self.pool.submit(self.ready.play, batch).add_done_callback(self.finished.put)

    def collect(self) -> Played:
        return self.finished.get().result()


@contextmanager
def threads(ready: Ready, jobs: int) -> Iterator[WorkerPool]:
    """For native code, which lets go of the interpreter's lock."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield _Threads(ready, pool, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Processes:
    batch_seconds = 0.1

    def __init__(self, pipes: list[Any]) -> None:
        self.load, self.room = dict.fromkeys(pipes, 0), 2 * len(pipes)

    def hand_out(self, batch: Batch) -> None:
        pipe = min(self.load, key=self.load.__getitem__)
        self.load[pipe] += 1
        with _alive():
            pipe.send(batch)

    def collect(self) -> Played:
        # The least loaded first, as it is the nearest to standing idle.
        pipe: Any = min(wait(list(self.load)), key=self.load.__getitem__)
        self.load[pipe] -= 1
        with _alive():
            played: Played = pipe.recv()
        return played


@contextmanager
def processes(ready: Ready, afresh: Callable[[], Ready], jobs: int) -> Iterator[WorkerPool]:
    """A forked worker inherits `ready`, and any other calls `afresh`.

    Neither of the standard pools will do: one hangs if a worker dies, and the other cannot stop a
    worker in mid-batch.
    """
    forked = multiprocessing.get_context().get_start_method() == "fork"
    workers, pipes = [], list[Any]()
    try:
        for _ in range(jobs):
            ours, theirs = multiprocessing.Pipe()
            pipes.append(ours)
            given = (theirs, ready, pipes) if forked else (theirs, afresh, [])
            worker = multiprocessing.Process(target=_serve, args=given, daemon=True)
            with _interrupts_held():
                worker.start()
                workers.append(worker)
            theirs.close()
        for pipe in pipes:
            with _alive():
                if failure := pipe.recv():
                    raise failure
        yield _Processes(pipes)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in pipes:
            pipe.close()


def _serve(
    pipe: Connection, given: Ready | Callable[[], Ready], inherited: list[Connection]
) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With only the parent holding its end, its death shows here as the end of the pipe.
    for other in inherited:
        other.close()
    with suppress(EOFError, ConnectionError):
        try:
            ready = given if isinstance(given, Ready) else given()
        except UnoError as failure:
            pipe.send(failure)
            return
        pipe.send(None)
        while True:
            pipe.send(ready.play(pipe.recv()))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits the mask, so Ctrl-C cannot catch it before it can ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError):
        raise UnoError("a worker process died; with --jobs 1 there are none") from None
