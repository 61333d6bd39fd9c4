"""Finds the routine that a row of terms, a call or a bare name stands for."""

import re
from collections.abc import Iterable, Sequence

from unodsl.compiler.symbols import Routine
from unodsl.diagnostics import Report, RulesError, Span, closest, rules_error
from unodsl.syntax.tree import Term

_Form = tuple[str | int, ...]
Arguments = dict[int, Term]


class Phrases:
    """Indexed by shape, so that the cost of a look-up does not grow with the files."""

    def __init__(self, routines: Iterable[Routine], report: Report) -> None:
        self._by_word: dict[str, list[tuple[Routine, _Form]]] = {}
        self._by_shape: dict[object, list[tuple[Routine, _Form]]] = {}
        # For each length of phrase, the ways in which words and parameters are laid out in it.
        self._layouts: dict[int, dict[tuple[bool, ...], None]] = {}
        for routine in routines:
            for form in routine.signature.forms:
                twins = self._by_shape.setdefault(_shape(routine, form), [])
                if twins and not routine.offer:
                    report.add(*_clash(routine, twins[0][0]).diagnostics)
                    continue
                twins.append((routine, form))
                layout = tuple(isinstance(piece, str) for piece in form)
                self._layouts.setdefault(len(form), {})[layout] = None
                self._by_word.setdefault(str(form[layout.index(True)]), []).append((routine, form))

    def match(self, term: Term, verb: bool) -> tuple[Routine, Arguments] | None:
        terms = _terms(term)
        found = []
        for layout in self._layouts.get(len(terms), ()):
            words = (
                t.name or "" if is_word else None for is_word, t in zip(layout, terms, strict=True)
            )
            found += self._by_shape.get((verb, term.form == "call", tuple(words)), [])
        if not found:
            return None
        found.sort(key=lambda pair: _precedence(*pair))
        routine, form = found[0]
        if routine.offer and len(found) > 1 and (rival := found[1][0].offer):
            both = f"{routine.offer.plugin} and {rival.plugin}"
            raise rules_error(
                "plugin", f"the plugins {both} each offer `{routine.name}`", term.span
            )
        return routine, {p: t for p, t in zip(form, terms, strict=True) if isinstance(p, int)}

    def unknown(self, term: Term, verb: bool, names: Sequence[str] = ()) -> RulesError:
        """The error for a term that matches nothing. `names` are the values in scope."""
        terms = _terms(term)
        if self.match(term, not verb):
            if verb:
                return rules_error(
                    "wrong-type", "this is a value, and does nothing by itself", term.span
                )
            return rules_error(
                "wrong-type", "this does something, so it belongs under `do:`", term.span
            )
        if verb and term.name == "nothing":
            hint = "a rule with `instead:` and no `do` cancels a verb"
            return rules_error("unknown-name", "there is no verb `nothing`", term.span, hint)
        if slip := self._slip(terms, verb, term.form == "call"):
            return slip
        strangers = [t for t in terms if t.name and t.name not in names]
        near = [
            routine
            for routine, form in self._candidates(strangers)
            if routine.is_verb == verb or term.form == "call"
            if _mostly_written(form, terms)
        ]
        if near and (term.form != "name" or verb):
            ways = [f"`{text}`" for text in dict.fromkeys(r.signature.text for r in near)]
            message = "these words fit no phrase"
            if term.span.before_comment:
                message += "; the ` #` after them starts a comment, which may have cut them short"
            return rules_error(
                "unknown-phrase", message, term.span, f"write {' or '.join(ways[:6])}"
            )
        words = [
            w for w, pairs in self._by_word.items() if any(r.is_verb == verb for r, _ in pairs)
        ]
        what = "verb" if verb else "name" if term.form == "name" else "function"
        # In a long phrase, the words that are unknown are seldom where the fault lies.
        is_long = term.form == "phrase" and len(terms) > 3
        for stranger in () if is_long else strangers:
            if stranger.word not in self._by_word and (
                close := closest(stranger.word, [*words, *names])
            ):
                message = f"there is no {what} `{stranger.word}`"
                return rules_error(
                    "unknown-name", message, stranger.span, f"did you mean `{close}`?"
                )
        hint = self._alike(terms, verb) or "the reference manual lists what there is"
        if strangers := [t for t in strangers if t.word not in self._by_word and not is_long]:
            message = f"there is no {what} `{strangers[0].word}`"
            return rules_error("unknown-name", message, strangers[0].span, hint)
        return rules_error("unknown-phrase", f"these words fit no {what}", term.span, hint)

    def _alike(self, terms: Sequence[Term], verb: bool) -> str:
        """The phrases whose help has most of these words, for someone who used other words."""
        said, scores = _stems(" ".join(term.word for term in terms)), {}
        for routine, form in (pair for pairs in self._by_word.values() for pair in pairs):
            if routine.is_verb == verb and routine.definition and len(terms) > 1:
                shared = said & _stems(f"{routine.name} {routine.definition.about[:300]}")
                fits = isinstance(form[0], int) and len(terms) > 2 and len(form) > 2
                if shared:
                    scores[routine.signature.text] = len(shared), fits
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:3]
        return f"perhaps {' or '.join(f'`{text}`' for text in best)}" if best else ""

    def _slip(self, terms: Sequence[Term], verb: bool, is_call: bool) -> RulesError | None:
        """The error for a phrase that is right but for a slip in one of its words."""
        slips: dict[str, Term] = {}
        for routine, form in (pair for pairs in self._by_word.values() for pair in pairs):
            if (routine.is_verb, routine.signature.is_call, len(form)) != (
                verb,
                is_call,
                len(terms),
            ):
                continue
            wrong = [
                (p, t)
                for p, t in zip(form, terms, strict=True)
                if isinstance(p, str) and p != t.name
            ]
            if len(wrong) == 1 and wrong[0][1].name and (verb or len(terms) > 1):
                slips.setdefault(*wrong[0])
        for term in dict.fromkeys(slips.values()):
            if close := closest(term.word, [word for word, at in slips.items() if at is term]):
                what = "verb" if verb else "function"
                message = f"there is no {what} with the word `{term.word}`"
                message = f"there is no function `{term.word}`" if is_call else message
                return rules_error("unknown-name", message, term.span, f"did you mean `{close}`?")
        return None

    def _candidates(self, terms: Sequence[Term]) -> list[tuple[Routine, _Form]]:
        words = dict.fromkeys(term.name for term in terms if term.name)
        return [pair for word in words for pair in self._by_word.get(word, ())]


def _mostly_written(form: _Form, terms: Sequence[Term]) -> bool:
    words = [piece for piece in form if isinstance(piece, str)]
    written = {term.name for term in terms}
    return 2 * sum(word in written for word in words) >= len(words) and words[0] != "the"


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]{4,}", text.lower())} - {
        "next",
        "player",
    }


def _terms(term: Term) -> Sequence[Term]:
    if term.form == "call":
        span = Span(term.span.source, term.span.start, term.span.start + len(term.word))
        return Term("name", term.word, (), span), *term.parts
    return term.parts if term.form == "phrase" else (term,)


def _shape(routine: Routine, form: _Form) -> object:
    blanks = tuple(piece if isinstance(piece, str) else None for piece in form)
    return routine.is_verb, routine.signature.is_call, blanks


def _precedence(routine: Routine, form: _Form) -> tuple[bool, int, int]:
    """What rule files define comes before what a plugin happens to offer; then the most words."""
    is_word = [isinstance(piece, str) for piece in form]
    return bool(routine.offer), -sum(is_word), is_word.index(True)


def _clash(routine: Routine, twin: Routine) -> RulesError:
    message = f"`{routine.signature.text}` is written just like `{twin.signature.text}`"
    if not twin.definition:
        return rules_error("defined-twice", f"{message}, which is built in", routine.span)
    first, second = sorted((twin.span, routine.span), key=lambda span: not span.source.bundled)
    return rules_error("defined-twice", message, second, "reword one", (first, "the other is here"))
