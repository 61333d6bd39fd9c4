"""Answers an editor's requests from the `authoring` core."""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

import unodsl
from unodsl.authoring.completion import complete
from unodsl.authoring.draft import Draft
from unodsl.authoring.keys import is_rule_file
from unodsl.authoring.occurrences import Occurrence, occurrence_at, occurrences
from unodsl.authoring.outline import outline, tests_of
from unodsl.authoring.references import references
from unodsl.authoring.trials import run_test
from unodsl.authoring.workspace import Workspace, resolved
from unodsl.compiler.library import SUFFIXES, name_of
from unodsl.diagnostics import RulesError, Source, Span
from unodsl.lsp import answers
from unodsl.lsp.faults import quick_fixes
from unodsl.lsp.places import Places
from unodsl.lsp.reporting import Reporter
from unodsl.plugin.offers import Offers

RUN_TEST = "uno.runTest"
_MOST_FOLDERS = 2000


class Server(LanguageServer):
    """`ours` holds the open files that are rule files. One stays so while it is being edited."""

    def __init__(self, offers: Offers) -> None:
        super().__init__("uno", unodsl.__version__)
        self.files, self.places = Workspace(offers), Places(offers)
        self.reporter = Reporter(self, self.files, self.places)
        self.ours: set[Path] = set()

    def supports(self, capability: str) -> Any:
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def take(self, uri: str, text: str, version: int) -> None:
        path = self.places.path(uri)
        self.places.uris[path], self.places.texts[path] = uri, text
        self.reporter.versions[path] = version
        dependents = self.files.edit(path, text)
        if path in self.ours or dependents or is_rule_file(path.name, self.files.texts[path]):
            self.ours.add(path)
            self.reporter.check([path, *filter(self.ours.__contains__, dependents)])

    def source(self, uri: str) -> Source | None:
        with suppress(RulesError):
            return self.files.source(path) if (path := self.places.path(uri)) in self.ours else None
        return None

    def draft(self, uri: str) -> Draft | None:
        return self.files.draft(self.places.path(uri)) if self.source(uri) else None

    def occurrence(self, uri: str, position: types.Position) -> Occurrence | None:
        draft = self.draft(uri)
        return occurrence_at(draft, self.places.offset(draft.source, position)) if draft else None

    def neighbours(self, mentioning: str) -> Iterator[Path]:
        """The rule files in the editor's folders whose text has that word."""
        roots = {self.places.path(folder.uri) for folder in self.workspace.folders.values()}
        roots |= {Path(self.workspace.root_path)} if self.workspace.root_path else set()
        for folder, inner, names in islice((f for r in roots for f in os.walk(r)), _MOST_FOLDERS):
            inner[:] = [name for name in inner if name[0] != "." and name != "node_modules"]
            for name in (name for name in names if name.lower().endswith(SUFFIXES)):
                with suppress(RulesError):
                    path = resolved(Path(folder, name))
                    text = self.files.source(path).text if path.is_file() else ""
                    if mentioning in text.lower().replace("_", "-") and is_rule_file(name, text):
                        yield path


def _initialize(server: Server, params: types.InitializeParams) -> None:
    chosen = server.workspace.position_encoding or "utf-16"
    server.places.encoding = str(getattr(chosen, "value", chosen))


def _initialized(server: Server, params: types.InitializedParams) -> None:
    if server.supports("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(f"**/*{suffix}") for suffix in SUFFIXES]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


def _opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    server.take(document.uri, document.text, document.version)


def _changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    text = server.places.texts.get(server.places.path(document.uri), "")
    for change in params.content_changes:
        text = server.places.changed(text, change)
    server.take(document.uri, text, document.version)


def _closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    path = server.places.path(params.text_document.uri)
    server.ours.discard(path)
    server.places.texts.pop(path, None)
    server.reporter.versions.pop(path, None)
    server.files.forget(path)
    dependents = server.files.edit(path, None)
    server.reporter.withdraw(path)
    server.reporter.check(filter(server.ours.__contains__, dependents))


def _changed_on_disk(server: Server, params: types.DidChangeWatchedFilesParams) -> None:
    paths = {server.places.path(change.uri) for change in params.changes}
    dependents = {d for path in paths - server.files.texts.keys() for d in server.files.touch(path)}
    server.reporter.check(dependents & server.ours)


def _completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    path = server.places.path(params.text_document.uri)
    if not (source := server.source(params.text_document.uri)):
        return None
    offset = server.places.offset(source, params.position)
    found = complete(server.files.recent_draft(path, offset), source.text, offset)
    snippets = bool(server.supports("text_document.completion.completion_item.snippet_support"))
    return answers.completion_list(found, Span(source, offset), server.places, snippets=snippets)


def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    found = server.occurrence(params.text_document.uri, params.position)
    formats = server.supports("text_document.hover.content_format") or ()
    text = found and answers.hover_text(found.symbol, markdown=types.MarkupKind.Markdown in formats)
    return types.Hover(text, server.places.range(found.span)) if found and text else None


def _definition(server: Server, params: types.DefinitionParams) -> types.Location | None:
    found = server.occurrence(params.text_document.uri, params.position)
    return server.places.location(found.symbol.span) if found and found.symbol.span else None


def _references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    found = server.occurrence(params.text_document.uri, params.position)
    if not found or found.symbol.sort in ("key", "keyword", "number", "string", "comment"):
        return None
    symbol, path = found.symbol, server.places.path(params.text_document.uri)
    home = symbol.span.source if symbol.span else None
    word = name_of(home.name if home and not home.is_installed else symbol.name)
    drafts = []
    for other in dict.fromkeys((path, *sorted(server.ours), *server.neighbours(word))):
        with suppress(RulesError):
            drafts.append(server.files.draft(other))
        if other not in server.ours:
            server.files.forget(other)
    declaring = params.context.include_declaration
    spans = (each.span for each in references(symbol, drafts) if declaring or not each.defines)
    return [place for place in map(server.places.location, spans) if place]


def _outline(
    server: Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | None:
    source = server.source(params.text_document.uri)
    return (
        [answers.document_symbol(each, server.places) for each in outline(source)]
        if source
        else None
    )


def _colors(server: Server, params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    draft = server.draft(params.text_document.uri)
    return answers.semantic_tokens(occurrences(draft), server.places) if draft else None


def _fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (draft := server.draft(params.text_document.uri)):
        return None
    source, stretch = draft.source, params.range
    asked = Span(source, *(server.places.offset(source, at) for at in (stretch.start, stretch.end)))
    published = server.reporter.lying_in(Path(source.key))
    known = list(dict.fromkeys((*draft.diagnostics, *published)))
    return list(quick_fixes(known, asked, server.places))


def _lenses(server: Server, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    if not (source := server.source(uri := params.text_document.uri)):
        return None
    return [
        types.CodeLens(
            server.places.range(test.head), types.Command("Run test", RUN_TEST, arguments=[uri, at])
        )
        for at, test in enumerate(tests_of(source))
    ]


async def _run_test(server: Server, uri: str, index: int) -> dict[str, object]:
    passed, message = False, "That test is no longer there."
    try:
        source = server.files.source(server.places.path(uri))
        outcome = await server.reporter.playing(lambda library: run_test(library, source, index))
    except RulesError as error:
        outcome, message = None, f"The test cannot be run: {error}"
    if outcome:
        passed = not outcome.errors
        lines = [f"{'Passed' if passed else 'Failed'}: {outcome.name}"]
        message = "\n".join([*lines, *(found.message for found in outcome.errors), *outcome.table])
    kind = types.MessageType.Info if passed else types.MessageType.Error
    server.window_show_message(types.ShowMessageParams(kind, message))
    return {"passed": passed, "message": message}


_FEATURES: dict[str, tuple[Any, ...]] = {
    types.INITIALIZE: (_initialize,),
    types.INITIALIZED: (_initialized,),
    types.TEXT_DOCUMENT_DID_OPEN: (_opened,),
    types.TEXT_DOCUMENT_DID_CHANGE: (_changed,),
    types.TEXT_DOCUMENT_DID_CLOSE: (_closed,),
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: (_changed_on_disk,),
    types.TEXT_DOCUMENT_COMPLETION: (_completion, types.CompletionOptions([" ", ".", "(", "["])),
    types.TEXT_DOCUMENT_HOVER: (_hover,),
    types.TEXT_DOCUMENT_DEFINITION: (_definition,),
    types.TEXT_DOCUMENT_REFERENCES: (_references,),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: (_outline,),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: (_colors, answers.LEGEND),
    types.TEXT_DOCUMENT_CODE_ACTION: (
        _fixes,
        types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    ),
    types.TEXT_DOCUMENT_CODE_LENS: (_lenses,),
}


def serve(offers: Offers) -> None:
    server, output = Server(offers), sys.stdout.buffer
    for method, (handler, *options) in _FEATURES.items():
        server.feature(method, *options)(handler)
    server.command(RUN_TEST)(_run_test)
    # A plugin may print.
    with redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, output)
