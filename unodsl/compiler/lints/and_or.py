"""`a and card is 0 or card is 7`, in which `a` is asked of the 0 alone."""

import re
from collections.abc import Iterator

from unodsl.compiler.lints.code import Code
from unodsl.compiler.lints.subject import Subject, warning
from unodsl.compiler.sentences.junctions import is_junction
from unodsl.diagnostics import Diagnostic, Edit, Span
from unodsl.syntax.tree import Term


def check(subject: Subject) -> Iterator[Diagnostic]:
    for code in subject.code:
        for term in dict.fromkeys(m.term for m in code.mentions if is_junction(m.term)):
            if term.word == "or" and (found := _lopsided(code, term)):
                yield found
                break


def _lopsided(code: Code, either: Term) -> Diagnostic | None:
    """One alternative at an end is an `and`, whose inner side is just like the others."""
    pairs = [at for at, part in enumerate(either.parts) if is_junction(part)]
    if pairs not in ([0], [len(either.parts) - 1]):
        return None
    both = either.parts[pairs[0]]
    lone = [part for part in either.parts if part is not both]
    *shared, inner = both.parts if pairs == [0] else both.parts[::-1]
    subjects = {_subject(part) for part in (inner, *lone)}
    if len(subjects) > 1 or "" in subjects or any(_subject(part) in subjects for part in shared):
        return None
    alike = sorted((inner, *lone), key=lambda part: part.span.start)
    fixes = [code.fix(_bracketed(alike[0].span.to(alike[-1].span)))]
    first, second = (re.escape(part.parts[1].span.text) for part in alike[:2])
    if not re.search(rf"\b{first}s?,? (or |and )?(an? |the )?{second}", code.entry.about, re.I):
        fixes.append(code.fix(_bracketed(both.span)))
    message = (
        f"`{shared[0].span.text}` is not asked of `{lone[0].span.text}`, since `and` binds first"
    )
    return warning("and-or", message, either.span).fixed_by(*fixes)


def _subject(term: Term) -> str:
    return term.parts[0].span.text if term.form == "operator" and term.word in ("is", "==") else ""


def _bracketed(span: Span) -> Edit:
    return Edit(span, f"({span.text})")
