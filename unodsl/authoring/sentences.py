"""A file's rules and cards as sentences of menus, and their code as a row of clauses."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from unodsl.authoring.catalog import Catalog
from unodsl.authoring.draft import Draft
from unodsl.authoring.menus import Json, Menus
from unodsl.authoring.moments import Moment, moment_of, moments
from unodsl.authoring.outline import Heading, outline
from unodsl.authoring.surroundings import parameters_of, step_of
from unodsl.authoring.vocabulary import DESCRIPTION
from unodsl.compiler.attachments import ADJUSTMENTS, ROLES
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import RulesError, Source, Span
from unodsl.names import identifier
from unodsl.program.model import CARD, SEAT, TRUTH, Type
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import code_of, parse_effect, parse_expression

# The conditions that the beginning of a sentence has a place for.
PLACES = {"on": "card is played on {}", "card": "card is {}"}
CARD_NAMES = {"player": SEAT, "card": CARD}
CARD_FIELDS = ("title", "icon", "points", "per_color", "wilds")

CLAUSES = {"when": TRUTH, "unless": TRUTH, "do": STEP, "effect": STEP}
_RULE_KEYS = {"about", "when", "unless", "do", "stage", "runs_after", *ADJUSTMENTS}
_CARD_KEYS = {"about", "effect", "aliases", *CARD_FIELDS}
_ADJUSTED = {"add": "add {}", "multiply": "multiply by {}", "divide": "divide by {}"}


class Clauses(NamedTuple):
    """Where each clause of some code starts and ends in its text."""

    code: str
    edges: list[tuple[int, int]]

    @property
    def texts(self) -> list[str]:
        return [" ".join(self.code[start:end].split()) for start, end in self.edges]


def clauses_of(scalar: Scalar | None, key: str, menus: Menus) -> Clauses | None:
    """None for code that is more than a row of steps, or that cannot be read."""
    if scalar is None:
        return Clauses("", [])
    code = code_of(scalar)
    alone = Scalar(code, Span(Source("", code), 0, len(code)), "|")
    try:
        if CLAUSES[key] == STEP:
            statements = parse_effect(alone)
            if any(each.keyword not in ("command", "assign") for each in statements):
                return None
            spans, whole = [each.span for each in statements], None
        else:
            term = parse_expression(alone)
            is_both = (term.form, term.word) == ("operator", "and")
            spans, whole = [part.span for part in (term.parts if is_both else [term])], term.span
    except RulesError:
        return None
    # `and` may also join the parts of one clause, as in `next and previous take 1`.
    if len(spans) > 1 and not all(menus.surroundings.type_of(s.text, CLAUSES[key]) for s in spans):
        if not whole:
            return None
        spans = [whole]
    return Clauses(scalar.text, [(span.start, span.end) for span in spans])


def with_clauses(old: Clauses, new: Sequence[str], link: str) -> str:
    """The code with these clauses, and with all that lies around those that stay."""
    texts, edges, code = old.texts, old.edges, old.code
    if link == " and " and len(new) > 1:
        new = [f"({each})" if re.search(r"^[^(].*\b(or|where)\b", each) else each for each in new]
    if not texts or not new:
        return link.join(new)
    same = 0
    while same < min(len(texts), len(new)) and texts[same] == new[same]:
        same += 1
    if len(new) < len(texts) and texts[same + 1 :] == list(new[same:]):
        start, end = edges[same]
        before, after = code[:start], code[end:]
        joint = r"(\s+(and|then)\s+|\s*[;,] *)"
        if following := re.match(joint, after):
            return before + after[following.end() :]
        return re.sub(r"(?m)^ *\n", "", re.sub(rf"{joint}\Z", "", before) + after).rstrip()
    if len(new) > len(texts) and texts[same:] == list(new[len(new) - len(texts) + same :]):
        added = new[same : same + len(new) - len(texts)]
        if same == len(texts):
            return link.join((code.rstrip(), *added))
        return code[: edges[same][0]] + link.join((*added, code[edges[same][0] :]))
    if len(new) != len(texts):
        return link.join(new)
    for (start, end), was, text in reversed(list(zip(edges, texts, new, strict=True))):
        code = code if was == text else code[:start] + text + code[end:]
    return code


class Sentences:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.catalog = draft, Catalog(draft)
        self.menus: dict[str, Menus] = {}
        self._headings = {identifier(top.name): top.children for top in outline(draft.source)}

    def menus_for(self, names: dict[str, Type]) -> tuple[str, Menus]:
        key = " ".join(f"{name}:{type.name}{type.is_list:d}" for name, type in names.items())
        if key not in self.menus:
            self.menus[key] = Menus(self.catalog, names)
        return key, self.menus[key]

    def fields(self, section: str, name: str) -> Fields | None:
        pairs = self.draft.document.pairs(section)
        return next((Fields.of(node) for key, node in pairs if key.text == name), None)

    def context(self, section: str, fields: Fields) -> tuple[Moment | None, str, Menus] | None:
        if section == "cards":
            return None, *self.menus_for(CARD_NAMES)
        step = step_of(self.catalog, fields)
        return (moment_of(*step), *self.menus_for(parameters_of(*step))) if step else None

    def as_json(self) -> Json:
        entries = {
            section: [self.entry(section, each) for each in self._headings.get(section, ())]
            for section in ("rules", "cards")
        }
        return entries | {
            "moments": [moment._asdict() for moment in moments(self.catalog)],
            "menus": {key: menus.as_json() for key, menus in self.menus.items()},
        }

    def entry(self, section: str, heading: Heading) -> Json:
        """One that is too rich for the menus, or has a fault, has no `sentence`."""
        whole, fields = heading.whole, self.fields(section, heading.name)
        is_faulty = any(
            found.severity == "error" and whole.start <= found.span.start <= whole.end
            for found in self.draft.diagnostics
            if found.span.source == whole.source
        )
        is_readable = fields is not None and not fields.lost and self.draft.is_understood
        return {
            "name": heading.name,
            "about": heading.detail,
            "line": whole.line,
            "text": " " * (whole.column - 1) + whole.text,
            "is_faulty": is_faulty,
            "sentence": self.sentence(section, fields) if fields and is_readable else None,
        }

    def sentence(self, section: str, fields: Fields) -> Json | None:
        context = self.context(section, fields)
        if context is None:
            return None
        moment, key, menus = context
        plain = {*_RULE_KEYS, moment.role} if moment else _CARD_KEYS
        numbers = {each: fields.text(each) for each in ADJUSTMENTS if each in fields}
        if (
            not fields.nodes.keys() <= plain
            or sum(len(fields.items(role)) for role in ROLES) > 1
            or not all(re.fullmatch(r"-?\d+", each) for each in numbers.values())
        ):
            return None
        found: Json = {"menus": key, "moment": moment and moment._asdict(), "numbers": numbers}
        found["fields"] = {each: fields.text(each) for each in CARD_FIELDS if each in fields}
        for name, gives in CLAUSES.items():
            if (clauses := clauses_of(fields.scalar(name), name, menus)) is None:
                return None
            places = [p for p in PLACES if name == "when" and moment and f"{{{p}}}" in moment.words]
            found[name] = [_clause(text, gives, menus, places) for text in clauses.texts]
        return found


def _clause(text: str, gives: Type, menus: Menus, places: list[str]) -> Json:
    """Takes the place that the clause fills, if any, off `places`."""
    for place in places:
        said = re.fullmatch("(?:the )?" + PLACES[place].format("(.+)"), text, re.IGNORECASE)
        if option := said and menus.option_like(said[1], DESCRIPTION):
            places.remove(place)
            return {"text": text, "place": place, "words": [option]}
    filled = menus.filled(text, gives)
    return {"text": text, **(filled._asdict() if filled else {})}


def in_words(sentence: Json) -> str:
    """What a sentence of menus says, to serve as its `about`."""
    moment, placed = sentence["moment"], {"card": "a card", "on": ""}
    for clause in (clause for clause in sentence["when"] if "place" in clause):
        placed[clause["place"]] = "on " * (clause["place"] == "on") + clause["words"][0]
    text = moment["words"] if moment else ""
    for place, words in placed.items():
        text = text.replace(f"{{{place}}}", words)
    text = text.strip()
    for key, word in (("when", "if"), ("unless", "unless")):
        if others := [clause["text"] for clause in sentence[key] if "place" not in clause]:
            text += f", {word} {' and '.join(others)}"
    work = [clause["text"] for clause in (*sentence["do"], *sentence["effect"])]
    work += (
        _ADJUSTED.get(key, f"make it {key.replace('_', ' ')} {{}}").format(value)
        for key, value in sentence["numbers"].items()
    )
    steps = re.sub(r"\b(takes|owes) (\d+)(?=$| and )", _with_unit, " and ".join(work))
    text = ", ".join(filter(None, (text, steps))).replace("color", "colour")
    text = re.sub(r"\b1 (card|point|turn|player)s\b", r"1 \1", text)
    return text and f"{text[0].upper()}{text[1:]}."


def _with_unit(found: re.Match[str]) -> str:
    return f"{found[0]} card{'s' * (found[2] != '1')}"
