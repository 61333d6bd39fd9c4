"""A name under `conflicts:` that is no variant. It may be a plugin's that is not installed here."""

from collections.abc import Iterator
from contextlib import suppress

from unodsl.compiler.library import name_of
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, UnoError, suggest


def check(subject: Subject) -> Iterator[Diagnostic]:
    library = subject.library
    for document in subject.documents:
        for item in document.scalars("conflicts"):
            with suppress(UnoError):
                if library.find("variants", item.text.strip(), item.span.source) is None:
                    message = f"there is no variant `{item.text}` to conflict with"
                    hint = suggest(name_of(item.text), library.names("variants"))
                    yield warning("unknown-conflict", message, item.span, hint)
