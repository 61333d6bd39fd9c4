"""Errors and notes, which go to standard error."""

import sys

from unodsl.diagnostics import RulesError, UnoError, printable


def note(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def show_error(error: UnoError) -> None:
    note(str(error) if isinstance(error, RulesError) else f"error: {error}")
