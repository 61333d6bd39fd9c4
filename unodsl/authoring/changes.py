"""What the studio's controls do to a file's text. Each function raises `UnoError` or gives the
new text."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from unodsl.authoring.draft import Draft
from unodsl.authoring.editing import Uneditable, node_at, put, read, rename
from unodsl.authoring.menus import Filled, Json, Menus
from unodsl.authoring.moments import moment_of, moments
from unodsl.authoring.sentences import (
    CARD_NAMES,
    CLAUSES,
    PLACES,
    Sentences,
    clauses_of,
    in_words,
    with_clauses,
)
from unodsl.authoring.surroundings import parameters_of
from unodsl.authoring.vocabulary import DESCRIPTION
from unodsl.compiler.attachments import ADJUSTMENTS, ROLES
from unodsl.compiler.shapes import Fields
from unodsl.i18n import later
from unodsl.names import identifier, slug
from unodsl.program.model import NUMBER, SEAT
from unodsl.syntax.nodes import Items
from unodsl.syntax.signature import is_word
from unodsl.syntax.writing import Data, data_of

_GONE = later("That is no longer in the file.")
_TAKEN = later("Choose another name: that one is taken, or cannot be used.")


def choice_of(draft: Draft) -> Json:
    """The edition, variants and settings, as the lobby's controls have them."""
    document = draft.document
    return {
        "rules": document.text("extends") or document.text("ruleset"),
        **{key: [item.text for item in document.scalars(key)] for key in ("use", "drop")},
        "set": {identifier(key.text): data_of(value) for key, value in document.pairs("set")},
    }


def choose(draft: Draft, choice: Mapping[str, Any]) -> str:
    text, old = draft.source.text, choice_of(draft)
    if choice["rules"] != old["rules"]:
        text = put(
            text, ("extends" if "extends" in draft.document else "ruleset",), choice["rules"]
        )
    for key in (key for key in ("use", "drop") if choice[key] != old[key]):
        kept = [name for name in old[key] if name in choice[key]]
        text = put(text, (key,), list(dict.fromkeys([*kept, *choice[key]])) or None)
    for name in {**old["set"], **choice["set"]}:
        if choice["set"].get(name) != old["set"].get(name):
            text = put(text, ("set", name), _as_data(choice["set"].get(name)))
    return text


def _as_data(value: object) -> Data:
    if isinstance(value, list):
        return list(map(_as_data, value))
    if isinstance(value, str) and value.startswith("{"):
        return data_of(read(value))
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def add_test(text: str, test: Data) -> str:
    old = node_at(text, ("tests",))
    tests = (
        [data_of(item) for item in old.items]
        if isinstance(old, Items)
        else [data_of(old)]
        if old
        else []
    )
    return put(text, ("tests",), [*tests, test])


class EntryChanges:
    """Changes to rules and cards. An `about` that says just what the menus said follows them."""

    def __init__(self, draft: Draft, drafted: Callable[[str], Draft]) -> None:
        self.draft, self.drafted, self.text = draft, drafted, draft.source.text
        self.sentences = Sentences(draft)

    def add(self, section: str) -> str:
        stem = "our-rule" if section == "rules" else "our_card"
        names = (stem if number == 1 else f"{stem}{stem[3]}{number}" for number in count(1))
        name = next(name for name in names if self._is_free(section, name))
        entry: dict[str, Data] = {"per_color": "1", "points": "20"}
        if section == "cards":
            entry |= {"effect": _first_step(self.sentences.menus_for(CARD_NAMES)[1])}
            entry |= {"title": name.replace("_", " ").capitalize()}
        else:
            moment = next(moments(self.sentences.catalog))
            routine = self.sentences.catalog.symbols.routines[moment.step]
            menus = self.sentences.menus_for(parameters_of(routine))[1]
            kinds = menus.options(DESCRIPTION)
            when = PLACES["card"].format(kinds[0])
            entry = {moment.role: moment.step, "when": when, "do": _first_step(menus)}
        return self._retold(put(self.text, (section, name), entry), section, name, "")

    def remove(self, section: str, name: str) -> str:
        return put(self.text, (section, name), None)

    def rename(self, section: str, name: str, wanted: str) -> str:
        """A card keeps its name in code, whatever its title, once the file mentions that."""
        if section == "rules":
            new = slug(re.sub(r"[^\w\s-]", "", wanted)).strip("-")
            if new != slug(name) and not self._is_free(section, new):
                raise Uneditable(_TAKEN)
            return rename(self.text, (section, name), new)
        fields = self._fields(section, name)
        old = fields.text("title")
        new = identifier(re.sub(r"[^\w\s-]", "", wanted)).strip("_")
        text = put(self.text, (section, name, "title"), wanted.strip() or None)
        mentions = re.findall(
            rf"\b{'[ _-]'.join(map(re.escape, name.split('_')))}\b", self.text, re.I
        )
        is_unused = (
            identifier(re.sub(r"[^\w\s-]", "", old)).strip("_") == name and len(mentions) <= 2
        )
        return (
            rename(text, (section, name), new)
            if is_unused and self._is_free(section, new)
            else text
        )

    def set(self, section: str, name: str, values: Mapping[str, str | None]) -> str:
        text = self.text
        for key, value in values.items():
            text = put(text, (section, name, key), (value or "").strip() or None)
        return text if "about" in values else self._retold(text, section, name)

    def moment(self, name: str, role: str, step: str) -> str:
        """What the new moment has no use for goes, and what it needs is added."""
        fields, routines = self._fields("rules", name), self.sentences.catalog.symbols.routines
        context, old = (
            self.sentences.context("rules", fields),
            self.sentences.sentence("rules", fields),
        )
        if step not in routines or role not in ROLES or not context or not old:
            raise Uneditable(_GONE)
        menus = self.sentences.menus_for(parameters_of(routines[step], role))[1]
        text, words = (
            put(self.text, ("rules", name, role), step),
            moment_of(routines[step], role).words,
        )
        for key in (*ROLES, "stage", "runs_after", "do", *ADJUSTMENTS):
            if key != role and (key == "stage" or key not in ROLES[role][1]):
                text = put(text, ("rules", name, key), None)
        for key in ("when", "unless", "do"):
            kept = [
                clause
                for clause in old[key]
                if "place" not in clause or f"{{{clause['place']}}}" in words
                if menus.surroundings.type_of(clause["text"], CLAUSES[key])
            ]
            if key != "do" or "do" in ROLES[role][1]:
                kept = kept or [{"text": _first_step(menus)}] * (key == "do")
                text = self._written(text, ("rules", name, key), fields, context[2], kept)
        if role == "adjust" and not old["numbers"]:
            text = put(text, ("rules", name, "add"), "1")
        return self._retold(text, "rules", name)

    def clauses(self, section: str, name: str, key: str, clauses: Sequence[Json]) -> str:
        """Each is the `text` of one that stays, or a `place` or a `phrase` with its `words`."""
        fields = self._fields(section, name)
        if not (context := self.sentences.context(section, fields)):
            raise Uneditable(_GONE)
        text = self._written(self.text, (section, name, key), fields, context[2], clauses)
        return self._retold(text, section, name)

    def _written(
        self,
        text: str,
        path: tuple[str, str, str],
        fields: Fields,
        menus: Menus,
        clauses: Sequence[Json],
    ) -> str:
        key = path[2]
        old = clauses_of(scalar := fields.scalar(key), key, menus)
        if old is None or any(
            c["phrase"] not in menus.phrases for c in clauses if "text" not in c and "phrase" in c
        ):
            raise Uneditable(_GONE)
        texts = [_text_of(clause, menus) for clause in clauses]
        on_one_line = scalar and (scalar.in_flow or scalar.style == ">")
        link = " and " if key in ("when", "unless") else "; " if on_one_line else "\n"
        return put(text, path, with_clauses(old, texts, link) or None)

    def _fields(self, section: str, name: str) -> Fields:
        if (fields := self.sentences.fields(section, name)) is None:
            raise Uneditable(_GONE)
        return fields

    def _is_free(self, section: str, name: str) -> bool:
        deck = self.sentences.catalog.symbols.deck
        if node_at(self.text, (section, name)):
            return False
        if section == "rules":
            return bool(name) and name not in self.draft.definitions[section]
        return is_word(name) and deck.kind_called(name) is None and name not in deck.colors

    def _retold(self, text: str, section: str, name: str, told: str | None = None) -> str:
        if told is None:
            fields = self._fields(section, name)
            sentence = self.sentences.sentence(section, fields)
            if not sentence or fields.prose("about") != in_words(sentence):
                return text
        after = Sentences(self.drafted(text))
        new = after.fields(section, name)
        sentence = after.sentence(section, new) if new else None
        return put(text, (section, name, "about"), in_words(sentence) or None) if sentence else text


def _text_of(clause: Json, menus: Menus) -> str:
    if "text" in clause:
        return str(clause["text"])
    if "place" in clause:
        return PLACES[clause["place"]].format(*clause["words"])
    return menus.text_of(Filled(clause["phrase"], clause["words"]))


def _first_step(menus: Menus) -> str:
    """The base's first step that a seat takes with an amount, done by the seat that comes next."""
    steps = [each for each in menus.phrases.values() if each.routine.is_verb]
    usual = (p for p in steps if [b.type for b in p.blanks] == [SEAT, NUMBER] and p.routine.also)
    of_base = (p for p in usual if p.routine.definition and p.routine.definition.layer.rank == 1)
    if not (step := next(of_base, None)):
        return menus.text_of(Filled(steps[0].routine.name, []))
    seats = menus.options(SEAT)
    return menus.text_of(
        Filled(step.routine.name, [next((s for s in seats if "next" in s), seats[0])])
    )
