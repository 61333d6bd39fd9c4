"""The studio's answers. Each is worked out from the text that is sent, in a sandbox."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from unodsl.authoring import changes
from unodsl.authoring.completion import complete
from unodsl.authoring.draft import Draft
from unodsl.authoring.editing import Uneditable, put
from unodsl.authoring.effects import Contest, Played, parent_of
from unodsl.authoring.occurrences import occurrences
from unodsl.authoring.outline import tests_of
from unodsl.authoring.sentences import CARD_FIELDS, Sentences
from unodsl.authoring.staging import stage
from unodsl.authoring.trials import all_diagnostics
from unodsl.authoring.tryout import Tryout
from unodsl.compiler.attachments import ADJUSTMENTS
from unodsl.diagnostics import Diagnostic, Source, Span
from unodsl.engine.game import Rules
from unodsl.i18n import Language, later
from unodsl.syntax.writing import Data
from unodsl.web import describing
from unodsl.web.dealer import Dealer
from unodsl.web.describing import Json
from unodsl.web.offer import SENT, Offer
from unodsl.web.refusals import Denied, field
from unodsl.web.studio.tables import table_json

Request = Mapping[str, Any]

_HAS_FAULTS = later("Mend the file's faults first.")
_ROUNDS_OF_A_BATCH = 150


@lru_cache(maxsize=8)
def _draft(offer: Offer, text: str) -> Draft:
    library = offer.library(text)
    source = library.find("variants", SENT)
    assert source is not None
    return Draft(library, source)


@lru_cache(maxsize=4)
def _rules(draft: Draft) -> Rules:
    if not draft.insight.program:
        raise Denied(409, _HAS_FAULTS)
    return Rules(draft.insight.program)


def answer(dealer: Dealer, question: str, request: Request, code: str) -> Json:
    try:
        return QUESTIONS[question](_draft(dealer.offer, field(request, "text", str)), request, code)
    except Uneditable as error:
        raise Denied(409, str(error)) from None


def _units(source: Source, offset: int) -> int:
    """A page counts in UTF-16."""
    return offset if source.text.isascii() else len(source.text[:offset].encode("utf-16-le")) // 2


def _stretch(span: Span) -> list[int]:
    return [_units(span.source, span.start), _units(span.source, span.end)]


def _fault(found: Diagnostic, source: Source) -> Json:
    is_here = found.span.source == source
    span = found.span if is_here else Span(source)
    return {
        "severity": found.severity,
        "code": found.code,
        "message": found.message if is_here else f"{found.span}: {found.message}",
        "hint": "" if found.fixes and is_here else found.hint,
        "line": span.line,
        "at": _stretch(span),
        "fixes": [
            {"text": fix.text, "edits": [[*_stretch(each), new] for each, new in fix.edits]}
            for fix in found.fixes
            if all(each.source == source for each, _ in fix.edits)
        ],
    }


def _analysis(draft: Draft, request: Request, code: str) -> Json:
    program, source = draft.insight.program, draft.source
    return {
        "text": source.text,
        "name": draft.document.prose("name"),
        "faults": [_fault(found, source) for found in draft.diagnostics],
        "colors": [[*_stretch(each.span), each.symbol.sort] for each in occurrences(draft)],
        "choice": changes.choice_of(draft),
        "summary": program and describing.chosen(program, code),
        "deck": program and describing.deck(program, code),
        "kinds": program and {face.name: face.kind for face in program.faces},
        "tests": len(tests_of(source)),
        **Sentences(draft).as_json(),
    }


def _check(draft: Draft, request: Request, code: str) -> Json:
    found = all_diagnostics(draft.library, draft.source)
    return {"faults": [_fault(each, draft.source) for each in found]}


def _completions(draft: Draft, request: Request, code: str) -> Json:
    text = draft.source.text
    before = text.encode("utf-16-le")[: 2 * max(field(request, "at", int), 0)]
    found = complete(draft, text, len(before.decode("utf-16-le", "ignore")))
    return {
        "start": _units(draft.source, found.start),
        "items": [
            {"text": each.text, "about": each.symbol.about, "blank": next(iter(each.blanks), None)}
            for each in found.suggestions
        ],
    }


def change(dealer: Dealer, request: Request, code: str) -> Json:
    """The analysis of the changed text. A `choice` that breaks the rules is refused."""
    drafted = partial(_draft, dealer.offer)
    draft = drafted(field(request, "text", str))
    try:
        changed = drafted(_changed(draft, drafted, request))
    except Uneditable as error:
        raise Denied(409, str(error)) from None
    errors = dict.fromkeys(f.message for f in changed.diagnostics if f.severity == "error")
    if request["change"] == "choice" and errors:
        raise Denied(409, "{faults}", {"faults": "\n".join(errors)})
    return _analysis(changed, request, code)


def _changed(draft: Draft, drafted: Callable[[str], Draft], request: Request) -> str:
    what, text = field(request, "change", str), draft.source.text
    if what == "title":
        return put(text, ("name",), field(request, "title", str).strip() or None)
    if what == "choice":
        lists = {key: _texts(field(request, key, list)) for key in ("use", "drop")}
        choice = {"rules": field(request, "rules", str), "set": field(request, "set", dict)}
        return changes.choose(draft, choice | lists)
    if what == "test":
        test = Tryout(_rules(draft), _scenario(request)).as_test(field(request, "title", str))
        return changes.add_test(text, test)
    entries, section = (
        changes.EntryChanges(draft, drafted),
        _one_of(request, "section", "rules", "cards"),
    )
    if what == "add":
        return entries.add(section)
    name = field(request, "name", str)
    if what == "remove":
        return entries.remove(section, name)
    if what == "rename":
        return entries.rename(section, name, field(request, "title", str))
    if what == "moment":
        return entries.moment(name, field(request, "role", str), field(request, "step", str))
    if what == "values":
        given, keys = field(request, "values", dict), ("about", *CARD_FIELDS, *ADJUSTMENTS)
        return entries.set(
            section, name, {k: field(given, k, str, None) for k in keys if k in given}
        )
    _one_of(request, "change", "clauses")
    key = _one_of(request, "key", "when", "unless", "do", "effect")
    return entries.clauses(section, name, key, [*map(_clause, field(request, "clauses", list))])


def _one_of(request: Request, key: str, *choices: str) -> str:
    if (value := field(request, key, str)) not in choices:
        raise Denied(400, "`{key}` cannot be that", {"key": key})
    return value


def _texts(items: list[Any]) -> list[str]:
    return [field({"item": item}, "item", str) for item in items]


def _clause(given: object) -> Json:
    clause = field({"clause": given}, "clause", dict)
    if "text" in clause:
        return {"text": field(clause, "text", str)}
    words = _texts(field(clause, "words", list))
    if "place" in clause:
        return {"place": _one_of(clause, "place", "card", "on"), "words": [" ".join(words)]}
    return {"phrase": field(clause, "phrase", str), "words": words}


def _scenario(request: Request) -> dict[str, Data]:
    def data(value: object) -> Data:
        if isinstance(value, dict):
            return {key: data(inner) for key, inner in value.items()}
        return list(map(data, value)) if isinstance(value, list) else str(value)

    return {key: data(value) for key, value in field(request, "scenario", dict).items()}


def _deal(draft: Draft, request: Request, code: str) -> Json:
    section, name = _one_of(request, "section", "rules", "cards"), field(request, "name", str)
    rules, fields = _rules(draft), Sentences(draft).fields(section, name)
    entries = draft.definitions[section].values()
    own = next((e.name for e in entries if fields and e.fields.span == fields.span), name)
    code_text = f"{name} {fields.span.text if fields else ''}"
    staged = stage(rules, section, own, code_text, field(request, "seed", int, 0))
    return table_json(staged.tryout, code) | {"acts": staged.acts, "move": staged.move}


def _move(draft: Draft, request: Request, code: str) -> Json:
    tryout = Tryout(_rules(draft), _scenario(request))
    if "action" in request:
        tryout.move(field(request, "seat", int), field(request, "action", str))
    return table_json(tryout, code)


@lru_cache(maxsize=2)
def _contest(draft: Draft) -> Contest:
    own = _rules(draft)
    return Contest(parent_of(draft), own, draft.library.offers)


def play_on(dealer: Dealer, text: str, played: Played | None) -> Played:
    return _contest(_draft(dealer.offer, text)).play_on(played, _ROUNDS_OF_A_BATCH)


def findings(dealer: Dealer, text: str, played: Played, code: str) -> Json:
    found = _contest(_draft(dealer.offer, text)).findings(played)
    return found | {"parent": Language(code).about(found["parent"])}


QUESTIONS: dict[str, Callable[[Draft, Request, str], Json]] = {
    "analysis": _analysis,
    "completions": _completions,
    "check": _check,
    "deal": _deal,
    "move": _move,
    "rulebook": lambda draft, _, code: describing.rulebook(_rules(draft).program, code),
}
