"""Finds a C compiler, and keeps what it builds in the user's cache."""

import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from unodsl.diagnostics import UnoError

_SUFFIX = ".dll" if sys.platform == "win32" else ".so"
_COMMON = ("-std=gnu11", "-shared", "-fPIC", "-w")
# Loops over a hand are too short to gain from vectorising.
# The second set is for compilers that cannot tell what processor this is.
OPTIMIZED = (("-O2", "-march=native", "-fno-tree-vectorize"), ("-O2",))
_BUILD_SECONDS = 300
_MOST_LIBRARIES = 200


class Unavailable(UnoError):
    """The native back end cannot run this. The text says why, in a line."""


def compilers() -> Iterator[list[str]]:
    """`$CC` first, then the system's own, then the one that the extra `native` brings."""
    for command in (shlex.split(os.environ.get("CC", "")), ["cc"], ["gcc"], ["clang"]):
        if command and shutil.which(command[0]):
            yield command
    if importlib.util.find_spec("ziglang"):
        yield [sys.executable, "-m", "ziglang", "cc"]


def build(
    source: str, flag_sets: Sequence[Sequence[str]] = OPTIMIZED, *, again: bool = False
) -> Path:
    """The library for this source, from the cache if it is there. Raises `Unavailable`."""
    key = hashlib.sha256(repr((source, _COMMON, flag_sets, _processor())).encode()).hexdigest()[:32]
    try:
        folder = platformdirs.user_cache_path("unodsl") / "native"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        library = folder / f"{key}{_SUFFIX}"
        if again or not library.exists():
            # Built aside and then renamed, so runs that start at once never see half a file.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                _compile(source, flag_sets, Path(scratch)).replace(library)
            _prune(folder)
    except OSError as error:
        raise Unavailable(f"the cache folder cannot be used: {error}") from None
    return library


def _compile(source: str, flag_sets: Sequence[Sequence[str]], scratch: Path) -> Path:
    (scratch / "rules.c").write_text(source, encoding="utf-8")
    reason = "there is no C compiler; install one, or the extra `native`"
    for compiler in compilers():
        for flags in flag_sets:
            command = [*compiler, *_COMMON, *flags, "rules.c", "-o", f"rules{_SUFFIX}"]
            try:
                done = subprocess.run(
                    command, cwd=scratch, capture_output=True, timeout=_BUILD_SECONDS
                )
            except subprocess.TimeoutExpired:
                raise Unavailable(f"{compiler[-1]} took over {_BUILD_SECONDS} seconds") from None
            except OSError as error:
                reason = f"{compiler[-1]} cannot be run: {error.strerror}"
                break
            if done.returncode == 0 and (scratch / f"rules{_SUFFIX}").exists():
                return scratch / f"rules{_SUFFIX}"
            lines = done.stderr.decode(errors="replace").splitlines() or ["it said nothing"]
            reason = f"{compiler[-1]} failed: {next((x for x in lines if 'error' in x), lines[0])}"
    raise Unavailable(reason)


def _processor() -> str:
    """Part of the key, since machines that share a home folder may differ in instruction set."""
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith(("flags", "Features")):
                return line
    return f"{platform.node()} {platform.machine()}"


def _prune(folder: Path) -> None:
    with suppress(OSError):
        libraries = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
        for path in libraries[:-_MOST_LIBRARIES]:
            path.unlink()
