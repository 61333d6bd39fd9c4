"""Places in rule files, and what is wrong at them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from unodsl.names import identifier, is_private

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

    @property
    def is_installed(self) -> bool:
        """Whether it came with unodsl or a plugin, and so is not the user's to edit."""
        return self.key.startswith(("bundled:", "plugin:"))

    @property
    def is_stream(self) -> bool:
        return self.key.startswith("stream:")

    @property
    def folder(self) -> Path:
        """Where its paths start from."""
        return Path(self.name).parent if self.key and not self.is_stream else Path()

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
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def before_comment(self) -> bool:
        return bool(_COMMENT.match(self.source.text, self.end))

    def to(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


class Edit(NamedTuple):
    """Text to put in place of a span."""

    span: Span
    text: str


class Fix(NamedTuple):
    """One way to mend a diagnostic. `text` is the corrected code, to show to people."""

    text: str
    edits: tuple[Edit, ...]

    @classmethod
    def replacing(cls, span: Span, text: str) -> "Fix":
        return cls(text, (Edit(span, text),))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault. `related` holds the other places involved, each with a label, and `scenario`
    the YAML of a test that reproduces a fault found in play. `fixes` holds the ways to mend it,
    of which only a sole one is safe to apply unasked."""

    code: str
    message: str
    span: Span
    hint: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    severity: Severity = "error"
    scenario: str = ""
    fixes: tuple[Fix, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.hint, _Slip):
            slip, written = self.hint, self.span.text.strip("\"'")
            object.__setattr__(self, "hint", str(slip))
            if identifier(written) == identifier(slip.written) and self.span.source.is_file:
                fix = Fix.replacing(self.span, self.span.text.replace(written, slip.meant))
                object.__setattr__(self, "fixes", (fix,))

    def fixed_by(self, *fixes: Fix) -> "Diagnostic":
        """With these fixes, and a hint that shows them."""
        ways = " or ".join(f"`{fix.text}`" for fix in fixes)
        return replace(self, fixes=fixes, hint=f"write {ways}" if fixes else self.hint)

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


class _Slip(str):
    """A hint for a plain slip of the keys. A diagnostic at that very word makes a fix of it."""

    written: str
    meant: str


class UnoError(Exception):
    """Anything that a user can put right. Its text is fit to show them."""


class RulesError(UnoError):
    """The rules cannot be loaded. `diagnostics` lists every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def fixed_by(self, *fixes: Fix) -> "RulesError":
        return RulesError(found.fixed_by(*fixes) for found in self.diagnostics)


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

    name, choices = unicodedata.normalize("NFKC", name[:80]).lower(), _offered(known)
    if slips := slips_for(name, choices):
        return slips[0]
    if len(choices) > 300:
        choices = [choice for choice in choices if choice[:1] == name[:1]][:300]
    close = get_close_matches(name, choices, n=1, cutoff=0.75)
    # People seldom slip on the first letter, so a looser likeness counts only if that is right.
    close += get_close_matches(name, [c for c in choices if c[:1] == name[:1]], n=1, cutoff=0.65)
    return next(iter(close), None)


def slips_for(word: str, known: Iterable[str]) -> list[str]:
    """The known words that one wrong, missing, extra or swapped letter would turn into this one.

    A word of one or two letters, or one that differs in a digit, is too often another word.
    """

    def is_slip(other: str) -> bool:
        same = sum(
            1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(word, other, strict=False))
        )
        rest, meant = word[same:], other[same:]
        if not same or any(map(str.isdecimal, rest[:1] + meant[:1])):
            return False
        swapped = rest[1:2] + rest[:1] + rest[2:]
        return meant in (rest[1:], swapped) or meant[1:] in (rest, rest[1:])

    near = (other for other in _offered(known) if abs(len(other) - len(word)) <= 1)
    return [other for other in near if other != word and len(word) > 2 and is_slip(other)]


def _offered(known: Iterable[str]) -> list[str]:
    return sorted({name for name in known if not is_private(name)})


def suggest(name: str, known: Iterable[str]) -> str:
    """A did-you-mean, or else the valid choices when they are few."""
    choices = _offered(known)
    if CURLY_QUOTES.search(name):
        return "curly quotes are part of the name: remove them, or type straight ones"
    if close := closest(name, choices):
        return did_you_mean(name, close) if slips_for(name, choices) == [close] else _ask(close)
    return f"choose from {', '.join(choices)}" if 0 < len(choices) <= 30 else ""


def did_you_mean(written: str, meant: str) -> str:
    """A hint for when there is no doubt, which also gives its diagnostic the fix."""
    slip = _Slip(_ask(meant))
    slip.written, slip.meant = written, meant
    return slip


def _ask(meant: str) -> str:
    return f"did you mean `{meant}`?"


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
