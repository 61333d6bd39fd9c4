"""Conditions and effects as written, before any name is looked up."""

from dataclasses import dataclass
from typing import Literal

from unodsl.diagnostics import Diagnostic, Span

Form = Literal[
    "name", "number", "text", "slot", "attribute", "call", "items", "group", "phrase", "operator",
    # Not from the parser: a term whose meaning the checker has settled.
    "resolved",
]  # fmt: skip
Keyword = Literal["let", "assign", "command", "stop", "if", "for", "while", "repeat", "unreadable"]


@dataclass(frozen=True, slots=True)
class Term:
    """An expression. `word` is its name, digits, text or operator, as `form` says.

    The parts of a text are its `{slots}`, each with the expression inside as its one part.
    """

    form: Form
    word: str
    parts: tuple["Term", ...]
    span: Span

    @property
    def name(self) -> str | None:
        return self.word if self.form == "name" else None


@dataclass(frozen=True, slots=True)
class Statement:
    """One step of an effect. `word` is the name that it binds, its assignment operator, or the
    `and` that joins a command to the step before. An unreadable line holds its `errors`."""

    keyword: Keyword
    span: Span
    terms: tuple[Term, ...] = ()
    word: str = ""
    body: tuple["Statement", ...] = ()
    otherwise: tuple["Statement", ...] = ()
    errors: tuple[Diagnostic, ...] = ()
