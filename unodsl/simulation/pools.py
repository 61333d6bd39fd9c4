"""Where batches are played on this machine: this thread, several threads, or several processes."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, Protocol

from unodsl.bots.batch import Batch
from unodsl.diagnostics import UnoError
from unodsl.simulation.runners import BatchResult, BatchRunner


class WorkerPool(Protocol):
    # How long a batch should take: long enough to outweigh its handling, and no longer, since
    # progress and Ctrl-C go by whole batches.
    batch_seconds: float

    @property
    def lanes(self) -> Mapping[str, int]:
        """Each set of workers of one speed, with how many batches it should have at a time.

        It is never empty, and changes only in `collect`.
        """

    def submit(self, batch: Batch, lane: str) -> None: ...

    def collect(self) -> BatchResult | Batch:
        """Waits for the result of any submitted batch, or gives back one whose worker was lost."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class SameThread:
    batch_seconds = 0.1

    def __init__(self, runner: BatchRunner) -> None:
        self.runner, self.waiting, self.lanes = runner, deque[Batch](), {"": 1}

    def submit(self, batch: Batch, lane: str) -> None:
        self.waiting.append(batch)

    def collect(self) -> BatchResult:
        return self.runner.play(self.waiting.popleft())


class _Threads:
    batch_seconds = 0.1

    def __init__(self, runner: BatchRunner, pool: ThreadPoolExecutor, jobs: int) -> None:
        self.runner, self.pool, self.lanes = runner, pool, {"": 2 * jobs}
        self.finished = SimpleQueue[Future[BatchResult]]()

    def submit(self, batch: Batch, lane: str) -> None:
        self.pool.submit(self.runner.play, batch).add_done_callback(self.finished.put)

    def collect(self) -> BatchResult:
        return self.finished.get().result()


@contextmanager
def threads(runner: BatchRunner, jobs: int) -> Iterator[WorkerPool]:
    """For native code, which releases the interpreter's lock."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield _Threads(runner, pool, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Processes:
    batch_seconds = 0.1

    def __init__(self, pipes: list[Any]) -> None:
        self.load, self.lanes = dict.fromkeys(pipes, 0), {"": 2 * len(pipes)}

    def submit(self, batch: Batch, lane: str) -> None:
        pipe = min(self.load, key=self.load.__getitem__)
        self.load[pipe] += 1
        with _reporting_dead_workers():
            pipe.send(batch)

    def collect(self) -> BatchResult:
        # The least loaded first, as it is the nearest to standing idle.
        pipe: Any = min(wait(list(self.load)), key=self.load.__getitem__)
        self.load[pipe] -= 1
        with _reporting_dead_workers():
            result: BatchResult = pipe.recv()
        return result


@contextmanager
def processes(
    runner: BatchRunner, rebuild: Callable[[], BatchRunner], jobs: int
) -> Iterator[WorkerPool]:
    """A forked worker inherits `runner`, and any other calls `rebuild`.

    Neither of the standard pools will do: one hangs if a worker dies, and the other cannot stop a
    worker in mid-batch.
    """
    forked = multiprocessing.get_context().get_start_method() == "fork"
    workers, pipes = [], list[Any]()
    try:
        for _ in range(jobs):
            ours, theirs = multiprocessing.Pipe()
            pipes.append(ours)
            given = (theirs, runner, pipes) if forked else (theirs, rebuild, [])
            worker = multiprocessing.Process(target=_serve, args=given, daemon=True)
            with _interrupts_held():
                worker.start()
                workers.append(worker)
            theirs.close()
        for pipe in pipes:
            with _reporting_dead_workers():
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
    pipe: Connection, given: BatchRunner | Callable[[], BatchRunner], inherited: list[Connection]
) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With only the parent holding its end, its death shows here as the end of the pipe.
    for other in inherited:
        other.close()
    with suppress(EOFError, ConnectionError):
        try:
            runner = given if isinstance(given, BatchRunner) else given()
        except UnoError as failure:
            pipe.send(failure)
            return
        pipe.send(None)
        while True:
            pipe.send(runner.play(pipe.recv()))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Blocks Ctrl-C while a worker starts, until the worker has set itself to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _reporting_dead_workers() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError):
        raise UnoError("a worker process died; with --jobs 1 there are none") from None
