"""Puts a rulebook's parts in order."""

from collections.abc import Iterator, Sequence

from unodsl.engine.compiled import Compiled
from unodsl.i18n import Language
from unodsl.names import runs
from unodsl.program.code import TRUE
from unodsl.program.fold import fold_all
from unodsl.program.model import Program
from unodsl.rulebook.book import Book, Entry, Section
from unodsl.rulebook.deck import DeckPages
from unodsl.rulebook.describe import Describer
from unodsl.rulebook.rules import RulePages
from unodsl.rulebook.settings import setting_entries, value_words


def compose(program: Program, language: Language) -> Book:
    describer = Describer(program, language)
    own, *others = RulePages(describer).sections()
    sections = [
        own,
        *DeckPages(describer).sections(),
        *others,
        Section(
            language.text("Settings"), tuple(setting_entries(program, language, describer.written))
        ),
    ]
    sections.append(_parts(describer, sections))
    kept = sorted((section for section in sections if section.entries), key=lambda s: s.minor)
    return Book(
        language.about(program.name),
        language.code,
        tuple(_lead(describer)),
        tuple(kept),
        _colors(program, language),
    )


def _lead(describer: Describer) -> Iterator[str]:
    program, language = describer.program, describer.language
    own = [part for part in program.parts if not part.is_variant][-1]
    if about := describer.file_about(own):
        yield about
    if titles := [describer.headings.of_file(name) for name in describer.written.added()]:
        yield language.text("Played with {variants}.", variants=language.listed(titles))
    players = ", ".join(runs(_table_sizes(program), "-")) or "0"
    hand = value_words(
        next(s for s in program.settings if s.name == "hand_size"), program, language
    )
    yield language.text(
        "For {players} players, who start with {hand} each.", players=players, hand=hand
    )
    if colors := _colors(program, language):
        yield f"{colors.label}: {colors.stated_facts}"
    if any(piece.absent for piece in program.pieces):
        counts = {n: sum(n not in p.absent for p in program.pieces) for n in _table_sizes(program)}
        tables = (
            language.text(
                "{count} for {players} players",
                count=count,
                players=", ".join(runs([n for n in counts if counts[n] == count], "-")),
            )
            for count in dict.fromkeys(counts.values())
        )
        yield language.text("Cards in play: {counts}.", counts="; ".join(tables))
    labels = {
        "author": language.text("Author"),
        "version": language.text("Version"),
        "license": language.text("Licence"),
    }
    for part in (part for part in program.parts if part.credits):
        credits = "; ".join(f"{labels[key]}: {text}" for key, text in part.credits)
        yield f"{language.about(part.title or part.name)} — {credits}"


def _table_sizes(program: Program) -> Sequence[int]:
    if fold_all(program.functions[program.seating].value) == TRUE:
        return range(program.min_players, program.max_players + 1)
    compiled = Compiled(program)
    return compiled.table_sizes(compiled.machine("narrated"))


def _colors(program: Program, language: Language) -> Entry | None:
    symbols = dict(program.symbols)
    colors = ", ".join(f"{language.color(c)} {symbols.get(c, '')}".strip() for c in program.colors)
    return Entry(("colors",), language.text("Colours"), "", facts=colors) if colors else None


def _parts(describer: Describer, sections: list[Section]) -> Section:
    """Each file's own words, which may hold rulings that none of its rules repeats."""
    language = describer.language
    said = {entry.text for section in sections for entry in section.entries} | {*_lead(describer)}
    entries = (
        Entry(("parts", part.name), part.name, about, heading=describer.headings.of_file(part.name))
        for part in describer.program.parts[1:]
        if (about := describer.file_about(part)) and about not in said
    )
    note = language.text("What each file says of itself, before the others have had their say.")
    return Section(language.text("Notes"), tuple(entries), note, minor=True)
