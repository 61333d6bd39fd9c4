"""Places in rule files, and what is wrong at them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

Severity = Literal["error", "warning"]

# The name of the source that stands for flags, or for the arguments of `load`.
OPTIONS = "<options>"
CURLY_QUOTES = re.compile("[“”„‘’]")

_MOST_ERRORS = 200
_COMMENT = re.compile(" +#")


@dataclass(frozen=True)
class Source:
    """The text of one rule file. `key` tells files apart; `name` is what people are shown."""

    name: str
    text: str = field(repr=False)
    key: str = ""
    bundled: bool = False

    @property
    def is_file(self) -> bool:
        return self.name != OPTIONS

    @cached_property
    def line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)
        return starts[:-1]

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        return self.text[starts[line - 1] : starts[line] - 1 if line < len(starts) else None]


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a source, in characters."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def before_comment(self) -> bool:
        return bool(_COMMENT.match(self.source.text, self.end))

    def to(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault. `related` holds the other places involved, each with a label, and `scenario`
    the YAML of a test that reproduces a fault found in play."""

    code: str
    message: str
    span: Span
    hint: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    severity: Severity = "error"
    scenario: str = ""

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def place(self) -> str:
        """Where to look: a line and column, a whole file, or the flag as it was typed."""
        source = self.span.source
        if not source.is_file:
            _, is_flag, flag = source.line_text(self.line).rpartition(" # --")
            return f"--{flag}" if is_flag else ""
        return f"{self.file}:{self.line}:{self.column}" if source.key or source.text else self.file

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        lines = [f"{place}{self.severity}[{self.code}]: {self.message}"]
        lines += [f"  {span}: {label}" for span, label in self.related if span.source.is_file]
        lines += [f"  hint: {self.hint}"] if self.hint else []
        return "\n".join(map(printable, lines))


class UnoError(Exception):
    """Anything that a user can put right. Its text is fit to show them."""


class RulesError(UnoError):
    """The rules cannot be loaded. `diagnostics` lists every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def rules_error(
    code: str, message: str, span: Span, hint: str = "", *related: tuple[Span, str]
) -> RulesError:
    """An error of one diagnostic, to raise where the work at hand cannot go on."""
    return RulesError([Diagnostic(code, message, span, hint, related)])


class _Enough(Exception):
    """So many faults that looking for more would only take time."""


class Report:
    """Gathers diagnostics, so that one run shows every fault."""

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
        """Leaves the block once it has found `_MOST_FAULTS` faults, and says so at `span`."""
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


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this is most likely a slip for."""
    from difflib import get_close_matches

    name, choices = unicodedata.normalize("NFKC", name[:80]).lower(), sorted(set(known))
    if len(choices) > 300:
        choices = [choice for choice in choices if choice[:1] == name[:1]][:300]
    # Two letters swapped in a short word leave it too unlike itself for difflib.
    swapped = {name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1)}
    close = [choice for choice in choices if choice in swapped]
    close += get_close_matches(name, choices, n=1, cutoff=0.75)
    # People seldom slip on the first letter, so a looser likeness counts only if that is right.
    close += get_close_matches(name, [c for c in choices if c[:1] == name[:1]], n=1, cutoff=0.65)
    return next(iter(close), None)


def suggest(name: str, known: Iterable[str]) -> str:
    """A did-you-mean, or else the valid choices when they are few."""
    choices = sorted(set(known))
    if CURLY_QUOTES.search(name):
        return "curly quotes are part of the name: remove them, or type straight ones"
    if close := closest(name, choices):
        return f"did you mean `{close}`?"
    return f"choose from {', '.join(choices)}" if 0 < len(choices) <= 30 else ""


_COMMAND = re.compile(r"^[^\S\n]*::|##(?:vso)?\[", re.MULTILINE)
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line of a user's text, with whatever could steer a terminal made visible."""
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING
        else char
        for char in text
    )


def inert(output: str) -> str:
    """Output with no command for a CI runner, which `::` starts on a line and `##[` anywhere."""
    return _COMMAND.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", output)
