"""From a name or a path to playable Rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike, fspath

from unodsl.compiler.build import build
from unodsl.compiler.layers import ITSELF, not_found
from unodsl.compiler.library import DEFAULT_RULESET, Library, Recording
from unodsl.compiler.options import Name, options_source
from unodsl.compiler.schema import CHANGES
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source, Span
from unodsl.engine.game import Game
from unodsl.engine.rules import Rules
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers
from unodsl.program.model import Program
from unodsl.syntax.nodes import Items, Scalar


@dataclass(frozen=True)
class Recipe:
    """All that it takes to compile the same Program again, with no files at hand.

    `files` holds the library's answer to each request; `plugins` names those whose Python the
    rules call.
    """

    root: Source
    options: Source
    files: dict[str, Source]
    plugins: tuple[str, ...]

    def rebuild(self, offers: Offers) -> Rules:
        return _rules(Recording(offers, None, dict(self.files)), self.root, self.options)

    def save(self, game: Game, path: str | PathLike[str]) -> None:
        from unodsl import saves

        saves.write(game, self, path)


def load(
    rules: Name = DEFAULT_RULESET,
    use: Iterable[Name] = (),
    drop: Iterable[Name] = (),
    settings: Mapping[str, object] | None = None,
    plugins: Iterable[Name] = (),
) -> Rules:
    """Loads a ruleset by name or path, with variants, drops and settings on top.

    `plugins` names Python files to load besides the installed plugins. Raises `RulesError` with
    every fault found, or another `UnoError` if a plugin fails.
    """
    return load_from(Library(discover(plugins)), rules, use, drop, settings)


def load_from(
    library: Library,
    rules: Name = DEFAULT_RULESET,
    use: Iterable[Name] = (),
    drop: Iterable[Name] = (),
    settings: Mapping[str, object] | None = None,
) -> Rules:
    """`load`, for a caller that has found the plugins already or loads many times."""
    recording = Recording(library.offers, library, {})
    root = find_ruleset(library, fspath(rules))
    return _rules(recording, root, options_source(use, drop, settings or {}))


def find_ruleset(library: Library, reference: str) -> Source:
    source = library.find("rulesets", reference)
    if source is None:
        raise not_found(library, "rulesets", reference, Span(Source(reference, "")))
    return source


def compile_file(
    library: Library, source: Source, above: Sequence[Fields], report: Report
) -> Program:
    """A file with no `extends` is a variant, or a file of tests, and goes on top of the ruleset
    that it names under `ruleset`. Raises `RulesError`."""
    document = library.document(source, report)
    if "extends" in document:
        return build(library, document, above, report)
    named = document.scalar("ruleset")
    reference = named.text.strip() if named else DEFAULT_RULESET
    base = library.find("rulesets", reference, source if named else _NO_FOLDER)
    if base is None:
        report.add(*not_found(library, "rulesets", reference, (named or document).span).diagnostics)
        report.raise_errors()
    assert base is not None
    return build(library, library.document(base, report), [_using(document), *above], report)


# Looked up from here, a name means the bundled file whatever lies in the working folder.
_NO_FOLDER = Source("<bundled>", "", "bundled:")


def _using(document: Fields) -> Fields:
    """The layer that puts a file with no `extends` in force."""
    only_changes = document.nodes.keys() <= {
        "format",
        "name",
        "about",
        "ruleset",
        "tests",
        *CHANGES,
    }
    if only_changes and not document.span.source.key.startswith(("bundled:", "plugin:")):
        return document
    return Fields({"use": Items((Scalar(ITSELF, document.span),), document.span)}, document.span)


def _rules(recording: Recording, root: Source, options: Source) -> Rules:
    report = Report()
    program = compile_file(recording, root, [recording.document(options, report)], report)
    plugins = tuple(sorted({foreign.plugin for foreign in program.foreigns}))
    observers = [partial(offer.call, offer.value) for offer in recording.offers.all("observers")]
    return Rules(program, Recipe(root, options, recording.answers, plugins), observers)
