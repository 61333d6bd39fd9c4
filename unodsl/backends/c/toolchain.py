"""Finds a C compiler, and keeps what it builds in the user's cache."""

import ctypes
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

from unodsl.diagnostics import UnoError, printable

FlagSets = Sequence[Sequence[str]]

_WINDOWS = sys.platform == "win32"
_SUFFIX = ".dll" if _WINDOWS else ".so"
_COMMON = ("-std=gnu11", "-shared", "-fPIC", "-w")
# Loops over a hand are too short to gain from vectorising.
# The second set is for compilers that cannot tell what processor this is.
OPTIMIZED = (("-O2", "-march=native", "-fno-tree-vectorize"), ("-O2",))
# The rules alone are optimised already: this builds a third sooner, and runs about 2% slower.
QUICKLY_BUILT = (("-O1", "-march=native"), ("-O1",))
_BUILD_SECONDS = 300
_MOST_LIBRARIES = 200
_TRIAL_LOAD = (sys.executable, "-I", "-S", "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1])")


class Unavailable(UnoError):
    """The native back end cannot run this. The text says why, in a line."""


def named_compiler() -> list[str]:
    """The command in `$CC`, which is empty if that is not set. Raises `Unavailable`."""
    text = os.environ.get("CC", "").strip()
    if not text:
        return []
    if shutil.which(text):
        # A path may have spaces in it, and no quotes around it.
        return [text]
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if _WINDOWS:
        words.escape = ""
    try:
        command = list(words)
    except ValueError as error:
        raise Unavailable(f"$CC is `{printable(text)}`: {str(error).lower()}") from None
    if not shutil.which(command[0]):
        raise Unavailable(f"$CC is `{printable(text)}`, and there is no such program")
    return command


def compilers() -> Iterator[list[str]]:
    """`$CC` alone, or else the system's own and then the one that the extra `native` brings."""
    if named := named_compiler():
        yield named
        return
    yield from ([name] for name in ("cc", "gcc", "clang") if shutil.which(name))
    if importlib.util.find_spec("ziglang"):
        # `-P` keeps the working folder off the import path.
        yield [sys.executable, "-P", "-m", "ziglang", "cc"]


def load(source: str, flag_sets: FlagSets = OPTIMIZED) -> ctypes.CDLL:
    """The library for this source, ready to call. Raises `Unavailable`."""
    library = build(source, flag_sets)
    try:
        return ctypes.CDLL(str(library))
    except OSError:
        # It may come from a machine that shares this cache and has other system libraries.
        with suppress(OSError):
            library.unlink()
    try:
        return ctypes.CDLL(str(build(source, flag_sets)))
    except OSError as error:
        raise Unavailable(f"the built library cannot be loaded: {error}") from None


def build(source: str, flag_sets: FlagSets = OPTIMIZED) -> Path:
    """The library for this source, from the cache if it is whole there. Raises `Unavailable`.

    Its name ends in a hash of its own bytes, since loading a damaged one can kill the process.
    """
    compiler = [_identity(word) for word in named_compiler()]
    key = _hash(repr((source, _COMMON, flag_sets, compiler, _processor())).encode())
    try:
        folder = platformdirs.user_cache_path("unodsl").absolute() / "native"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for library in folder.glob(f"{key}-*{_SUFFIX}"):
            with suppress(OSError):
                if library.stem == f"{key}-{_hash(library.read_bytes())}":
                    return library
                library.unlink()
        # Built aside and then renamed, so runs that start at once never see half a file.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            built = _compile(source, flag_sets, Path(scratch))
            library = folder / f"{key}-{_hash(built.read_bytes())}{_SUFFIX}"
            # Windows will not replace a library that another run has loaded.
            if not library.exists():
                built.replace(library)
        _prune(folder)
    except OSError as error:
        raise Unavailable(f"the cache folder cannot be used: {error}") from None
    return library


def _compile(source: str, flag_sets: FlagSets, scratch: Path) -> Path:
    code, library = scratch / "rules.c", scratch / f"rules{_SUFFIX}"
    code.write_text(source, encoding="utf-8")
    reason = "there is no C compiler; install one, or the extra `native`"
    for compiler in compilers():
        name = printable(" ".join(compiler)) if "ziglang" not in compiler else "zig cc"
        for flags in flag_sets:
            try:
                failure = _failure([*compiler, *_COMMON, *flags, code, "-o", library])
            except subprocess.TimeoutExpired:
                raise Unavailable(f"{name} took over {_BUILD_SECONDS} seconds") from None
            except OSError as error:
                reason = f"{name} cannot be run: {error.strerror}"
                break
            if failure or not library.exists():
                reason = f"{name} failed: {failure or 'it wrote no library'}"
            # What `$CC` builds may end the process that loads it, as a sanitizer's run-time does.
            elif named_compiler() and (failure := _failure([*_TRIAL_LOAD, library])):
                raise Unavailable(f"what {name} builds cannot be loaded: {failure}")
            else:
                return library
    raise Unavailable(reason)


def _failure(command: Sequence[str | Path]) -> str:
    """Runs it in the user's own folder, from which `$CC` may name files. Empty if all is well."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_BUILD_SECONDS
    )
    if done.returncode == 0:
        return ""
    lines = done.stderr.decode(errors="replace").strip().splitlines() or ["it said nothing"]
    return printable(next((line for line in lines if "error" in line.lower()), lines[0]))


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _identity(word: str) -> object:
    """A word of `$CC`; for a program, what changes when it is replaced or another is meant."""
    if (found := shutil.which(word)) is None:
        return word
    status = Path(found).stat()
    return word, str(Path(found).resolve()), status.st_size, status.st_mtime_ns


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
