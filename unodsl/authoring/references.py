"""Where a name is used, in a file and in all the files that are in force with it."""

from collections.abc import Iterable, Iterator

from unodsl.authoring.catalog import Symbol
from unodsl.authoring.draft import Draft
from unodsl.authoring.occurrences import Occurrence, occurrences
from unodsl.authoring.workspace import path_of
from unodsl.diagnostics import Source
from unodsl.plugin.offers import Offers


def references(symbol: Symbol, drafts: Iterable[Draft]) -> Iterator[Occurrence]:
    """The drafts come first, since one of them may also be in force in another."""
    waiting = [(draft, draft.source) for draft in drafts]
    waiting += [
        (draft, layer.source)
        for draft, _ in waiting
        for layer in (draft.layers.all if draft.is_understood else ())
    ]
    seen = set[object]()
    for draft, source in waiting:
        offers = draft.library.offers
        if (file := _file(source, offers)) not in seen:
            seen.add(file)
            wanted = _identity(symbol, offers)
            for each in occurrences(draft, source):
                is_alike = each.is_first and each.symbol.name == symbol.name
                if is_alike and _identity(each.symbol, offers) == wanted:
                    yield each


def _file(source: Source, offers: Offers) -> object:
    """A bundled file has two sources once it is opened by its path."""
    return path_of(source, offers) or source.name


def _identity(symbol: Symbol, offers: Offers) -> object:
    span = symbol.span
    return symbol.sort, span and (_file(span.source, offers), span.start)
