"""The rule files that the PATH arguments of a command stand for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from unodsl.compiler.library import BUNDLED, SUFFIXES, Library
from unodsl.diagnostics import Report, Source, Span, rules_error
from unodsl.loading import find_ruleset
from unodsl.syntax.files import read_source


def rule_files(paths: Sequence[str], library: Library, report: Report) -> Iterator[Source]:
    """Each file once: those named, those in folders at any depth, and bundled ones by name.

    Whatever cannot be found or read goes into `report`.
    """
    seen: set[str] = set()
    for given in paths:
        files: list[Path | str] = [given]
        if Path(given).is_dir():
            files = list(in_folder(Path(given)))
        if not files:
            report.add(
                *rules_error(
                    "unreadable-file", "this folder holds no YAML file", Span(Source(given, ""))
                ).diagnostics
            )
        for file in files:
            with report.recovering():
                source = _source(file, library)
                if source.key not in seen:
                    seen.add(source.key)
                    yield source


def with_companions(sources: Sequence[Source], report: Report) -> list[Source]:
    """Adds, for each file, the one of the same name in a folder `tests` beside it."""
    found = {source.key: source for source in sources}
    for source in sources:
        bundled = source.key.startswith("bundled:")
        path = BUNDLED / source.key.removeprefix("bundled:") if bundled else Path(source.name)
        companion = path.parent / "tests" / path.name
        if companion.is_file() and str(companion.resolve()) not in found:
            with report.recovering():
                found[str(companion.resolve())] = read_source(companion, str(companion))
    return list(found.values())


def in_folder(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES and path.is_file() and not hidden:
            yield path


def _source(file: Path | str, library: Library) -> Source:
    if isinstance(file, Path):
        return read_source(file, str(file))
    return (
        library.find("rulesets", file)
        or library.find("variants", file)
        or find_ruleset(library, file)
    )
