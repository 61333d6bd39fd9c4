"""A name that loads the bundled file, though the user has a file of that name beside it."""

from collections.abc import Iterator
from contextlib import suppress

from unodsl.compiler.library import SUFFIXES, Sort
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic, Fix, Report, UnoError
from unodsl.syntax.nodes import Scalar


def check(subject: Subject) -> Iterator[Diagnostic]:
    for document in subject.documents:
        parent = document.scalar("extends")
        yield from _hidden(subject, "rulesets", parent) if parent else ()
        for item in document.scalars("use"):
            yield from _hidden(subject, "variants", item)


def _hidden(subject: Subject, sort: Sort, item: Scalar) -> Iterator[Diagnostic]:
    library, name = subject.library, item.text.strip()
    with suppress(UnoError):
        loaded = library.find(sort, name, item.span.source)
        if not loaded or not loaded.is_installed:
            return
        for path in (f"{name}{suffix}" for suffix in SUFFIXES):
            own = library.find(sort, f"./{path}", item.span.source)
            is_in_force = own and any(
                part.span.source.key == own.key for part in subject.program.parts
            )
            if own and own.text != loaded.text and not is_in_force:
                # A ruleset cannot stand in for a variant, nor a variant for a ruleset.
                if ("extends" in library.document(own, Report())) == (sort == "rulesets"):
                    message = (
                        f"this is the installed `{name}`, and not your own {path} beside this file"
                    )
                    yield warning("hidden-file", message, item.span).fixed_by(
                        Fix.replacing(item.span, path)
                    )
                return
