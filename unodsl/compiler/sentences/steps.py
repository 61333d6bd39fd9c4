"""Steps that share words: `next takes 1 and is skipped`, `next and previous take 1`."""

import re
from typing import TYPE_CHECKING

from unodsl.compiler.sentences.junctions import joined
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.symbols import Value
from unodsl.compiler.terms import ANTECEDENT, known, phrase, row_of
from unodsl.diagnostics import Span
from unodsl.program.model import SEAT
from unodsl.syntax.tree import Statement, Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker

_PRONOUN = re.compile(r"\b(they|them|that player)\b", re.IGNORECASE)
_LONGEST_SUBJECT, _MOST_JOINED = 10, 4


def whole_step(checker: "Checker", command: Statement, waiting: list[Statement]) -> Term:
    """`waiting` holds the statements that follow, the next one last. Any that are part of this
    step are taken off it."""
    term = command.terms[0]
    is_joined = bool(waiting) and _is_joined(waiting[-1])
    if (is_joined or _is_joined(command)) and not checker.accepts(term, STEP):
        term = _completed(checker, command, waiting)
    if waiting and (_is_joined(waiting[-1]) or _PRONOUN.search(waiting[-1].span.text)):
        return _noting_subject(checker, term)
    return term


def _is_joined(statement: Statement) -> bool:
    return statement.keyword == "command" and statement.word == "and"


def _completed(checker: "Checker", command: Statement, waiting: list[Statement]) -> Term:
    term = longer = command.terms[0]
    if _is_joined(command) and ANTECEDENT in checker.names:
        start = Span(term.span.source, term.span.start, term.span.start)
        with_subject = phrase([known(checker.names[ANTECEDENT], start), *row_of(term)])
        if checker.accepts(with_subject, STEP):
            return with_subject
    for taken, following in enumerate(waiting[: -_MOST_JOINED - 1 : -1], 1):
        if not _is_joined(following):
            break
        if checker.accepts(longer := joined(longer, "and", following.terms[0]), STEP):
            del waiting[-taken:]
            return longer
    return term


def _noting_subject(checker: "Checker", term: Term) -> Term:
    """Keeps the seat or seats that the step begins with, as they are before it."""
    row = row_of(term)
    for length in range(min(len(row) - 1, _LONGEST_SUBJECT), 0, -1):
        subject = phrase(row[:length])
        if checker.accepts(subject, SEAT.list):
            emitted = len(checker.block or ())
            value = checker.value(subject, SEAT)
            was_asked = len(checker.block or ()) > emitted
            held = checker.names[ANTECEDENT] = Value(checker.hold(value, subject.span), value.type)
            return phrase([known(held, subject.span), *row[length:]]) if was_asked else term
    return term
