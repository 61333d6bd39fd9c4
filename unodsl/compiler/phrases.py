"""Finds the routine that a row of terms, a call or a bare name stands for, word for word."""

from collections.abc import Container, Iterable, Iterator, Sequence

from unodsl.compiler.scopes import OWN, SHARED, Scope
from unodsl.compiler.symbols import Routine
from unodsl.compiler.terms import Arguments
from unodsl.diagnostics import Report, RulesError, Span, rules_error
from unodsl.names import is_private
from unodsl.syntax.tree import Term

Form = tuple[str | int, ...]


class Phrases:
    """Indexed by shape, so that the cost of a look-up does not grow with the files.

    A phrase that yields is not found here from another file. The reader of sentences finds it, and
    so only for a line that has no other meaning.
    """

    def __init__(self, routines: Iterable[Routine], report: Report) -> None:
        self.routines = list(routines)
        self._by_shape: dict[object, list[tuple[Routine, Form]]] = {}
        # For each length of phrase, the ways in which words and parameters are laid out in it.
        self._layouts: dict[int, dict[tuple[bool, ...], None]] = {}
        for routine in self.routines:
            for form in routine.signature.forms:
                twins = self._by_shape.setdefault(_shape(routine, form), [])
                if twin := next((twin for twin, _ in twins if _clashes(routine, twin)), None):
                    report.add(*_clash(routine, twin).diagnostics)
                    continue
                twins.append((routine, form))
                layout = tuple(isinstance(piece, str) for piece in form)
                self._layouts.setdefault(len(form), {})[layout] = None

    def match(
        self, term: Term, verb: bool, scope: Scope, bound: Container[str] | None
    ) -> tuple[Routine, Arguments] | None:
        """`bound` holds the names that the code has given a meaning. With None, no phrase is taken
        for a special case of another."""
        terms = terms_of(term)
        shaped = self._shaped(terms, verb, term.form == "call")
        seen = [(_distance(routine, scope), routine, form) for routine, form in shaped]
        # A bundled file means the built-in, whatever a user's file may define.
        found = [
            (r, form, at)
            for at, r, form in seen
            if at == OWN or (at and (not r.yields or (r.lower and scope.source.bundled)))
        ]
        if not found:
            return None
        found.sort(key=lambda each: _precedence(*each))
        routine, form, _ = found[0]
        if routine.offer and len(found) > 1 and (rival := found[1][0].offer):
            both = f"{routine.offer.plugin} and {rival.plugin}"
            raise rules_error(
                "plugin", f"the plugins {both} each offer `{routine.name}`", term.span
            )
        for distance, special, words in seen if bound is not None else ():
            # `skip next` is a case of `skip (target)` that its file has since given a verb.
            is_case = special.yields and special.span.source == routine.span.source
            is_literal = all(isinstance(each, str) and each not in (bound or ()) for each in words)
            if is_case and is_literal and distance is not None:
                return special, {}
        return routine, {p: t for p, t in zip(form, terms, strict=True) if isinstance(p, int)}

    def alike(self, terms: Sequence[Term], verb: bool) -> Iterator[tuple[Routine, Form]]:
        """The phrases that these terms would fit but for one word."""
        for routine in self.routines:
            for form in routine.signature.forms if routine.is_verb == verb else ():
                if len(form) == len(terms) and not routine.signature.is_call:
                    pairs = zip(form, terms, strict=True)
                    if sum(isinstance(p, str) and p != t.name for p, t in pairs) == 1:
                        yield routine, form

    def _shaped(
        self, terms: Sequence[Term], verb: bool, is_call: bool
    ) -> Iterator[tuple[Routine, Form]]:
        for layout in self._layouts.get(len(terms), ()):
            words = (
                t.name or "" if is_word else None for is_word, t in zip(layout, terms, strict=True)
            )
            yield from self._by_shape.get((verb, is_call, tuple(words)), ())


def terms_of(term: Term) -> Sequence[Term]:
    if term.form == "call":
        span = Span(term.span.source, term.span.start, term.span.start + len(term.word))
        return Term("name", term.word, (), span), *term.parts
    return term.parts if term.form == "phrase" else (term,)


def _distance(routine: Routine, scope: Scope) -> int | None:
    return scope.distance(routine.definition) if routine.definition else SHARED


def _shape(routine: Routine, form: Form) -> object:
    blanks = tuple(piece if isinstance(piece, str) else None for piece in form)
    return routine.is_verb, routine.signature.is_call, blanks


def _precedence(routine: Routine, form: Form, distance: int) -> tuple[int, ...]:
    """What rule files define comes before what a plugin happens to offer; then the most words."""
    is_word = [isinstance(piece, str) for piece in form]
    rank = routine.definition.layer.rank if routine.definition else 0
    return bool(routine.offer), -sum(is_word), is_word.index(True), routine.yields, distance, -rank


def _clashes(routine: Routine, twin: Routine) -> bool:
    if routine.offer or routine.yields or twin.yields:
        return False
    entries = [each.definition for each in (routine, twin) if each.definition]
    is_apart = len({entry.span.source for entry in entries}) == 2
    return not (is_apart and any(is_private(entry.written) for entry in entries))


def _clash(routine: Routine, twin: Routine) -> RulesError:
    message = f"`{routine.signature.text}` is written just like `{twin.signature.text}`"
    if not twin.definition:
        return rules_error("defined-twice", f"{message}, which is built in", routine.span)
    first, second = sorted((twin.span, routine.span), key=lambda span: not span.source.bundled)
    return rules_error("defined-twice", message, second, "reword one", (first, "the other is here"))
