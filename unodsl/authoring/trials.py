"""The checks that play games, and so are too slow for each keystroke."""

from unodsl.compiler.library import Library
from unodsl.diagnostics import Diagnostic, Source
from unodsl.scenarios.runner import Outcome, run_file
from unodsl.validation.check import check_file


def all_diagnostics(library: Library, source: Source) -> list[Diagnostic]:
    """What `uno validate` reports."""
    return check_file(library, source).diagnostics


def run_test(library: Library, source: Source, index: int) -> Outcome | None:
    """The file's test of that place, from 0. Raises `RulesError` if the file cannot be read."""
    return next(run_file(library, source, only=index), None)
