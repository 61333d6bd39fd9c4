"""Keeps a second table away from a saved game that is being played."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from unodsl.diagnostics import UnoError

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Raises `UnoError` if another table has the file. Where nothing can be locked, it goes on.

    Saving replaces the file, so the lock is on one beside it. The system frees it after a kill.
    """
    target = Path(os.path.realpath(path))
    beside = target.parent / f".{target.name[:200]}.lock"
    try:
        file = beside.open("ab")
    except OSError:
        yield
        return
    with file:
        try:
            _lock(file.fileno())
            # The table that had it may have removed it between the opening and the locking.
            is_ours = os.path.samestat(os.fstat(file.fileno()), beside.stat())
        except (BlockingIOError, PermissionError, FileNotFoundError):
            is_ours = False
        except OSError:
            is_ours = True
        if not is_ours:
            raise UnoError(f"{path} is being played at another table; stop that game first")
        try:
            yield
        finally:
            with suppress(OSError):
                beside.unlink()
