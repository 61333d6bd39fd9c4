"""Checks one piece of code in a file: as that file sees names, and with fixes for its errors."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from unodsl.compiler.checker import Checker, Context, Links
from unodsl.compiler.fixes.search import mended
from unodsl.compiler.scopes import Scope
from unodsl.diagnostics import RulesError, Source, Span
from unodsl.syntax.nodes import Scalar

T = TypeVar("T")


class _Attempt(NamedTuple, Generic[T]):
    result: T | None
    checker: Checker


def _keep_uses(links: Links, checker: Checker) -> None:
    if links.uses is not None:
        links.uses += checker.uses


def checked(links: Links, context: Context, lower: Callable[[Checker, Scalar], T]) -> T | None:
    """What `lower` makes of the entry's code under that key. It is None if that has errors."""
    scalar = context.entry.fields.scalar(context.key)
    assert scalar is not None

    def attempt(code: Scalar, scope: Scope) -> _Attempt[T]:
        checker, result = Checker(links, context, scope), None
        undo = checker.undoing()
        with checker.report.bounded(code.span):
            try:
                result = lower(checker, code)
            except RulesError as error:
                checker.note(error, code.span)
        if checker.has_failed:
            sound = list(checker.uses)
            undo()
            checker.uses = sound
        return _Attempt(None if checker.has_failed else result, checker)

    source, failed = scalar.span.source, []
    links.effort.allow(len(scalar.text))
    for scope in links.symbols.scopes.to_try(source):
        result, checker = attempt(scalar, scope)
        if result is not None:
            links.mentions += checker.mentions
            _keep_uses(links, checker)
            return result
        failed.append(checker)
    checker = next(checker for checker in failed if not checker.scope.guarded)
    _keep_uses(links, checker)

    def errors_in(text: str) -> Checker:
        code = Scalar(text, Span(Source(source.name, text), 0, len(text)), "|")
        return attempt(code, checker.scope).checker

    errors = checker.report.diagnostics
    links.report.add(
        *(errors if source.bundled else mended(scalar, errors, errors_in, links.effort))
    )
    return None
