"""Plays the batches on a Dask cluster, which itself replays those of a worker that is lost."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

from unodsl.bots.batch import Batch
from unodsl.diagnostics import UnoError
from unodsl.simulation.pools import WorkerPool
from unodsl.simulation.runners import BatchResult, BatchRunner, RunnerSpec

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 60
_LOOK_SECONDS = 1


@contextmanager
def cluster(address: str, spec: RunnerSpec, note: Callable[[str], None]) -> Iterator[WorkerPool]:
    try:
        from distributed import Client
    except ImportError:
        raise UnoError(
            "--scheduler needs Dask: install unodsl with its extra `cluster`, "
            "or run `pip install distributed`"
        ) from None
    # Made in two steps, since one that fails to start must be closed too: left to itself, it
    # hangs the interpreter's exit and then prints a traceback.
    client: Any = Client.__new__(Client)
    with _quiet_client():
        try:
            _connect(client, address)
            pool = _Cluster(client, address, pickle.dumps(spec), note)
            pool.warm_up()
            yield pool
        finally:
            with suppress(AttributeError, OSError):
                client.close()


def _connect(client: Any, address: str) -> None:
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        # Dask reads the reply of any other server as the size of an enormous message.
        cause = "something else answers there" if isinstance(error, MemoryError) else error
        raise UnoError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


class _Cluster:
    batch_seconds = 0.5

    def __init__(self, client: Any, address: str, spec: bytes, note: Callable[[str], None]):
        self.client, self.address, self.spec, self.note = client, address, spec, note
        self.finished = SimpleQueue[Any]()
        # Dask forgets a task once nothing refers to its future.
        self.out: set[Any] = set()
        self.threads: dict[str, int] = {}
        self.looked = time.monotonic()

    @property
    def capacity(self) -> int:
        return 2 * sum(self.threads.values())

    def warm_up(self) -> None:
        """Has each worker load and compile the rules now, so that this is not timed as play."""
        self._look_for_workers()
        for worker in self.threads:
            self._submit(_fallback, workers=[worker], allow_other_workers=True)
        for fallback in sorted({self._next_result() for _ in range(len(self.out))} - {""}):
            self.note(f"a worker is {fallback}")

    def submit(self, batch: Batch) -> None:
        self._submit(_play, batch)

    def collect(self) -> BatchResult:
        result: BatchResult = self._next_result()
        return result

    def _submit(self, function: Callable[..., object], *arguments: object, **where: object) -> None:
        with self._reporting_failures():
            future = self.client.submit(function, self.spec, *arguments, pure=False, **where)
            self.out.add(future)
            future.add_done_callback(self.finished.put)

    def _next_result(self) -> Any:
        while True:
            if time.monotonic() > self.looked + _LOOK_SECONDS:
                self._look_for_workers()
            try:
                future = self.finished.get(timeout=_LOOK_SECONDS)
            except Empty:
                continue
            with self._reporting_failures():
                try:
                    result = future.result(timeout=CONNECT_SECONDS)
                except TimeoutError:
                    # Its worker died holding the result, and it waits to be played again.
                    self.finished.put(future)
                    continue
            self.out.discard(future)
            return result

    def _look_for_workers(self) -> None:
        deadline, told = time.monotonic() + WORKERLESS_SECONDS, False
        while True:
            with self._reporting_failures():
                if threads := self.client.nthreads():
                    self.threads, self.looked = threads, time.monotonic()
                    return
            if time.monotonic() > deadline:
                raise UnoError(
                    f"the scheduler at {self.address} has had no worker for {WORKERLESS_SECONDS} "
                    f"seconds; start one with `dask worker {self.address}`"
                )
            if not told:
                self.note(f"waiting for a worker to join {self.address}")
            told = True
            time.sleep(0.2)

    @contextmanager
    def _reporting_failures(self) -> Iterator[None]:
        try:
            yield
        except UnoError:
            raise
        except Exception as error:
            if self.client.status != "running" or isinstance(error, (OSError, CancelledError)):
                raise UnoError(f"lost the Dask scheduler at {self.address}") from None
            raise UnoError(
                f"the cluster at {self.address} failed; its scheduler and workers must all "
                f"have this version of unodsl: {type(error).__name__}: {error}"
            ) from None


@contextmanager
def _quiet_client() -> Iterator[None]:
    """Dask logs tracebacks for failures that are reported here in a line."""
    logger = logging.getLogger("distributed")
    loggers = [logger, logger.getChild("client")]
    levels = [each.level for each in loggers]
    for each in loggers:
        each.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for each, level in zip(loggers, levels, strict=True):
            each.setLevel(level)


# The rest runs on the workers. Every task carries the spec, so a worker may join at any time.


@lru_cache(maxsize=4)
def _runner(spec: bytes) -> BatchRunner:
    runner: BatchRunner = pickle.loads(spec).build()
    return runner


def _fallback(spec: bytes) -> str:
    return _runner(spec).fallback


def _play(spec: bytes, batch: Batch) -> BatchResult:
    return _runner(spec).play(batch)
