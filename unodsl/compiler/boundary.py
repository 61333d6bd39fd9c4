"""Keeps a stranger's rule file from showing any other file.

A diagnostic quotes its line, so a file that a rule file merely points to, by a name or by a link,
is not opened for checking unless it is the repository's own YAML or is plainly a rule file.
"""

import os
from collections.abc import Callable
from pathlib import Path

from unodsl.compiler.schema import SECTIONS, read_document
from unodsl.diagnostics import Report, RulesError, Source, Span, rules_error

SUFFIXES = (".yaml", ".yml")

_TELLING_KEYS = {"extends", "use", "drop", "set", "colors", "deck", "words", "tests", *SECTIONS}


def repository_of(folder: Path) -> Path:
    """The git work tree around a folder; failing that the working folder, or else itself."""
    folder, here = _real(folder), _real(Path())
    tops = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
    return next(tops, here if folder.is_relative_to(here) else folder)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path leads to somewhere in that folder's repository."""
    return _real(path).is_relative_to(repository_of(folder))


def refuse_outside(path: Path, name: str) -> None:
    if not is_inside(path, Path()):
        message = "this file lies outside the repository, and `--confine` refuses it"
        raise rules_error("outside-file", message, Span(Source(name, "")), "copy it in")


def home_of_link(path: Path) -> Path | None:
    """The folder of the first link on the way to a file from the working folder, if any."""
    whole, here = path.absolute(), Path.cwd()
    steps = (step for step in (*whole.parents[::-1], whole) if not here.is_relative_to(step))
    return next((step.parent for step in steps if os.path.islink(step)), None)  # noqa: PTH114


def read_guarded(read: Callable[[], Source], path: Path, name: str, home: Path) -> Source:
    """Reads a file that something in the folder `home` points to. Raises `RulesError`."""
    real, top = _real(path), repository_of(home)
    # Hidden files and other formats are where a checkout keeps its tokens.
    if real.suffix.lower() in SUFFIXES and real.is_relative_to(top):
        way = real.relative_to(os.path.commonpath([real, _real(home)])).parts
        if not any(part.startswith(".") for part in way):
            return read()
    try:
        source, report = read(), Report()
        if _TELLING_KEYS.intersection(read_document(source, report).nodes) and not report:
            return source
    except RulesError:
        pass
    where = "hidden or not YAML" if real.is_relative_to(top) else "outside the repository"
    message = f"this is no well-formed rule file, and since it is {where}, none of it is shown"
    hint = "if it is meant to be one, give its real path to `uno validate`"
    raise rules_error("outside-file", message, Span(Source(name, "")), hint)


def _real(path: Path) -> Path:
    # Unlike Path.resolve, this never raises for a circle of links.
    return Path(os.path.realpath(path))
