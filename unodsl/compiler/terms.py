"""Terms whose meaning is settled, and the rows of words from which sentences are read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from unodsl.compiler.symbols import Routine, Value
from unodsl.diagnostics import Span
from unodsl.syntax.tree import Term

# Names that no code can write: whose `hand` is meant, and whom `they` stands for.
OWNER, ANTECEDENT = "<owner>", "<antecedent>"

Arguments = Mapping[int, Term]
Quantifier = Literal["all", "any", "no"]

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_INFIX = {*COMPARISONS, "is", "is not", "in", "not in", "+", "-", "*", "/", "%"}


@dataclass(frozen=True, slots=True)
class Known(Term):
    """A value that has been worked out already."""

    value: Value


@dataclass(frozen=True, slots=True)
class Applied(Term):
    """A routine with its arguments by position. `spread` names those that are a list where the
    routine takes one item, each with how many of the items a condition must hold for."""

    routine: Routine
    given: Arguments
    spread: Mapping[int, Quantifier]


def known(value: Value, span: Span) -> Known:
    return Known("resolved", "", (), span, value)


def applied(routine: Routine, given: Arguments, span: Span) -> Applied:
    return Applied("resolved", "", (), span, routine, given, {})


def word(text: str, span: Span) -> Term:
    return Term("name", text, (), span)


def phrase(row: Sequence[Term]) -> Term:
    span = row[0].span.to(row[-1].span)
    return row[0] if len(row) == 1 else Term("phrase", "", tuple(row), span)


def words_of(row: Sequence[Term]) -> tuple[str, ...]:
    """A term that is no word or number gives an empty text."""
    return tuple(term.word if term.form in ("name", "number") else "" for term in row)


def row_of(term: Term) -> list[Term]:
    """The term as the row that was written, with its operators and dots as words."""
    return list(_flattened(term))


def _flattened(term: Term) -> Iterator[Term]:
    parts, span = term.parts, term.span
    if term.form == "phrase":
        for part in parts:
            yield from _flattened(part)
    elif term.form == "attribute":
        tail = Span(span.source, span.end - len(term.word), span.end)
        yield from (*_flattened(parts[0]), word(".", tail), word(term.word, tail))
    elif term.form == "operator" and term.word in (*_INFIX, "where") and len(parts) == 2:
        between = Span(span.source, parts[0].span.end, parts[1].span.start)
        yield from _flattened(parts[0])
        yield from (word(text, between) for text in term.word.split())
        yield from (parts[1],) if term.word == "where" else _flattened(parts[1])
    elif term.name == "cannot":
        yield from (word("can", span), word("not", span))
    else:
        yield term
