"""Places in rule files, and edits to them."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

# The name of the source that stands for flags, or for the arguments of `load`.
OPTIONS = "<options>"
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

    def is_within(self, outer: "Span") -> bool:
        return outer.start <= self.start and self.end <= outer.end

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
