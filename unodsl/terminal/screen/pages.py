"""The contents of the pages: help, the table in full, and the summaries."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from unodsl.engine.events import Event
from unodsl.i18n import later
from unodsl.i18n.marked import Marked
from unodsl.terminal.plain_text import PlainText
from unodsl.terminal.screen.board import Painter

_HELP = (
    ("← → Tab", later("Pick a card or a button. Those that stand out can be played.")),
    ("↑ ↓", later("Go between your cards and the buttons.")),
    ("Enter", later("Play what is picked. A click does the same.")),
    ("A-Z", later("Press the button that shows that letter.")),
    ("1-9 0", later("With several people: act out of turn for that seat.")),
    ("Space", later("Let a chance go, or hurry a bot.")),
    ("H", later("Ask what a strong player would do.")),
    ("W", later("Ask why the picked card can be played or not. So does a right click.")),
    ("R F1", later("Read the rules in force.")),
    ("L", later("Read what has happened.")),
    ("T", later("See all that lies on the table.")),
    ("J", later("Take an action that people judge, such as a penalty.")),
    ("Z ⌫", later("Take back a slip.")),
    ("M F2", later("Change the rules or who plays a seat, or go over to a saved game.")),
    ("/", later("Type an action.")),
    ("+ -", later("Make the bots faster or slower.")),
    ("Q", later("Stop playing. The game is saved after every move.")),
)
_BAR = 18


def help_page(painter: Painter) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=painter.theme.accent, no_wrap=True)
    for keys, meaning in _HELP:
        table.add_row(Text(keys), Text(painter.language.text(meaning)))
    return table


def lines_page(painter: Painter, lines: list[str]) -> RenderableType:
    return Text("\n").join(map(painter.theme.colorful, lines))


def details_page(painter: Painter) -> RenderableType:
    text, view = PlainText(painter.words), painter.scene.view
    about = painter.words.about(view.top) if view.top else ""
    top = [Marked(painter.words.titled(view.top), f": {about}")] if view.top and about else []
    return lines_page(painter, [*text.table(view), text.scores(view.scores), *top])


def log_page(painter: Painter, events: Sequence[Event]) -> RenderableType:
    return Text("\n").join(filter(None, map(painter.log_line, events)))


def round_page(painter: Painter, end: Event, closing: Sequence[Event]) -> RenderableType:
    """Each seat's round, and then the `closing` events."""
    language, result = painter.language, end.values()
    scores, earlier = result["scores"], painter.scene.snapshot.results[: result["round"] - 1]
    before = earlier[-1].scores if earlier else (0,) * len(scores)
    headings = (language.text("Cards"), language.text("In hand"), language.text("Scored"))
    table = _table(painter, *headings)
    for seat, score in enumerate(scores):
        cells = result["hand_sizes"][seat], result["points"][seat], f"{score - before[seat]:+}"
        _add_row(painter, table, seat, seat == result["winner"], cells, scores)
    return Group(table, Text(), log_page(painter, closing))


def match_page(painter: Painter) -> RenderableType:
    snapshot = painter.scene.snapshot
    scores, winners = snapshot.view.scores, snapshot.winners
    table = _table(painter, painter.language.text("Rounds won"))
    for seat in sorted(range(len(scores)), key=lambda seat: seat not in winners):
        rounds = sum(result.winner == seat for result in snapshot.results)
        _add_row(painter, table, seat, seat in winners, [rounds], scores)
    return table


def _add_row(
    painter: Painter,
    table: Table,
    seat: int,
    won: bool,
    cells: Sequence[object],
    scores: Sequence[int],
) -> None:
    table.add_row(
        Text(f"{'★' if won else ' '} {painter.words.names[seat]}"),
        *map(str, (*cells, scores[seat])),
        ("█" * round(_BAR * max(scores[seat], 0) / max(*scores, 1))).ljust(_BAR, "·"),
        style=painter.theme.accent if won else None,
    )


def _table(painter: Painter, *headings: str) -> Table:
    table = Table(box=None, expand=True, header_style=painter.theme.muted)
    table.add_column(no_wrap=True)
    for heading in (*headings, painter.language.text("Total"), ""):
        table.add_column(Text(heading), justify="right", no_wrap=True, overflow="crop")
    return table
