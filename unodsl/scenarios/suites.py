"""Which files hold the tests of a rule file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from unodsl.compiler.library import BUNDLED, Library
from unodsl.compiler.roots import compile_file
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source
from unodsl.syntax.files import read_source


class Suite(NamedTuple):
    """The tests in `source`. With an `heir` they run under that file, but for those `redone`."""

    source: Source
    heir: Source | None = None
    redone: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return self.source.name + (f" under {self.heir.name}" if self.heir else "")


def companion_of(library: Library, source: Source) -> Source | None:
    """The file of the same name in a folder `tests` beside it. Raises `RulesError`."""
    path = BUNDLED / source.key.removeprefix("bundled:") if source.bundled else Path(source.name)
    companion = path.parent / "tests" / path.name
    if source.is_stream or not os.path.lexists(companion):
        return None
    return (read_source if source.bundled else library.open)(companion, str(companion))


def inherited(library: Library, heir: Source) -> Iterator[Suite]:
    """The tests of the user's own rulesets that a file extends. Raises `RulesError`."""
    if "extends" not in library.document(heir, Report()):
        return
    parts = compile_file(library, heir, (), Report()).program.parts
    names: set[str] = set()
    for ruleset in (part.span.source for part in reversed(parts) if not part.is_variant):
        if ruleset.is_installed and ruleset != heir:
            return
        files = [file for file in (ruleset, companion_of(library, ruleset)) if file]
        if ruleset != heir:
            yield from (Suite(file, heir, frozenset(names)) for file in files)
        for file in files:
            tests = library.document(file, Report()).items("tests")
            names |= {name_of_test(Fields.of(test)) for test in tests} - {""}


def name_of_test(test: Fields) -> str:
    return " ".join(getattr(test.nodes.get("name"), "text", "").split())


def unnamed_ruleset(library: Library, source: Source) -> str:
    """A hint for a failure in a file that does not say which rules it tests."""
    document = library.document(source, Report())
    if source.is_installed or "extends" in document or "ruleset" in document:
        return ""
    line = "ruleset: NAME_OR_PATH"
    if source.folder.absolute().name == "tests" and "use" not in document:
        reference = f"../{Path(source.name).name}"
        if beside := library.find("rulesets", reference, source):
            is_ruleset = "extends" in library.document(beside, Report())
            line = f"ruleset: {reference}" if is_ruleset else f"use: [{reference}]"
    return f"this ran under `classic`; to test other rules, add the line `{line}` to {source.name}"
