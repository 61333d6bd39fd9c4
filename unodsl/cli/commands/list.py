"""`uno list`"""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

from unodsl.cli.options import PluginFlag
from unodsl.compiler.library import Library, Sort
from unodsl.diagnostics import Report, UnoError, printable
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers

Row = tuple[str, str]

_NAME_WIDTH = 22


def command(plugins: PluginFlag = None) -> None:
    """Show the rulesets, variants, bots and plugins at hand."""
    library = Library(discover(plugins or ()))
    _section("Rulesets, for --rules and `extends:`", _files(library, "rulesets"))
    _section("\nVariants, for --with and `use:`", _files(library, "variants"))
    _section("\nBots, for --bots", _bots(library.offers))
    _section("\nPlugins", _plugins(library.offers))


def _files(library: Library, sort: Sort) -> Iterator[Row]:
    for name in library.names(sort):
        report = Report()
        try:
            source = library.named(sort, name)
            assert source is not None
            document = library.document(source, report)
            report.raise_errors()
        except UnoError as error:
            yield name, f"Cannot be used: {error}"
            continue
        slot = f" Fills the slot `{document.text('slot')}`." if "slot" in document else ""
        yield name, document.prose("about", document.prose("name")) + slot


def _bots(offers: Offers) -> Iterator[Row]:
    from unodsl.bots.catalog import ABOUT

    offered = {
        offer.name: (offer.value.__doc__ or "").strip().partition("\n\n")[0]
        for offer in offers.all("bots")
    }
    yield from sorted({**offered, **ABOUT}.items())


def _plugins(offers: Offers) -> Iterator[Row]:
    for plugin in offers.plugins:
        offered = [
            f"{sort}: {', '.join(names)}"
            for sort in offers.by_sort
            if (names := [offer.name for offer in offers.all(sort) if offer.plugin == plugin])
        ]
        yield plugin, "; ".join(offered) or "offers nothing"
    for failure in offers.failures:
        yield "(not loaded)", str(failure)


def _section(title: str, rows: Iterable[Row]) -> None:
    """Only a terminal gets wrapped lines, so that `grep` finds whole entries."""
    width = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else sys.maxsize
    print(title)
    for name, about in rows:
        line = f"  {printable(name):<{_NAME_WIDTH}} {printable(' '.join(about.split()))}"
        indent = " " * (_NAME_WIDTH + 3)
        print(textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False))
