"""Plays the batches on a Dask cluster.

Each batch is tied to the worker that it was cut for, since one with no compiler is a hundred times
as slow as the rest. So Dask cannot replay a lost worker's batches, and they are given back.
"""

import logging
import pickle
import platform
import time
import warnings
from collections import Counter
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
# Games that outlast this many workers are taken to be what kills them.
_MOST_LOSSES = 3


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
    from distributed.versions import VersionMismatchWarning

    try:
        with warnings.catch_warnings():
            # It is a table of every package. What matters of it is told if the run fails.
            warnings.simplefilter("ignore", VersionMismatchWarning)
            client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        # Dask reads the reply of any other server as the size of an enormous message.
        cause = "something else answers there" if isinstance(error, MemoryError) else error
        raise UnoError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


def _mismatch(client: Any) -> str:
    """The versions in which the scheduler differs from this side, as the end of a message."""
    import distributed

    ours = {
        "distributed": vars(distributed)["__version__"],
        "Python": ".".join(platform.python_version_tuple()[:2]),
    }
    try:
        packages = client.sync(client.scheduler.versions)["packages"]
        python = ".".join(packages["python"].split(".")[:2])
        theirs = {"distributed": packages["distributed"], "Python": python}
    except Exception:
        return ""
    differences = [
        f"it has {name} {theirs[name]} and this side has {version}"
        for name, version in ours.items()
        if theirs[name] != version
    ]
    return f"; {', '.join(differences)}, so install the same on both" if differences else ""


class _Cluster:
    batch_seconds = 0.5

    def __init__(self, client: Any, address: str, spec: bytes, note: Callable[[str], None]):
        self.client, self.address, self.spec, self.note = client, address, spec, note
        self.finished = SimpleQueue[Any]()
        # Dask forgets a task once nothing refers to its future.
        self.out: dict[Any, tuple[str, Batch | None]] = {}
        self.lanes: dict[str, int] = {}
        self.losses = Counter[int]()
        self.looked = time.monotonic()
        # Asked now, since a scheduler hangs up on a client that it cannot understand.
        self.mismatch = _mismatch(client)

    def warm_up(self) -> None:
        """Has each worker load and compile the rules now, so that this is not timed as play."""
        self._look_for_workers()
        for worker in self.lanes:
            self._submit(worker, None)
        for fallback in sorted({self._next_result() or "" for _ in range(len(self.out))} - {""}):
            self.note(f"a worker is {fallback}")

    def submit(self, batch: Batch, lane: str) -> None:
        self._submit(lane, batch)

    def collect(self) -> BatchResult | Batch:
        result: BatchResult | Batch = self._next_result()
        if isinstance(result, Batch):
            self.losses[result.first] += 1
            if self.losses[result.first] > _MOST_LOSSES:
                raise UnoError(f"the workers of {self.address} keep dying on the same games")
        return result

    def _submit(self, worker: str, batch: Batch | None) -> None:
        task = (_play, self.spec, batch) if batch else (_fallback, self.spec)
        with self._reporting_failures():
            future = self.client.submit(*task, pure=False, workers=[worker])
            self.out[future] = worker, batch
            future.add_done_callback(self.finished.put)

    def _next_result(self) -> Any:
        """What a task returned, or else the batch of one whose worker has gone."""
        while True:
            if time.monotonic() > self.looked + _LOOK_SECONDS:
                self._look_for_workers()
            for future, (worker, batch) in self.out.items():
                if worker not in self.lanes:
                    del self.out[future]
                    with self._reporting_failures():
                        future.cancel()
                    return batch
            try:
                future = self.finished.get(timeout=_LOOK_SECONDS)
            except Empty:
                continue
            if future not in self.out:
                continue
            with self._reporting_failures():
                try:
                    result = future.result(timeout=CONNECT_SECONDS)
                except TimeoutError:
                    # Its worker has probably died holding the result, which the next look shows.
                    self.finished.put(future)
                    continue
            del self.out[future]
            return result

    def _look_for_workers(self) -> None:
        deadline, told = time.monotonic() + WORKERLESS_SECONDS, False
        while True:
            with self._reporting_failures():
                if threads := self.client.nthreads():
                    self.lanes = {worker: 2 * count for worker, count in threads.items()}
                    self.looked = time.monotonic()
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
                raise UnoError(
                    f"lost the Dask scheduler at {self.address}{self.mismatch}"
                ) from None
            raise UnoError(
                f"the cluster at {self.address} failed; its scheduler and workers must all "
                f"have this version of unodsl: {type(error).__name__}: {error}{self.mismatch}"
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
