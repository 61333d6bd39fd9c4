"""Brings the catalogues up to date: `python -m unodsl.i18n.update [NEW_LANGUAGE…]`.

It needs Babel, which players do not. The texts come from the package's Python and from the
bundled rule files. A `.mo` file is kept beside each `.po`, so that a checkout needs no build.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from unodsl.compiler.builtins.questions import USUAL_PROMPTS
from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.diagnostics import RulesError
from unodsl.engine import refusals, watching
from unodsl.i18n.catalogues import DOMAIN, LOCALES, script_texts
from unodsl.i18n.input_words import game_words
from unodsl.i18n.language import INPUT
from unodsl.loading import load_from
from unodsl.match import ANNOUNCEMENTS
from unodsl.plugin.discovery import discover
from unodsl.program.model import Program

_PACKAGE = Path(__file__).parent.parent
# For each call that takes texts: whether a context comes first, and how many texts follow.
_CALLS = {
    "text": (False, 1),
    "later": (False, 1),
    "plural": (False, 2),
    "pgettext": (True, 1),
    "npgettext": (True, 2),
}
_UNFILLED_HEADER = re.compile(
    rb'^"[\w-]+: .*(EMAIL@ADDRESS|LL@li.org|YEAR-MO-DA).*\n', re.MULTILINE
)
_TRANSLATED_PACKAGES = ("i18n", "room", "terminal", "rulebook", "replay", "cli", "web", "authoring")

# Asked where a rule gives no words of its own.
KERNEL_PROMPTS = (*USUAL_PROMPTS.values(), "Choose one", "Be quick!")


class Text(NamedTuple):
    id: str | tuple[str, str]
    context: str | None = None


def bundled_library() -> Library:
    """Its programs hold every text of the base, whether or not a bundled rule leads to it."""
    library = Library(discover())
    library.links_everything = True
    return library


def required_texts(library: Library) -> dict[Text, str]:
    """What every catalogue must translate, each with where it is from: the program's own texts
    and those of the default ruleset."""
    # A refusal that is only a slot has no words of its own.
    found = {
        Text(text): "engine/refusals.py" for text in refusals.TEMPLATES.values() if " " in text
    }
    found |= {Text(text): "engine/watching.py" for text in watching.TEMPLATES}
    found |= {Text(text): "match.py" for text in ANNOUNCEMENTS.values()}
    found |= {Text(prompt): "the kernel" for prompt in KERNEL_PROMPTS}
    for package in _TRANSLATED_PACKAGES:
        for path in sorted((_PACKAGE / package).rglob("*.py")):
            for text in _literals(path):
                found.setdefault(text, path.relative_to(_PACKAGE).as_posix())
    for path in sorted(_PACKAGE.rglob("*.js")):
        for msgid in script_texts(path):
            found.setdefault(Text(msgid), path.relative_to(_PACKAGE).as_posix())
    for msgid in _texts_of(load_from(library).program):
        found.setdefault(Text(msgid), DEFAULT_RULESET)
    return found


def all_texts(library: Library) -> dict[Text, str]:
    """Those, and the texts of the other bundled rulesets and variants."""
    found = required_texts(library)
    for name, program in _bundled_programs(library):
        for msgid in _texts_of(program):
            found.setdefault(Text(msgid), name)
    return found


def _bundled_programs(library: Library) -> Iterator[tuple[str, Program]]:
    for sort in ("rulesets", "variants"):
        for name in library.names(sort):
            source = library.named(sort, name)
            if not source or not source.bundled:
                continue
            try:
                rules = (
                    load_from(library, name)
                    if sort == "rulesets"
                    else load_from(library, use=[name])
                )
            except RulesError:
                # The base has no cards, and some variants are met only within their editions.
                continue
            yield name, rules.program


def _literals(path: Path) -> Iterator[Text]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if name not in _CALLS or _reads_a_rule_file(node):
            continue
        has_context, count = _CALLS[name]
        given = [_strings(argument) for argument in node.args[: has_context + count]]
        if len(given) < has_context + count or not all(given):
            continue
        context = given.pop(0)[0] if has_context else None
        if count == 2:
            yield Text((given[0][0], given[1][0]), context)
        else:
            yield from (Text(msgid, context) for msgid in given[0])


def _reads_a_rule_file(call: ast.Call) -> bool:
    """`Fields.text` shares its name with `Language.text`."""
    return bool(re.search(r"(fields|document)\.text$", ast.unparse(call.func)))


def _strings(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return [*_strings(node.body), *_strings(node.orelse)]
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value
    return [ast.literal_eval(node)] if is_text else []


def _texts_of(program: Program) -> list[str]:
    texts = [
        program.name,
        program.about,
        *(text for part in program.parts for text in (part.title, part.about)),
        *(card.title or card.kind for card in program.faces),
        *game_words(program),
        *(kind.about for kind in program.kinds),
        *(setting.about for setting in program.settings),
        *(text for variable in program.variables for text in (variable.label, variable.about)),
        *(action.about for action in program.actions),
        *(rule.about for rule in program.rules),
        *(declaration.about for declaration in program.declarations),
        *(message.template for message in program.messages),
        *program.texts,
        *_shown_words(program),
    ]
    return [text for text in texts if any(map(str.isalpha, text))]


def _shown_words(program: Program) -> Iterator[str]:
    """The words that can fill a message's slot, or stand after a label."""
    types = {type.name for message in program.messages for _, type in message.slots}
    types |= {variable.type.name for variable in program.variables if variable.label}
    return (word for name, words in program.words if name in types for word in words)


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update(path: Path, texts: dict[Text, str]) -> None:
    """Adds the new texts untranslated, and keeps those that have gone as obsolete entries."""
    code = path.parts[-3]
    catalogue = (
        read_catalogue(path) if path.exists() else Catalog(code, project=DOMAIN, fuzzy=False)
    )
    template = Catalog(creation_date=catalogue.creation_date)
    for text, origin in texts.items():
        template.add(text.id, locations=[(origin, 0)], context=text.context)
    for message in catalogue:
        if message.context == INPUT:
            template.add(message.id, context=INPUT)
    catalogue.update(template, no_fuzzy_matching=True)
    for message in [*catalogue, *catalogue.obsolete.values()]:
        # A slot such as {card:object} is no format of Python's.
        message.flags -= {"python-format", "python-brace-format"}
    file = io.BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_UNFILLED_HEADER.sub(b"", file.getvalue()))
    path.with_suffix(".mo").write_bytes(compiled(read_catalogue(path)))


if __name__ == "__main__":
    wanted = all_texts(bundled_library())
    for language in {*sys.argv[1:], *(folder.name for folder in LOCALES.iterdir())}:
        update(LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po", wanted)
