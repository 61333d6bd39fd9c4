"""Puts back together the clauses that the parser cut at an `and` or an `or`.

`card is 2 or 4`, `next has 6 or more cards` and `card is red and odd` each reach past one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from unodsl.compiler.terms import COMPARISONS, phrase, row_of, word, words_of
from unodsl.diagnostics import RulesError, Span
from unodsl.syntax.english import stem
from unodsl.syntax.tree import Term

_VERBS = ("is", "have", "hold", *COMPARISONS)
_DENIALS = ("not", "no", "!=")


def is_junction(term: Term) -> bool:
    return term.form == "operator" and term.word in ("and", "or")


def regrouped(junction: Term, refusal: Callable[[Term], RulesError | None]) -> Term:
    """`refusal` says why a term is no condition by itself. What cannot be mended stays.

    Raises `RulesError` if clauses that belong together can be read in two ways.
    """

    def holds(term: Term) -> bool:
        return refusal(term) is None

    clauses: list[tuple[str, Term]] = []
    for link, term in _operands(junction, "or"):
        if clauses and not (holds(clauses[-1][1]) and holds(term)):
            before, last = clauses[-1]
            if (error := refusal(whole := _joined(last, link, term))) is None:
                clauses[-1] = before, whole
                continue
            # One that is ambiguous by itself may be settled by the next: `has 8 or more cards`.
            if holds(last) and _is_ambiguous(error) and not _is_ambiguous(refusal(term)):
                raise error
            completed = None if holds(term) else next(filter(holds, _completions(last, term)), None)
            if completed and link == "or":
                # The two share their subject, so they stay together whatever follows.
                is_denied = any(text in _DENIALS for text in words_of(_row(last)))
                both = _junction("and" if is_denied else "or", [last, completed])
                clauses[-1] = before, Term("group", "", (both,), both.span)
                continue
            term = completed or term
        clauses.append((link, term))
    alternatives: list[list[Term]] = []
    for link, term in clauses:
        alternatives += [[]] if link == "or" else []
        alternatives[-1].append(term)
    whole = _junction("or", [_junction("and", terms) for terms in alternatives])
    return whole if len(clauses) > 1 else Term("group", "", (whole,), junction.span)


def _is_ambiguous(error: RulesError | None) -> bool:
    return bool(error and any(found.code == "ambiguous" for found in error.diagnostics))


def joined(first: Term, link: str, second: Term) -> Term:
    between = Span(first.span.source, first.span.end, second.span.start)
    return phrase([*_row(first), word(link, between), *_row(second)])


def _operands(term: Term, link: str) -> Iterator[tuple[str, Term]]:
    """Each operand with the word before it."""
    if not is_junction(term):
        yield link, term
        return
    for place, part in enumerate(term.parts):
        yield from _operands(part, term.word if place else link)


def _is_denial(term: Term) -> bool:
    return term.form == "operator" and term.word == "not"


def _row(term: Term) -> list[Term]:
    return [word("not", term.span), *_row(term.parts[0])] if _is_denial(term) else row_of(term)


def _joined(first: Term, link: str, second: Term) -> Term:
    if _is_denial(first):
        inner = _joined(first.parts[0], link, second)
        return replace(first, parts=(inner,), span=first.span.to(second.span))
    return joined(first, link, second)


def _completions(previous: Term, term: Term) -> Iterator[Term]:
    """The term after the subject of the clause before it, and after its subject and verb."""
    while previous.form == "group" and is_junction(previous.parts[0]):
        previous = previous.parts[0].parts[-1]
    row, rest = _row(previous), _row(term)
    words = words_of(row)
    verbs = [at for at, text in enumerate(words) if at and stem(text) in _VERBS]
    for at in verbs[:1] if words[0] != "not" else ():
        denies = words[at + 1 : at + 2] in (("not",), ("no",)) and rest[0].name not in _DENIALS
        for head in (row[:at], row[: at + 1 + denies]):
            yield replace(phrase([*head, *rest]), span=term.span)


def _junction(link: str, terms: Sequence[Term]) -> Term:
    span = terms[0].span.to(terms[-1].span)
    return terms[0] if len(terms) == 1 else Term("operator", link, tuple(terms), span)
