"""The rule files that the PATH arguments of a command stand for."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from unodsl.compiler.boundary import is_inside
from unodsl.compiler.library import SUFFIXES, Library
from unodsl.compiler.roots import find_ruleset
from unodsl.diagnostics import Report, Source, Span, rules_error


def rule_files(paths: Sequence[str], library: Library, report: Report) -> Iterator[Source]:
    """Each file once: those named, those in folders at any depth, and bundled ones by name.

    Whatever cannot be found or read goes into `report`.
    """
    seen: set[str] = set()
    for given in paths:
        files: list[Path | str] = [given]
        errors = len(report)
        if os.path.isdir(given):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            files = list(in_folder(Path(given), report))
        if not files and len(report) == errors:
            _refuse(Path(given), "this folder holds no YAML file", report)
        for file in files:
            with report.recovering():
                source = _source(file, library)
                if source.key not in seen:
                    seen.add(source.key)
                    yield source


def in_folder(folder: Path, report: Report | None = None) -> Iterator[Path]:
    """The YAML files at any depth, hidden ones aside. What hides others goes into `report`."""
    report = Report() if report is None else report
    waiting, entered = [folder], set[Path]()
    while waiting:
        path = waiting.pop()
        try:
            if path.is_symlink() and not path.exists():
                _refuse(path, "this link leads nowhere", report)
            elif not path.is_dir():
                if path.suffix.lower() in SUFFIXES and path.is_file():
                    yield path
                elif path.suffix.lower() in SUFFIXES:
                    _refuse(path, "this is no ordinary file", report)
            elif path != folder and path.is_symlink() and not is_inside(path, path.parent):
                message = "this link leads to a folder outside the repository"
                report.error("outside-file", message, Span(Source(str(path), "")), "name it too")
            elif path.resolve() not in entered:
                entered.add(path.resolve())
                visible = (each for each in path.iterdir() if not each.name.startswith("."))
                waiting += sorted(visible, reverse=True)
        except OSError as error:
            _refuse(path, f"cannot read {path}: {error.strerror}", report)


def _refuse(path: Path, message: str, report: Report) -> None:
    report.error("unreadable-file", message, Span(Source(str(path), "")))


def _source(file: Path | str, library: Library) -> Source:
    if isinstance(file, Path):
        return library.open(file, str(file))
    found = library.find("rulesets", file) or library.find("variants", file)
    if not found and os.path.islink(file):  # noqa: PTH114
        raise rules_error("unreadable-file", "this link leads nowhere", Span(Source(file, "")))
    return found or find_ruleset(library, file)
