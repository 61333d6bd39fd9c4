"""What commands print: errors and notes, whole files, and text that no CI runner obeys."""

import io
import os
import sys
from typing import TextIO

from unodsl.diagnostics import RulesError, UnoError, inert, printable

# The status of a command that Ctrl-C stopped.
INTERRUPTED = 130


class _InertStream(io.TextIOWrapper):
    def write(self, text: str) -> int:
        # This spelling means the same inside JSON, so it harms no format.
        super().write(inert(text.replace("##[", "#\\u0023[")))
        return len(text)


def guard_streams() -> None:
    """From here on, no text that is printed can be a command to a CI runner."""
    for name in ("stdout", "stderr"):
        if type(stream := getattr(sys, name)) is io.TextIOWrapper:
            guarded = _InertStream(stream.buffer, stream.encoding, "backslashreplace")
            guarded.reconfigure(
                line_buffering=stream.line_buffering, write_through=stream.write_through
            )
            setattr(sys, name, guarded)


def print_file(text: str) -> None:
    """Prints a file format, which is UTF-8 whatever the terminal's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text.removesuffix("\n"))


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
