"""What may be written at a place in a rule file."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unodsl.authoring.catalog import Catalog, Symbol
from unodsl.authoring.continuing import Suggestion, continuations
from unodsl.authoring.cursor import Cursor, cursor_at
from unodsl.authoring.draft import Draft
from unodsl.authoring.keys import Path, code_kind, outside_tests, shape_at, sorts_at
from unodsl.authoring.surroundings import Surroundings, entry_called, names_in, step_of
from unodsl.authoring.vocabulary import ANY, Vocabulary
from unodsl.compiler.attachments import ADJUSTMENTS, ROLES, stages_of
from unodsl.compiler.library import name_of
from unodsl.compiler.sentences.reader import STEP
from unodsl.compiler.shapes import Fields, Leaf, MapOf, Record
from unodsl.names import fold, identifier
from unodsl.program.model import NUMBER, TRUTH
from unodsl.syntax.nodes import Pairs

_ONLY_WITH_A_ROLE = {key for _, keys in ROLES.values() for key in keys}


class Completions(NamedTuple):
    """Each suggestion takes the place of the text from `start` to the cursor. The best is first."""

    start: int
    suggestions: list[Suggestion]


def complete(draft: Draft, text: str, offset: int) -> Completions:
    """`text` may be newer than the draft, which then still gives the names."""
    cursor = cursor_at(text, offset)
    if cursor is None:
        return Completions(offset, [])
    catalog, found = Catalog(draft), list[Suggestion]()
    begun = cursor.typed.rpartition("\n")[2].lstrip()
    if kind := code_kind(cursor.path):
        begun, found = _in_code(catalog, cursor, kind)
    elif cursor.path == ("tests", "steps") and " " in begun:
        begun, found = begun.partition(" ")[2], list(_moves(catalog))
    elif not isinstance(shape_at(cursor.path), (Record, MapOf)):
        found = [Suggestion(each.name, each) for each in _values(catalog, cursor.path)]
    elif cursor.may_be_key:
        colon = "" if re.match(r"[\w-]* *:", text[offset : offset + 80]) else ": "
        found = [Suggestion(each.name + colon, each) for each in _keys(catalog, cursor.path, begun)]
    if not begun and text[offset - 1 : offset] == ":":
        found = [_spaced(each) for each in found]
    return Completions(offset - len(begun), _matching(found, begun))


def _spaced(suggestion: Suggestion) -> Suggestion:
    blanks = tuple((start + 1, end + 1) for start, end in suggestion.blanks)
    return suggestion._replace(text=f" {suggestion.text}", blanks=blanks)


def _matching(suggestions: Iterable[Suggestion], begun: str) -> list[Suggestion]:
    """Each text once: those that start with what is begun, then those with a word that does."""
    wanted, first = identifier(begun), dict[str, Suggestion]()
    for each in suggestions:
        first.setdefault(each.text, each)
    if not wanted:
        return list(first.values())
    word = re.compile(rf"(?<![^\W_]){re.escape(wanted)}")
    places = {text: word.search(identifier(text)) for text in first}
    kept = sorted((found.start() > 0, at) for at, found in enumerate(places.values()) if found)
    listed = list(first.values())
    return [listed[at] for _, at in kept]


def _in_code(catalog: Catalog, cursor: Cursor, kind: str) -> tuple[str, list[Suggestion]]:
    section, name, key = map(fold, outside_tests(cursor.path))
    wanted = {"condition": TRUTH, "effect": STEP}.get(kind, NUMBER if key in ADJUSTMENTS else ANY)
    names = names_in(catalog, section, name)
    surroundings = Surroundings(catalog, names, is_effect=wanted == STEP)
    begun, found = continuations(cursor.typed, wanted, Vocabulary(surroundings))
    if cursor.in_flow and not cursor.is_quoted:
        found = [each for each in found if "," not in each.text]
    return begun, found


def _keys(catalog: Catalog, path: Path, begun: str) -> Iterator[Symbol]:
    shape, given = shape_at(path), _given(catalog.draft, path) - {identifier(begun)}
    for sort in sorts_at(path, as_key=True):
        yield from (each for each in catalog.all(sort) if each.name not in given)
    if isinstance(shape, Record):
        roles = [role for role in ROLES if role in given] if path[:1] == ("rules",) else []
        misfits = {*ROLES, *_ONLY_WITH_A_ROLE} - set(ROLES[roles[0]][1]) if roles else set()
        for name, key in shape.keys.items():
            if name not in given and name not in misfits:
                yield Symbol("key", name, about=key.help)


def _given(draft: Draft, path: Path) -> set[str]:
    fields = draft.document
    for key in path:
        nodes = {identifier(name): node for name, node in fields.nodes.items()}
        if not isinstance(node := nodes.get(identifier(key)), Pairs):
            return set()
        fields = Fields.of(node)
    # A half-typed key is among the nodes as the one that it is taken to mean.
    return {
        identifier(name)
        for name in fields.nodes
        if re.search(rf"{re.escape(name)}[\"']? *:", fields.span.text or draft.source.text)
    }


def _values(catalog: Catalog, path: Path) -> Iterator[Symbol]:
    shape, inner = shape_at(path), outside_tests(path)
    if inner[:1] == ("set",) and len(inner) == 2:
        yield from _setting_values(catalog, inner[1])
    elif isinstance(shape, Leaf):
        words = ("true", "false") if shape.kind == "truth" else shape.choices
        yield from (Symbol("word", word) for word in words)
    for sort in sorts_at(path):
        found = catalog.all(sort)
        if inner == ("drop",) and sort == "variant":
            in_force = {variant.name: variant for variant in catalog.draft.layers.ever_used}
            found = (catalog.of_file(sort, in_force[name].source) for name in sorted(in_force))
        elif sort == "stage" and (rule := entry_called(catalog, "rules", inner[1])):
            step = step_of(catalog, rule.fields)
            found = (each for each in found if not step or each.name in stages_of(step[0]))
        own = name_of(catalog.draft.source.name)
        yield from (each for each in found if sort != "ruleset" or each.name != own)


def _setting_values(catalog: Catalog, name: str) -> Iterator[Symbol]:
    setting = catalog.symbols.settings.values.get(
        catalog.scope.key(identifier(name), ("settings",))
    )
    type = setting.type.removesuffix("s") if setting else ""
    if setting and type in ("truth", "choice"):
        words = catalog.symbols.words.get(setting.name, ["true", "false"])
        yield from (Symbol("word", word, about=setting.about) for word in words)
    elif type in ("kind", "color"):
        yield from catalog.all("card" if type == "kind" else type)


def _moves(catalog: Catalog) -> Iterator[Suggestion]:
    """What may follow the seat in a test's step."""
    for entry in catalog.draft.definitions["actions"].values():
        word, symbol = entry.fields.text("word", entry.written), catalog.of_entry(entry)
        if entry.fields.text("takes") == "card":
            yield from (Suggestion(f"{word} {face.name}", symbol) for face in catalog.all("face"))
        else:
            yield Suggestion(word, symbol)
