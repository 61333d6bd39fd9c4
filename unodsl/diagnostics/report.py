"""Gathers diagnostics, so that one run shows every fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from unodsl.diagnostics.errors import Diagnostic, RulesError
from unodsl.diagnostics.places import Span

_MOST_ERRORS = 200


class _Enough(Exception):
    """So many faults that looking for more would only take time."""


class Report:
    def __init__(self) -> None:
        self._most: int | None = None
        self._found: dict[tuple[str, str, str, int], Diagnostic] = {}

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            self._found.setdefault((found.code, found.message, found.file, found.span.start), found)
        if self._most is not None and len(self._found) > self._most:
            raise _Enough

    def __len__(self) -> int:
        return len(self._found)

    @contextmanager
    def bounded(self, span: Span) -> Iterator[None]:
        """Leaves the block once it has found `_MOST_ERRORS` faults, and says so at `span`."""
        outer, self._most = self._most, len(self) + _MOST_ERRORS
        try:
            yield
        except _Enough:
            self._most = None
            self.error("limit", f"checking stopped at the limit of {_MOST_ERRORS} faults", span)
        finally:
            self._most = outer

    def error(
        self, code: str, message: str, span: Span, hint: str = "", *related: tuple[Span, str]
    ) -> None:
        self.add(Diagnostic(code, message, span, hint, related))

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Notes a `RulesError` raised inside, and goes on after the block."""
        try:
            yield
        except RulesError as error:
            self.add(*error.diagnostics)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values(), key=lambda found: (found.file, found.span.start))

    def raise_errors(self) -> None:
        if any(found.severity == "error" for found in self._found.values()):
            raise RulesError(self.diagnostics)
