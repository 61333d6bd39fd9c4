"""Who sits where."""

import re
from collections.abc import Sequence

from unodsl.bots.catalog import DEFAULT_OPPONENT, bot_factory, line_up
from unodsl.bots.learnt import check_fit
from unodsl.bots.styles import TRAINED
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.engine.refusals import IllegalAction, Refusal
from unodsl.names import fold, seat_name, slug
from unodsl.plugin.offers import Offers
from unodsl.program.model import USUAL_PLAYERS
from unodsl.record import Holder

BOT_NAMES = ("Ada", "Bruno", "Cleo", "Dino", "Elsa", "Finn", "Gus", "Hugo", "Iris", "Juno")
LONGEST_NAME = 16
_SEAT = re.compile(r"p\d+")


def seat_players(
    rules: Rules, players: int | None, humans: int, bots: Sequence[str] = ()
) -> list[Holder]:
    """People first. With no number of players, it is the usual one or the nearest that will do."""
    if players is None:
        wanted = humans + len(bots) if len(bots) > 1 else max(USUAL_PLAYERS, humans)
        roomy = [size for size in rules.table_sizes if size >= humans + len(bots)]
        players = min(roomy or [humans + len(bots)], key=lambda size: abs(size - wanted))
    if humans > players > 0:
        raise UnoError(f"{humans} people do not fit in {players} seats")
    if players not in rules.table_sizes:
        # The engine knows which rule or limit stands in the way.
        rules.new_game(players, 0)
    vacant = players - humans
    names = line_up(bots or [DEFAULT_OPPONENT], vacant) if vacant or bots else ()
    return [Holder()] * humans + [Holder(bot=name) for name in names]


def named(holders: Sequence[Holder], names: Sequence[str]) -> list[Holder]:
    """`names` may stop short, which leaves the later seats with none."""
    if len(names) > len(holders):
        raise UnoError(f"{len(names)} names were given for {len(holders)} seats")
    padded = [*names, *[""] * len(holders)]
    return [holder._replace(name=name) for holder, name in zip(holders, padded, strict=False)]


def admitted(holders: Sequence[Holder], offers: Offers) -> list[Holder]:
    """Checks the names and the bots, and gives a trained bot the data that it has today."""
    names = [fold(holder.name) for holder in holders]
    for seat, (name, _, _) in enumerate(holders):
        if not name.isprintable() or len(name) > LONGEST_NAME:
            raise IllegalAction(Refusal("bad-name", last=LONGEST_NAME, text=repr(name)))
        if _SEAT.fullmatch(fold(name)) and fold(name) != seat_name(seat):
            raise IllegalAction(Refusal("name-of-seat", text=name))
        if name and fold(name) in names[:seat]:
            raise IllegalAction(Refusal("name-taken", text=name))
    return [_with_data(holder, offers) for holder in holders]


def check_bots_fit(holders: Sequence[Holder], rules: Rules) -> None:
    check_fit({bot: data for _, bot, data in holders if bot and data}, rules.program)


def _with_data(holder: Holder, offers: Offers) -> Holder:
    if not holder.bot:
        return Holder(holder.name)
    bot_factory(holder.bot, offers, holder.data)
    bot = slug(holder.bot)
    return Holder(holder.name, bot, holder.data or offers.trained.get(bot) or TRAINED.get(bot))
