"""A comparison as a document for a reader outside the project. `page` lays it out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from unodsl.i18n import Language
from unodsl.rulebook.book import Book, Entry, in_runs
from unodsl.rulebook.compose import compose
from unodsl.rulebook.diff import difference
from unodsl.simulation import findings, plots, text
from unodsl.simulation.cards import strengths
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.firings import BOOKKEEPING, grouped
from unodsl.simulation.sweeps import sweep_of
from unodsl.simulation.titles import as_title, card_title

_CHANGES = ("New", "Changed", "Dropped")
# The cards of a sweep's many columns are told in words, and drawn only for its ends.
_MOST_CARD_PLOTS = 4
_BESIDE_FIRST = 5


class Heading(NamedTuple):
    text: str
    level: int = 2


class Note(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Cell(NamedTuple):
    text: str
    margin: str = ""
    real: bool = False


class Table(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class Plot(NamedTuple):
    """`lines` is the plot in characters, for a format with no pictures."""

    caption: str
    svg: str
    lines: Sequence[str] = ()


class Plots(NamedTuple):
    """`keys` names the colours in order."""

    plots: Sequence[Plot]
    note: str = ""
    keys: Sequence[str] = ()


class Section(NamedTuple):
    heading: str
    blocks: Sequence["Block"]


Block = Heading | Note | Bullets | Table | Plots


class Report(NamedTuple):
    title: str
    lead: str
    sections: list[Section]
    closing: str


def report_of(comparison: Comparison) -> Report:
    comparison = comparison.titled()
    columns, sweep = comparison.columns, sweep_of(comparison.columns)
    first = columns[0].label
    said: list[Block] = []
    for heading, sentences in findings.findings(comparison):
        said += [Heading(heading, 3), Bullets(sentences)]
    starred = Note(f"± is the 95% interval. A starred cell really differs from {first}.")
    lengths = Plot("", plots.lengths_plot(columns))
    sections = [
        Section("What was tried", list(_novelties(columns, sweep.columns if sweep else ()))),
        Section("What changes", said),
        Section("How strong each card is", _cards(columns)),
        *_each_figure(comparison),
        Section("Side by side", [starred, *_narrow(_figures(comparison))]),
        Section("How long a round lasts", [Plots([lengths], keys=[c.label for c in columns])]),
        Section("How often each rule comes into play in a round", _firings(columns)),
    ]
    title = _title(columns, is_sweep=bool(sweep and len(sweep.columns) == len(columns)))
    kept = [section for section in sections if section.blocks]
    return Report(title, findings.setting_of(comparison), kept, findings.method(comparison))


def _title(columns: Sequence[Column], is_sweep: bool) -> str:
    """It always names the game, and of a sweep it gives each number's range."""
    game, values = columns[0].summary["ruleset"], dict[str, set[int]]()
    for term in (term for column in columns for term in column.terms if is_sweep):
        if term.number is not None:
            values.setdefault(term.name, set()).add(term.number)
    ranges = {n: f"{n} from {min(v):,} to {max(v):,}" for n, v in values.items() if len(v) > 1}
    rests = (
        ", ".join(t.text for t in c.terms if t.name not in ranges) if is_sweep else c.label
        for c in columns
    )
    named = " · ".join(dict.fromkeys(rest or game for rest in rests))
    is_shared = all(column.summary["ruleset"] == game for column in columns)
    if is_shared and as_title(game).lower() not in as_title(named).lower():
        named = f"{game} with {named}"
    return f"{named}: {', and '.join(ranges.values())}" if is_sweep else named


def _novelties(columns: Sequence[Column], swept: Sequence[Column]) -> Iterator[Block]:
    """Each column's cards and rules that the first does not have just so.

    Each is told once, and along a sweep not again for its copies, which the labels give.
    """
    told: set[object] = set()
    if (baseline := columns[0].program) is None:
        return
    before = compose(baseline, Language("en", baseline))
    for column in columns[1:]:
        assert column.program
        language = Language("en", column.program)
        items = []
        for change, entry in _changes(compose(column.program, language), before, language):
            item, gist = (
                _described(change, entry, column, columns[0]),
                (change, entry.key, entry.text),
            )
            if item and (gist if column in swept else item) not in told:
                items.append(item)
                told.update((item, gist))
        yield from (Heading(column.label, 3), Bullets(items)) if items else ()


def _changes(book: Book, before: Book, language: Language) -> Iterator[tuple[str, Entry]]:
    now, then = ({e.key for s in each.sections for e in s.entries} for each in (book, before))
    for section in difference(book, before, ("", ""), language).sections:
        for entry in in_runs(replace(entry, but="") for entry in section.entries):
            yield _CHANGES[(entry.key in then) + (entry.key not in now)], entry


def _described(change: str, entry: Entry, column: Column, first: Column) -> str:
    sort, name = entry.key[0], entry.key[-1]
    if sort not in ("cards", "rules", "actions") or name in column.bookkeeping | first.bookkeeping:
        return ""
    program = (first if change == "Dropped" else column).program
    title = card_title(program, name) if sort == "cards" and not entry.numbers else entry.label
    facts = f" ({entry.facts})" if entry.facts and change != "Dropped" else ""
    words = "" if change == "Dropped" else entry.text
    return f"{change} {sort[:-1]}: {as_title(title)}{facts}. {words}".strip()


def _each_figure(comparison: Comparison) -> Iterator[Section]:
    columns, sweep = comparison.columns, sweep_of(comparison.columns)
    measures = [
        measure
        for measure in comparison.measures
        if any((estimate := column.estimate(measure)) and estimate.value for column in columns)
    ]
    scale = "Each plot has its own scale, which need not start at 0."
    if sweep:
        drawn = [
            Plot(m.title, plots.sweep_plot(sweep, m), text.sweep_lines(sweep, m)) for m in measures
        ]
        keys = [series.rest for series in sweep.series] if len(sweep.series) > 1 else []
        note = f"An upright line is a 95% interval. {scale}"
        yield Section(f"Each figure against {sweep.name}", [Plots(drawn, note, keys)])
    if not sweep or len(sweep.columns) < len(columns):
        drawn = [Plot(m.title, plots.intervals_plot(comparison, m)) for m in measures]
        note = f"A filled dot really differs from {columns[0].label}. {scale}"
        yield Section("Each figure with its 95% interval", [Plots(drawn, note)])


def _cards(columns: Sequence[Column]) -> list[Block]:
    counted = [column for column in columns if column.result.figures.kinds]
    shown = {
        column: [
            c._replace(kind=column.card_name(c.kind)) for c in strengths(column.result.figures)
        ]
        for column in (counted if len(counted) <= _MOST_CARD_PLOTS else (counted[0], counted[-1]))
    }
    drawn = []
    for column, cards in shown.items():
        players = column.summary["players"]
        # The plots stand side by side, so those of one table size share their scale.
        alike = [card for c in shown if c.summary["players"] == players for card in shown[c]]
        svg = plots.cards_plot(cards, 1 / players, alike)
        drawn.append(Plot(column.label, svg, text.card_lines(cards)))
    note = (
        "The share of rounds won by a player who was dealt the card (a dot) and by one who played "
        "it (a ring), with 95% intervals. The dashed line is an even share."
    )
    return [Plots(drawn, note)] if drawn else []


def _narrow(table: Table) -> list[Block]:
    """As many tables as will fit a printed page, each with the first column."""
    parts = (
        slice(at, at + _BESIDE_FIRST) for at in range(1, max(len(table.heads), 2), _BESIDE_FIRST)
    )
    return [
        Table(
            [table.heads[0], *table.heads[part]],
            [(title, [cells[0], *cells[part]]) for title, cells in table.rows],
        )
        for part in parts
    ]


def _figures(comparison: Comparison) -> Table:
    def cell(column: Column, place: int) -> Cell:
        measure = comparison.measures[place]
        if not (estimate := column.estimate(measure)):
            return Cell("")
        real = measure.key in comparison.really_different(column)
        return Cell(*findings.with_margin(measure, estimate), real)

    rows = [
        (measure.title, [cell(column, place) for column in comparison.columns])
        for place, measure in enumerate(comparison.measures)
    ]
    return Table([column.label for column in comparison.columns], rows)


def _firings(columns: Sequence[Column]) -> list[Block]:
    fired = [column.summary["fired"] for column in columns]
    bookkeeping = {name for column in columns for name in column.bookkeeping}
    groups = grouped(sorted({n for each in fired for n in each if each[n]["mean"]}), bookkeeping)

    def title(name: str) -> str:
        sort, _, rest = name.partition(" ")
        if sort != "card":
            return f"{as_title(rest)} (action)" if rest else as_title(name)
        program = next(c.program for c in columns if name in c.summary["fired"])
        return f"{card_title(program, rest.replace('-', '_'))} (card)"

    rows = [
        (title(name), [Cell(f"{f[name]['mean']:,.3f}" if name in f else "–") for f in fired])
        for heading, group in groups.items()
        if heading != BOOKKEEPING
        for name in group
    ]
    return _narrow(Table([column.label for column in columns], rows)) if rows else []
