"""A rulebook as one page that needs no other file, with the card art of the browser's table."""

import html
from collections.abc import Iterator
from importlib.resources import files

from unodsl.diagnostics import printable
from unodsl.i18n import Language
from unodsl.program.model import Program
from unodsl.rulebook.book import Book, Entry, Picture, Section
from unodsl.rulebook.paints import ink_on, paints
from unodsl.rulebook.printed import for_print

_STYLES = ("web/static/styles/cards.css", "rulebook/page.css")
# Asks for the plain shape, and not the emoji.
_AS_TEXT = "\ufe0e"


def as_html(book: Book, language: Language, program: Program) -> str:
    """What only an author needs is in `small`, which shows and prints once a box is ticked."""
    offer = language.text("Show where each rule came from, and the names of the settings")
    style = "".join((files("unodsl") / name).read_text(encoding="utf-8") for name in _STYLES)
    page = _Page(program)
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{_escaped(book.language)}">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_escaped(book.title)}</title>",
        f"<style>\n{style}</style></head>",
        f'<body class="shapes"><header><h1>{_escaped(book.title)}</h1>',
        *(f"<p>{_escaped(line)}</p>" for line in book.lead),
        "</header>",
        f'<input type="checkbox" id="details"><label for="details">{_escaped(offer)}</label>',
        *(line for each in for_print(book, language).sections for line in page.section(each)),
        "</body></html>",
    ]
    # In ASCII, the page is right whatever encoding a shell gives to `> rules.html`.
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode() + "\n"


class _Page:
    def __init__(self, program: Program) -> None:
        self.paints = {name: (paint.hex, ink_on(paint)) for name, paint in paints(program).items()}

    def section(self, section: Section) -> Iterator[str]:
        yield '<section class="minor">' if section.minor else "<section>"
        yield f"<h2>{_escaped(section.title)}</h2>"
        if section.note:
            yield f'<p class="note">{_escaped(section.note)}</p>'
        yield '<div class="entries">'
        yield from map(self._entry, section.entries)
        yield "</div></section>"

    def _entry(self, entry: Entry) -> str:
        label, prose = entry.label and f"<b>{_escaped(entry.label)}</b>", _escaped(entry.prose)
        facts = entry.facts and f'<span class="facts">{_escaped(entry.facts)}</span>'
        source = entry.origin and f"<small>{_escaped(entry.origin)}</small>"
        words = (label, facts, prose, source)
        if entry.is_code:
            words = (prose, facts, f"<small><b>{_escaped(entry.key[1])}</b></small>", source)
        items = "".join(f"<li>{_escaped(item)}</li>" for item in entry.items)
        cards = "".join(map(self._card, entry.pictures))
        sort = " wide" if len(entry.pictures) > 6 else " long" if len(entry.items) > 8 else ""
        sort += " beside" * (0 < len(entry.pictures) <= 4) + " detail" * entry.for_screens
        parts = (
            cards and f'<div class="cards">{cards}</div>',
            f"<p>{' '.join(filter(None, words))}</p>",
            items and f"<ul>{items}</ul>",
        )
        return f'<div class="entry{sort}">{"".join(parts)}</div>'

    def _card(self, picture: Picture) -> str:
        """As `Deck.draw` in the pages' `cards.js` makes it."""
        colors = [self.paints[name] for name in picture.palette if name in self.paints]
        style = f"--fit:{2 / (1 + max(len(picture.icon), 1) ** 1.1):.2f}"
        if picture.is_wild:
            wheel = [paint for paint, _ in colors] or ["gray"]
            edges = [f"{100 * place / len(wheel):.1f}%" for place in range(len(wheel) + 1)]
            stops = map(" ".join, zip(wheel, edges, edges[1:], strict=False))
            style += f";--wheel:conic-gradient({','.join(stops)})"
        elif colors:
            style += ";--paint:{};--ink:{}".format(*colors[0])
        sort = " wild plain" if picture.is_wild else "" if colors else " plain"
        sort += " die" * picture.is_die + " scored" * (picture.icon in ("6", "9"))
        sign = _escaped(picture.icon)
        shape = picture.symbol and f'<i class="shape">{_escaped(picture.symbol)}{_AS_TEXT}</i>'
        foot = f'<span class="corner far"><b>{sign}</b>{shape}</span>'
        if picture.title:
            foot = f'<span class="title">{_escaped(picture.title)}</span>'
        mark = picture.mark and f'<span class="mark">{_escaped(picture.mark)}</span>'
        return (
            f'<figure><span class="card{sort}" role="img" aria-label="{_escaped(picture.name)}" '
            f'style="{style}"><span class="gem"></span><b class="pip">{sign}</b>'
            f'<span class="corner"><b>{sign}</b>{shape}</span>{foot}{mark}</span>'
            f"<figcaption>{_escaped(picture.caption)}</figcaption></figure>"
        )


def _escaped(text: str) -> str:
    return html.escape(printable(text))
