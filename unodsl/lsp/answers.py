"""Completions, hovers, outlines and colours, in the protocol's terms."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Outlined

from unodsl.authoring.catalog import Symbol
from unodsl.authoring.completion import Completions
from unodsl.authoring.continuing import Suggestion
from unodsl.authoring.occurrences import Occurrence
from unodsl.authoring.outline import Heading
from unodsl.diagnostics import Source, Span
from unodsl.lsp.places import Places

# For each sort of symbol: its colour, and its icon in a list of completions and in an outline.
_LOOKS = {
    sort: look
    for sorts, look in {
        "ruleset variant slot": ("namespace", Item.Module, Outlined.Module),
        "card face color word stage": ("enumMember", Item.EnumMember, Outlined.EnumMember),
        "setting": ("variable", Item.Constant, Outlined.Constant),
        "variable zone": ("variable", Item.Variable, Outlined.Variable),
        "local": ("parameter", Item.Variable, Outlined.Variable),
        "attribute": ("property", Item.Field, Outlined.Field),
        "function gate": ("function", Item.Function, Outlined.Function),
        "verb action": ("method", Item.Method, Outlined.Method),
        "rule test": ("event", Item.Event, Outlined.Event),
        "type": ("type", Item.Class, Outlined.Class),
        "keyword": ("keyword", Item.Keyword, Outlined.Key),
        "number": ("number", Item.Value, Outlined.Number),
        "string": ("string", Item.Text, Outlined.String),
        "comment": ("comment", Item.Text, Outlined.String),
    }.items()
    for sort in sorts.split()
}
# The editor colours YAML's keys by itself.
_KEY = ("", Item.Property, Outlined.Key)
LEGEND = types.SemanticTokensLegend(
    list(dict.fromkeys(look[0] for look in _LOOKS.values())), ["declaration", "readonly"]
)


def completion_list(
    found: Completions, cursor: Span, places: Places, *, snippets: bool
) -> types.CompletionList:
    begun = Span(cursor.source, found.start, cursor.start)
    replaced = places.range(begun)
    items = [
        types.CompletionItem(
            each.text.strip(" :"),
            kind=_LOOKS.get(each.symbol.sort, _KEY)[1],
            detail=each.symbol.detail or None,
            documentation=each.symbol.about or None,
            sort_text=f"{place:04}",
            # The editor filters too, and would drop `player takes 1` for `ta`.
            filter_text=None if each.text.startswith(begun.text) else f"{begun.text} {each.text}",
            insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
            text_edit=types.TextEdit(replaced, _snippet(each) if is_snippet else each.text),
        )
        for place, each in enumerate(found.suggestions)
        for is_snippet in (snippets and bool(each.blanks),)
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def _snippet(suggestion: Suggestion) -> str:
    def escaped(start: int, end: int | None) -> str:
        return re.sub(r"[\\$}]", r"\\\g<0>", suggestion.text[start:end])

    text, at = "", 0
    for number, (start, end) in enumerate(suggestion.blanks, 1):
        text, at = f"{text}{escaped(at, start)}${{{number}:{escaped(start, end)}}}", end
    return text + escaped(at, None)


def hover_text(symbol: Symbol, *, markdown: bool) -> types.MarkupContent | None:
    if not symbol.about and not symbol.detail and not symbol.span:
        return None
    place = f", in {symbol.span.source.name.rpartition('/')[2]}" if symbol.span else ""
    sort = {"local": "name", "color": "colour"}.get(symbol.sort, symbol.sort)
    title = symbol.detail or symbol.name
    named = "" if symbol.name in title else f" `{symbol.name}`"
    parts = [title, symbol.about, f"{sort.capitalize()}{named}{place}"]
    if not markdown:
        return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(filter(None, parts)))
    # A rule file's text must not become a link, a picture or HTML.
    inert = (re.sub(r"[\\<\[\]*#~|&]", r"\\\g<0>", part) for part in parts[1:] if part)
    blocks = (f"```\n{title.replace('`', '')}\n```", *inert)
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(blocks))


def document_symbol(heading: Heading, places: Places) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        heading.name,
        _LOOKS.get(heading.sort, _KEY)[2],
        places.range(heading.whole),
        places.range(heading.head),
        heading.detail or None,
        children=[document_symbol(child, places) for child in heading.children] or None,
    )


def semantic_tokens(found: Iterable[Occurrence], places: Places) -> types.SemanticTokens:
    data, last = list[int](), types.Position(0, 0)
    for each in (each for each in found if each.symbol.sort in _LOOKS):
        type = LEGEND.token_types.index(_LOOKS[each.symbol.sort][0])
        modifiers = each.defines | (each.symbol.sort == "setting") << 1
        for stretch in map(places.range, _by_line(each.span.source, each.span)):
            start = stretch.start
            column = start.character - (last.character if start.line == last.line else 0)
            length = stretch.end.character - start.character
            data += (start.line - last.line, column, length, type, modifiers)
            last = start
    return types.SemanticTokens(data)


def _by_line(source: Source, span: Span) -> Iterator[Span]:
    for found in re.finditer(r"\S(.*\S)?", span.text):
        yield Span(source, span.start + found.start(), span.start + found.end())
