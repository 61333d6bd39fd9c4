"""Runs `uno validate` in this process."""

from pathlib import Path

from support import library, write
from typer.testing import CliRunner

from unodsl.cli import make_app
from unodsl.diagnostics import RulesError
from unodsl.syntax.files import read_source
from unodsl.validation.check import check_file


def check(path, playouts=0):
    try:
        source = read_source(Path(path), str(path))
    except RulesError as error:
        return error.diagnostics
    return check_file(library(), source, (), playouts).diagnostics


def check_text(folder, text, playouts=0):
    return check(write(folder, text), playouts)


def run(command, *arguments):
    return CliRunner().invoke(make_app(command), [command, *map(str, arguments)])


def underlined(found):
    return found.span.source.text[found.span.start : found.span.end]
