"""A rulebook as one page that needs no other file, and draws the cards."""

import html
import zlib
from collections.abc import Iterator
from pathlib import Path

from unodsl.diagnostics import printable
from unodsl.i18n import Language
from unodsl.rulebook.book import Book, Entry, Picture, Section, in_runs

# Printing inks for the commonest names. Others are tried as the browser's own colour names.
_INKS = {
    "red": "#d7263d",
    "yellow": "#f5c211",
    "green": "#2e9e4f",
    "blue": "#1b6fc9",
    "pink": "#ec6fae",
    "orange": "#f2811d",
    "teal": "#11a1a1",
    "purple": "#7a3fb5",
}
_MOST_STRIPES = 8


def as_html(book: Book, language: Language) -> str:
    """What only an author needs is in `small`, which shows and prints once a box is ticked."""
    offer = language.text("Show where each rule came from, and the names of the settings")
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{_escaped(book.language)}">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_escaped(book.title)}</title>",
        f"<style>\n{style}</style></head>",
        f"<body><header><h1>{_escaped(book.title)}</h1>",
        *(f"<p>{_escaped(line)}</p>" for line in book.lead),
        "</header>",
        f'<input type="checkbox" id="details"><label for="details">{_escaped(offer)}</label>',
        *(line for section in book.sections for line in _section(section)),
        "</body></html>",
    ]
    # In ASCII, the page is right whatever encoding a shell gives to `> rules.html`.
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _section(section: Section) -> Iterator[str]:
    yield '<section class="minor">' if section.minor else "<section>"
    yield f"<h2>{_escaped(section.title)}</h2>"
    if section.note:
        yield f'<p class="note">{_escaped(section.note)}</p>'
    yield '<div class="entries">'
    yield from map(_entry, in_runs(section.entries))
    yield "</div></section>"


def _entry(entry: Entry) -> str:
    label, prose = _escaped(entry.label), _escaped(entry.prose)
    facts = entry.facts and f'<span class="facts">{_escaped(entry.facts)}</span>'
    source = entry.source and f"<small>{_escaped(entry.source)}</small>"
    words = (f"<b>{label}</b>", facts, prose, source)
    if entry.is_code:
        words = (prose, facts, f"<small><b>{label}</b></small>", source)
    items = "".join(f"<li>{_escaped(item)}</li>" for item in entry.items)
    cards = "".join(map(_card, entry.pictures))
    sort = " wide" if len(entry.pictures) > 6 else " long" if len(entry.items) > 8 else ""
    sort += " beside" * (0 < len(entry.pictures) <= 4) + " detail" * entry.for_screens
    parts = (
        cards and f'<div class="cards">{cards}</div>',
        f"<p>{' '.join(filter(None, words))}</p>",
        items and f"<ul>{items}</ul>",
    )
    return f'<div class="entry{sort}">{"".join(parts)}</div>'


def _card(picture: Picture) -> str:
    palette = picture.palette[:_MOST_STRIPES]
    stripes = "".join(f'<i style="{_paint(color)}"></i>' for color in palette)
    sort = " wild" * (len(palette) != 1) + " die" * picture.is_die
    size = ("", "", " two")[len(picture.icon)] if len(picture.icon) < 3 else " many"
    return (
        f'<figure><div class="card{sort}" role="img" aria-label="{_escaped(picture.name)}">'
        f'{stripes}<span class="symbol">{_escaped(picture.symbol)}</span>'
        f'<span class="icon{size}">{_escaped(picture.icon)}</span></div>'
        f"<figcaption>{_escaped(picture.caption)}</figcaption></figure>"
    )


def _paint(color: str) -> str:
    if color in _INKS:
        return f"background:{_INKS[color]}"
    # A browser skips a declaration that it cannot read, which leaves the made-up hue.
    made_up = f"background:hsl({zlib.crc32(color.encode()) % 360},55%,45%)"
    name = color.replace("_", "")
    return f"{made_up};background-color:{name}" if name.isascii() and name.isalpha() else made_up


def _escaped(text: str) -> str:
    return html.escape(printable(text))
