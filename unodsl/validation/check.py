"""All the checks of one file, in order."""

from collections.abc import Sequence

from unodsl.compiler.library import Library
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, Report, Source
from unodsl.loading import compile_file


def check_file(
    library: Library, source: Source, above: Sequence[Fields], playouts: int
) -> list[Diagnostic]:
    report = Report()
    with report.recovering():
        compile_file(library, source, above, report)
    return report.diagnostics
