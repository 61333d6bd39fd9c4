"""The error for words that mean nothing: which word is to blame, and what may have been meant."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from unodsl.compiler.fixes.proposals import SEATS_HAVE_NO_NAMES, misspelt, proposing
from unodsl.compiler.kernel import END_ROUND, STAND_INS
from unodsl.compiler.phrases import terms_of
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.sentences.rewording import SMALL_WORDS
from unodsl.compiler.symbols import Routine
from unodsl.compiler.terms import ANTECEDENT, phrase, row_of, word
from unodsl.diagnostics import Fix, RulesError, rules_error
from unodsl.names import is_private
from unodsl.program.model import CARD, NUMBER, SEAT
from unodsl.syntax.english import ARTICLES, POSSESSIVE, stem, third_person
from unodsl.syntax.signature import Signature
from unodsl.syntax.tree import Term

if TYPE_CHECKING:
    from unodsl.compiler.checker import Checker

_PARAMETERS = {"player": SEAT, "target": SEAT, "card": CARD, "it": CARD, "amount": NUMBER}
_ABOUT_WINNER = re.compile(r"\b(win|wins|winner|winning|won|out)\b", re.IGNORECASE)
_ABOUT_OTHERS = re.compile(r"\b(losers?|each|every\w*|any\w*|left|still)\b", re.IGNORECASE)
_OTHER_SEATS = re.compile(r"\b(next|previous|dealer|winner|loser|target)\b")
_COMMON = "player card next everyone color top last with who that they there on to of"
_NOT_TELLING = {*map(stem, (*SMALL_WORDS, *_COMMON.split()))} - {stem("has")}
_MOST_SHOWN = 4
_CUT_SHORT = "; the ` #` that follows starts a comment, which may have cut the line short"


def unknown(checker: "Checker", term: Term, verb: bool) -> RulesError:
    row = terms_of(term)[:1] if term.form == "call" else row_of(term)
    loose = [
        each for at, each in enumerate(row) if each.name and not (at and row[at - 1].name == ".")
    ]
    if {each.word for each in loose} & (checker.broken | checker.symbols.broken):
        return RulesError([])
    if missing := _missing_parameter(checker, row):
        return _not_at_hand(checker, missing)
    if verb and term.name == "nothing":
        hint = "a rule with `instead:` and no `do` cancels a verb"
        return rules_error("unknown-name", "there is no verb `nothing`", term.span, hint)
    if checker.accepts(term, None if verb else STEP):
        message = (
            "is a value, and does nothing by itself"
            if verb
            else "does something, so it belongs under `do:`"
        )
        message += _CUT_SHORT if term.span.before_comment else ""
        error = rules_error("wrong-type", f"this {message}", term.span)
        return proposing(error, *_subjects(checker, term, row)) if verb else error
    if row[0].name == "they" and ANTECEDENT not in checker.names:
        return _whoever_they_are(checker, row)
    known = _vocabulary(checker)
    stems = set(map(stem, known))
    strangers = [each for each in loose if stem(each.word) not in stems and each.word[0].isalpha()]
    if term.form in ("name", "call") and not strangers:
        strangers = [] if term.word in checker.wordings.calls else loose
    hint = _nearest(checker, term, verb)
    if strangers:
        name = strangers[0].word
        what = {"call": "function", "name": "verb" if verb else "name"}.get(term.form, "word")
        hint = SEATS_HAVE_NO_NAMES if re.fullmatch(r"p\d+", name) else hint
        error = rules_error("unknown-name", f"there is no {what} `{name}`", strangers[0].span, hint)
        fixes = [*misspelt(strangers[0].span, name, known)]
        return proposing(error, *fixes, *(_subjects(checker, term, row) if verb else ()))
    message = f"these words fit no {'verb' if verb else 'function'}"
    message += _CUT_SHORT if term.span.before_comment else ""
    error = rules_error("unknown-phrase", message, term.span, hint)
    return proposing(error, *(_subjects(checker, term, row) if verb else ()))


def _vocabulary(checker: "Checker") -> list[str]:
    symbols = checker.symbols
    known = [
        *checker.names,
        *symbols.settings.values,
        *symbols.member_types,
        *symbols.deck.attributes,
    ]
    known += [name.partition(".")[0] for name in symbols.variable_ids]
    known += [part for name in symbols.deck.kind_ids for part in name.split("_")]
    return [*known, *checker.wordings.words, *SMALL_WORDS, "true", "false", "none"]


def _missing_parameter(checker: "Checker", row: Sequence[Term]) -> Term | None:
    """One that is used as a value, and not as the noun of `a card` or `next player`."""
    start = int(len(row) > 1 and row[0].name in ARTICLES)
    following = row[start + 1].name if start + 1 < len(row) else "."
    name = row[start].name
    is_value = following in (".", "is", POSSESSIVE) or (
        name in ("player", "it") and following not in ("with", "who")
    )
    return row[start] if name in _PARAMETERS and name not in checker.names and is_value else None


def _not_at_hand(checker: "Checker", term: Term) -> RulesError:
    name, context = term.word, checker.context
    at_hand = {each: value.type for each, value in checker.names.items() if not is_private(each)}
    meant = [each for each, type in at_hand.items() if type == _PARAMETERS[name]]
    if (context.step, name) in STAND_INS:
        meant = [STAND_INS[context.step, name]]
    elif (context.step, name) == (END_ROUND, "player"):
        about = context.entry.about
        is_plain = _ABOUT_WINNER.search(about) and not _ABOUT_OTHERS.search(about)
        meant = ["winner"] if is_plain else ["winner", "loser", "everyone"]
    elif name == "player" and meant:
        meant.append("the current player")
    hint = f"the names at hand are {', '.join(at_hand)}" if at_hand else ""
    error = rules_error("unknown-name", f"there is no `{name}` here", term.span, hint)
    return proposing(error, *(Fix.replacing(term.span, each) for each in meant))


def _whoever_they_are(checker: "Checker", row: Sequence[Term]) -> RulesError:
    """They are the rule's player, unless its condition speaks of someone else too."""
    others = _OTHER_SEATS.findall(checker.context.entry.fields.text("when").lower())
    error = rules_error("unknown-name", "it is not plain who `they` are", row[0].span)
    if len(row) < 2 or not (verb := row[1].name):
        return error
    both, agreeing = row[0].span.to(row[1].span), third_person(verb)
    meant = dict.fromkeys((*others, "player"))
    return proposing(error, *(Fix.replacing(both, f"{each} {agreeing}") for each in meant))


def _subjects(checker: "Checker", term: Term, row: Sequence[Term]) -> Iterator[Fix]:
    """For a step that does not say who takes it. On a card, `draw 2` is seldom for its player."""
    if not (verb := row[0].name) or term.form == "call":
        return
    subjects = ["they"] if ANTECEDENT in checker.names else ["player"]
    is_counted = any(each.form == "number" or each.name in SMALL_WORDS for each in row[1:2])
    if checker.context.key == "effect" and subjects == ["player"] and is_counted:
        subjects += ["next"] if stem(verb) in ("draw", "take", "pick", "owe", "miss") else []
    for subject in subjects:
        agreeing = stem(verb) if subject == "they" else third_person(verb)
        yield Fix.replacing(row[0].span, f"{subject} {agreeing}")


def _nearest(checker: "Checker", term: Term, verb: bool) -> str:
    """Phrases that take the values that are here, or else ones that use the words that are."""
    terms = terms_of(term)
    if term.form == "call":
        ways = [wording.text for wording in checker.wordings.calls.get(term.word, ())]
        return f"write {_listed(ways)}" if ways else "the phrase book lists what there is"
    # The first word that any phrase begins with is the verb, and the others say little.
    by_verb: dict[str, dict[Routine, Signature]] = {}
    for routine in checker.links.phrases.routines:
        if routine.is_verb == verb and not routine.signature.is_call and _is_offered(routine):
            for signature in (routine.signature, *routine.wordings()):
                for each in _telling_words(signature):
                    by_verb.setdefault(stem(each), {}).setdefault(routine, signature)
    written = (each.word for each in row_of(term) if stem(each.word) not in _NOT_TELLING)
    found = next((by_verb[stem(each)] for each in written if stem(each) in by_verb), {})
    near = [_shown(routine) for routine, way in found.items() if way is routine.signature]
    near = near or list(map(_shown, found))
    fitting = [
        f"{term.span.source.text[term.span.start : odd.span.start]}{new}"
        f"{term.span.source.text[odd.span.end : term.span.end]}"
        for routine, form in (checker.links.phrases.alike(terms, verb) if len(terms) > 2 else ())
        if _is_offered(routine)
        for at, (new, odd) in enumerate(zip(form, terms, strict=True))
        if isinstance(new, str) and new != odd.name and odd.name and at == 1
        if checker.accepts(
            phrase([terms[0], word(new, odd.span), *terms[2:]]), STEP if verb else None
        )
    ]
    if fitting:
        return f"with these values there is {_listed([' '.join(each.split()) for each in fitting])}"
    return f"perhaps {_listed(near)}" if near else "the phrase book lists what there is"


def _telling_words(signature: Signature) -> list[str]:
    words = [piece for form in signature.forms[:1] for piece in form if isinstance(piece, str)]
    return words[0].split("|") if words else []


def _shown(routine: Routine) -> str:
    return re.sub(r" ?\[.*?\]|(?<=\()\w+ (?=\w)", "", routine.signature.text)


def _is_offered(routine: Routine) -> bool:
    return not (routine.definition and is_private(routine.definition.written))


def _listed(ways: Sequence[str]) -> str:
    return " or ".join(f"`{way}`" for way in list(dict.fromkeys(ways))[:_MOST_SHOWN])
