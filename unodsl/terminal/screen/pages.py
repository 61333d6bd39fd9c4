"""The contents of the pages: help, the table in full, and the summaries."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from unodsl.engine.events import Event
from unodsl.i18n import later
from unodsl.terminal.driver import Entry, RoundEnd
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
    top = [f"{painter.words.titled(view.top)}: {about}"] if view.top and about else []
    return lines_page(painter, [*text.table(view), text.scores(view.scores), *top])


def log_page(painter: Painter, entries: list[Entry]) -> RenderableType:
    return Text("\n").join(filter(None, map(painter.log_line, entries)))


def round_page(painter: Painter, end: RoundEnd, closing: list[Event]) -> RenderableType:
    """Each seat's round, best first, and then the `closing` events."""
    language, theme, result = painter.language, painter.theme, end.result
    earlier = end.game.results[:-1]
    before = earlier[-1].scores if earlier else (0,) * len(result.scores)
    sizes, most = end.game.view(None).hand_sizes, max(*result.scores, 1)
    headings = (language.text("Cards"), language.text("In hand"), language.text("Scored"))
    table = _table(painter, *headings, language.text("Total"), "")
    for seat, name in enumerate(painter.words.names):
        score, won = result.scores[seat], seat == result.winner
        table.add_row(
            Text(f"{'★' if won else ' '} {name}"),
            *map(str, (sizes[seat], result.points[seat], f"{score - before[seat]:+}", score)),
            ("█" * round(_BAR * max(score, 0) / most)).ljust(_BAR, "·"),
            style=theme.accent if won else None,
        )
    return Group(table, Text(), log_page(painter, list(closing)))


def match_page(painter: Painter) -> RenderableType:
    game, language = painter.scene.driver.game, painter.language
    scores, results = game.scores, game.results
    table = _table(painter, language.text("Rounds won"), language.text("Total"), "")
    for seat in sorted(range(game.players), key=lambda seat: seat not in game.winners):
        won = seat in game.winners
        table.add_row(
            Text(f"{'★' if won else ' '} {painter.words.names[seat]}"),
            str(sum(result.winner == seat for result in results)),
            str(scores[seat]),
            ("█" * round(_BAR * max(scores[seat], 0) / max(*scores, 1))).ljust(_BAR, "·"),
            style=painter.theme.accent if won else None,
        )
    return table


def _table(painter: Painter, *headings: str) -> Table:
    table = Table(box=None, expand=True, header_style=painter.theme.muted)
    table.add_column(no_wrap=True)
    for heading in headings:
        table.add_column(Text(heading), justify="right", no_wrap=True, overflow="crop")
    return table
