"""Errors and notes, which go to standard error."""

import os
import sys
from typing import TextIO

from unodsl.diagnostics import RulesError, UnoError, inert, printable


def note(text: str) -> None:
    print(inert("\n".join(map(printable, text.split("\n")))), file=sys.stderr)


def takes_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show_error(error: UnoError) -> None:
    if not isinstance(error, RulesError):
        note(f"error: {error}")
        return
    from unodsl.validation.excerpts import render

    color = takes_color(sys.stderr)
    print("\n\n".join(render(found, color=color) for found in error.diagnostics), file=sys.stderr)
